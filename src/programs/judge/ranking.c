#include "programs/judge/ranking.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/cpu.h"
#include "engine/generator.h"
#include "programs/judge/core_probe.h"
#include "programs/judge/unchecked.h"

static const char *const workload_names[QC_MAX_SAMPLES] = {"tiny", "chess", "medium", "large",
                                                           "rays"};

enum { LEAST_CASES = 4, MOST_GROWTH = 64 };
static const double SECONDS_FOR_ALL = 12, MOST_SECONDS_EACH = 4, TURN_SECONDS = 0.06;
static const double WAITING_SECONDS = 20, SURVEY_SECONDS = 0.03;

bool qc_speed_ranking_sample_workloads(qc_speed_ranking *ranking, qc_error *error) {
    for (size_t i = 0; i < QC_MAX_SAMPLES; i++) {
        const qc_workload *workload = qc_workload_find(workload_names[i], error);
        qc_source *source =
            workload ? qc_generator_open(workload, QC_DEFAULT_SEED, QC_PLAIN, error) : NULL;
        if (!source)
            return false;
        qc_sample *sample = &ranking->samples[ranking->sample_count++];
        sample->name = workload->name;
        bool filled = qc_sample_fill(sample, source, error);
        source->close(source);
        if (!filled)
            return false;
    }
    return true;
}

static bool add_entry(qc_speed_ranking *ranking, qc_ranked_solution entry, qc_error *error) {
    qc_ranked_solution *grown =
        realloc(ranking->entries, (ranking->entry_count + 1) * sizeof *grown);
    if (!grown)
        return QC_FAIL_MEMORY(error);
    ranking->entries = grown;
    for (size_t i = 0; i < ranking->sample_count; i++)
        entry.cases[i] =
            QC_MIN(ranking->samples[i].cases.count, entry.verdict ? LEAST_CASES : SIZE_MAX);
    grown[ranking->entry_count++] = entry;
    return true;
}

/* On what a plug-in is given, and on what datasets hold by default. */
static bool add_kernel(qc_speed_ranking *ranking, const qc_kernel *kernel, qc_entry_role role,
                       qc_error *error) {
    const qc_candidate ours = {.name = kernel->name, .kernel = kernel};
    return add_entry(ranking, (qc_ranked_solution){role, ours, .encoding = QC_PLAIN}, error) &&
           add_entry(ranking, (qc_ranked_solution){role, ours, .encoding = QC_PACKED}, error);
}

static bool add_entries(qc_speed_ranking *ranking, qc_verification *verified, qc_error *error) {
    bool added = add_kernel(ranking, qc_kernel_find(NULL, error), QC_OUR_KERNEL, error);
    for (size_t i = 0; added && qc_kernel_at(i); i++)
        if (strncmp(qc_kernel_at(i)->name, "scalar-", strlen("scalar-")) == 0)
            added = add_kernel(ranking, qc_kernel_at(i), QC_SCALAR_LOOP, error);
    for (size_t i = 0; added && qc_unchecked_kernel_at(i); i++)
        added = add_kernel(ranking, qc_unchecked_kernel_at(i), QC_SCALAR_LOOP, error);
    for (qc_verdict *each = verified->verdicts;
         added && each < verified->verdicts + verified->count; each++)
        if (each->outcome.fault == QC_RIGHT)
            added = add_entry(
                ranking,
                (qc_ranked_solution){QC_USERS_SOLUTION, each->candidate, QC_PLAIN, .verdict = each},
                error);
    return added;
}

/* A function's share of the sample doubles until it fills a turn, so that every run of `rank` is
 * likely to settle on the same cases. A program's time is mostly that of starting it. */
static bool time_enough_cases(qc_ranked_solution *entry, const qc_sample *sample, size_t *cases,
                              bool may_grow, qc_error *error) {
    for (;;) {
        if (!qc_time_candidate(&entry->candidate, entry->encoding, sample, *cases, &entry->outcome,
                               error))
            return false;
        size_t growth = 1;
        while (growth < MOST_GROWTH && 2 * (double)growth * entry->outcome.seconds <= TURN_SECONDS)
            growth *= 2;
        if (!may_grow || growth == 1 || *cases == sample->cases.count ||
            entry->outcome.fault != QC_RIGHT)
            return true;
        *cases = QC_MIN(*cases * growth, sample->cases.count);
    }
}

static void keep_least(double *least, double seconds) {
    if (*least == 0 || seconds < *least)
        *least = seconds;
}

static void record(qc_turns *turns, size_t round, double seconds) {
    keep_least(&turns->seconds[round], seconds);
    keep_least(&turns->least, seconds);
}

