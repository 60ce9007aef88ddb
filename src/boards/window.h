/* An input's bytes, a window at a time. UTF-16 becomes UTF-8 on the way in. */
#ifndef QC_BOARDS_WINDOW_H
#define QC_BOARDS_WINDOW_H

#include "io/input.h"
#include "text/utf16.h"

enum { QC_WINDOW_END = -1, QC_WINDOW_BYTES = 1 << 16 };

typedef struct qc_window {
    const uint8_t *at, *end; /* what is unread */
    qc_input *input;
    qc_error failure; /* a failed read looks like the end, so check this before trusting an end */
    qc_utf16_decoder utf16;
    uint8_t bytes[QC_WINDOW_BYTES], decoded[2 * QC_WINDOW_BYTES];
} qc_window;

/* `window` must be zeroed. Fills it, and skips a byte-order mark. */
void qc_window_start(qc_window *window, qc_input *input);

/* Replaces the used-up bytes. False at the end. */
bool qc_window_refill(qc_window *window);

static inline int qc_window_peek(qc_window *window) {
    return window->at < window->end || qc_window_refill(window) ? *window->at : QC_WINDOW_END;
}

static inline bool qc_window_is_at_line_end(qc_window *window) {
    const int byte = qc_window_peek(window);
    return byte == '\n' || byte == '\r' || byte == QC_WINDOW_END;
}

static inline void qc_window_skip(qc_window *window, int byte) {
    if (qc_window_peek(window) == byte)
        window->at++;
}

#endif
