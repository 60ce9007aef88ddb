#include "formats/columns.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "formats/catalogue.h"
#include "formats/utf8.h"
#include "formats/value_writer.h"

typedef enum offered_by { ANY_INPUT, BOARDS, TEXT, POSITIONS, SELECTION } offered_by;

static const struct derived {
    const char *name;
    qc_carried_kind kind;
    offered_by offered_by;
    bool is_listed;
} derived[] = {
    {"n", QC_CARRY_N, BOARDS, true},
    {"row", QC_CARRY_ROW, ANY_INPUT, true},
    {"col", QC_CARRY_COL, ANY_INPUT, true},
    {"k", QC_CARRY_K, BOARDS, true},
    {"file", QC_CARRY_FILE, ANY_INPUT, true},
    {"line", QC_CARRY_LINE, TEXT, true},
    {"square", QC_CARRY_SQUARE, POSITIONS, true},
    {"colour", QC_CARRY_COLOUR, POSITIONS, true},
    {"color", QC_CARRY_COLOUR, POSITIONS, false},
    {"captures", QC_CARRY_CAPTURES, POSITIONS, true},
    {"case", QC_CARRY_CASE, SELECTION, true},
    {"count", QC_CARRY_COUNT, SELECTION, true},
};

static const qc_catalogue no_catalogue;

static const qc_catalogue *catalogue_of(const qc_source *source) {
    return source->catalogue ? source->catalogue : &no_catalogue;
}

static bool offers(const qc_columns *self, const qc_source *source, const struct derived *column) {
    const bool offers[] = {[ANY_INPUT] = true,
                           [BOARDS] = !catalogue_of(source)->has_only_squares,
                           [TEXT] = source->catalogue != NULL,
                           [POSITIONS] = catalogue_of(source)->has_positions,
                           [SELECTION] = self->is_for_cases};
    return offers[column->offered_by];
}

static const struct derived *find_derived(const qc_columns *self, const qc_source *source,
                                          const char *name) {
    for (const struct derived *each = derived; each < derived + QC_COUNT_OF(derived); each++)
        if (strcasecmp(each->name, name) == 0 && offers(self, source, each))
            return each;
    return NULL;
}

/* The same spelling comes first. A position's column is "fen" whatever else it is called. */
static qc_own_column *find_own(const qc_catalogue *catalogue, const char *name, size_t twins) {
    qc_own_column *in_any_case = NULL, *position = NULL;
    for (size_t i = 0; i < qc_column_count(catalogue); i++) {
        qc_own_column *column = qc_column_at(catalogue, i);
        if (strcmp(column->name, name) == 0 && twins-- == 0)
            return column;
        if (!in_any_case && strcasecmp(column->name, name) == 0)
            in_any_case = column;
        if (column->field == QC_FIELD_FEN && strcasecmp(name, "fen") == 0)
            position = column;
    }
    return in_any_case ? in_any_case : position;
}

static bool refuse(const qc_columns *self, const qc_source *source, const char *name,
                   qc_error *error) {
    enum { ROOM_FOR_OWN = 600 };
    const qc_catalogue *catalogue = catalogue_of(source);
    qc_error_set(error, QC_ERROR_ARGUMENT, "there is no column '%.100s'; there are", name);
    const char *comma = "";
    for (size_t i = 0; i < qc_column_count(catalogue); i++, comma = ",") {
        const bool is_full = strlen(error->message) > ROOM_FOR_OWN;
        qc_error_append(error, "%s %.60s", comma,
                        is_full ? "..." : qc_column_at(catalogue, i)->name);
        if (is_full)
            break;
    }
    for (const struct derived *each = derived; each < derived + QC_COUNT_OF(derived); each++) {
        if (!each->is_listed || !offers(self, source, each) || find_own(catalogue, each->name, 0))
            continue;
        qc_error_append(error, "%s %s", comma, each->name);
        comma = ",";
    }
    return QC_FAIL_AT(error, "%s: ", source->name);
}

static bool is_listed(const qc_columns *self, const qc_carried_column *wanted) {
    for (size_t i = 0; i < qc_columns_count(self); i++) {
        const qc_carried_column *each = qc_columns_at(self, i);
        if (each->kind == wanted->kind && each->twins == wanted->twins &&
            strcmp(each->name, wanted->name) == 0)
            return true;
    }
    return false;
}

static bool is_in_case(qc_carried_kind kind) {
    return kind >= QC_CARRY_N && kind <= QC_CARRY_COL;
}

