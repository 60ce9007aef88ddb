#include "engine/inputs.h"

#include "dataset/frame.h"
#include "dataset/reader.h"
#include "formats/txt.h"

static qc_source *open_source(qc_input *input, const qc_inputs *inputs, qc_error *error) {
    if (input->head_size ==
        0) { /* what a failed producer leaves, so it must not pass for zero cases */
        qc_error_set(error, QC_ERROR_FORMAT, "%s: the input is empty", input->name);
        return NULL;
    }
    if (qc_looks_like_dataset(input->head, input->head_size))
        return qc_dataset_open(input, inputs->skip_checksums, error);
    return qc_txt_open(input, error);
}

bool qc_reader_open(qc_reader *reader, const qc_inputs *inputs, size_t index, qc_error *error) {
    if (!qc_input_open(&reader->input, inputs->paths[index], error))
        return false;
    reader->source = open_source(&reader->input, inputs, error);
    if (!reader->source)
        qc_input_close(&reader->input);
    return reader->source != NULL;
}

void qc_reader_close(qc_reader *reader) {
    reader->source->close(reader->source);
    qc_input_close(&reader->input);
}
