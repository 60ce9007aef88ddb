#include "formats/text_stream.h"

#include <string.h>

/* Only ASCII means anything in our formats, so the rest need only stay something else. */
static size_t narrow_utf16(qc_text_stream *stream, uint8_t *window, size_t size) {
    size_t low = stream->encoding == QC_UTF16_BE;
    for (size_t i = 0; i < size / 2; i++) {
        unsigned unit = window[2 * i + low] | (unsigned)window[2 * i + 1 - low] << 8;
        window[i] = unit < 0x80 ? (uint8_t)unit : unit == 0xFEFF || unit == 0xA0 ? ' ' : '?';
    }
    if (size % 2 != 0)
        qc_error_set(&stream->failure, QC_ERROR_FORMAT, "%s: the UTF-16 text is cut short",
                     stream->input->name);
    return size / 2;
}

bool qc_text_refill(qc_text_stream *stream) {
    qc_input *input = stream->input;
    uint8_t *window = stream->storage + QC_TEXT_MARGIN;
    size_t got = 0;
    if (stream->failure.status != QC_OK ||
        !qc_input_read(input, window, QC_TEXT_WINDOW, &got, &stream->failure))
        got = 0;
    else if (input->ended && input->position < input->size) /* text has no trailer to show it */
        qc_error_set(&stream->failure, QC_ERROR_FORMAT,
                     "%s: the file was cut while it was being read", input->name);
    if (stream->encoding != QC_BYTES)
        got = narrow_utf16(stream, window, got);
    stream->at = window;
    stream->end = window + got;
    return got > 0;
}

static qc_text_encoding encoding_of(const uint8_t *head, size_t size) {
    if (size >= 2 && (memcmp(head, "\xFF\xFE", 2) == 0 || memcmp(head, "\xFE\xFF", 2) == 0))
        return head[0] == 0xFF ? QC_UTF16_LE : QC_UTF16_BE;
    if (size >= 4 && head[0] && !head[1] && head[2] && !head[3])
        return QC_UTF16_LE;
    return size >= 4 && !head[0] && head[1] && !head[2] && head[3] ? QC_UTF16_BE : QC_BYTES;
}

void qc_text_start(qc_text_stream *stream, qc_input *input) {
    stream->input = input;
    stream->encoding = encoding_of(input->head, input->head_size);
    stream->line = 1;
    qc_text_refill(stream);
    if (stream->end - stream->at >= 3 && memcmp(stream->at, "\xEF\xBB\xBF", 3) == 0) {
        memset(stream->storage + QC_TEXT_MARGIN, ' ', 3);
        stream->at += 3;
    }
}

int qc_text_skip_space(qc_text_stream *stream) {
    do
        qc_text_skip_blanks(stream);
    while (qc_text_accept_newline(stream));
    return qc_text_peek(stream);
}

void qc_text_skip_line(qc_text_stream *stream) {
    while (!qc_ends_line(qc_text_peek(stream)))
        stream->at++;
}

void qc_text_word(qc_text_stream *stream, qc_word *word) {
    word->length = 0;
    for (int byte; word->length < QC_LONGEST_WORD && !qc_ends_line(byte = qc_text_peek(stream)) &&
                   !qc_is_blank(byte);
         stream->at++)
        qc_word_add(word, byte);
}

bool qc_text_number(qc_text_stream *stream, int64_t *value, qc_error *error) {
    qc_word word;
    qc_text_word(stream, &word);
    return qc_parse_whole(&word, value, error);
}
