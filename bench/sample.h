/* Times one sample, between two probes of the core. */
#ifndef QC_BENCH_SAMPLE_H
#define QC_BENCH_SAMPLE_H

#include "base/error.h"
#include "shim.h"

typedef bool timed_work(void *context, size_t iterations, qc_error *error);

/* Has samples wait until the probe reaches this many no-ops a cycle, for so long in all. */
void wait_for_core(double least_probe, double seconds);

/* Sets the counters `clock_hz`; `probe`, the fewer no-ops a cycle of before and after; and
 * `waited`, the seconds so far. */
bool take_sample(bench_state *state, timed_work *work, void *context, qc_error *error);

#endif
