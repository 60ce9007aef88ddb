#include "types_baseline.h"

#include <stdlib.h>

enum { MAX_DIMENSIONS = 10, MAX_PLANES = 15 * 8 };

/* Distinct hyperplanes through the origin, by their normals. */
typedef struct arrangement {
    size_t dimensions, count;
    int64_t normals[MAX_PLANES][MAX_DIMENSIONS];
} arrangement;

static size_t leading_axis(const int64_t *normal) {
    size_t axis = 0;
    while (normal[axis] == 0)
        axis++;
    return axis;
}

static void remove_common_factor(int64_t *normal, size_t dimensions) {
    int64_t divisor = 0;
    for (size_t axis = 0; axis < dimensions && divisor != 1; axis++) {
        for (int64_t other = llabs(normal[axis]); other != 0;) {
            int64_t rest = divisor % other;
            divisor = other;
            other = rest;
        }
    }
    for (size_t axis = 0; axis < dimensions && divisor > 1; axis++)
        normal[axis] /= divisor;
}

static bool is_new(const arrangement *planes, const int64_t *normal) {
    size_t lead = leading_axis(normal);
    for (size_t i = 0; i < planes->count; i++) {
        const int64_t *old = planes->normals[i];
        size_t axis = planes->dimensions;
        while (axis > 0 && old[axis - 1] * normal[lead] == normal[axis - 1] * old[lead])
            axis--;
        if (axis == 0)
            return false;
    }
    return true;
}

/* What the hyperplanes before number `last` cut out of it. */
static void restrict_to(const arrangement *planes, size_t last, arrangement *cut) {
    const int64_t *onto = planes->normals[last];
    size_t pivot = leading_axis(onto);
    cut->dimensions = planes->dimensions - 1;
    cut->count = 0;
    for (size_t i = 0; i < last; i++) {
        const int64_t *normal = planes->normals[i];
        int64_t *image = cut->normals[cut->count];
        for (size_t axis = 0, kept = 0; axis < planes->dimensions; axis++)
            if (axis != pivot)
                image[kept++] = normal[axis] * onto[pivot] - onto[axis] * normal[pivot];
        if (!is_new(cut, image))
            continue;
        if (cut->dimensions > 2) /* lines in a plane are only counted */
            remove_common_factor(image, cut->dimensions);
        cut->count++;
    }
}

/* Each hyperplane adds as many regions as the earlier ones cut it into. */
// NOLINTNEXTLINE(misc-no-recursion): one level a dimension
static uint64_t count_regions(const arrangement *planes) {
    if (planes->dimensions <= 2 || planes->count <= 2)
        return planes->count == 0 ? 1 : 2 * planes->count;
    uint64_t regions = 1;
    for (size_t last = 0; last < planes->count; last++) {
        arrangement cut;
        restrict_to(planes, last, &cut);
        regions += count_regions(&cut);
    }
    return regions;
}

/* Piece 0 stays at the origin. */
static void add_term(int64_t *normal, size_t piece, qc_step step, int64_t sign) {
    if (piece > 0) {
        normal[2 * piece - 2] = sign * step.row;
        normal[2 * piece - 1] = -sign * step.col;
    }
}

uint64_t regions_by_deletion(const qc_piece *piece, size_t pieces) {
    arrangement planes = {.dimensions = 2 * (pieces - 1)};
    for (size_t j = 1; j < pieces; j++) {
        for (size_t i = 0; i < j; i++) {
            for (size_t line = 0; line < piece->lines; line++) {
                int64_t *normal = planes.normals[planes.count++];
                add_term(normal, i, piece->steps[line], -1);
                add_term(normal, j, piece->steps[line], 1);
            }
        }
    }
    return count_regions(&planes);
}
