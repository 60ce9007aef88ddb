#include "cli/command.h"

static bool refuse(const arguments *given, qc_error *error) {
    (void)given;
    return QC_FAIL(error, QC_ERROR_UNSUPPORTED, "'bench' is not built yet");
}

const command bench_command = {
    .name = "bench",
    .summary = "not built yet",
    .operands = "",
    .description = "Not built yet.\n",
    .examples = "  qcrunch bench\n",
    .options = (const option *const[]){NULL},
    .run = refuse,
};
