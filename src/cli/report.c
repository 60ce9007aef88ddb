#include "cli/command.h"

static bool refuse(const arguments *given, qc_error *error) {
    (void)given;
    return QC_FAIL(error, QC_ERROR_UNSUPPORTED, "'report' is not built yet");
}

const command report_command = {
    .name = "report",
    .summary = "not built yet",
    .operands = "",
    .description = "Not built yet.\n",
    .examples = "  qcrunch report\n",
    .options = (const option *const[]){NULL},
    .run = refuse,
};
