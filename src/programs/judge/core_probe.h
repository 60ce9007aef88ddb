/* Tells whether a thread has its core to itself, by two fixed loops. One is a chain of additions,
 * which take a cycle each and so give the clock. The other has only no-ops, which go as fast as the
 * core can issue them. That halves when anything else has a share of the core, even another guest's
 * SMT thread, which no load average shows. */
#ifndef QC_JUDGE_CORE_PROBE_H
#define QC_JUDGE_CORE_PROBE_H

#include <sched.h>
#include <stdbool.h>

typedef struct qc_core_speed {
    double clock_hz, no_ops_per_cycle;
} qc_core_speed;

/* Takes about a quarter of a millisecond. */
qc_core_speed qc_probe_core(void);

typedef struct qc_core_search {
    cpu_set_t allowed;
    double best_speed, spare_seconds;
} qc_core_search;

qc_core_search qc_start_core_search(double spare_seconds);

/* Probes the usable cores in turn, and leaves the calling thread bound to one. */
void qc_survey_cores(qc_core_search *search, double seconds);

/* Whether this core is now about as fast as any has been. */
bool qc_is_core_calm(qc_core_search *search);

/* Moves on from core to core until one is calm, or the spare seconds are spent. So of two kinds of
 * core, it ends on the wider. */
void qc_await_calm_core(qc_core_search *search);

#endif
