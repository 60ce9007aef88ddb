/* Symmetry and threads. The symmetries split the board into orbits. A placement has a first orbit
 * that it uses, and some squares in that orbit: its start. Starts that are images of each other
 * have equally many placements, so only one of them is searched. */
#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "core/affinity.h"
#include "core/buffer.h"
#include "riders/count_search.h"

enum { PARTS = 32, REPORT_NANOSECONDS = 20000000 };
static const size_t SCRATCH_BUDGET = (size_t)1 << 30; /* for all threads together */

typedef struct start {
    int orbit; /* its first square; -1 stands for the whole job, without symmetry */
    int squares[QC_MAX_SYMMETRIES], riders;
    unsigned images; /* how many starts it stands for */
} start;

struct qc_count_team {
    const qc_count_job *job;
    const qc_count_search *search;
    qc_board board;
    void *tables;
    int *orbit_of; /* each square's orbit, or -1 off the board */
    qc_buffer starts;
    size_t parts, tasks;
    atomic_size_t taken, done;
    omp_lock_t lock; /* for the callback and the rest */
    qc_uint128 count;
    bool failed;
    qc_error *error;
};

typedef struct orbit {
    int squares[QC_MAX_SYMMETRIES], size;
    int moves_to[QC_MAX_SYMMETRIES][QC_MAX_SYMMETRIES], symmetries; /* indices into `squares` */
} orbit;

static int index_in(orbit *growing, int square) {
    int index = 0;
    while (index < growing->size && growing->squares[index] != square)
        index++;
    if (index == growing->size)
        growing->squares[growing->size++] = square;
    return index;
}

static orbit orbit_from(const qc_board *board, int square) {
    int symmetries[QC_MAX_SYMMETRIES];
    orbit found = {.squares = {square}, .size = 1};
    found.symmetries = qc_board_symmetries(board, symmetries);
    for (int i = 0; i < found.size; i++)
        for (int s = 0; s < found.symmetries; s++)
            found.moves_to[s][i] =
                index_in(&found, qc_board_image(board, symmetries[s], found.squares[i]));
    return found;
}

/* How many images a subset of the orbit has, or 0 if it is not the least of them. */
static unsigned images_if_least(const orbit *in, unsigned subset) {
    unsigned fixing = 1; /* the first symmetry is the identity */
    for (int s = 1; s < in->symmetries; s++) {
        unsigned image = 0;
        for (int i = 0; i < in->size; i++)
            image |= (subset >> i & 1) << in->moves_to[s][i];
        if (image < subset)
            return 0;
        fixing += image == subset;
    }
    return (unsigned)in->symmetries / fixing;
}

static bool attacks(const qc_board *board, int a, int b) {
    int cols = a % board->n - b % board->n, rows = a / board->n - b / board->n;
    for (size_t move = 0; move < board->piece->lines; move++)
        if (cols * board->piece->steps[move].row == rows * board->piece->steps[move].col)
            return true;
    return false;
}

static bool add_starts(qc_count_team *team, const orbit *in) {
    for (unsigned subset = 1; subset < 1U << in->size; subset++) {
        start next = {.orbit = in->squares[0], .images = images_if_least(in, subset)};
        bool wanted = next.images > 0 && __builtin_popcount(subset) <= team->job->q;
        for (unsigned rest = subset; rest && wanted; rest &= rest - 1) {
            int square = in->squares[__builtin_ctz(rest)];
            for (int i = 0; i < next.riders; i++)
                wanted &= !attacks(&team->board, square, next.squares[i]);
            next.squares[next.riders++] = square;
        }
        if (wanted && !qc_buffer_append(&team->starts, &next, sizeof next, team->error))
            return false;
    }
    return true;
}

static bool list_starts(qc_count_team *team) {
    /* Three riders take one pass over the board, and symmetry would take one for each start. */
    if (team->job->q < QC_FEWEST_TO_SPLIT)
        return qc_buffer_append(&team->starts, &(start){.orbit = -1, .images = 1}, sizeof(start),
                                team->error);
    int n = team->board.n;
    size_t size = (size_t)n * (size_t)n * sizeof *team->orbit_of;
    team->orbit_of = qc_allocate(size, team->error);
    if (!team->orbit_of)
        return false;
    memset(team->orbit_of, -1, size);
    for (int square = 0; square < n * n; square++) {
        if (team->orbit_of[square] >= 0 || !qc_board_has(&team->board, square % n, square / n))
            continue;
        orbit found = orbit_from(&team->board, square);
        for (int i = 0; i < found.size; i++)
            team->orbit_of[found.squares[i]] = square;
        if (!add_starts(team, &found))
            return false;
    }
    return true;
}

