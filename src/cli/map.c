#include "cli/command.h"

static bool refuse(const arguments *given, qc_error *error) {
    (void)given;
    return QC_FAIL(error, QC_ERROR_UNSUPPORTED, "'map' is not built yet");
}

const command map_command = {
    .name = "map",
    .summary = "not built yet",
    .operands = "",
    .description = "Not built yet.\n",
    .examples = "  qcrunch map\n",
    .options = (const option *const[]){NULL},
    .run = refuse,
};
