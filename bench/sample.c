#include "sample.h"

#include <math.h>
#include <omp.h>

#include "base/affinity.h"
#include "base/cpu.h"
#include "programs/judge/core_probe.h"

static struct {
    double least_probe[QC_MAX_THREADS + 1];
    double most_seconds, seconds;
} waiting;

void wait_for_probe(int threads, double least_probe) {
    waiting.least_probe[threads] = least_probe;
}

void limit_waiting(double seconds) {
    waiting.most_seconds = seconds;
}

/* The mean, since fast threads take over the work of slow ones. All probe at once: those that share
 * a core slow each other, but they do so every time. */
static qc_core_speed probe_team(int threads) {
    const int home_core = qc_current_core();
    double clock_hz = 0, no_ops_per_cycle = 0;
#pragma omp parallel num_threads(threads) reduction(+ : clock_hz, no_ops_per_cycle)
    {
        qc_spread_team(home_core);
        const qc_core_speed own = qc_probe_core();
        clock_hz += own.clock_hz / omp_get_num_threads();
        no_ops_per_cycle += own.no_ops_per_cycle / omp_get_num_threads();
    }
    return (qc_core_speed){clock_hz, no_ops_per_cycle};
}

/* Neighbours come and go for seconds at a time, so waiting is cheaper than retaking. */
static qc_core_speed await_cores(int threads) {
    for (;;) {
        const double start = qc_now();
        const qc_core_speed found = probe_team(threads);
        if (found.no_ops_per_cycle >= waiting.least_probe[threads] ||
            waiting.seconds >= waiting.most_seconds)
            return found;
        waiting.seconds += qc_now() - start;
    }
}

bool take_sample(bench_state *state, int threads, timed_work *work, void *context,
                 qc_error *error) {
    const qc_core_speed before = await_cores(threads);
    bool succeeded = true;
    while (bench_keep_running(state))
        succeeded = work(context, bench_iterations(state), error);
    const qc_core_speed after = probe_team(threads);
    bench_set_counter(state, "clock_hz", after.clock_hz);
    bench_set_counter(state, "probe", fmin(before.no_ops_per_cycle, after.no_ops_per_cycle));
    bench_set_counter(state, "waited", waiting.seconds);
    return succeeded;
}
