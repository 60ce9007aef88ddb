#include <inttypes.h>
#include <stdio.h>

#include "cli/command.h"
#include "cli/destination.h"
#include "cli/options.h"
#include "core/cpu.h"
#include "engine/run.h"

static const option rays_option = {"rays", NULL, "add the reaches: N NE E SE S SW W NW", 0};
static const option summary_option = {"summary", NULL, "print totals and speed as JSON instead", 0};
static const option kernel_option = {"kernel", "NAME", "default: the best that this CPU runs", 0};
static const option to_option = {"to", "txt", "the format, where FILE's extension does not say", 0};

static bool write_summary(qc_output *output, const qc_run_job *job, int threads, double seconds,
                          qc_error *error) {
    /* printf stops at 64 bits, so the sum is printed in two parts. */
    const uint64_t split = 10000000000000000000U;
    const qc_totals *totals = &job->totals;
    uint64_t high = (uint64_t)(totals->sum / split), low = (uint64_t)(totals->sum % split);
    char line[512];
    int length = snprintf(line, sizeof line,
                          "{\"cases\": %" PRIu64 ", \"obstacles\": %" PRIu64 ", \"sum\": %.0" PRIu64
                          "%.*" PRIu64 ", \"digest\": \"%016" PRIx64 "\", \"kernel\": \"%s\", "
                          "\"threads\": %d, \"seconds\": %.6f, \"cases_per_second\": %.0f}\n",
                          totals->cases, totals->obstacles, high, high ? 19 : 1, low,
                          totals->digest, job->kernel->name, threads, seconds,
                          seconds > 0 ? (double)totals->cases / seconds : 0);
    return qc_output_write(output, line, (size_t)length, error);
}

static bool run(const arguments *given, qc_error *error) {
    qc_engine engine;
    qc_inputs inputs;
    qc_output output;
    qc_format format = QC_FORMAT_TXT;
    bool summary = value_of(given, &summary_option) != NULL;
    qc_run_job job = {.kernel = qc_kernel_find(value_of(given, &kernel_option), error),
                      .rays = value_of(given, &rays_option) != NULL,
                      .output = summary ? NULL : &output};
    if (!job.kernel || !engine_of(given, &engine, error) ||
        !format_of(given, &to_option, FORMAT_BIT(QC_FORMAT_TXT), &format, error) ||
        !inputs_of(given, &inputs, error) ||
        !open_destination(&output, output_path_of(given), error))
        return false;

    double start = qc_now();
    bool succeeded =
        qc_run(&engine, &inputs, &job, error) &&
        (!summary || write_summary(&output, &job, engine.threads, qc_now() - start, error));
    if (!succeeded && output.held_lines > QC_TERMINAL_MAX_LINES)
        qc_error_append(error, ", or '--summary' for the totals");
    return close_destination(&output, succeeded, false, error);
}

const command run_command = {
    .name = "run",
    .summary = "count the squares that each queen attacks",
    .operands = " [FILE...]",
    .description =
        "Prints one count a line, in input order. A FILE is a .qcd dataset or text; none, or\n"
        "'-', is standard input. A text case is a line 'n k', a line 'row col' for the queen,\n"
        "then k lines 'row col' for the obstacles. Rows and columns count from 1.\n",
    .examples = "  printf '5 3\\n4 3\\n5 5\\n4 2\\n2 3\\n' | qcrunch run\n"
                "  qcrunch run cases.qcd --rays -o counts.txt\n"
                "  qcrunch run cases.qcd --summary --kernel scalar-sign --threads 1\n",
    .options = (const option *const[]){&output_option, &to_option, &rays_option, &summary_option,
                                       &kernel_option, &threads_option, &no_checksums_option, NULL},
    .run = run,
};
