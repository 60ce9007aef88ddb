/* Every kernel against the oracle, at every lane width, as spans, tiles and sliced spans. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

#include "programs/judge/oracle.h"
#include "programs/judge/verify.h"

static const size_t widths[] = {1, 2, 4};

/* Cases laid out by hand, so that small boards can be put in any width and any shape. */
typedef struct layout {
    qc_block block;
    void *n, *queen_row, *queen_col, *rows, *cols;
    qc_tile_shape shape;
    qc_results results;
} layout;

static void allocate(layout *to, const qc_cases *list, size_t lanes, size_t width, bool after) {
    to->n = guarded(list->count * width, after);
    to->queen_row = guarded(list->count * width, after);
    to->queen_col = guarded(list->count * width, after);
    to->rows = guarded(lanes * width, after);
    to->cols = guarded(lanes * width, after);
    to->results = (qc_results){guarded(4 * list->count, after),
                               guarded(4 * list->count * QC_RAYS, after), list->count, 0};
    to->block = (qc_block){.cases = list->count, .obstacles = list->obstacles};
    for (size_t i = 0; i < list->count; i++) {
        qc_lane_set(to->n, i, list->n[i], width);
        qc_lane_set(to->queen_row, i, list->queen_row[i], width);
        qc_lane_set(to->queen_col, i, list->queen_col[i], width);
    }
}

static void lay_out_span(layout *to, const qc_cases *list, size_t width, bool after) {
    allocate(to, list, list->obstacles, width, after);
    for (size_t j = 0; j < list->obstacles; j++) {
        qc_lane_set(to->rows, j, list->rows[j], width);
        qc_lane_set(to->cols, j, list->cols[j], width);
    }
    size_t size = 8 * (list->count + 1);
    const int64_t *offsets = memcpy(guarded(size, after), list->offsets, size);
    to->block.span_count = 1;
    to->block.spans[0] = (qc_span){width,         list->count,   list->obstacles, offsets, to->n,
                                   to->queen_row, to->queen_col, to->rows,        to->cols};
}

static void lay_out_tile(layout *to, const qc_cases *list, size_t width, bool after) {
    qc_span plain = qc_cases_span(list);
    size_t least = SIZE_MAX, most = 0;
    for (size_t i = 0; i < QC_TILE_CASES; i++) {
        least = QC_MIN(least, qc_span_k(&plain, i));
        most = QC_MAX(most, qc_span_k(&plain, i));
    }
    allocate(to, list, most * QC_TILE_CASES, width, after);
    uint16_t *order = guarded(sizeof *order * QC_TILE_CASES, after);
    for (size_t i = 0; i < QC_TILE_CASES; i++) {
        order[i] = (uint16_t)i;
        for (size_t j = 0; j < most; j++) {
            size_t from = (size_t)list->offsets[i] + j, at = qc_tile_index(j, i);
            bool real = j < qc_span_k(&plain, i);
            qc_lane_set(to->rows, at, real ? list->rows[from] : list->queen_row[i], width);
            qc_lane_set(to->cols, at, real ? list->cols[from] : list->queen_col[i], width);
        }
    }
    to->shape = (qc_tile_shape){(uint8_t)width, (uint8_t)least, (uint8_t)most, 0};
    to->block.order = order;
    to->block.tile_count = 1;
    to->block.tile_shapes = &to->shape;
    to->block.before_tiles =
        (qc_tile){{0}, to->n, to->queen_row, to->queen_col, to->rows, to->cols};
}

static void lay_out_sliced(layout *to, const qc_cases *list, size_t width, bool after) {
    const qc_span plain = qc_cases_span(list);
    lay_out_span(to, list, width, after);
    qc_span span = to->block.spans[0];
    size_t words = 0;
    for (size_t i = 0; i < list->count; i++)
        words += qc_sliced_words(&span, i, width);
    uint8_t *rows = guarded(list->obstacles * width / 2, after);
    uint8_t *cols = guarded(list->obstacles * width / 2, after);
    uint64_t *planes = guarded(words * sizeof *planes, after);
    uint16_t *order = guarded(list->count * sizeof *order, after);
    span.rows = rows;
    span.cols = cols;
    to->block = (qc_block){.cases = list->count,
                           .obstacles = list->obstacles,
                           .order = order,
                           .sliced_count = 1,
                           .sliced = {{span, planes}}};
    for (size_t i = 0; i < list->count; i++) {
        const size_t at = (size_t)list->offsets[i] * width / 2;
        order[i] = (uint16_t)i;
        qc_slice_case(&plain, i, width, rows + at, cols + at, planes);
        planes += qc_sliced_words(&span, i, width);
    }
}

