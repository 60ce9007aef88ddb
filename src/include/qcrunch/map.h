/* One board, many queens: the counts from every square of a grid, or from listed squares.
 *
 * A board may be a rectangle. Queens do not block one another: each count is what qc_count gives
 * for that queen alone. Rows and columns count from 1 at the bottom left, and north is up.
 *
 * A grid is an image of the board: height * width bytes, row by row from the top, in which anything
 * but 0 is an obstacle. So the square (row, col) is grid[(height - row) * width + col - 1].
 *
 * A square's result is its count. With `with_reaches`, qc_piece_rays reaches follow the count,
 * clockwise from north, which makes 9 values a square for the queen.
 *
 * `piece` may be NULL for the queen, and `progress` may be NULL. Only the calling thread calls
 * `progress`. A small job starts no threads. After a failure, the results mean nothing. */
#ifndef QCRUNCH_MAP_H
#define QCRUNCH_MAP_H

#include "qcrunch/piece.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most squares in a grid, such as 32,768 by 32,768. Each side is from 1 to QC_MAX_N. A board
 * outside these limits gives QC_ERROR_CASE. */
#define QC_MAP_MAX_SQUARES 1073741824

/* Every value of an obstacle's result. */
#define QC_MAP_OBSTACLE UINT32_MAX

/* Stores the result of every square, in the grid's order. */
QC_API qc_status qc_map_grid(const uint8_t *grid, size_t height, size_t width,
                             const qc_piece *piece, int with_reaches, uint32_t *results,
                             int threads, qc_progress_callback *progress, void *context);

/* A board made ready for listed queens. It keeps no pointer to what it was made from. It never
 * changes, so threads may share it. */
typedef struct qc_map_index qc_map_index;

/* Indexes k obstacles at (rows[j], cols[j]), in any order and with any repeats. Each side is from 1
 * to QC_MAX_N, and k is at most QC_MAX_K. An obstacle off the board gives QC_ERROR_CASE. On failure
 * *index is NULL. */
QC_API qc_status qc_map_index_create(size_t height, size_t width, size_t k, const int32_t *rows,
                                     const int32_t *cols, const qc_piece *piece, int with_reaches,
                                     int threads, qc_progress_callback *progress, void *context,
                                     qc_map_index **index);

/* The same for a grid, with any number of obstacles. */
QC_API qc_status qc_map_index_from_grid(const uint8_t *grid, size_t height, size_t width,
                                        const qc_piece *piece, int with_reaches, int threads,
                                        qc_progress_callback *progress, void *context,
                                        qc_map_index **index);

/* NULL is allowed. */
QC_API void qc_map_index_destroy(qc_map_index *index);

/* Stores the result of each queen at (rows[i], cols[i]), with reaches if the index was made with
 * them. A queen off the board or on an obstacle gives QC_ERROR_CASE. `bad_queen`, unless it is
 * NULL, gets the index of the first such queen, and otherwise -1. */
QC_API qc_status qc_map_queens(const qc_map_index *index, size_t queens, const int32_t *rows,
                               const int32_t *cols, uint32_t *results, int threads,
                               qc_progress_callback *progress, void *context, int64_t *bad_queen);

#ifdef __cplusplus
}
#endif

#endif
