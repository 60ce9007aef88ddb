#include "dataset/frame.h"

#include <string.h>

#include "dataset/checksum.h"

_Static_assert(sizeof(qc_frame) == 64 && sizeof(qc_index_entry) == 24,
               "these structs are read from files");

static uint64_t checksum_of(const qc_frame *frame) {
    return qc_checksum(frame, offsetof(qc_frame, checksum));
}

qc_frame qc_frame_sealed(qc_frame frame, const char *tag) {
    memcpy(frame.tag, tag, sizeof frame.tag);
    frame.checksum = checksum_of(&frame);
    return frame;
}

bool qc_frame_is_intact(const qc_frame *frame) {
    return frame->checksum == checksum_of(frame);
}

bool qc_frame_is(const qc_frame *frame, const char *tag) {
    return memcmp(frame->tag, tag, sizeof frame->tag) == 0;
}

bool qc_frame_equals(const qc_frame *frame, qc_frame expected, const char *tag) {
    expected = qc_frame_sealed(expected, tag);
    return memcmp(frame, &expected, sizeof expected) == 0;
}

bool qc_looks_like_dataset(const uint8_t *head, size_t size) {
    const uint8_t *tag = (const uint8_t *)QC_TAG_FILE;
    size_t matching = 0;
    for (size_t i = 0; i < size && i < QC_TAG_SIZE; i++)
        matching += head[i] == tag[i];
    return size > 0 && (matching >= QC_TAG_SIZE - 1 || memcmp(head, tag, size < 4 ? size : 4) == 0);
}
