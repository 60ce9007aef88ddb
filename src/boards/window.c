#include "boards/window.h"

#include <string.h>

bool qc_window_refill(qc_window *window) {
    size_t got = 0;
    if (window->failure.status != QC_OK ||
        !qc_input_read(window->input, window->bytes, sizeof window->bytes, &got, &window->failure))
        got = 0;
    window->at = window->bytes;
    if (window->utf16.is_needed) {
        got = qc_utf16_decode(&window->utf16, window->bytes, got, window->decoded);
        window->at = window->decoded;
    }
    window->end = window->at + got;
    if (got == 0 && window->utf16.has_odd_byte && window->failure.status == QC_OK)
        qc_error_set(&window->failure, QC_ERROR_FORMAT, "the UTF-16 text is cut short");
    return got > 0;
}

void qc_window_start(qc_window *window, qc_input *input) {
    window->input = input;
    window->utf16 = qc_utf16_decoder_for(input->head, input->head_size, true);
    qc_window_refill(window);
    if (window->end - window->at >= 3 && memcmp(window->at, "\xEF\xBB\xBF", 3) == 0)
        window->at += 3;
}
