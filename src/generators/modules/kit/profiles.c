/* Sorts the kit's doorways by shape, and makes those that are nearly equal exactly so. */
#include "generators/modules/kit/draft.h"

/* Pairs of points in a socket's plane. */
typedef struct profile {
    vec3 *ends;
    size_t count;
    double tolerance;
    bool is_symmetric;
} profile;

static vec3 mirrored(vec3 point, bool is_mirrored) {
    return (vec3){is_mirrored ? -point.x : point.x, point.y, point.z};
}

static vec3 nearest_corner(const profile *profile, vec3 point) {
    vec3 best = profile->ends[0];
    for (size_t i = 1; i < profile->count; i++)
        if (vec3_distance(profile->ends[i], point) < vec3_distance(best, point)) best = profile->ends[i];
    return best;
}

static vec3 nearest_on_edge(const profile *profile, vec3 point) {
    vec3 best = profile->ends[0];
    for (size_t i = 0; i < profile->count; i += 2) {
        vec3 near = segment_nearest(profile->ends[i], profile->ends[i + 1], point);
        if (vec3_distance(near, point) < vec3_distance(best, point)) best = near;
    }
    return best;
}

/* Whether each corner of `a` is near one of `b`. An extra corner on a straight edge will do as well. */
static bool lies_on(const profile *a, const profile *b, bool is_mirrored) {
    for (size_t i = 0; i < a->count; i++) {
        vec3 point = mirrored(a->ends[i], is_mirrored), before = mirrored(a->ends[i ^ 1], is_mirrored);
        vec3 middle = vec3_mix(point, before, 0.5);
        TRY(vec3_distance(nearest_on_edge(b, point), point) <= b->tolerance);
        TRY(vec3_distance(nearest_on_edge(b, middle), middle) <= b->tolerance);
    }
    return true;
}

static bool is_alike(const profile *a, const profile *b, bool is_mirrored) {
    return lies_on(a, b, is_mirrored) && lies_on(b, a, is_mirrored);
}

static bool read_profile(const draft *draft, const kit_socket *socket, profile *profile) {
    vec3 size = box3_size(socket->rim);
    affine to_local = affine_inverse_rigid(&socket->rest);
    *profile = (struct profile){.count = socket->outline.count, .tolerance = 0.005 * greater(size.x, size.y)};
    TRY(ALLOCATE(draft->scratch, profile->ends, profile->count));
    for (size_t i = 0; i < profile->count; i++) {
        profile->ends[i] = affine_point(&to_local, draft->surfaces[0].rest[socket->outline.items[i]]);
        profile->ends[i].z = 0;
    }
    return true;
}

/* Two doorways meet face to face, so one joins its own kind only if it equals its mirror image. */
static bool make_symmetric(arena *scratch, profile *profile) {
    profile->is_symmetric = is_alike(profile, profile, true);
    vec3 *ends = arena_copy(scratch, profile->ends, profile->count, sizeof *ends);
    TRY(ends);
    for (size_t i = 0; profile->is_symmetric && i < profile->count; i++) {
        vec3 image = mirrored(ends[i], true), twin = nearest_corner(profile, image);
        if (vec3_distance(twin, image) <= profile->tolerance)
            ends[i] = vec3_mix(ends[i], mirrored(twin, true), 0.5);
    }
    profile->ends = ends;
    return true;
}

/* Moves the vertices that are at the socket's own corners onto the shared profile. */
static void snap(draft *draft, int32_t index, const profile *own, const profile *shared) {
    bool is_mirrored = draft->piece->sockets.items[index].is_mirrored;
    for (draft_surface *surface = draft->surfaces; surface < draft->surfaces + 2; surface++) {
        for (size_t i = 0; i < surface->skin.vertex_count; i++) {
            draft_vertex *vertex = &surface->vertices[i];
            if (vertex->socket != index || vec3_distance(nearest_corner(own, vertex->local), vertex->local) > 2e-4)
                continue;
            vec3 point = mirrored(vertex->local, is_mirrored), target = nearest_corner(shared, point);
            if (vec3_distance(target, point) > shared->tolerance) target = nearest_on_edge(shared, point);
            vertex->local = mirrored(target, is_mirrored);
        }
    }
}

/* All in the plane of one socket. The vertices of a plain box corridor are in those of two. */
static bool is_flat(const draft *draft) {
    const draft_surface *surface = draft->surfaces;
    uint64_t shared = UINT64_MAX;
    for (size_t i = 0; shared && i < surface->skin.vertex_count; i++) shared &= surface->vertices[i].planes;
    return shared != 0;
}

typedef LIST(profile) profile_list;

static bool match(draft *draft, int32_t index, profile_list *profiles) {
    kit_socket *socket = &draft->piece->sockets.items[index];
    profile own;
    if (socket->outline.count == 0) return true;
    TRY(read_profile(draft, socket, &own));
    socket->profile = -1;
    for (size_t i = 0; i < 2 * profiles->count && socket->profile < 0; i++) {
        socket->is_mirrored = i % 2;
        if (is_alike(&own, &profiles->items[i / 2], socket->is_mirrored)) socket->profile = (int32_t)(i / 2);
    }
    if (socket->profile < 0) {
        socket->is_mirrored = false;
        /* A plain sheet is no doorway: it may be larger than the one that it covers. */
        if (is_flat(draft)) {
            socket->outline.count = 0;
            return true;
        }
        socket->profile = (int32_t)profiles->count;
        TRY(LIST_PUSH(draft->scratch, *profiles, own) &&
            make_symmetric(draft->scratch, &profiles->items[socket->profile]));
    }
    socket->is_symmetric = profiles->items[socket->profile].is_symmetric;
    snap(draft, index, &own, &profiles->items[socket->profile]);
    return true;
}

bool profiles_match(draft *drafts, size_t count) {
    profile_list profiles = {0};
    for (int pass = 0; pass < 2; pass++)
        for (draft *draft = drafts; draft < drafts + count; draft++)
            for (int32_t s = 0; is_flat(draft) == pass && s < (int32_t)draft->piece->sockets.count; s++)
                TRY(match(draft, s, &profiles));
    return true;
}
