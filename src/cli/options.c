#include "cli/options.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/progress.h"
#include "core/cpu.h"
#include "io/output.h"

const option output_option = {"output", "FILE", "write here; it appears whole or not at all", 'o'};
const option threads_option = {"threads", "N", "default: OMP_NUM_THREADS, else every usable core",
                               0};
const option no_checksums_option = {"no-checksums", NULL, "do not hash the data of .qcd input", 0};
const option case_format_option = {"to", "qcd|txt|csv|tsv|jsonl",
                                   "the format, where FILE's extension does not say", 0};
const option encoding_option = {"encoding", "packed|plain",
                                "packed (the default) is smaller and faster", 0};

const option origin_option = {"origin", "0|1",
                              "what rows and columns of text count from; default: 1", 0};
const option ignore_stray_option = {
    "ignore-stray", NULL, "drop obstacles of text that are off the board or on the queen", 0};
const option piece_option = {"piece", "PIECE", "default: queen", 0};

static qc_leniency tally;

void report_strays(void) {
    if (tally.strays > 0)
        remark("dropped %" PRIu64 " stray obstacle%s", tally.strays, tally.strays == 1 ? "" : "s");
}

bool piece_of(const arguments *given, qc_piece *piece, qc_error *error) {
    const char *text = value_of(given, &piece_option);
    return qc_piece_parse(text ? text : "queen", piece, error);
}

bool engine_of(const arguments *given, qc_engine *engine, qc_error *error) {
    uint64_t threads = 0;
    if (!number_of(given, &threads_option, 1, QC_MAX_THREADS, &threads, error))
        return false;
    *engine = (qc_engine){.threads = (int)threads,
                          .spread_threads = true,
                          .progress = isatty(STDERR_FILENO) ? show_progress : NULL};
    return true;
}

const char *output_path_of(const arguments *given) {
    const char *path = value_of(given, &output_option);
    return path ? path : "-";
}

bool inputs_of(const arguments *given, qc_inputs *inputs, qc_error *error) {
    static const char *const standard_input[] = {"-"};
    uint64_t origin = 1;
    if (!number_of(given, &origin_option, 0, 1, &origin, error))
        return false;
    *inputs = (qc_inputs){.paths = given->operand_count ? given->operands : standard_input,
                          .count = QC_MAX(given->operand_count, (size_t)1),
                          .skip_checksums = value_of(given, &no_checksums_option) != NULL,
                          .text = {.zero_based = origin == 0,
                                   .ignore_stray = value_of(given, &ignore_stray_option) != NULL,
                                   .tally = &tally}};
    for (size_t i = 0; i < inputs->count; i++) {
        bool standard = strcmp(inputs->paths[i], "-") == 0;
        if (qc_output_is_input(output_path_of(given), inputs->paths[i]))
            return QC_FAIL(error, QC_ERROR_ARGUMENT,
                           "%s: the output is also an input; write to another file",
                           standard ? "standard input" : inputs->paths[i]);
        if (standard && isatty(STDIN_FILENO))
            remark("reading cases from the terminal; end them with Ctrl-D");
    }
    return true;
}

static qc_format format_named(const char *name) {
    if (strcasecmp(name, "ndjson") == 0)
        return QC_FORMAT_JSONL;
    qc_format format = 0;
    while (format < QC_FORMATS && strcasecmp(name, qc_format_name(format)) != 0)
        format++;
    return format;
}

/* A file with one of these names would not hold what its name says. */
static bool is_foreign_extension(const char *extension) {
    static const char *const foreign[] = {"json", "epd", "fen", "xlsx", "parquet",
                                          "npz",  "gz",  "xz",  "zst",  "zip"};
    for (size_t i = 0; i < QC_COUNT_OF(foreign); i++)
        if (strcasecmp(extension, foreign[i]) == 0)
            return true;
    return false;
}

bool format_of(const arguments *given, const option *to, qc_format *format, qc_error *error) {
    const char *name = value_of(given, to), *dot = strrchr(output_path_of(given), '.');
    if (!name && (!dot || (format_named(dot + 1) == QC_FORMATS && !is_foreign_extension(dot + 1))))
        return true;
    name = name ? name : dot + 1;
    *format = format_named(name);
    return (*format != QC_FORMATS && strstr(to->value, qc_format_name(*format))) ||
           QC_FAIL(error, QC_ERROR_ARGUMENT, "this command writes %s, not '%s'", to->value, name);
}

bool case_format_of(const arguments *given, qc_format *format, qc_encoding *encoding,
                    qc_error *error) {
    const char *name = value_of(given, &encoding_option);
    *encoding = name && strcmp(name, qc_encoding_name(QC_PLAIN)) == 0 ? QC_PLAIN : QC_PACKED;
    if (name && strcmp(name, qc_encoding_name(*encoding)) != 0)
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "--encoding takes packed or plain, not '%s'",
                       name);
    if (name)
        *format = QC_FORMAT_QCD;
    return format_of(given, &case_format_option, format, error) &&
           (!name || *format == QC_FORMAT_QCD ||
            QC_FAIL(error, QC_ERROR_ARGUMENT, "--encoding is for .qcd output alone"));
}
