#include "check/timing.h"

#include "check/oracle.h"
#include "check/plugin.h"
#include "core/cpu.h"
#include "core/pack.h"

/* In cases plus obstacles. The oracle walks every ray, so the sizes of the boards are bounded too.
 */
enum { SAMPLE_WEIGHT = 1 << 20, SAMPLE_BOARD_SIDES = 1 << 26 };

typedef struct pass {
    const qc_candidate *candidate;
    qc_encoding encoding;
    const qc_sample *sample;
    double patience;
} pass;

typedef struct tally {
    size_t cases;
    double seconds;
} tally;

/* The cases that are being timed, and their memory. */
typedef struct chunk {
    size_t most_cases;
    qc_cases cases;
    qc_buffer layout, results;
} chunk;

static size_t weight_of_first(const qc_sample *sample, size_t cases) {
    return cases + (size_t)sample->cases.offsets[cases];
}

static bool take_cases(qc_sample *sample, qc_source *source, qc_batch *batch, qc_error *error) {
    qc_cases *list = &sample->cases;
    int64_t board_sides = 0;
    for (;;) {
        qc_span plain;
        if (!qc_source_read(source, batch, error))
            return false;
        if (batch->case_count == 0)
            return true;
        if (!qc_batch_unpack(batch, source, &plain, error))
            return false;
        for (size_t i = 0; i < plain.cases; i++) {
            qc_span one = qc_span_slice(&plain, i, 1);
            if (!qc_cases_append(list, &one, error))
                return false;
            board_sides += qc_lane_get(plain.n, i, 4);
            if (list->count + list->obstacles >= SAMPLE_WEIGHT || board_sides >= SAMPLE_BOARD_SIDES)
                return true;
        }
    }
}

bool qc_sample_fill(qc_sample *sample, qc_source *source, qc_error *error) {
    qc_batch batch = {0};
    bool taken = take_cases(sample, source, &batch, error);
    qc_batch_free(&batch);
    if (!taken)
        return false;
    qc_span plain = qc_cases_span(&sample->cases);
    if (plain.cases == 0)
        return QC_FAIL(error, QC_ERROR_CASE, "%s: it holds no cases to time", source->name);
    qc_results right;
    return qc_results_in(&sample->right, plain.cases, 0, &right, error) &&
           qc_oracle(&qc_queen, &plain, &right, error);
}

void qc_sample_free(qc_sample *sample) {
    qc_cases_free(&sample->cases);
    qc_buffer_free(&sample->right);
}

static bool time_kernel(const pass *self, chunk *work, const qc_results *results, tally *done,
                        qc_outcome *outcome, qc_error *error) {
    qc_span plain = qc_cases_span(&work->cases);
    qc_block block = qc_plain_block(&plain);
    if (self->encoding != QC_PLAIN &&
        !qc_encode_block(&plain, self->encoding, &work->layout, &block, error))
        return false;
    double start = qc_now();
    bool accepted = qc_crunch_block(self->candidate->kernel, &block, results);
    done->seconds += qc_now() - start;
    if (!accepted)
        *outcome = (qc_outcome){.fault = QC_REFUSED, .detail = 1};
    return true;
}

static bool time_function(const qc_plugin *plugin, chunk *work, const qc_results *results,
                          tally *done, qc_outcome *outcome, qc_error *error) {
    qc_span plain = qc_cases_span(&work->cases);
    if (!qc_buffer_renew(&work->layout,
                         qc_plugin_argument_bytes(plugin, plain.cases, plain.obstacles), error))
        return false;
    qc_plugin_prepare(plugin, &plain, work->layout.data);
    qc_sandbox_restart_clock();
    double start = qc_now();
    int status = qc_plugin_call(plugin, &plain, work->layout.data, results->counts);
    done->seconds += qc_now() - start;
    qc_plugin_release(plugin, &plain, work->layout.data);
    if (status != 0)
        *outcome = (qc_outcome){.fault = QC_REFUSED, .detail = status};
    return true;
}

