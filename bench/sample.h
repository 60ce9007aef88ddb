/* Times one sample, between two probes of its threads' cores. */
#ifndef QC_BENCH_SAMPLE_H
#define QC_BENCH_SAMPLE_H

#include "base/error.h"
#include "shim.h"

typedef bool timed_work(void *context, size_t iterations, qc_error *error);

/* Has the samples on this many threads wait until the probe reaches so many no-ops a cycle. */
void wait_for_probe(int threads, double least_probe);

/* For all samples together. */
void limit_waiting(double seconds);

/* Sets the counters `clock_hz`; `probe`, the fewer no-ops a cycle of before and after; and
 * `waited`, the seconds so far. */
bool take_sample(bench_state *state, int threads, timed_work *work, void *context, qc_error *error);

#endif
