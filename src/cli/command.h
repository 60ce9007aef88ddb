/* What the commands share. Each lives in a file of its own. */
#ifndef QC_CLI_COMMAND_H
#define QC_CLI_COMMAND_H

#include "cli/arguments.h"

typedef struct command {
    const char *name;
    const char *summary;
    const char *operands;    /* for the usage line */
    const char *description; /* the help above the options */
    const char *examples;
    const option *const *options; /* ends with NULL */
    bool (*run)(const arguments *given, qc_error *error);
} command;

extern const command run_command, gen_command, convert_command, info_command, verify_command, kernels_command;

#endif
