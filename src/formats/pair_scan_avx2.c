/* As in simdjson, each class of byte becomes a 64-bit mask, and arithmetic on the masks checks a
 * dozen lines at once. A second pass then converts the numbers. */
#include "formats/pair_scan.h"

#include <immintrin.h>
#include <stdbool.h>
#include <string.h>

#include "core/compiler.h"

enum { STRIDE = 64, ENDS_AT_ONCE = 12 };

typedef struct classes {
    uint64_t digits, blanks, returns, newlines;
} classes;

QC_INLINE uint64_t bits_of(__m256i matches, size_t at) {
    return (uint64_t)(unsigned)_mm256_movemask_epi8(matches) << at;
}

QC_INLINE __m256i equals(__m256i bytes, char byte) {
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte));
}

QC_INLINE classes classify(const uint8_t *text) {
    classes found = {0};
    for (size_t at = 0; at < STRIDE; at += sizeof(__m256i)) {
        __m256i bytes = _mm256_loadu_si256((const __m256i *)(text + at));
        __m256i nine_at_top = _mm256_add_epi8(bytes, _mm256_set1_epi8(INT8_MAX - '9'));
        found.digits |=
            bits_of(_mm256_cmpgt_epi8(nine_at_top, _mm256_set1_epi8(INT8_MAX - 10)), at);
        found.blanks |= bits_of(_mm256_or_si256(equals(bytes, ' '), equals(bytes, '\t')), at);
        found.returns |= bits_of(equals(bytes, '\r'), at);
        found.newlines |= bits_of(equals(bytes, '\n'), at);
    }
    return found;
}

QC_INLINE __m128i load_two_before(const uint8_t *text, const uint32_t *ends) {
    return _mm_unpacklo_epi64(_mm_loadl_epi64((const __m128i *)(text + ends[0] - 8)),
                              _mm_loadl_epi64((const __m128i *)(text + ends[1] - 8)));
}

/* Each number is the digits at the end of 8 bytes. Whatever comes before its last non-digit is
 * masked, then neighbouring digits are merged into twos and fours. */
QC_INLINE __m256i halves_of_four(const uint8_t *text, const uint32_t *low, const uint32_t *high) {
    __m256i bytes = _mm256_set_m128i(load_two_before(text, high), load_two_before(text, low));
    __m256i earlier = _mm256_cmpgt_epi8(_mm256_set1_epi8('0'), bytes);
    earlier = _mm256_or_si256(earlier, _mm256_srli_epi64(earlier, 8));
    earlier = _mm256_or_si256(earlier, _mm256_srli_epi64(earlier, 16));
    earlier = _mm256_or_si256(earlier, _mm256_srli_epi64(earlier, 32));
    __m256i digits = _mm256_subs_epu8(bytes, _mm256_or_si256(earlier, _mm256_set1_epi8('0')));
    __m256i twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    return _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
}

QC_INLINE void convert_four_pairs(const uint8_t *text, const uint32_t *ends, qc_pair *pairs) {
    __m256i halves = _mm256_packs_epi32(halves_of_four(text, ends, ends + 4),
                                        halves_of_four(text, ends + 2, ends + 6));
    _mm256_storeu_si256((__m256i *)pairs,
                        _mm256_madd_epi16(halves, _mm256_set1_epi32(1 << 16 | 10000)));
}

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

/* Notes where each number ends. Writing a few too many is cheaper than a mispredicted branch. */
QC_INLINE uint32_t *note_ends(uint32_t *next, uint32_t base, uint64_t ends) {
    uint32_t *after = next + __builtin_popcountll(ends);
    do {
#pragma GCC unroll 12
        for (size_t i = 0; i < ENDS_AT_ONCE; i++, ends &= ends - 1)
            *next++ = base + (uint32_t)_tzcnt_u64(ends);
    } while (next < after);
    return after;
}

size_t qc_scan_pairs_avx2(const uint8_t **at, const uint8_t *end, qc_pair *pairs) {
    const uint8_t *const start = *at, *text = start;
    uint32_t ends[2 * QC_SCAN_PAIRS + ENDS_AT_ONCE], *next = ends;
    while (next + STRIDE / 2 <= ends + 2 * QC_SCAN_PAIRS) {
        classes is = classify(text);
        uint64_t number_ends = is.digits << 1 & ~is.digits;
        uint64_t oddities = find_oddities(is, number_ends);
        if (QC_UNLIKELY(end - text < STRIDE))
            oddities |= 1ULL << (end - text);
        /* With a branch here, the next stride's start does not wait for these checks. */
        uint64_t newlines = is.newlines;
        bool is_last = newlines == 0 || oddities << __builtin_clzll(newlines) != 0;
        if (QC_UNLIKELY(is_last)) {
            newlines &= ~oddities & (oddities - 1);
            if (newlines == 0)
                break;
        }
        int unused = __builtin_clzll(newlines);
        next = note_ends(next, (uint32_t)(text - start), number_ends & UINT64_MAX >> unused);
        text += STRIDE - unused;
    }
    size_t count = (size_t)(next - ends) / 2;
    memset(next, 0, 6 * sizeof *next); /* so that a short last step reads within the text */
    for (size_t i = 0; i < count; i += 4)
        convert_four_pairs(start, ends + 2 * i, pairs + i);
    *at = text;
    return count;
}
