#include <inttypes.h>
#include <stdio.h>

#include "check/verify.h"
#include "cli/command.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "formats/case_writer.h"

static const option plugin_option = {"plugin", "FILE.so", "check this kernel instead of ours", 0};
static const option timeout_option = {"timeout", "SECONDS",
                                      "for one call of the plug-in; default 10, 0 for none", 0};

static bool verify_batch(const void *context, const qc_source *source, qc_batch *batch,
                         qc_buffer *product, qc_error *error) {
    (void)product;
    qc_span plain;
    return qc_batch_unpack(batch, source, &plain, error) &&
           qc_verify_cases(*(qc_verification *const *)context, &plain, &batch->block,
                           batch->first_case, error);
}

static bool verify_file(const arguments *given, qc_verification *verification, qc_error *error) {
    qc_engine engine;
    qc_inputs inputs;
    qc_file file;
    if (!engine_of(given, &engine, error) || !inputs_of(given, &inputs, error) ||
        !qc_file_open(&file, &inputs, 0, error))
        return false;
    if (value_of(given, &plugin_option))
        engine.threads = 1;
    bool read = qc_pipeline_run(&engine, file.source,
                                &(qc_stage){.work = verify_batch, .context = &verification}, error);
    clear_progress();
    qc_file_close(&file);
    return read;
}

static bool print_failure(qc_verdict *verdict, bool in_file, qc_error *error) {
    char description[160];
    qc_buffer text = {0};
    if (!qc_verdict_explain(verdict, error))
        return false;
    qc_span failing = qc_cases_span(&verdict->failing);
    bool formatted = qc_put_cases(QC_FORMAT_TXT, &failing, &text, error);
    if (formatted) {
        qc_outcome_describe(&verdict->outcome, description, sizeof description);
        printf("%-18s %s\n", verdict->candidate.name, description);
        if (*verdict->cause)
            printf("Likely cause: %s.\n", verdict->cause);
        if (in_file)
            printf("It first fails on case %" PRIu64 " of the file.\n", verdict->first_failure);
        if (failing.cases == 1)
            printf("Smallest failing case found:\n");
        else
            printf("It fails on case %zu of these %zu when they come together:\n",
                   verdict->outcome.at, failing.cases);
        fwrite(text.data, 1, text.size, stdout);
    }
    qc_buffer_free(&text);
    return formatted;
}

static bool print_verdicts(qc_verification *verification, bool in_file, qc_error *error) {
    bool all_right = true;
    for (size_t i = 0; i < verification->count; i++) {
        qc_verdict *verdict = &verification->verdicts[i];
        all_right &= verdict->outcome.fault == QC_RIGHT;
        if (verdict->outcome.fault == QC_RIGHT)
            printf("%-18s ok on %" PRIu64 " cases\n", verdict->candidate.name, verification->cases);
        else if (!print_failure(verdict, in_file, error))
            return false;
        fflush(stdout);
    }
    return all_right || QC_FAIL(error, QC_ERROR_CASE, "verification failed");
}

static bool verify(const arguments *given, qc_error *error) {
    const char *path = value_of(given, &plugin_option);
    uint64_t timeout = QC_DEFAULT_TIMEOUT;
    qc_plugin plugin = {0};
    if (!expect_operands(given, 0, 1, "a file", error) ||
        !number_of(given, &timeout_option, 0, 1000000, &timeout, error) ||
        (path && !qc_plugin_load(&plugin, path, error)))
        return false;

    qc_verification verification = {0};
    if (path)
        qc_verify_add_plugin(&verification, &plugin, (unsigned)timeout);
    else
        qc_verify_add_kernels(&verification);
    bool in_file = given->operand_count > 0;
    bool passed = (in_file ? verify_file(given, &verification, error)
                           : qc_verify_hard_cases(&verification, error)) &&
                  print_verdicts(&verification, in_file, error);
    qc_verification_free(&verification);
    qc_plugin_unload(&plugin);
    return passed;
}

const command verify_command = {
    .name = "verify",
    .summary = "check our kernels, or yours, against a ray-walking oracle",
    .operands = " [FILE]",
    .description =
        "Runs every kernel that this CPU has on built-in hard cases, or on the cases of FILE, and\n"
        "compares it with an oracle that walks each ray a square at a time. A failure is shrunk "
        "to\n"
        "the smallest case that can be found, which is printed in text form.\n\n"
        "A plug-in exports HackerRank's queensAttack, or qc_plugin_count of <qcrunch/plugin.h>.\n",
    .examples = "  qcrunch verify\n"
                "  qcrunch verify cases.qcd\n"
                "  cc -O3 -shared -fPIC mine.c -o mine.so && qcrunch verify --plugin mine.so\n",
    .options = (const option *const[]){&plugin_option, &timeout_option, &threads_option,
                                       READING_OPTIONS, NULL},
    .run = verify,
};
