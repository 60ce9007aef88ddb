#include "check/verify.h"

#include <math.h>

#include "check/diagnose.h"
#include "check/exhaustion.h"
#include "check/hard_cases.h"
#include "check/shrink.h"
#include "core/cpu.h"

void qc_verify_add(qc_verification *verification, const qc_candidate *candidate, double seconds) {
    verification->verdicts[verification->count++] =
        (qc_verdict){.candidate = *candidate, .seconds_left = seconds};
}

void qc_verify_add_kernels(qc_verification *verification) {
    const qc_kernel *kernel;
    for (size_t i = 0; (kernel = qc_kernel_at(i)); i++)
        if (qc_kernel_runs_here(kernel))
            qc_verify_add(verification, &(qc_candidate){.name = kernel->name, .kernel = kernel},
                          INFINITY);
}

static bool failed_before(const qc_verdict *verdict, uint64_t index) {
    return verdict->outcome.fault != QC_RIGHT && verdict->first_failure < index;
}

static bool record_outcome(qc_verdict *verdict, const qc_outcome *outcome, const qc_span *plain,
                           uint64_t first_case, qc_error *error) {
    verdict->right_cases += outcome->at;
    if (outcome->fault == QC_RIGHT || failed_before(verdict, first_case))
        return true;
    verdict->outcome = *outcome;
    verdict->first_failure = first_case + outcome->at;
    qc_cases_clear(&verdict->failing);
    return qc_cases_append(&verdict->failing, plain, error);
}

static bool check_and_record(qc_verdict *verdict, double seconds, const qc_solved_cases *solved,
                             uint64_t first_case, qc_error *error) {
    qc_outcome outcome;
    double start = qc_now();
    if (!qc_check_candidate(&verdict->candidate, solved, start + seconds, &outcome, error))
        return false;
    bool recorded = true;
#pragma omp critical
    {
        verdict->seconds_left -= qc_now() - start;
        recorded = record_outcome(verdict, &outcome, &solved->plain, first_case, error);
    }
    return recorded;
}

bool qc_verify_cases(qc_verification *verification, const qc_span *plain, const qc_block *stored,
                     uint64_t first_case, qc_error *error) {
    const size_t count = verification->count;
    double seconds[QC_MAX_CANDIDATES];
    bool is_anyone_left = false;
#pragma omp critical
    {
        verification->cases += plain->cases;
        for (size_t i = 0; i < count; i++) {
            const qc_verdict *verdict = &verification->verdicts[i];
            seconds[i] = failed_before(verdict, first_case) ? 0 : verdict->seconds_left;
            is_anyone_left |= seconds[i] > 0;
        }
    }
    if (!is_anyone_left)
        return true;
    qc_solved_cases solved;
    bool checked = qc_solve_cases(&solved, plain, stored, error);
    for (size_t i = 0; checked && i < count; i++)
        if (seconds[i] > 0)
            checked = check_and_record(&verification->verdicts[i], seconds[i], &solved, first_case,
                                       error);
    qc_solved_cases_free(&solved);
    return checked;
}

static bool verify_next(void *context, const qc_span *plain, qc_error *error) {
    qc_verification *verification = context;
    if (verification->progress)
        verification->progress(verification->progress_context, -1);
    return qc_verify_cases(verification, plain, NULL, verification->cases, error);
}

bool qc_verify_hard_cases(qc_verification *verification, qc_error *error) {
    const size_t count = verification->count;
    double seconds_for_the_rest[QC_MAX_CANDIDATES];
    for (size_t i = 0; i < count; i++) {
        qc_verdict *verdict = &verification->verdicts[i];
        seconds_for_the_rest[i] = qc_is_program(&verdict->candidate) ? 0 : verdict->seconds_left;
        verdict->seconds_left = INFINITY;
    }
    if (!qc_visit_key_cases(verify_next, verification, error))
        return false;
    for (size_t i = 0; i < count; i++)
        verification->verdicts[i].seconds_left = seconds_for_the_rest[i];
    return qc_visit_hard_cases(verify_next, verification, error);
}

bool qc_verdict_explain(qc_verdict *verdict, qc_error *error) {
    const qc_candidate *candidate = &verdict->candidate;
    if (!qc_detect_lack_of_memory(candidate, &verdict->failing, &verdict->outcome, error) ||
        !qc_shrink(candidate, &verdict->failing, &verdict->outcome, error) ||
        !qc_detect_lack_of_stack(candidate, &verdict->failing, &verdict->outcome, error))
        return false;
    qc_span failing = qc_cases_span(&verdict->failing);
    return qc_diagnose(candidate, &failing, &verdict->outcome, verdict->cause, error);
}

void qc_verification_free(qc_verification *verification) {
    for (size_t i = 0; i < verification->count; i++)
        qc_cases_free(&verification->verdicts[i].failing);
}