static bool fits(const qc_cases *list, size_t width) {
    for (size_t i = 0; i < list->count; i++)
        if ((uint32_t)list->n[i] > qc_lane_max_n(width))
            return false;
    return true;
}

static void assert_all_kernels_give(const layout *laid, const qc_results *right) {
    size_t size = 4 * laid->block.cases;
    for (size_t i = 0; qc_kernel_at(i); i++) {
        if (!qc_kernel_runs_here(qc_kernel_at(i)))
            continue;
        const qc_results *given = &laid->results;
        memset(given->counts, 0xA5, size);
        memset(given->reaches, 0xA5, size * QC_RAYS);
        assert_true(qc_crunch_block(qc_kernel_at(i), &laid->block, given));
        assert_memory_equal(given->counts, right->counts, size);
        for (size_t ray = 0; ray < QC_RAYS; ray++)
            assert_memory_equal(given->reaches + ray * given->stride,
                                right->reaches + ray * right->stride, size);
        memset(given->counts, 0xA5, size);
        assert_true(
            qc_crunch_block(qc_kernel_at(i), &laid->block, &(qc_results){.counts = given->counts}));
        assert_memory_equal(given->counts, right->counts, size);
    }
}

static void assert_right_in_every_layout(const qc_cases *list) {
    qc_span plain = qc_cases_span(list);
    qc_buffer storage = {0};
    qc_results right;
    assert_ok(qc_results_in(&storage, list->count, QC_RAYS, &right, &error) &&
              qc_oracle(&qc_queen, &plain, &right, &error));
    for (size_t way = 0; way < 2 * QC_COUNT_OF(widths); way++) {
        layout laid;
        if (!fits(list, widths[way / 2]))
            continue;
        if (widths[way / 2] > 1) {
            lay_out_sliced(&laid, list, widths[way / 2], way % 2);
            assert_all_kernels_give(&laid, &right);
            free_guarded();
        }
        lay_out_span(&laid, list, widths[way / 2], way % 2);
        assert_all_kernels_give(&laid, &right);
        if (list->count == QC_TILE_CASES) {
            lay_out_tile(&laid, list, widths[way / 2], way % 2);
            assert_all_kernels_give(&laid, &right);
        }
        free_guarded();
    }
    qc_buffer_free(&storage);
}

static void oracle_gives_the_worked_example(void **state) {
    (void)state;
    const int32_t n = 5, row = 4, col = 3, rows[] = {5, 4, 2}, cols[] = {5, 2, 3};
    const uint32_t expected[QC_RAYS] = {1, 1, 2, 2, 1, 2, 0, 1};
    uint32_t count = 0, reaches[QC_RAYS];
    qc_span plain = {4, 1, 3, (const int64_t[]){0, 3}, &n, &row, &col, rows, cols};
    assert_ok(qc_oracle(&qc_queen, &plain, &(qc_results){&count, reaches, 1, 0}, &error));
    assert_int_equal(count, 10);
    assert_memory_equal(reaches, expected, sizeof expected);
}

static void hard_cases(void **state) {
    (void)state;
    qc_verification verification = {0};
    assert_ok(qc_verify_add_kernels(&verification, &error));
    assert_ok(qc_verify_hard_cases(&verification, &error));
    assert_true(verification.count >= 4);
    assert_true(verification.cases > 1 + 4 * 8 + 9 * 256 + 16 * 32768); /* boards up to 4x4 */
    for (size_t i = 0; i < verification.count; i++) {
        char outcome[160];
        qc_outcome_describe(&verification.verdicts[i].outcome, outcome, sizeof outcome);
        print_message("%s: %s\n", verification.verdicts[i].candidate.name, outcome);
        assert_string_equal(outcome, "ok");
    }
    qc_verification_free(&verification);
}

