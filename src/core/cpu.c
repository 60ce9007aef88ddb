#include "core/cpu.h"

#include <limits.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __x86_64__
#define X86_HAS(feature) __builtin_cpu_supports(feature)
#else
#define X86_HAS(feature) false
#endif

bool qc_cpu_has_avx2(void) {
    return X86_HAS("avx2");
}

bool qc_cpu_has_avx512(void) {
    return X86_HAS("avx512bw");
}

/* Reads up to two numbers. A missing file, or a word such as "max", gives zeros. */
static void read_numbers(const char *directory, const char *name, long long numbers[2]) {
    char path[PATH_MAX], line[64];
    numbers[0] = numbers[1] = 0;
    if (snprintf(path, sizeof path, "%s/%s", directory, name) >= (int)sizeof path)
        return;
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    if (fgets(line, sizeof line, file)) {
        char *rest = NULL;
        numbers[0] = strtoll(line, &rest, 10);
        numbers[1] = strtoll(rest, NULL, 10);
    }
    fclose(file);
}

static int quota_of_group(const char *directory, bool version_2) {
    long long limit[2], period[2];
    read_numbers(directory, version_2 ? "cpu.max" : "cpu.cfs_quota_us", limit);
    if (limit[0] > 0 && !version_2) {
        read_numbers(directory, "cpu.cfs_period_us", period);
        limit[1] = period[0];
    }
    if (limit[0] <= 0 || limit[1] <= 0)
        return 0;
    return (int)QC_MIN((limit[0] - 1) / limit[1] + 1, QC_MAX_THREADS);
}

static int tighter(int quota, int other) {
    return quota == 0 || (other != 0 && other < quota) ? other : quota;
}

/* A group is also bound by each group above it. */
static int quota_along_path(const char *mount, const char *group, bool version_2) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s%s%s/", mount, version_2 ? "" : "/cpu",
                 strcmp(group, "/") == 0 ? "" : group) >= (int)sizeof path)
        return 0;
    int quota = 0;
    for (char *slash; (slash = strrchr(path + strlen(mount) + !version_2, '/'));) {
        *slash = '\0';
        quota = tighter(quota, quota_of_group(path, version_2));
    }
    return quota;
}

static bool lists_cpu(char *controllers) {
    char *rest = NULL;
    for (char *name = strtok_r(controllers, ",", &rest); name; name = strtok_r(NULL, ",", &rest))
        if (strcmp(name, "cpu") == 0)
            return true;
    return false;
}

int qc_cgroup_quota(const char *membership, const char *mount) {
    FILE *file = fopen(membership, "re");
    if (!file)
        return 0;
    int quota = 0;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file)) { /* "ID:CONTROLLERS:GROUP" */
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        bool version_2 = *controllers == '\0';
        if (version_2 || lists_cpu(controllers))
            quota = tighter(quota, quota_along_path(mount, group, version_2));
    }
    fclose(file);
    return quota;
}

int qc_own_quota(void) {
    return qc_cgroup_quota("/proc/self/cgroup", "/sys/fs/cgroup");
}

int qc_default_threads(void) {
    const char *setting = getenv("OMP_NUM_THREADS");
    int threads = setting && strtol(setting, NULL, 10) > 0
                      ? omp_get_max_threads()
                      : tighter(omp_get_num_procs(), qc_own_quota());
    return QC_MIN(threads, QC_MAX_THREADS);
}

bool qc_resolve_threads(int *threads, qc_error *error) {
    if (*threads < 0 || *threads > QC_MAX_THREADS)
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "the number of threads must be from 0 to %d",
                       QC_MAX_THREADS);
    if (*threads == 0)
        *threads = qc_default_threads();
    return true;
}

double qc_now(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}
