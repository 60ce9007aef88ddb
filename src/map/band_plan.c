#include <stdlib.h>

#include "map/band.h"

/* A band's sums and cells then fit a level-2 cache. */
enum { BAND_SQUARES = 1 << 18 };

/* This keeps the entry reaches to a fifth of a byte a square, in 2-byte lanes. */
enum { ROWS_PER_ENTRY_ROW = 20 };

/* The most moves in a row that the grid has room for. */
static size_t longest_reach(const qc_grid *grid, qc_step step) {
    const size_t cols = (size_t)abs(step.col), rows = (size_t)abs(step.row);
    return QC_MIN(cols ? (grid->width - 1) / cols : SIZE_MAX,
                  rows ? (grid->height - 1) / rows : SIZE_MAX);
}

static void add_line(qc_bands *bands, const qc_piece *piece, size_t line) {
    const size_t opposite = line + piece->lines;
    if (piece->steps[line].row == 0) {
        bands->moves_across = true;
        bands->east_ray = line;
        bands->west_ray = opposite;
        return;
    }
    const bool looks_north = piece->steps[line].row > 0;
    const size_t north = looks_north ? line : opposite, south = looks_north ? opposite : line;
    const qc_step step = piece->steps[north];
    bands->slopes[bands->slope_count++] =
        (qc_slope){(size_t)step.row, {step.col, -step.col}, {north, south}, bands->entry_rows};
    bands->entry_rows += (size_t)step.row;
}

bool qc_bands_create(qc_bands *bands, const qc_grid *grid, const qc_piece *piece, bool with_reaches,
                     const qc_row_kernel *kernel, size_t rows, qc_error *error) {
    *bands = (qc_bands){
        .grid = *grid, .kernel = kernel, .rays = with_reaches ? qc_piece_rays(piece) : 0};
    size_t largest_count = 0;
    for (size_t line = 0; line < piece->lines; line++) {
        const size_t reach = longest_reach(grid, piece->steps[line]);
        largest_count += reach;
        if (reach > 0)
            add_line(bands, piece, line);
    }
    bands->lane_bytes = largest_count <= UINT16_MAX ? 2 : 4;

    if (rows == 0) /* up to UINT8_MAX rows, a band is surveyed in bytes */
        rows = QC_MAX(QC_MIN(BAND_SQUARES / qc_padded_width(grid->width), (size_t)UINT8_MAX),
                      ROWS_PER_ENTRY_ROW * bands->entry_rows);
    bands->rows = QC_MIN(QC_MAX(rows, (size_t)1), grid->height);
    bands->count = (grid->height + bands->rows - 1) / bands->rows;
    if (bands->count == 1 || bands->slope_count == 0)
        return true;
    bands->entries = qc_allocate(
        QC_WAYS * bands->count * bands->entry_rows * grid->width * bands->lane_bytes, error);
    return bands->entries != NULL;
}

void qc_bands_free(qc_bands *bands) {
    free(bands->entries);
}
