/* Deals the props and markers out among the pieces, and then visits each piece once to find them places. What found
 * none is dealt out again. */
#include "generators/modules/dressing/landmarks.h"

#include "base/random.h"
#include "base/text.h"
#include "geometry/grid.h"

#include <stdlib.h>

enum { TRIES = 12, MOST_ROUNDS = 200 };

/* A piece in which all tries fail is dealt this share of what it was, and after so many times nothing. */
#define DISCOURAGEMENT 0.25
enum { MOST_FAILURES = 5 };

/* The recipe's props, then its markers. */
typedef struct demand {
    const spot_list *spots; /* for each piece of the kit */
    int32_t wanted, placed;
    uint8_t *failures; /* for each placement */
    grid spaced;       /* the markers of an entry with a spacing */
} demand;

typedef struct deal {
    uint32_t host, demand;
} deal;

typedef struct dresser {
    arena *arena, *scratch;
    const kit *kit;
    const plan *plan;
    const int32_t *depths;
    const fixture *landmarks;
    random_stream random;
    next_ids next_ids;
    host host;
    demand *demands;
    size_t demand_count;
    double *shares; /* scratch: the running total over the placements */
    LIST(deal) deals;
    LIST(fixture) props;
    LIST(fixture) markers;
    grid prop_grid, marker_grid;
    grid piece_grid; /* filled in when a prop is first put under the open sky */
    posed other;
} dresser;

static bool list_pieces(dresser *dresser) {
    TRY(posed_allocate(dresser->scratch, dresser->kit, &dresser->other));
    for (size_t i = 0; i < dresser->plan->count; i++) {
        posed_set(&dresser->other, dresser->kit, &dresser->plan->placements[i]);
        TRY(grid_add(&dresser->piece_grid, posed_bounds(&dresser->other)));
    }
    return true;
}

static bool meets_other_piece(dresser *dresser, const turned_box *room) {
    grid_search(&dresser->piece_grid, turned_box_bounds(room));
    for (size_t i = 0; i < dresser->piece_grid.found.count; i++) {
        const placement *placement = &dresser->plan->placements[dresser->piece_grid.found.items[i]];
        if (placement == dresser->host.posed.placement) continue;
        if (placement != dresser->other.placement) posed_set(&dresser->other, dresser->kit, placement);
        if (body_enters(posed_visible(&dresser->other), room)) return true;
    }
    return false;
}

static bool meets_other_prop(dresser *dresser, const turned_box *room) {
    grid_search(&dresser->prop_grid, turned_box_bounds(room));
    for (size_t i = 0; i < dresser->prop_grid.found.count; i++) {
        turned_box other = prop_box(dresser->kit, &dresser->props.items[dresser->prop_grid.found.items[i]]);
        if (turned_boxes_meet(room, &other)) return true;
    }
    return false;
}

/* Only one that was moved by hand can be off the lanes. */
static bool covers_marker(dresser *dresser, const turned_box *seat) {
    const agent *agent = &dresser->kit->dressing->agent;
    const grid *grid = &dresser->marker_grid;
    grid_search(&dresser->marker_grid, box3_grown(turned_box_bounds(seat), agent->radius));
    for (size_t i = 0; i < grid->found.count; i++)
        if (seat_covers(agent, seat, grid->items.items[grid->found.items[i]].box.low)) return true;
    return false;
}

/* With its back to the wall, if there is one; beside a drop it only faces inward. */
static bool seat_at_edge(dresser *dresser, const prop *prop, posed_spot at, double reach, turned_box *seat) {
    vec3 size = box3_size(prop->bounds), wall, facing = vec3_scale(at.outward, -1), normal;
    vec3 middle = vec3_add_scaled(at.position, at.up, size.y / 2);
    double gap = random_between(&dresser->random, 0.02, 0.3) * size.z;
    if (host_find_wall(&dresser->host, middle, at.up, at.outward, reach, &wall, &normal)) {
        facing = normal;
        at.position =
            vec3_add_scaled(at.position, normal, size.z / 2 + gap - vec3_dot(vec3_subtract(middle, wall), normal));
    }
    return seat_on_floor(&dresser->host, prop, at.position, at.up, facing, seat);
}

