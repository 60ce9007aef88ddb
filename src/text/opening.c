#include "text/opening.h"

#include <inttypes.h>

#include "formats/foreign.h"
#include "formats/table.h"

typedef struct choice {
    qc_format format;
    qc_fit fit;
    size_t start;
} choice;

static const qc_text_reader *reader_of(qc_format format, const qc_text_options *options) {
    const qc_format_entry *entry = &qc_formats[format];
    return options->squares ? entry->square_reader : entry->reader;
}

static choice choose(const qc_text_head *head) {
    choice best = {0};
    for (qc_format format = 0; format < QC_FORMATS; format++) {
        const qc_text_reader *reader = reader_of(format, head->options);
        choice each = {format, QC_NO_FIT, 0};
        if (reader && best.fit < QC_FITS_FIRST_LINE)
            each.fit = reader->recognise(head, &each.start);
        if (each.fit > best.fit)
            best = each;
    }
    return best;
}

/* When a pipe pauses, a format is believed once a whole record may have come. */
static bool is_decided(qc_text_head head) {
    while (head.size > 0 && !qc_ends_line(head.text[head.size - 1]) &&
           head.text[head.size - 1] != '}')
        head.size--;
    const choice best = choose(&head);
    return best.fit > QC_FITS_ANYTHING && best.start < head.size;
}

/* The head becomes the parser's chunk. */
static bool read_head(qc_parser *parser, qc_buffer *storage, qc_text_head *head, qc_error *error) {
    if (!qc_buffer_renew(storage, QC_TEXT_MARGIN + QC_TEXT_WINDOW + QC_TEXT_MARGIN, error))
        return false;
    uint8_t *bytes = storage->data + QC_TEXT_MARGIN;
    qc_tape_piece piece = {0};
    size_t size = 0;
    do {
        if (!qc_tape_gather(parser->supply.tape, size, bytes + size, QC_TEXT_WINDOW - size, &piece,
                            error))
            return false;
        size += piece.size;
        qc_text_add_margins(bytes, size);
        const size_t mark = qc_byte_order_mark(bytes, size);
        *head = (qc_text_head){bytes + mark, size - mark, &parser->layout->options};
    } while (size < QC_TEXT_WINDOW && !piece.is_last && !(piece.is_stalled && is_decided(*head)));
    parser->supply.chunk = (qc_chunk){bytes, size, 0, piece.is_stalled};
    return true;
}

static uint64_t line_at(const qc_text_head *head, size_t offset) {
    uint64_t line = 1;
    for (const uint8_t *at = head->text; at < head->text + offset; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return line;
}

static bool open_layout(const qc_text_head *head, qc_text_layout *layout, qc_parser *parser,
                        qc_format *format, qc_bookmark *first_record, qc_error *error) {
    const choice best = choose(head);
    if (best.fit == QC_FITS_ANYTHING && !qc_check_text_not_foreign(head->text, head->size, error))
        return QC_FAIL_AT(error, "%s: ", layout->name);
    *format = best.format;
    layout->reader = reader_of(best.format, head->options);
    layout->kind = head->options->squares ? QC_SQUARES : QC_CASES;
    layout->start = best.start;
    const uint64_t mark = (uint64_t)(head->text - parser->supply.chunk.bytes);
    *first_record = (qc_bookmark){mark + best.start, line_at(head, best.start), {.line = 1}};
    qc_go_to(parser, first_record);
    layout->catalogue.has_only_squares = layout->kind == QC_SQUARES;
    if (!layout->reader->prepare)
        return true;
    if (!layout->reader->prepare(head, layout, parser, error)) {
        qc_fail_at_case(error, 0);
        return QC_FAIL_AT(error, "%s: line %" PRIu64 ": ", layout->name,
                          line_at(head, layout->start));
    }
    layout->catalogue.has_positions |= layout->kind == QC_POSITIONS;
    return true;
}

bool qc_open_layout(qc_text_layout *layout, qc_parser *parser, qc_format *format,
                    qc_bookmark *first_record, qc_error *error) {
    qc_buffer storage = {0};
    qc_text_head head;
    bool opened = read_head(parser, &storage, &head, error) &&
                  open_layout(&head, layout, parser, format, first_record, error);
    qc_buffer_free(&storage);
    return opened;
}
