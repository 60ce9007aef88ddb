#include "cli/progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/cpu.h"

static const double REDRAW_SECONDS = 0.2;
enum { NAME_COLUMNS = 32 }; /* a line that wraps cannot be redrawn */

static double next_redraw;
static bool on_screen;

bool show_progress(void *context, const qc_progress *progress) {
    (void)context;
    double now = qc_now();
    if (next_redraw == 0)
        next_redraw = now + REDRAW_SECONDS;
    if (now < next_redraw)
        return true;
    next_redraw = now + REDRAW_SECONDS;

    char percent[16] = "";
    if (progress->fraction >= 0)
        snprintf(percent, sizeof percent, "%3.0f%%, ", 100 * QC_MIN(progress->fraction, 1.0));
    size_t length = strlen(progress->name);
    fprintf(stderr, "\r%s: %s%" PRIu64 " cases\033[K",
            progress->name + (length > NAME_COLUMNS ? length - NAME_COLUMNS : 0), percent,
            progress->cases);
    on_screen = true;
    return true;
}

void clear_progress(void) {
    if (on_screen)
        fputs("\r\033[K", stderr);
    on_screen = false;
}
