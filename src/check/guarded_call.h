/* Calls a plug-in in the sandbox, with each of its arrays between pages that cannot be touched. */
#ifndef QC_CHECK_GUARDED_CALL_H
#define QC_CHECK_GUARDED_CALL_H

#include "check/sandbox.h"
#include "core/span.h"

/* Pages are coarse, so only one end of an array can lie right against its guard. */
typedef enum qc_guarded_end { QC_GUARD_THE_END, QC_GUARD_THE_START } qc_guarded_end;

/* For a 32-bit span with offsets from 0. Counts that it does not reach are left as they were. The
 * outcome is QC_RIGHT if the plug-in got through, whatever its counts are. */
bool qc_guarded_call(const char *library, const qc_limits *limits, qc_guarded_end end,
                     const qc_span *plain, uint32_t *counts, qc_outcome *outcome, qc_error *error);

#endif