static void arrays_end_at_guard_pages(void **state) {
    (void)state;
    qc_cases list = {0};
    for (uint32_t size = 0; size <= 130; size++) {
        qc_cases_clear(&list);
        add_random_cases(&list, 1, (qc_range){2, 128}, (qc_range){size, size}, 0.3);
        assert_right_in_every_layout(&list);
        add_random_cases(&list, size, (qc_range){1, 128}, (qc_range){0, size % 5}, 0.5);
        assert_right_in_every_layout(&list);
    }
    qc_cases_free(&list);
}

static void tiles_of_every_kind(void **state) {
    (void)state;
    static const qc_range depths[] = {{0, 0}, {0, 1}, {1, 1}, {3, 9}, {0, 255}, {255, 255}};
    for (size_t i = 0; i < QC_COUNT_OF(depths); i++) {
        qc_cases list = {0};
        add_random_cases(&list, QC_TILE_CASES, (qc_range){120, 128}, depths[i], 0.1);
        assert_right_in_every_layout(&list);
        qc_cases_free(&list);
    }
}

static void every_number_of_planes(void **state) {
    (void)state;
    for (uint32_t n = 256; n <= 1 << 20; n *= 2) {
        qc_cases list = {0};
        add_random_cases(&list, 5, (qc_range){n - 1, n}, (qc_range){0, 200}, 0.5);
        add_random_cases(&list, 1, (qc_range){n / 2 + 1, n / 2 + 1}, (qc_range){128, 128}, 0.5);
        assert_right_in_every_layout(&list);
        qc_cases_free(&list);
    }
}

/* Short cases go across at each width, and leave out a neighbour that is too long or too big. */
static void short_cases_among_others(void **state) {
    (void)state;
    static const uint32_t sizes[] = {128, 32768, 40000}, depths[] = {3, 8, 31, 127};
    for (size_t trial = 0; trial < QC_COUNT_OF(sizes) * QC_COUNT_OF(depths); trial++) {
        const uint32_t n = sizes[trial % 3], depth = depths[trial / 3];
        qc_cases list = {0};
        add_random_cases(&list, 20 + trial, (qc_range){n - 1, n}, (qc_range){0, depth}, 0.3);
        add_random_cases(&list, 1, (qc_range){n + 1, n + 1}, (qc_range){1, depth}, 0.3);
        add_random_cases(&list, 31, (qc_range){1, 128}, (qc_range){0, depth}, 0.3);
        add_random_cases(&list, 1, (qc_range){100, 128}, (qc_range){128, 300}, 0.3);
        add_random_cases(&list, 45, (qc_range){2, 128}, (qc_range){depth, depth}, 0.3);
        assert_right_in_every_layout(&list);
        qc_cases_free(&list);
    }
}

static void lone_blocker_in_each_lane_of_a_tile(void **state) {
    (void)state;
    enum { DEPTH = 3, MIDDLE = 5 };
    for (size_t trial = 0; trial < (size_t)QC_TILE_CASES * QC_RAYS; trial++) {
        size_t lane = trial / QC_RAYS, ray = trial % QC_RAYS;
        qc_cases list = {0};
        assert_ok(qc_cases_reserve(&list, QC_TILE_CASES, (size_t)QC_TILE_CASES * DEPTH, &error));
        for (size_t j = 0; j < (size_t)QC_TILE_CASES * DEPTH; j++) {
            bool blocks = j == lane * DEPTH + trial % DEPTH;
            list.rows[j] = MIDDLE + (blocks ? 2 * qc_queen.steps[ray].row : 1);
            list.cols[j] = MIDDLE + (blocks ? 2 * qc_queen.steps[ray].col : 2);
        }
        for (size_t i = 0; i < QC_TILE_CASES; i++)
            qc_cases_push(&list, 11, MIDDLE, MIDDLE, DEPTH);
        assert_right_in_every_layout(&list);
        qc_cases_free(&list);
    }
}

