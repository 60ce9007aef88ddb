/* qcrunch-bench: turns the arguments into subjects and contenders, and runs them. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/cpu.h"
#include "base/escape.h"
#include "base/team.h"
#include "build_facts.h"
#include "commit.h"
#include "job.h"
#include "plugin_pass.h"
#include "programs/cli/arguments.h"
#include "programs/cli/benchlib.h"
#include "programs/cli/destination.h"
#include "programs/judge/cleanup.h"
#include "sample.h"
#include "schedule.h"

enum { MAX_SUBJECTS = 64, MAX_CONTENDERS = 32 };

static const option dataset_option = {"dataset", "FILE",
                                      "measure these cases, as workload 'dataset'", 0};
static const option plugin_option = {"plugin", "FILE",
                                     "time your .so, .c or .cpp, as kernel 'plugin'", 0};
static const option rays_option = {"rays", NULL, "have the kernels store the eight reaches too", 0};
static const option piece_option = {"piece", "PIECE", "measure this rider instead of the queen", 0};
static const option sweep_option = {"sweep", NULL,
                                    "measure workloads 'n=N,k=K' over a range of both", 0};
static const option shrink_option = {"shrink", "N", "take 1/N of each standard workload's cases",
                                     0};
static const option probe_option = {"least-probe", "T:N",
                                    "before a sample on T threads, wait until 'probe' is N", 0};
static const option wait_option = {"wait", "SECONDS", "for at most this long in all; default: 10",
                                   0};
static const option *const options[] = {&dataset_option, &plugin_option, &rays_option,
                                        &piece_option,   &sweep_option,  &shrink_option,
                                        &probe_option,   &wait_option,   NULL};

static void print_help(void) {
    puts("Usage: qcrunch-bench [OPTION...] [Google Benchmark's flags]\n\n"
         "Checks and then times kernels. Benchmarks are named\n"
         "WORKLOAD/KERNEL/plain|packed|compact/ram|cache/omp:N. The 'unchecked-*' kernels are\n"
         "scalar loops without range checks, 'read*' only load the bytes, and 'pack' is the\n"
         "cost of encoding. All of them take over half an hour, so filter. To score a CPU, use\n"
         "'qcrunch bench' instead.\n\n"
         "Options:");
    print_options(options);
    puts("\nExamples:\n"
         "  qcrunch-bench --benchmark_filter='chess/.*/ram/omp:1'\n"
         "  qcrunch-bench --dataset mine.qcd --benchmark_filter=/ram/\n"
         "  qcrunch-bench --plugin mine.so --shrink 16\n\n"
         "Google Benchmark's flags:");
}

static void describe_build(bool rays) {
    char number[24];
    snprintf(number, sizeof number, "%d", qc_default_threads());
    bench_add_context("qcrunch_version", QC_VERSION);
    bench_add_context("qcrunch_commit", BUILD_COMMIT);
    bench_add_context("qcrunch_build_type", BUILD_TYPE);
    bench_add_context("qcrunch_compiler", BUILD_COMPILER);
    bench_add_context("qcrunch_flags", BUILD_FLAGS);
    bench_add_context("qcrunch_file_flags", BUILD_FILE_FLAGS);
    bench_add_context("qcrunch_openmp", BUILD_OPENMP);
    bench_add_context("qcrunch_threads", number);
    snprintf(number, sizeof number, "%d", qc_own_quota());
    bench_add_context("qcrunch_quota", number);
    snprintf(number, sizeof number, "%zu", beyond_cache_bytes(qc_default_threads()));
    bench_add_context("qcrunch_ram_bytes", number);
    bench_add_context("qcrunch_rays", rays ? "yes" : "no");
}

/* The file is read once for each encoding and residence, so a pipe will not do. */
static bool dataset_subject(const char *const *path, subject *about, qc_error *error) {
    struct stat status;
    if (stat(*path, &status) != 0)
        return QC_FAIL_ERRNO(error, *path, "open");
    if (!S_ISREG(status.st_mode))
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "%s: --dataset takes a regular file", *path);
    *about =
        (subject){.name = "dataset", .cases = UINT64_MAX, .inputs = {.paths = path, .count = 1}};
    return true;
}

static bool add_subjects(const arguments *given, schedule *plan, qc_error *error) {
    static subject subjects[MAX_SUBJECTS];
    static const char *path;
    uint64_t divisor = 1;
    path = value_of(given, &dataset_option);
    bool sweep = value_of(given, &sweep_option) != NULL;
    if ((path != NULL) + sweep + (value_of(given, &shrink_option) != NULL) > 1)
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "give one of --dataset, --sweep and --shrink");
    if (path)
        return dataset_subject(&path, subjects, error) && add_subject(plan, subjects, error);
    if (!sweep) {
        add_probe_job();
        add_placement_jobs();
        add_type_jobs();
        add_grid_jobs();
        add_listed_queen_jobs();
    }
    if (!number_of(given, &shrink_option, 1, UINT32_MAX, &divisor, error))
        return false;
    for (size_t i = 0; i < MAX_SUBJECTS && (sweep ? sweep_subject(i, &subjects[i])
                                                  : standard_subject(i, divisor, &subjects[i]));
         i++)
        if (!add_subject(plan, &subjects[i], error))
            return false;
    return true;
}

