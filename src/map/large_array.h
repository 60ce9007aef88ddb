/* Memory for the arrays that grow with a board. */
#ifndef QC_MAP_LARGE_ARRAY_H
#define QC_MAP_LARGE_ARRAY_H

#include "core/error.h"

/* As qc_allocate, in huge pages where the system gives them on request. With small pages, the page
 * faults of filling a grid take as long as counting it. */
void *qc_allocate_large(size_t size, qc_error *error);

#endif