/* A chunk is a block, or less for a solution so slow that a block would outlast our patience. */
static bool time_next_chunk(const pass *self, const qc_plugin *plugin, chunk *work, tally *done,
                            qc_outcome *outcome, qc_error *error) {
    qc_span all = qc_cases_span(&self->sample->cases);
    qc_span next =
        qc_span_slice(&all, done->cases, QC_MIN(all.cases - done->cases, work->most_cases));
    next = qc_span_slice(&next, 0, qc_block_admit_span(&(qc_block_fill){0}, self->encoding, &next));
    qc_results given, right = {.counts = (uint32_t *)self->sample->right.data + done->cases};
    qc_cases_clear(&work->cases);
    if (!qc_cases_append(&work->cases, &next, error) ||
        !qc_blank_results(&work->results, work->cases.count, false, &given, error))
        return false;
    bool timed = plugin ? time_function(plugin, work, &given, done, outcome, error)
                        : time_kernel(self, work, &given, done, outcome, error);
    if (timed && outcome->fault == QC_RIGHT)
        *outcome = qc_compare_results(&given, &right, work->cases.count);
    done->cases += work->cases.count;
    return timed;
}

static bool is_over(const pass *self, const tally *done, const qc_outcome *outcome) {
    return outcome->fault != QC_RIGHT || done->cases == self->sample->cases.count ||
           done->seconds > self->patience;
}

/* `plugin` is NULL for one of our kernels. */
static bool time_chunks(const pass *self, const qc_plugin *plugin, tally *done, qc_outcome *outcome,
                        qc_error *error) {
    chunk work = {.most_cases = 1};
    /* The first call pays for loading code, and is not counted. */
    bool timed = time_next_chunk(self, plugin, &work, done, outcome, error);
    double affordable = self->patience / 4 / QC_MAX(done->seconds, 1e-9);
    work.most_cases += (size_t)QC_MIN(affordable, QC_BLOCK_TARGET_CASES);
    if (done->seconds < self->patience)
        *done = (tally){0};
    while (timed && !is_over(self, done, outcome)) {
        timed = time_next_chunk(self, plugin, &work, done, outcome, error);
        work.most_cases = QC_MAX(work.most_cases, done->cases);
    }
    qc_cases_free(&work.cases);
    qc_buffer_free(&work.layout);
    qc_buffer_free(&work.results);
    return timed;
}

static bool time_in_child(const void *context, void *done, qc_outcome *outcome, qc_error *error) {
    const pass *self = context;
    qc_plugin plugin;
    return qc_plugin_load(&plugin, self->candidate->solution->library, error) &&
           time_chunks(self, &plugin, done, outcome, error);
}

static bool time_program(const pass *self, tally *done, qc_outcome *outcome, qc_error *error) {
    const uint32_t *right = (const uint32_t *)self->sample->right.data;
    qc_span all = qc_cases_span(&self->sample->cases);
    for (; !is_over(self, done, outcome); done->cases++) {
        qc_program_run run;
        if (!qc_check_program(self->candidate, &all, done->cases, right[done->cases], &run, error))
            return false;
        *outcome = run.outcome;
        done->seconds += run.seconds;
    }
    return true;
}

static bool time_by_form(const pass *self, tally *done, qc_outcome *outcome, qc_error *error) {
    if (self->candidate->kernel)
        return time_chunks(self, NULL, done, outcome, error);
    if (qc_is_program(self->candidate))
        return time_program(self, done, outcome, error);
    qc_sandbox_job job = {time_in_child, self, done, sizeof *done};
    return qc_sandbox(&job, &self->candidate->limits, outcome, error);
}

bool qc_time_candidate(const qc_candidate *candidate, qc_encoding encoding, const qc_sample *sample,
                       double patience, double *seconds, qc_outcome *outcome, qc_error *error) {
    tally done = {0};
    *outcome = (qc_outcome){.fault = QC_RIGHT};
    if (!time_by_form(&(pass){candidate, encoding, sample, patience}, &done, outcome, error))
        return false;
    if (outcome->fault == QC_RIGHT)
        *seconds = done.seconds * (double)weight_of_first(sample, sample->cases.count) /
                   (double)weight_of_first(sample, done.cases);
    return true;
}
