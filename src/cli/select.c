#include "cli/command.h"

static bool refuse(const arguments *given, qc_error *error) {
    (void)given;
    return QC_FAIL(error, QC_ERROR_UNSUPPORTED, "'select' is not built yet");
}

const command select_command = {
    .name = "select",
    .summary = "not built yet",
    .operands = "",
    .description = "Not built yet.\n",
    .examples = "  qcrunch select\n",
    .options = (const option *const[]){NULL},
    .run = refuse,
};
