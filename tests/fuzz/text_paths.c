/* Holds the text readers' fast paths and guesses against the careful parser alone. */
#include "fuzzer.h"

#include "../transcript.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static qc_buffer careful, fast;
    unsigned variant = 0;
    for (size_t i = 0; i < size; i++)
        variant = 31 * variant + data[i];
    const char *path = file_holding(data, size);
    qc_text_options options = options_for(variant);
    options.careful_only = true;
    transcribe(path, options, 1, &careful);
    options.careful_only = false;
    const size_t chunk_sizes[] = {0, 1 + (variant >> 8) % 200};
    for (size_t i = 0; i < QC_COUNT_OF(chunk_sizes); i++) {
        options.chunk_bytes = chunk_sizes[i];
        transcribe(path, options, 1, &fast);
        require(are_same(&careful, &fast));
    }
    return 0;
}
