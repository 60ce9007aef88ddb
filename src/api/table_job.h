/* Counts tables through the pipeline. A thread converts a block of rows and crunches it while it is
 * in that core's cache. */
#ifndef QC_API_TABLE_JOB_H
#define QC_API_TABLE_JOB_H

#include "api/counts.h"
#include "api/options.h"
#include "arrow/chunks.h"

typedef struct qc_table_job {
    qc_options options;

    /* The results are added to `grown`. If that is NULL, they go to qc_count's arrays. */
    qc_counts *grown;
    uint32_t *counts, *reaches;
} qc_table_job;

/* A qc_group_work whose context is a qc_table_job. */
bool qc_count_group(void *context, const qc_table_group *group, qc_error *error);

#endif
