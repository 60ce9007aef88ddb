/* A row of an array has a fixed size, so it goes straight to its place in the file. Lines wait in a
 * spool until each rank knows how long those before it are. */
#include "mpi/rows.h"

#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

#include "io/spool.h"

typedef struct writing {
    const team *ranks;
    qc_output *output;
    char name[256];
    MPI_File file; /* MPI_FILE_NULL if the output is a pipe or a device, which only rank 0 has */
    uint64_t position, row_bytes;
    int spool; /* or -1 */
    uint64_t spooled;
} writing;

static bool check_io(const writing *self, int code, qc_error *error) {
    char text[MPI_MAX_ERROR_STRING];
    int length = 0;
    if (code == MPI_SUCCESS)
        return true;
    MPI_Error_string(code, text, &length);
    return QC_FAIL(error, QC_ERROR_IO, "%s: cannot write from rank %d: %s", self->name,
                   self->ranks->rank, text);
}

/* The pieces are a block's rows or less, far below INT_MAX. */
static bool write_in_file(void *context, const uint8_t *bytes, size_t size, qc_error *error) {
    writing *self = context;
    MPI_Status status;
    int written = 0;
    int code = MPI_File_write_at(self->file, (MPI_Offset)self->position, bytes, (int)size, MPI_BYTE,
                                 &status);
    if (code == MPI_SUCCESS)
        MPI_Get_count(&status, MPI_BYTE, &written);
    self->position += size;
    return check_io(self, code == MPI_SUCCESS && (size_t)written != size ? MPI_ERR_NO_SPACE : code,
                    error);
}

static bool take_rows(void *context, uint64_t first_index, const uint8_t *rows, size_t size,
                      qc_error *error) {
    writing *self = context;
    if (self->spool >= 0) {
        self->spooled += size;
        return qc_write_all(self->spool, QC_SPOOL_NAME, rows, size, error);
    }
    self->position = QC_NPY_HEADING_BYTES + first_index * self->row_bytes;
    return write_in_file(self, rows, size, error);
}

static bool write_to_output(void *output, const uint8_t *bytes, size_t size, qc_error *error) {
    return qc_output_write(output, bytes, size, error);
}

static bool send_to_root(void *context, const uint8_t *bytes, size_t size, qc_error *error) {
    (void)context, (void)error;
    MPI_Ssend(bytes, (int)size, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
    return true;
}

/* An empty message ends a rank's rows. Rank 0 receives them all even after a failure, or the
 * senders would wait for ever. */
static bool funnel(writing *self, const qc_buffer *heading, qc_error *error) {
    if (self->ranks->rank > 0) {
        bool sent = qc_spool_replay(self->spool, send_to_root, NULL, error);
        return send_to_root(NULL, NULL, 0, error) && sent;
    }
    static uint8_t piece[QC_SPOOL_PIECE_BYTES];
    bool written = qc_output_write(self->output, heading->data, heading->size, error) &&
                   qc_spool_replay(self->spool, write_to_output, self->output, error);
    for (int rank = 1, size = 0; rank < self->ranks->size; rank += size == 0) {
        MPI_Status status;
        MPI_Recv(piece, sizeof piece, MPI_BYTE, rank, 0, MPI_COMM_WORLD, &status);
        MPI_Get_count(&status, MPI_BYTE, &size);
        written = written && qc_output_write(self->output, piece, (size_t)size, error);
    }
    return written;
}

static bool finish(writing *self, const qc_run_job *job, qc_error *error) {
    qc_buffer heading = {0};
    bool written = all_succeeded(
        self->ranks, qc_put_result_heading(&job->style, job->totals.cases, &heading, error), error);
    if (written && self->file == MPI_FILE_NULL) {
        written = funnel(self, &heading, error);
    } else if (written) {
        self->position = heading.size + sum_below(self->ranks, self->spooled);
        written = self->spool < 0 || qc_spool_replay(self->spool, write_in_file, self, error);
        self->position = 0;
        written = written &&
                  (self->ranks->rank > 0 || write_in_file(self, heading.data, heading.size, error));
    }
    qc_buffer_free(&heading);
    return all_succeeded(self->ranks, written, error);
}

static bool start(writing *self, qc_format format, qc_error *error) {
    char path[PATH_MAX] = "";
    bool started = true;
    if (self->ranks->rank == 0) {
        snprintf(self->name, sizeof self->name, "%s", self->output->name);
        if (self->output->temporary_path)
            snprintf(path, sizeof path, "%s", self->output->temporary_path);
    }
    MPI_Bcast(self->name, sizeof self->name, MPI_CHAR, 0, MPI_COMM_WORLD);
    MPI_Bcast(path, sizeof path, MPI_CHAR, 0, MPI_COMM_WORLD);
    if (*path)
        started = check_io(
            self, MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_WRONLY, MPI_INFO_NULL, &self->file),
            error);
    if (started && (!*path || format != QC_FORMAT_NPY)) {
        self->spool = qc_spool_create(error);
        started = self->spool >= 0;
    }
    return all_succeeded(self->ranks, started, error);
}

bool run_with_rows(const team *ranks, const qc_engine *engine, const qc_inputs *inputs,
                   qc_run_job *job, qc_output *output, qc_error *error) {
    writing self = {.ranks = ranks,
                    .output = output,
                    .file = MPI_FILE_NULL,
                    .row_bytes = sizeof(uint32_t) * (1 + qc_reach_columns(&job->style)),
                    .spool = -1};
    job->take_rows = take_rows;
    job->context = &self;
    bool succeeded = start(&self, job->style.format, error) &&
                     all_succeeded(ranks, qc_run(engine, inputs, job, error), error);
    if (succeeded) {
        add_up_totals(&job->totals);
        succeeded = finish(&self, job, error);
    }
    int code = self.file == MPI_FILE_NULL ? MPI_SUCCESS : MPI_File_close(&self.file);
    if (self.spool >= 0)
        close(self.spool);
    return succeeded && all_succeeded(ranks, check_io(&self, code, error), error);
}
