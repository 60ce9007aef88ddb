/* Cases as text, CSV, TSV or JSON Lines. */
#ifndef QC_FORMATS_CASE_WRITER_H
#define QC_FORMATS_CASE_WRITER_H

#include "core/buffer.h"
#include "core/span.h"
#include "formats/format.h"

/* What a file starts with. */
const char *qc_cases_heading(qc_format format);

/* What stands for no cases, since an empty file would be refused. */
const char *qc_no_cases(qc_format format);

/* Appends a 32-bit span of legal cases. */
bool qc_put_cases(qc_format format, const qc_span *plain, qc_buffer *out, qc_error *error);

#endif
