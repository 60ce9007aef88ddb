#include "arrow/chunks.h"

#include <stdlib.h>
#include <string.h>

#include "arrow/export.h"
#include "core/buffer.h"
#include "core/cpu.h"

enum { GROUP_CHUNKS = 256, GROUP_BYTES = 64 << 20 };

/* A slow producer's chunks are not held longer than this, so that a caller can still cancel. */
#define GROUP_SECONDS 0.05

typedef struct stream_reader {
    const qc_arrow_input *input;
    struct ArrowSchema schema;
    bool ended;
    qc_table_group group;
    struct ArrowArray arrays[GROUP_CHUNKS];
    qc_table tables[GROUP_CHUNKS];
} stream_reader;

static bool stream_failed(struct ArrowArrayStream *stream, int code, qc_error *error) {
    const qc_error *own = qc_exported_failure(stream);
    if (own) {
        *error = *own;
        return false;
    }
    const char *message = stream->get_last_error(stream);
    if (!message)
        message = strerror(code);
    /* A long message loses its middle, since a traceback ends with its cause. */
    const size_t length = strlen(message), kept = sizeof error->message / 3;
    if (length <= 2 * kept)
        return QC_FAIL(error, QC_ERROR_IO, "the Arrow stream failed: %s", message);
    return QC_FAIL(error, QC_ERROR_IO, "the Arrow stream failed: %.*s ... %s", (int)kept, message,
                   message + length - kept);
}

/* What a chunk keeps in memory, which includes the columns that we ignore. */
static uint64_t guess_bytes(const qc_table *table, int64_t columns) {
    const uint64_t obstacles = qc_table_obstacles(table, 0, table->rows);
    return 16 * (QC_MIN(obstacles, (uint64_t)GROUP_BYTES) + table->rows * (uint64_t)columns);
}

/* Even after a failure, the group holds the chunks that came before it. */
static bool read_group(stream_reader *self, qc_error *error) {
    struct ArrowArrayStream *stream = self->input->stream;
    qc_table_group *group = &self->group;
    const double deadline = qc_now() + GROUP_SECONDS;
    uint64_t bytes = 0;
    do {
        struct ArrowArray *array = &self->arrays[group->count];
        qc_table *table = &self->tables[group->count];
        *array = (struct ArrowArray){0};
        const int code = stream->get_next(stream, array);
        if (code != 0)
            return stream_failed(stream, code, error);
        self->ended = !array->release;
        if (self->ended)
            break;
        if (!qc_table_bind(table, &self->schema, array, self->input->needs_positions, error)) {
            array->release(array);
            return false;
        }
        group->count++;
        group->rows += table->rows;
        bytes += guess_bytes(table, self->schema.n_children);
    } while (group->count < GROUP_CHUNKS && bytes < GROUP_BYTES && qc_now() < deadline);
    return true;
}

static bool work_on_groups(stream_reader *self, qc_group_work *work, void *context,
                           qc_error *error) {
    if (!qc_table_bind(self->tables, &self->schema, NULL, self->input->needs_positions, error))
        return false;
    for (uint64_t index = 0; !self->ended; index += self->group.rows) {
        self->group = (qc_table_group){.tables = self->tables, .first_index = index};
        qc_error stream_error;
        const bool read = read_group(self, &stream_error);
        self->group.is_whole_input = index == 0 && self->ended;
        const bool worked = work(context, &self->group, error);
        for (size_t i = 0; i < self->group.count; i++)
            self->arrays[i].release(&self->arrays[i]);
        if (!worked)
            return false;
        if (!read) {
            *error = stream_error;
            return false;
        }
    }
    return true;
}

static bool work_on_stream(const qc_arrow_input *input, qc_group_work *work, void *context,
                           qc_error *error) {
    struct ArrowArrayStream *stream = input->stream;
    if (!stream->release)
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "the Arrow stream has been released");
    stream_reader *self = malloc(sizeof *self); /* not zeroed: most of it is seldom touched */
    if (!self)
        return QC_FAIL_MEMORY(error);
    self->input = input;
    self->ended = false;
    const int code = stream->get_schema(stream, &self->schema);
    bool worked = false;
    if (code == 0) {
        worked = work_on_groups(self, work, context, error);
        self->schema.release(&self->schema);
    } else {
        stream_failed(stream, code, error);
    }
    free(self);
    return worked;
}

bool qc_for_each_group(const qc_arrow_input *input, qc_group_work *work, void *context,
                       qc_error *error) {
    if (input->stream)
        return work_on_stream(input, work, context, error);
    if (!input->schema || !input->array || !input->schema->release || !input->array->release)
        return QC_FAIL(error, QC_ERROR_ARGUMENT, "an Arrow structure is NULL or has been released");
    qc_table table;
    return qc_table_bind(&table, input->schema, input->array, input->needs_positions, error) &&
           work(context, &(qc_table_group){&table, 1, 0, table.rows, true}, error);
}
