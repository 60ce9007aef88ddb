#include "formats/text_source.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/pack.h"
#include "formats/parser.h"

/* In the order in which they are asked. The last takes anything. */
static const qc_text_format *const formats[] = {&qc_jsonl_format, &qc_epd_format, &qc_csv_format,
                                                &qc_txt_format, NULL};

typedef struct text_source {
    qc_source source;
    const qc_text_format *format;
    qc_parser parser;
} text_source;

static bool has_read_failed(const qc_parser *parser, qc_error *error) {
    if (parser->text.failure.status != QC_OK)
        *error = parser->text.failure;
    return parser->text.failure.status != QC_OK;
}

static bool stand_in(qc_parser *parser, qc_batch *batch, qc_error *error) {
    uint32_t place = (uint32_t)batch->cases.count;
    int64_t corner = !parser->options.zero_based;
    parser->pending = parser->strays = 0;
    parser->options.tally->bad_cases++;
    return qc_buffer_append(&batch->stand_ins, &place, sizeof place, error) &&
           qc_parser_end_checked(parser, 1, (qc_square){corner, corner}, error);
}

static bool read_record(text_source *self, qc_batch *batch, qc_error *error) {
    qc_parser *parser = &self->parser;
    bool read = self->format->read(parser, error);
    if (has_read_failed(parser, error))
        return false;
    if (read)
        return true;
    qc_error_prefix(error, "%s: line %" PRIu64 ": case %" PRIu64 ": ", self->source.name,
                    parser->line, parser->index);
    if (!parser->options.report_bad_case || error->status == QC_ERROR_MEMORY ||
        !self->format->recover(parser))
        return false;
    parser->options.report_bad_case(error);
    return stand_in(parser, batch, error);
}

static bool claim(qc_source *source, qc_batch *batch, qc_error *error) {
    text_source *self = (text_source *)source;
    qc_parser *parser = &self->parser;
    qc_cases *list = parser->list = &batch->cases;
    uint64_t start = parser->text.input->position;
    qc_cases_clear(list);
    while (!parser->ended && list->count < QC_BLOCK_TARGET_CASES &&
           list->obstacles < QC_BLOCK_TARGET_BYTES / 8)
        if (!read_record(self, batch, error))
            return false;
    batch->bytes_read = parser->text.input->position - start;
    qc_batch_view_cases(batch);
    return !has_read_failed(parser, error);
}

static void close_source(qc_source *source) {
    free(((text_source *)source)->parser.state);
    free(source);
}

static bool choose_format(text_source *self, qc_error *error) {
    qc_parser *parser = &self->parser;
    for (size_t i = 0; !self->format && formats[i]; i++) {
        free(parser->state);
        parser->state = qc_allocate(QC_MAX(formats[i]->state_size, (size_t)1), error);
        if (!parser->state)
            return false;
        if (formats[i]->recognises(parser->text.at, parser->text.end, parser->state)) {
            self->format = formats[i];
            self->source.format = formats[i]->name;
        }
    }
    return !has_read_failed(parser, error);
}

qc_source *qc_text_open(qc_input *input, const qc_text_options *options, qc_error *error) {
    text_source *self = qc_allocate(sizeof *self, error);
    if (!self)
        return NULL;
    self->source = (qc_source){
        .name = input->name, .claim = claim, .close = close_source, .total_bytes = input->size};
    self->parser.options = *options;
    self->parser.line = 1;
    qc_text_start(&self->parser.text, input);
    if (choose_format(self, error))
        return &self->source;
    close_source(&self->source);
    return NULL;
}
