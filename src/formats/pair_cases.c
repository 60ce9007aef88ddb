#include "formats/pair_cases.h"

#include <string.h>

/* The compiler's own vectors, which suit any CPU. */
typedef int32_t lanes __attribute__((vector_size(16)));

/* Going by whole vectors leaves a short case no branch that depends on its length. */
QC_INLINE bool copy_obstacles(int32_t *rows, int32_t *cols, const qc_pair *pairs, int32_t count,
                              int32_t n, qc_pair queen, int32_t shift) {
    lanes illegal = {0};
    int32_t start = 0;
    do {
        for (int32_t at = start; at < start + QC_PAIR_SLACK; at += 4) {
            lanes two[2];
            memcpy(two, pairs + at, sizeof two);
            lanes row = (lanes){two[0][0], two[0][2], two[1][0], two[1][2]} + shift;
            lanes col = (lanes){two[0][1], two[0][3], two[1][1], two[1][3]} + shift;
            memcpy(rows + at, &row, sizeof row);
            memcpy(cols + at, &col, sizeof col);
            lanes on_queen = (row == queen.first + shift) & (col == queen.second + shift);
            lanes is_ours = (lanes){0, 1, 2, 3} < count - at;
            illegal |= ((row - 1) | (col - 1) | (n - row) | (n - col) | on_queen) & is_ours;
        }
        start += QC_PAIR_SLACK;
    } while (start < count);
    return (illegal[0] | illegal[1] | illegal[2] | illegal[3]) >= 0;
}

bool qc_copy_obstacles(int32_t *rows, int32_t *cols, const qc_pair *pairs, size_t count, int32_t n,
                       qc_pair queen, int32_t shift) {
    return copy_obstacles(rows, cols, pairs, (int32_t)count, n, queen, shift);
}

size_t qc_take_cases(qc_cases *list, const qc_pair *pairs, size_t count, size_t most,
                     int32_t shift) {
    qc_cases own = *list; /* a copy, which no store can be thought to change */
    size_t taken = 0;
    for (; most > 0 && count - taken >= 2; most--) {
        const qc_pair *lines = pairs + taken, queen = lines[1];
        int32_t n = lines[0].first, k = lines[0].second;
        int32_t row = queen.first + shift, col = queen.second + shift;
        if ((size_t)k > count - taken - 2 || ((row - 1) | (col - 1) | (n - row) | (n - col)) < 0 ||
            !copy_obstacles(own.rows + own.obstacles, own.cols + own.obstacles, lines + 2, k, n,
                            queen, shift))
            break;
        qc_cases_push(&own, n, row, col, (size_t)k);
        taken += 2 + (size_t)k;
    }
    *list = own;
    return taken;
}
