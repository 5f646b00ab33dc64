/* The course of a module level: its main route, and edges where the floor beside that ends or meets a wall. */
#include "course.h"

#include <stdlib.h>

/* The floor is probed in steps from the route outwards. */
enum { STEPS = 150 };
static const double STEP = 0.2;
static const double SEAM = 0.05; /* the widest crack between two pieces that is driven over */
static const double BUMP = 0.3, HEADROOM = 1.5, LEAST_UPRIGHT = 0.5;

typedef struct section {
    double reach; /* steps to either side that can bear on the track's width */
    bool has_floor[2 * STEPS + 1], has_wall[2 * STEPS + 1];
} section;

typedef struct side {
    point place;
    env_outcome outcome;
} side;

/* Triangles that follow each other in a primitive, with a box round them, so that a cut can pass most of them by.
 */
enum { RUN_INDICES = 3 * 12 };
typedef struct run {
    float low[3], high[3];
} run;

typedef struct track {
    const mw_level *level;
    run **runs; /* of each mesh that is on the route */
} track;

static void cross(const double a[3], const double b[3], double result[3]) {
    for (int i = 0; i < 3; i++) result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

/* The plane of the points p in a piece's space for which plane . (p, 1) is the distance along `axis`. */
static void plane_in(const mw_transform *transform, const double origin[3], const double axis[3], double plane[4]) {
    const double *rotation = transform->rotation;
    double once[3], twice[3];
    cross(axis, rotation, once), cross(once, rotation, twice);
    plane[3] = 0;
    for (int i = 0; i < 3; i++) {
        plane[i] = (axis[i] + 2 * (rotation[3] * once[i] + twice[i])) * transform->scale[i];
        plane[3] += axis[i] * (transform->position[i] - origin[i]);
    }
}

static double distance_from(const double plane[4], const float *vertex) {
    return plane[0] * vertex[0] + plane[1] * vertex[1] + plane[2] * vertex[2] + plane[3];
}

/* The ends have x to the right of the route, and z above it. */
static void mark(section *section, point a, point b) {
    if (a.x > b.x) {
        point held = a;
        a = b, b = held;
    }
    double reach = section->reach;
    if (b.x < -reach * STEP || a.x > reach * STEP) return;
    if ((a.z >= HEADROOM && b.z >= HEADROOM) || (a.z <= -BUMP && b.z <= -BUMP)) return;
    long first = lround(clamp(a.x / STEP, -reach, reach)), last = lround(clamp(b.x / STEP, -reach, reach));
    if (fabs(a.z) < BUMP && fabs(b.z) < BUMP) {
        for (long i = first; i <= last; i++) section->has_floor[STEPS + i] = true;
        return;
    }
    for (long i = first; i <= last; i++) {
        double from = a.z, to = b.z, width = b.x - a.x;
        if (width > 1e-6) {
            from = a.z + (b.z - a.z) * clamp((((double)i - 0.5) * STEP - a.x) / width, 0, 1);
            to = a.z + (b.z - a.z) * clamp((((double)i + 0.5) * STEP - a.x) / width, 0, 1);
        }
        section->has_floor[STEPS + i] |= fmin(from, to) < BUMP && fmax(from, to) > -BUMP;
        section->has_wall[STEPS + i] |= fmin(from, to) < HEADROOM && fmax(from, to) > BUMP;
    }
}

static size_t end_of_run(const mw_primitive *primitive, size_t first) {
    return first + RUN_INDICES < primitive->index_count ? first + RUN_INDICES : primitive->index_count;
}

static run run_from(const mw_primitive *primitive, size_t first) {
    run run = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = first, end = end_of_run(primitive, first); i < end; i++) {
        const float *vertex = primitive->positions + 3 * (size_t)primitive->indices[i];
        for (int k = 0; k < 3; k++) {
            run.low[k] = vertex[k] < run.low[k] ? vertex[k] : run.low[k];
            run.high[k] = vertex[k] > run.high[k] ? vertex[k] : run.high[k];
        }
    }
    return run;
}

/* NULL if there is no memory. */
static run *runs_of(const mw_mesh *mesh) {
    const mw_primitive *end = mesh->primitives + mesh->primitive_count;
    size_t room = 1, count = 0;
    for (const mw_primitive *each = mesh->primitives; each < end; each++)
        room += each->index_count / RUN_INDICES + 1;
    run *runs = calloc(room, sizeof *runs);
    for (const mw_primitive *each = mesh->primitives; runs && each < end; each++)
        for (size_t first = 0; first < each->index_count; first += RUN_INDICES)
            runs[count++] = run_from(each, first);
    return runs;
}

static bool is_crossed(const run *run, const double plane[4]) {
    float behind[3], ahead[3];
    for (int k = 0; k < 3; k++) {
        behind[k] = plane[k] > 0 ? run->low[k] : run->high[k];
        ahead[k] = plane[k] > 0 ? run->high[k] : run->low[k];
    }
    return distance_from(plane, behind) <= 0 && distance_from(plane, ahead) > 0;
}

