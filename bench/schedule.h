/* The list of benchmarks, named WORKLOAD/KERNEL/plain|packed|compact/ram|cache/omp:N. */
#ifndef QC_BENCH_SCHEDULE_H
#define QC_BENCH_SCHEDULE_H

#include "trial.h"

typedef struct schedule {
    const contender *contenders;
    size_t contender_count;
    const qc_piece *piece;
    bool rays;
    qc_buffer trials;
} schedule;

/* `about` must outlive the schedule. */
bool add_subject(schedule *plan, subject *about, qc_error *error);

/* Runs what the filter matches. Fails if that is nothing, or if any of it fails. */
bool run_schedule(schedule *plan, const char *default_filter, qc_error *error);

/* To standard error: each plug-in's place among the kernels that ran on the same plain arrays. */
void print_ranking(const schedule *plan);

#endif
