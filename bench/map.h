/* One board, many queens: the sweeps against a scalar sweep, and the index against separate cases.
 */
#ifndef QC_BENCH_MAP_H
#define QC_BENCH_MAP_H

/* Their names are map/JOB/METHOD/omp:N. */
void register_map_benchmarks(void);

#endif
