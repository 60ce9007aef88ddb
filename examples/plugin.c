/* A kernel of your own, to check and to rank:
 *
 *   qcrunch verify --plugin plugin.c
 *   qcrunch rank plugin.c
 */
#include <qcrunch/plugin.h>
#include <stdlib.h>

static int least(int a, int b) {
    return a < b ? a : b;
}

static int side(int difference) {
    return 1 + (difference > 0) - (difference < 0);
}

int qc_plugin_count(size_t cases, const int32_t *n, const int32_t *queen_row,
                    const int32_t *queen_col, const int32_t *rows, const int32_t *cols,
                    const int64_t *offsets, uint32_t *counts) {
    for (size_t i = 0; i < cases; i++) {
        int south = queen_row[i] - 1, north = n[i] - queen_row[i];
        int west = queen_col[i] - 1, east = n[i] - queen_col[i];
        int reach[3][3] = {{least(south, west), south, least(south, east)},
                           {west, 0, east},
                           {least(north, west), north, least(north, east)}};

        for (int64_t j = offsets[i]; j < offsets[i + 1]; j++) {
            int up = rows[j] - queen_row[i], right = cols[j] - queen_col[i];
            if (up == 0 || right == 0 || abs(up) == abs(right)) {
                int *ray = &reach[side(up)][side(right)];
                *ray = least(*ray, abs(up ? up : right) - 1);
            }
        }

        counts[i] = 0;
        for (int ray = 0; ray < 9; ray++)
            counts[i] += (uint32_t)reach[ray / 3][ray % 3];
    }
    return 0;
}
