#include "arrow/roles.h"

#include <string.h>
#include <strings.h>

#include "formats/fields.h"

enum { MOST_NAMES_LISTED = 12 };

static const char *const role_names[QC_ROLES] = {
    [QC_ROLE_N] = "n",         [QC_ROLE_ROW] = "row", [QC_ROLE_COL] = "col",
    [QC_ROLE_QUEEN] = "queen", [QC_ROLE_FEN] = "fen", [QC_ROLE_OBSTACLES] = "obstacles"};

/* The columns that ask for one role. A vague name gives way to another. */
typedef struct candidates {
    size_t count;
    int64_t column;
    bool are_vague;
} candidates;

static qc_word word_of(const char *name) {
    qc_word word = {0};
    for (; name && *name; name++)
        qc_word_add(&word, (uint8_t)*name);
    return word;
}

static qc_role role_named(const char *name, bool *is_vague) {
    const qc_word word = word_of(name);
    switch (qc_field_named(&word, is_vague)) {
    case QC_FIELD_N:
        return QC_ROLE_N;
    case QC_FIELD_ROW:
        return QC_ROLE_ROW;
    case QC_FIELD_COL:
        return QC_ROLE_COL;
    case QC_FIELD_OBSTACLES:
        return QC_ROLE_OBSTACLES;
    case QC_FIELD_QUEEN:
        return QC_ROLE_QUEEN;
    default:
        *is_vague = false;
        return qc_name_is(&word, "fen") || qc_name_is(&word, "epd") ? QC_ROLE_FEN : QC_ROLE_NONE;
    }
}

static void nominate(candidates *found, int64_t column, bool is_vague) {
    if (found->count == 0 || (found->are_vague && !is_vague))
        *found = (candidates){1, column, is_vague};
    else if (found->are_vague == is_vague)
        found->count++;
}

#define ROLE(name) (1U << QC_ROLE_##name)

static unsigned needed_roles(const candidates found[QC_ROLES], bool needs_positions) {
    if (needs_positions || (found[QC_ROLE_FEN].count > 0 && found[QC_ROLE_OBSTACLES].count == 0))
        return ROLE(FEN);
    const bool has_row_and_col = found[QC_ROLE_ROW].count > 0 && found[QC_ROLE_COL].count > 0;
    if (found[QC_ROLE_QUEEN].count > 0 && !has_row_and_col)
        return ROLE(N) | ROLE(QUEEN) | ROLE(OBSTACLES);
    return ROLE(N) | ROLE(ROW) | ROLE(COL) | ROLE(OBSTACLES);
}

static void list_names(size_t count, const char *const *names, qc_error *error) {
    qc_error_append(error, count > 0 ? "; its columns are " : "; it has no columns");
    for (size_t i = 0; i < QC_MIN(count, (size_t)MOST_NAMES_LISTED); i++) {
        const qc_word word = word_of(names[i]);
        qc_error_append(error, "%s", i > 0 ? ", " : "");
        qc_error_append_word(error, &word);
    }
    if (count > MOST_NAMES_LISTED)
        qc_error_append(error, " and %zu more", count - MOST_NAMES_LISTED);
}

bool qc_find_columns(size_t count, const char *const *names, bool needs_positions,
                     int64_t columns[QC_ROLES], qc_error *error) {
    candidates found[QC_ROLES] = {0};
    for (size_t i = 0; i < count; i++) {
        bool is_vague = false;
        const qc_role role = role_named(names[i], &is_vague);
        nominate(&found[role], (int64_t)i, is_vague);
    }
    const unsigned needed = needed_roles(found, needs_positions);
    for (size_t role = 0; role < QC_ROLES; role++) {
        const bool is_needed = needed >> role & 1;
        columns[role] = is_needed ? found[role].column : -1;
        if (!is_needed || found[role].count == 1)
            continue;
        qc_error_set(error, QC_ERROR_FORMAT, "the table has %s column for '%s'",
                     found[role].count > 0 ? "more than one" : "no", role_names[role]);
        if (needed != ROLE(FEN))
            qc_error_append(error, ", and needs one each for n, row, col and obstacles");
        list_names(count, names, error);
        return false;
    }
    return true;
}

static qc_role field_role(const char *name) {
    bool is_vague = false;
    if (name && strcasecmp(name, "r") == 0)
        return QC_ROLE_ROW;
    if (name && strcasecmp(name, "c") == 0)
        return QC_ROLE_COL;
    return role_named(name, &is_vague);
}

/* Such as "", "f0" and "field_1", which producers make up for the parts of a tuple. */
static bool is_made_up(const char *name) {
    return !name || !*name || strchr("012", name[strlen(name) - 1]);
}

bool qc_find_pair_fields(const struct ArrowSchema *pair, int64_t fields[2], qc_error *error) {
    candidates found[QC_ROLES] = {0};
    for (int64_t i = 0; i < pair->n_children; i++)
        nominate(&found[field_role(pair->children[i]->name)], i, false);
    fields[0] = found[QC_ROLE_ROW].column;
    fields[1] = found[QC_ROLE_COL].column;
    if (found[QC_ROLE_ROW].count == 1 && found[QC_ROLE_COL].count == 1)
        return true;

    /* Other names, such as x and y, may well be in the other order. */
    fields[0] = 0;
    fields[1] = 1;
    if (pair->n_children == 2 && is_made_up(pair->children[0]->name) &&
        is_made_up(pair->children[1]->name))
        return true;
    return QC_FAIL(error, QC_ERROR_FORMAT, "a struct needs one field each for 'row' and 'col'");
}
