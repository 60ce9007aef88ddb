/* autovec.h, built for any CPU. */
#include "kernels/autovec.h"

bool qc_autovec_span(const qc_span *span, const qc_results *results) {
    return crunch_span(span, results);
}
