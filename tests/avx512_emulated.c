/* The avx512 kernel over SIMDe, for testing on CPUs without AVX-512. The linker puts it in the real
 * one's place. Debian's SIMDe lacks a few intrinsics, which get plain stand-ins. */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#include <string.h>

static inline uint32_t equal_words(simde__m512i a, simde__m512i b) {
    uint16_t left[32], right[32];
    memcpy(left, &a, sizeof left);
    memcpy(right, &b, sizeof right);
    uint32_t mask = 0;
    for (int i = 0; i < 32; i++)
        mask |= (uint32_t)(left[i] == right[i]) << i;
    return mask;
}

static inline simde__m512i shuffle_parts(simde__m512i a, simde__m512i b, int choice) {
    uint8_t from[2][4][16], to[4][16];
    memcpy(from[0], &a, sizeof a);
    memcpy(from[1], &b, sizeof b);
    for (int part = 0; part < 4; part++)
        memcpy(to[part], from[part / 2][choice >> 2 * part & 3], 16);
    return simde_mm512_loadu_si512(to);
}

#undef _mm512_cmpeq_epi16_mask
#undef _mm512_shuffle_i64x2
#define _mm512_cmpeq_epi16_mask equal_words // NOLINT(bugprone-reserved-identifier)
#define _mm512_shuffle_i64x2 shuffle_parts  // NOLINT(bugprone-reserved-identifier)

#define QC_EMULATED_INTRINSICS
#include "kernels/avx512.c" // NOLINT(bugprone-suspicious-include)

bool __wrap_qc_cpu_has_avx512(void);  // NOLINT(bugprone-reserved-identifier)
bool __wrap_qc_cpu_has_avx512(void) { // NOLINT(bugprone-reserved-identifier)
    return true;
}
