#include "generators/modules/kit/pose.h"

static void include(size_t *most, size_t size) {
    if (size > *most) *most = size;
}

void kit_sizes_include(kit_sizes *sizes, const piece *piece) {
    include(&sizes->nodes, piece->rig.node_count);
    include(&sizes->slots, piece->rig.slots.count);
    include(&sizes->morphs, piece->rig.morph_count);
    include(&sizes->dials, piece->rig.dials.count);
    include(&sizes->sockets, piece->sockets.count);
    include(&sizes->palette, piece->rig.slots.count + piece->sockets.count + piece->stations.count);
    for (int i = 0; i < 2; i++) {
        const surface *surface = i ? &piece->collider : &piece->visible;
        include(&sizes->groups, surface->skin.groups.count);
        include(&sizes->vertices, surface->skin.vertex_count);
        include(&sizes->points[i], surface->hull.shape.point_count);
        include(&sizes->boxes[i], surface->hull.shape.tree.node_count);
    }
}

bool pose_allocate(arena *arena, const kit_sizes *sizes, pose *pose) {
    *pose = (struct pose){0};
    TRY(ALLOCATE_RAW(arena, pose->nodes, sizes->nodes) && ALLOCATE_RAW(arena, pose->slots, sizes->slots));
    TRY(ALLOCATE_RAW(arena, pose->sockets, sizes->sockets) && ALLOCATE(arena, pose->half_twists, sizes->sockets));
    TRY(ALLOCATE(arena, pose->morph_weights, sizes->morphs) &&
        ALLOCATE_RAW(arena, pose->palette, sizes->palette + 3));
    pose->skin = (skin_pose){.palette = pose->palette, .morph_weights = pose->morph_weights};
    return ALLOCATE_RAW(arena, pose->skin.matrices, sizes->groups) &&
           ALLOCATE_RAW(arena, pose->skin.morphed, sizes->vertices);
}

static affine fit_frame(const pose *pose, const kit_socket *socket) {
    vec3 sums[3] = {{0}};
    for (size_t i = 0; i < socket->terms.count; i++) {
        const frame_term *term = &socket->terms.items[i];
        const affine *slot = &pose->slots[term->slot];
        double scale = term->morph < 0 ? 1 : pose->morph_weights[term->morph];
        for (int k = 0; k < 3 && scale != 0; k++) {
            vec3 moved = vec3_add_scaled(affine_direction(slot, term->points[k]), slot->origin, term->weights[k]);
            sums[k] = vec3_add_scaled(sums[k], moved, scale);
        }
    }
    vec3 x = vec3_normalize(sums[1]), z = vec3_normalize(vec3_cross(x, sums[2]));
    if (vec3_dot(z, z) < 0.5) return (affine){socket->rest.x, socket->rest.y, socket->rest.z, sums[0]};
    return (affine){x, vec3_cross(z, x), z, sums[0]};
}

void pose_dials(pose *pose, const piece *piece, const double *dials) {
    pose->piece = piece;
    rig_pose(&piece->rig, dials, pose->nodes, pose->slots, pose->morph_weights);
    for (size_t s = 0; s < piece->sockets.count; s++) pose->sockets[s] = fit_frame(pose, &piece->sockets.items[s]);
}

static affine turned(const affine *frame, double sine, double cosine) {
    return (affine){vec3_add_scaled(vec3_scale(frame->x, cosine), frame->y, -sine),
                    vec3_add_scaled(vec3_scale(frame->y, cosine), frame->x, sine), frame->z, frame->origin};
}

affine frame_twisted(const affine *frame, double twist) {
    double sine, cosine;
    sine_cosine(twist * DEGREE, &sine, &cosine);
    return turned(frame, sine, cosine);
}

void pose_twist(pose *pose, const double *twists) {
    for (size_t s = 0; s < pose->piece->sockets.count; s++) {
        double sine, cosine;
        pose->half_twists[s] = 0;
        if (!twists || twists[s] == 0) continue;
        sine_cosine(twists[s] * DEGREE, &sine, &cosine);
        pose->half_twists[s] = sine / (1 + cosine);
        pose->sockets[s] = turned(&pose->sockets[s], sine, cosine);
    }
}

