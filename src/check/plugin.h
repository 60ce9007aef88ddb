/* Loads a user's kernel, and calls it. See qcrunch/plugin.h. */
#ifndef QC_CHECK_PLUGIN_H
#define QC_CHECK_PLUGIN_H

#include "core/buffer.h"
#include "core/span.h"
#include "qcrunch/plugin.h"

typedef struct qc_plugin {
    void *library;
    __typeof__(qc_plugin_count) *batch; /* one of these two is set */
    __typeof__(queensAttack) *single;
} qc_plugin;

bool qc_plugin_load(qc_plugin *plugin, const char *path, qc_error *error);
void qc_plugin_unload(qc_plugin *plugin);

/* The memory that HackerRank's arguments take; 0 for a batch function. */
size_t qc_plugin_argument_bytes(const qc_plugin *plugin, size_t obstacles);

/* Fills that memory. It serves one call, since the function may change it. */
void qc_plugin_prepare(const qc_plugin *plugin, const qc_span *plain, void *arguments);

/* For a 32-bit span with offsets from 0. Returns the plug-in's status. If `seconds` is not 0, a
 * call of the plug-in that takes longer raises SIGALRM. */
int qc_plugin_call(const qc_plugin *plugin, const qc_span *plain, void *arguments, uint32_t *counts,
                   unsigned seconds);

#endif