static void free_after(const qc_count_team *team, const start *from, uint64_t *set) {
    const qc_board *board = &team->board;
    if (from->orbit < 0) {
        qc_board_fill(board, set);
        return;
    }
    memset(set, 0, qc_set_words(board) * sizeof *set);
    for (int square = from->orbit, grid = board->n * board->n; square < grid; square++)
        if (team->orbit_of[square] > from->orbit)
            qc_set_add(set, square);
    for (int i = 0; i < from->riders; i++)
        qc_board_strike(board, set, from->squares[i]);
}

void qc_count_report(qc_count_worker *worker) {
    qc_count_team *team = worker->team;
    const qc_count_job *job = team->job;
    omp_set_lock(&team->lock);
    double fraction = team->tasks > 1 ? (double)team->done / (double)team->tasks : -1;
    if (!team->failed && job->progress && job->progress(job->context, fraction) != 0) {
        qc_error_set(team->error, QC_ERROR_CANCELLED, "cancelled");
        team->failed = true;
    }
    worker->stopped = team->failed;
    omp_unset_lock(&team->lock);
    worker->until_report = REPORT_NANOSECONDS;
}

/* Tasks go part by part. Early starts are far bigger than late ones, so the other order would make
 * the fraction done meaningless. */
static qc_uint128 run_task(qc_count_worker *worker, size_t index, uint64_t *set, void *scratch) {
    const qc_count_team *team = worker->team;
    size_t starts = team->tasks / team->parts;
    const start *from = (const start *)team->starts.data + index % starts;
    qc_count_task task = {set, team->job->q - from->riders, (int)(index / starts), 1};
    if (task.riders >= QC_FEWEST_TO_SPLIT)
        task.parts = (int)team->parts;
    if (task.part >= task.parts)
        return 0;
    if (task.riders == 0)
        return from->images;
    free_after(team, from, set);
    return from->images * team->search->count(team->tables, scratch, &task, worker);
}

static void work(qc_count_team *team, size_t scratch_size) {
    qc_error error;
    qc_buffer scratch = {0};
    qc_count_worker worker = {.team = team};
    uint64_t *set = qc_allocate(qc_set_words(&team->board) * sizeof *set, &error);
    bool ready = set && qc_buffer_renew(&scratch, scratch_size, &error);
    if (ready)
        memset(scratch.data, 0, scratch_size);
    qc_uint128 count = 0;
    for (size_t index;
         ready && qc_count_goes_on(&worker, 1000) && (index = team->taken++) < team->tasks;
         team->done++)
        count += run_task(&worker, index, set, scratch.data);
    qc_buffer_free(&scratch);
    free(set);

    omp_set_lock(&team->lock);
    team->count += count;
    if (!ready && !team->failed) {
        *team->error = error;
        team->failed = true;
    }
    omp_unset_lock(&team->lock);
}

static int team_size(const qc_count_team *team, size_t scratch_size) {
    size_t useful = QC_MIN(team->tasks, QC_MAX(SCRATCH_BUDGET / scratch_size, 1U));
    return (int)QC_MIN(useful, (size_t)team->job->threads);
}

static bool run_tasks(qc_count_team *team) {
    team->parts = team->job->q > QC_FEWEST_TO_SPLIT ? PARTS : 1;
    team->tasks = team->starts.size / sizeof(start) * team->parts;
    size_t scratch_size = team->search->scratch_size(&team->board, team->job->q);
    int home_core = qc_current_core();
    omp_init_lock(&team->lock);
#pragma omp parallel num_threads(team_size(team, scratch_size))
    {
        qc_spread_team(home_core);
        work(team, scratch_size);
    }
    omp_destroy_lock(&team->lock);
    return !team->failed;
}

bool qc_count_in_team(const qc_count_job *job, const qc_count_search *search, qc_uint128 *count,
                      qc_error *error) {
    qc_count_team team = {
        .job = job, .search = search, .board = {job->piece, job->shape, job->n}, .error = error};
    team.tables = search->make_tables(&team.board, error);
    bool counted = team.tables && list_starts(&team) && run_tasks(&team);
    *count = team.count;
    free(team.tables);
    free(team.orbit_of);
    qc_buffer_free(&team.starts);
    return counted;
}
