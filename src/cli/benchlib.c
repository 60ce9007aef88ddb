#include "cli/benchlib.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "cli/usable_cores.h"

#ifndef LIBEXEC_FROM_BIN
#define LIBEXEC_FROM_BIN "../libexec/qcrunch"
#endif

typedef struct places {
    char program[PATH_MAX], libexec[2 * PATH_MAX], launcher[2 * PATH_MAX + 32];
    const char *bin;
} places;

/* Nothing is absolute, so an installation can be moved. */
static bool find_places(places *found, qc_error *error) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel passes the path as a number
    const char *as_started = (const char *)getauxval(AT_EXECFN);
    if (!realpath("/proc/self/exe", found->program) &&
        !(as_started && realpath(as_started, found->program)))
        return QC_FAIL(error, QC_ERROR_IO, "cannot tell where this program is installed");
    found->bin = dirname(found->program);

    const char *const in_a_build_or_installed[] = {"libexec/qcrunch", LIBEXEC_FROM_BIN};
    for (size_t i = 0; i < QC_COUNT_OF(in_a_build_or_installed); i++) {
        snprintf(found->libexec, sizeof found->libexec, "%s/%s", found->bin,
                 in_a_build_or_installed[i]);
        snprintf(found->launcher, sizeof found->launcher, "%s/run_benchlib.py", found->libexec);
        if (access(found->launcher, R_OK) == 0)
            return true;
    }
    return QC_FAIL(error, QC_ERROR_IO, "%.800s is missing: install all of qcrunch, not one program",
                   found->launcher);
}

/* What this process did to itself must not reach the programs that are measured. */
static void restore_environment(void) {
    const char *policy = getenv("OMP_WAIT_POLICY");
    if (policy && strcmp(policy, "passive") == 0) /* see dispatch.c */
        unsetenv("OMP_WAIT_POLICY");
    cpu_set_t cores;
    bool are_known = find_usable_cores(&cores);
    omp_pause_resource_all(omp_pause_hard); /* or LLVM's runtime leaves a file in /dev/shm */
    if (are_known)
        (void)sched_setaffinity(0, sizeof cores, &cores);
}

/* `words[0]` is left for the interpreter. */
static bool exec_python(char **words, qc_error *error) {
    char *chosen = getenv("QCRUNCH_PYTHON");
    if (chosen && *chosen) {
        execvp(words[0] = chosen, words);
        return QC_FAIL(error, QC_ERROR_IO, "cannot run %s, which QCRUNCH_PYTHON names: %s", chosen,
                       strerror(errno));
    }
    execvp(words[0] = "python3", words);
    execv(words[0] = "/usr/bin/python3", words);
    return QC_FAIL(error, QC_ERROR_IO, "python3 is missing (Debian: python3 python3-matplotlib)");
}

/* As one word, so that a value may start with a dash. NULL if there is no memory. */
static char *option_word(const char *name, const char *value) {
    char *word = NULL;
    return asprintf(&word, "--%s%s%s", name, value ? "=" : "", value ? value : "") < 0 ? NULL
                                                                                       : word;
}

bool exec_benchlib(const char *action, bool runs_programs, const arguments *given,
                   qc_error *error) {
    places found;
    if (!find_places(&found, error))
        return false;
    const char *first_words[] = {NULL, "-B", found.launcher, "qcrunch", action};
    const size_t first_option = QC_COUNT_OF(first_words);
    char **words =
        calloc(first_option + given->setting_count + given->operand_count + 4, sizeof *words);
    if (!words)
        return QC_FAIL_MEMORY(error);
    memcpy(words, first_words, sizeof first_words);

    size_t end = first_option;
    if (runs_programs) {
        words[end++] = option_word("build", found.bin);
        words[end++] = option_word("libexec", found.libexec);
    }
    for (const setting *each = given->settings; each < given->settings + given->setting_count;
         each++)
        words[end++] = option_word(each->option->name, each->option->value ? each->value : NULL);
    if (given->operand_count > 0) {
        words[end] = "--";
        memcpy(words + end + 1, given->operands, given->operand_count * sizeof *words);
    }

    bool is_whole = true;
    for (size_t i = first_option; i < end; i++)
        is_whole &= words[i] != NULL;
    restore_environment();
    bool succeeded = is_whole ? exec_python(words, error) : QC_FAIL_MEMORY(error);
    for (size_t i = first_option; i < end; i++)
        free(words[i]);
    free(words);
    return succeeded;
}
