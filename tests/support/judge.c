#include "support/judge.h"

#include <stdlib.h>

size_t judge_open_edges(const world *world) {
    size_t count = 0;
    for (size_t i = 0; i < world->edge_count; i++) count += world->edges[i].mate < 0;
    return count;
}

static size_t judge_miswound_edges(const world *world) {
    size_t count = 0;
    for (size_t i = 0; i < world->edge_count; i++) count += world->edges[i].is_miswound;
    return count;
}

static double edge_tilt(const world *world, const world_edge *edge) {
    vec3 along = vec3_subtract(world->points[edge->high], world->points[edge->low]);
    return vec3_length(along) < 0.5 ? 90 : asin(fmin(fabs(along.y) / vec3_length(along), 1)) / DEGREE;
}

double judge_roll(const world *world) {
    size_t count = world->piece_count;
    double *levelness = calloc(count * count + 1, sizeof *levelness), worst = 0;
    for (const world_edge *edge = world->edges; edge < world->edges + world->edge_count; edge++) {
        if (edge->mate < 0) continue;
        double *joint = &levelness[edge->piece * count + (size_t)edge->mate];
        *joint = fmax(*joint, 91 - edge_tilt(world, edge));
    }
    for (size_t i = 0; i < count * count; i++)
        if (levelness[i] > 0) worst = fmax(worst, 91 - levelness[i]);
    free(levelness);
    return worst;
}

/* The slope of the piece's lowest face on the plumb line through the point, or -1. Slivers do not count, nor
 * do walls, which lean by up to 30 degrees on a ramp. */
static double slope_at(const world *world, const world_piece *piece, vec3 point) {
    double lowest = point.y + 1, slope = -1;
    for (size_t f = piece->first_face; f < piece->first_face + piece->face_count; f++) {
        vec3 to[3];
        for (int k = 0; k < 3; k++) to[k] = vec3_subtract(world->points[world->faces[f].at[k]], point);
        double u = vec3_cross(to[1], to[2]).y, v = vec3_cross(to[2], to[0]).y, w = vec3_cross(to[0], to[1]).y;
        if (u * v < 0 || v * w < 0 || w * u < 0 || fabs(u + v + w) < 0.1) continue;
        double height = point.y + (u * to[0].y + v * to[1].y + w * to[2].y) / (u + v + w);
        vec3 normal = vec3_normalize(vec3_cross(vec3_subtract(to[1], to[0]), vec3_subtract(to[2], to[0])));
        if (height < lowest && fabs(normal.y) > 0.52)
            lowest = height, slope = acos(fmin(fabs(normal.y), 1)) / DEGREE;
    }
    return slope;
}

double judge_slope(const world *world, const mw_level *level) {
    double steepest = 0;
    for (size_t i = 0; i < world->piece_count; i++) {
        const mw_piece *piece = &level->pieces[i];
        double own = -1;
        for (size_t k = 0; k < piece->socket_count + piece->bone_count; k++) {
            bool is_socket = k < piece->socket_count;
            affine frame = frame_in_world(piece, is_socket ? &piece->sockets[k].transform
                                                           : &piece->bones[k - piece->socket_count].transform);
            for (int side = -1; side <= 1; side++) {
                vec3 point = vec3_add_scaled(frame.origin, vec3_normalize(frame.x), 0.9 * side);
                own =
                    fmax(own, slope_at(world, &world->pieces[i], vec3_add_scaled(point, frame.z, 0.3 * is_socket)));
            }
        }
        if (own < 0) fail_msg("%s %s has no floor", piece->name, piece->id);
        steepest = fmax(steepest, own);
    }
    return steepest;
}

double judge_lean(const mw_level *level, const char *const *names) {
    double worst = 0;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
        for (const char *const *name = names; *name; name++)
            if (is_named(piece, *name))
                worst = fmax(worst, acos(fmin(frame_in_world(piece, NULL).y.y, 1)) / DEGREE);
    return worst;
}

void assert_watertight(const world *world) {
    overlaps found = judge_overlaps(world);
    size_t open = judge_open_edges(world), miswound = judge_miswound_edges(world);
    if (found.crossing + found.flat + found.inside + found.folded + open + miswound > 0)
        fail_msg("%zu crossing, %zu flat, %zu inside, %zu folded; %zu open and %zu miswound edges", found.crossing,
                 found.flat, found.inside, found.folded, open, miswound);
}

void assert_sound(const mw_level *level, const char *const *rooms, double max_slope) {
    mw_error error;
    assert_ok(mw_level_check(level, NULL, NULL, &error), &error);
    world world = world_of_level(level);
    assert_watertight(&world);
    if (rooms) {
        double roll = judge_roll(&world), slope = judge_slope(&world, level), lean = judge_lean(level, rooms);
        if (roll > 0.02 || slope > max_slope + 0.05 || lean > 0.05)
            fail_msg("seed %llu: a roll of %g, a slope of %g and a lean of %g degrees",
                     (unsigned long long)level->seed, roll, slope, lean);
    }
    world_free(&world);
}
