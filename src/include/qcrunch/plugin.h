/* What a plug-in for `qcrunch verify`, `qcrunch rank` and `qcrunch-bench` exports: one of these two
 * functions. If it has both, the batch function is used. Either is called from one thread, on legal
 * cases. Rows and columns count from 1.
 *
 * A plug-in that is given as C++ source may instead have HackerRank's function for C++, which takes
 * the obstacles as a vector<vector<int>>, by value or by reference. */
#ifndef QCRUNCH_PLUGIN_H
#define QCRUNCH_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Case i has a board of size n[i], a queen on (queen_row[i], queen_col[i]), and obstacles on
 * (rows[j], cols[j]) for offsets[i] <= j < offsets[i + 1]. offsets[0] is 0. Store the number of
 * squares that the queen attacks in counts[i], and return 0. Any other value reports a failure.
 * The arrays are aligned only as their types require, and have no slack at their ends:
 * `verify` puts a guard page right against each. */
int qc_plugin_count(size_t cases, const int32_t *n, const int32_t *queen_row,
                    const int32_t *queen_col, const int32_t *rows, const int32_t *cols,
                    const int64_t *offsets, uint32_t *counts);

/* HackerRank's function for "Queen's Attack II". obstacles[j] points to a row and a column, which
 * it may change or reorder, but not free. obstacles_rows is k, and obstacles_columns is 2. */
int queensAttack(int n, int k, int r_q, int c_q, int obstacles_rows, int obstacles_columns,
                 int **obstacles);

#ifdef __cplusplus
}
#endif

#endif
