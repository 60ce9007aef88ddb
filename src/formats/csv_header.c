#include "formats/csv_header.h"

#include "formats/text_stream.h"

enum { MOST_LINES_ABOVE = 100 };

static size_t fields_named(const qc_csv_header *header) {
    size_t count = 0;
    for (qc_field field = 0; field < QC_FIELDS; field++)
        count += header->named[field] > 0;
    return count;
}

static void end_name(qc_csv_header *header, size_t column, qc_word *name) {
    bool is_vague = false;
    qc_field field = qc_field_named(name, &is_vague);
    if (name->length > 0)
        header->columns = column + 1;
    name->length = 0;
    if (field >= QC_FIELDS || (is_vague && header->named[field] && !header->is_vague[field]))
        return;
    header->named[field] = is_vague == header->is_vague[field] ? header->named[field] + 1 : 1;
    header->is_vague[field] = is_vague;
    header->column[field] = column;
}

/* A quoted name may run over several lines. */
static qc_csv_header split(const uint8_t *text, size_t start, size_t size, int separator) {
    qc_csv_header header = {.separator = separator, .start = start, .end = start};
    qc_word name = {0};
    size_t column = 0;
    for (bool quoted = false; header.end < size && (quoted || !qc_ends_line(text[header.end]));
         header.end++) {
        int byte = text[header.end];
        if (byte == '"' && (quoted || name.length == 0 || text[header.end - 1] == '"'))
            quoted = !quoted;
        else if (byte == separator && !quoted)
            end_name(&header, column++, &name);
        else if (!qc_is_blank(byte))
            qc_word_add(&name, byte);
    }
    end_name(&header, column, &name);
    return header;
}

bool qc_csv_find_header(const uint8_t *text, const uint8_t *end, qc_csv_header *header) {
    size_t size = (size_t)(end - text), start = 0;
    *header = (qc_csv_header){0};
    for (int line = 0; line < MOST_LINES_ABOVE && start < size; line++) {
        bool was_complete = fields_named(header) == QC_FIELDS;
        for (const char *separator = ",\t;|"; *separator; separator++) {
            qc_csv_header found = split(text, start, size, *separator);
            if (fields_named(&found) > fields_named(header) || fields_named(&found) == QC_FIELDS)
                *header = found;
        }
        if (was_complete && header->start != start)
            break;
        while (start < size && !qc_ends_line(text[start]))
            start++;
        while (start < size && qc_ends_line(text[start]))
            start++;
    }
    return fields_named(header) >= 2;
}

bool qc_csv_check_header(const qc_csv_header *header, qc_error *error) {
    for (qc_field field = 0; field < QC_FIELDS; field++)
        if (header->named[field] != 1)
            return QC_FAIL(error, QC_ERROR_FORMAT,
                           "the header has %s column for '%s'; a table needs one each for n, row, "
                           "col and obstacles",
                           header->named[field] ? "more than one" : "no", qc_field_name(field));
    return true;
}
