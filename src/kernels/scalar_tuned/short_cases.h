/* Short cases on small boards, where no branch can be predicted: not whether an obstacle is on a
 * line, nor where a case ends. So one loop runs over all the obstacles of a group of cases, and
 * keeps those that a table says are on a line. Only they go on to lower a reach. */
#ifndef QC_KERNELS_SCALAR_TUNED_SHORT_CASES_H
#define QC_KERNELS_SCALAR_TUNED_SHORT_CASES_H

#include "kernels/scalar_tuned/long_case.h"

enum { SMALL_N = 128, GROUP_CASES = 256, GROUP_OBSTACLES = 2048 };

/* A case's reaches are the bytes of one word: the straight rays in turn, then those between. */
static const uint8_t byte_of_ray[QC_RAYS] = {[QC_W] = 0,  [QC_S] = 1,  [QC_E] = 2,  [QC_N] = 3,
                                             [QC_SW] = 4, [QC_SE] = 5, [QC_NE] = 6, [QC_NW] = 7};

/* A square or an offset is one number, row * ROW + col. The tables take CENTRE + an offset. */
enum { ROW = 256, BOTH = ROW + 1, CENTRE = 128 * BOTH };
static struct {
    bool is_on_line[ROW * ROW];
    uint8_t byte[ROW * ROW];
    int8_t squares_between[ROW * ROW];
} at_offset;

static void fill_offset_tables(void) {
    for (size_t ray = 0; ray < QC_RAYS; ray++) {
        for (int distance = 0; distance < SMALL_N; distance++) {
            const int at =
                CENTRE + distance * (qc_queen.steps[ray].row * ROW + qc_queen.steps[ray].col);
            at_offset.is_on_line[at] = true;
            at_offset.byte[at] = byte_of_ray[ray];
            at_offset.squares_between[at] = (int8_t)(distance - 1); /* -1 on the queen */
        }
    }
}

/* A multiplication copies an obstacle's square into three 16-bit fields of a word, and adding its
 * case's key makes the fields these. A coordinate that fits a byte but is off the board sets the
 * top bit of a byte in TOO_LOW or TOO_HIGH. */
enum { OFFSET = 0, CASE = 16, TOO_LOW = 32, TOO_HIGH = 48 };
static const uint64_t off_board = 0x8080ULL << TOO_LOW | 0x8080ULL << TOO_HIGH;

QC_INLINE uint64_t key_of(uint32_t queen, uint32_t corner, size_t i) {
    const uint64_t headroom = INT8_MAX * BOTH - (uint64_t)corner;
    const uint64_t checks = (headroom << TOO_HIGH) - ((uint64_t)BOTH << TOO_LOW);
    return (CENTRE - (uint64_t)queen) + (i << CASE) + CHECKS * checks;
}

/* The lesser of each two bytes, which must be under 128. */
QC_INLINE uint32_t least_bytes(uint32_t a, uint32_t b) {
    const uint32_t tops = 0x80808080, excess = (a | tops) - b, a_is_more = excess & tops;
    return a - (excess & (a_is_more - (a_is_more >> 7)));
}

/* A group of cases on its way through the passes. */
typedef struct short_cases {
    int8_t reaches[GROUP_CASES][QC_RAYS];
    uint64_t key_steps[GROUP_OBSTACLES + 1]; /* how the key changes at each obstacle */
    uint32_t kept[GROUP_OBSTACLES];          /* the words of those that are on a line */
    size_t kept_count;
} short_cases;

/* `corner` is the square (n, n). A queen off the board gives an edge a distance that is negative.
 */
QC_INLINE bool start_cases(short_cases *restrict self, qc_span group, size_t first) {
    uint64_t key = 0;
    uint32_t coordinate_bits = 0, edge_bits = 0;
    for (size_t i = 0; i < group.cases; i++) {
        const uint32_t row = qc_lane_stored(group.queen_row, i, 4),
                       col = qc_lane_stored(group.queen_col, i, 4);
        const uint32_t queen = row * ROW + col, corner = qc_lane_stored(group.n, i, 4) * BOTH;
        const uint32_t straight = (queen - BOTH) + ((corner - queen) << 16);
        const uint32_t reaches[] = {straight,
                                    least_bytes(straight, straight >> 8 | straight << 24)};
        memcpy(self->reaches[i], reaches, sizeof reaches);
        coordinate_bits |= row | col;
        edge_bits |= straight;
        self->key_steps[(size_t)group.offsets[i] - first] += key_of(queen, corner, i) - key;
        key = key_of(queen, corner, i);
    }
    return !CHECKS || (coordinate_bits < ROW && !(edge_bits & in_each_lane(0x80, 1)));
}

