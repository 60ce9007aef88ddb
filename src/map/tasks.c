#include "map/tasks.h"

#include "core/cpu.h"
#include "engine/turn.h"

typedef struct running {
    const qc_workers *workers;
    const qc_tasks *tasks;
    atomic_size_t taken, finished;
    atomic_size_t failed_task; /* SIZE_MAX while there is none */
    qc_error *error;
    qc_turn turn; /* to commit */
} running;

static double fraction_at(const qc_workers *workers, double own_fraction) {
    return workers->from + own_fraction * (workers->to - workers->from);
}

qc_workers qc_workers_between(const qc_workers *workers, double from, double to) {
    return (qc_workers){workers->team, fraction_at(workers, from), fraction_at(workers, to)};
}

static bool do_task(running *self, size_t task, const qc_member *member, qc_task_memory *memory,
                    qc_error *error) {
    const qc_tasks *tasks = self->tasks;
    const double fraction =
        fraction_at(self->workers, (double)self->finished / (double)tasks->count);
    memory->product.size = 0;
    bool done = member->index > 0 || qc_report_progress(&self->workers->team, fraction, error);
    done = done && tasks->work(tasks->context, task, memory, error);
    if (tasks->commit) {
        if (qc_turn_take(&self->turn, task) && done)
            done = tasks->commit(tasks->context, &memory->product, error);
        qc_turn_pass(&self->turn, done);
    }
    self->finished++;
    return done;
}

/* Every earlier task has been taken and will be finished, so the earliest failure is found. */
static void note_failure(running *self, size_t task, const qc_member *member,
                         const qc_error *error) {
    qc_team_lock(member);
    if (task < self->failed_task) {
        *self->error = *error;
        self->failed_task = task;
    }
    qc_team_unlock(member);
}

static bool take_tasks(void *context, const qc_member *member, qc_error *error) {
    running *self = context;
    const size_t count = self->tasks->count;
    qc_task_memory memory = {0};
    for (size_t task; self->failed_task == SIZE_MAX && (task = self->taken++) < count;)
        if (!do_task(self, task, member, &memory, error))
            note_failure(self, task, member, error);
    qc_buffer_free(&memory.scratch);
    qc_buffer_free(&memory.results);
    qc_buffer_free(&memory.product);
    return true;
}

static int threads_for(const qc_workers *workers, const qc_tasks *tasks) {
    if (tasks->is_small || tasks->count <= 1)
        return 1;
    const int most = workers->team.threads > 0 ? workers->team.threads : qc_default_threads();
    return (int)QC_MIN((size_t)most, tasks->count);
}

bool qc_run_tasks(const qc_workers *workers, const qc_tasks *tasks, qc_error *error) {
    running self = {.workers = workers,
                    .tasks = tasks,
                    .failed_task = SIZE_MAX,
                    .error = error,
                    .turn = QC_FIRST_TURN};
    const qc_team_options team = {.threads = threads_for(workers, tasks)};
    const bool ran = qc_team_run(&team, take_tasks, &self, NULL, error);
    qc_turn_destroy(&self.turn);
    return ran && self.failed_task == SIZE_MAX &&
           qc_report_progress(&workers->team, workers->to, error);
}
