/* Times solutions beside the baseline and our best kernel: on one core, and in turns. */
#ifndef QC_JUDGE_RANKING_H
#define QC_JUDGE_RANKING_H

#include "programs/judge/timing.h"
#include "programs/judge/verify.h"

enum { QC_MAX_SAMPLES = 5, QC_ROUNDS = 24 };

typedef enum qc_entry_role { QC_USERS_SOLUTION, QC_OUR_KERNEL, QC_SCALAR_LOOP } qc_entry_role;

/* What a whole sample takes, at the rate of each round's turn; 0 for a round without one. */
typedef struct qc_turns {
    double seconds[QC_ROUNDS], least;
} qc_turns;

typedef struct qc_ranked_solution {
    qc_entry_role role;
    qc_candidate candidate;
    qc_encoding encoding;
    qc_outcome outcome;  /* a solution that fails on a sample gets no times */
    qc_verdict *verdict; /* a solution's, which is told of that */
    double seconds_spent;
    size_t cases[QC_MAX_SAMPLES]; /* how many of each it has time for */
    qc_turns times[QC_MAX_SAMPLES];
} qc_ranked_solution;

/* Start from zero, and fill the samples. */
typedef struct qc_speed_ranking {
    qc_sample samples[QC_MAX_SAMPLES];
    size_t sample_count;
    qc_ranked_solution *entries;
    size_t entry_count;
    qc_turns baseline[QC_MAX_SAMPLES]; /* of the fastest scalar loop on each */
    bool was_shared;                   /* the wait for a core of its own ran out */
    qc_progress_callback *progress;    /* it cannot cancel */
    void *progress_context;
} qc_speed_ranking;

/* Fills the samples from standard workloads, short and long. */
bool qc_speed_ranking_sample_workloads(qc_speed_ranking *ranking, qc_error *error);

/* Times the solutions that were found right. It leaves the calling thread bound to its core. */
bool qc_speed_ranking_run(qc_speed_ranking *ranking, qc_verification *verified, qc_error *error);

/* How many times as fast as the baseline, in the rounds from `first` to before `end`. */
double qc_speed_ratio(const qc_turns *own, const qc_turns *baseline, size_t first, size_t end);

void qc_speed_ranking_free(qc_speed_ranking *ranking);

#endif
