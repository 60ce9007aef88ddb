#include "boards/window.h"

#include <string.h>

bool qc_window_refill(qc_window *window) {
    size_t got = 0;
    if (window->failure.status != QC_OK ||
        !qc_input_read(window->input, window->bytes, sizeof window->bytes, &got, &window->failure))
        got = 0;
    window->at = window->bytes;
    window->end = window->bytes + got;
    return got > 0;
}

void qc_window_start(qc_window *window, qc_input *input) {
    window->input = input;
    qc_window_refill(window);
    if (window->end - window->at >= 3 && memcmp(window->at, "\xEF\xBB\xBF", 3) == 0)
        window->at += 3;
}
