#include "premove/beam.h"

#include <stdlib.h>
#include <string.h>

#include "core/buffer.h"

/* Threads expand a batch of parents into separate broods, and one thread gathers them in order.
 * No choice depends on who did what, so the answer is the same at any thread count. */
enum { BATCH = 1024, CHUNK = 32 };

/* The table of beliefs that have been kept forgets one when another takes its slot. */
enum { SEEN_PER_BELIEF = 32 };

/* A family is the beliefs that share their costliest group. Without a cap, one family fills the
 * beam with idle moves in its other groups, and the search stalls. */
enum { FAMILY_CAP = 6, FAMILIES_PER_BELIEF = 8 };

typedef struct brood {
    size_t count;
    qc_child children[QC_MAX_CHILDREN];
} brood;

typedef struct trail_link {
    uint32_t parent; /* an index into the trail */
    qc_entry entry;
} trail_link;

typedef struct beam {
    const qc_beam_plan *plan;
    qc_belief *beliefs, *next; /* best first */
    size_t count;
    brood *broods;
    qc_child *pool, *spare; /* candidates for the next depth */
    size_t pooled;
    int32_t cutoff; /* no child with this score or more can get in */
    uint64_t *seen;
    size_t seen_mask;
    uint8_t *members; /* of each family, among the candidates */
    size_t members_mask;
    qc_buffer trail; /* a link for each belief ever kept; the current ones come last */
} beam;

static size_t pool_capacity(size_t width) {
    return 2 * width + QC_MAX_CHILDREN;
}

static bool beam_open(beam *search, qc_error *error) {
    size_t width = search->plan->width, rounded = 1;
    while (rounded < width)
        rounded *= 2;
    search->seen_mask = SEEN_PER_BELIEF * rounded - 1;
    search->seen = calloc(search->seen_mask + 1, sizeof(uint64_t));
    search->members_mask = FAMILIES_PER_BELIEF * rounded - 1;
    search->members = malloc(search->members_mask + 1);
    search->beliefs = calloc(width, sizeof(qc_belief));
    search->next = calloc(width, sizeof(qc_belief));
    search->broods = calloc(QC_MIN(width, BATCH), sizeof(brood));
    search->pool = calloc(pool_capacity(width), sizeof(qc_child));
    search->spare = calloc(pool_capacity(width), sizeof(qc_child));
    if (!search->seen || !search->members || !search->beliefs || !search->next || !search->broods ||
        !search->pool || !search->spare)
        return QC_FAIL_MEMORY(error);
    search->beliefs[search->count++] = qc_belief_start(&search->plan->guide);
    return qc_buffer_append(&search->trail, &(trail_link){0}, sizeof(trail_link), error);
}

static void beam_close(beam *search) {
    free(search->seen);
    free(search->members);
    free(search->beliefs);
    free(search->next);
    free(search->broods);
    free(search->pool);
    free(search->spare);
    qc_buffer_free(&search->trail);
}

/* The score, then enough of the key to bring duplicates together. */
static uint32_t rank_of(const qc_child *child) {
    return (uint32_t)child->score << 16 | (uint32_t)(child->key >> 48);
}

/* A radix sort, which unlike qsort breaks ties the same way with every C library. */
static void sort_pool(beam *search) {
    for (int shift = 0; shift < 32; shift += 8) {
        size_t starts[257] = {0};
        qc_child *from = search->pool, *to = search->spare;
        for (size_t i = 0; i < search->pooled; i++)
            starts[(rank_of(&from[i]) >> shift & 255) + 1]++;
        for (size_t digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < search->pooled; i++)
            to[starts[rank_of(&from[i]) >> shift & 255]++] = from[i];
        search->pool = to;
        search->spare = from;
    }
}

/* Leaves the best `width` candidates, in order. */
static void trim_pool(beam *search) {
    sort_pool(search);
    qc_child *pool = search->pool;
    size_t kept = 0, width = search->plan->width;
    memset(search->members, 0, search->members_mask + 1);
    for (size_t i = 0; i < search->pooled && kept < width; i++) {
        uint8_t *members = &search->members[pool[i].family & search->members_mask];
        if (*members < FAMILY_CAP && (kept == 0 || pool[i].key != pool[kept - 1].key)) {
            ++*members;
            pool[kept++] = pool[i];
        }
    }
    search->pooled = kept;
    if (kept == width)
        search->cutoff = pool[kept - 1].score;
}

