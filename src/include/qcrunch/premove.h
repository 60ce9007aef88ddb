/* Premove checkmate: king and queen against a lone king, with White's moves queued in advance.
 *
 * Black moves first. After each black move, entries leave the queue until one is legal for White,
 * and that one is played. Squares are numbered a1 = 0, b1 = 1, ..., h8 = 63. Puzzles and results
 * never change, so threads may share them. A function that makes one leaves NULL on failure. */
#ifndef QCRUNCH_PREMOVE_H
#define QCRUNCH_PREMOVE_H

#include "qcrunch/qcrunch.h"

#ifdef __cplusplus
extern "C" {
#endif

#define QC_PREMOVE_MAX_ENTRIES 500
#define QC_PREMOVE_MAX_MOVES 50
#define QC_PREMOVE_MAX_EFFORT 100

typedef struct qc_premove qc_premove;
typedef struct qc_premove_result qc_premove_result;

typedef enum qc_premove_verdict {
    QC_PREMOVE_MATE = 0,
    QC_PREMOVE_QUEEN_CAPTURED = 1,
    QC_PREMOVE_STALEMATE = 2,
    QC_PREMOVE_QUEUE_EXHAUSTED = 3,
    QC_PREMOVE_MOVE_LIMIT = 4,
    QC_PREMOVE_NOT_FOUND = 5 /* only from qc_premove_solve */
} qc_premove_verdict;

/* `king` and `queen` are squares. `black` is squares and rectangles, such as "f8:h8,h6", or "all".
 * NULL means "c3", "d4" and "e5:h8" in turn. Black's squares that are occupied or next to the white
 * king are left out. QC_ERROR_ARGUMENT if none remains, or the text is wrong. */
QC_API qc_status qc_premove_create(const char *king, const char *queen, const char *black,
                                   qc_premove **puzzle);

/* NULL is allowed. */
QC_API void qc_premove_destroy(qc_premove *puzzle);

/* Plays a queue against every defence. `queue` is `size` bytes: entries such as "c3c4", in either
 * case, between white space. A malformed entry, or one too many, gives QC_ERROR_FORMAT. A queue
 * that loses is not an error. */
QC_API qc_status qc_premove_check(const qc_premove *puzzle, const char *queue, size_t size,
                                  qc_premove_result **result);

/* Searches for a short queue and checks it. The verdict is QC_PREMOVE_MATE; or QUEEN_CAPTURED or
 * STALEMATE if Black wins before White moves; or NOT_FOUND, which proves nothing. Time and memory
 * grow in proportion to `effort`, from 1 to QC_PREMOVE_MAX_EFFORT, or 0 for the default. The result
 * is the same at any thread count. `progress` may be NULL. */
QC_API qc_status qc_premove_solve(const qc_premove *puzzle, int effort, int threads,
                                  qc_progress_callback *progress, void *context,
                                  qc_premove_result **result);

/* NULL is allowed. */
QC_API void qc_premove_result_destroy(qc_premove_result *result);

QC_API qc_premove_verdict qc_premove_result_verdict(const qc_premove_result *result);

/* The moves that White plays: in the worst case if he mates, else in the refuting line. */
QC_API int qc_premove_result_moves(const qc_premove_result *result);

/* The queue that was checked or found, in lower case with single spaces. The result owns it. */
QC_API const char *qc_premove_result_queue(const qc_premove_result *result);

/* The number of positions in a shortest refuting line: the start, then one after each move of
 * either side. 0 if nothing was refuted. */
QC_API size_t qc_premove_result_positions(const qc_premove_result *result);

/* One of them. A captured queen is on Black's square. QC_ERROR_ARGUMENT if there is no such one. */
QC_API qc_status qc_premove_result_position(const qc_premove_result *result, size_t index,
                                            int *king, int *queen, int *black);

#ifdef __cplusplus
}
#endif

#endif