static bool seat_prop(dresser *dresser, const prop *prop, const spot *spot, turned_box *seat) {
    posed_spot at = spot_pose(spot, posed_walked(&dresser->host.posed));
    vec3 size = box3_size(prop->bounds), aside = vec3_cross(at.up, at.outward);
    double pitch = dresser->host.survey->pitch, reach = spot->clearance + 3 * pitch;
    at.position = vec3_add_scaled(at.position, aside, random_between(&dresser->random, -0.5, 0.5) * pitch);
    at.up = standing_up(dresser->kit, at.up);
    if (prop->options->mounting == ON_WALL)
        return seat_on_wall(&dresser->host, prop, vec3_add_scaled(at.position, at.up, prop->height), at.up,
                            at.outward, reach, seat);
    if (prop->options->mounting == ON_EDGE || spot->clearance < greater(size.x, size.z) / 2 + pitch)
        return seat_at_edge(dresser, prop, at, reach, seat);
    double sine, cosine;
    sine_cosine(random_between(&dresser->random, -PI, PI), &sine, &cosine);
    return seat_on_floor(&dresser->host, prop, at.position, at.up,
                         vec3_add_scaled(vec3_scale(at.outward, cosine), aside, sine), seat);
}

static bool add_prop(dresser *dresser, fixture prop, const turned_box *seat) {
    dresser->demands[prop.entry].placed++;
    return LIST_PUSH(dresser->arena, dresser->props, prop) &&
           grid_add(&dresser->prop_grid, turned_box_bounds(seat));
}

static bool try_prop(dresser *dresser, deal deal, const spot *spot) {
    turned_box seat;
    if (!seat_prop(dresser, &dresser->kit->dressing->props[deal.demand], spot, &seat)) return true;
    turned_box room = seat_with_margin(&seat);
    if (host_is_obstructed(&dresser->host, &seat) || meets_other_prop(dresser, &room) ||
        covers_marker(dresser, &seat))
        return true;
    /* No other piece can reach in under the host's roof. */
    if (!spot->is_roofed && dresser->piece_grid.items.count == 0) TRY(list_pieces(dresser));
    if (!spot->is_roofed && meets_other_piece(dresser, &room)) return true;
    fixture prop = {
        deal.demand, deal.host, seat.frame.origin, affine_rotation(&seat.frame), dresser->next_ids.props++, false};
    return add_prop(dresser, prop, &seat);
}

static box3 point_box(vec3 point) {
    return (box3){point, point};
}

static bool add_marker(dresser *dresser, fixture marker) {
    const modules_options *options = dresser->kit->options;
    demand *demand = &dresser->demands[options->props.count + marker.entry];
    demand->placed++;
    return LIST_PUSH(dresser->arena, dresser->markers, marker) &&
           grid_add(&dresser->marker_grid, point_box(marker.position)) &&
           (options->markers.items[marker.entry].spacing == 0 ||
            grid_add(&demand->spaced, point_box(marker.position)));
}

static bool try_marker(dresser *dresser, deal deal, const spot *spot) {
    const kit *kit = dresser->kit;
    demand *demand = &dresser->demands[deal.demand];
    fixture marker =
        marker_on(&dresser->host, spot, socket_to_start(kit, dresser->plan, dresser->depths, deal.host));
    marker.entry = deal.demand - (uint32_t)kit->options->props.count, marker.host = deal.host;
    const marker_options *options = &kit->options->markers.items[marker.entry];
    if (vec3_distance(marker.position, dresser->landmarks[LANDMARK_START].position) < options->min_distance ||
        grid_has_point_within(&dresser->marker_grid, marker.position, 2 * kit->dressing->agent.radius) ||
        (options->spacing > 0 && grid_has_point_within(&demand->spaced, marker.position, options->spacing)))
        return true;
    marker.id = dresser->next_ids.markers++;
    return add_marker(dresser, marker);
}

