#include "cli/benchlib.h"
#include "cli/command.h"

static const option page_option = {"output", "FILE", "a name in .md or .html; default: report.md",
                                   'o'};
static const option gate_option = {"fail-if-slower", "PERCENT",
                                   "exit 1 if a later record is this much slower, beyond noise", 0};

static bool write_report(const arguments *given, qc_error *error) {
    return expect_operands(given, 1, SIZE_MAX, "a record, as 'qcrunch bench' writes", error) &&
           exec_benchlib("report", false, given, error);
}

const command report_command = {
    .name = "report",
    .summary = "report on benchmark records, or compare them",
    .operands = " RECORD...",
    .description =
        "Prints the scores of records from 'qcrunch bench', and writes a report with charts.\n"
        "Several records are set side by side, against the first. An HTML report is one file;\n"
        "Markdown's charts go beside it. It needs Python 3 and matplotlib.\n",
    .examples = "  qcrunch report laptop.json server.json -o comparison.html\n"
                "  qcrunch report before.json after.json --fail-if-slower 10\n",
    .options = (const option *const[]){&page_option, &gate_option, NULL},
    .run = write_report,
};
