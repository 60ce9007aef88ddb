/* Finds the command, prints help, and turns a failure into a message and an exit status. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/progress.h"

enum { EXIT_BAD_DATA = 1, EXIT_WRONG_CALL = 2 };

static const command *const commands[] = {&run_command, &gen_command, &convert_command,
                                          &info_command, &verify_command, &kernels_command};

/* A parent that spins while its new thread waits for the same core costs milliseconds. GCC's
 * runtime reads this setting in a constructor of its own, which is why it is linked statically. */
__attribute__((constructor(101))) static void wait_passively_by_default(void) {
    setenv("OMP_WAIT_POLICY", "passive", 0);
}

static void print_overview(FILE *to) {
    fputs("Usage: qcrunch COMMAND [OPTION...]\n\n"
          "Counts the squares that a queen attacks, for millions of cases at a time.\n\n"
          "Commands:\n",
          to);
    for (size_t i = 0; i < QC_COUNT_OF(commands); i++)
        fprintf(to, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'qcrunch COMMAND --help' describes one. 'qcrunch --version' gives the version.\n"
          "Exit status: 0 for success, 1 for bad data or failed I/O, 2 for a wrong call.\n\n"
          "Examples:\n"
          "  qcrunch run < input.txt\n"
          "  qcrunch gen chess -o chess.qcd && qcrunch run chess.qcd --summary\n",
          to);
}

static void print_help(const command *chosen) {
    printf("Usage: qcrunch %s%s%s\n\n%s\nOptions:\n", chosen->name, chosen->operands,
           chosen->options[0] ? " [OPTION...]" : "", chosen->description);
    print_options(chosen->options);
    printf("\nExamples:\n%s", chosen->examples);
}

static const command *find_command(const char *name) {
    for (size_t i = 0; i < QC_COUNT_OF(commands); i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    return NULL;
}

static bool run_chosen(const command *chosen, int argc, char **argv, qc_error *error) {
    arguments given;
    if (!parse_arguments(argc, argv, chosen->options, &given, error))
        return false;
    if (!given.wants_help)
        return chosen->run(&given, error);
    print_help(chosen);
    return true;
}

/* What can be asked without a command. `topic` may be NULL. */
static bool answer(const char *word, const char *topic, qc_error *error) {
    bool is_help = !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
    if (strcmp(word, "--version") == 0)
        puts("qcrunch " QC_VERSION);
    else if (is_help && !topic)
        print_overview(stdout);
    else if (is_help && find_command(topic))
        print_help(find_command(topic));
    else
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "unknown command '%s'", is_help ? topic : word);
    return true;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_WRONG_CALL;
    }
    qc_error error;
    const command *chosen = find_command(argv[1]);
    bool succeeded =
        chosen ? run_chosen(chosen, argc - 1, argv + 1, &error) : answer(argv[1], argv[2], &error);
    if (succeeded && (fflush(stdout) != 0 || ferror(stdout)))
        succeeded = QC_FAIL_ERRNO(&error, "standard output", "write");
    if (succeeded)
        return 0;

    clear_progress();
    fprintf(stderr, "qcrunch: %s\n", error.message);
    if (error.status != QC_ERROR_ARGUMENT)
        return EXIT_BAD_DATA;
    fprintf(stderr, "See 'qcrunch %s%s--help'.\n", chosen ? chosen->name : "", chosen ? " " : "");
    return EXIT_WRONG_CALL;
}