static bool run(const arguments *given, qc_error *error) {
    const char *plugin_path = value_of(given, &plugin_option);
    qc_solution plugin = {0};
    contender contenders[MAX_CONTENDERS];
    schedule plan = {.contenders = contenders, .rays = value_of(given, &rays_option) != NULL};
    const char *piece_text = value_of(given, &piece_option);
    qc_piece piece;
    plan.piece = piece_text ? &piece : &qc_queen;
    if (plugin_path && (plan.rays || piece_text))
        return QC_FAIL(error, QC_ERROR_ARGUMENT,
                       "a plug-in gives the queen's counts alone: leave out --rays and --piece");
    if (piece_text && !qc_piece_parse(piece_text, &piece, error))
        return false;
    for (size_t i = 0; qc_kernel_at(i); i++)
        if (qc_kernel_runs_here(qc_kernel_at(i)))
            contenders[plan.contender_count++] = kernel_contender(qc_kernel_at(i));
    for (size_t i = 0; reader_at(i); i++)
        contenders[plan.contender_count++] =
            (contender){reader_at(i)->name, READ, .reader = reader_at(i)};
    contenders[plan.contender_count++] = (contender){.name = "pack", .task = PACK};
    describe_build(plan.rays);
    bench_add_context("qcrunch_piece", piece_text ? piece_text : "queen");

    bool succeeded = (!plugin_path || open_plugin(plugin_path, &plugin,
                                                  &contenders[plan.contender_count++], error)) &&
                     add_subjects(given, &plan, error) &&
                     run_schedule(&plan, plugin_path ? "/plain/ram/omp:1/" : ".", error);
    print_ranking(&plan);
    qc_buffer_free(&plan.trials);
    free_corpora();
    qc_solution_close(&plugin);
    qc_clean_up();
    return succeeded;
}

static bool spare_inputs(const arguments *given, const char *output, qc_error *error) {
    const char *inputs[] = {value_of(given, &dataset_option), value_of(given, &plugin_option)};
    for (size_t i = 0; i < QC_COUNT_OF(inputs); i++)
        if (inputs[i] && qc_output_is_input(output, inputs[i]))
            return QC_FAIL(error, QC_ERROR_ARGUMENT, "%s: the output is also an input", inputs[i]);
    return true;
}

/* The file is opened first, so that a wrong name costs no time. It is written even if a benchmark
 * fails, as it holds the others' figures, but not if none ran. */
static bool run_into_file(const arguments *given, const char *path, qc_error *error) {
    qc_output output;
    if (!spare_inputs(given, path, error))
        return false;
    const char *dot = strrchr(path, '.');
    if (dot && !strchr(dot, '/') &&
        !has_extension(path, (const char *[]){".json", ".csv", ".txt", NULL}))
        return QC_FAIL_IN(error, path, QC_ERROR_ARGUMENT,
                          "--benchmark_out ends in .json, .csv or .txt");
    if (!open_destination(&output, path, error))
        return false;
    bool succeeded = run(given, error);
    const char *text = bench_out_text();
    if (!*text) {
        qc_output_close(&output);
        return succeeded;
    }
    bool written = qc_output_write(&output, text, strlen(text), error);
    return close_destination(&output, written, false, error) && succeeded;
}

static bool takes_once(const arguments *given, const option *wanted, qc_error *error) {
    size_t uses = 0;
    for (size_t i = 0; i < given->setting_count; i++)
        uses += given->settings[i].option == wanted;
    return uses <= 1 || QC_FAIL(error, QC_ERROR_ARGUMENT, "give --%s only once", wanted->name);
}

static bool set_waiting(const arguments *given, qc_error *error) {
    for (const setting *each = given->settings; each < given->settings + given->setting_count;
         each++) {
        if (each->option != &probe_option)
            continue;
        char *end = NULL;
        const long threads = strtol(each->value, &end, 10);
        const double least = *end == ':' ? strtod(end + 1, &end) : -1;
        if (threads < 1 || threads > QC_MAX_THREADS || !isnormal(least) || least < 0 || *end)
            return QC_FAIL(error, QC_ERROR_ARGUMENT,
                           "--least-probe takes threads and no-ops a cycle, as in 2:6.5");
        wait_for_probe((int)threads, least);
    }
    uint64_t seconds = 10;
    if (!number_of(given, &wait_option, 0, UINT32_MAX, &seconds, error))
        return false;
    limit_waiting((double)seconds);
    return true;
}

static bool parse_and_run(int argc, char **argv, qc_error *error) {
    arguments given;
    if (!parse_arguments(argc, argv, options, &given, error) ||
        !expect_operands(&given, 0, 0, "nothing", error) || !spare_inputs(&given, "-", error))
        return false;
    if (!takes_once(&given, &dataset_option, error) || !takes_once(&given, &plugin_option, error))
        return false;
    if (!set_waiting(&given, error))
        return false;
    const char *path = bench_out_path();
    if (!(path ? run_into_file(&given, path, error) : run(&given, error)))
        return false;
    return bench_flush() || QC_FAIL(error, QC_ERROR_IO, "standard output: cannot write");
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--version") == 0)
        return puts("qcrunch-bench " QC_VERSION) < 0 || fflush(stdout) != 0;
    bench_initialize(&argc, argv, print_help);
    qc_team_allow_spreading();
    qc_error error;
    if (parse_and_run(argc, argv, &error))
        return 0;
    char shown[QC_ESCAPED_SIZE(sizeof error.message)];
    fprintf(stderr, "qcrunch-bench: %s\n", qc_escape_controls(error.message, shown, sizeof shown));
    return error.status == QC_ERROR_ARGUMENT ? 2 : 1;
}
