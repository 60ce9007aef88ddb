/* The readers behind qc_board_read. Their messages leave out the file's name. */
#ifndef QC_BOARDS_READERS_H
#define QC_BOARDS_READERS_H

#include "boards/board.h"
#include "text/stream.h"

/* Checks the size that a header claims, and only then gives the board cells, all free. */
bool qc_board_allocate(qc_board *board, uint64_t height, uint64_t width, qc_error *error);

bool qc_read_npy(qc_board *board, qc_input *input, qc_error *error);
bool qc_read_png(qc_board *board, qc_input *input, qc_error *error);

/* These leave a failed read for the caller to find in the stream. */
bool qc_read_netpbm(qc_board *board, qc_text_stream *text, qc_error *error);
bool qc_read_text_grid(qc_board *board, qc_text_stream *text, const char *free_characters,
                       qc_error *error);

/* Whether some text starts as a file of cases does, and so is no grid. */
bool qc_starts_like_cases(const uint8_t *head, size_t size);

/* Whether a pixel is an obstacle: darker than half, if it lay on white paper. Its 1 to 4 samples
 * are grey or red, green and blue, and then alpha if their number is even. The weights are Rec.
 * 709's. */
static inline bool qc_is_dark(const uint32_t *samples, size_t count, uint32_t full) {
    if (count == 1)
        return 2 * samples[0] < full;
    const uint64_t scale = 10000, alpha = count % 2 == 0 ? samples[count - 1] : full;
    const uint64_t light = count == 2
                               ? scale * samples[0]
                               : 2126ULL * samples[0] + 7152ULL * samples[1] + 722ULL * samples[2];
    return 2 * (light * alpha + scale * full * (full - alpha)) < scale * full * full;
}

/* A row of pixels as PNG and Netpbm store them: samples of 1 byte, or of 2 with the high one first.
 */
typedef struct qc_pixel_format {
    size_t samples, sample_bytes;
    uint32_t full;
} qc_pixel_format;

/* Pixel i becomes cells[i * stride]. Returns the greatest sample. */
uint32_t qc_pixels_to_cells(const qc_pixel_format *format, const uint8_t *pixels, size_t count,
                            uint8_t *cells, size_t stride);

#endif
