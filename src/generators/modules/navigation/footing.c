#include "generators/modules/navigation/footing.h"

/* The cosine of the steepest slope that counts as floor. */
#define FLOOR_RISE 0.7

static const vec3 UP = {0, 1, 0};

typedef struct finder {
    arena *arena, *scratch;
    const piece *piece;
    footing *footing;
    body body;
    double step, headroom; /* a walker's, judged from the doorways */
    range feet;            /* the heights of the doorways' floors */
    int inside_out;        /* doorways whose floor faces down, less those whose floor faces up */
} finder;

/* The floor at or below a point. It moves up from a surface that has no room above it, and from the underside of a
 * slab: one that faces down and has another above it, nearer than a roof of that span would be. */
static bool find_floor(finder *finder, vec3 point, vec3 up, vec3 *floor, triangle *face) {
    vec3 from = vec3_add_scaled(point, up, finder->step);
    double drop = body_ray(&finder->body, from, vec3_scale(up, -1), face);
    TRY(drop < INFINITY);
    *floor = vec3_add_scaled(from, up, -drop);
    for (int layer = 0; layer < 4; layer++) {
        triangle above;
        from = vec3_add_scaled(*floor, up, finder->step / 64);
        double room = body_ray(&finder->body, from, up, &above);
        bool faces_down = vec3_dot(triangle_normal(face), up) < 0;
        if (room >= (faces_down ? finder->footing->width / 3 : finder->headroom)) break;
        *floor = vec3_add_scaled(from, up, room), *face = above;
    }
    return true;
}

/* Goes in from the socket until there is floor, as an island or a small collider may begin further in. */
static void find_foot(finder *finder, const affine *frame, doorway *doorway) {
    enum { STEPS = 64 };
    double depth = vec3_distance(frame->origin, box3_centre(finder->piece->bounds));
    double lowest = lesser(doorway->opening.low.y, 0) - finder->headroom;
    for (int i = 0; i <= STEPS; i++) {
        vec3 floor, inside = vec3_add_scaled(frame->origin, frame->z, depth * i / STEPS + finder->step / 16);
        triangle face;
        if (!find_floor(finder, inside, frame->y, &floor, &face)) continue;
        double rise = vec3_dot(vec3_normalize(triangle_normal(&face)), frame->y),
               foot = frame_local(frame, floor).y;
        if (fabs(rise) < FLOOR_RISE || foot < lowest) continue;
        doorway->foot = foot, doorway->setback = depth * i / STEPS;
        finder->inside_out += rise < 0 ? 1 : -1;
        return;
    }
}

static box3 opening_of(const piece *piece, const kit_socket *socket) {
    vec3 size = box3_size(piece->bounds);
    double half = greater(lesser(size.x, size.z) / 2, 1e-3);
    if (box3_size(socket->rim).x > half / 50) return socket->rim;
    return (box3){{-half, 0, 0}, {half, 0, 0}};
}

static int32_t nearest_bone(const piece *piece, vec3 point) {
    int32_t best = -1;
    double nearest = INFINITY;
    for (size_t b = 0; b < piece->bones.count; b++) {
        double distance = vec3_distance(piece->rig.nodes[piece->bones.items[b].node].rest.origin, point);
        if (distance < nearest + 1e-4) nearest = lesser(nearest, distance), best = (int32_t)b;
    }
    return best;
}

static void find_doorways(finder *finder) {
    const piece *piece = finder->piece;
    footing *footing = finder->footing;
    footing->width = INFINITY;
    for (size_t s = 0; s < piece->sockets.count; s++) {
        footing->doorways[s].opening = opening_of(piece, &piece->sockets.items[s]);
        footing->width = lesser(footing->width, box3_size(footing->doorways[s].opening).x);
    }
    finder->step = lesser(footing->width / 16, 0.25), finder->headroom = lesser(footing->width / 4, 1.5);
    finder->feet = (range){INFINITY, -INFINITY};
    for (size_t s = 0; s < piece->sockets.count; s++) {
        const affine *frame = &piece->sockets.items[s].rest;
        doorway *doorway = &footing->doorways[s];
        doorway->bone = nearest_bone(piece, frame->origin);
        find_foot(finder, frame, doorway);
        double height = frame->origin.y + doorway->foot * frame->y.y;
        finder->feet = (range){lesser(finder->feet.low, height), greater(finder->feet.high, height)};
    }
}

static corners flipped(corners triangle) {
    return (corners){{triangle.at[0], triangle.at[2], triangle.at[1]}};
}

/* With a double-sided material, an artist never sees that part of a floor faces down. */
static corners wound_upward(finder *finder, corners corners) {
    if (finder->inside_out > 0) corners = flipped(corners);
    triangle face = corners_triangle(corners, finder->body.points);
    vec3 centre = triangle_centre(&face);
    bool is_overturned = vec3_normalize(triangle_normal(&face)).y < -FLOOR_RISE &&
                         centre.y > finder->feet.low - finder->step &&
                         centre.y < finder->feet.high + finder->step &&
                         body_ray(&finder->body, vec3_add_scaled(centre, UP, 1e-4), UP, NULL) >= finder->headroom;
    return is_overturned ? flipped(corners) : corners;
}

