/* A span, a group of cases at a time, each group in the cheapest way that is exact for it. */
#ifndef QC_KERNELS_SIMD_SPAN_BODY_H
#define QC_KERNELS_SIMD_SPAN_BODY_H

#include "kernels/simd/span_across.h"
#include "kernels/simd/span_along.h"

enum { GROUP_CASES = VEC_BYTES };

/* Past this depth, idle lanes along a case cost less than idle levels across the group. */
enum { ACROSS_MAX_DEPTH = 12 };

QC_INLINE vec crunch_wide_group(const qc_span *group, const qc_results *results) {
    uint32_t k[GROUP_CASES], depth = 0, last = 0;
    for (size_t i = 0; i < group->cases; i++) {
        k[i] = (uint32_t)qc_span_k(group, i);
        depth = QC_MAX(depth, k[i]);
        last |= qc_lane_from_zero(group->n, i, 4); /* the limits are powers of two */
    }
    if (depth <= ACROSS_MAX_DEPTH && group->cases == GROUP_CASES && can_load_levels(group, depth))
        return crunch_across(group, k, depth, results);
    return last < qc_lane_max_n(1)   ? crunch_along(group, results, 4, 1)
           : last < qc_lane_max_n(2) ? crunch_along(group, results, 4, 2)
                                     : crunch_along(group, results, 4, 4);
}

QC_INLINE bool crunch_span(const qc_span *span, const qc_results *results, size_t width) {
    /* The last group's results would run past the caller's arrays, so they go here first. */
    uint32_t counts[GROUP_CASES], reaches[QC_RAYS * GROUP_CASES];
    const qc_results spare = {counts, results->reaches ? reaches : NULL, GROUP_CASES,
                              results->skipped_lines};
    vec illegal = vec_splat(0, width);

    for (size_t first = 0; first < span->cases; first += GROUP_CASES) {
        const qc_span group =
            qc_span_slice(span, first, QC_MIN(span->cases - first, (size_t)GROUP_CASES));
        const qc_results own = qc_results_from(results, first);
        const qc_results *to = group.cases == GROUP_CASES ? &own : &spare;
        illegal = vec_or(illegal, width == 4 ? crunch_wide_group(&group, to)
                                             : crunch_along(&group, to, width, width));
        if (to == &spare) {
            memcpy(own.counts, counts, group.cases * sizeof *counts);
            for (size_t ray = 0; own.reaches && ray < QC_RAYS; ray++)
                memcpy(own.reaches + ray * own.stride, reaches + ray * spare.stride,
                       group.cases * sizeof *reaches);
        }
    }
    return vec_is_zero(illegal);
}

#endif
