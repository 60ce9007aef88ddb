/* Facts about the CPU that this process runs on. */
#ifndef QC_CORE_CPU_H
#define QC_CORE_CPU_H

#include "core/error.h"

enum { QC_MAX_THREADS = 4096 };

/* True only if the operating system also saves the registers. */
bool qc_cpu_has_avx2(void);
bool qc_cpu_has_avx512(void); /* F and BW */

/* The CPU quota in cores, rounded up, or 0 if there is none. `membership` is a file like
 * /proc/self/cgroup, and `mount` a directory like /sys/fs/cgroup. */
int qc_cgroup_quota(const char *membership, const char *mount);

/* The same for this process. */
int qc_own_quota(void);

/* OMP_NUM_THREADS, else the smaller of the affinity mask and the cgroup quota. */
int qc_default_threads(void);

/* Turns a public function's `threads` into a number to start. */
bool qc_resolve_threads(int *threads, qc_error *error);

/* Seconds on a clock that never steps back. */
double qc_now(void);

#endif
