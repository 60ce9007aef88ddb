/* read-file FILE THREADS: copies a file out of the page cache as `qcrunch run` does, and prints its
 * size. It is the limit for a whole process. `cat` is not: it uses one thread, and from coreutils
 * 9.11 it splices the bytes without ever copying them. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/affinity.h"
#include "core/buffer.h"
#include "core/cpu.h"
#include "io/input.h"

enum { PIECE_BYTES = 256 << 10 }; /* about a block, which stays in L2 */

static bool read_pieces(const qc_input *input, int threads, uint64_t *total, qc_error *error) {
    const uint64_t pieces = (input->size + PIECE_BYTES - 1) / PIECE_BYTES;
    const int home_core = threads > 1 ? qc_current_core() : -1;
    uint64_t bytes = 0;
    bool succeeded = true;
#pragma omp parallel num_threads(threads) reduction(+ : bytes)
    {
        qc_spread_team(home_core);
        qc_buffer piece = {0};
        qc_error own;
        bool going = qc_buffer_reserve(&piece, PIECE_BYTES, &own);
#pragma omp for schedule(dynamic) nowait
        for (uint64_t i = 0; i < pieces; i++) {
            size_t got = 0;
            going = going &&
                    qc_input_read_at(input, i * PIECE_BYTES, piece.data, PIECE_BYTES, &got, &own);
            bytes += got;
        }
        qc_buffer_free(&piece);
#pragma omp critical
        if (!going) {
            succeeded = false;
            *error = own;
        }
    }
    *total = bytes;
    return succeeded;
}

static bool read_file(const char *path, int threads, uint64_t *total, qc_error *error) {
    qc_input input;
    if (!qc_input_open(&input, path, error))
        return false;
    bool succeeded = input.seekable ? read_pieces(&input, threads, total, error)
                                    : QC_FAIL(error, QC_ERROR_IO, "%s is not a regular file", path);
    qc_input_close(&input);
    return succeeded;
}

int main(int argc, char **argv) {
    long threads = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    if (threads < 1 || threads > QC_MAX_THREADS) {
        fputs("Usage: read-file FILE THREADS\n", stderr);
        return 2;
    }
    uint64_t total = 0;
    qc_error error;
    if (!read_file(argv[1], (int)threads, &total, &error)) {
        fprintf(stderr, "read-file: %s\n", error.message);
        return 1;
    }
    return printf("%" PRIu64 "\n", total) < 0 || fflush(stdout) != 0;
}
