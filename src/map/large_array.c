#include "map/large_array.h"

#include <sys/mman.h>

#include "core/buffer.h"

enum { HUGE_PAGE_BYTES = 2 << 20 };

void *qc_allocate_large(size_t size, qc_error *error) {
    uint8_t *memory = qc_allocate(size, error);
#ifdef MADV_HUGEPAGE
    const size_t before = -(uintptr_t)memory % HUGE_PAGE_BYTES;
    if (memory && size >= before + HUGE_PAGE_BYTES) /* it is only advice, so it may fail */
        madvise(memory + before, (size - before) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES,
                MADV_HUGEPAGE);
#endif
    return memory;
}
