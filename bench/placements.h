/* Benchmarks of counting nonattacking placements. Their names start with "riders/count/". */
#ifndef QC_BENCH_PLACEMENTS_H
#define QC_BENCH_PLACEMENTS_H

void register_placement_benchmarks(void);

#endif
