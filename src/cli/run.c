#include <inttypes.h>
#include <stdio.h>

#include "cli/advice.h"
#include "cli/command.h"
#include "cli/destination.h"
#include "cli/progress.h"
#include "cli/run_options.h"
#include "core/cpu.h"

static const option shard_option = {"shard", "I/N", "only share I, from 0, of N; for .qcd files",
                                    0};
static const option keep_going_option = {
    "keep-going", NULL, "report each bad text case, and leave its result empty", 0};

static void report_bad_case(const qc_error *error) {
    remark("%s", with_advice(error).message);
}

static bool shard_of(const arguments *given, qc_shard *shard, qc_error *error) {
    const char *text = value_of(given, &shard_option);
    if (!text)
        return true;
    const char *end = scan_number(text, 0, UINT32_MAX, &shard->index);
    end = end && *end == '/' ? scan_number(end + 1, shard->index + 1, UINT32_MAX, &shard->count)
                             : NULL;
    return (end && !*end) ||
           QC_FAIL(error, QC_ERROR_ARGUMENT, "--shard takes I/N with 0 <= I < N, not '%s'", text);
}

static bool crunch(const qc_engine *engine, const qc_inputs *inputs, qc_run_job *job,
                   qc_output *output, qc_error *error) {
    double start = qc_now();
    if (!(wants_rows(job) ? qc_run_to_output(engine, inputs, job, output, error)
                          : qc_run(engine, inputs, job, error))) {
        if (output->held_lines > QC_TERMINAL_MAX_LINES) {
            *error = with_advice(error);
            qc_error_append(error, ", or '--summary' for the totals");
        }
        return false;
    }
    char more[48] = "";
    if (inputs->text.report_bad_case)
        snprintf(more, sizeof more, ", \"bad_cases\": %" PRIu64, inputs->text.tally->bad_cases);
    clear_progress();
    return write_summary(output, job, engine->threads, qc_now() - start, more, error);
}

static bool run(const arguments *given, qc_error *error) {
    qc_engine engine;
    qc_inputs inputs;
    qc_output output;
    qc_piece piece;
    qc_run_job job;
    if (!job_of(given, &piece, &job, error) || !shard_of(given, &job.shard, error) ||
        !engine_of(given, &engine, error) || !inputs_of(given, &inputs, error) ||
        !open_destination(&output, output_path_of(given), error))
        return false;
    if (value_of(given, &keep_going_option))
        inputs.text.report_bad_case = report_bad_case;
    if (!close_destination(&output, crunch(&engine, &inputs, &job, &output, error), false, error))
        return false;
    uint64_t bad_cases = inputs.text.tally->bad_cases;
    return bad_cases == 0 ||
           QC_FAIL(error, QC_ERROR_CASE, "%" PRIu64 " of %" PRIu64 " cases had no result",
                   bad_cases, job.totals.cases);
}

const command run_command = {
    .name = "run",
    .summary = "count the squares that each queen attacks",
    .operands = " [FILE...]",
    .description =
        "Prints one count a line, in input order. A FILE is a .qcd dataset, text, CSV, TSV, JSON\n"
        "Lines, FEN or EPD; none, or '-', is standard input. A text case is a line 'n k', a line\n"
        "'row col' for the queen, then k lines 'row col' for the obstacles.\n\n" PIECE_HELP,
    .examples = "  printf '5 3\\n4 3\\n5 5\\n4 2\\n2 3\\n' | qcrunch run\n"
                "  qcrunch run cases.qcd --rays -o counts.csv\n"
                "  qcrunch run cases.qcd --summary --kernel scalar-sign --threads 1\n"
                "  qcrunch run cases.qcd --piece nightrider --shard 0/4 -o part0.npy\n",
    .options = (const option *const[]){RUN_OPTIONS, &shard_option, &keep_going_option,
                                       READING_OPTIONS, NULL},
    .run = run,
};
