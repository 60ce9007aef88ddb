/* Files that people have, and that need a step before qcrunch can read them. */
#ifndef QC_FORMATS_FOREIGN_H
#define QC_FORMATS_FOREIGN_H

#include "io/input.h"

/* Fails with what the input is and what to type, if it is one of those. */
bool qc_check_not_foreign(const qc_input *input, qc_error *error);

#endif