/* Not down the side of a rock, nor on a roof. */
static bool is_at_foot_height(const finder *finder, vec3 point) {
    return point.y >= finder->feet.low - finder->footing->width / 2 &&
           point.y <= finder->feet.high + finder->headroom;
}

static bool find_floor_triangles(finder *finder) {
    footing *footing = finder->footing;
    const hull *hull = piece_walked_hull(finder->piece);
    const bvh *tree = &hull->shape.tree;
    LIST(uint32_t) points = {0};
    table known = {0};
    vec3 sum = {0};
    double total = 0;
    TRY(ALLOCATE(finder->arena, footing->triangles, tree->triangle_count) &&
        LIST_RESERVE(finder->scratch, points, 1));
    for (size_t t = 0; t < tree->triangle_count; t++) {
        corners corners = footing->triangles[t] = wound_upward(finder, tree->triangles[t]);
        triangle face = corners_triangle(corners, hull->shape.rest);
        vec3 normal = triangle_normal(&face), centre = triangle_centre(&face);
        if (vec3_normalize(normal).y < FLOOR_RISE || centre.y > finder->feet.high + finder->headroom) continue;
        sum = vec3_add_scaled(sum, centre, normal.y), total += normal.y;
        for (int k = 0; k < 3; k++) {
            uint32_t point = corners.at[k];
            corners.at[k] = (uint32_t)points.count;
            TRY(table_intern(finder->scratch, &known, point, &corners.at[k]));
            if (corners.at[k] == points.count) TRY(LIST_PUSH(finder->scratch, points, point));
        }
        TRY(LIST_PUSH(finder->arena, footing->floor_triangles, corners));
    }
    triangle face;
    footing->centre = total > 0 ? vec3_scale(sum, 1 / total) : box3_centre(finder->piece->bounds);
    find_floor(finder, footing->centre, UP, &footing->centre, &face);
    return skin_select(finder->arena, &hull->skin, points.items, points.count, false, &footing->floor);
}

static bool find_bones(finder *finder) {
    const piece *piece = finder->piece;
    const skin *skin = &piece->visible.skin;
    bool *bends;
    TRY(ALLOCATE(finder->scratch, bends, piece->rig.node_count));
    for (size_t i = 0; i < skin->influences.count; i++)
        if (skin->influences.items[i].slot < piece->rig.slots.count)
            bends[piece->rig.slots.items[skin->influences.items[i].slot].node] = true;
    for (size_t b = 0; b < piece->bones.count; b++) {
        uint32_t node = piece->bones.items[b].node;
        const affine *rest = &piece->rig.nodes[node].rest;
        affine undo;
        vec3 floor;
        triangle face;
        if (bends[node] && affine_inverse(rest, &undo) && find_floor(finder, rest->origin, UP, &floor, &face) &&
            is_at_foot_height(finder, floor))
            finder->footing->bones[b] = (bone_foot){true, affine_point(&undo, floor), affine_direction(&undo, UP)};
    }
    return true;
}

static bool find_footing(finder *finder) {
    const piece *piece = finder->piece;
    TRY(ALLOCATE(finder->arena, finder->footing->doorways, piece->sockets.count) &&
        ALLOCATE(finder->arena, finder->footing->bones, piece->bones.count) &&
        body_at_rest(finder->scratch, &piece_walked_hull(piece)->shape, &finder->body));
    find_doorways(finder);
    return find_floor_triangles(finder) && find_bones(finder);
}

bool footings_find(arena *arena, kit *kit) {
    if (kit->lender) {
        kit->footings = kit->lender->footings;
        return true;
    }
    footing *footings;
    TRY(ALLOCATE(arena, footings, kit->piece_count));
    kit->footings = footings;
    for (size_t i = 0; i < kit->piece_count; i++) {
        struct arena scratch = arena_make(arena->context);
        finder finder = {.arena = arena, .scratch = &scratch, .piece = &kit->pieces[i], .footing = &footings[i]};
        bool is_found = find_footing(&finder);
        arena_free(&scratch);
        TRY(is_found);
    }
    return true;
}

double footing_area(const footing *footing, const pose *pose, float4 *points) {
    double area = 0;
    skin_points(&footing->floor, &pose->skin, points);
    for (size_t t = 0; t < footing->floor_triangles.count; t++) {
        const uint32_t *at = footing->floor_triangles.items[t].at;
        float4 normal = float4_cross(float4_subtract(points[at[1]], points[at[0]]),
                                     float4_subtract(points[at[2]], points[at[0]]));
        area += vec3_length(float4_to_vec3(normal));
    }
    return area / 2;
}
