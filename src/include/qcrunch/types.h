/* Combinatorial types of nonattacking riders. A rider's r move lines cut the plane into 2r regions.
 * Two placements have the same type if every piece lies in the same region of every other. */
#ifndef QCRUNCH_TYPES_H
#define QCRUNCH_TYPES_H

#include "qcrunch/piece.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Enough bytes for any answer of qc_count_types. */
#define QC_TYPES_DECIMAL_SIZE 40

/* Writes the exact number of types of q pieces to `decimal`, as a string. If `labelled` is
 * non-zero, the pieces are told apart, which gives q! times as many. `progress` may be NULL.
 *
 * QC_ERROR_ARGUMENT means that q is not from 1 to 9, that the job is plainly too big for this
 * process's memory limit, or that the answer does not fit `size` bytes. A job that outgrows the
 * memory later gives QC_ERROR_MEMORY. On failure `decimal` is empty, unless `size` is 0. */
QC_API qc_status qc_count_types(const qc_piece *piece, int q, int labelled, int threads,
                                qc_progress_callback *progress, void *context, char *decimal,
                                size_t size);

/* Finds the type of q pieces, of which piece i is at (cols[i], rows[i]). Any coordinates will do;
 * q above QC_MAX_K gives QC_ERROR_ARGUMENT.
 *
 * If no piece attacks another, both elements of `attack` are 0, and `type` gets r rows of q
 * numbers. Row m lists the pieces from left to right as seen along ray m, each by its place in row
 * 0, counted from 0. Two placements get the same rows exactly when their unlabelled types are
 * equal.
 *
 * Otherwise the call still succeeds: attack[0] < attack[1] are the indices of the first pair that
 * shares a move line or a square, and `type` is unspecified. */
QC_API qc_status qc_classify_placement(const qc_piece *piece, size_t q, const int64_t *cols,
                                       const int64_t *rows, uint32_t *type, size_t attack[2]);

#ifdef __cplusplus
}
#endif

#endif
