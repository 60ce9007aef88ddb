/* XXH3-64 with no seed, on the widest vectors that the CPU has. */
#ifndef QC_DATASET_CHECKSUM_H
#define QC_DATASET_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

uint64_t qc_checksum(const void *bytes, size_t size);

/* For qc_checksum alone. */
uint64_t qc_checksum_avx2(const void *bytes, size_t size);

#endif
