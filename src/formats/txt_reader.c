/* HackerRank's text form: a line "n k", a line "row col" for the queen, then k obstacles. */
#include <inttypes.h>

#include "formats/pair_cases.h"
#include "formats/parser.h"

typedef struct state {
    bool started, is_counted;
    uint64_t promised_cases; /* by the first line, if `is_counted` */
    bool knows_length;       /* of the case under way, so that a bad one can be skipped */
    int64_t lines_left;

    /* Consecutive lines that the fast path has read ahead. */
    size_t taken, queued;
    uint64_t queue_line;
    qc_pair queue[QC_SCAN_PAIRS + QC_PAIR_SLACK];
} state;

typedef struct line {
    size_t count; /* of numbers; 0 at the end of the input */
    int64_t numbers[2];
} line;

static bool fill_queue(qc_parser *parser, state *self) {
    qc_text_stream *text = &parser->text;
    if (self->taken < self->queued)
        return true;
    qc_text_skip_space(text);
    self->taken = 0;
    self->queued = qc_scan_pairs(&text->at, text->end, self->queue);
    self->queue_line = text->line;
    text->line += self->queued;
    return self->queued > 0;
}

static bool read_unusual_line(qc_parser *parser, line *next, qc_error *error) {
    qc_text_stream *text = &parser->text;
    for (next->count = 0; !qc_ends_line(qc_text_skip_blanks(text)); next->count++) {
        parser->line = text->line;
        int64_t number = 0;
        bool read = qc_text_number(text, &number, error) &&
                    (next->count < 2 ||
                     QC_FAIL(error, QC_ERROR_FORMAT, "expected two numbers but found more"));
        if (!read) {
            qc_text_skip_line(text);
            return false;
        }
        next->numbers[next->count] = number;
    }
    return true;
}

/* Reads the next line that is not blank, all of it even if it is bad. */
static bool read_line(qc_parser *parser, line *next, qc_error *error) {
    state *self = parser->state;
    self->lines_left--;
    if (!fill_queue(parser, self))
        return read_unusual_line(parser, next, error);
    parser->line = self->queue_line + self->taken;
    qc_pair pair = self->queue[self->taken++];
    *next = (line){2, {pair.first, pair.second}};
    return true;
}

static bool is_pair(const line *next, const char *meaning, qc_error *error) {
    return next->count == 2 || QC_FAIL(error, QC_ERROR_FORMAT, "expected %s but found %s", meaning,
                                       next->count ? "one number" : "the end of the input");
}

static bool read_obstacle(qc_parser *parser, int64_t n, qc_square queen, int64_t k,
                          qc_error *error) {
    const state *self = parser->state;
    line next;
    if (!read_line(parser, &next, error))
        return false;
    if (next.count == 0)
        return QC_FAIL(error, QC_ERROR_FORMAT,
                       "too few obstacles: k is %" PRId64 " but the input ends after %" PRId64, k,
                       k - self->lines_left - 1);
    return is_pair(&next, "an obstacle's 'row col'", error) &&
           qc_parser_add_checked(parser, n, queen, (qc_square){next.numbers[0], next.numbers[1]},
                                 error);
}

static bool read_obstacles(qc_parser *parser, int64_t n, qc_square queen, int64_t k,
                           qc_error *error) {
    state *self = parser->state;
    qc_cases *list = parser->list;
    while (self->lines_left > 0) {
        size_t run = fill_queue(parser, self)
                         ? QC_MIN(self->queued - self->taken, (size_t)self->lines_left)
                         : 0;
        if (!qc_cases_reserve(list, 0, parser->pending + run + QC_PAIR_SLACK, error))
            return false;
        size_t at = list->obstacles + parser->pending;
        if (run > 0 &&
            qc_copy_obstacles(list->rows + at, list->cols + at, self->queue + self->taken, run,
                              (int32_t)n, (qc_pair){(int32_t)queen.row, (int32_t)queen.col},
                              parser->options.zero_based)) {
            parser->pending += run;
            self->taken += run;
            self->lines_left -= (int64_t)run;
            parser->line = self->queue_line + self->taken - 1;
            continue;
        }
        for (size_t j = 0; j < QC_MAX(run, (size_t)1); j++)
            if (!read_obstacle(parser, n, queen, k, error))
                return false;
    }
    return true;
}

/* Reads a case's "n k" line, or the end, and holds the input to the number that it promised. */
static bool read_sizes(qc_parser *parser, line *next, qc_error *error) {
    state *self = parser->state;
    bool is_first = !self->started;
    self->started = true;
    if (!read_line(parser, next, error)) {
        if (is_first)
            qc_error_append(error,
                            ". Text starts with a line 'n k', and a table with a header that "
                            "names the columns n, row, col and obstacles");
        return false;
    }
    if (is_first && next->count == 0)
        return QC_FAIL(error, QC_ERROR_FORMAT, "the input holds no cases");
    if (is_first && next->count == 1 && next->numbers[0] >= 0) {
        self->is_counted = true;
        self->promised_cases = (uint64_t)next->numbers[0];
        if (!read_line(parser, next, error))
            return false;
    }
    if (self->is_counted && (next->count == 0) != (parser->index == self->promised_cases))
        return QC_FAIL(error, QC_ERROR_FORMAT,
                       "the first line gives the number of cases as %" PRIu64 " but there are %s",
                       self->promised_cases, next->count ? "more" : "fewer");
    return next->count == 0 || is_pair(next, "'n k'", error);
}

static bool read_case(qc_parser *parser, qc_error *error) {
    state *self = parser->state;
    line next;
    self->knows_length = false;
    if (!read_sizes(parser, &next, error))
        return false;
    parser->ended = next.count == 0;
    if (parser->ended)
        return true;

    int64_t n = next.numbers[0], k = next.numbers[1];
    self->knows_length = k >= 0 && k <= QC_MAX_K;
    self->lines_left = k + 1;
    if (!qc_check_sizes(n, k, error) || !read_line(parser, &next, error) ||
        !is_pair(&next, "the queen's 'row col'", error))
        return false;
    qc_square queen = {next.numbers[0], next.numbers[1]};
    return qc_parser_check_queen(parser, n, queen, error) &&
           read_obstacles(parser, n, queen, k, error) &&
           qc_parser_end_checked(parser, n, queen, error);
}

/* Takes the cases that the queue holds whole, and then one the slow way. */
static bool read_cases(qc_parser *parser, qc_error *error) {
    state *self = parser->state;
    qc_cases *list = parser->list;
    if (self->started && fill_queue(parser, self)) {
        size_t waiting = self->queued - self->taken, before = list->count;
        size_t most = self->is_counted ? self->promised_cases - parser->index : SIZE_MAX;
        if (!qc_cases_reserve(list, waiting, waiting + QC_PAIR_SLACK, error))
            return false;
        self->taken += qc_take_cases(list, self->queue + self->taken, waiting, most,
                                     parser->options.zero_based);
        parser->index += list->count - before;
        if (list->count > before)
            parser->line = self->queue_line + self->taken - 1;
    }
    return read_case(parser, error);
}

static bool recover(qc_parser *parser) {
    const state *self = parser->state;
    line next = {.count = 1};
    qc_error ignored;
    while (self->knows_length && self->lines_left > 0 &&
           (!read_line(parser, &next, &ignored) || next.count > 0))
        continue;
    return self->knows_length;
}

static bool takes_anything(const uint8_t *text, const uint8_t *end, void *unused) {
    (void)text, (void)end, (void)unused;
    return true;
}

const qc_text_format qc_txt_format = {"txt", sizeof(state), takes_anything, read_cases, recover};