spine_point spine_at(const affine *from, const affine *to, double along) {
    vec3 chord = vec3_subtract(to->origin, from->origin);
    double length = vec3_length(chord), t = along, u = 1 - along;
    vec3 position = vec3_add_scaled(from->origin, chord, t * t * (3 - 2 * t));
    position = vec3_add_scaled(vec3_add_scaled(position, from->z, length * t * u * u), to->z, length * t * t * u);
    vec3 direction = vec3_add_scaled(vec3_scale(chord, 6 * t * u), from->z, length * u * (1 - 3 * t));
    return (spine_point){position, vec3_normalize(vec3_add_scaled(direction, to->z, length * t * (2 - 3 * t)))};
}

/* `frames` are those of the station's two sockets. The rotation is made from its half tangent, with no
 * trigonometry. */
static affine station_twist(const pose *pose, station station, const affine *from, const affine *to) {
    double half = pose->half_twists[station.to] * station.along;
    if (station.from != station.to) half -= pose->half_twists[station.from] * (1 - station.along);
    if (half == 0) return AFFINE_IDENTITY;
    spine_point spine =
        station.from == station.to ? (spine_point){to->origin, frame_out(to)} : spine_at(from, to, station.along);
    vec3 v = vec3_scale(spine.direction, half);
    double k = 2 / (1 + vec3_dot(v, v));
    affine turn = {{1 - k * (v.y * v.y + v.z * v.z), k * (v.x * v.y + v.z), k * (v.x * v.z - v.y)},
                   {k * (v.x * v.y - v.z), 1 - k * (v.x * v.x + v.z * v.z), k * (v.y * v.z + v.x)},
                   {k * (v.x * v.z + v.y), k * (v.y * v.z - v.x), 1 - k * (v.x * v.x + v.y * v.y)},
                   {0, 0, 0}};
    turn.origin = vec3_subtract(spine.position, affine_direction(&turn, spine.position));
    return turn;
}

/* A sum of three vectors, with another weight for each in each lane. */
static void mix_lanes(const vec3 vectors[3], const float4 weights[3], float4 sum[3]) {
    for (int axis = 0; axis < 3; axis++) {
        sum[axis] = float4_all(0);
        for (int k = 0; k < 3; k++)
            sum[axis] = float4_add_product(sum[axis], weights[k], float4_all((float)vec3_axis(vectors[k], axis)));
    }
}

/* As station_twist, for four of a corridor's stations at once. */
static void twist_four(const pose *pose, const affine frames[2], float4 t, matrix4 twists[4]) {
    vec3 chord = vec3_subtract(frames[1].origin, frames[0].origin);
    double length = vec3_length(chord);
    vec3 vectors[3] = {chord, vec3_scale(frames[0].z, length), vec3_scale(frames[1].z, length)};
    float4 one = float4_all(1), two = float4_all(2), u = float4_subtract(one, t), tu = float4_multiply(t, u);
    float4 thrice = float4_multiply(t, float4_all(3)), at[3], v[3];
    mix_lanes(vectors,
              (float4[]){float4_multiply(float4_multiply(t, t), float4_add_product(one, two, u)),
                         float4_multiply(tu, u), float4_multiply(tu, t)},
              at);
    mix_lanes(vectors,
              (float4[]){float4_multiply(tu, float4_all(6)), float4_multiply(u, float4_subtract(one, thrice)),
                         float4_multiply(t, float4_subtract(two, thrice))},
              v);
    float4 half = float4_add_product(float4_multiply(t, float4_all((float)pose->half_twists[1])), u,
                                     float4_all((float)-pose->half_twists[0]));
    float4 square = float4_all(1e-30f);
    for (int k = 0; k < 3; k++) square = float4_add_product(square, v[k], v[k]);
    float4 scale = float4_divide(half, float4_root(square)),
           gain = float4_divide(two, float4_add_product(one, half, half));
    float4 diagonal = float4_subtract(gain, one), columns[4][4];
    for (int k = 0; k < 3; k++) {
        v[k] = float4_multiply(v[k], scale);
        columns[3][k] = at[k] = float4_add(at[k], float4_all((float)vec3_axis(frames[0].origin, k)));
    }
    for (int c = 0; c < 3; c++) {
        int next = (c + 1) % 3, last = (c + 2) % 3;
        columns[c][c] = float4_add_product(diagonal, gain, float4_multiply(v[c], v[c]));
        columns[c][next] = float4_multiply(gain, float4_add(float4_multiply(v[c], v[next]), v[last]));
        columns[c][last] = float4_multiply(gain, float4_subtract(float4_multiply(v[c], v[last]), v[next]));
        for (int k = 0; k < 3; k++)
            columns[3][k] = float4_subtract(columns[3][k], float4_multiply(columns[c][k], at[c]));
    }
    for (int c = 0; c < 4; c++) {
        columns[c][3] = float4_all(0);
        float4_transpose(columns[c]);
    }
    for (int k = 0; k < 4; k++) twists[k] = (matrix4){columns[0][k], columns[1][k], columns[2][k], columns[3][k]};
}