/* Too long a walk for the oracle, so these answers are worked out by hand. */
static void the_largest_board(void **state) {
    (void)state;
    enum { N = QC_MAX_N, HALF = N / 2 };
    const uint32_t by_hand[2][1 + QC_RAYS] = {
        {4 * N - 5, HALF, HALF, HALF, HALF - 1, HALF - 1, HALF - 1, HALF - 1, HALF - 1},
        {3 * N - 4, N - 1, N - 2, N - 1, 0, 0, 0, 0, 0}};
    uint32_t columns[1 + QC_RAYS][QC_TILE_CASES];
    qc_cases list = {0};
    assert_ok(qc_cases_reserve(&list, QC_TILE_CASES, QC_TILE_CASES, &error));
    for (size_t i = 0; i < QC_TILE_CASES; i++) {
        list.rows[list.obstacles] = list.cols[list.obstacles] = N;
        qc_cases_push(&list, N, i % 2 ? 1 : HALF, i % 2 ? 1 : HALF, i % 2);
        for (size_t column = 0; column <= QC_RAYS; column++)
            columns[column][i] = by_hand[i % 2][column];
    }
    const qc_results right = {columns[0], (uint32_t *)columns + QC_TILE_CASES, QC_TILE_CASES, 0};
    layout laid;
    lay_out_span(&laid, &list, 4, true);
    assert_all_kernels_give(&laid, &right);
    lay_out_tile(&laid, &list, 4, true);
    assert_all_kernels_give(&laid, &right);
    free_guarded();
    qc_cases_free(&list);
}

static void assert_all_kernels_refuse(const layout *laid) {
    for (size_t i = 0; qc_kernel_at(i); i++)
        if (qc_kernel_runs_here(qc_kernel_at(i)))
            assert_false(qc_crunch_block(qc_kernel_at(i), &laid->block, &laid->results));
}

static void assert_refused_with(const layout *laid, void *lanes, size_t at, int32_t value,
                                size_t width) {
    int32_t legal = qc_lane_get(lanes, at, width);
    qc_lane_set(lanes, at, value, width);
    assert_all_kernels_refuse(laid);
    qc_lane_set(lanes, at, legal, width);
}

/* The last four would pass if only their low bits were looked at. */
static int32_t off_board(size_t which, int32_t n, size_t width) {
    const int32_t values[] = {n + 1, 0, -1, INT32_MIN + 1, 257, 65537, 1 - 65536};
    return values[which % (width == 4 ? QC_COUNT_OF(values) : 3)];
}

static void spoil_each_lane(layout *laid, const qc_cases *list, size_t width) {
    for (size_t i = 0; i < list->count; i++) {
        assert_refused_with(laid, laid->n, i, i % 2 ? 0 : (int32_t)qc_lane_max_n(width) + 1, width);
        assert_refused_with(laid, laid->queen_row, i, off_board(i, list->n[i], width), width);
        assert_refused_with(laid, laid->queen_col, i, off_board(i + 1, list->n[i], width), width);
        for (size_t j = (size_t)list->offsets[i]; j < (size_t)list->offsets[i + 1]; j++) {
            size_t at = laid->block.order ? qc_tile_index(j - (size_t)list->offsets[i], i) : j;
            assert_refused_with(laid, laid->rows, at, off_board(j, list->n[i], width), width);
            assert_refused_with(laid, laid->cols, at, off_board(j + i, list->n[i], width), width);
            qc_lane_set(laid->rows, at, list->queen_row[i], width);
            assert_refused_with(laid, laid->cols, at, list->queen_col[i], width);
            qc_lane_set(laid->rows, at, list->rows[j], width);
        }
    }
}

static void an_illegal_value_anywhere_is_refused(void **state) {
    (void)state;
    qc_cases shallow = {0}, deep = {0};
    add_random_cases(&shallow, QC_TILE_CASES, (qc_range){2, 128}, (qc_range){1, 3}, 0.2);
    add_random_cases(&deep, 2, (qc_range){100, 128}, (qc_range){130, 140}, 0.2);
    for (size_t i = 0; i < QC_COUNT_OF(widths); i++) {
        layout laid;
        lay_out_tile(&laid, &shallow, widths[i], true);
        spoil_each_lane(&laid, &shallow, widths[i]);
        lay_out_span(&laid, &shallow, widths[i], true);
        spoil_each_lane(&laid, &shallow, widths[i]);
        lay_out_span(&laid, &deep, widths[i], true);
        spoil_each_lane(&laid, &deep, widths[i]);
        free_guarded();
    }
    qc_cases_free(&shallow);
    qc_cases_free(&deep);
}

