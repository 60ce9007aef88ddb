#include "check/verify.h"

#include "check/diagnose.h"
#include "check/hard_cases.h"
#include "check/shrink.h"

void qc_verify_add_kernels(qc_verification *verification) {
    for (size_t i = 0; qc_kernel_at(i); i++)
        if (qc_kernel_runs_here(qc_kernel_at(i)))
            verification->verdicts[verification->count++].candidate =
                (qc_candidate){.name = qc_kernel_at(i)->name, .kernel = qc_kernel_at(i)};
}

void qc_verify_add_plugin(qc_verification *verification, const qc_plugin *plugin,
                          unsigned timeout) {
    verification->verdicts[verification->count++].candidate =
        (qc_candidate){.name = "plugin", .plugin = plugin, .timeout = timeout};
}

static bool failed_before(const qc_verdict *verdict, uint64_t index) {
    return verdict->outcome.fault != QC_RIGHT && verdict->first_failure < index;
}

static bool examine(qc_verdict *verdict, const qc_exam *exam, uint64_t first_case,
                    qc_error *error) {
    qc_outcome outcome;
    if (!qc_exam_sit(exam, &verdict->candidate, &outcome, error))
        return false;
    bool kept = true;
#pragma omp critical
    if (outcome.fault != QC_RIGHT && !failed_before(verdict, first_case)) {
        verdict->outcome = outcome;
        verdict->first_failure = first_case + outcome.at;
        qc_cases_clear(&verdict->failing);
        kept = qc_cases_append(&verdict->failing, &exam->plain, error);
    }
    return kept;
}

bool qc_verify_cases(qc_verification *verification, const qc_span *plain, const qc_block *stored,
                     uint64_t first_case, qc_error *error) {
    qc_verdict *remaining[QC_MAX_CANDIDATES];
    size_t count = 0;
#pragma omp critical
    {
        verification->cases += plain->cases;
        for (size_t i = 0; i < verification->count; i++)
            if (!failed_before(&verification->verdicts[i], first_case))
                remaining[count++] = &verification->verdicts[i];
    }
    if (count == 0)
        return true;
    qc_exam exam;
    bool held = qc_exam_set(&exam, plain, stored, error);
    for (size_t i = 0; held && i < count; i++)
        held = examine(remaining[i], &exam, first_case, error);
    qc_exam_free(&exam);
    return held;
}

static bool verify_next(void *context, const qc_span *plain, qc_error *error) {
    qc_verification *verification = context;
    return qc_verify_cases(verification, plain, NULL, verification->cases, error);
}

bool qc_verify_hard_cases(qc_verification *verification, qc_error *error) {
    return qc_visit_hard_cases(verify_next, verification, error);
}

bool qc_verdict_explain(qc_verdict *verdict, qc_error *error) {
    return qc_shrink(&verdict->candidate, &verdict->failing, &verdict->outcome, error) &&
           (verdict->outcome.fault != QC_WRONG_COUNT ||
            qc_diagnose(&verdict->candidate, verdict->failing.n[verdict->outcome.at],
                        verdict->cause, sizeof verdict->cause, error));
}

void qc_verification_free(qc_verification *verification) {
    for (size_t i = 0; i < verification->count; i++)
        qc_cases_free(&verification->verdicts[i].failing);
}
