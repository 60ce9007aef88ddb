#include "check/outcome.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/piece.h"

void qc_outcome_describe(const qc_outcome *outcome, char *text, size_t size) {
    int32_t got = (int32_t)outcome->got; /* HackerRank's function returns an int */
    switch (outcome->fault) {
    case QC_RIGHT:
        snprintf(text, size, "ok");
        break;
    case QC_WRONG_COUNT:
        snprintf(text, size, "wrong answer: it gives %" PRId32 " but the count is %" PRIu32, got,
                 outcome->expected);
        break;
    case QC_WRONG_REACH:
        snprintf(text, size, "wrong answer: it gives %" PRId32 " but the %s reach is %" PRIu32, got,
                 qc_compass_point(qc_queen.steps[outcome->detail]), outcome->expected);
        break;
    case QC_NO_COUNT:
        snprintf(text, size, "wrong answer: it stores no count, which should be %" PRIu32,
                 outcome->expected);
        break;
    case QC_REFUSED:
        snprintf(text, size, "refused legal cases, with status %d", outcome->detail);
        break;
    case QC_CRASHED:
        snprintf(text, size, "crashed with signal %d (%s)", outcome->detail,
                 strsignal(outcome->detail));
        break;
    case QC_EXITED:
        snprintf(text, size, "ended the process, with status %d", outcome->detail);
        break;
    case QC_TIMED_OUT:
        snprintf(text, size, "timed out: it hangs, or needs a longer --timeout");
        break;
    }
}