static bool take_turn(qc_speed_ranking *ranking, qc_ranked_solution *entry, size_t round, size_t i,
                      qc_error *error) {
    const qc_sample *sample = &ranking->samples[i];
    if (!time_enough_cases(entry, sample, &entry->cases[i],
                           round == 0 && !qc_is_program(&entry->candidate), error))
        return false;
    if (entry->outcome.fault != QC_RIGHT) {
        if (!entry->verdict)
            return QC_FAIL(error, QC_ERROR_CASE, "our kernel %s is wrong on %s",
                           entry->candidate.name, sample->name);
        entry->verdict->outcome = entry->outcome;
        entry->verdict->failed_on = sample->name;
        return true;
    }
    const double seconds =
        QC_MAX(entry->outcome.seconds, 1e-9) / qc_sample_share(sample, entry->cases[i]);
    record(&entry->times[i], round, seconds);
    if (entry->role == QC_SCALAR_LOOP)
        record(&ranking->baseline[i], round, seconds);
    return true;
}

/* A scalar loop stays in while it is near the best, by a margin that narrows as the times grow
 * surer. A slow solution skips turns to keep within its seconds, but gets one in each half. */
static bool has_turn(const qc_speed_ranking *ranking, const qc_ranked_solution *entry, size_t round,
                     size_t i, double seconds) {
    if (entry->role == QC_SCALAR_LOOP)
        return round == 0 ||
               entry->times[i].least < (1 + 0.8 / (double)round) * ranking->baseline[i].least;
    return entry->outcome.fault == QC_RIGHT &&
           (entry->role == QC_OUR_KERNEL || round % (QC_ROUNDS / 2) == 0 ||
            entry->seconds_spent < seconds * (double)round / QC_ROUNDS);
}

/* A neighbour slows interpreters more than compiled code, and that more than vectors. So a turn
 * waits for a calm core, and is taken again if the core did not stay so. */
static bool take_calm_turn(qc_speed_ranking *ranking, qc_ranked_solution *entry, size_t round,
                           size_t i, qc_core_search *search, qc_error *error) {
    for (;;) {
        qc_await_calm_core(search);
        const double start = qc_now();
        if (!take_turn(ranking, entry, round, i, error))
            return false;
        const double seconds = qc_now() - start;
        if (entry->outcome.fault != QC_RIGHT || search->spare_seconds <= 0 ||
            qc_is_core_calm(search)) {
            entry->seconds_spent += seconds;
            return true;
        }
        search->spare_seconds -= seconds;
    }
}

bool qc_speed_ranking_run(qc_speed_ranking *ranking, qc_verification *verified, qc_error *error) {
    if (!add_entries(ranking, verified, error))
        return false;
    qc_core_search search = qc_start_core_search(WAITING_SECONDS);
    const double seconds = QC_MIN(SECONDS_FOR_ALL / (double)verified->count, MOST_SECONDS_EACH);
    for (size_t round = 0; round < QC_ROUNDS; round++) {
        ranking->progress(ranking->progress_context, (double)round / QC_ROUNDS);
        qc_survey_cores(&search, SURVEY_SECONDS); /* all may have been shared so far */
        for (size_t turn = 0; turn < ranking->sample_count * ranking->entry_count; turn++) {
            qc_ranked_solution *entry = &ranking->entries[turn % ranking->entry_count];
            const size_t i = turn / ranking->entry_count;
            if (has_turn(ranking, entry, round, i, seconds) &&
                !take_calm_turn(ranking, entry, round, i, &search, error))
                return false;
        }
    }
    ranking->was_shared = search.spare_seconds <= 0;
    return true;
}

typedef struct turn_pair {
    double product, ratio;
} turn_pair;

static int by_product(const void *a, const void *b) {
    return (((const turn_pair *)a)->product > ((const turn_pair *)b)->product) -
           (((const turn_pair *)a)->product < ((const turn_pair *)b)->product);
}

/* A core that is shared slows two turns that follow each other much alike, but vector and scalar
 * code not quite alike. So the ratio is taken round by round, from the fastest third of them. */
double qc_speed_ratio(const qc_turns *own, const qc_turns *baseline, size_t first, size_t end) {
    turn_pair pairs[QC_ROUNDS];
    size_t count = 0;
    for (size_t round = first; round < end; round++)
        if (own->seconds[round] > 0)
            pairs[count++] = (turn_pair){baseline->seconds[round] * own->seconds[round],
                                         baseline->seconds[round] / own->seconds[round]};
    qsort(pairs, count, sizeof *pairs, by_product);
    const size_t kept = (count + 2) / 3;
    double ratio = 1;
    for (size_t i = 0; i < kept; i++)
        ratio *= pow(pairs[i].ratio, 1 / (double)kept);
    return ratio;
}

void qc_speed_ranking_free(qc_speed_ranking *ranking) {
    for (size_t i = 0; i < ranking->sample_count; i++)
        qc_sample_free(&ranking->samples[i]);
    free(ranking->entries);
}
