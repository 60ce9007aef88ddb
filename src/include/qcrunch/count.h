/* Counts the squares attacked, in your own arrays.
 *
 * Cases are ragged arrays, as numpy and Arrow hold them. Case i has a board of size n[i], a queen
 * on (queen_row[i], queen_col[i]), and obstacles on (rows[j], cols[j]) for offsets[i] <= j <
 * offsets[i + 1]. Rows and columns count from 1. `offsets` has cases + 1 entries and need not start
 * at 0; `rows` and `cols` have offsets[cases], and may be NULL if that is 0. */
#ifndef QCRUNCH_COUNT_H
#define QCRUNCH_COUNT_H

#include "qcrunch/piece.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Settings for qc_count. Threads may share them while nobody sets one. */
typedef struct qc_options qc_options;

/* The defaults: the queen, the best kernel that this CPU runs, and the default number of threads.
 * On failure *options is NULL. */
QC_API qc_status qc_options_create(qc_options **options);

/* NULL is allowed. */
QC_API void qc_options_destroy(qc_options *options);

/* Each leaves the options as they were if it fails. A kernel that this CPU lacks gives
 * QC_ERROR_UNSUPPORTED, and NULL means the best. The piece is copied, and NULL means the queen. */
QC_API qc_status qc_options_set_kernel(qc_options *options, const char *name);
QC_API qc_status qc_options_set_threads(qc_options *options, int threads);
QC_API qc_status qc_options_set_piece(qc_options *options, const qc_piece *piece);

/* The name of a kernel that this CPU runs, the best last; NULL past that. */
QC_API const char *qc_kernel_name(size_t index);

/* Checks the cases and stores counts[i] for each, without copying the arrays. `options` may be
 * NULL. `reaches` is NULL, or has room for a row of reaches a case: QC_RAYS, or qc_piece_rays for
 * another piece. A small job starts no threads.
 *
 * An illegal case, or offsets that fall, give QC_ERROR_CASE, and the results then mean nothing.
 * `bad_case`, unless it is NULL, gets the index of the first such case, and otherwise -1. */
QC_API qc_status qc_count(size_t cases, const int32_t *n, const int32_t *queen_row,
                          const int32_t *queen_col, const int32_t *rows, const int32_t *cols,
                          const int64_t *offsets, uint32_t *counts, uint32_t *reaches,
                          const qc_options *options, int64_t *bad_case);

#ifdef __cplusplus
}
#endif

#endif
