/* The baseline for counting placements: bitset backtracking on one thread, with a popcount for the
 * last queen. */
#ifndef QC_BENCH_PLACEMENTS_PLAIN_H
#define QC_BENCH_PLACEMENTS_PLAIN_H

#include <stdint.h>

/* q is from 2 to n, and n is at most 21. Not for two threads at once. */
uint64_t count_queens_plainly(int q, int n);

#endif
