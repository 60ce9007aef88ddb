/* A table cell's list of squares, fed a byte at a time: [(5, 5), (4, 2)] as Python prints it,
 * [[5, 5], [4, 2]] as JSON does, [[5 5] [4 2]] as numpy does, list(c(5, 5), c(4, 2)) as R does, or
 * plain 5 5;4 2. */
#ifndef QC_TEXT_PAIR_LIST_H
#define QC_TEXT_PAIR_LIST_H

#include "text/parser.h"

/* Start from zero. */
typedef struct qc_pair_list {
    size_t depth; /* of brackets */
    size_t count; /* of numbers in the pair under way */
    int64_t numbers[2];
    bool in_numpy_scalar; /* as in np.int64(5) */
    bool in_shape;        /* as in array([], shape=(0, 2)) */
    qc_word word;
} qc_pair_list;

static inline bool qc_pair_list_is_between_pairs(const qc_pair_list *list) {
    return list->count == 0 && list->word.length == 0 && !list->in_numpy_scalar && !list->in_shape;
}

/* Each pair goes to qc_parser_add. Feed QC_TEXT_END last. */
bool qc_pair_list_feed(qc_pair_list *list, int byte, qc_parser *parser, qc_error *error);

#endif
