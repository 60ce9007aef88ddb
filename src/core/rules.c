#include "core/rules.h"

#include <inttypes.h>

static bool check_on_board(const char *piece, qc_square square, int64_t n, qc_error *error) {
    if (qc_is_on_board(square, n))
        return true;
    return QC_FAIL(error, QC_ERROR_CASE,
                   "the %s at (%" PRId64 ", %" PRId64 ") is off the board: rows and columns run "
                   "from 1 to %" PRId64,
                   piece, square.row, square.col, n);
}

bool qc_check_sizes(int64_t n, int64_t k, qc_error *error) {
    if (n < 1 || n > QC_MAX_N)
        return QC_FAIL(error, QC_ERROR_CASE,
                       "the board size n is %" PRId64 ", outside the limits of 1 to %d", n,
                       QC_MAX_N);
    if (k < 0 || k > QC_MAX_K)
        return QC_FAIL(error, QC_ERROR_CASE,
                       "the number of obstacles k is %" PRId64 ", outside the limits of 0 to %d", k,
                       QC_MAX_K);
    return true;
}

bool qc_check_queen(qc_square queen, int64_t n, qc_error *error) {
    return check_on_board("queen", queen, n, error);
}

bool qc_check_obstacle(qc_square obstacle, qc_square queen, int64_t n, qc_error *error) {
    if (qc_is_legal_obstacle(obstacle, queen, n))
        return true;
    return check_on_board("obstacle", obstacle, n, error) &&
           QC_FAIL(error, QC_ERROR_CASE,
                   "the obstacle at (%" PRId64 ", %" PRId64 ") is on the queen", obstacle.row,
                   obstacle.col);
}

static bool check_case(const qc_span *plain, size_t i, qc_error *error) {
    const int32_t *rows = plain->rows, *cols = plain->cols;
    int64_t n = qc_lane_get(plain->n, i, 4);
    qc_square queen = {qc_lane_get(plain->queen_row, i, 4), qc_lane_get(plain->queen_col, i, 4)};
    if (!qc_check_sizes(n, (int64_t)qc_span_k(plain, i), error) || !qc_check_queen(queen, n, error))
        return false;
    for (int64_t j = plain->offsets[i]; j < plain->offsets[i + 1]; j++)
        if (!qc_check_obstacle((qc_square){rows[j], cols[j]}, queen, n, error))
            return false;
    return true;
}

bool qc_check_cases(const qc_span *plain, uint64_t first_case, qc_error *error) {
    for (size_t i = 0; i < plain->cases; i++)
        if (!check_case(plain, i, error))
            return QC_FAIL_AT(error, "case %" PRIu64 ": ", first_case + i);
    return true;
}
