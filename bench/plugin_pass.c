#include "plugin_pass.h"

#include <string.h>

#include "check/sandbox.h"
#include "core/cpu.h"

typedef struct pass {
    const qc_plugin *plugin;
    const corpus *data;
    bench_state *state; /* NULL to check the answers instead */
    double paused;
} pass;

static qc_buffer arguments;
static uint32_t counts[QC_BLOCK_MAX_CASES];

static size_t argument_bytes(const pass *self, size_t i) {
    return qc_plugin_argument_bytes(self->plugin, self->data->blocks[i].expected.obstacles);
}

/* HackerRank's function may change its arguments, so they are made anew for each pass. They are
 * made for more blocks at a time than the caches hold, so that they too come from RAM. */
static bool prepare(const pass *self, size_t first, size_t *end, qc_error *error) {
    size_t size = 0;
    for (*end = first; *end < self->data->block_count && size < beyond_cache_bytes(); ++*end)
        size += argument_bytes(self, *end);
    if (!qc_buffer_renew(&arguments, size, error))
        return false;
    uint8_t *at = arguments.data;
    for (size_t i = first; i < *end; at += argument_bytes(self, i++)) {
        qc_block block;
        if (!view_corpus_block(self->data, i, &block, error))
            return false;
        qc_plugin_prepare(self->plugin, block.spans, at);
    }
    return true;
}

static bool prepare_untimed(pass *self, size_t first, size_t *end, qc_error *error) {
    if (!self->state)
        return prepare(self, first, end, error);
    double start = qc_now();
    bench_pause(self->state);
    bool prepared = prepare(self, first, end, error);
    bench_resume(self->state);
    self->paused += qc_now() - start;
    return prepared;
}

static bool pass_over(pass *self, qc_error *error) {
    const corpus *data = self->data;
    size_t prepared_until = self->plugin->single ? 0 : data->block_count, used = 0;
    for (size_t i = 0; i < data->block_count; i++) {
        if (i == prepared_until) {
            used = 0;
            if (!prepare_untimed(self, i, &prepared_until, error))
                return false;
        }
        qc_block block;
        if (!view_corpus_block(data, i, &block, error))
            return false;
        if (!self->state)
            memset(counts, 0xFF, block.cases * sizeof *counts);
        void *own = self->plugin->single ? arguments.data + used : NULL;
        if (qc_plugin_call(self->plugin, block.spans, own, counts, 0) != 0 ||
            (!self->state && !are_right_counts(&data->blocks[i], counts)))
            return QC_FAIL(error, QC_ERROR_CASE, "wrong answers");
        used += argument_bytes(self, i);
    }
    return true;
}

static int check_in_child(const void *context, void *error) {
    pass self = *(const pass *)context;
    return !pass_over(&self, error);
}

bool check_plugin(const qc_plugin *plugin, const corpus *data, qc_error *error) {
    qc_outcome outcome;
    *error = (qc_error){.status = QC_ERROR_CASE};
    if (!qc_sandbox(check_in_child, &(pass){.plugin = plugin, .data = data}, error, sizeof *error,
                    &outcome, error))
        return false;
    if (outcome.fault != QC_RIGHT && outcome.fault != QC_REFUSED)
        qc_outcome_describe(&outcome, error->message, sizeof error->message);
    return outcome.fault == QC_RIGHT;
}

bool time_plugin(bench_state *state, const qc_plugin *plugin, const corpus *data, double *paused,
                 qc_error *error) {
    pass self = {plugin, data, state, 0};
    bool passed = pass_over(&self, error);
    *paused += self.paused;
    return passed;
}
