/* What the fuzzers share. Each NAME.c here is one, and starts from the files in seeds/NAME/. */
#ifndef QC_TESTS_FUZZER_H
#define QC_TESTS_FUZZER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool condition) {
    if (!condition)
        abort();
}

/* The path of a file in memory, which holds these bytes until the next call. */
static inline const char *file_holding(const uint8_t *data, size_t size) {
    static int fd = -1;
    static char path[32];
    if (fd >= 0)
        close(fd);
    fd = memfd_create("input", 0);
    require(fd >= 0 && pwrite(fd, data, size, 0) == (ssize_t)size);
    snprintf(path, sizeof path, "/dev/fd/%d", fd);
    return path;
}

/* The bytes and a NUL, for free(). */
static inline char *string_holding(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    require(text != NULL);
    return memcpy(text, data, size);
}

#endif
