#include "caches.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 64 };

typedef struct cache {
    long level;
    size_t bytes;
    size_t first_core; /* of those that share it, which tells it from the others of its level */
} cache;

static bool read_fact(const char *directory, size_t core, int index, const char *name,
                      char line[LINE_SIZE]) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/cpu%zu/cache/index%d/%s", directory, core, index, name) >=
        (int)sizeof path)
        return false;
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool found = fgets(line, LINE_SIZE, file) != NULL;
    fclose(file);
    return found;
}

static cache last_cache_of(const char *directory, size_t core) {
    cache last = {0};
    char type[LINE_SIZE], level[LINE_SIZE], kibibytes[LINE_SIZE], sharers[LINE_SIZE];
    for (int index = 0; read_fact(directory, core, index, "type", type); index++) {
        bool described = read_fact(directory, core, index, "level", level) &&
                         read_fact(directory, core, index, "size", kibibytes) &&
                         read_fact(directory, core, index, "shared_cpu_list", sharers);
        if (!described || strcmp(type, "Instruction\n") == 0)
            continue;
        cache found = {strtol(level, NULL, 10), strtoul(kibibytes, NULL, 10) << 10,
                       strtoul(sharers, NULL, 10)};
        if (found.level > last.level)
            last = found;
    }
    return last;
}

static int larger_first(const void *left, const void *right) {
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    return (a < b) - (a > b);
}

size_t last_level_bytes(const char *directory, const cpu_set_t *cores, int threads) {
    size_t by_first_core[CPU_SETSIZE] = {0}, sum = 0;
    for (size_t core = 0; core < CPU_SETSIZE; core++) {
        cache last = CPU_ISSET(core, cores) ? last_cache_of(directory, core) : (cache){0};
        if (last.bytes > 0 && last.first_core < CPU_SETSIZE)
            by_first_core[last.first_core] = last.bytes;
    }
    qsort(by_first_core, CPU_SETSIZE, sizeof *by_first_core, larger_first);
    for (int i = 0; i < threads && i < CPU_SETSIZE; i++)
        sum += by_first_core[i];
    return sum;
}
