/* Numbered tasks, shared out among a team of threads. */
#ifndef QC_MAP_TASKS_H
#define QC_MAP_TASKS_H

#include "core/buffer.h"
#include "core/team.h"

/* Who does a job, and who is told how far it is. */
typedef struct qc_workers {
    qc_team_options team;
    double from, to; /* the fractions of the whole that this job starts and ends at */
} qc_workers;

static inline qc_workers qc_workers_of(int threads, qc_progress_callback *progress, void *context) {
    return (qc_workers){{threads, progress, context}, 0, 1};
}

/* The same workers, for the stage of their job between two fractions of it. */
qc_workers qc_workers_between(const qc_workers *workers, double from, double to);

/* A thread's memory. It starts empty, and is kept from one of its tasks to the next. */
typedef struct qc_task_memory {
    qc_buffer scratch, results, product;
} qc_task_memory;

typedef struct qc_tasks {
    size_t count;
    bool is_small; /* starting threads would cost more than they save */

    /* Runs on many threads at once. */
    bool (*work)(void *context, size_t task, qc_task_memory *memory, qc_error *error);

    /* Optional. Takes each task's `product`, one at a time and in order. */
    bool (*commit)(void *context, const qc_buffer *product, qc_error *error);
    void *context;
} qc_tasks;

/* The error is that of the first task to fail, in their order. Only the calling thread reports
 * progress. A thread holds one product at a time, so a slow `commit` does not pile them up. */
bool qc_run_tasks(const qc_workers *workers, const qc_tasks *tasks, qc_error *error);

#endif
