/* A subject's blocks in memory, as a file would hold them, with the right answers. */
#ifndef QC_BENCH_CORPUS_H
#define QC_BENCH_CORPUS_H

#include "engine/totals.h"
#include "subject.h"

typedef enum residence { IN_RAM, IN_CACHE } residence;

typedef struct corpus_key {
    const subject *about;
    qc_encoding encoding;
    qc_encoding cut_for; /* whose blocks it is cut into: the same, except as input for packing */
    residence residence;
} corpus_key;

typedef struct corpus_block {
    uint8_t *payload;
    size_t size;
    uint64_t first_case;
    qc_totals expected;
    uint64_t fingerprint;
} corpus_block;

typedef struct corpus {
    corpus_key key;
    corpus_block *blocks;
    size_t block_count, bytes; /* these count every copy */
    size_t copies;             /* of the cases, each in memory of its own */
    qc_totals totals;          /* of one copy */
    uint64_t fingerprint;      /* of its cases, whatever their layout */
    uint8_t *memory;
} corpus;

/* Builds the corpus on first use. It lasts until the next call, which may need its memory. */
const corpus *get_corpus(corpus_key key, qc_error *error);

void free_corpora(void);

/* Data of this size is out of every cache by the time that a pass returns to it. */
size_t beyond_cache_bytes(void);

bool view_corpus_block(const corpus *data, size_t i, qc_block *block, qc_error *error);

/* Compares their sum and their digest. */
bool are_right_counts(const corpus_block *stored, const uint32_t *counts);

#endif
