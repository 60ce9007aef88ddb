#include "formats/text_stream.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 40 };

bool qc_text_refill(qc_text_stream *stream) {
    uint8_t *window = stream->storage + QC_TEXT_MARGIN;
    size_t got = 0;
    if (stream->failure.status != QC_OK ||
        !qc_input_read(stream->input, window, QC_TEXT_WINDOW, &got, &stream->failure))
        got = 0;
    stream->at = window;
    stream->end = window + got;
    return got > 0;
}

void qc_text_start(qc_text_stream *stream, qc_input *input) {
    stream->input = input;
    stream->line = 1;
    qc_text_refill(stream);
    if (stream->end - stream->at >= 3 && memcmp(stream->at, "\xEF\xBB\xBF", 3) == 0)
        stream->at += 3;
}

/* Quotes a word so that no byte of it can act on a terminal. */
static void append_word(qc_error *error, const uint8_t *word, size_t length) {
    qc_error_append(error, "'");
    for (size_t i = 0; i < length; i++)
        qc_error_append(error, word[i] >= ' ' && word[i] <= '~' ? "%c" : "\\x%02X", word[i]);
    qc_error_append(error, length == LONGEST_WORD ? "...'" : "'");
}

bool qc_text_number(qc_text_stream *stream, int64_t *value, qc_error *error) {
    uint8_t word[LONGEST_WORD];
    size_t length = 0;
    for (int byte;
         length < LONGEST_WORD && !qc_ends_line(byte = qc_text_peek(stream)) && !qc_is_blank(byte);
         stream->at++)
        word[length++] = (uint8_t)byte;

    size_t first_digit = length > 0 && (word[0] == '-' || word[0] == '+'), at = first_digit;
    bool too_big = length == LONGEST_WORD;
    for (*value = 0; at < length && word[at] >= '0' && word[at] <= '9'; at++)
        too_big |= __builtin_mul_overflow(*value, 10, value) ||
                   __builtin_add_overflow(*value, word[at] - '0', value);
    bool is_number = at > first_digit && at == length;
    if (is_number && !too_big) {
        *value = word[0] == '-' ? -*value : *value;
        return true;
    }
    if (is_number)
        qc_error_set(error, QC_ERROR_CASE, "a number is far past the limits: ");
    else
        qc_error_set(error, QC_ERROR_FORMAT, "expected a whole number but found ");
    append_word(error, word, length);
    return false;
}