static bool play(dresser *dresser, deal deal) {
    const placement *placement = &dresser->plan->placements[deal.host];
    demand *demand = &dresser->demands[deal.demand];
    const spot_list *spots = &demand->spots[placement->piece];
    int32_t placed = demand->placed;
    if (demand->failures[deal.host] >= MOST_FAILURES) return true;
    if (dresser->host.posed.placement != placement) host_set(&dresser->host, placement);
    for (int i = 0; i < TRIES && demand->placed == placed; i++) {
        uint32_t drawn = random_below(&dresser->random, (uint32_t)spots->count);
        const spot *spot = &dresser->host.survey->spots.items[spots->items[drawn]];
        TRY((deal.demand < dresser->kit->options->props.count ? try_prop : try_marker)(dresser, deal, spot));
    }
    if (demand->placed == placed)
        demand->failures[deal.host]++;
    else if (demand->failures[deal.host] > 0)
        demand->failures[deal.host]--;
    return true;
}

static uint32_t draw_host(dresser *dresser) {
    uint32_t low = 0, high = (uint32_t)dresser->plan->count - 1;
    double drawn = (1 - random_unit(&dresser->random)) * dresser->shares[high];
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (dresser->shares[middle] < drawn)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* In proportion to the floor that each piece has for it. */
static bool deal_out(dresser *dresser, uint32_t index) {
    const demand *demand = &dresser->demands[index];
    double total = 0;
    for (size_t i = 0; demand->placed < demand->wanted && i < dresser->plan->count; i++) {
        uint32_t piece = dresser->plan->placements[i].piece;
        double pitch = dresser->kit->dressing->surveys[piece].pitch;
        double share = (double)demand->spots[piece].count * pitch * pitch;
        for (int k = 0; k < demand->failures[i]; k++) share *= DISCOURAGEMENT;
        dresser->shares[i] = total += demand->failures[i] < MOST_FAILURES ? share : 0;
    }
    for (int32_t i = demand->placed; i < demand->wanted && total > 0; i++)
        TRY(LIST_PUSH(dresser->scratch, dresser->deals, (deal){draw_host(dresser), index}));
    return true;
}

static int compare_deals(const void *left, const void *right) {
    const deal *a = left, *b = right;
    if (a->host != b->host) return a->host < b->host ? -1 : 1;
    return a->demand < b->demand ? -1 : a->demand > b->demand;
}

static bool play_rounds(dresser *dresser) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        dresser->deals.count = 0;
        for (uint32_t i = 0; i < dresser->demand_count; i++) TRY(deal_out(dresser, i));
        if (dresser->deals.count == 0) break;
        qsort(dresser->deals.items, dresser->deals.count, sizeof(deal), compare_deals);
        for (size_t i = 0; i < dresser->deals.count; i++) {
            if (i % 1024 == 0) TRY(progress(dresser->arena->context, "dressing", (double)round / MOST_ROUNDS));
            TRY(play(dresser, dresser->deals.items[i]));
        }
    }
    return true;
}

static bool refuse(const dresser *dresser, size_t index) {
    const kit *kit = dresser->kit;
    const demand *demand = &dresser->demands[index];
    if (index >= kit->options->props.count)
        return fail(dresser->arena->context, MW_ERROR_RULES,
                    "placed %d of %d \"%s\" markers: the ways that they may stand on have no room for more. Lower "
                    "their \"count\", \"min_distance\" or \"spacing\", or allow more pieces with \"in\"",
                    demand->placed, demand->wanted,
                    kit->options->markers.items[index - kit->options->props.count].type);
    const prop *prop = &kit->dressing->props[index];
    vec3 size = box3_size(prop->bounds);
    return fail(
        dresser->arena->context, MW_ERROR_RULES,
        "placed %d of %d %s: no %s is left for a prop of %s by %s by %s m beside a way %s m wide. Lower its "
        "\"count\" or \"scale\", or allow more pieces with \"in\"",
        demand->placed, demand->wanted, prop->name,
        prop->options->mounting == ON_WALL ? "flat wall at its \"height\"" : "even floor",
        number_rounded(size.x).text, number_rounded(size.y).text, number_rounded(size.z).text,
        number_rounded(2 * kit->dressing->agent.lane).text);
}

