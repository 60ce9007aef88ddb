#include "check/plugin.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool qc_plugin_load(qc_plugin *plugin, const char *path, qc_error *error) {
    char file[PATH_MAX]; /* without a slash, dlopen would search the system's directories */
    if (snprintf(file, sizeof file, "%s%s", strchr(path, '/') ? "" : "./", path) >= PATH_MAX)
        return QC_FAIL(error, QC_ERROR_IO, "cannot load the plug-in: its path is too long");
    *plugin = (qc_plugin){.library = dlopen(file, RTLD_NOW | RTLD_LOCAL)};
    if (!plugin->library)
        return QC_FAIL(
            error, QC_ERROR_IO,
            "cannot load the plug-in: %s (build one with 'cc -O3 -shared -fPIC mine.c -o "
            "mine.so')",
            dlerror());

    /* ISO C has no cast from an object pointer to a function pointer. */
    void *batch = dlsym(plugin->library, "qc_plugin_count");
    void *single = batch ? NULL : dlsym(plugin->library, "queensAttack");
    memcpy(&plugin->batch, &batch, sizeof batch);
    memcpy(&plugin->single, &single, sizeof single);
    if (batch || single)
        return true;
    qc_plugin_unload(plugin);
    return QC_FAIL(error, QC_ERROR_FORMAT,
                   "%s: exports neither qc_plugin_count nor queensAttack (it must not be static, "
                   "and in C++ it must be extern \"C\")",
                   path);
}

void qc_plugin_unload(qc_plugin *plugin) {
    if (plugin->library)
        dlclose(plugin->library);
    *plugin = (qc_plugin){0};
}

size_t qc_plugin_argument_bytes(const qc_plugin *plugin, size_t obstacles) {
    return plugin->batch ? 0 : obstacles * (sizeof(int *) + 2 * sizeof(int));
}

void qc_plugin_prepare(const qc_plugin *plugin, const qc_span *plain, void *arguments) {
    size_t obstacles = plugin->batch ? 0 : (size_t)plain->offsets[plain->cases];
    int **pointers = arguments;
    int *pair = (int *)(pointers + obstacles);
    for (size_t j = 0; j < obstacles; j++, pair += 2) {
        pointers[j] = pair;
        pair[0] = qc_lane_get(plain->rows, j, 4);
        pair[1] = qc_lane_get(plain->cols, j, 4);
    }
}

int qc_plugin_call(const qc_plugin *plugin, const qc_span *plain, void *arguments, uint32_t *counts,
                   unsigned seconds) {
    const int32_t *n = plain->n, *queen_row = plain->queen_row, *queen_col = plain->queen_col;
    if (plugin->batch) {
        if (seconds)
            alarm(seconds);
        return plugin->batch(plain->cases, n, queen_row, queen_col, plain->rows, plain->cols,
                             plain->offsets, counts);
    }
    for (size_t i = 0; i < plain->cases; i++) {
        int k = (int)qc_span_k(plain, i);
        if (seconds)
            alarm(seconds);
        counts[i] = (uint32_t)plugin->single(n[i], k, queen_row[i], queen_col[i], k, 2,
                                             (int **)arguments + plain->offsets[i]);
    }
    return 0;
}
