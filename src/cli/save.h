/* The end of `gen` and of `convert`. */
#ifndef QC_CLI_SAVE_H
#define QC_CLI_SAVE_H

#include "cli/options.h"

/* Writes a source's cases to the command's output, and closes the source. A NULL source is one
 * that failed to open and has set the error. */
bool save_cases(const arguments *given, qc_source *source, qc_format format, qc_encoding encoding,
                qc_error *error);

#endif
