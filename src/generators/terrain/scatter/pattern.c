/* An entry's places. The level's seed gives one endless pattern, and each reroll another, which shows within its
 * patches. Where two meet, the later one yields, so that a reroll never changes a place outside it. */
#include "generators/terrain/scatter/things.h"

#include "base/text.h"
#include "geometry/grid.h"
#include "geometry/poisson.h"

#include <stdlib.h>

/* The level's pattern, or a reroll's: a run of patches with one seed. */
typedef struct draw {
    uint64_t seed;
    uint32_t number; /* as a thing's `draw` */
    uint32_t end;    /* the index of the first later patch */
    poisson_points points;
} draw;

typedef struct drawer {
    const site *site;
    uint32_t entry;
    const scatter_options *options;
    LIST(draw) draws;
    grid earlier;                    /* the points of the draws so far */
    LIST(uint32_t) covered_by_patch; /* for each of those: the first later patch that holds it */
} drawer;

/* The first patch from `first` on that holds the point, or else their count. */
static uint32_t first_patch_over(const terrain_plan *plan, uint32_t first, const poisson_point *point) {
    while (first < plan->patches.count && !area_holds(plan->patches.items[first].area, point->x, point->z)) first++;
    return first;
}

static bool add_draw(drawer *drawer, uint64_t seed, uint32_t number, uint32_t end, area area) {
    arena *arena = drawer->site->arena;
    draw draw = {random_make(seed, "scatter", drawer->entry).key, number, end, {0}};
    poisson_window window = {area.x0, area.z0, area.x1, area.z1};
    return poisson_find(arena, draw.seed, drawer->options->spacing, window, &draw.points) &&
           LIST_PUSH(arena, drawer->draws, draw);
}

static bool add_rerolls(drawer *drawer, area about) {
    const terrain_plan *plan = drawer->site->land.plan;
    const patch *patches = plan->patches.items;
    for (uint32_t first = 0, end = 0; first < plan->patches.count; first = end) {
        area shown = AREA_EMPTY;
        for (; end < plan->patches.count && patches[end].seed == patches[first].seed; end++)
            if (area_overlaps(patches[end].area, about))
                shown = area_join(shown, area_common(patches[end].area, about));
        if (shown.x0 <= shown.x1) TRY(add_draw(drawer, patches[first].seed, first + 1, end, shown));
    }
    return true;
}

/* Whether a point of an earlier draw, as things were just after this one, is too near. */
static bool must_yield(drawer *drawer, const draw *draw, const poisson_point *point, size_t earlier_count) {
    grid *grid = &drawer->earlier;
    double spacing = drawer->options->spacing;
    if (earlier_count == 0) return false;
    grid_search(grid, box_about(point->x, point->z, spacing));
    for (size_t i = 0; i < grid->found.count; i++) {
        uint32_t other = grid->found.items[i];
        if (other < earlier_count && drawer->covered_by_patch.items[other] >= draw->end &&
            vec3_distance(grid->items.items[other].box.low, (vec3){point->x, 0, point->z}) < spacing)
            return true;
    }
    return false;
}

/* The id ends in a tag of the pattern, so that it names nothing once a reroll or a new spacing has replaced that.
 */
static bool offer_place(const drawer *drawer, const draw *draw, const poisson_point *point, thing_list *places) {
    const scatter_options *options = drawer->options;
    random_stream stream = {hash_integer(hash_integer(~draw->seed, (uint64_t)point->column), (uint64_t)point->row),
                            0};
    if (random_unit(&stream) >= site_weight(&drawer->site->land, drawer->entry, point->x, point->z)) return true;
    thing thing = {.x = point->x, .z = point->z, .entry = drawer->entry, .draw = draw->number};
    thing.turn = random_between(&stream, options->turn.low, options->turn.high);
    thing.scale = random_between(&stream, options->scale.low, options->scale.high);
    text_append(thing.id.text, sizeof thing.id.text, "s%u_%lld_%lld_%04x", drawer->entry, (long long)point->column,
                (long long)point->row, (unsigned)(hash_number(draw->seed, options->spacing) >> 48));
    return LIST_PUSH(drawer->site->arena, *places, thing);
}

static bool take_draw(drawer *drawer, const draw *draw, area area, thing_list *places) {
    const terrain_plan *plan = drawer->site->land.plan;
    size_t earlier_count = drawer->covered_by_patch.count;
    bool is_last = draw + 1 == drawer->draws.items + drawer->draws.count;
    for (size_t i = 0; i < draw->points.count; i++) {
        const poisson_point *point = &draw->points.items[i];
        if (draw->number > 0 && first_patch_over(plan, draw->number - 1, point) >= draw->end) continue;
        uint32_t cover = first_patch_over(plan, draw->end, point);
        if (cover == plan->patches.count && area_holds(area, point->x, point->z) &&
            !must_yield(drawer, draw, point, earlier_count))
            TRY(offer_place(drawer, draw, point, places));
        if (!is_last)
            TRY(grid_add(&drawer->earlier, box_about(point->x, point->z, 0)) &&
                LIST_PUSH(drawer->site->arena, drawer->covered_by_patch, cover));
    }
    return true;
}

bool pattern_find(const site *site, uint32_t entry, area area, thing_list *places) {
    const scatter_options *options = site->land.terrain->species[entry].options;
    drawer drawer = {site, entry, options, .earlier = grid_make(site->arena, 2 * options->spacing)};
    struct area about = area_grown(area, options->spacing, options->spacing);
    *places = (thing_list){0};
    if (!site->land.terrain->species[entry].is_scattered) return true;
    TRY(add_draw(&drawer, site->land.seed, 0, 0, about) && add_rerolls(&drawer, about));
    for (size_t i = 0; i < drawer.draws.count; i++) TRY(take_draw(&drawer, &drawer.draws.items[i], area, places));
    return true;
}

bool pattern_locate(const land *land, const char *id, double *x, double *z, double *within) {
    long long numbers[3];
    TRY(*id == 's');
    for (int i = 0; i < 3; i++) {
        char *end;
        numbers[i] = strtoll(id + 1, &end, 10);
        TRY(*end == '_');
        id = end;
    }
    TRY(numbers[0] >= 0 && (unsigned long long)numbers[0] < species_count(land));
    *within = land->terrain->species[numbers[0]].options->spacing * POISSON_CELL;
    *x = ((double)numbers[1] + 0.5) * *within, *z = ((double)numbers[2] + 0.5) * *within;
    return true;
}
