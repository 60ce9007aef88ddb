#include "read.h"

#include "core/compiler.h"
#include "core/cpu.h"

typedef uint32_t half_line __attribute__((vector_size(32), may_alias));

/* The fastest way that we found: a core's own prefetchers run further ahead on several streams than
 * on one, and software prefetching only gets in their way. */
enum { STREAMS = 4, LINE = 64 };

QC_INLINE uint32_t read_lines(const uint8_t *bytes, size_t size) {
    half_line low = {0}, high = {0};
    size_t stride = size / LINE / STREAMS * LINE;
    for (size_t at = 0; at < stride; at += LINE) {
        for (size_t stream = 0; stream < STREAMS; stream++) {
            const half_line *line = (const half_line *)(bytes + stream * stride + at);
            low ^= line[0];
            high ^= line[1];
        }
    }
    for (size_t at = STREAMS * stride; at < size; at += sizeof low)
        low ^= *(const half_line *)(bytes + at);
    uint32_t folded = 0;
    for (size_t i = 0; i < sizeof low / sizeof folded; i++)
        folded ^= low[i] ^ high[i];
    return folded;
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static uint32_t read_lines_avx2(const uint8_t *bytes, size_t size) {
    return read_lines(bytes, size);
}
#endif

uint32_t read_bytes(const uint8_t *bytes, size_t size) {
#ifdef __x86_64__
    if (qc_cpu_has_avx2())
        return read_lines_avx2(bytes, size);
#endif
    return read_lines(bytes, size);
}
