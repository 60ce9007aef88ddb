#include "trial.h"

#include <inttypes.h>
#include <omp.h>
#include <stdio.h>

#include "base/cpu.h"
#include "base/escape.h"
#include "kernels/cases/pack.h"
#include "plugin_pass.h"
#include "sample.h"

enum { PIECE_BYTES = 1 << 20 };

/* As in the engine, each thread stores a block's results in memory that it reuses. */
static _Thread_local qc_buffer storage;

static bool take_block(const trial *self, const corpus *data, size_t i, bool check) {
    const corpus_block *stored = &data->blocks[i];
    if (self->who.task == READ) {
        volatile uint32_t used = self->who.reader->read(stored->payload, stored->size);
        (void)used;
        return true;
    }
    const qc_piece *piece = data->key.about->piece;
    qc_block block;
    qc_results results;
    qc_error error;
    if (!view_corpus_block(data, i, &block, &error))
        return false;
    if (self->who.task == PACK) {
        storage.size = 0;
        return qc_pack(&block.spans[0], data->key.cut_for, &storage, &error);
    }
    return qc_results_in(&storage, block.cases, self->rays ? qc_piece_rays(piece) : 0, &results,
                         &error) &&
           qc_crunch_piece(self->who.kernel, piece, &block, &results) &&
           (!check || are_right_counts(stored, results.counts));
}

static bool check(const trial *self, qc_error *error) {
    const corpus *data = get_corpus(original_of(self->data), error);
    if (!data)
        return false;
    bool right = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : right) \
    num_threads(data->key.residence == IN_RAM ? qc_default_threads() : 1)
    for (size_t i = 0; i < data->block_count; i++)
        right = take_block(self, data, i, true) && right;
    return right || QC_FAIL(error, QC_ERROR_CASE, "wrong answers");
}

typedef struct timing {
    const trial *trial;
    const corpus *data;
    size_t bytes; /* that were done */
    double seconds;
} timing;

/* Returns the bytes that it did, or 0 on failure. In RAM, a thread goes on through its own blocks
 * from where the last sample stopped, so a sample is short however large the corpus is. A piece of
 * the user's file is all of those blocks, since they need not be alike. */
static size_t take_piece(const trial *self, const corpus *data) {
    const bool in_ram = data->key.residence == IN_RAM;
    const bool is_whole = !in_ram || is_users_file(data->key.about);
    const size_t first = in_ram ? (size_t)omp_get_thread_num() : 0;
    size_t i = data->next[first], bytes = 0;
    do {
        if (!take_block(self, data, i, false))
            return 0;
        bytes += data->blocks[i].size;
        i += (size_t)data->key.threads;
        i = i < data->block_count ? i : first;
    } while (is_whole ? i != first : bytes < PIECE_BYTES);
    if (!is_whole)
        data->next[first] = i;
    return bytes;
}

/* An iteration is a piece for each thread, but a fast core takes more of them than a slow one. It
 * is not a qc_team, whose start would be timed. */
static bool take_pieces(void *context, size_t iterations, qc_error *error) {
    timing *self = context;
    const int threads = self->trial->threads;
    const double start = qc_now();
    size_t total = 0;
    bool right = true;
#pragma omp parallel for schedule(dynamic) num_threads(threads) reduction(+ : total) \
    reduction(&& : right)
    for (size_t piece = 0; piece < iterations * (size_t)threads; piece++) {
        size_t bytes = take_piece(self->trial, self->data);
        total += bytes;
        right = right && bytes > 0;
    }
    self->bytes = total;
    self->seconds = qc_now() - start;
    return right || QC_FAIL(error, QC_ERROR_CASE, "a timed pass failed");
}

static bool time_trial(bench_state *state, trial *self, const corpus *data, qc_error *error) {
    const size_t iterations = bench_iterations(state);
    timing done = {self, data, iterations * data->bytes, 0};
    if (self->who.task == PLUGIN) {
        if (!time_plugin(self->who.plugin, data, iterations, &done.seconds, error))
            return false;
        bench_set_seconds(state, done.seconds);
    } else {
        place_threads(data, self->threads); /* waking them is not what is being measured */
        if (!take_sample(state, self->threads, take_pieces, &done, error))
            return false;
    }
    const double bytes = (double)done.bytes / (double)iterations;
    const double copies = data->copies * bytes / (double)data->bytes;
    self->cases += (double)iterations * copies * (double)data->totals.cases;
    self->seconds += done.seconds;

    bench_set_rate(state, "cases_per_second", copies * (double)data->totals.cases);
    bench_set_rate(state, "obstacles_per_second", copies * (double)data->totals.obstacles);
    bench_set_rate(state, "bytes_per_second", bytes);
    char label[160];
    snprintf(label, sizeof label,
             "cases=%" PRIu64 " obstacles=%" PRIu64 " data=%016" PRIx64 " digest=%016" PRIx64,
             data->totals.cases, data->totals.obstacles, data->fingerprint, data->totals.digest);
    bench_set_label(state, label);
    return true;
}

static bool attempt(bench_state *state, trial *self, qc_error *error) {
    if (self->who.disqualified)
        return QC_FAIL(error, QC_ERROR_CASE, "%s", self->who.disqualified);
    self->checked = self->checked || self->who.task != CRUNCH || check(self, error);
    const corpus *data = self->checked ? get_corpus(self->data, error) : NULL;
    return data && time_trial(state, self, data, error);
}

void run_trial(bench_state *state, void *context) {
    trial *self = context;
    qc_error error;
    if (!*self->failure && !attempt(state, self, &error))
        qc_escape_controls(error.message, self->failure, sizeof self->failure);
    if (*self->failure)
        bench_fail(state, self->failure);
}
