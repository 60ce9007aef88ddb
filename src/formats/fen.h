/* Chess positions in Forsyth-Edwards Notation. Only the first field, the board, is read. */
#ifndef QC_FORMATS_FEN_H
#define QC_FORMATS_FEN_H

#include "core/cases.h"
#include "core/piece.h"
#include "core/side_table.h"

enum { QC_FEN_SIDE = 8, QC_FEN_SQUARES = 64 };

/* A board with a pocket and every mark is far shorter, so a text may be cut to this. */
enum { QC_FEN_LONGEST = 256 };

/* Which letters are cases, as a bit for each letter from 'A'. */
typedef uint64_t qc_men;
#define QC_QUEENS (1ULL << ('Q' - 'A') | 1ULL << ('q' - 'A'))

/* The pieces in the order written. The arrays have room for whole vectors past the last. */
typedef struct qc_position {
    size_t count;
    uint8_t letters[2 * QC_FEN_SQUARES];
    uint8_t places[2 * QC_FEN_SQUARES]; /* 16 for each rank from the top, and 1 for each file */
} qc_position;

/* From letters such as "Rr". */
bool qc_men_parse(const char *letters, qc_men *men, qc_error *error);

/* Whether a board stops before this byte. */
bool qc_fen_ends_board(int byte);

/* The fast way, for a board of nothing but pieces, digits and slashes. Returns where it ends, or
 * NULL if it is anything else. The text must have some other byte after it. */
const uint8_t *qc_fen_read_plain(const uint8_t *text, qc_position *position);

/* Also takes blanks or a quote in front, "startpos", crazyhouse pockets and promotion marks. */
bool qc_fen_parse(const uint8_t *text, size_t size, qc_position *position, qc_error *error);

/* The size of the FEN fields that a text starts with, without EPD's operations. */
size_t qc_fen_length(const uint8_t *text, size_t size);

/* Bit i is set if piece i is one of `men`. */
uint64_t qc_position_find(const qc_position *position, qc_men men);

/* Adds piece i as a case, with every other piece as an obstacle. */
bool qc_position_add_case(const qc_position *position, size_t i, qc_cases *list, qc_error *error);

qc_man qc_position_man(const qc_position *position, size_t i);

/* How many of the man's rays end at an enemy, if it moves as `piece`. */
uint32_t qc_man_captures(const qc_man *man, const qc_piece *piece);

#endif
