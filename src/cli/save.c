#include "cli/save.h"

#include "cli/destination.h"
#include "engine/save.h"

bool save_cases(const arguments *given, qc_source *source, qc_format format, qc_encoding encoding,
                qc_error *error) {
    if (!source)
        return false;
    qc_engine engine;
    qc_output output;
    bool saved =
        engine_of(given, &engine, error) &&
        open_destination(&output, output_path_of(given), error) &&
        close_destination(&output, qc_save(&engine, source, format, encoding, &output, error), true,
                          error);
    source->close(source);
    return saved;
}
