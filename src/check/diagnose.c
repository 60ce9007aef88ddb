#include "check/diagnose.h"

#include <stdio.h>

#include "core/piece.h"

/* The four edges are at different distances, so a count tells which ray was cut short. */
enum { N = 20, QUEEN_ROW = 7, QUEEN_COL = 12, BLOCKER_DISTANCE = 2, PROBE_K = 3 };
static const uint32_t edge[QC_RAYS] = {13, 8, 8, 6, 6, 6, 11, 11};

enum { FIRST, MIDDLE, LAST, NOWHERE };

/* One obstacle of three blocks the ray; the others are on no line. */
static bool probe(const qc_candidate *candidate, size_t ray, size_t position, qc_outcome *outcome,
                  qc_error *error) {
    const int32_t n = N, queen_row = QUEEN_ROW, queen_col = QUEEN_COL;
    const int64_t offsets[] = {0, PROBE_K};
    int32_t rows[PROBE_K], cols[PROBE_K];
    for (size_t j = 0; j < PROBE_K; j++) {
        rows[j] =
            QUEEN_ROW + (int32_t)(j == position ? qc_queen.steps[ray].row * BLOCKER_DISTANCE : 1);
        cols[j] =
            QUEEN_COL + (int32_t)(j == position ? qc_queen.steps[ray].col * BLOCKER_DISTANCE : 3);
    }
    qc_span plain = {4, 1, PROBE_K, offsets, &n, &queen_row, &queen_col, rows, cols};
    return qc_try(candidate, &plain, outcome, error);
}

static uint32_t squares_blocked(size_t ray) {
    return edge[ray] - (BLOCKER_DISTANCE - 1);
}

static bool ignores_blocker(const qc_outcome *outcome, size_t ray) {
    return outcome->fault == QC_WRONG_COUNT &&
           outcome->got == outcome->expected + squares_blocked(ray);
}

static void blame_ray(const qc_outcome *wrong, size_t ray, char *cause, size_t size) {
    uint32_t blocked = wrong->expected + squares_blocked(ray) - wrong->got;
    bool blocks_a_twin = false; /* another diagonal for a diagonal, else another straight ray */
    for (size_t other = ray % 2; other < QC_RAYS; other += 2)
        blocks_a_twin |= blocked == squares_blocked(other);
    const char *name = qc_compass_point(qc_queen.steps[ray]);
    if (blocked == 0)
        snprintf(cause, size, "it ignores an obstacle on the %s ray", name);
    else if (blocks_a_twin)
        snprintf(cause, size, "a mirrored %s: an obstacle on the %s ray blocks another ray instead",
                 ray % 2 ? "diagonal" : "row or column", name);
    else if (wrong->got == wrong->expected + 1 || wrong->got + 1 == wrong->expected)
        snprintf(cause, size, "it is off by one where an obstacle blocks the %s ray", name);
}

static void blame_size(int32_t smallest_n, char *cause, size_t size) {
    /* A count can be 4n, so it overflows a signed type from a quarter of that type's range. */
    int bits = smallest_n >= 1 << 13 ? 16 : smallest_n >= 1 << 5 && smallest_n <= 300 ? 8 : 0;
    if (bits)
        snprintf(cause, size, "%s %d-bit wrap%s: it is right on small boards",
                 bits == 8 ? "an" : "a", bits, bits == 16 ? ", or a product past 32 bits" : "");
}

bool qc_diagnose(const qc_candidate *candidate, int32_t smallest_n, char *cause, size_t size,
                 qc_error *error) {
    qc_outcome at[NOWHERE + 1];
    *cause = '\0';
    for (size_t ray = 0; ray < QC_RAYS; ray++) {
        for (size_t position = FIRST; position <= NOWHERE; position++)
            if (!probe(candidate, ray, position, &at[position], error))
                return false;
        if (at[NOWHERE].fault == QC_WRONG_COUNT)
            snprintf(cause, size, "it is wrong even when nothing blocks the queen");
        else if (at[FIRST].fault == QC_RIGHT && ignores_blocker(&at[LAST], ray))
            snprintf(cause, size, "it drops the last obstacle");
        else if (at[LAST].fault == QC_RIGHT && ignores_blocker(&at[FIRST], ray))
            snprintf(cause, size, "it drops the first obstacle");
        else if (at[MIDDLE].fault == QC_WRONG_COUNT)
            blame_ray(&at[MIDDLE], ray, cause, size);
        else
            continue;
        return true;
    }
    blame_size(smallest_n, cause, size);
    return true;
}
