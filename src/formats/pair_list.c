#include "formats/pair_list.h"

#include <string.h>

static bool not_pairs(qc_error *error) {
    return QC_FAIL(error, QC_ERROR_FORMAT,
                   "the obstacles are not a list of pairs, such as [(5, 5), (4, 2)] or 5 5;4 2");
}

static bool end_number(qc_pair_list *list, qc_error *error) {
    int64_t number = 0;
    if (list->word.length == 0)
        return true;
    if (qc_word_is(&list->word, "..."))
        return QC_FAIL(error, QC_ERROR_FORMAT,
                       "the obstacles were shortened with '...' when they were printed; save them "
                       "as lists, with .tolist()");
    if (!qc_parse_whole(&list->word, &number, error))
        return false;
    if (list->count == 2)
        return not_pairs(error);
    list->numbers[list->count++] = number;
    list->word.length = 0;
    return true;
}

static bool end_pair(qc_pair_list *list, qc_parser *parser, qc_error *error) {
    size_t count = list->count;
    list->count = 0;
    return count == 0 ||
           (count == 2
                ? qc_parser_add(parser, (qc_square){list->numbers[0], list->numbers[1]}, error)
                : not_pairs(error));
}

static bool feed_bracket(qc_pair_list *list, bool opens, qc_parser *parser, qc_error *error) {
    if (opens && list->word.length > 3 && memcmp(list->word.bytes, "np.", 3) == 0) {
        list->word.length = 0;
        list->in_numpy_scalar = true;
        return true;
    }
    if (!opens && list->in_numpy_scalar) {
        list->in_numpy_scalar = false;
        return end_number(list, error);
    }
    if (!opens && list->depth == 0)
        return not_pairs(error);
    list->depth = opens ? list->depth + 1 : list->depth - 1;
    return end_number(list, error) && end_pair(list, parser, error);
}

bool qc_pair_list_feed(qc_pair_list *list, int byte, qc_parser *parser, qc_error *error) {
    switch (byte) {
    case '[':
    case '(':
    case '{':
        return feed_bracket(list, true, parser, error);
    case ']':
    case ')':
    case '}':
        return feed_bracket(list, false, parser, error);
    case ' ':
    case '\t':
        return end_number(list, error);
    case ',': /* within a pair, or outside all brackets also between pairs */
    case '\n':
        return end_number(list, error) &&
               (list->count < 2 || list->depth > 0 || end_pair(list, parser, error));
    case ';':
        return end_number(list, error) && end_pair(list, parser, error);
    case QC_TEXT_END:
        return end_number(list, error) && end_pair(list, parser, error) &&
               ((list->depth == 0 && !list->in_numpy_scalar) ||
                QC_FAIL(error, QC_ERROR_FORMAT, "the list of obstacles is not closed"));
    default:
        qc_word_add(&list->word, byte);
        return list->word.length < QC_LONGEST_WORD || end_number(list, error);
    }
}
