/* `bench` and `report` are done by benchlib, in Python, which is installed beside the program. */
#ifndef QC_CLI_BENCHLIB_H
#define QC_CLI_BENCHLIB_H

#include "cli/arguments.h"

/* Replaces this process with benchlib's command `action`, and so returns only on failure. If
 * `runs_programs`, benchlib is also told where qcrunch and its helpers are. */
bool exec_benchlib(const char *action, bool runs_programs, const arguments *given, qc_error *error);

#endif