static bool list_demands(dresser *dresser) {
    const modules_options *options = dresser->kit->options;
    const dressing *dressing = dresser->kit->dressing;
    uint64_t total = dresser->plan->count, limit = dresser->arena->context->call.max_pieces;
    TRY(ALLOCATE(dresser->scratch, dresser->demands, dresser->demand_count));
    for (size_t i = 0; i < dresser->demand_count; i++) {
        demand *demand = &dresser->demands[i];
        if (i < options->props.count) {
            demand->spots = dressing->props[i].spots,
            demand->wanted = plan_wanted_props(dresser->kit, dresser->plan, i);
        } else {
            const marker_options *marker = &options->markers.items[i - options->props.count];
            demand->spots = dressing->marker_spots[i - options->props.count];
            demand->wanted = plan_wanted_markers(dresser->kit, dresser->plan, i - options->props.count);
            demand->spaced = grid_make(dresser->scratch, 2 * marker->spacing);
        }
        total += (uint64_t)demand->wanted;
        TRY(ALLOCATE(dresser->scratch, demand->failures, dresser->plan->count));
    }
    return total <= limit || fail(dresser->arena->context, MW_ERROR_LIMIT,
                                  "with its props and markers the level has %llu pieces, and the call allows %llu; "
                                  "lower a \"count\", or raise max_pieces",
                                  (unsigned long long)total, (unsigned long long)limit);
}

static bool dress(dresser *dresser, plan *plan) {
    arena *scratch = dresser->scratch;
    TRY(list_demands(dresser) && host_allocate(scratch, dresser->kit, &dresser->host) &&
        ALLOCATE_RAW(scratch, dresser->shares, plan->count));
    TRY((dresser->depths = plan_distances(scratch, dresser->kit, plan, 0)) &&
        (dresser->landmarks = landmarks_find(scratch, plan, dresser->depths, &dresser->host)));
    for (size_t i = 0; i < landmark_count(dresser->kit, plan); i++)
        TRY(grid_add(&dresser->marker_grid, point_box(dresser->landmarks[i].position)));
    for (size_t i = 0; i < plan->prop_count; i++) {
        turned_box seat = prop_box(dresser->kit, &plan->props[i]);
        TRY(add_prop(dresser, plan->props[i], &seat));
    }
    for (size_t i = 0; i < plan->marker_count; i++) TRY(add_marker(dresser, plan->markers[i]));
    TRY(play_rounds(dresser));
    for (size_t i = 0; i < dresser->demand_count; i++)
        if (dresser->demands[i].placed < dresser->demands[i].wanted) return refuse(dresser, i);
    plan->props = dresser->props.items, plan->prop_count = dresser->props.count;
    plan->markers = dresser->markers.items, plan->marker_count = dresser->markers.count;
    plan->next_ids = dresser->next_ids;
    return true;
}

bool dressing_complete(arena *arena, const kit *kit, uint64_t seed, plan *plan) {
    size_t demand_count = kit->options->props.count + kit->options->markers.count;
    if (demand_count == 0) return true;
    struct arena scratch = arena_make(arena->context);
    dresser dresser = {.arena = arena,
                       .scratch = &scratch,
                       .kit = kit,
                       .plan = plan,
                       .next_ids = plan->next_ids,
                       .random = random_make(seed, "dressing", 0),
                       .demand_count = demand_count,
                       .prop_grid = grid_make(&scratch, kit->typical_size / 2),
                       .marker_grid = grid_make(&scratch, kit->typical_size / 2),
                       .piece_grid = grid_make(&scratch, 2 * kit->typical_size)};
    bool is_dressed = dress(&dresser, plan);
    arena_free(&scratch);
    return is_dressed;
}

bool dressing_plan(level *level) {
    return dressing_complete(&level->arena, level->recipe->prepared, level->model.seed, (plan *)level->plan);
}
