/* Pieces and maps. The caller allocates the results, and has checked every buffer's size. */
#include "extension.h"

#include "qcrunch/map.h"

static int convert_piece(PyObject *text, void *address) {
    qc_piece **piece = address;
    if (!text) { /* a later argument was wrong */
        qc_piece_destroy(*piece);
        return 0;
    }
    const char *moves;
    if (!PyArg_Parse(text, "s", &moves) || !check(qc_piece_create(moves, piece), -1))
        return 0;
    return Py_CLEANUP_SUPPORTED;
}

PyObject *steps(PyObject *module, PyObject *arguments) {
    (void)module;
    qc_piece *piece;
    if (!PyArg_ParseTuple(arguments, "O&", convert_piece, &piece))
        return NULL;
    PyObject *list = PyList_New((Py_ssize_t)qc_piece_rays(piece));
    for (size_t ray = 0; list && ray < qc_piece_rays(piece); ray++) {
        int col, row;
        PyObject *step =
            check(qc_piece_step(piece, ray, &col, &row), -1) ? Py_BuildValue("ii", col, row) : NULL;
        if (!step || PyList_SetItem(list, (Py_ssize_t)ray, step) < 0)
            Py_CLEAR(list);
    }
    qc_piece_destroy(piece);
    return list;
}

typedef struct map_job {
    Py_buffer grid, results;
    Py_ssize_t height, width;
    qc_piece *piece;
    int rays, threads;
    call running;
} map_job;

static PyObject *end_map(map_job *job, qc_status status, int64_t bad_queen) {
    const bool counted = end_call(&job->running, status, bad_queen);
    PyBuffer_Release(&job->grid);
    PyBuffer_Release(&job->results);
    qc_piece_destroy(job->piece);
    return counted ? Py_NewRef(Py_None) : NULL;
}

PyObject *map_grid(PyObject *module, PyObject *arguments) {
    (void)module;
    map_job job;
    if (!PyArg_ParseTuple(arguments, "y*nnO&piw*", &job.grid, &job.height, &job.width,
                          convert_piece, &job.piece, &job.rays, &job.threads, &job.results))
        return NULL;
    begin_call(&job.running);
    const qc_status status =
        qc_map_grid(job.grid.buf, (size_t)job.height, (size_t)job.width, job.piece, job.rays,
                    job.results.buf, job.threads, watch_signals, &job.running);
    return end_map(&job, status, -1);
}

PyObject *map_queens(PyObject *module, PyObject *arguments) {
    (void)module;
    map_job job;
    Py_buffer rows, cols;
    if (!PyArg_ParseTuple(arguments, "y*nnO&piw*y*y*", &job.grid, &job.height, &job.width,
                          convert_piece, &job.piece, &job.rays, &job.threads, &job.results, &rows,
                          &cols))
        return NULL;
    qc_map_index *index;
    int64_t bad_queen = -1;
    begin_call(&job.running);
    qc_status status =
        qc_map_index_from_grid(job.grid.buf, (size_t)job.height, (size_t)job.width, job.piece,
                               job.rays, job.threads, watch_signals, &job.running, &index);
    if (status == QC_OK)
        status =
            qc_map_queens(index, (size_t)rows.len / sizeof(int32_t), rows.buf, cols.buf,
                          job.results.buf, job.threads, watch_signals, &job.running, &bad_queen);
    qc_map_index_destroy(index);
    PyObject *result = end_map(&job, status, bad_queen);
    PyBuffer_Release(&rows);
    PyBuffer_Release(&cols);
    return result;
}
