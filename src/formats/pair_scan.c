#include "formats/pair_scan.h"

#include "core/cpu.h"

/* Steps over a number and the blanks after it. NULL if there is none, or if it is too long. */
static const uint8_t *scan_number(const uint8_t *text, const uint8_t *end, int32_t *number) {
    const uint8_t *start = text;
    for (*number = 0; text < end && *text >= '0' && *text <= '9'; text++) {
        if (text - start == 8)
            return NULL;
        *number = 10 * *number + (*text - '0');
    }
    if (text == start)
        return NULL;
    while (text < end && (*text == ' ' || *text == '\t'))
        text++;
    return text;
}

size_t qc_scan_pairs(const uint8_t **at, const uint8_t *end, qc_pair *pairs) {
#ifdef __x86_64__
    if (qc_cpu_has_avx2() && __builtin_cpu_supports("bmi2"))
        return qc_scan_pairs_avx2(at, end, pairs);
#endif
    size_t count = 0;
    for (; count < QC_SCAN_PAIRS; count++) {
        const uint8_t *text = scan_number(*at, end, &pairs[count].first);
        text = text ? scan_number(text, end, &pairs[count].second) : NULL;
        if (text && text < end && *text == '\r')
            text++;
        if (!text || text == end || *text != '\n')
            break;
        *at = text + 1;
    }
    return count;
}
