/* Tells by their names which columns of a table, and which fields of a pair, are which. */
#ifndef QC_ARROW_ROLES_H
#define QC_ARROW_ROLES_H

#include "arrow/table.h"

/* Stores the column that has each role, or -1. A name may be NULL. */
bool qc_find_columns(size_t count, const char *const *names, bool needs_positions,
                     int64_t columns[QC_ROLES], qc_error *error);

/* Stores which fields of a struct are the row and the column. */
bool qc_find_pair_fields(const struct ArrowSchema *pair, int64_t fields[2], qc_error *error);

#endif