/* Takes a copy of the name. A column that is asked for twice comes out once. */
static bool add(qc_columns *self, qc_carried_column column, qc_error *error) {
    if (is_listed(self, &column) || (self->is_for_cases && is_in_case(column.kind)))
        return true;
    if (!qc_buffer_reserve(&self->list, sizeof column, error))
        return false;
    column.name = strdup(column.name);
    return column.name ? qc_buffer_append(&self->list, &column, sizeof column, error)
                       : QC_FAIL_MEMORY(error);
}

static bool is_part_of_case(const qc_own_column *column) {
    return column->field <= QC_FIELD_QUEEN;
}

static size_t twins_before(const qc_catalogue *catalogue, size_t index) {
    size_t twins = 0;
    for (size_t i = 0; i < index; i++)
        twins +=
            strcmp(qc_column_at(catalogue, i)->name, qc_column_at(catalogue, index)->name) == 0;
    return twins;
}

static bool add_all(qc_columns *self, const qc_source *source, qc_error *error) {
    const qc_catalogue *catalogue = catalogue_of(source);
    for (size_t i = 0; i < qc_column_count(catalogue); i++) {
        const qc_own_column *own = qc_column_at(catalogue, i);
        const qc_carried_column column = {own->name, .is_from_all = true,
                                          .twins = twins_before(catalogue, i)};
        if (!(self->is_for_cases && is_part_of_case(own)) && !add(self, column, error))
            return false;
    }
    for (const struct derived *each = derived; each < derived + QC_COUNT_OF(derived); each++) {
        const bool stands_for_own = qc_column_count(catalogue) == 0 && each->kind <= QC_CARRY_K;
        const bool places_man = each->kind == QC_CARRY_SQUARE || each->kind == QC_CARRY_COLOUR;
        const qc_carried_column column = {(char *)each->name, .is_from_all = true,
                                          .kind = each->kind};
        if (each->is_listed && (stands_for_own || places_man) && offers(self, source, each) &&
            !add(self, column, error))
            return false;
    }
    return true;
}

/* An input's column of that name comes out beside such a one, and does not replace it. */
static bool is_result(qc_carried_kind kind) {
    return kind == QC_CARRY_CASE || kind == QC_CARRY_COUNT;
}

static bool add_named(qc_columns *self, const qc_source *source, char *name, qc_error *error) {
    if (strcasecmp(name, "all") == 0)
        return add_all(self, source, error);
    const qc_own_column *own = find_own(catalogue_of(source), name, 0);
    if (own && self->is_for_cases && is_part_of_case(own))
        return true;
    if (own &&
        !add(self, (qc_carried_column){.name = strcasecmp(own->name, name) ? name : own->name},
             error))
        return false;
    const struct derived *found = find_derived(self, source, name);
    if (own && !(found && is_result(found->kind)))
        return true;
    if (found)
        return add(self, (qc_carried_column){(char *)found->name, .kind = found->kind}, error);
    const bool is_there_anyway =
        self->is_for_cases ? strcasecmp(name, "obstacles") == 0
                           : strcasecmp(name, "case") == 0 || strcasecmp(name, "count") == 0;
    return is_there_anyway || refuse(self, source, name, error);
}

static char *trimmed(char *name) {
    name += strspn(name, " ");
    for (size_t length = strlen(name); length > 0 && name[length - 1] == ' ';)
        name[--length] = '\0';
    return name;
}

static bool list_request(qc_columns *self, const qc_source *source, qc_error *error) {
    char *names = strdup(self->request), *rest = names;
    if (!names)
        return QC_FAIL_MEMORY(error);
    bool listed = true;
    if (strchr(names, ',') && find_own(catalogue_of(source), names, 0)) /* a name with a comma */
        listed = add_named(self, source, names, error);
    else
        while (listed && rest)
            listed = add_named(self, source, trimmed(strsep(&rest, ",")), error);
    free(names);
    return listed;
}

/* Whether the output uses a name for something else. */
static bool is_taken(const qc_columns *self, const qc_carried_column *column, const char *heading) {
    qc_word word = {0};
    for (const char *byte = heading; *byte; byte++)
        qc_word_add(&word, *byte);
    bool is_vague = false;
    if (self->is_for_cases && qc_field_named(&word, &is_vague) != QC_FIELD_OTHER)
        return true;
    if (strcasecmp(heading, "case") == 0 || strcasecmp(heading, "count") == 0)
        return true;
    if (self->has_reaches &&
        (strncmp(heading, "reach_", 6) == 0 || strcmp(heading, "reaches") == 0))
        return true;
    for (size_t i = 0; i < qc_columns_count(self); i++) {
        const qc_carried_column *other = qc_columns_at(self, i);
        const bool has_priority = other->kind != QC_CARRY_OWN || heading != column->name;
        const char *name = other->heading ? other->heading : other->name;
        if (other != column && has_priority && strcmp(name, heading) == 0)
            return true;
    }
    return false;
}

