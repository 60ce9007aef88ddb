#include "map/tasks.h"

#include <pthread.h>
#include <stdatomic.h>

#include "core/cpu.h"

/* A turn mostly comes within microseconds, and a sleep costs fifty. */
enum { LOOKS_BEFORE_SLEEPING = 50000 };

typedef struct running {
    const qc_workers *workers;
    const qc_tasks *tasks;
    atomic_size_t taken, finished;
    atomic_size_t failed_task; /* SIZE_MAX while there is none */
    qc_error *error;

    /* OpenMP has no way to wait for a condition. */
    pthread_mutex_t lock;
    pthread_cond_t changed;
} running;

static double fraction_at(const qc_workers *workers, double own_fraction) {
    return workers->from + own_fraction * (workers->to - workers->from);
}

qc_workers qc_workers_between(const qc_workers *workers, double from, double to) {
    return (qc_workers){workers->team, fraction_at(workers, from), fraction_at(workers, to)};
}

static bool must_wait(const running *self, size_t task) {
    return self->finished < task && task < self->failed_task;
}

/* False if an earlier task has failed, so that the turn never comes. */
static bool await_turn(running *self, size_t task) {
    for (int looks = 0; looks < LOOKS_BEFORE_SLEEPING && must_wait(self, task); looks++)
        continue;
    pthread_mutex_lock(&self->lock);
    while (must_wait(self, task))
        pthread_cond_wait(&self->changed, &self->lock);
    pthread_mutex_unlock(&self->lock);
    return task < self->failed_task;
}

static bool do_task(running *self, size_t task, qc_task_memory *memory, qc_error *error) {
    const qc_tasks *tasks = self->tasks;
    memory->product.size = 0;
    if (!tasks->work(tasks->context, task, memory, error))
        return false;
    if (!tasks->commit || !await_turn(self, task))
        return true;
    return tasks->commit(tasks->context, &memory->product, error);
}

/* Every earlier task has been taken and will be finished, so the earliest failure is found. */
static void finish(running *self, size_t task, const qc_error *failure) {
    pthread_mutex_lock(&self->lock);
    if (failure && task < self->failed_task) {
        *self->error = *failure;
        self->failed_task = task;
    } else if (!failure && task < self->failed_task) {
        self->finished++;
    }
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

static bool take_tasks(void *context, const qc_member *member, qc_error *error) {
    running *self = context;
    const size_t count = self->tasks->count;
    qc_task_memory memory = {0};
    for (size_t task; self->failed_task == SIZE_MAX && (task = self->taken++) < count;) {
        const double fraction = fraction_at(self->workers, (double)self->finished / (double)count);
        const bool goes_on =
            member->index > 0 || qc_report_progress(&self->workers->team, fraction, error);
        finish(self, task, goes_on && do_task(self, task, &memory, error) ? NULL : error);
    }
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
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .changed = PTHREAD_COND_INITIALIZER};
    const qc_team_options team = {.threads = threads_for(workers, tasks)};
    const bool ran = qc_team_run(&team, take_tasks, &self, NULL, error);
    pthread_cond_destroy(&self.changed);
    pthread_mutex_destroy(&self.lock);
    return ran && self.failed_task == SIZE_MAX &&
           qc_report_progress(&workers->team, workers->to, error);
}
