/* Prints numbers several times faster than printf, which matters at a billion lines a minute. */
#ifndef QC_FORMATS_DECIMAL_H
#define QC_FORMATS_DECIMAL_H

#include <stdint.h>
#include <string.h>

/* Room that one number and its separator may need, scribbles past their end included. */
enum { QC_DECIMAL_ROOM = 11 };

/* For 0 to 999: three digits in the low bytes, and on top how many of them are leading zeros. */
extern const uint32_t qc_digit_triples[1000];

static inline char *qc_put_leading_triple(char *to, uint32_t value) {
    uint32_t triple = qc_digit_triples[value], zeros = triple >> 24;
    triple >>= 8 * zeros;
    memcpy(to, &triple, sizeof triple);
    return to + (3 - zeros);
}

static inline char *qc_put_triple(char *to, uint32_t value) {
    memcpy(to, &qc_digit_triples[value], sizeof *qc_digit_triples);
    return to + 3;
}

/* Writes a value under 10^9, which every count and coordinate is, then `separator`. Returns the
 * new end. */
static inline char *qc_put_decimal(char *to, uint32_t value, char separator) {
    if (value < 1000) {
        to = qc_put_leading_triple(to, value);
    } else {
        uint32_t thousands = value / 1000;
        to = thousands < 1000
                 ? qc_put_leading_triple(to, thousands)
                 : qc_put_triple(qc_put_leading_triple(to, thousands / 1000), thousands % 1000);
        to = qc_put_triple(to, value % 1000);
    }
    *to = separator;
    return to + 1;
}

#endif
