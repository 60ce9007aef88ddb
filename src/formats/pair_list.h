/* A table cell's list of squares, fed a byte at a time: [(5, 5), (4, 2)] as Python prints it,
 * [[5, 5], [4, 2]] as JSON does, [[5 5] [4 2]] as numpy does, or plain 5 5;4 2. */
#ifndef QC_FORMATS_PAIR_LIST_H
#define QC_FORMATS_PAIR_LIST_H

#include "formats/parser.h"

/* Start from zero. */
typedef struct qc_pair_list {
    size_t depth; /* of brackets */
    size_t count; /* of numbers in the pair under way */
    int64_t numbers[2];
    bool in_numpy_scalar; /* as in np.int64(5) */
    qc_word word;
} qc_pair_list;

/* Each pair goes to qc_parser_add. Feed QC_TEXT_END last. */
bool qc_pair_list_feed(qc_pair_list *list, int byte, qc_parser *parser, qc_error *error);

#endif
