#include "job.h"

#include <stdio.h>

#include "base/cpu.h"
#include "sample.h"

static bool repeat(void *context, size_t iterations, qc_error *error) {
    const job *self = context;
    while (iterations > 0 && self->run(self, error))
        iterations--;
    return iterations == 0;
}

static void measure(bench_state *state, void *context) {
    const job *self = context;
    qc_error error;
    if ((self->check && !self->check(self, &error)) ||
        !take_sample(state, QC_MAX(self->threads, 1), repeat, context, &error))
        bench_fail(state, error.message);
    else if (self->rate)
        bench_set_rate(state, self->rate, self->amount);
}

void add_job(job added, const char *name, const char *method) {
    static job jobs[64];
    static size_t count;
    char whole_name[128];
    snprintf(whole_name, sizeof whole_name, "%s/%s/omp:%d", name, method, QC_MAX(added.threads, 1));
    jobs[count] = added;
    bench_register(whole_name, measure, &jobs[count++]);
}

static bool do_nothing(const job *self, qc_error *error) {
    (void)self, (void)error;
    return true;
}

void add_probe_job(void) {
    add_threaded_jobs((job){.run = do_nothing}, "core", "probe");
}

void add_threaded_jobs(job added, const char *name, const char *method) {
    added.threads = 1;
    add_job(added, name, method);
    added.threads = qc_default_threads();
    if (added.threads > 1)
        add_job(added, name, method);
}
