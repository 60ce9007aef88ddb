/* The pseudo-kernel `read`: it only loads the bytes, and so shows the machine's limit. */
#ifndef QC_BENCH_READ_H
#define QC_BENCH_READ_H

#include <stddef.h>
#include <stdint.h>

/* The bytes and their size are multiples of 64. Returns the XOR of their 32-bit words. */
uint32_t read_bytes(const uint8_t *bytes, size_t size);

#endif
