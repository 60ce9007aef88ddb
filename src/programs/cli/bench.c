#include <sys/stat.h>

#include "engine/workload.h"
#include "programs/cli/benchlib.h"
#include "programs/cli/command.h"

static const option quick_option = {"quick", NULL, "a rough record, in about a minute", 0};
static const option label_option = {"label", "TEXT", "what reports call this record", 0};
static const option workload_option = {
    "workload", "NAME", "measure only this one, and no text or maps; may be repeated", 0};
static const option samples_option = {"samples", "N",
                                      "time each figure N times; raise it on a noisy machine", 0};
static const option wait_option = {"wait", "SECONDS",
                                   "the most to spend on retakes and waits for unshared cores", 0};
static const option record_option = {
    "output", "FILE.json", "or a directory for a new file named after the CPU; default: .", 'o'};
static const option markdown_option = {"markdown", NULL, "write the report as Markdown, not HTML",
                                       0};
static const option against_option = {"against", "QCRUNCH",
                                      "take no record, but compare with this other build", 0};

static bool compare_builds(const arguments *given, qc_error *error) {
    if (value_of(given, &label_option) || value_of(given, &record_option) ||
        value_of(given, &markdown_option) || value_of(given, &wait_option))
        return QC_FAIL(error, QC_ERROR_ARGUMENT,
                       "--against writes no record: leave out -o, --label, --markdown and --wait");
    return check_gate_option(given, error) && run_benchlib("against", given, error);
}

static bool run_bench(const arguments *given, qc_error *error) {
    const bool against = value_of(given, &against_option) != NULL;
    uint64_t number = 0;
    if (!expect_operands(given, 0, 0, "nothing", error) ||
        !number_of(given, &samples_option, 1, against ? 300 : 99, &number, error) ||
        !number_of(given, &wait_option, 0, UINT32_MAX, &number, error))
        return false;
    for (size_t i = 0; i < given->setting_count; i++) {
        const setting *each = &given->settings[i];
        if (each->option == &workload_option && !qc_workload_find(each->value, error))
            return false;
    }
    if (against)
        return compare_builds(given, error);
    if (value_of(given, &gate_option))
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "--fail-if-slower needs --against");
    const char *path = value_of(given, &record_option);
    struct stat status;
    if (path && !has_extension(path, (const char *[]){".json", NULL}) &&
        !(stat(path, &status) == 0 && S_ISDIR(status.st_mode)))
        return QC_FAIL_IN(error, path, QC_ERROR_ARGUMENT,
                          "the output must end in .json, or be a directory");
    return run_benchlib("bench", given, error);
}

const command bench_command = {
    .name = "bench",
    .summary = "score this CPU, and write a record to compare with others",
    .operands = "",
    .description =
        "Times the kernels and the whole program for 6 to 15 minutes. It writes a record with\n"
        "an HTML report beside it, and ends with four scores, beside those of reference CPUs.\n"
        "It needs qcrunch-bench, Python 3 and hyperfine, and matplotlib for the report. A full\n"
        "record takes 8 GB of memory, and 3 GB of disk beside the output or in TMPDIR.\n"
        "\n"
        "With --against, it times the kernels of this build and of that one in turns, until the\n"
        "comparison is decided. That takes under a minute of CPU time for each workload.\n",
    .examples = "  qcrunch bench --quick\n"
                "  qcrunch bench --label 'turbo off' -o slow.json\n"
                "  qcrunch bench --against old/qcrunch --workload small --fail-if-slower 10\n",
    .options = (const option *const[]){&quick_option, &label_option, &workload_option,
                                       &samples_option, &wait_option, &record_option,
                                       &markdown_option, &against_option, &gate_option, NULL},
    .run = run_bench,
};
