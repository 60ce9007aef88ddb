#include "engine/pipeline.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/affinity.h"
#include "core/cpu.h"

/* Products wait in a ring, so a thread that finishes early moves on instead of waiting its turn. */
enum { SLOTS_PER_THREAD = 8 };

/* Up to here, starting threads costs more than they save. */
enum { SOLO_BLOCKS = 4 };

typedef struct slot {
    bool ready, succeeded;
    uint64_t cases, bytes_read;
    qc_buffer product;
    qc_error error;
} slot;

/* OpenMP has no way to wait for a condition, hence the POSIX locks. */
typedef struct pipeline {
    const qc_engine *engine;
    qc_source *source;
    const qc_stage *stage;
    slot *ring;
    size_t ring_size;

    pthread_mutex_t claim_lock;
    uint64_t claimed;
    bool drained; /* the source has ended or failed */

    pthread_mutex_t commit_lock;
    pthread_cond_t slot_freed;
    bool committing; /* some thread is working through the ready slots */
    _Atomic uint64_t committed;
    atomic_bool failed;
    uint64_t cases, bytes_read;
    qc_error *error;
} pipeline;

/* Our locks are mostly held for under a microsecond, and a sleep costs fifty. */
static void lock(pthread_mutex_t *mutex) {
    for (int tries = 0; tries < 1000; tries++)
        if (pthread_mutex_trylock(mutex) == 0)
            return;
    pthread_mutex_lock(mutex);
}

static bool ring_is_full(pipeline *self) {
    return self->claimed - self->committed == self->ring_size && !self->failed;
}

/* The slot for the next block, or NULL if there is none. A failed claim takes a slot too, so that
 * its error waits for those of earlier blocks. */
static slot *claim(pipeline *self, qc_batch *batch) {
    slot *next = NULL;
    lock(&self->claim_lock);
    if (!self->drained && ring_is_full(self)) {
        lock(&self->commit_lock);
        while (ring_is_full(self))
            pthread_cond_wait(&self->slot_freed, &self->commit_lock);
        pthread_mutex_unlock(&self->commit_lock);
    }
    if (!self->drained && !self->failed) {
        next = &self->ring[self->claimed % self->ring_size];
        next->succeeded = qc_source_claim(self->source, batch, &next->error);
        self->drained = !next->succeeded || batch->case_count == 0;
        if (next->succeeded && self->drained)
            next = NULL;
        else
            self->claimed++;
    }
    pthread_mutex_unlock(&self->claim_lock);
    return next;
}

static bool report_progress(const pipeline *self) {
    const qc_source *source = self->source;
    qc_progress progress = {source->name, self->cases, -1};
    if (source->total_bytes > 0)
        progress.fraction = (double)self->bytes_read / (double)source->total_bytes;
    else if (source->total_cases > 0)
        progress.fraction = (double)self->cases / (double)source->total_cases;
    return self->engine->progress(self->engine->progress_context, &progress) ||
           QC_FAIL(self->error, QC_ERROR_CANCELLED, "cancelled");
}

static bool commit(pipeline *self, const slot *oldest) {
    if (!oldest->succeeded) {
        *self->error = oldest->error;
        return false;
    }
    self->cases += oldest->cases;
    self->bytes_read += oldest->bytes_read;
    const qc_stage *stage = self->stage;
    return (!stage->commit || stage->commit(stage->context, &oldest->product, self->error)) &&
           (!self->engine->progress || report_progress(self));
}

/* Hands a product in, then commits whatever is due, unless another thread is doing that. */
static void hand_in(pipeline *self, slot *finished) {
    lock(&self->commit_lock);
    finished->ready = true;
    while (!self->committing && !self->failed) {
        slot *oldest = &self->ring[self->committed % self->ring_size];
        if (!oldest->ready)
            break;
        self->committing = true;
        pthread_mutex_unlock(&self->commit_lock);
        bool succeeded = commit(self, oldest);
        lock(&self->commit_lock);
        self->committing = oldest->ready = false;
        self->failed = !succeeded;
        self->committed++;
        pthread_cond_signal(&self->slot_freed); /* only the holder of claim_lock ever waits */
    }
    pthread_mutex_unlock(&self->commit_lock);
}

static void work(pipeline *self, uint64_t most_blocks) {
    const qc_stage *stage = self->stage;
    qc_batch batch = {0};
    for (slot *mine; most_blocks > 0 && (mine = claim(self, &batch)); most_blocks--) {
        mine->cases = batch.case_count;
        mine->bytes_read = batch.bytes_read;
        mine->product.size = 0;
        mine->succeeded =
            mine->succeeded && qc_source_load(self->source, &batch, &mine->error) &&
            stage->work(stage->context, self->source, &batch, &mine->product, &mine->error);
        hand_in(self, mine);
    }
    qc_batch_free(&batch);
}

static void free_ring(const pipeline *self) {
    for (size_t i = 0; i < self->ring_size; i++)
        qc_buffer_free(&self->ring[i].product);
}

/* The ring is empty, so a bigger one can take its place. */
static bool work_as_team(pipeline *self, int threads) {
    size_t slots = SLOTS_PER_THREAD * (size_t)threads;
    slot *ring = qc_allocate(slots * sizeof *ring, self->error);
    if (!ring)
        return false;
    self->ring = ring;
    self->ring_size = slots;
    int home_core = self->engine->spread_threads ? qc_current_core() : -1;
#pragma omp parallel num_threads(threads)
    {
        qc_spread_team(home_core);
        work(self, UINT64_MAX);
    }
    free_ring(self);
    free(ring);
    return !self->failed;
}

bool qc_pipeline_run(const qc_engine *engine, qc_source *source, const qc_stage *stage,
                     qc_error *error) {
    slot only = {0};
    pipeline self = {.engine = engine,
                     .source = source,
                     .stage = stage,
                     .ring = &only,
                     .ring_size = 1,
                     .claim_lock = PTHREAD_MUTEX_INITIALIZER,
                     .commit_lock = PTHREAD_MUTEX_INITIALIZER,
                     .slot_freed = PTHREAD_COND_INITIALIZER,
                     .error = error};
    work(&self, engine->threads == 1 ? UINT64_MAX : SOLO_BLOCKS);
    free_ring(&self);
    /* Finding the default takes several file reads, which a small input is spared. */
    bool succeeded = !self.failed &&
                     (self.drained || work_as_team(&self, engine->threads ? engine->threads
                                                                          : qc_default_threads()));
    pthread_cond_destroy(&self.slot_freed);
    pthread_mutex_destroy(&self.commit_lock);
    pthread_mutex_destroy(&self.claim_lock);
    return succeeded;
}
