#include "sample.h"

#include <math.h>

#include "base/cpu.h"
#include "programs/judge/core_probe.h"

static struct { double least_probe, most_seconds, seconds; } waiting;

void wait_for_core(double least_probe, double seconds) {
    waiting.least_probe = least_probe;
    waiting.most_seconds = seconds;
}

/* Neighbours come and go for seconds at a time, so waiting is cheaper than retaking. */
static qc_core_speed await_core(void) {
    for (;;) {
        const double start = qc_now();
        const qc_core_speed found = qc_probe_core();
        if (found.no_ops_per_cycle >= waiting.least_probe ||
            waiting.seconds >= waiting.most_seconds)
            return found;
        waiting.seconds += qc_now() - start;
    }
}

bool take_sample(bench_state *state, timed_work *work, void *context, qc_error *error) {
    const qc_core_speed before = await_core();
    bool succeeded = true;
    while (bench_keep_running(state))
        succeeded = work(context, bench_iterations(state), error);
    const qc_core_speed after = qc_probe_core();
    bench_set_counter(state, "clock_hz", after.clock_hz);
    bench_set_counter(state, "probe", fmin(before.no_ops_per_cycle, after.no_ops_per_cycle));
    bench_set_counter(state, "waited", waiting.seconds);
    return succeeded;
}
