/* Text from an input, a byte or a window at a time, in fixed memory however long a line is.
 * UTF-16 is narrowed on the way in. */
#ifndef QC_FORMATS_TEXT_STREAM_H
#define QC_FORMATS_TEXT_STREAM_H

#include "formats/number.h"
#include "io/input.h"

enum { QC_TEXT_END = -1, QC_TEXT_WINDOW = 64 << 10, QC_TEXT_MARGIN = 64 };

typedef enum qc_text_encoding { QC_BYTES, QC_UTF16_LE, QC_UTF16_BE } qc_text_encoding;

typedef struct qc_text_stream {
    const uint8_t *at, *end; /* the unread part of the window */
    uint64_t line;           /* of `at`, from 1 */
    qc_input *input;
    qc_text_encoding encoding;
    qc_error failure; /* a failed read looks like the end, so check this before trusting an end */
    /* The margins let vector loads stray past either side of the window. */
    uint8_t storage[QC_TEXT_MARGIN + QC_TEXT_WINDOW + QC_TEXT_MARGIN];
} qc_text_stream;

/* `stream` must be zeroed. Fills the first window, and skips a byte-order mark. */
void qc_text_start(qc_text_stream *stream, qc_input *input);

/* Replaces the used-up window. False at the end. */
bool qc_text_refill(qc_text_stream *stream);

static inline int qc_text_peek(qc_text_stream *stream) {
    return stream->at < stream->end || qc_text_refill(stream) ? *stream->at : QC_TEXT_END;
}

static inline bool qc_text_accept(qc_text_stream *stream, int byte) {
    bool found = qc_text_peek(stream) == byte;
    stream->at += found;
    return found;
}

static inline bool qc_is_blank(int byte) {
    return byte == ' ' || byte == '\t';
}

static inline bool qc_ends_line(int byte) {
    return byte == '\n' || byte == '\r' || byte == QC_TEXT_END;
}

/* Returns the first byte after the blanks. */
static inline int qc_text_skip_blanks(qc_text_stream *stream) {
    while (qc_is_blank(qc_text_peek(stream)))
        stream->at++;
    return qc_text_peek(stream);
}

/* Steps over LF, CRLF or CR, if one is next. */
static inline bool qc_text_accept_newline(qc_text_stream *stream) {
    bool found = qc_text_accept(stream, '\r');
    found |= qc_text_accept(stream, '\n');
    stream->line += found;
    return found;
}

/* Returns the first byte after the blanks and newlines. */
int qc_text_skip_space(qc_text_stream *stream);

/* Stops before the newline. */
void qc_text_skip_line(qc_text_stream *stream);

/* Reads up to a blank or the end of the line, or until the word is full. */
void qc_text_word(qc_text_stream *stream, qc_word *word);

/* Reads a whole number that ends at a blank or at the end of the line. */
bool qc_text_number(qc_text_stream *stream, int64_t *value, qc_error *error);

#endif
