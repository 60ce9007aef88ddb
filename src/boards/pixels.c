#include "boards/readers.h"

QC_VECTORISED static uint8_t grey_bytes_to_cells(const uint8_t *restrict pixels, size_t count,
                                                 uint8_t *restrict cells, uint32_t full) {
    uint8_t greatest = 0;
    for (size_t i = 0; i < count; i++) {
        greatest = QC_MAX(greatest, pixels[i]);
        cells[i] = qc_is_dark(&(uint32_t){pixels[i]}, 1, full);
    }
    return greatest;
}

uint32_t qc_pixels_to_cells(const qc_pixel_format *format, const uint8_t *pixels, size_t count,
                            uint8_t *cells, size_t stride) {
    const qc_pixel_format own = *format;
    if (own.samples == 1 && own.sample_bytes == 1 && stride == 1)
        return grey_bytes_to_cells(pixels, count, cells, own.full);
    uint32_t greatest = 0, samples[4] = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t s = 0; s < own.samples; s++, pixels += own.sample_bytes) {
            samples[s] = own.sample_bytes == 1 ? pixels[0] : (uint32_t)pixels[0] << 8 | pixels[1];
            greatest = QC_MAX(greatest, samples[s]);
        }
        cells[i * stride] = qc_is_dark(samples, own.samples, own.full);
    }
    return greatest;
}
