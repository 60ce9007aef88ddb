#include "map/line_index.h"

#include <stdlib.h>

#include "core/buffer.h"

/* Keys are under 2 * QC_MAX_STEP * QC_MAX_N * QC_MAX_N in size, so no difference overflows. */
static const int64_t beyond_every_key = INT64_C(1) << 62;

/* If the obstacles are spread evenly, a bucket has between this many and twice as many. */
enum { KEYS_PER_BUCKET = 2 };

enum { INSERTION_SORT_KEYS = 32 };

static int64_t key_of(const qc_line_index *index, int32_t row, int32_t col) {
    return row * index->per_row + col * index->per_col;
}

/* row * step.col - col * step.row is the same all along a line. It is the key's upper digit, and
 * the column, or the row for a vertical line, is the lower. So a key on another line is always
 * further away than the board's edge, and a look-up need not ask which line a key is on. */
static void choose_keys(qc_line_index *index) {
    const qc_step step = index->step;
    const bool is_vertical = step.col == 0;
    const int64_t base = is_vertical ? index->height : index->width;
    index->per_row = step.col * base + is_vertical;
    index->per_col = -step.row * base + !is_vertical;
    index->per_move = is_vertical ? 1 : (uint32_t)step.col;
}

static void choose_buckets(qc_line_index *index, const qc_obstacle_list *board) {
    int64_t least = board->count ? INT64_MAX : 0, most = board->count ? INT64_MIN : 0;
    for (size_t j = 0; j < board->count; j++) {
        const int64_t key = key_of(index, board->rows[j], board->cols[j]);
        least = QC_MIN(least, key);
        most = QC_MAX(most, key);
    }
    const uint64_t range = (uint64_t)(most - least);
    while (range >> index->shift > board->count / KEYS_PER_BUCKET)
        index->shift++;
    index->least = least;
    index->buckets = (range >> index->shift) + 1;
}

/* A key outside the obstacles' range goes with the nearest bucket. */
static size_t bucket_of(const qc_line_index *index, int64_t key) {
    const uint64_t above_least = (uint64_t)QC_MAX(key - index->least, INT64_C(0));
    return QC_MIN(above_least >> index->shift, index->buckets - 1);
}

static int compare_keys(const void *left, const void *right) {
    const int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

/* keys[-1] is less than all of them. */
static void sort_bucket(int64_t *keys, size_t count) {
    if (count > INSERTION_SORT_KEYS) {
        qsort(keys, count, sizeof *keys, compare_keys);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const int64_t key = keys[i];
        int64_t *at = keys + i;
        for (; at[-1] > key; at--)
            at[0] = at[-1];
        *at = key;
    }
}

/* A counting sort, which leaves the table of buckets behind. */
static void sort_keys(qc_line_index *index, const qc_obstacle_list *board) {
    const qc_line_index self = *index;
    for (size_t j = 0; j < board->count; j++)
        self.starts[bucket_of(&self, key_of(&self, board->rows[j], board->cols[j]))]++;
    uint32_t end = 1;
    for (size_t bucket = 0; bucket <= self.buckets; bucket++)
        self.starts[bucket] = end += self.starts[bucket];
    for (size_t j = 0; j < board->count; j++) {
        const int64_t key = key_of(&self, board->rows[j], board->cols[j]);
        self.keys[--self.starts[bucket_of(&self, key)]] = key;
    }

    self.keys[0] = -beyond_every_key;
    self.keys[1 + board->count] = beyond_every_key;
    for (size_t bucket = 0; bucket < self.buckets; bucket++)
        sort_bucket(self.keys + self.starts[bucket], self.starts[bucket + 1] - self.starts[bucket]);
}

bool qc_line_index_create(qc_line_index *index, const qc_obstacle_list *board, qc_step step,
                          qc_error *error) {
    *index = (qc_line_index){
        .step = step, .height = (int64_t)board->height, .width = (int64_t)board->width};
    choose_keys(index);
    choose_buckets(index, board);
    index->keys = qc_allocate((board->count + 2) * sizeof *index->keys, error);
    index->starts = qc_allocate((index->buckets + 1) * sizeof *index->starts, error);
    if (!index->keys || !index->starts)
        return false;
    sort_keys(index, board);
    return true;
}

void qc_line_index_free(qc_line_index *index) {
    free(index->keys);
    free(index->starts);
}

/* The first of keys[0] to keys[count] that is not less than `key`; the last one is not. */
static const int64_t *first_not_less(const int64_t *keys, size_t count, int64_t key) {
    for (size_t candidates = count + 1; candidates > 1; candidates -= candidates / 2)
        keys += keys[candidates / 2 - 1] < key ? candidates / 2 : 0;
    return keys;
}

/* The moves that fit between `at` and the end of a side. */
static uint32_t moves_to_end(int64_t at, int64_t side, int32_t step) {
    if (step == 0)
        return UINT32_MAX;
    const uint32_t room = (uint32_t)(step > 0 ? side - at : at - 1), size = (uint32_t)abs(step);
    return size == 1 ? room : room / size;
}

/* `gap` is the difference between the queen's key and the nearest in that direction. */
QC_INLINE uint32_t reach_of(const qc_line_index *index, int32_t row, int32_t col, int sign,
                            int64_t gap) {
    const uint32_t to_edge = QC_MIN(moves_to_end(row, index->height, sign * index->step.row),
                                    moves_to_end(col, index->width, sign * index->step.col));
    const uint32_t room = (uint32_t)QC_MIN(gap - 1, (int64_t)QC_MAX_N);
    return QC_MIN(to_edge, index->per_move == 1 ? room : room / index->per_move);
}

/* Each queen misses the cache twice, for the bucket and for its keys. In separate loops, the misses
 * of many queens overlap. */
void qc_line_index_look_up(const qc_line_index *index, size_t queens, const int32_t *rows,
                           const int32_t *cols, uint32_t *along, uint32_t *against) {
    const qc_line_index self = *index;
    uint32_t starts[QC_LOOKUP_QUEENS], ends[QC_LOOKUP_QUEENS];
    for (size_t i = 0; i < queens; i++) {
        const size_t bucket = bucket_of(&self, key_of(&self, rows[i], cols[i]));
        starts[i] = self.starts[bucket];
        ends[i] = self.starts[bucket + 1];
        __builtin_prefetch(self.keys + starts[i] - 1);
        __builtin_prefetch(self.keys + ends[i]);
    }
    for (size_t i = 0; i < queens; i++) {
        const int64_t key = key_of(&self, rows[i], cols[i]);
        const int64_t *next = first_not_less(self.keys + starts[i], ends[i] - starts[i], key);
        along[i] =
            next[0] == key ? QC_MAP_OBSTACLE : reach_of(&self, rows[i], cols[i], 1, next[0] - key);
        against[i] = reach_of(&self, rows[i], cols[i], -1, key - next[-1]);
    }
}
