/* The peer that a chess programmer would write: fold the obstacles into a 64-bit board, then look
 * the attacks up by PEXT. It gives counts alone, and only on 8x8 boards. */
#ifndef QC_BENCH_BITBOARD_H
#define QC_BENCH_BITBOARD_H

#include "kernels/kernel.h"

/* NULL if this CPU has no PEXT. */
const qc_kernel *bitboard_kernel(void);

#endif
