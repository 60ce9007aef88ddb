#include "engine/survey.h"

static void widen(qc_spread *spread, qc_spread part, bool is_first) {
    spread->least = is_first ? part.least : QC_MIN(spread->least, part.least);
    spread->most = QC_MAX(spread->most, part.most);
    spread->total += part.total;
}

static bool survey_batch(const void *context, const qc_source *source, qc_batch *batch,
                         qc_buffer *product, qc_error *error) {
    (void)context;
    qc_span plain;
    if (!qc_batch_unpack(batch, source, &plain, error))
        return false;
    qc_survey part = {.cases = plain.cases,
                      .obstacles = batch->block.obstacles,
                      .packed_blocks = batch->block.order != NULL,
                      .tiled_cases = batch->block.tile_count * QC_TILE_CASES};
    for (size_t i = 0; i < plain.cases; i++) {
        uint64_t n = qc_lane_stored(plain.n, i, 4), k = qc_span_k(&plain, i);
        widen(&part.n, (qc_spread){n, n, (double)n}, i == 0);
        widen(&part.k, (qc_spread){k, k, (double)k}, i == 0);
    }
    return qc_buffer_append(product, &part, sizeof part, error);
}

static bool add_part(void *context, const qc_buffer *product, qc_error *error) {
    (void)error;
    qc_survey *survey = context;
    const qc_survey *part = (const qc_survey *)product->data;
    widen(&survey->n, part->n, survey->blocks == 0);
    widen(&survey->k, part->k, survey->blocks == 0);
    survey->cases += part->cases;
    survey->obstacles += part->obstacles;
    survey->blocks++;
    survey->packed_blocks += part->packed_blocks;
    survey->tiled_cases += part->tiled_cases;
    return true;
}

bool qc_survey_source(const qc_engine *engine, qc_source *source, qc_survey *survey,
                      qc_error *error) {
    *survey = (qc_survey){0};
    return qc_pipeline_run(engine, source,
                           &(qc_stage){.work = survey_batch, .commit = add_part, .context = survey},
                           error);
}
