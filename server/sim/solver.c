// The solver's memory: its arrays, and what it carries from one tick to the next.
#include "server/sim/solver.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

#define MEMORY_VERSION 1
#define MAX_FORCE 1e9F // N, beyond what any world can build

static const Kernels *best_kernels(void) {
#if defined(WITH_AVX2)
    if (__builtin_cpu_supports("avx2")) {
        return &KERNELS_AVX2;
    }
#endif
    return &KERNELS_PORTABLE;
}

static Picks picks_create(int capacity) {
    return (Picks){.items = allocate(capacity, sizeof(int))};
}

static void create_arrays(Solver *solver, int count) {
    solver->count = count;
    solver->anchors = allocate(count, sizeof(Anchor));
    solver->grid = grid_create(count);
    solver->bodies = allocate_aligned(count + BATCH, sizeof(Body));
    solver->rolled = allocate(count + BATCH, sizeof(float));
    solver->pairs = pairs_create(count);
    wall_contacts_reserve(&solver->wall_contacts, count + 2 * MAX_SIDES);
    solver->sweep = sweep_create(count);
    solver->striking_pairs = picks_create(solver->pairs.capacity);
    solver->strays = picks_create(count);
}

static void free_arrays(Solver *solver) {
    free(solver->anchors);
    grid_free(&solver->grid);
    free(solver->bodies);
    free(solver->rolled);
    pairs_free(&solver->pairs);
    wall_contacts_free(&solver->wall_contacts);
    sweep_free(&solver->sweep);
    free(solver->striking_pairs.items);
    free(solver->strays.items);
}

void solver_init(Solver *solver, const Settings *settings, Ledger *ledger) {
    *solver = (Solver){.settings = settings, .ledger = ledger, .kernels = best_kernels()};
    create_arrays(solver, settings->balls);
}

void solver_free(Solver *solver) {
    free_arrays(solver);
    springs_free(&solver->walls.springs);
}

void solver_configure(Solver *solver, double ball_radius) {
    const Settings *settings = solver->settings;
    solver->ball_radius = solver->walls.ball_radius = ball_radius;
    solver->wall_hops = hops_to_bounce(WALL_HOPS, settings);
    solver->walls.shape = polygon_make(settings->sides, settings->radius, 0);
    springs_configure(&solver->walls.springs, settings, ball_radius);
    if (settings->balls != solver->count) {
        size_t count;
        uint32_t *learnt = solver_export(solver, &count);
        free_arrays(solver);
        create_arrays(solver, settings->balls);
        solver_import(solver, learnt, count);
        free(learnt);
    }
}

void solver_forget(Solver *solver) {
    solver->pairs.kept.count = solver->wall_contacts.kept.count = 0;
    solver->widest_allowance = 0;
    impact_log_clear(&solver->log);
}

// The words are the version, the widest allowance, the number of contacts between balls, and then
// CONTACT_WORDS for each of those and for each contact with a wall.
#define HEADER_WORDS 3
#define CONTACT_WORDS 4

static uint32_t word_of(float number) {
    uint32_t word;
    memcpy(&word, &number, sizeof word);
    return word;
}

// Zero for what a solver cannot have written.
static float number_of(uint32_t word, float least, float most) {
    float number;
    memcpy(&number, &word, sizeof number);
    return number >= least && number <= most ? number : 0;
}

static uint32_t *export_list(const KeptList *list, uint32_t *words) {
    for (const KeptContact *kept = list->items; kept < list->items + list->count; kept++) {
        *words++ = (uint32_t)kept->ball << 16 | kept->other;
        *words++ = word_of(kept->support);
        *words++ = word_of(kept->grip);
        *words++ = word_of(kept->unrest);
    }
    return words;
}

uint32_t *solver_export(const Solver *solver, size_t *count) {
    const KeptList *pairs = &solver->pairs.kept;
    const KeptList *walls = &solver->wall_contacts.kept;
    *count = HEADER_WORDS + CONTACT_WORDS * (pairs->count + walls->count);
    uint32_t *words = allocate(*count, sizeof *words);
    words[0] = MEMORY_VERSION;
    words[1] = word_of(solver->widest_allowance);
    words[2] = pairs->count;
    export_list(walls, export_list(pairs, words + HEADER_WORDS));
    return words;
}

static void import_list(KeptList *list, const uint32_t *words, size_t contacts, int balls,
                        int others) {
    for (; contacts > 0 && list->count < list->capacity; contacts--, words += CONTACT_WORDS) {
        KeptContact kept = {
            words[0] >> 16, words[0] & UINT16_MAX, number_of(words[1], 0, MAX_FORCE),
            number_of(words[2], -MAX_FORCE, MAX_FORCE), number_of(words[3], 0, MAX_FORCE)};
        if (kept.ball < balls && kept.other < others) {
            list->items[list->count++] = kept;
        }
    }
}

void solver_import(Solver *solver, const uint32_t *words, size_t count) {
    solver_forget(solver);
    if (count < HEADER_WORDS || words[0] != MEMORY_VERSION) {
        return;
    }
    size_t contacts = (count - HEADER_WORDS) / CONTACT_WORDS;
    size_t pairs = words[2] < contacts ? words[2] : contacts;
    solver->widest_allowance = number_of(words[1], 0, MAX_BALL_SPEED);
    words += HEADER_WORDS;
    import_list(&solver->pairs.kept, words, pairs, solver->count, solver->count);
    wall_contacts_reserve(&solver->wall_contacts,
                          (int)lesser((double)(contacts - pairs), MAX_FACES * solver->count));
    import_list(&solver->wall_contacts.kept, words + CONTACT_WORDS * pairs, contacts - pairs,
                solver->count, MAX_FACES);
}
