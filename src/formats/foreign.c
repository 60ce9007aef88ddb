#include "formats/foreign.h"

#include <string.h>

#define MAGIC(bytes) bytes, sizeof(bytes) - 1

static const struct {
    const char *magic;
    size_t size;
    const char *kind;
    const char *filter; /* a command that makes it readable, or else: */
    const char *advice;
} kinds[] = {
    {MAGIC("\x1F\x8B"), "gzip-compressed", .filter = "gzip -dc"},
    {MAGIC("\x28\xB5\x2F\xFD"), "zstd-compressed", .filter = "zstd -dc"},
    {MAGIC("\xFD\x37zXZ"), "xz-compressed", .filter = "xz -dc"},
    {MAGIC("BZh"), "bzip2-compressed", .filter = "bzip2 -dc"},
    {MAGIC("\x04\x22\x4D\x18"), "lz4-compressed", .filter = "lz4 -dc"},
    {MAGIC("\xFF\xFE\0\0"), "UTF-32 text", .filter = "iconv -f UTF-32 -t UTF-8"},
    {MAGIC("\0\0\xFE\xFF"), "UTF-32 text", .filter = "iconv -f UTF-32 -t UTF-8"},
    {MAGIC("PK\x03\x04"), "a zip archive or an xlsx or ods spreadsheet",
     .advice = "save a spreadsheet as CSV (soffice --headless --convert-to csv FILE), or pipe an "
               "archive in (unzip -p FILE | qcrunch run)"},
    {MAGIC("\xD0\xCF\x11\xE0"), "an xls spreadsheet",
     .advice = "save it as CSV (soffice --headless --convert-to csv FILE)"},
    {MAGIC("PAR1"), "a Parquet file",
     .advice = "save it as JSON Lines (to_json(path, orient='records', lines=True) in pandas)"},
    {MAGIC("\x93NUMPY"), "a numpy array",
     .advice = "qcrunch writes results as .npy, but reads cases from .qcd or text"},
};

bool qc_check_not_foreign(const qc_input *input, qc_error *error) {
    for (size_t i = 0; i < QC_COUNT_OF(kinds); i++) {
        if (input->head_size < kinds[i].size ||
            memcmp(input->head, kinds[i].magic, kinds[i].size) != 0)
            continue;
        qc_error_set(error, QC_ERROR_FORMAT, "this is %s; ", kinds[i].kind);
        if (kinds[i].filter)
            qc_error_append(error, "pipe it in: %s %s | qcrunch run", kinds[i].filter,
                            input->owns_fd ? input->name : "FILE");
        else
            qc_error_append(error, "%s", kinds[i].advice);
        return QC_FAIL_AT(error, "%s: ", input->name);
    }
    return true;
}
