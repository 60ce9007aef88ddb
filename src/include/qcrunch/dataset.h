/* Reads and writes files of cases, as the ragged arrays that count.h describes. A path of "-" is
 * standard input or output. */
#ifndef QCRUNCH_DATASET_H
#define QCRUNCH_DATASET_H

#include "qcrunch/count.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The most that qc_reader_next gives at a time. */
#define QC_MAX_READ_CASES 65536

typedef enum qc_encoding { QC_PLAIN = 1, QC_PACKED = 2, QC_COMPACT = 3 } qc_encoding;

typedef struct qc_reader qc_reader;
typedef struct qc_writer qc_writer;

/* Opens a .qcd dataset, or any text format that the command line reads. On failure *reader is
 * NULL. */
QC_API qc_status qc_reader_open(const char *path, qc_reader **reader);

/* The same, with the options' origin, strays, men and checksums. They are copied, and may be NULL.
 * The cases that come out always count from 1. */
QC_API qc_status qc_reader_open_with(const char *path, const qc_options *options,
                                     qc_reader **reader);

/* Gives the next cases, checked. *cases is 0 at the end, and only then is a dataset known to be
 * whole. The arrays belong to the reader, and last until its next call; offsets[0] is 0. After a
 * failure *cases is 0, and every later call fails in the same way. */
QC_API qc_status qc_reader_next(qc_reader *reader, size_t *cases, const int32_t **n,
                                const int32_t **queen_row, const int32_t **queen_col,
                                const int32_t **rows, const int32_t **cols,
                                const int64_t **offsets);

/* NULL is allowed. */
QC_API void qc_reader_close(qc_reader *reader);

/* Starts a .qcd dataset. Nothing appears at `path`, and an old file there stays, until
 * qc_writer_commit. On failure *writer is NULL. */
QC_API qc_status qc_writer_open(const char *path, qc_encoding encoding, qc_writer **writer);

/* Adds cases. How they are split among calls does not change the file. If one is illegal, this
 * gives QC_ERROR_CASE and adds none, and the writer can go on. After any other failure it can only
 * be closed. */
QC_API qc_status qc_writer_add(qc_writer *writer, size_t cases, const int32_t *n,
                               const int32_t *queen_row, const int32_t *queen_col,
                               const int32_t *rows, const int32_t *cols, const int64_t *offsets);

/* Ends the dataset, syncs it and puts it in its place. The writer can then only be closed. */
QC_API qc_status qc_writer_commit(qc_writer *writer);

/* Discards a dataset that was not committed. NULL is allowed. */
QC_API void qc_writer_close(qc_writer *writer);

#ifdef __cplusplus
}
#endif

#endif
