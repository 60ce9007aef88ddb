/* autovec.h, built for AVX2. */
#include "kernels/autovec.h"

const qc_features qc_autovec_avx2_features = QC_FEATURES_OF_THIS_FILE;

bool qc_autovec_avx2_span(const qc_span *span, const qc_results *results) {
    return crunch_span(span, results);
}
