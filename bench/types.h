/* Counting combinatorial types, against plain deletion and restriction. */
#ifndef QC_BENCH_TYPES_H
#define QC_BENCH_TYPES_H

/* Their names are riders/types/JOB/METHOD/omp:N. */
void register_type_benchmarks(void);

#endif