static bool give_heading(const qc_columns *self, qc_carried_column *column, qc_error *error) {
    char *heading = column->name;
    while (column->kind == QC_CARRY_OWN && is_taken(self, column, heading)) {
        char *longer = NULL;
        const bool made = asprintf(&longer, "input_%s", heading) >= 0;
        if (heading != column->name)
            free(heading);
        if (!made)
            return QC_FAIL_MEMORY(error);
        heading = longer;
    }
    column->heading = heading;
    return true;
}

static bool give_key(qc_carried_column *column, qc_error *error) {
    const size_t size = strlen(column->heading), room = qc_value_room(size);
    column->key = qc_allocate(room + size + QC_VALUE_SLACK, error);
    if (!column->key)
        return false;
    const uint8_t *with_slack = memcpy(column->key + room, column->heading, size);
    const char *end = stpcpy(qc_put_json_string(column->key, with_slack, size), ": ");
    column->key_size = (size_t)(end - column->key);
    return true;
}

static bool bind(qc_columns *self, qc_carried_column *column, qc_source *source, qc_error *error) {
    qc_catalogue *catalogue = source->catalogue;
    const bool is_fixed = column->is_from_all;
    qc_own_column *own = find_own(catalogue_of(source), column->name, column->twins);
    const struct derived *found = find_derived(self, source, column->name);
    const bool may_stand_in = found && is_in_case(found->kind) && (!own || is_part_of_case(own));
    column->stand_in = may_stand_in ? found->kind : QC_CARRY_OWN;
    column->cell = QC_NOT_CARRIED;
    if (own && !is_result(column->kind) && (!is_fixed || column->kind == QC_CARRY_OWN)) {
        if (!qc_is_utf8((const uint8_t *)own->name, strlen(own->name)))
            return QC_FAIL(error, QC_ERROR_FORMAT,
                           "%s: the name '%.100s' is not UTF-8; " QC_UTF8_ADVICE, source->name,
                           own->name);
        if (own->cell == QC_NOT_CARRIED)
            own->cell = (ptrdiff_t)catalogue->cells++;
        column->kind = QC_CARRY_OWN;
        column->cell = own->cell;
        column->is_number = own->field < QC_FIELD_OBSTACLES;
    } else if (!is_fixed && !found) {
        return refuse(self, source, column->name, error);
    } else if (!is_fixed) {
        column->kind = found->kind;
    }
    const qc_carried_kind kind = column->kind;
    self->needs_cases |= may_stand_in || (kind >= QC_CARRY_N && kind <= QC_CARRY_K);
    self->needs_counts |= kind == QC_CARRY_COUNT;
    if (catalogue) {
        catalogue->wants_notes = true;
        catalogue->wants_all |= is_fixed;
        catalogue->wants_sides |= kind == QC_CARRY_CAPTURES;
    }
    return true;
}

/* A later input may lack some of the first one's columns, but must not have one more. */
static bool check_none_left_out(const qc_columns *self, const qc_source *source, qc_error *error) {
    const qc_catalogue *catalogue = catalogue_of(source);
    for (size_t i = 0; catalogue->wants_all && i < qc_column_count(catalogue); i++) {
        const qc_own_column *own = qc_column_at(catalogue, i);
        if (own->cell == QC_NOT_CARRIED && !(self->is_for_cases && is_part_of_case(own)))
            return QC_FAIL(error, QC_ERROR_ARGUMENT,
                           "%s: the first input has no column '%.100s', so 'all' would lose it; "
                           "name the columns instead",
                           source->name, own->name);
    }
    return true;
}

bool qc_columns_bind(qc_columns *self, qc_source *source, qc_error *error) {
    if (!self->is_listed && !list_request(self, source, error))
        return false;
    self->is_listed = true;
    self->file = source->name;
    for (size_t i = 0; i < qc_columns_count(self); i++) {
        qc_carried_column *column = qc_columns_at(self, i);
        if (!column->key && !(give_heading(self, column, error) && give_key(column, error)))
            return false;
        if (!bind(self, column, source, error))
            return false;
    }
    return check_none_left_out(self, source, error);
}

void qc_columns_free(qc_columns *self) {
    for (size_t i = 0; i < qc_columns_count(self); i++) {
        qc_carried_column *column = qc_columns_at(self, i);
        if (column->heading != column->name)
            free(column->heading);
        free(column->name);
        free(column->key);
    }
    qc_buffer_free(&self->list);
}
