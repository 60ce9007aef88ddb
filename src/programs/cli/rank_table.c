#include "programs/cli/rank_table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "kernels/cases/encoding.h"
#include "programs/cli/solutions.h"

enum { NAME_COLUMNS = 23, CELL_COLUMNS = 7, SPREAD_COLUMNS = 7, CELL_SIZE = 32 };
enum { MOST_STEADY_PERCENT = 10 };

typedef struct row {
    char name[2 * NAME_COLUMNS];
    double ratios[QC_MAX_SAMPLES]; /* its speeds over the baseline's */
    double overall;                /* their geometric mean */
    double spread;                 /* in percent, between that mean in the two halves of the run */
} row;

/* A long name loses its start, since paths differ at their ends. */
static void set_name(row *line, const char *name, const char *suffix) {
    char escaped[QC_ESCAPED_SIZE(PATH_MAX)];
    size_t length = strlen(qc_escape_controls(name, escaped, sizeof escaped));
    size_t room = NAME_COLUMNS - strlen(suffix);
    const char *kept = length > room ? escaped + length - (room - strlen("...")) : escaped;
    while ((*kept & 0xC0) == 0x80)
        kept++;
    snprintf(line->name, sizeof line->name, "%s%.*s%s", length > room ? "..." : "", (int)room, kept,
             suffix);
}

static row row_of(const qc_speed_ranking *ranking, const qc_ranked_solution *entry) {
    row line = {.overall = 1};
    const double root = 1.0 / (double)ranking->sample_count;
    double drift = 1;
    for (size_t i = 0; i < ranking->sample_count; i++) {
        const qc_turns *base = &ranking->baseline[i], *own = &entry->times[i];
        line.ratios[i] = qc_speed_ratio(own, base, 0, QC_ROUNDS);
        line.overall *= pow(line.ratios[i], root);
        drift *= pow(qc_speed_ratio(own, base, 0, QC_ROUNDS / 2) /
                         qc_speed_ratio(own, base, QC_ROUNDS / 2, QC_ROUNDS),
                     root);
    }
    line.spread = 100 * (QC_MAX(drift, 1 / drift) - 1);
    if (entry->role == QC_USERS_SOLUTION)
        set_name(&line, entry->candidate.name, qc_is_program(&entry->candidate) ? " *" : "");
    else
        snprintf(line.name, sizeof line.name, "qcrunch %s, %s", entry->candidate.name,
                 qc_encoding_name(entry->encoding));
    return line;
}

static int fastest_first(const void *left, const void *right) {
    double a = ((const row *)left)->overall, b = ((const row *)right)->overall;
    return (a < b) - (a > b);
}

/* With a metric prefix, and three figures unless it must be short. */
static void format_amount(double amount, bool is_short, char text[CELL_SIZE]) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T"};
    size_t prefix = 0;
    while (amount >= 999.5 && prefix + 1 < QC_COUNT_OF(prefixes)) {
        amount /= 1000;
        prefix++;
    }
    int decimals = amount >= 99.95 ? 0 : amount >= 9.995 ? 1 : 2;
    decimals = QC_MAX(decimals - is_short, 0);
    snprintf(text, CELL_SIZE, "%.*f%s", decimals, amount, prefixes[prefix]);
}

static void print_ratio(double ratio) {
    char cell[CELL_SIZE + 2] = "1/";
    if (ratio >= 0.1)
        format_amount(ratio, false, cell);
    else if (ratio >= 0.01)
        snprintf(cell, sizeof cell, "%.3f", ratio);
    else if (ratio >= 0.0001)
        snprintf(cell, sizeof cell, "1/%.0f", 1 / ratio);
    else
        format_amount(1 / ratio, true, cell + strlen(cell));
    printf("%*s", CELL_COLUMNS, cell);
}

/* Workloads differ too much in their cases' lengths for a mean of cases a second to mean much. */
static bool counts_obstacles(const qc_speed_ranking *ranking) {
    return ranking->sample_count > 1;
}

/* The geometric mean over the samples. */
static double rate_of(const qc_speed_ranking *ranking, const row *line) {
    double rate = line->overall;
    for (size_t i = 0; i < ranking->sample_count; i++) {
        const qc_cases *cases = &ranking->samples[i].cases;
        double work = (double)(counts_obstacles(ranking) ? cases->obstacles : cases->count);
        rate *= pow(work / ranking->baseline[i].least, 1.0 / (double)ranking->sample_count);
    }
    return rate;
}

static void print_row(const qc_speed_ranking *ranking, const row *line) {
    char rate[CELL_SIZE];
    format_amount(rate_of(ranking, line), false, rate);
    print_name(line->name, NAME_COLUMNS);
    printf("%*s", CELL_COLUMNS, rate);
    putchar(' ');
    print_ratio(line->overall);
    printf("%*.0f%%", SPREAD_COLUMNS - 1, line->spread);
    for (size_t i = 0; ranking->sample_count > 1 && i < ranking->sample_count; i++)
        print_ratio(line->ratios[i]);
    putchar('\n');
}

static void print_heading(const qc_speed_ranking *ranking) {
    if (ranking->sample_count > 1)
        puts("Obstacles a second on one thread, then times the baseline (the best scalar loop)\n");
    else
        printf("Speed on the first %zu cases on one thread, then times the baseline\n\n",
               ranking->samples[0].cases.count);
    printf("%*s%s overall spread", NAME_COLUMNS, "",
           counts_obstacles(ranking) ? "obst./s" : "cases/s");
    for (size_t i = 0; ranking->sample_count > 1 && i < ranking->sample_count; i++)
        printf("%*s", CELL_COLUMNS, ranking->samples[i].name);
    putchar('\n');
}

bool print_rank_table(const qc_speed_ranking *ranking, qc_error *error) {
    row *rows = qc_allocate((ranking->entry_count + 1) * sizeof *rows, error);
    if (!rows)
        return false;
    rows[0] = (row){"baseline", {1, 1, 1, 1, 1}, 1, 0};
    size_t count = 1;
    bool has_program = false, is_unsteady = false;
    for (size_t i = 0; i < ranking->entry_count; i++) {
        const qc_ranked_solution *entry = &ranking->entries[i];
        if (entry->role == QC_SCALAR_LOOP || entry->outcome.fault != QC_RIGHT)
            continue;
        rows[count++] = row_of(ranking, entry);
        has_program |= qc_is_program(&entry->candidate);
        is_unsteady |= rows[count - 1].spread > MOST_STEADY_PERCENT;
    }
    qsort(rows, count, sizeof *rows, fastest_first);
    print_heading(ranking);
    for (size_t i = 0; i < count; i++)
        print_row(ranking, &rows[i]);
    if (has_program)
        puts("\n* A whole program. Its time includes starting it and reading each case.");
    if (ranking->was_shared)
        puts("\nThe cores were shared with other work: try again when the machine is quieter.");
    else if (is_unsteady)
        printf("\nA spread is over %d%%: try again when the machine is quieter.\n",
               MOST_STEADY_PERCENT);
    free(rows);
    return true;
}
