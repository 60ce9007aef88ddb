#include "check/candidate.h"

#include <string.h>

#include "check/oracle.h"
#include "check/sandbox.h"
#include "core/pack.h"

/* Results start out as this, which is no count and no likely wrong one. */
enum { BLANK_BYTE = 0xA5 };
#define BLANK 0xA5A5A5A5U

typedef struct plugin_call {
    const qc_candidate *candidate;
    const qc_span *plain;
    void *arguments;
} plugin_call;

bool qc_exam_set(qc_exam *exam, const qc_span *plain, const qc_block *stored, qc_error *error) {
    *exam = (qc_exam){.plain = *plain, .packed = stored ? *stored : qc_plain_block(plain)};
    if (!qc_results_in(&exam->right_storage, plain->cases, QC_RAYS, &exam->right, error) ||
        !qc_oracle(&qc_queen, plain, &exam->right, error))
        return false;
    if (exam->packed.order || exam->packed.obstacles > QC_MAX_K) /* more than qc_pack takes */
        return true;
    qc_buffer *bytes = &exam->packed_storage;
    return qc_pack(plain, QC_PACKED, bytes, error) &&
           qc_block_view(&exam->packed, QC_PACKED, plain->cases, exam->packed.obstacles,
                         bytes->data, bytes->size, error);
}

void qc_exam_free(qc_exam *exam) {
    qc_buffer_free(&exam->right_storage);
    qc_buffer_free(&exam->packed_storage);
}

static qc_outcome mark(const qc_exam *exam, const qc_results *given) {
    const qc_results *right = &exam->right;
    for (size_t i = 0; i < exam->plain.cases; i++) {
        if (given->counts[i] != right->counts[i])
            return (qc_outcome){given->counts[i] == BLANK ? QC_NO_COUNT : QC_WRONG_COUNT, 0, i,
                                given->counts[i], right->counts[i]};
        for (size_t ray = 0; given->reaches && ray < QC_RAYS; ray++) {
            uint32_t got = given->reaches[ray * given->stride + i];
            uint32_t expected = right->reaches[ray * right->stride + i];
            if (got != expected)
                return (qc_outcome){QC_WRONG_REACH, (int)ray, i, got, expected};
        }
    }
    return (qc_outcome){.fault = QC_RIGHT};
}

static bool blank_results(qc_buffer *storage, size_t cases, bool with_reaches, qc_results *results,
                          qc_error *error) {
    if (!qc_results_in(storage, cases, with_reaches ? QC_RAYS : 0, results, error))
        return false;
    memset(storage->data, BLANK_BYTE, storage->size);
    return true;
}

static bool sit_kernel(const qc_exam *exam, const qc_kernel *kernel, qc_buffer *storage,
                       qc_outcome *outcome, qc_error *error) {
    const qc_block blocks[] = {qc_plain_block(&exam->plain), exam->packed};
    *outcome = (qc_outcome){.fault = QC_RIGHT};
    for (size_t way = 0; way < 4 && outcome->fault == QC_RIGHT; way++) {
        qc_results given;
        if (!blank_results(storage, exam->plain.cases, way % 2, &given, error))
            return false;
        *outcome = qc_crunch_block(kernel, &blocks[way / 2], &given)
                       ? mark(exam, &given)
                       : (qc_outcome){.fault = QC_REFUSED, .detail = 1};
    }
    return true;
}

static int call_plugin(const void *context, void *counts) {
    const plugin_call *call = context;
    const qc_plugin *plugin = call->candidate->plugin;
    qc_plugin_prepare(plugin, call->plain, call->arguments);
    return qc_plugin_call(plugin, call->plain, call->arguments, counts, call->candidate->timeout);
}

static bool sit_plugin(const qc_exam *exam, const qc_candidate *candidate, qc_buffer *storage,
                       qc_outcome *outcome, qc_error *error) {
    qc_results given;
    qc_buffer arguments = {0};
    bool held = blank_results(storage, exam->plain.cases, false, &given, error) &&
                qc_buffer_renew(&arguments,
                                qc_plugin_argument_bytes(candidate->plugin, exam->packed.obstacles),
                                error) &&
                qc_sandbox(call_plugin, &(plugin_call){candidate, &exam->plain, arguments.data},
                           given.counts, storage->size, outcome, error);
    qc_buffer_free(&arguments);
    if (!held)
        return false;
    /* If it died, the first case that it left unanswered is the likely cause. */
    qc_outcome marked = mark(exam, &given);
    outcome->at = marked.at;
    if (outcome->fault == QC_RIGHT)
        *outcome = marked;
    return true;
}

bool qc_exam_sit(const qc_exam *exam, const qc_candidate *candidate, qc_outcome *outcome,
                 qc_error *error) {
    qc_buffer storage = {0};
    bool held = candidate->kernel ? sit_kernel(exam, candidate->kernel, &storage, outcome, error)
                                  : sit_plugin(exam, candidate, &storage, outcome, error);
    qc_buffer_free(&storage);
    return held;
}

bool qc_try(const qc_candidate *candidate, const qc_span *plain, qc_outcome *outcome,
            qc_error *error) {
    qc_exam exam;
    bool held =
        qc_exam_set(&exam, plain, NULL, error) && qc_exam_sit(&exam, candidate, outcome, error);
    qc_exam_free(&exam);
    return held;
}
