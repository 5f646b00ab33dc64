#include "search/population.h"

#include <float.h>

bool population_open(arena *arena, population *population, size_t most_new) {
    size_t capacity = population->size + (size_t)population->cells * population->cells + most_new;
    member *store;
    TRY(ALLOCATE_RAW(arena, store, capacity) && ALLOCATE(arena, population->members, capacity) &&
        ALLOCATE(arena, population->spare, capacity));
    for (size_t i = 0; i < capacity; i++) population->spare[population->spare_count++] = &store[capacity - 1 - i];
    return true;
}

void member_free(member *member) {
    level_free(member->level);
    member->level = NULL;
}

void population_close(population *population) {
    for (size_t i = 0; i < population->count; i++) member_free(population->members[i]);
    population->count = population->sound_count = 0;
}

bool member_beats(const population *population, const member *a, const member *b) {
    if (a->shortfall != b->shortfall) return a->shortfall < b->shortfall;
    if (a->score != b->score) return (a->score < b->score) == population->is_minimizing;
    return a->birth > b->birth;
}

static double cell_along(const grid_axis *axis, double value) {
    return axis->step > 0 ? floor(value / axis->step) + 0.0 : value;
}

/* Whether `kept` leaves no place for a level that ranks lower. */
static bool shuts_out(const population *population, const member *kept, const member *other, const double *cell) {
    if (kept->level->model.hash == other->level->model.hash) return true;
    return population->cells > 0 && other->shortfall == 0 && kept->cell[0] == cell[0] && kept->cell[1] == cell[1];
}

static bool has_room(const population *population, size_t rank, const member *candidate) {
    return rank < population->size || (population->cells > 0 && candidate->shortfall == 0);
}

bool population_wants(const population *population, const member *candidate) {
    double cell[2] = {cell_along(&population->axes[0], candidate->traits[0]),
                      cell_along(&population->axes[1], candidate->traits[1])};
    size_t rank = 0;
    for (size_t i = 0; i < population->count; i++) {
        const member *kept = population->members[i];
        bool is_same = kept->level->model.hash == candidate->level->model.hash && kept->score == candidate->score &&
                       kept->shortfall == candidate->shortfall;
        if (is_same) return false;
        if (!member_beats(population, kept, candidate)) continue;
        if (shuts_out(population, kept, candidate, cell)) return false;
        rank++;
    }
    return has_room(population, rank, candidate);
}

void population_add(population *population, const member *candidate) {
    member *added = population->spare[--population->spare_count];
    *added = *candidate;
    size_t at = population->count++;
    for (; at > 0 && member_beats(population, added, population->members[at - 1]); at--)
        population->members[at] = population->members[at - 1];
    population->members[at] = added;
}

/* The largest of 1, 2 and 5 times a power of ten that is at most `most`. */
static double round_step(double most) {
    double above = 1, below = 1;
    while (above * 10 <= most) above *= 10;
    while (1 / below > most && below < 1e300) below *= 10;
    double leading = most / above * below;
    return (leading >= 5 ? 5 : leading >= 2 ? 2 : 1) * above / below;
}

static void fit_axis(population *population, int which) {
    grid_axis *axis = &population->axes[which];
    double low = INFINITY, high = -INFINITY;
    axis->is_whole = true;
    for (size_t i = 0; i < population->count && population->members[i]->shortfall == 0; i++) {
        double value = population->members[i]->traits[which];
        low = lesser(low, value), high = greater(high, value);
        axis->is_whole &= value == floor(value);
    }
    if (low > high) return;
    if (axis->step == 0 && low < high)
        axis->step = greater(round_step(high / population->cells - low / population->cells), axis->is_whole);
    /* Written so that a quotient which overflows goes round again. */
    while (axis->step > 0 && axis->step < DBL_MAX / 2 &&
           !(cell_along(axis, high) - cell_along(axis, low) < population->cells))
        axis->step *= 2;
    axis->first = cell_along(axis, low), axis->last = cell_along(axis, high);
    for (size_t i = 0; i < population->count; i++)
        population->members[i]->cell[which] = cell_along(axis, population->members[i]->traits[which]);
}

void population_cull(population *population) {
    for (int i = 0; i < 2 && population->cells > 0; i++) fit_axis(population, i);
    size_t count = population->count;
    population->count = population->sound_count = 0;
    for (size_t i = 0; i < count; i++) {
        member *candidate = population->members[i];
        bool stays = has_room(population, population->count, candidate);
        for (size_t k = 0; stays && k < population->count; k++)
            stays = !shuts_out(population, population->members[k], candidate, candidate->cell);
        if (stays) {
            population->members[population->count++] = candidate;
            population->sound_count += candidate->shortfall == 0;
        } else {
            member_free(candidate);
            population->spare[population->spare_count++] = candidate;
        }
    }
}
