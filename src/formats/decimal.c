#include "formats/decimal.h"

#define LEADING_ZEROS(v) ((v) < 10 ? 2U : (v) < 100 ? 1U : 0U)
#define TRIPLE(v)                                                                                  \
    (0x303030U | (v) / 100 | (v) / 10 % 10 << 8 | (v) % 10 << 16 | LEADING_ZEROS(v) << 24)
#define TEN(v)                                                                                     \
    TRIPLE(v), TRIPLE((v) + 1), TRIPLE((v) + 2), TRIPLE((v) + 3), TRIPLE((v) + 4),                 \
        TRIPLE((v) + 5), TRIPLE((v) + 6), TRIPLE((v) + 7), TRIPLE((v) + 8), TRIPLE((v) + 9)
#define FIFTY(v) TEN(v), TEN((v) + 10), TEN((v) + 20), TEN((v) + 30), TEN((v) + 40)
#define QUARTER(v) FIFTY(v), FIFTY((v) + 50), FIFTY((v) + 100), FIFTY((v) + 150), FIFTY((v) + 200)

const uint32_t qc_digit_triples[1000] = {QUARTER(0U), QUARTER(250U), QUARTER(500U), QUARTER(750U)};