static void twist_corridor(const pose *pose, const affine frames[2], matrix4 *twists) {
    const station *stations = pose->piece->stations.items;
    size_t count = pose->piece->stations.count;
    for (size_t i = 0; i < count; i += 4) {
        float along[4];
        for (size_t k = 0; k < 4; k++) along[k] = (float)stations[i + k < count ? i + k : i].along;
        twist_four(pose, frames, float4_make(along[0], along[1], along[2], along[3]), twists + i);
    }
}

void pose_palette(pose *pose, const affine *rotation) {
    const piece *piece = pose->piece;
    affine turn = {rotation->x, rotation->y, rotation->z, {0, 0, 0}}, frames[MAX_SOCKETS];
    matrix4 *next = pose->palette;
    for (size_t i = 0; i < piece->rig.slots.count; i++) {
        affine slot = affine_multiply(&turn, &pose->slots[i]);
        *next++ = matrix4_from_affine(&slot);
    }
    for (size_t s = 0; s < piece->sockets.count; s++) {
        frames[s] = affine_multiply(&turn, &pose->sockets[s]);
        *next++ = matrix4_from_affine(&frames[s]);
    }
    if (piece->is_corridor && (pose->half_twists[0] != 0 || pose->half_twists[1] != 0)) {
        twist_corridor(pose, frames, next);
        return;
    }
    for (size_t i = 0; i < piece->stations.count; i++) {
        station station = piece->stations.items[i];
        affine twist = station_twist(pose, station, &frames[station.from], &frames[station.to]);
        *next++ = matrix4_from_affine(&twist);
    }
}

void pose_body(const pose *pose, const hull *hull, vec3 origin, body *body) {
    body_settle(body, &hull->shape, origin, skin_points(&hull->skin, &pose->skin, body->points));
}

affine pose_bone(const pose *pose, const kit_bone *bone) {
    if (bone->station < 0) return pose->nodes[bone->node];
    station station = pose->piece->stations.items[bone->station];
    affine twist = station_twist(pose, station, &pose->sockets[station.from], &pose->sockets[station.to]);
    return affine_multiply(&twist, &pose->nodes[bone->node]);
}

void axis_set(const axis *axis, double value, double *dials) {
    dials[axis->positive] = greater(value, 0);
    if (axis->negative >= 0) dials[axis->negative] = greater(-value, 0);
}

double axis_get(const axis *axis, const double *dials) {
    return dials[axis->positive] - (axis->negative >= 0 ? dials[axis->negative] : 0);
}

void dials_reset(const piece *piece, double *dials) {
    for (size_t i = 0; i < piece->rig.dials.count; i++) dials[i] = piece->dial_ranges[i].low;
}
