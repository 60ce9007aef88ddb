#include "riders/count.h"

#include <stdlib.h>

#include "core/buffer.h"
#include "core/cpu.h"
#include "dataset/random.h"
#include "riders/count_search.h"

enum { MAX_SEARCHED_N = 1000, MAX_SEARCHED_Q = 64 };
static const double MAX_SECONDS = 24 * 3600, SECONDS_WORTH_THREADS = 0.002;

typedef struct plan {
    const qc_count_search *search; /* NULL if `count` is the answer */
    qc_uint128 count;
    double seconds;
} plan;

static int set_size(const qc_board *board, const uint64_t *set) {
    int size = 0;
    for (size_t word = 0; word < qc_set_words(board); word++)
        size += __builtin_popcountll(set[word]);
    return size;
}

static int nth_square(const qc_board *board, const uint64_t *set, int nth) {
    int word = 0;
    for (; nth >= __builtin_popcountll(set[word]); word++)
        nth -= __builtin_popcountll(set[word]);
    int square = qc_set_next(board, set, 64 * word);
    for (; nth > 0; nth--)
        square = qc_set_next(board, set, square + 1);
    return square;
}

/* Adds an estimate of u(k; n) to placements[k], for k from 1 to q. This is Knuth's method: place
 * riders at random, and multiply the numbers of choices. */
static bool sample_placements(const qc_board *board, int q, double *placements, qc_error *error) {
    const int probes = board->n <= QC_MAX_LANES ? 64 : 2; /* on a big board they hardly differ */
    uint64_t *free_squares = qc_allocate(qc_set_words(board) * sizeof *free_squares, error);
    if (!free_squares)
        return false;
    qc_random random = {1};
    for (int probe = 0; probe < probes; probe++) {
        qc_board_fill(board, free_squares);
        double share = 1.0 / probes;
        for (int k = 1, choices; k <= q && (choices = set_size(board, free_squares)) > 0; k++) {
            share *= (double)choices / k;
            placements[k] += share;
            int choice = (int)qc_random_between(&random, 0, (uint32_t)choices - 1);
            qc_board_strike(board, free_squares, nth_square(board, free_squares, choice));
        }
    }
    free(free_squares);
    return true;
}

/* The constants here and below are rough times on a 3 GHz core with AVX2. */
static double seconds_by_squares(const qc_board *board, int q, const double *placements) {
    double moves = (double)board->piece->lines, nodes = 0;
    for (int k = 1; k < q - 2; k++)
        nodes += placements[k];
    double leaf = 10 + moves * moves + (double)qc_long_lines(board) * (moves + 4) / 100;
    return 1e-9 * (nodes * (50 + 2 * moves * board->n) + placements[q - 2] * leaf);
}

/* The search sees k riders only if they are within the first k + lines - q lines. */
static double seconds_by_lines(int lines, int q, const double *placements) {
    double nodes = 0, within = 1;
    for (int k = 1; k < q; k++) {
        within *= (double)(k + lines - q) / (lines - k + 1);
        nodes += placements[k] * within;
    }
    return 12e-9 * nodes;
}

static bool too_big(const qc_count_job *job, const char *reason, qc_error *error) {
    return QC_FAIL(error, QC_ERROR_ARGUMENT, "q = %d with n = %d is too big: %s", job->q, job->n,
                   reason);
}

static bool choose_search(const qc_count_job *job, const qc_board *board, int lines, plan *chosen,
                          qc_error *error) {
    double placements[MAX_SEARCHED_Q + 1] = {1};
    if (!sample_placements(board, job->q, placements, error))
        return false;
    *chosen = (plan){&qc_search_by_squares, 0, seconds_by_squares(board, job->q, placements)};
    if (lines <= QC_MAX_LANES && job->n <= QC_MAX_LANES && job->method != QC_BY_SQUARES) {
        double seconds = seconds_by_lines(lines, job->q, placements);
        if (seconds < chosen->seconds || job->method == QC_BY_LINES)
            *chosen = (plan){&qc_search_by_lines, 0, seconds};
    }
    int symmetries[QC_MAX_SYMMETRIES];
    if (job->q >= QC_FEWEST_TO_SPLIT)
        chosen->seconds /= qc_board_symmetries(board, symmetries);
    return chosen->seconds <= MAX_SECONDS ||
           too_big(job, "it would take one core more than a day", error);
}

static bool check_call(const qc_count_job *job, qc_error *error) {
    if (!job->piece)
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "no piece is given");
    if (job->shape != QC_BOARD_SQUARE && job->shape != QC_BOARD_TRIANGLE)
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "there is no board shape %d", (int)job->shape);
    if (job->q < 1)
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "q must be at least 1");
    return (job->n >= 1 && job->n <= QC_MAX_N) ||
           QC_FAIL(error, QC_ERROR_ARGUMENT, "n must be from 1 to %d", QC_MAX_N);
}

static bool make_plan(const qc_count_job *job, plan *made, qc_error *error) {
    if (!check_call(job, error))
        return false;
    qc_board board = {job->piece, job->shape, job->n};
    qc_step step;
    uint64_t lines = qc_board_fewest_lines(&board, &step);
    *made = (plan){0};
    if ((uint64_t)job->q > lines)
        return true;
    if (job->q <= 2) {
        made->count = job->q == 1 ? qc_board_squares(&board) : qc_board_pairs(&board);
        return true;
    }
    if (job->n > MAX_SEARCHED_N)
        return too_big(job, "for three or more riders, n is at most 1000", error);
    if (job->q > MAX_SEARCHED_Q)
        return too_big(job, "a search places at most 64 riders", error);
    if (qc_long_lines(&board) > QC_MAX_LONG_LINES)
        return too_big(job, "the piece has too many move lines on that board", error);
    return choose_search(job, &board, (int)lines, made, error);
}

bool qc_count_admit(const qc_count_job *job, double *seconds, qc_error *error) {
    plan made;
    if (!make_plan(job, &made, error))
        return false;
    *seconds = made.seconds;
    return true;
}

bool qc_count_exactly(const qc_count_job *job, qc_uint128 *count, qc_error *error) {
    qc_count_job resolved = *job;
    plan made;
    if (!qc_resolve_threads(&resolved.threads, error) || !make_plan(job, &made, error))
        return false;
    if (made.seconds < SECONDS_WORTH_THREADS)
        resolved.threads = 1;
    *count = made.count;
    return !made.search || qc_count_in_team(&resolved, made.search, count, error);
}

qc_status qc_count_placements(const qc_piece *piece, qc_board_shape shape, int q, int n,
                              int threads, qc_progress_callback *progress, void *context,
                              char *decimal, size_t size) {
    qc_error error;
    qc_count_job job = {piece, shape, q, n, threads, progress, context, QC_BY_CHEAPEST};
    qc_uint128 count = 0;
    if (size > 0)
        *decimal = '\0';
    return qc_to_status(qc_count_exactly(&job, &count, &error) &&
                            qc_uint128_write(count, decimal, size, &error),
                        &error);
}
