/* Writes cases out: the second half of `gen` and of `convert`. */
#ifndef QC_ENGINE_SAVE_H
#define QC_ENGINE_SAVE_H

#include "engine/pipeline.h"
#include "formats/format.h"
#include "io/output.h"

/* Each batch of `source` must be a 32-bit span of legal cases, and becomes one block of a dataset.
 * Committing the output is left to the caller. */
bool qc_save(const qc_engine *engine, qc_source *source, qc_format format, qc_encoding encoding,
             qc_output *output, qc_error *error);

#endif
