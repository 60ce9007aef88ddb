/* Options that several commands take, and what they turn into. */
#ifndef QC_CLI_OPTIONS_H
#define QC_CLI_OPTIONS_H

#include "cli/arguments.h"
#include "core/piece.h"
#include "engine/inputs.h"
#include "engine/pipeline.h"
#include "formats/format.h"

extern const option output_option, threads_option, no_checksums_option;
extern const option case_format_option, encoding_option, piece_option;

#define PIECE_HELP                                                                                 \
    "A PIECE is queen, rook, bishop, nightrider, semiqueen, trident or trirook, or up to 16\n"     \
    "moves as 'column step,row step', such as 1,2:2,1. It slides any multiple of each, both "      \
    "ways.\n"

extern const option origin_option, ignore_stray_option;
#define READING_OPTIONS &origin_option, &ignore_stray_option, &no_checksums_option

bool engine_of(const arguments *given, qc_engine *engine, qc_error *error);

/* The queen, if the option is not given. */
bool piece_of(const arguments *given, qc_piece *piece, qc_error *error);

/* The operands, or standard input if there are none. Refuses an input that is also the output. */
bool inputs_of(const arguments *given, qc_inputs *inputs, qc_error *error);

/* Says what the readers dropped, if anything. */
void report_strays(void);

const char *output_path_of(const arguments *given);

/* By the option `to`, else by the output's extension, else left as it is. `to` lists the formats
 * that are allowed. */
bool format_of(const arguments *given, const option *to, qc_format *format, qc_error *error);

/* The same for files of cases, where --encoding means a dataset. */
bool case_format_of(const arguments *given, qc_format *format, qc_encoding *encoding,
                    qc_error *error);

#endif
