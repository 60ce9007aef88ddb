/* A plug-in's passes over a plain corpus, on one thread. */
#ifndef QC_BENCH_PLUGIN_PASS_H
#define QC_BENCH_PLUGIN_PASS_H

#include "check/plugin.h"
#include "corpus.h"
#include "shim.h"

/* Checks every answer, in a child process. */
bool check_plugin(const qc_plugin *plugin, const corpus *data, qc_error *error);

/* One timed pass. Adds the time for which the clock was stopped to `paused`. */
bool time_plugin(bench_state *state, const qc_plugin *plugin, const corpus *data, double *paused,
                 qc_error *error);

#endif
