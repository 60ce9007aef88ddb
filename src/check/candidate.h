/* A kernel under test, ours or a plug-in, compared with the oracle. */
#ifndef QC_CHECK_CANDIDATE_H
#define QC_CHECK_CANDIDATE_H

#include "check/outcome.h"
#include "check/plugin.h"
#include "kernels/kernel.h"

enum { QC_DEFAULT_TIMEOUT = 10 };

typedef struct qc_candidate {
    const char *name;
    const qc_kernel *kernel; /* or else: */
    const qc_plugin *plugin;
    unsigned timeout; /* seconds for one call of the plug-in; 0 for no limit */
} qc_candidate;

/* Legal cases with their right answers. */
typedef struct qc_exam {
    qc_span plain;   /* offsets start at 0 */
    qc_block packed; /* the same cases */
    qc_results right;
    qc_buffer right_storage, packed_storage;
} qc_exam;

/* `stored` is the block that the cases came from, or NULL. Free the exam even if this fails. */
bool qc_exam_set(qc_exam *exam, const qc_span *plain, const qc_block *stored, qc_error *error);
void qc_exam_free(qc_exam *exam);

/* One of our kernels sits it in both encodings, with and without reaches. A wrong answer is an
 * outcome; false means that the exam could not be held. */
bool qc_exam_sit(const qc_exam *exam, const qc_candidate *candidate, qc_outcome *outcome,
                 qc_error *error);

/* All three steps, for cases that serve once. */
bool qc_try(const qc_candidate *candidate, const qc_span *plain, qc_outcome *outcome,
            qc_error *error);

#endif
