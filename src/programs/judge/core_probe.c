#include "programs/judge/core_probe.h"

#include <math.h>

#include "base/cpu.h"

enum { UNROLLED = 64, CHAIN_STEPS = 512, NO_OP_STEPS = 4096, LOOKS = 4, SETTLING_PROBES = 16 };
static const double CALM = 0.85; /* of the probe's best speed. A shared core gives about 0.6. */

/* The compiler must hold the value in a register, and may assume nothing about it. */
#define OPAQUE(value) __asm__ volatile("" : "+r"(value))

static double additions_per_second(void) {
    uint64_t sum = 0, addend = 3;
    OPAQUE(addend); /* some cores add constants while renaming, in no cycle at all */
    const double start = qc_now();
    for (int step = 0; step < CHAIN_STEPS; step++) {
#pragma GCC unroll 64
        for (int i = 0; i < UNROLLED; i++) {
            sum += addend;
            OPAQUE(sum);
        }
    }
    return CHAIN_STEPS * UNROLLED / (qc_now() - start);
}

__attribute__((noinline, aligned(64))) static double no_ops_per_second(void) {
    const double start = qc_now();
    for (int step = 0; step < NO_OP_STEPS; step++) {
#pragma GCC unroll 64
        for (int i = 0; i < UNROLLED; i++)
            __asm__ volatile("nop");
    }
    return NO_OP_STEPS * UNROLLED / (qc_now() - start);
}

/* An interrupt is not a shared core, so a look is the better of two attempts. A neighbour's pause
 * is not an idle one, so the worst look counts. */
qc_core_speed qc_probe_core(void) {
    double clock_hz = 0, no_ops = INFINITY;
    for (int look = 0; look < LOOKS; look++) {
        clock_hz = fmax(clock_hz, additions_per_second());
        no_ops = fmin(no_ops, fmax(no_ops_per_second(), no_ops_per_second()));
    }
    return (qc_core_speed){clock_hz, no_ops / clock_hz};
}

/* Children inherit the core. If there is no other, the thread stays where it is. */
static void move_to_next_core(const cpu_set_t *allowed) {
    size_t core = (size_t)sched_getcpu();
    do
        core = (core + 1) % CPU_SETSIZE;
    while (CPU_COUNT(allowed) > 0 && !CPU_ISSET(core, allowed));
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    (void)sched_setaffinity(0, sizeof one, &one);
}

bool qc_is_core_calm(qc_core_search *search) {
    const double speed = qc_probe_core().no_ops_per_cycle;
    search->best_speed = QC_MAX(search->best_speed, speed);
    return speed >= CALM * search->best_speed;
}

/* A core that has just woken needs a few probes to settle. */
static bool try_next_core(qc_core_search *search) {
    move_to_next_core(&search->allowed);
    for (int i = 0; i < SETTLING_PROBES; i++)
        qc_is_core_calm(search);
    return qc_is_core_calm(search);
}

qc_core_search qc_start_core_search(double spare_seconds) {
    qc_core_search search = {.spare_seconds = spare_seconds};
    (void)sched_getaffinity(0, sizeof search.allowed, &search.allowed);
    return search;
}

void qc_survey_cores(qc_core_search *search, double seconds) {
    for (const double end = qc_now() + seconds; qc_now() < end;)
        try_next_core(search);
}

void qc_await_calm_core(qc_core_search *search) {
    if (qc_is_core_calm(search))
        return;
    const double end = qc_now() + search->spare_seconds;
    while (qc_now() < end && !try_next_core(search))
        continue;
    search->spare_seconds = end - qc_now();
}
