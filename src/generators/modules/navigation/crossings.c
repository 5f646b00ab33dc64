#include "generators/modules/navigation/crossings.h"

#include "generators/modules/kit/pose.h"
#include "geometry/grid.h"
#include "level/level.h"

/* A piece seen from above. */
typedef struct star {
    vec3 centre;
    const vec3 *ends;
    size_t count;
} star;

static vec3 flattened(vec3 point) {
    return (vec3){point.x, 0, point.z};
}

/* From the sockets alone, so that no pose that keeps them changes the count. */
static vec3 centre_of(const piece *piece, const mw_piece *built) {
    if (piece->sockets.count != 2) return box3_centre(piece->bounds);
    affine from = transform_to_affine(&built->sockets[0].transform),
           to = transform_to_affine(&built->sockets[1].transform);
    return spine_at(&from, &to, 0.5).position;
}

/* A point on the line counts as to its right, so a way that crosses exactly at a bend is counted once. */
static bool is_left(vec3 from, vec3 to, vec3 point) {
    return (to.x - from.x) * (point.z - from.z) > (to.z - from.z) * (point.x - from.x);
}

static size_t count_between(const star *a, const star *b) {
    size_t count = 0;
    for (const vec3 *p = a->ends; p < a->ends + a->count; p++)
        for (const vec3 *q = b->ends; q < b->ends + b->count; q++)
            count += is_left(a->centre, *p, b->centre) != is_left(a->centre, *p, *q) &&
                     is_left(b->centre, *q, a->centre) != is_left(b->centre, *q, *p);
    return count;
}

static bool is_joined(const mw_piece *piece, uint32_t other) {
    for (size_t s = 0; s < piece->socket_count; s++)
        if (piece->sockets[s].piece == (int32_t)other) return true;
    return false;
}

bool crossings_count(arena *scratch, const kit *kit, const plan *plan, const mw_piece *modules, double *count) {
    grid grid = grid_make(scratch, 2 * kit->typical_size);
    star *stars;
    *count = 0;
    TRY(ALLOCATE_RAW(scratch, stars, plan->count));
    for (size_t i = 0; i < plan->count; i++) {
        const placement *placement = &plan->placements[i];
        const mw_piece *built = &modules[i];
        affine transform = affine_rigid(placement->position, placement->rotation);
        vec3 *ends, centre = flattened(affine_point(&transform, centre_of(&kit->pieces[placement->piece], built)));
        box3 box = {centre, centre};
        TRY(ALLOCATE_RAW(scratch, ends, built->socket_count));
        for (size_t s = 0; s < built->socket_count; s++) {
            ends[s] = flattened(affine_point(&transform, vec3_from_doubles(built->sockets[s].transform.position)));
            box = box3_with(box, ends[s]);
        }
        stars[i] = (star){centre, ends, built->socket_count};
        grid_search(&grid, box);
        for (size_t k = 0; k < grid.found.count; k++)
            if (!is_joined(built, grid.found.items[k]))
                *count += (double)count_between(&stars[i], &stars[grid.found.items[k]]);
        TRY(grid_add(&grid, box));
    }
    return true;
}
