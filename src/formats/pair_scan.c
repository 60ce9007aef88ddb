/* As in simdjson, each class of byte becomes a 64-bit mask, and arithmetic on the masks checks a
 * dozen lines at once. Only SSE2 is used, which every x86-64 CPU has. */
#include "formats/pair_scan.h"

#include "core/compiler.h"

enum { STRIDE = 64, MOST_LINES = STRIDE / 4 };

typedef struct classes {
    uint64_t digits, blanks, returns, newlines;
} classes;

#ifdef __SSE2__
#include <emmintrin.h>

QC_INLINE uint64_t bits_of(__m128i matches, size_t at) {
    return (uint64_t)(unsigned)_mm_movemask_epi8(matches) << at;
}

QC_INLINE __m128i equals(__m128i bytes, char byte) {
    return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte));
}

QC_INLINE classes classify(const uint8_t *text) {
    classes found = {0};
    for (size_t at = 0; at < STRIDE; at += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)(text + at));
        __m128i nine_at_top = _mm_add_epi8(bytes, _mm_set1_epi8(INT8_MAX - '9'));
        found.digits |= bits_of(_mm_cmpgt_epi8(nine_at_top, _mm_set1_epi8(INT8_MAX - 10)), at);
        found.blanks |= bits_of(_mm_or_si128(equals(bytes, ' '), equals(bytes, '\t')), at);
        found.returns |= bits_of(equals(bytes, '\r'), at);
        found.newlines |= bits_of(equals(bytes, '\n'), at);
    }
    return found;
}

/* Each number is the digits at the end of 8 bytes. Whatever comes before its last non-digit is
 * masked, then neighbouring digits are merged into twos, fours and eights. */
QC_INLINE void convert(const uint8_t *first_end, const uint8_t *second_end, qc_pair *pair) {
    __m128i bytes = _mm_unpacklo_epi64(_mm_loadl_epi64((const __m128i *)(first_end - 8)),
                                       _mm_loadl_epi64((const __m128i *)(second_end - 8)));
    __m128i earlier = _mm_cmplt_epi8(bytes, _mm_set1_epi8('0'));
    earlier = _mm_or_si128(earlier, _mm_srli_epi64(earlier, 8));
    earlier = _mm_or_si128(earlier, _mm_srli_epi64(earlier, 16));
    earlier = _mm_or_si128(earlier, _mm_srli_epi64(earlier, 32));
    __m128i digits = _mm_andnot_si128(earlier, _mm_and_si128(bytes, _mm_set1_epi8(0x0F)));
    __m128i twos = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
    __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
    __m128i eights = _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10000));
    _mm_storel_epi64((__m128i *)pair, eights);
}

#else

QC_INLINE classes classify(const uint8_t *text) {
    classes found = {0};
    for (size_t at = 0; at < STRIDE; at++) {
        found.digits |= (uint64_t)(text[at] >= '0' && text[at] <= '9') << at;
        found.blanks |= (uint64_t)(text[at] == ' ' || text[at] == '\t') << at;
        found.returns |= (uint64_t)(text[at] == '\r') << at;
        found.newlines |= (uint64_t)(text[at] == '\n') << at;
    }
    return found;
}

QC_INLINE int32_t number_before(const uint8_t *end) {
    int32_t value = 0;
    for (int32_t weight = 1; *--end >= '0' && *end <= '9'; weight *= 10)
        value += weight * (*end - '0');
    return value;
}

QC_INLINE void convert(const uint8_t *first_end, const uint8_t *second_end, qc_pair *pair) {
    *pair = (qc_pair){number_before(first_end), number_before(second_end)};
}

#endif

/* Bit i is the parity of bits 0 to i. */
QC_INLINE uint64_t running_parity(uint64_t bits) {
    for (int shift = 1; shift < 64; shift *= 2)
        bits ^= bits << shift;
    return bits;
}

/* The lowest bit, if any, is in the first line that is unusual. */
QC_INLINE uint64_t find_oddities(classes is, uint64_t number_ends) {
    uint64_t gaps = is.blanks | is.returns, line_starts = is.newlines << 1 | 1;
    uint64_t long_runs = is.digits & is.digits >> 1;
    long_runs &= long_runs >> 2;
    long_runs &= long_runs >> 4 & is.digits >> 8;

    /* An added bit carries through a run of ones, and so finds the next thing of another kind. */
    uint64_t in_pair = running_parity(number_ends);
    uint64_t line_heads = (gaps + line_starts) & ~gaps;
    uint64_t after_pairs = (gaps + (number_ends & ~in_pair)) & ~gaps;
    return ~(is.digits | gaps | is.newlines) | (is.returns & ~(is.newlines >> 1)) | long_runs |
           (line_heads & is.newlines) | (after_pairs ^ is.newlines);
}

size_t qc_scan_pairs(const uint8_t **at, const uint8_t *end, qc_pair *pairs, size_t capacity) {
    const uint8_t *text = *at;
    qc_pair *next = pairs;
    while ((size_t)(next - pairs) + MOST_LINES <= capacity) {
        classes is = classify(text);
        uint64_t number_ends = is.digits << 1 & ~is.digits;
        uint64_t oddities = find_oddities(is, number_ends);
        if (QC_UNLIKELY(end - text < STRIDE))
            oddities |= 1ULL << (end - text);
        uint64_t newlines = is.newlines & ~oddities & (oddities - 1);
        if (newlines == 0)
            break;

        int unused = __builtin_clzll(newlines);
        for (number_ends &= UINT64_MAX >> unused; number_ends != 0; next++) {
            const uint8_t *first_end = text + (unsigned)__builtin_ctzll(number_ends);
            number_ends &= number_ends - 1;
            convert(first_end, text + (unsigned)__builtin_ctzll(number_ends), next);
            number_ends &= number_ends - 1;
        }
        text += STRIDE - unused;
    }
    *at = text;
    return (size_t)(next - pairs);
}
