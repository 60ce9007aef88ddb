/* Listed queens among the same obstacles: the index, against a case for each queen. */
#ifndef QC_BENCH_MAP_QUEENS_H
#define QC_BENCH_MAP_QUEENS_H

void register_listed_queen_benchmarks(void);

#endif
