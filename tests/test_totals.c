/* The extremes of a run, and what a bad case adds to its totals. */
#include "support.h"

#include "dataset/random.h"
#include "engine/totals.h"
#include "formats/result_writer.h"

static qc_totals totals_of(const uint32_t *counts, size_t first, size_t end) {
    return qc_totals_of(&(qc_block){.cases = end - first}, counts + first, first);
}

static void totals_of_parts_add_up(void **state) {
    (void)state;
    qc_random random = {1};
    uint32_t counts[100] = {QC_NO_RESULT}, min = UINT32_MAX, max = 0;
    uint64_t sum = 0, digest = 0;
    for (size_t cases = 2; cases <= QC_COUNT_OF(counts); cases++) {
        const uint32_t count = qc_random_between(&random, 1, 4 * QC_MAX_N);
        counts[cases - 1] = cases % 7 ? count : QC_NO_RESULT;
        if (cases % 7) {
            sum += count;
            digest += cases * count;
            min = QC_MIN(min, count);
            max = QC_MAX(max, count);
        }
        qc_totals all = {0};
        const qc_totals parts[] = {
            totals_of(counts, 0, cases / 3), {0}, totals_of(counts, cases / 3, cases)};
        for (size_t i = 0; i < QC_COUNT_OF(parts); i++)
            qc_totals_add(&all, &parts[i]);
        assert_true(qc_totals_have_counts(&all) && all.sum == sum);
        assert_int_equal(all.cases, cases);
        assert_int_equal(all.digest, digest);
        assert_int_equal(all.min, min);
        assert_int_equal(all.max, max);
    }
    const qc_totals only_bad = totals_of(counts, 0, 1);
    assert_false(qc_totals_have_counts(&only_bad));
    assert_false(qc_totals_have_counts(&(qc_totals){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(totals_of_parts_add_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
