#include "cli/command.h"
#include "cli/save.h"
#include "engine/reblock.h"

static bool convert(const arguments *given, qc_error *error) {
    qc_inputs inputs;
    qc_format format = QC_FORMAT_TXT;
    qc_encoding encoding = QC_PACKED;
    return case_format_of(given, &format, &encoding, error) && inputs_of(given, &inputs, error) &&
           save_cases(given, qc_reblock_open(&inputs, encoding, UINT64_MAX, error), format,
                      encoding, error);
}

const command convert_command = {
    .name = "convert",
    .summary = "turn cases from one format into another",
    .operands = " [FILE...]",
    .description =
        "Checks the cases of every FILE and writes them out as one, with every obstacle in its\n"
        "order. No FILE, or '-', is standard input. The output is text unless its extension,\n"
        "--to or --encoding says otherwise.\n",
    .examples = "  qcrunch convert a.txt b.txt -o cases.qcd\n"
                "  qcrunch convert cases.qcd -o cases.csv\n"
                "  qcrunch convert cases.qcd | head\n"
                "  qcrunch convert cases.qcd --encoding plain -o plain.qcd\n",
    .options = (const option *const[]){&output_option, &case_format_option, &encoding_option,
                                       &threads_option, READING_OPTIONS, NULL},
    .run = convert,
};