static void breed(const beam *search, size_t parent, int entries_left, brood *young) {
    size_t count = qc_belief_children(&search->plan->guide, &search->beliefs[parent],
                                      search->cutoff, entries_left, young->children);
    young->count = 0;
    for (size_t i = 0; i < count; i++) {
        qc_child child = young->children[i];
        child.parent = (uint32_t)parent;
        if (child.score == 0 || search->seen[child.key & search->seen_mask] != child.key)
            young->children[young->count++] = child;
    }
}

static void gather(beam *search, const brood *young) {
    for (size_t i = 0; i < young->count; i++)
        if (young->children[i].score < search->cutoff)
            search->pool[search->pooled++] = young->children[i];
    if (search->pooled >= 2 * search->plan->width)
        trim_pool(search);
}

static void fill_pool(beam *search, int entries_left) {
    search->pooled = 0;
    search->cutoff = QC_SCORE_LIMIT;
    for (size_t first = 0; first < search->count; first += BATCH) {
        size_t size = QC_MIN(search->count - first, BATCH);
#pragma omp parallel for schedule(dynamic, CHUNK) if (size > BATCH / 2)                            \
    num_threads(QC_MIN(search->plan->threads, BATCH / CHUNK))
        for (size_t i = 0; i < size; i++)
            breed(search, first + i, entries_left, &search->broods[i]);
        for (size_t i = 0; i < size; i++)
            gather(search, &search->broods[i]);
    }
    trim_pool(search);
}

static size_t trail_length(const beam *search) {
    return search->trail.size / sizeof(trail_link);
}

/* Makes the pool the beam. */
static bool descend(beam *search, qc_error *error) {
    size_t first_parent = trail_length(search) - search->count, count = 0;
    for (size_t i = 0; i < search->pooled; i++) {
        qc_child child = search->pool[i];
        uint64_t *slot = &search->seen[child.key & search->seen_mask];
        if (child.score != 0 && *slot == child.key)
            continue;
        *slot = child.key;
        trail_link link = {(uint32_t)(first_parent + child.parent), child.entry};
        if (!qc_buffer_append(&search->trail, &link, sizeof link, error))
            return false;
        search->pool[count++] = child;
    }
    qc_belief *parents = search->beliefs;
#pragma omp parallel for if (count > 2 * BATCH)                                                    \
    num_threads(QC_MIN(search->plan->threads, BATCH / CHUNK))
    for (size_t i = 0; i < count; i++)
        search->next[i] = qc_belief_after(&search->plan->guide, &parents[search->pool[i].parent],
                                          search->pool[i].entry);
    search->beliefs = search->next;
    search->next = parents;
    search->count = count;
    return true;
}

/* The entries that led to the best belief. */
static void retrace(const beam *search, size_t depth, qc_queue *queue) {
    const trail_link *trail = (const trail_link *)search->trail.data;
    size_t at = trail_length(search) - search->count;
    for (queue->count = depth; depth > 0; at = trail[at].parent)
        queue->entries[--depth] = trail[at].entry;
}

static bool report(const qc_beam_plan *plan, size_t depth, qc_error *error) {
    double done = (double)depth / (double)plan->most_entries;
    double fraction = plan->progress_from + done * (plan->progress_to - plan->progress_from);
    return !plan->progress || plan->progress(plan->context, fraction) == 0 ||
           QC_FAIL(error, QC_ERROR_CANCELLED, "the search was cancelled");
}

static bool explore(beam *search, qc_queue *queue, qc_error *error) {
    const qc_beam_plan *plan = search->plan;
    for (size_t depth = 1; depth <= plan->most_entries && search->count > 0; depth++) {
        fill_pool(search, (int)(plan->most_entries - depth));
        if (!descend(search, error) || !report(plan, depth, error))
            return false;
        if (search->count > 0 && search->beliefs[0].count == 0) {
            retrace(search, depth, queue);
            break;
        }
    }
    return true;
}

bool qc_beam_search(const qc_beam_plan *plan, qc_queue *queue, qc_error *error) {
    beam search = {.plan = plan};
    bool succeeded = beam_open(&search, error) && explore(&search, queue, error);
    beam_close(&search);
    return succeeded;
}