/* With this many obstacles every ray is soon short, and scalar-tuned tests only a box. */
static void crowded_boards(void **state) {
    (void)state;
    for (uint32_t n = 20; n < 100000; n *= 5) {
        qc_cases list = {0};
        add_random_cases(&list, 20, (qc_range){n, n + 20}, (qc_range){1500, 2500}, 0.9);
        assert_right_in_every_layout(&list);
        qc_cases_free(&list);
    }
    qc_cases list = {0};
    add_random_cases(&list, 1, (qc_range){120, 120}, (qc_range){2100, 2100}, 0.9);
    layout laid;
    lay_out_span(&laid, &list, 4, true);
    spoil_each_lane(&laid, &list, 4);
    free_guarded();
    qc_cases_free(&list);
}

/* scalar-tuned adds whole words of lanes. On these boards they begin to carry into each other, or
 * to overlap. */
static const uint32_t carrying_n[] = {64,    65,    128,   16384,  16385, 32768,
                                      32769, 65535, 65536, 131071, 131072};

static void lanes_that_carry_hide_no_blocker(void **state) {
    (void)state;
    for (size_t i = 0; i < QC_COUNT_OF(carrying_n); i++) {
        qc_cases list = {0};
        add_random_cases(&list, 200, (qc_range){carrying_n[i], carrying_n[i]}, (qc_range){48, 48},
                         0.3);
        assert_right_in_every_layout(&list);
        qc_cases_free(&list);
    }
}

/* The first obstacles give every ray the same reach. The last ones stand at its very end. */
static void the_box_holds_the_end_of_each_ray(void **state) {
    (void)state;
    enum { K = 1040 };
    for (size_t trial = 0; trial < 16 * QC_COUNT_OF(carrying_n); trial++) {
        const int32_t n = (int32_t)carrying_n[trial / 16], reach = trial % 2 ? 6 : 7;
        const int32_t queen = (trial / 2 % 2 ? 10 : n - 10) + (int32_t)(trial / 4 % 2);
        qc_cases list = {0};
        assert_ok(qc_cases_reserve(&list, 1, K, &error));
        for (size_t j = 0; j < K; j++) {
            list.rows[j] = n;
            list.cols[j] = n - 3;
        }
        for (size_t ray = 0; ray < QC_RAYS; ray++) {
            const size_t late = K - 1 - 4 * ray - trial / 8 % 2;
            list.rows[ray] = queen + (reach + 1) * qc_queen.steps[ray].row;
            list.cols[ray] = queen + (reach + 1) * qc_queen.steps[ray].col;
            list.rows[late] = queen + reach * qc_queen.steps[ray].row;
            list.cols[late] = queen + reach * qc_queen.steps[ray].col;
        }
        qc_cases_push(&list, n, queen, queen, K);
        assert_right_in_every_layout(&list);
        qc_cases_free(&list);
    }
}

/* Counts alone, of nothing but 8x8 boards, go through scalar-tuned's bitboards. */
static void chessboards(void **state) {
    (void)state;
    qc_cases list = {0};
    add_random_cases(&list, 40, (qc_range){8, 8}, (qc_range){0, 4}, 0.3);
    layout laid;
    lay_out_span(&laid, &list, 4, true);
    laid.results.reaches = NULL;
    spoil_each_lane(&laid, &list, 4);
    free_guarded();
    add_random_cases(&list, 3000, (qc_range){8, 8}, (qc_range){0, 12}, 0.3);
    assert_right_in_every_layout(&list);
    qc_cases_free(&list);
}

/* One case that is long enough for the sieve, with nothing near the queen's lines or the edges. */
enum { SIEVED_K = 4200, SIEVED_N = 200001 };

