/* A plug-in's passes over a plain corpus, on one thread. */
#ifndef QC_BENCH_PLUGIN_PASS_H
#define QC_BENCH_PLUGIN_PASS_H

#include "check/plugin.h"
#include "corpus.h"
#include "trial.h"

/* Opens a library or a source file, and loads it if it passes the hard cases. If it does not, the
 * entry is disqualified. Dismiss the plug-in in any case. */
bool admit_plugin(const char *path, qc_plugin *plugin, contender *entry, qc_error *error);
void dismiss_plugin(qc_plugin *plugin);

/* Between these two, what a plug-in prints goes nowhere. */
void mute_output(void);
void restore_output(void);

/* Checks every answer, in a child process. */
bool check_plugin(const qc_plugin *plugin, const corpus *data, qc_error *error);

/* One timed pass. Adds the time for which the clock was stopped to `paused`. */
bool time_plugin(bench_state *state, const qc_plugin *plugin, const corpus *data, double *paused,
                 qc_error *error);

#endif
