/* Each loop ORs together what it must check, instead of branching, so that it vectorises. */
#include "arrow/lanes.h"

#include "arrow/column.h"

/* Value i counted from 0. One that is negative, or does not fit 31 bits, gets a high bit. */
QC_INLINE uint32_t from_zero(qc_integers from, size_t i, uint32_t origin) {
    if (from.width == 8) {
        const uint64_t value = ((const uint64_t *)from.values)[i];
        return ((uint32_t)value - origin) | (value >> 32 ? 1U << 31 : 0);
    }
    if (from.width == 1 && from.is_signed)
        return (uint32_t)((const int8_t *)from.values)[i] - origin;
    if (from.width == 2 && from.is_signed)
        return (uint32_t)((const int16_t *)from.values)[i] - origin;
    return qc_lane_stored(from.values, i, from.width) - origin;
}

QC_INLINE bool convert(qc_integers from, size_t count, uint32_t origin, void *restrict rows,
                       void *restrict cols, size_t stride, size_t width) {
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t row = from_zero(from, stride * i, origin);
        qc_lane_set(rows, i, (int32_t)(row + 1), width);
        bits |= row;
        if (stride == 2) {
            const uint32_t col = from_zero(from, 2 * i + 1, origin);
            qc_lane_set(cols, i, (int32_t)(col + 1), width);
            bits |= col;
        }
    }
    return bits < (width == 1 ? qc_lane_max_n(1) : 1U << 30);
}

QC_INLINE bool convert_any(qc_integers from, size_t count, qc_lane_format format, void *rows,
                           void *cols, size_t stride) {
    const uint32_t origin = (uint32_t)format.origin;
#define CONVERT(from_width, is_signed, width)                                                      \
    convert((qc_integers){from.values, from_width, is_signed}, count, origin, rows, cols, stride,  \
            width)
#define TO_WIDTH(from_width, is_signed)                                                            \
    (format.width == 1 ? CONVERT(from_width, is_signed, 1) : CONVERT(from_width, is_signed, 4))
    switch (from.width) {
    case 1:
        return from.is_signed ? TO_WIDTH(1, true) : TO_WIDTH(1, false);
    case 2:
        return from.is_signed ? TO_WIDTH(2, true) : TO_WIDTH(2, false);
    case 4:
        return TO_WIDTH(4, false);
    default:
        return TO_WIDTH(8, false);
    }
}

QC_VECTORISED static bool singles(qc_integers from, size_t count, qc_lane_format format,
                                  void *lanes) {
    return convert_any(from, count, format, lanes, NULL, 1);
}

QC_VECTORISED static bool pairs(qc_integers from, size_t count, qc_lane_format format, void *rows,
                                void *cols) {
    return convert_any(from, count, format, rows, cols, 2);
}

bool qc_integers_to_lanes(qc_integers from, size_t count, qc_lane_format format, void *lanes) {
    return singles(from, count, format, lanes);
}

bool qc_pairs_to_lanes(qc_integers from, size_t count, qc_lane_format format, void *rows,
                       void *cols) {
    return pairs(from, count, format, rows, cols);
}

QC_INLINE bool step_by_two(const void *offsets, size_t steps, size_t width) {
    uint64_t wrong = 0;
    for (int64_t i = 0; i < (int64_t)steps; i++)
        wrong |= (uint64_t)qc_offset_at(offsets, i + 1, width) -
                 (uint64_t)qc_offset_at(offsets, i, width) - 2;
    return wrong == 0;
}

QC_VECTORISED static bool step2(const void *offsets, size_t width, size_t steps) {
    return width == 4 ? step_by_two(offsets, steps, 4) : step_by_two(offsets, steps, 8);
}

bool qc_offsets_step_by_two(const void *offsets, size_t width, size_t steps) {
    return step2(offsets, width, steps);
}

void qc_offsets_from_zero(const void *offsets, size_t width, size_t count, int64_t *to) {
    const uint64_t start = (uint64_t)qc_offset_at(offsets, 0, width);
    for (size_t i = 0; i < count; i++)
        to[i] = (int64_t)((uint64_t)qc_offset_at(offsets, (int64_t)i, width) - start);
}