static void cut_run(section *section, const mw_primitive *primitive, size_t first, double planes[3][4]) {
    for (size_t i = first, end = end_of_run(primitive, first); i < end; i += 3) {
        point ends[2];
        int count = 0;
        for (size_t k = 0; k < 3 && count < 2; k++) {
            const float *a = primitive->positions + 3 * (size_t)primitive->indices[i + k];
            const float *b = primitive->positions + 3 * (size_t)primitive->indices[i + (k + 1) % 3];
            double ahead_a = distance_from(planes[0], a), ahead_b = distance_from(planes[0], b);
            if ((ahead_a > 0) == (ahead_b > 0)) continue;
            point from = {distance_from(planes[1], a), distance_from(planes[2], a)};
            point to = {distance_from(planes[1], b), distance_from(planes[2], b)};
            ends[count++] = moved(from, minus(to, from), ahead_a / (ahead_a - ahead_b));
        }
        if (count == 2) mark(section, ends[0], ends[1]);
    }
}

static void cut_piece(section *section, const track *track, int32_t index, const mw_waypoint *waypoint,
                      const double right[3], double ahead) {
    const mw_piece *piece = &track->level->pieces[index];
    if (piece->mesh < 0) return;
    double planes[3][4];
    plane_in(&piece->transform, waypoint->position, waypoint->forward, planes[0]);
    planes[0][3] -= ahead;
    plane_in(&piece->transform, waypoint->position, right, planes[1]);
    plane_in(&piece->transform, waypoint->position, waypoint->up, planes[2]);
    const mw_mesh *mesh = &track->level->meshes[piece->mesh];
    const run *run = track->runs[piece->mesh];
    for (const mw_primitive *each = mesh->primitives; each < mesh->primitives + mesh->primitive_count; each++)
        for (size_t first = 0; first < each->index_count; first += RUN_INDICES, run++)
            if (each->topology == MW_TRIANGLES && is_crossed(run, planes[0])) cut_run(section, each, first, planes);
}

static void find_sides(const track *track, const mw_route *route, size_t index, double width, side sides[2]) {
    const mw_waypoint *waypoint = &route->waypoints[index];
    section section = {.reach = fmin(ceil(width / 2 / STEP) + 2, STEPS)};
    double right[3];
    cross(waypoint->forward, waypoint->up, right);
    cut_piece(&section, track, waypoint->piece, waypoint, right, 0);
    /* A cut along a joint may miss both pieces, so each is cut a little to either side. */
    for (size_t k = 0; k < 2; k++) {
        size_t other = (index + (k ? 1 : route->waypoint_count - 1)) % route->waypoint_count;
        int32_t piece = route->waypoints[other].piece;
        if (piece == waypoint->piece) continue;
        cut_piece(&section, track, piece, waypoint, right, k ? SEAM : -SEAM);
        cut_piece(&section, track, waypoint->piece, waypoint, right, k ? -SEAM : SEAM);
    }
    for (int k = 0; k < 2; k++) {
        /* Rails and kerbs within the car's own width are driven over. */
        int sign = 2 * k - 1, steps = (int)(CAR_WIDTH / 2 / STEP) + 2;
        while (steps < STEPS && section.has_floor[STEPS + sign * steps] && !section.has_wall[STEPS + sign * steps])
            steps++;
        bool is_wall = section.has_wall[STEPS + sign * steps] && steps * STEP <= width / 2;
        sides[k] =
            (side){moved(point_of(waypoint->position), point_of(right), sign * fmin(steps * STEP, width / 2)),
                   is_wall ? ENV_COLLISION : ENV_OFF_ROAD};
    }
}

static env_refusal prepare(track *track, const mw_route *route) {
    for (const mw_waypoint *each = route->waypoints; each < route->waypoints + route->waypoint_count; each++) {
        if (each->up[1] < LEAST_UPRIGHT) return ENV_TOO_STEEP;
        if (each->piece < 0) return ENV_NO_ROAD;
        int32_t mesh = track->level->pieces[each->piece].mesh;
        if (mesh < 0 || track->runs[mesh]) continue;
        track->runs[mesh] = runs_of(&track->level->meshes[mesh]);
        if (!track->runs[mesh]) return ENV_NO_MEMORY;
    }
    return ENV_ACCEPTED;
}

static env_refusal follow(course *course, const track *track, const mw_route *route, const car_rules *rules) {
    side last[2], sides[2];
    for (size_t i = 0; i < route->waypoint_count + route->is_closed; i++) {
        const mw_waypoint *waypoint = &route->waypoints[i % route->waypoint_count];
        course_add_station(course, point_of(waypoint->position));
        if (course->is_out_of_memory) return ENV_NO_MEMORY;
        find_sides(track, route, i % route->waypoint_count, rules->road_width, sides);
        for (int k = 0; k < 2; k++) {
            if (i > 0)
                course_add_edge(course,
                                (edge){last[k].place, sides[k].place, course_length(course), sides[k].outcome});
            last[k] = sides[k];
        }
    }
    if (route->is_closed) course->lap = course_length(course);
    return ENV_ACCEPTED;
}

env_refusal course_from_track(course *course, const car_rules *rules) {
    const mw_level *level = course->level;
    if (level->route_count == 0 || level->routes[0].waypoint_count < 2 || level->mesh_count == 0)
        return ENV_NO_ROAD;
    track track = {level, (run **)calloc(level->mesh_count, sizeof(run *))};
    if (!track.runs) return ENV_NO_MEMORY;
    env_refusal refusal = prepare(&track, level->routes);
    if (refusal == ENV_ACCEPTED) refusal = follow(course, &track, level->routes, rules);
    for (size_t i = 0; i < level->mesh_count; i++) free(track.runs[i]);
    free((void *)track.runs);
    return refusal;
}
