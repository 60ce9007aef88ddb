#include "cli/command.h"

static bool refuse(const arguments *given, qc_error *error) {
    (void)given;
    return QC_FAIL(error, QC_ERROR_UNSUPPORTED, "'rank' is not built yet");
}

const command rank_command = {
    .name = "rank",
    .summary = "not built yet",
    .operands = "",
    .description = "Not built yet.\n",
    .examples = "  qcrunch rank\n",
    .options = (const option *const[]){NULL},
    .run = refuse,
};
