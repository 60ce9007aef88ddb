#include "text/bad_position.h"

#include <string.h>

#include "formats/fields.h"

/* Nearly all ranks, with so many slashes, or with one and a piece if that will do. */
static bool is_like_board(const uint8_t *word, size_t size, bool may_be_short) {
    enum { MORE_THAN_A_DATE_HAS = 3 };
    size_t slashes = 0, pieces = 0, digits = 0;
    for (size_t i = 0; i < size; i++) {
        slashes += word[i] == '/';
        digits += word[i] >= '1' && word[i] <= '8';
        pieces += strchr("pnbrqkPNBRQK", word[i]) != NULL;
    }
    const size_t least_slashes = may_be_short && pieces > 0 ? 1 : MORE_THAN_A_DATE_HAS;
    return slashes >= least_slashes && 4 * (slashes + digits + pieces) >= 3 * size;
}

/* As pandas, R and SQL write a missing value, or as a chess engine is told the first position. */
static bool stands_for_position(const uint8_t *text, const uint8_t *end) {
    static const char *const words[] = {"", "na", "n/a", "nan", "null", "none", "positionstartpos"};
    if (end - text > 1 && strchr("-_", *text) && text[1] == *text) /* a rule under a title */
        return false;
    qc_word whole = {0};
    for (; text < end; text++)
        qc_word_add(&whole, *text);
    for (size_t i = 0; whole.length < QC_LONGEST_WORD && i < QC_COUNT_OF(words); i++)
        if (qc_name_is(&whole, words[i]))
            return true;
    return false;
}

bool qc_may_be_bad_position(const uint8_t *text, const uint8_t *end) {
    for (const uint8_t *word = text, *after; word < end; word = after + 1) {
        for (after = word; after != end && *after > ' ';)
            after++;
        if (is_like_board(word, (size_t)(after - word), word == text))
            return true;
    }
    return stands_for_position(text, end);
}
