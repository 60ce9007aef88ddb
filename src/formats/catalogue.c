#include "formats/catalogue.h"

#include <stdlib.h>
#include <string.h>

bool qc_catalogue_add(qc_catalogue *catalogue, const void *name, size_t size, qc_field field,
                      qc_error *error) {
    if (!qc_buffer_reserve(&catalogue->columns, sizeof(qc_own_column), error))
        return false;
    char *copy = strndup(size > 0 ? name : "", size);
    if (!copy)
        return QC_FAIL_MEMORY(error);
    *qc_column_at(catalogue, qc_column_count(catalogue)) =
        (qc_own_column){copy, field, QC_NOT_CARRIED};
    catalogue->columns.size += sizeof(qc_own_column);
    return true;
}

qc_own_column *qc_catalogue_find(const qc_catalogue *catalogue, const void *name, size_t size) {
    for (size_t i = 0; i < qc_column_count(catalogue); i++) {
        qc_own_column *column = qc_column_at(catalogue, i);
        if (strnlen(column->name, size + 1) == size && memcmp(column->name, name, size) == 0)
            return column;
    }
    return NULL;
}

void qc_catalogue_free(qc_catalogue *catalogue) {
    for (size_t i = 0; i < qc_column_count(catalogue); i++)
        free(qc_column_at(catalogue, i)->name);
    qc_buffer_free(&catalogue->columns);
}
