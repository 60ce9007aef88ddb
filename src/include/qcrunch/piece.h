/* Riders: pieces that slide any multiple of each of their basic moves, both ways. */
#ifndef QCRUNCH_PIECE_H
#define QCRUNCH_PIECE_H

#include "qcrunch/qcrunch.h"

#ifdef __cplusplus
extern "C" {
#endif

#define QC_MAX_MOVES 16
#define QC_MAX_STEP 127

/* It never changes, so threads may share it. */
typedef struct qc_piece qc_piece;

/* `text` is "queen", "rook", "bishop", "nightrider", "semiqueen", "trident" or "trirook", or basic
 * moves as "column step,row step", such as "1,2:2,1". Zero, parallel and reducible moves give
 * QC_ERROR_ARGUMENT. On failure *piece is NULL. */
QC_API qc_status qc_piece_create(const char *text, qc_piece **piece);

/* NULL is allowed. */
QC_API void qc_piece_destroy(qc_piece *piece);

/* Twice the number of its basic moves. Rays are numbered clockwise, starting at north. */
QC_API size_t qc_piece_rays(const qc_piece *piece);

/* One move along a ray. A ray that the piece does not have gives QC_ERROR_ARGUMENT. */
QC_API qc_status qc_piece_step(const qc_piece *piece, size_t ray, int *col_step, int *row_step);

#ifdef __cplusplus
}
#endif

#endif
