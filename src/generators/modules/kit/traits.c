/* What the planner must know of a piece: whether it may tilt, where its floor is, and whether it can fold. */
#include "generators/modules/kit/draft.h"

#include "base/random.h"
#include "generators/modules/kit/pose.h"
#include "generators/modules/rules.h"

enum { FOLD_SAMPLES = 24 };

/* Poses are sampled this far beyond their range, so that a fold at the very end of it is not missed. */
#define OVERDRIVE 1.2

/* The heights between which a walker's feet may be, and whether the piece climbs between its sockets. */
typedef struct ground {
    range heights;
    double doorway; /* the narrowest one's width */
    bool is_ramp;
} ground;

static ground find_ground(const piece *piece) {
    ground ground = {{INFINITY, -INFINITY}, INFINITY, false};
    range feet = {INFINITY, -INFINITY};
    for (size_t s = 0; s < piece->sockets.count; s++) {
        const kit_socket *socket = &piece->sockets.items[s];
        box3 rim = box3_with(socket_has_mouth(socket) ? socket->mouth : socket->rim, (vec3){0});
        double height = greater(box3_size(rim).y, box3_size(rim).x / 4) + 0.1,
               foot = socket->rest.origin.y + rim.low.y;
        if (socket->is_vertical) continue;
        ground.heights =
            (range){lesser(ground.heights.low, foot - height / 3), greater(ground.heights.high, foot + height / 4)};
        ground.doorway = lesser(ground.doorway, box3_size(rim).x);
        feet = (range){lesser(feet.low, foot), greater(feet.high, foot)};
    }
    ground.is_ramp = feet.high - feet.low > 0.25;
    return ground;
}

/* Floor is what is walkable at rest with a little to spare, on a part no smaller than a doorway: a boulder's side
 * does not count. A ramp counts however steep it is, so that `max_slope` can refuse it. */
static bool find_floors(draft *draft, const draft_surface *surface) {
    hull *hull = &surface->result->hull;
    ground ground = find_ground(draft->piece);
    box3 *parts;
    TRY(ALLOCATE(draft->scratch, parts, surface->skin.vertex_count));
    for (size_t i = 0; i < surface->skin.vertex_count; i++) {
        uint32_t part = surface->topology.components[i];
        parts[part] = box3_with(part == i ? BOX3_EMPTY : parts[part], surface->rest[i]);
    }
    double least_rise = cosine(greater(draft->shaping.max_slope - 5, 0.5) * DEGREE);
    for (size_t t = 0; t < hull->shape.tree.triangle_count; t++) {
        corners corners = hull->shape.tree.triangles[t];
        triangle face = corners_triangle(corners, hull->shape.rest);
        vec3 normal = triangle_normal(&face), part = box3_size(parts[hull->shape.components[corners.at[0]]]);
        double height = triangle_centre(&face).y, area = vec3_length(normal) / 2;
        if (height < ground.heights.low || height > ground.heights.high ||
            area < 1e-3 * ground.doorway * ground.doorway || lesser(part.x, part.z) < ground.doorway / 2)
            continue;
        normal = vec3_normalize(normal);
        bool is_ramp = ground.is_ramp && fabs(normal.y) > 0.5 && area > ground.doorway * ground.doorway / 16 &&
                       fabs(vec3_dot(normal, draft->piece->sockets.items[0].rest.x)) < 0.2;
        if (fabs(normal.y) >= least_rise || is_ramp) TRY(LIST_PUSH(draft->arena, hull->floors, corners));
    }
    return true;
}

const corners *hull_steep_floor(const hull *hull, const float4 *points, double slope) {
    double rise = hull->floors.count > 0 ? cosine(slope * DEGREE) : 0;
    float least = (float)(rise * rise / (1 - rise * rise + 1e-30));
    for (const corners *floor = hull->floors.items; floor < hull->floors.items + hull->floors.count; floor++) {
        float4 normal = corners_normal(*floor, points);
        float4 square = float4_multiply(normal, normal);
        if (float4_lane(square, 1) < least * (float4_lane(square, 0) + float4_lane(square, 2))) return floor;
    }
    return NULL;
}

typedef struct sampler {
    const piece *piece;
    pose pose;
    body body;
    double *dials;
} sampler;

/* First each axis alone at both ends, then corners of the whole range. */
static bool some_pose_folds(sampler *sampler, double twist) {
    const piece *piece = sampler->piece;
    random_stream random = random_make(0, "fold", 0);
    size_t alone = 2 * piece->axes.count, corners = piece->axes.count < 4 ? 3 << piece->axes.count : FOLD_SAMPLES;
    double twists[MAX_SOCKETS] = {0};
    vec3 place;
    for (size_t i = 0; i < alone + corners && (alone > 0 || twist > 0); i++) {
        for (size_t a = 0; a < piece->axes.count; a++) {
            range range = piece->axes.items[a].range;
            bool is_high = i < alone               ? i % 2
                           : piece->axes.count < 4 ? (i - alone) >> a & 1
                                                   : random_below(&random, 2);
            double value = i < alone && i / 2 != a ? clamp(0, range.low, range.high)
                           : is_high               ? range.high
                                                   : range.low;
            axis_set(&piece->axes.items[a], value * OVERDRIVE, sampler->dials);
        }
        uint32_t socket = random_below(&random, (uint32_t)piece->sockets.count);
        twists[socket] = random_below(&random, 2) ? twist : -twist;
        pose_dials(&sampler->pose, piece, sampler->dials);
        pose_twist(&sampler->pose, twists);
        twists[socket] = 0;
        pose_palette(&sampler->pose, &AFFINE_IDENTITY);
        pose_body(&sampler->pose, &piece->visible.hull, (vec3){0}, &sampler->body);
        if (body_folds(&sampler->body, PLANNING_TOLERANCE, &place)) return true;
    }
    return false;
}

/* Testing for a fold costs more than all the rest of a try, so planning spares the poses that are far from one. */
static bool find_safe_twist(draft *draft) {
    piece *piece = draft->piece;
    sampler sampler = {.piece = piece};
    kit_sizes sizes = {0};
    kit_sizes_include(&sizes, piece);
    TRY(pose_allocate(draft->scratch, &sizes, &sampler.pose) &&
        ALLOCATE(draft->scratch, sampler.dials, sizes.dials));
    TRY(body_allocate(draft->scratch, sizes.points[0], sizes.boxes[0], &sampler.body));
    static const double twists[] = {MAX_TWIST, MAX_TWIST / 2, MAX_TWIST / 8, 0};
    size_t i = piece->stations.count > 0 ? 0 : COUNT_OF(twists) - 1;
    while (i < COUNT_OF(twists) && some_pose_folds(&sampler, twists[i])) i++;
    piece->safe_twist = i == COUNT_OF(twists) ? -1 : twists[i] / OVERDRIVE + 0.1;
    return true;
}

bool traits_find(draft *draft) {
    piece *piece = draft->piece;
    bool can_tilt = !piece->is_room && (piece->sockets.count == 1 || piece->pitch_axis >= 0);
    piece->stands_level = IS_GIVEN(piece->options, "level") ? piece->options->is_level : !can_tilt;
    if (draft->shaping.gravity == GRAVITY_DOWN)
        TRY(find_floors(draft, &draft->surfaces[0]) && find_floors(draft, &draft->surfaces[1]));
    else
        piece->stands_level = false;
    return find_safe_twist(draft);
}
