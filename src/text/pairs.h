/* From the scanner's pairs to a case's obstacles. It takes only what is legal, and leaves the rest
 * for the careful parser to explain. `shift` is added to each coordinate. */
#ifndef QC_TEXT_PAIRS_H
#define QC_TEXT_PAIRS_H

#include "core/cases.h"
#include "text/scanner.h"

/* These read and write up to so many elements past the ones that count. */
enum { QC_PAIR_SLACK = 8 };

/* Copies obstacles, and returns whether they are all legal. Going by whole vectors leaves a short
 * case no branch that depends on its length. */
QC_INLINE bool qc_copy_obstacles(int32_t *rows, int32_t *cols, const qc_pair *pairs, int32_t count,
                                 int32_t n, qc_pair queen, int32_t shift) {
    typedef int32_t lanes __attribute__((vector_size(16)));
    typedef uint32_t wrapping __attribute__((vector_size(16))); /* the slack may hold anything */
    wrapping illegal = {0};
    int32_t start = 0;
    do {
        for (int32_t at = start; at < start + QC_PAIR_SLACK; at += 4) {
            wrapping two[2];
            memcpy(two, pairs + at, sizeof two);
            wrapping row = (wrapping){two[0][0], two[0][2], two[1][0], two[1][2]};
            wrapping col = (wrapping){two[0][1], two[0][3], two[1][1], two[1][3]};
            lanes on_queen = ((lanes)row == queen.first) & ((lanes)col == queen.second);
            lanes is_ours = (lanes){0, 1, 2, 3} < count - at;
            row += (uint32_t)shift;
            col += (uint32_t)shift;
            memcpy(rows + at, &row, sizeof row);
            memcpy(cols + at, &col, sizeof col);
            illegal |= ((row - 1) | (col - 1) | ((uint32_t)n - row) | ((uint32_t)n - col) |
                        (wrapping)on_queen) &
                       (wrapping)is_ours;
        }
        start += QC_PAIR_SLACK;
    } while (start < count);
    return (illegal[0] | illegal[1] | illegal[2] | illegal[3]) >> 31 == 0;
}

/* Adds a case if it is legal. The list needs room for it and the slack. */
QC_INLINE bool qc_add_if_legal(qc_cases *list, int32_t n, qc_pair queen, const qc_pair *obstacles,
                               size_t k, int32_t shift) {
    const int32_t row = queen.first + shift, col = queen.second + shift;
    if (((row - 1) | (col - 1) | (n - row) | (n - col)) < 0 ||
        !qc_copy_obstacles(list->rows + list->obstacles, list->cols + list->obstacles, obstacles,
                           (int32_t)k, n, queen, shift))
        return false;
    qc_cases_push(list, n, row, col, k);
    return true;
}

#endif
