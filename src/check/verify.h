/* Checks kernels and solutions against the oracle, and explains the first failure of each. */
#ifndef QC_CHECK_VERIFY_H
#define QC_CHECK_VERIFY_H

#include "check/candidate.h"

enum { QC_MAX_CANDIDATES = 64 };

typedef struct qc_verdict {
    qc_candidate candidate;
    double seconds_left; /* when none are, it is given no more cases */
    qc_outcome outcome;
    uint64_t right_cases;         /* how many it answered rightly */
    uint64_t first_failure;       /* the index of that case among all that were tried */
    qc_cases failing;             /* after qc_verdict_explain, as small as it can be made */
    char cause[QC_SENTENCE_SIZE]; /* a guess, or empty */
} qc_verdict;

/* Start from zero, and add candidates. */
typedef struct qc_verification {
    qc_verdict verdicts[QC_MAX_CANDIDATES];
    size_t count;
    uint64_t cases;
    qc_progress_callback *progress; /* optional, for the hard cases; it cannot cancel */
    void *progress_context;
} qc_verification;

/* `seconds` may be INFINITY. */
void qc_verify_add(qc_verification *verification, const qc_candidate *candidate, double seconds);
void qc_verify_add_kernels(qc_verification *verification);

/* Tries legal cases, counted from `first_case`, and keeps each candidate's earliest failure.
 * `stored` is the block that they came from, or NULL. With our kernels alone, many threads may call
 * it at once. */
bool qc_verify_cases(qc_verification *verification, const qc_span *plain, const qc_block *stored,
                     uint64_t first_case, qc_error *error);

/* Every candidate gets all the key cases, however long they take. All but programs go on to the
 * hard cases. */
bool qc_verify_hard_cases(qc_verification *verification, qc_error *error);

/* Shrinks a failure and guesses its cause. */
bool qc_verdict_explain(qc_verdict *verdict, qc_error *error);

void qc_verification_free(qc_verification *verification);

#endif
