#include "text/json_values.h"

#include "formats/bytes.h"

enum { MAX_NESTING = 64 };

bool qc_json_expected(qc_text_stream *text, const char *what, qc_error *error) {
    int byte = qc_text_peek(text);
    qc_error_set(error, QC_ERROR_FORMAT, "expected %s but found ", what);
    if (qc_ends_line(byte))
        qc_error_append(error, "the end of the %s", byte == QC_TEXT_END ? "input" : "line");
    else
        qc_error_append_word(error, &(qc_word){1, {(uint8_t)byte}});
    return false;
}

bool qc_json_accept(qc_text_stream *text, int byte) {
    const int next = qc_text_peek(text);
    return (next > ' ' ? next : qc_text_skip_space(text)) == byte && qc_text_accept(text, byte);
}

bool qc_json_expect(qc_text_stream *text, char byte, qc_error *error) {
    return qc_json_accept(text, byte) ||
           qc_json_expected(text, (char[]){'\'', byte, '\'', '\0'}, error);
}

static void take_bytes(qc_text_stream *text, size_t count, uint8_t *bytes, size_t most,
                       size_t *size) {
    const size_t kept = QC_MIN(count, most - *size);
    if (kept > 0)
        memcpy(bytes + *size, text->at, kept);
    *size += kept;
    text->at += count;
}

bool qc_json_read_string(qc_text_stream *text, uint8_t *bytes, size_t most, size_t *size,
                         qc_error *error) {
    *size = 0;
    if (!qc_json_expect(text, '"', error))
        return false;
    for (bool escaped = false; escaped || !qc_text_accept(text, '"');) {
        if (qc_ends_line(qc_text_peek(text)))
            return qc_json_expected(text, "'\"'", error);
        const size_t plain =
            escaped ? 1 : (size_t)(qc_find_in_line(text->at, '"', '\\') - text->at);
        escaped = plain == 0;
        take_bytes(text, QC_MAX(plain, (size_t)1), bytes, most, size);
    }
    return true;
}

static bool ends_scalar(int byte) {
    return byte <= ' ' || byte == ',' || byte == ':' || byte == '"' || (byte | ' ') == '{' ||
           (byte | ' ') == '}'; /* or the square brackets */
}

bool qc_json_read_scalar(qc_text_stream *text, qc_word *word, qc_error *error) {
    if (qc_text_skip_space(text) == '"')
        return qc_json_read_string(text, word->bytes, QC_LONGEST_WORD, &word->length, error);
    word->length = 0;
    for (int byte; !ends_scalar(byte = qc_text_peek(text)); text->at++)
        qc_word_add(word, byte);
    return word->length > 0 || qc_json_expected(text, "a value", error);
}

static bool find_value(qc_text_stream *text, bool begun_in_line, qc_error *error) {
    bool starts_line = false;
    for (qc_text_skip_blanks(text); qc_text_accept_newline(text);)
        starts_line = true;
    if (begun_in_line && starts_line && qc_text_peek(text) == '{')
        return qc_json_expected(text, "a value", error);
    return true;
}

static bool skip_key(qc_text_stream *text, qc_error *error) {
    size_t size = 0;
    return qc_json_read_string(text, NULL, 0, &size, error) && qc_json_expect(text, ':', error);
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_NESTING
static bool skip_value(qc_text_stream *text, bool begun_in_line, int nesting, qc_error *error) {
    qc_word word;
    if (!find_value(text, begun_in_line, error))
        return false;
    bool is_object = qc_json_accept(text, '{');
    if (!is_object && !qc_json_accept(text, '['))
        return qc_json_read_scalar(text, &word, error);
    if (nesting == MAX_NESTING)
        return QC_FAIL(error, QC_ERROR_FORMAT, "values are nested deeper than the limit of %d",
                       MAX_NESTING);
    char closing = is_object ? '}' : ']';
    if (!find_value(text, begun_in_line, error))
        return false;
    if (qc_json_accept(text, closing))
        return true;
    do {
        if (is_object && !skip_key(text, error))
            return false;
        if (!skip_value(text, begun_in_line, nesting + 1, error))
            return false;
    } while (qc_json_accept(text, ','));
    return qc_json_expect(text, closing, error);
}

bool qc_json_skip_value(qc_text_stream *text, bool begun_in_line, qc_error *error) {
    return skip_value(text, begun_in_line, 0, error);
}
