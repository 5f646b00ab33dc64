#include "generators/modules/planner/evolve.h"

#include "generators/modules/planner/bodies.h"
#include "generators/modules/planner/fitting.h"
#include "generators/modules/planner/step.h"

enum { GENERATIONS = 3, SURVIVORS = 3, RAYS = 5 };

/* What counts in a score, against 1 for all the room that an exit could have. */
#define SPACE_COST 0.8
#define TARGET_GAIN 1.0
#define LOYALTY 0.25 /* for the piece that was drawn first, so that weights still matter */

typedef struct candidate {
    int32_t way;
    double *dials;
    double score;
    random_stream random; /* as it was before the try, which repeats it */
} candidate;

/* The best first. One more than survives, as the place for the newest. */
typedef struct population {
    candidate members[SURVIVORS + 1];
    size_t count;
} population;

/* How freely the level could go on from there, from 0 to 1: rays fan out from a little above the floor. */
static double room_ahead(site *site, const port *port) {
    static const vec3 fan[RAYS] = {
        {0, 0, -1}, {0.6, 0, -0.8}, {-0.6, 0, -0.8}, {0, 0.35, -0.94}, {0, -0.35, -0.94}};
    box3 rim = box3_with(site_piece(site, port->node)->sockets.items[port->socket].rim, (vec3){0});
    vec3 from = affine_point(&port->frame, box3_centre(rim));
    double limit = 1.5 * site->kit->typical_size, sum = 0, best = 0;
    for (size_t i = 0; i < RAYS; i++) {
        double free = bodies_free_distance(site, port->node, from, affine_direction(&port->frame, fan[i]), limit);
        if (free < 0) return NAN;
        sum += free / limit, best = greater(best, free / limit);
    }
    return (sum / RAYS + best) / 2;
}

/* NAN on failure. */
static double score_node(site *site, uint32_t node) {
    const piece *piece = site_piece(site, node);
    double room = 0, best_room = 0, heading = -1, exits = 0;
    for (uint32_t s = 0; s < piece->sockets.count; s++) {
        const port *port = &site->ports.items[site->nodes.items[node].first_port + s];
        if (!port->state.is_open) continue;
        double ahead = room_ahead(site, port);
        room += ahead, best_room = greater(ahead, best_room), exits++;
        vec3 wanted = vec3_normalize(vec3_subtract(site->options->target, port->frame.origin));
        heading = greater(heading, vec3_dot(frame_out(&port->frame), wanted));
    }
    /* Against its own size at rest, or no large room would ever be chosen. */
    double space = vec3_length(box3_size(site->grid.items.items[node].box)) / vec3_length(box3_size(piece->bounds));
    return (exits > 0 ? (room / exits + best_room) / 2 : 0.5) - SPACE_COST * space +
           (IS_GIVEN(site->options, "target") ? TARGET_GAIN * heading : 0);
}

static void mutate(site *site, const piece *piece, const double *parent, double spread, double *dials) {
    memcpy(dials, parent, piece->rig.dials.count * sizeof *dials);
    for (const axis *axis = piece->axes.items; axis < piece->axes.items + piece->axes.count; axis++) {
        double change = (axis->range.high - axis->range.low) * random_between(&site->random, -spread, spread);
        if (axis->moves_sockets && !(piece->stands_level && axis->tipped))
            axis_set(axis, clamp(axis_get(axis, dials) + change, axis->range.low, axis->range.high), dials);
    }
}

static void admit(population *population) {
    size_t at = population->count;
    for (; at > 0 && population->members[at].score > population->members[at - 1].score; at--) {
        candidate worse = population->members[at - 1];
        population->members[at - 1] = population->members[at];
        population->members[at] = worse;
    }
    if (population->count < SURVIVORS) population->count++;
}

static block try_candidate(site *site, uint32_t port, const candidate *candidate) {
    site->random = candidate->random;
    return step_try(site, port, site_kind(site, port)->ways.items[candidate->way], candidate->dials);
}

/* The first generation is drawn; the later ones are mostly children of the survivors, ever closer to them. */
static void conceive(site *site, uint32_t port, int32_t try, int generation, candidate *child) {
    const population *population = site->population;
    const way *ways = site_kind(site, port)->ways.items;
    if (generation > 0 && population->count > 0 && try % 4 != 3) {
        const candidate *parent = &population->members[random_below(&site->random, (uint32_t)population->count)];
        child->way = parent->way;
        mutate(site, &site->kit->pieces[ways[child->way].piece], parent->dials, 0.3 / generation, child->dials);
    } else {
        child->way = step_choose(site, port, try);
        fitting_begin(site, ways[child->way]);
        site->fitting.mates[ways[child->way].socket] = (int32_t)port;
        fitting_draw_dials(site);
        memcpy(child->dials, site->fitting.dials, site->kit->sizes.dials * sizeof(double));
    }
    child->random = site->random;
}

static bool prepare(site *site) {
    if (!site->population) {
        TRY(ALLOCATE(site->arena, site->population, 1));
        for (size_t i = 0; i <= SURVIVORS; i++)
            TRY(ALLOCATE(site->arena, site->population->members[i].dials, site->kit->sizes.dials));
    }
    site->population->count = 0;
    return true;
}

block evolve_at(site *site, uint32_t port) {
    if (!prepare(site)) return BLOCK_ERROR;
    population *population = site->population;
    const way *ways = site_kind(site, port)->ways.items;
    site_mark mark = site_here(site);
    block outcome = BLOCK_NO_PIECE;
    uint32_t first_piece = 0;
    for (int32_t try = 0; try < GENERATIONS * site->options->tries; try++) {
        candidate *child = &population->members[population->count];
        site_reseed(site, "evolve");
        conceive(site, port, try, try / site->options->tries, child);
        if (try == 0) first_piece = ways[child->way].piece;
        outcome = try_candidate(site, port, child);
        if (outcome == BLOCK_ERROR) return outcome;
        if (outcome != BLOCK_NONE) continue;
        child->score =
            score_node(site, (uint32_t)mark.nodes) + (ways[child->way].piece == first_piece ? LOYALTY : 0);
        site_rewind(site, mark);
        if (isnan(child->score)) return BLOCK_ERROR;
        admit(population);
    }
    return population->count > 0 ? try_candidate(site, port, &population->members[0]) : outcome;
}
