#include "formats/number.h"

#include <string.h>

typedef struct scanner {
    const uint8_t *at, *end;
    bool overflowed;
} scanner;

bool qc_word_is(const qc_word *word, const char *text) {
    return word->length == strlen(text) && memcmp(word->bytes, text, word->length) == 0;
}

void qc_error_append_word(qc_error *error, const qc_word *word) {
    qc_error_append(error, "'");
    for (const uint8_t *byte = word->bytes; byte < word->bytes + word->length; byte++)
        qc_error_append(error, *byte >= ' ' && *byte <= '~' ? "%c" : "\\x%02X", *byte);
    qc_error_append(error, word->length == QC_LONGEST_WORD ? "...'" : "'");
}

static bool accept(scanner *text, int byte) {
    bool found = text->at < text->end && *text->at == byte;
    text->at += found;
    return found;
}

static bool accept_minus(scanner *text) {
    return !accept(text, '+') && accept(text, '-');
}

/* Appends digits to `value`, except that trailing zeros are only counted, in `zeros`. Returns how
 * many digits there were. */
static int64_t scan_digits(scanner *text, int64_t *value, int64_t *zeros) {
    const uint8_t *start = text->at;
    for (; text->at < text->end && *text->at >= '0' && *text->at <= '9'; text->at++) {
        ++*zeros;
        if (*text->at == '0')
            continue;
        for (; *zeros > 0; --*zeros)
            text->overflowed |= __builtin_mul_overflow(*value, 10, value);
        text->overflowed |= __builtin_add_overflow(*value, *text->at - '0', value);
    }
    return text->at - start;
}

static void scale(scanner *text, int64_t *value, int64_t zeros) {
    for (; zeros > 0 && *value != 0 && !text->overflowed; zeros--)
        text->overflowed = __builtin_mul_overflow(*value, 10, value);
}

static bool refuse(const qc_word *word, qc_status status, const char *before, const char *after,
                   qc_error *error) {
    qc_error_set(error, status, "%s", before);
    qc_error_append_word(error, word);
    qc_error_append(error, "%s", after);
    return false;
}

bool qc_parse_whole(const qc_word *word, int64_t *value, qc_error *error) {
    scanner text = {word->bytes, word->bytes + word->length, word->length == QC_LONGEST_WORD};
    int64_t zeros = 0, exponent = 0, exponent_zeros = 0;
    *value = 0;
    bool negative = accept_minus(&text);
    int64_t digits = scan_digits(&text, value, &zeros);
    int64_t decimals = accept(&text, '.') ? scan_digits(&text, value, &zeros) : 0;
    bool has_exponent = accept(&text, 'e') || accept(&text, 'E');
    bool shrinks = has_exponent && accept_minus(&text);
    bool well_formed =
        digits > 0 && (!has_exponent || scan_digits(&text, &exponent, &exponent_zeros) > 0);
    scale(&text, &exponent, exponent_zeros);
    exponent = text.overflowed ? 0 : QC_MIN(exponent, 1000);
    zeros += (shrinks ? -exponent : exponent) - decimals;

    if (well_formed && text.at == text.end && decimals == 3 && digits <= 3 && !has_exponent &&
        *value != 0)
        return refuse(word, QC_ERROR_FORMAT, "",
                      " could be in thousands or have decimals: write it without the dot", error);
    if (!well_formed || text.at < text.end || (zeros < 0 && *value != 0))
        return refuse(word, QC_ERROR_FORMAT, "expected a whole number but found ", "", error);
    scale(&text, value, zeros);
    /* Half the range, so that shifting the origin cannot overflow. */
    if (text.overflowed || *value > INT64_MAX / 2)
        return refuse(word, QC_ERROR_CASE, "a number is far past the limits: ", "", error);
    *value = negative ? -*value : *value;
    return true;
}
