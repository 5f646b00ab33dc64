/* Where a solid touches itself at a point or along an edge, each sheet has vertices of its own at the same places,
 * which welding would join. Each is drawn back into its own fan by a hair. */
#include "geometry/solid/tidy.h"

#include "base/random.h"
#include "geometry/solid/box_tree.h"

/* In tolerances. Two steps are less than one, so that a later operation joins the vertices again. */
#define LEAST_GAP 0.5
#define LEAST_HEIGHT 0.15
#define STEP 0.45

enum { MOST_ROUNDS = 48, PLAIN_ROUNDS = 2 };

typedef struct separation {
    surface *mesh;
    double tolerance;
    uint32_t *vertices; /* those in use */
    vec3 *pushes;
    bool *must_move, has_faults;
} separation;

static vec3 into_fan(const surface *mesh, uint32_t vertex) {
    vec3 sum = {0, 0, 0};
    uint32_t side = mesh->leaving.items[vertex];
    do {
        /* Weighted by about the angle, so that the way does not depend on how faces are divided. */
        vec3 from = vec3_normalize(surface_along(mesh, side));
        vec3 to = vec3_normalize(vec3_scale(surface_along(mesh, side_previous(side)), -1));
        sum = vec3_add_scaled(sum, vec3_normalize(vec3_add(from, to)), vec3_distance(from, to));
    } while ((side = surface_turn(mesh, side)) != mesh->leaving.items[vertex]);
    return vec3_length(sum) > 1e-3 ? vec3_normalize(sum) : (vec3){0, 0, 0};
}

static void push(separation *work, uint32_t vertex, vec3 way) {
    work->pushes[vertex] = vec3_add(work->pushes[vertex], way);
    work->must_move[vertex] = work->has_faults = true;
}

static bool push_apart(void *user, uint32_t first, uint32_t second) {
    separation *work = user;
    uint32_t a = work->vertices[first], b = work->vertices[second];
    vec3 gap = vec3_subtract(work->mesh->positions.items[a], work->mesh->positions.items[b]);
    if (vec3_length(gap) >= LEAST_GAP * work->tolerance) return true;
    vec3 own_way = into_fan(work->mesh, a), other_way = into_fan(work->mesh, b);
    if (vec3_distance(own_way, other_way) < 0.5)
        own_way = vec3_normalize(vec3_subtract(own_way, other_way)), other_way = vec3_scale(own_way, -1);
    push(work, a, own_way);
    push(work, b, other_way);
    return true;
}

static bool find_faults(arena *scratch, separation *work) {
    const surface *mesh = work->mesh;
    size_t count = 0;
    box4 *boxes;
    TRY(ALLOCATE_RAW(scratch, boxes, mesh->positions.count));
    for (uint32_t vertex = 0; vertex < mesh->positions.count; vertex++) {
        if (mesh->leaving.items[vertex] == NO_INDEX) continue;
        vec3 at = mesh->positions.items[vertex];
        box3 box = box3_grown((box3){at, at}, LEAST_GAP * work->tolerance / 2);
        boxes[count] = (box4){float4_from_vec3(box.low), float4_from_vec3(box.high)};
        work->vertices[count++] = vertex;
    }
    box_tree tree;
    TRY(box_tree_build(scratch, boxes, count, &tree) && box_tree_find_pairs(&tree, push_apart, work));
    for (uint32_t first = 0; first < mesh->starts.count; first += 3) {
        uint32_t side = first;
        if (surface_start(mesh, side) == NO_INDEX ||
            triangle_thinness(mesh, &side) >= LEAST_HEIGHT * work->tolerance)
            continue;
        push(work, surface_apex(mesh, side),
             vec3_normalize(vec3_cross(surface_normal(mesh, side), surface_along(mesh, side))));
    }
    return true;
}

static void move_vertices(separation *work, uint32_t round) {
    random_stream random = random_make(0, "separate", round);
    double waywardness = round < PLAIN_ROUNDS ? 0 : 0.25 * round;
    for (size_t vertex = 0; vertex < work->mesh->positions.count; vertex++) {
        if (!work->must_move[vertex]) continue;
        double stray[3];
        for (int k = 0; k < 3; k++) stray[k] = random_between(&random, -waywardness, waywardness);
        vec3 way = vec3_add(vec3_normalize(work->pushes[vertex]), vec3_from_doubles(stray));
        vec3 *position = &work->mesh->positions.items[vertex];
        *position = vec3_add_scaled(*position, way, STEP * work->tolerance);
        work->pushes[vertex] = (vec3){0, 0, 0}, work->must_move[vertex] = false;
    }
}

bool tidy_separate(tidying *tidying, bool *is_separate) {
    surface *mesh = &tidying->mesh;
    separation work = {.mesh = mesh, .tolerance = tidying->tolerance, .has_faults = true};
    TRY(ALLOCATE_RAW(mesh->arena, work.vertices, mesh->positions.count) &&
        ALLOCATE(mesh->arena, work.pushes, mesh->positions.count) &&
        ALLOCATE(mesh->arena, work.must_move, mesh->positions.count));
    for (uint32_t round = 0; round < MOST_ROUNDS && work.has_faults; round++) {
        arena scratch = arena_make(mesh->arena->context);
        work.has_faults = false;
        bool is_done = find_faults(&scratch, &work);
        arena_free(&scratch);
        TRY(is_done);
        move_vertices(&work, round);
    }
    *is_separate = !work.has_faults;
    return true;
}
