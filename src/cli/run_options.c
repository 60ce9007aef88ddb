#include "cli/run_options.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/cpu.h"

const option rays_option = {"rays", NULL, "add the reaches, clockwise from north", 0};
const option summary_option = {"summary", NULL, "print totals and speed as JSON instead", 0};
const option kernel_option = {"kernel", "NAME", "default: the best that this CPU runs", 0};
const option result_format_option = {"to", "txt|csv|jsonl|npy",
                                     "the format, where FILE's extension does not say", 0};

bool write_summary(qc_output *output, const qc_run_job *job, int threads, double seconds,
                   const char *more, qc_error *error) {
    if (!job->wants_totals)
        return true;
    /* printf stops at 64 bits, so the sum is printed in two parts. */
    const uint64_t split = 10000000000000000000U;
    const qc_totals *totals = &job->totals;
    uint64_t high = (uint64_t)(totals->sum / split), low = (uint64_t)(totals->sum % split);
    char line[512];
    int length =
        snprintf(line, sizeof line,
                 "{\"cases\": %" PRIu64 ", \"obstacles\": %" PRIu64 ", \"sum\": %.0" PRIu64
                 "%.*" PRIu64 ", \"digest\": \"%016" PRIx64 "\", \"kernel\": \"%s\", "
                 "\"threads\": %d, \"seconds\": %.6f, \"cases_per_second\": %.0f%s}\n",
                 totals->cases, totals->obstacles, high, high ? 19 : 1, low, totals->digest,
                 job->kernel->name, threads ? threads : qc_default_threads(), seconds,
                 seconds > 0 ? (double)totals->cases / seconds : 0, more);
    qc_output standard = qc_standard_output();
    return qc_output_write(wants_rows(job) ? &standard : output, line, (size_t)length, error);
}

bool job_of(const arguments *given, qc_piece *piece, qc_run_job *job, qc_error *error) {
    *job = (qc_run_job){.kernel = qc_kernel_find(value_of(given, &kernel_option), error),
                        .style = {QC_FORMAT_TXT, piece, value_of(given, &rays_option) != NULL},
                        .wants_totals = value_of(given, &summary_option) != NULL};
    const char *extension = strrchr(output_path_of(given), '.');
    bool names_summary = job->wants_totals && extension && strcmp(extension, ".json") == 0;
    if (!job->kernel || !piece_of(given, piece, error) ||
        (!names_summary && !format_of(given, &result_format_option, &job->style.format, error)))
        return false;
    return !job->wants_totals || !wants_rows(job) || strcmp(output_path_of(given), "-") != 0 ||
           QC_FAIL(error, QC_ERROR_ARGUMENT,
                   "the summary takes standard output: add '-o FILE' for the rows");
}

bool wants_rows(const qc_run_job *job) {
    return !job->wants_totals || job->style.format == QC_FORMAT_CSV ||
           job->style.format == QC_FORMAT_NPY;
}