typedef struct progress {
    uint64_t factor, key, word_bits;
    size_t kept;
} progress;

/* qc_opaque() keeps the compiler from saving up a step's ORs, for which it has no registers, and
 * from turning the multiplication into shifts and additions. */
QC_INLINE void keep_if_on_line(short_cases *self, progress *now, size_t j, uint32_t square) {
    now->key += self->key_steps[j];
    const uint64_t word = square * now->factor + now->key;
    now->word_bits = qc_opaque(now->word_bits | word);
    self->kept[now->kept] = (uint32_t)word; /* the next one overwrites it, unless it counts */
    now->kept += at_offset.is_on_line[(uint16_t)word];
}

QC_OUT_OF_LINE bool keep_those_on_lines(short_cases *restrict self, const uint32_t *rows,
                                        const uint32_t *cols, size_t k) {
    progress now = {
        .factor = CHECKS ? qc_opaque(1ULL << OFFSET | 1ULL << TOO_LOW | 1ULL << TOO_HIGH) : 1};
    uint64_t coordinate_bits = 0;
    size_t j = 0;
    for (; j + STEP <= k; j += STEP) {
        qc_prefetch(rows + j, PREFETCH_BYTES);
        qc_prefetch(cols + j, PREFETCH_BYTES);
#pragma GCC unroll 16
        for (size_t i = 0; i < STEP; i += 2) {
            const uint64_t two_rows = load_word(rows, j + i, 4),
                           two_cols = load_word(cols, j + i, 4);
            const uint64_t squares = two_rows * ROW + two_cols;
            coordinate_bits = qc_opaque(coordinate_bits | two_rows | two_cols);
            keep_if_on_line(self, &now, j + i, (uint32_t)squares);
            keep_if_on_line(self, &now, j + i + 1, (uint32_t)(squares >> 32));
        }
    }
    for (; j < k; j++) {
        coordinate_bits |= rows[j] | cols[j];
        keep_if_on_line(self, &now, j, rows[j] * ROW + cols[j]);
    }
    self->kept_count = now.kept;
    return !CHECKS ||
           !((now.word_bits & off_board) | (coordinate_bits & ~in_each_lane(UINT8_MAX, 4)));
}

QC_INLINE void lower_reaches(short_cases *self) {
    for (size_t j = 0, count = self->kept_count; j < count; j++) {
        const uint16_t at = (uint16_t)self->kept[j];
        int8_t *reach = &self->reaches[(self->kept[j] >> CASE) % GROUP_CASES][at_offset.byte[at]];
        *reach = (int8_t)least(*reach, at_offset.squares_between[at]);
    }
}

/* Returns false if an obstacle was on a queen. */
QC_INLINE bool store_cases(const short_cases *self, size_t cases, qc_results results) {
    uint64_t bits = 0;
    for (size_t i = 0; i < cases; i++) { /* the multiplication adds up four pairs of reaches */
        const uint64_t bytes = load_word(self->reaches[i], 0, 1);
        const uint64_t pairs = (bytes + (bytes >> 8)) & in_each_lane(UINT8_MAX, 2);
        results.counts[i] = (uint32_t)(pairs * in_each_lane(1, 2) >> 48);
        bits |= bytes;
    }
    for (size_t i = 0; (results.reaches || results.skipped_lines) && i < cases; i++) {
        int32_t reach[QC_RAYS];
        for (size_t ray = 0; ray < QC_RAYS; ray++)
            reach[ray] = (uint8_t)self->reaches[i][byte_of_ray[ray]];
        store_case(&results, i, reach, results.reaches != NULL);
    }
    return !CHECKS || !(bits & in_each_lane(0x80, 1));
}

QC_OUT_OF_LINE bool crunch_short_cases(qc_span group, qc_results results) {
    const size_t first = (size_t)group.offsets[0], k = (size_t)group.offsets[group.cases] - first;
    const uint32_t *rows = qc_lane_at(group.rows, first, 4),
                   *cols = qc_lane_at(group.cols, first, 4);
    short_cases self;
    memset(self.key_steps, 0, (k + 1) * sizeof *self.key_steps);
    if (!start_cases(&self, group, first) || !keep_those_on_lines(&self, rows, cols, k))
        return false;
    lower_reaches(&self);
    return store_cases(&self, group.cases, results);
}

#endif