static void add_sieved_case(qc_cases *list, int32_t queen_row, int32_t queen_col) {
    assert_ok(qc_cases_reserve(list, 1, SIEVED_K, &error));
    for (size_t j = 0; j < SIEVED_K; j++) {
        list->rows[j] = queen_row + 100;
        list->cols[j] = queen_col + 200 + (int32_t)j;
    }
    qc_cases_push(list, SIEVED_N, queen_row, queen_col, SIEVED_K);
}

/* The low bits of the queen and of the distance take every value, so each carry into the top bits
 * occurs. */
static void the_sieve_lets_a_lone_blocker_through(void **state) {
    (void)state;
    for (size_t trial = 0; trial < (size_t)QC_RAYS * 64; trial++) {
        const size_t ray = trial / 64, j = trial * 131 % SIEVED_K;
        const int32_t row = 1000 + (int32_t)(trial % 4), col = 2000 + (int32_t)(trial / 4 % 4);
        const int32_t distance = 501 + (int32_t)(trial / 16 % 4);
        qc_cases list = {0};
        add_sieved_case(&list, row, col);
        list.rows[j] = row + distance * qc_queen.steps[ray].row;
        list.cols[j] = col + distance * qc_queen.steps[ray].col;
        const qc_kernel *best = qc_kernel_find(NULL, &error),
                        *avx2 = qc_kernel_find("avx2", &error);
        layout laid;
        (trial % 7 ? lay_out_sliced : lay_out_span)(&laid, &list, 4, true);
        assert_true(qc_crunch_block(best, &laid.block, &laid.results));
        assert_int_equal(laid.results.reaches[ray], distance - 1);
        assert_true(qc_crunch_block(avx2 ? avx2 : best, &laid.block, &laid.results));
        assert_int_equal(laid.results.reaches[ray], distance - 1);
        free_guarded();
        qc_cases_free(&list);
    }
}

static void the_sieve_lets_an_illegal_obstacle_through(void **state) {
    (void)state;
    /* The first two share their top bits with the last square of the board. */
    static const int32_t bad[][2] = {
        {SIEVED_N + 1, 7}, {7, SIEVED_N + 1}, {7, 1 << 18}, {0, 7}, {1000, 2000}};
    for (size_t trial = 0; trial < 4 * QC_COUNT_OF(bad); trial++) {
        const size_t j = trial * 211;
        qc_cases list = {0};
        add_sieved_case(&list, 1000, 2000);
        list.rows[j] = bad[trial % QC_COUNT_OF(bad)][0];
        list.cols[j] = bad[trial % QC_COUNT_OF(bad)][1];
        layout laid;
        lay_out_span(&laid, &list, 4, true);
        assert_all_kernels_refuse(&laid);
        lay_out_sliced(&laid, &list, 4, true);
        assert_all_kernels_refuse(&laid);
        free_guarded();
        qc_cases_free(&list);
    }
}

/* An emulated run names the kernel that it is there to test, so that it cannot pass without it. */
static void the_best_kernel_is_the_expected_one(void **state) {
    (void)state;
    const char *expected = getenv("QCRUNCH_EXPECT_KERNEL");
    const qc_kernel *best = qc_kernel_find(NULL, &error);
    assert_true(qc_kernel_runs_here(best));
    assert_ptr_equal(qc_kernel_find(expected ? expected : best->name, &error), best);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(oracle_gives_the_worked_example),
        cmocka_unit_test(hard_cases),
        cmocka_unit_test(arrays_end_at_guard_pages),
        cmocka_unit_test(tiles_of_every_kind),
        cmocka_unit_test(lone_blocker_in_each_lane_of_a_tile),
        cmocka_unit_test(the_largest_board),
        cmocka_unit_test(an_illegal_value_anywhere_is_refused),
        cmocka_unit_test(crowded_boards),
        cmocka_unit_test(lanes_that_carry_hide_no_blocker),
        cmocka_unit_test(the_box_holds_the_end_of_each_ray),
        cmocka_unit_test(chessboards),
        cmocka_unit_test(every_number_of_planes),
        cmocka_unit_test(short_cases_among_others),
        cmocka_unit_test(the_sieve_lets_a_lone_blocker_through),
        cmocka_unit_test(the_sieve_lets_an_illegal_obstacle_through),
        cmocka_unit_test(the_best_kernel_is_the_expected_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
