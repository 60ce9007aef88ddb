#include <inttypes.h>
#include <stdlib.h>

#include "core/pack.h"
#include "core/rules.h"
#include "formats/text_stream.h"
#include "formats/txt.h"

typedef struct reader {
    qc_source source;
    uint64_t line; /* the one that an error is about */
    bool started;
    int64_t promised_cases; /* by the first line, or -1 */
    qc_text_stream text;
} reader;

typedef struct line {
    size_t count; /* 0 at the end of the input */
    int64_t numbers[2];
} line;

/* Reads the next line that is not blank. */
static bool read_line(reader *self, line *next, qc_error *error) {
    qc_text_stream *text = &self->text;
    do
        qc_text_skip_blanks(text);
    while (qc_text_accept_newline(text));

    for (next->count = 0; !qc_ends_line(qc_text_skip_blanks(text)); next->count++) {
        self->line = text->line;
        int64_t number = 0;
        if (!qc_text_number(text, &number, error))
            return false;
        if (next->count == 2)
            return QC_FAIL(error, QC_ERROR_FORMAT, "expected two numbers but found more");
        next->numbers[next->count] = number;
    }
    return true;
}

static bool is_pair(const line *next, const char *meaning, qc_error *error) {
    return next->count == 2 || QC_FAIL(error, QC_ERROR_FORMAT, "expected %s but found %s", meaning,
                                       next->count ? "one number" : "the end of the input");
}

static bool read_obstacles(reader *self, qc_cases *list, int64_t n, qc_square queen, size_t k,
                           qc_error *error) {
    for (size_t j = 0; j < k; j++) {
        line next;
        if (!read_line(self, &next, error))
            return false;
        if (next.count == 0)
            return QC_FAIL(error, QC_ERROR_FORMAT,
                           "too few obstacles: k is %zu but the input ends after %zu", k, j);
        /* Memory grows with the obstacles that are there, not with the number that k claims. */
        if (!is_pair(&next, "an obstacle's 'row col'", error) ||
            !qc_check_obstacle((qc_square){next.numbers[0], next.numbers[1]}, queen, n, error) ||
            !qc_cases_reserve(list, 1, j + 1, error))
            return false;
        list->rows[list->obstacles + j] = (int32_t)next.numbers[0];
        list->cols[list->obstacles + j] = (int32_t)next.numbers[1];
    }
    return true;
}

/* Reads a case's "n k" line, or the end, and holds the input to the number that it promised. */
static bool read_sizes(reader *self, uint64_t index, line *next, qc_error *error) {
    if (!read_line(self, next, error))
        return false;
    if (!self->started) {
        self->started = true;
        if (next->count == 0)
            return QC_FAIL(error, QC_ERROR_FORMAT, "the input holds no cases");
        if (next->count == 1 && next->numbers[0] >= 0) {
            self->promised_cases = next->numbers[0];
            if (!read_line(self, next, error))
                return false;
        }
    }
    if (self->promised_cases >= 0 &&
        (next->count == 0) != (index == (uint64_t)self->promised_cases))
        return QC_FAIL(error, QC_ERROR_FORMAT,
                       "the first line gives the number of cases as %" PRId64 " but there are %s",
                       self->promised_cases, next->count ? "more" : "fewer");
    return next->count == 0 || is_pair(next, "'n k'", error);
}

/* Adds nothing at the end of the input. */
static bool read_case(reader *self, uint64_t index, qc_cases *list, qc_error *error) {
    line next;
    if (!read_sizes(self, index, &next, error))
        return false;
    if (next.count == 0)
        return true;
    int64_t n = next.numbers[0], k = next.numbers[1];
    if (!qc_check_sizes(n, k, error) || !read_line(self, &next, error) ||
        !is_pair(&next, "the queen's 'row col'", error))
        return false;
    qc_square queen = {next.numbers[0], next.numbers[1]};
    if (!qc_check_queen(queen, n, error) || !qc_cases_reserve(list, 1, 0, error) ||
        !read_obstacles(self, list, n, queen, (size_t)k, error))
        return false;
    qc_cases_push(list, (int32_t)n, (int32_t)queen.row, (int32_t)queen.col, (size_t)k);
    return true;
}

static bool claim(qc_source *source, qc_batch *batch, qc_error *error) {
    reader *self = (reader *)source;
    qc_cases *list = &batch->cases;
    uint64_t start = self->text.input->position;
    qc_cases_clear(list);
    bool read = true;
    for (size_t tried = 0; read && list->count == tried && tried < QC_BLOCK_TARGET_CASES &&
                           list->obstacles < QC_BLOCK_TARGET_BYTES / 8;
         tried++)
        read = read_case(self, batch->first_case + tried, list, error);

    if (self->text.failure.status != QC_OK) {
        *error = self->text.failure;
        return false;
    }
    if (!read)
        return QC_FAIL_AT(error, "%s: line %" PRIu64 ": case %" PRIu64 ": ", source->name,
                          self->line, batch->first_case + list->count);
    batch->bytes_read = self->text.input->position - start;
    qc_batch_view_cases(batch);
    return true;
}

static void close_reader(qc_source *source) {
    free(source);
}

qc_source *qc_txt_open(qc_input *input, qc_error *error) {
    reader *self = qc_allocate(sizeof *self, error);
    if (!self)
        return NULL;
    self->source = (qc_source){.name = input->name,
                               .format = "txt",
                               .claim = claim,
                               .close = close_reader,
                               .total_bytes = input->size};
    self->line = 1;
    self->promised_cases = -1;
    qc_text_start(&self->text, input);
    return &self->source;
}
