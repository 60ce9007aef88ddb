#include "engine/reblock.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "core/pack.h"

typedef struct reblocker {
    qc_source source;
    const qc_inputs *inputs;
    qc_encoding encoding;
    uint64_t cases_left;
    size_t next_input;
    bool is_open;
    qc_reader reader;
    qc_batch incoming;
    qc_span waiting; /* the cases of `incoming` that have not been passed on */
} reblocker;

/* Leaves no case waiting only at the end of the last input. */
static bool refill(reblocker *self, uint64_t *bytes_read, qc_error *error) {
    while (self->waiting.cases == 0 && (self->is_open || self->next_input < self->inputs->count)) {
        if (!self->is_open &&
            !qc_reader_open(&self->reader, self->inputs, self->next_input++, error))
            return false;
        self->is_open = true;
        if (!qc_source_read(self->reader.source, &self->incoming, error))
            return false;
        *bytes_read += self->incoming.bytes_read;
        if (self->incoming.case_count > 0)
            return qc_batch_unpack(&self->incoming, self->reader.source, &self->waiting, error);
        qc_reader_close(&self->reader);
        self->is_open = false;
    }
    return true;
}

static bool claim(qc_source *source, qc_batch *batch, qc_error *error) {
    reblocker *self = (reblocker *)source;
    qc_span *waiting = &self->waiting;
    qc_block_fill fill = {0};
    qc_cases_clear(&batch->cases);
    do {
        if (!refill(self, &batch->bytes_read, error))
            return false;
        if (waiting->cases == 0)
            break;
        size_t taken = 0;
        while (taken < QC_MIN(waiting->cases, self->cases_left) &&
               qc_block_admit(&fill, self->encoding, qc_lane_stored(waiting->n, taken, 4),
                              qc_span_k(waiting, taken)))
            taken++;
        self->cases_left -= taken;
        qc_span admitted = qc_span_slice(waiting, 0, taken);
        if (!qc_cases_append(&batch->cases, &admitted, error))
            return false;
        *waiting = qc_span_slice(waiting, taken, waiting->cases - taken);
    } while (waiting->cases == 0);
    qc_batch_view_cases(batch);
    return true;
}

static void close_reblocker(qc_source *source) {
    reblocker *self = (reblocker *)source;
    if (self->is_open)
        qc_reader_close(&self->reader);
    qc_batch_free(&self->incoming);
    free(self);
}

/* 0 unless every input is a file. */
static uint64_t total_size(const qc_inputs *inputs) {
    uint64_t total = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        struct stat status;
        if (stat(inputs->paths[i], &status) != 0 || !S_ISREG(status.st_mode))
            return 0;
        total += (uint64_t)status.st_size;
    }
    return total;
}

qc_source *qc_reblock_open(const qc_inputs *inputs, qc_encoding encoding, uint64_t most_cases,
                           qc_error *error) {
    reblocker *self = qc_allocate(sizeof *self, error);
    if (!self)
        return NULL;
    self->source = (qc_source){.name = "converting",
                               .format = "joined",
                               .claim = claim,
                               .close = close_reblocker,
                               .total_bytes = total_size(inputs)};
    self->inputs = inputs;
    self->encoding = encoding;
    self->cases_left = most_cases;
    return &self->source;
}
