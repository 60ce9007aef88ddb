#include "map/sweep.h"

#include "map/band.h"

/* Up to here, starting threads costs more than they save. */
enum { SMALL_SQUARES = 1 << 20 };

/* About how much of the time the entry reaches take. */
static const double survey_share = 0.2;

typedef struct sweeping {
    const qc_sweep_job *job;
    qc_bands bands;
} sweeping;

static bool survey(void *context, size_t band, qc_task_memory *memory, qc_error *error) {
    return qc_band_survey(&((sweeping *)context)->bands, band, &memory->scratch, error);
}

static bool link_ray(void *context, size_t ray, qc_task_memory *memory, qc_error *error) {
    (void)memory, (void)error;
    const qc_bands *bands = &((sweeping *)context)->bands;
    qc_bands_link(bands, (qc_way)(ray % QC_WAYS), &bands->slopes[ray / QC_WAYS]);
    return true;
}

static bool sweep_band(void *context, size_t band, qc_task_memory *memory, qc_error *error) {
    const qc_sweep_job *job = ((sweeping *)context)->job;
    const qc_bands *bands = &((sweeping *)context)->bands;
    qc_swept_rows swept = {.first_y = band * bands->rows,
                           .rows = qc_rows_in_band(bands, band),
                           .width = job->grid.width,
                           .values = 1 + bands->rays};
    const size_t row_values = swept.width * swept.values;
    if (!job->results &&
        !qc_buffer_renew(&memory->results, swept.rows * row_values * sizeof(uint32_t), error))
        return false;
    uint32_t *results =
        job->results ? job->results + swept.first_y * row_values : (uint32_t *)memory->results.data;
    if (!qc_band_sweep(bands, band, &memory->scratch, results, error))
        return false;
    swept.results = results;
    return !job->digest || job->digest(job->context, &swept, &memory->product, error);
}

static bool commit(void *context, const qc_buffer *product, qc_error *error) {
    const qc_sweep_job *job = ((sweeping *)context)->job;
    return job->commit(job->context, product, error);
}

static bool run_steps(const qc_workers *workers, sweeping *self, qc_error *error) {
    const qc_bands *bands = &self->bands;
    const bool is_small = bands->grid.height * qc_padded_width(bands->grid.width) <= SMALL_SQUARES;
    const struct {
        qc_tasks tasks;
        double from, to;
    } steps[] = {
        {{bands->entries ? bands->count : 0, is_small, survey, NULL, self}, 0, survey_share},
        {{bands->entries ? QC_WAYS * bands->slope_count : 0, is_small, link_ray, NULL, self},
         survey_share,
         survey_share},
        {{bands->count, is_small, sweep_band, self->job->commit ? commit : NULL, self},
         survey_share,
         1},
    };
    for (size_t i = 0; i < QC_COUNT_OF(steps); i++) {
        const qc_workers stage = qc_workers_between(workers, steps[i].from, steps[i].to);
        if (!qc_run_tasks(&stage, &steps[i].tasks, error))
            return false;
    }
    return true;
}

bool qc_sweep(const qc_workers *workers, const qc_sweep_job *job, qc_error *error) {
    sweeping self = {.job = job};
    if (!qc_check_grid_size(job->grid.height, job->grid.width, error) ||
        !qc_bands_create(&self.bands, &job->grid, job->piece, job->with_reaches,
                         job->kernel ? job->kernel : qc_row_kernel_at(0), job->band_rows, error))
        return false;
    const bool swept = run_steps(workers, &self, error);
    qc_bands_free(&self.bands);
    return swept;
}
