/* The number of regions is the sum of |mu(X)| over the flats X (Zaslavsky's theorem). If n(X)
 * hyperplanes contain X, then Weisner's theorem, summed over those hyperplanes, says
 *
 *     n(X) |mu(X)| = the sum of (n(X) - n(Y)) |mu(Y)| over the flats Y that X covers.
 *
 * That is linear and ignores labels, so it also holds for the totals over orbits, and no orbit's
 * size need be known. An orbit's weight is its total of the left side.
 *
 * Odd and even ranks have the same total, because mu alternates and sums to 0. So the last rank is
 * not needed, and the one before it is summed without being stored. */
#include "riders/lattice.h"

#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "core/buffer.h"
#include "riders/lattice_table.h"

enum { BATCH = 128, FEWEST_FOR_THREADS = 4 * BATCH };

/* The way from one rank to the next. */
typedef struct climb {
    const qc_lattice_job *job;
    size_t rank;
    qc_orbit_list from;
    qc_orbit_table *to; /* NULL if the next rank is only summed */
    atomic_size_t taken;
    atomic_bool failed;
    omp_lock_t lock; /* for the rest, and for the callback */
    size_t done;
    qc_uint128 weights[QC_MAX_HYPERPLANES + 1]; /* of the next rank, by n(X) */
    qc_error *error;
} climb;

typedef struct worker {
    qc_covers covers;
    qc_uint128 weights[QC_MAX_HYPERPLANES + 1];
} worker;

static bool visit_covers(const climb *step, const qc_orbit *orbit, worker *own, qc_error *error) {
    const qc_arrangement *arrangement = &step->job->arrangement;
    const qc_covers *covers = &own->covers;
    qc_flat flat = qc_flat_from_key(orbit->key, arrangement->pieces);
    qc_find_covers(arrangement, &flat, step->rank, &own->covers);
    uint64_t moebius = orbit->weight / QC_MAX(covers->containing, (size_t)1);
    for (size_t i = 0; i < covers->count; i++) {
        qc_cover cover = covers->list[i];
        qc_uint128 weight = (qc_uint128)moebius * cover.size;
        own->weights[covers->containing + cover.size] += weight;
        if (!step->to)
            continue;
        qc_flat above = qc_cover_flat(covers, cover, &flat);
        if (!qc_orbit_table_add(step->to, qc_flat_orbit_key(&above), weight, error))
            return false;
    }
    return true;
}

/* Supposes that each rank takes twice as long as the one before. */
static double fraction_done(const climb *step) {
    double share = (double)(1U << step->rank);
    double whole = (double)(1U << (step->job->arrangement.rank - 1)) - 1;
    return (share - 1 + share * (double)step->done / (double)step->from.count) / whole;
}

static bool report(climb *step, size_t orbits, qc_error *error) {
    const qc_lattice_job *job = step->job;
    omp_set_lock(&step->lock);
    step->done += orbits;
    if (job->progress && !step->failed && job->progress(job->context, fraction_done(step)) != 0) {
        qc_error_set(error, QC_ERROR_CANCELLED, "cancelled");
        step->failed = true;
    }
    omp_unset_lock(&step->lock);
    return error->status == QC_OK;
}

static bool visit_batches(climb *step, worker *own, qc_error *error) {
    while (!step->failed) {
        size_t first = atomic_fetch_add(&step->taken, BATCH);
        size_t end = QC_MIN(first + BATCH, step->from.count);
        if (first >= end)
            break;
        for (size_t i = first; i < end; i++)
            if (!visit_covers(step, &step->from.orbits[i], own, error))
                return false;
        if (!report(step, end - first, error))
            return false;
    }
    return true;
}

static void work(climb *step) {
    qc_error error = {.status = QC_OK};
    worker *own = qc_allocate(sizeof *own, &error);
    bool succeeded = own && visit_batches(step, own, &error);
    omp_set_lock(&step->lock);
    if (succeeded) {
        for (size_t planes = 0; planes <= QC_MAX_HYPERPLANES; planes++)
            step->weights[planes] += own->weights[planes];
    } else {
        *step->error = error;
        step->failed = true;
    }
    omp_unset_lock(&step->lock);
    free(own);
}

/* `total` is the sum of |mu| over the next rank. */
static bool climb_rank(climb *step, qc_uint128 *total) {
    omp_init_lock(&step->lock);
#pragma omp parallel num_threads(step->job->threads) if (step->from.count >= FEWEST_FOR_THREADS)
    work(step);
    omp_destroy_lock(&step->lock);
    *total = 0;
    for (size_t planes = 1; planes <= QC_MAX_HYPERPLANES; planes++)
        *total += step->weights[planes] / planes;
    return !step->failed;
}

bool qc_count_regions(const qc_lattice_job *job, qc_uint128 *regions, qc_error *error) {
    size_t last = job->arrangement.rank;
    qc_uint128 by_parity[2] = {1, 0};
    qc_orbit_table *table = qc_orbit_table_create(job->max_bytes, error);
    bool succeeded = table && qc_orbit_table_add(table, (qc_flat_key){{0}}, 1, error);
    for (size_t rank = 0; succeeded && rank + 1 < last; rank++) {
        climb step = {
            .job = job, .rank = rank, .to = rank + 2 < last ? table : NULL, .error = error};
        qc_uint128 total = 0;
        succeeded = qc_orbit_table_drain(table, &step.from, error) && climb_rank(&step, &total);
        by_parity[(rank + 1) % 2] += total;
        free(step.from.orbits);
    }
    qc_orbit_table_destroy(table);
    *regions = last == 0 ? 1 : 2 * by_parity[(last - 1) % 2];
    return succeeded;
}
