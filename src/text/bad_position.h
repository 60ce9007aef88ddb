/* Lines above the first position are skipped, as titles or a header. A bad one must not be. */
#ifndef QC_TEXT_BAD_POSITION_H
#define QC_TEXT_BAD_POSITION_H

#include <stdbool.h>
#include <stdint.h>

/* Whether a line or a cell has what is left of a board, or says that its value is missing. */
bool qc_may_be_bad_position(const uint8_t *text, const uint8_t *end);

#endif
