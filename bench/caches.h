/* How much data the caches can hold, and so how much it takes to measure memory instead. */
#ifndef QC_BENCH_CACHES_H
#define QC_BENCH_CACHES_H

#include <sched.h>
#include <stddef.h>

/* The sum of the last-level caches that this many threads can be using at once, when they may run
 * on any of `cores`. `directory` is like /sys/devices/system/cpu. Returns 0 if it does not say. */
size_t last_level_bytes(const char *directory, const cpu_set_t *cores, int threads);

#endif
