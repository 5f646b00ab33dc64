/* Finds the vertices that each socket holds, and sets a socket that is a little off square on its doorway. */
#include "generators/modules/kit/draft.h"

/* The open edges that hang together. A doorway is such a loop that is flat. */
typedef struct loop {
    uint32_t id; /* its lowest vertex */
    box3 box;    /* in the socket's space */
    vec3 area;   /* the normal, twice the area long */
    vec3 sum;
    double count;
} loop;

typedef struct search {
    draft *draft;
    uint32_t *loop_of; /* sets of welded vertices */
    loop *loops;       /* by id */
} search;

static void measure_loops(const search *search, const affine *frame) {
    const draft_surface *surface = search->draft->surfaces;
    const mesh_edge *edges = surface->topology.open_edges.items;
    size_t count = surface->topology.open_edges.count;
    affine to_local = affine_inverse_rigid(frame);
    for (size_t i = 0; i < count; i++) {
        uint32_t id = sets_find(search->loop_of, edges[i].from);
        search->loops[id] = (loop){.id = id, .box = BOX3_EMPTY};
    }
    for (size_t i = 0; i < count; i++) {
        loop *loop = &search->loops[sets_find(search->loop_of, edges[i].from)];
        vec3 from = affine_point(&to_local, surface->rest[edges[i].from]);
        vec3 to = affine_point(&to_local, surface->rest[edges[i].to]);
        loop->box = box3_with(box3_with(loop->box, from), to);
        loop->area = vec3_add(loop->area, vec3_cross(from, to));
        loop->sum = vec3_add(loop->sum, from);
        loop->count++;
    }
}

static double loop_size(const loop *loop) {
    return greater(box3_size(loop->box).x, box3_size(loop->box).y);
}

/* How far the socket is outside the loop, seen along its axis. */
static double distance_beside(box3 box) {
    return vec3_length((vec3){clamp(0, box.low.x, box.high.x), clamp(0, box.low.y, box.high.y), 0});
}

/* The furthest that a vertex is from the loop's own plane. */
static double unevenness(const search *search, const loop *loop, const affine *frame) {
    const draft_surface *surface = search->draft->surfaces;
    vec3 normal = affine_direction(frame, vec3_normalize(loop->area));
    vec3 middle = affine_point(frame, vec3_scale(loop->sum, 1 / loop->count));
    double furthest = 0;
    for (size_t i = 0; i < surface->topology.open_edges.count; i++) {
        uint32_t vertex = surface->topology.open_edges.items[i].from;
        if (sets_find(search->loop_of, vertex) == loop->id)
            furthest = greater(furthest, fabs(vec3_dot(vec3_subtract(surface->rest[vertex], middle), normal)));
    }
    return furthest;
}

/* The largest flat loop that faces the socket's way and that the socket is at, or NULL. */
static const loop *find_doorway(const search *search, const affine *frame) {
    const topology *topology = &search->draft->surfaces[0].topology;
    const loop *best = NULL;
    double best_score = 0;
    measure_loops(search, frame);
    for (size_t i = 0; i < topology->open_edges.count; i++) {
        uint32_t id = topology->open_edges.items[i].from;
        const loop *loop = &search->loops[id];
        if (sets_find(search->loop_of, id) != id) continue;
        double size = loop_size(loop), depth = fabs(loop->sum.z / loop->count), beside = distance_beside(loop->box);
        double score = size - 8 * (depth + beside);
        if (score <= best_score || fabs(vec3_normalize(loop->area).z) < cosine(10 * DEGREE) ||
            unevenness(search, loop, frame) > 0.02 * size)
            continue;
        best = loop, best_score = score;
    }
    return best;
}

/* Exporters round, and a kit that is meant to be level must be so exactly, or the error grows along the way. */
static affine made_level(const affine *frame) {
    const double slack = 0.05 * DEGREE;
    vec3 out = frame_out(frame), up = frame->y;
    if (fabs(out.y) < slack) out.y = 0;
    if (fabs(frame->x.y) < slack && up.y > 0.1) up = (vec3){0, 1, 0};
    return affine_facing(frame->origin, out, up);
}

static affine seated_on(const affine *frame, const loop *doorway) {
    vec3 normal = vec3_normalize(doorway->area.z > 0 ? doorway->area : vec3_scale(doorway->area, -1));
    vec3 at = vec3_scale(normal, vec3_dot(doorway->sum, normal) / doorway->count);
    return affine_facing(affine_point(frame, at), affine_direction(frame, vec3_scale(normal, -1)), frame->y);
}

/* Without open edges, a socket that is a hair short of the end of the mesh or beyond it was meant to be on it. */
static affine seated_on_end(const draft_surface *surface, const affine *frame) {
    affine to_local = affine_inverse_rigid(frame), seated = *frame;
    double end = INFINITY;
    box3 face = BOX3_EMPTY;
    for (size_t i = 0; i < surface->skin.vertex_count; i++) {
        double depth = affine_point(&to_local, surface->rest[i]).z;
        if (fabs(depth) <= PLANE_TOLERANCE) return seated;
        end = lesser(end, depth);
    }
    for (size_t i = 0; i < surface->skin.vertex_count; i++) {
        vec3 local = affine_point(&to_local, surface->rest[i]);
        if (local.z < end + PLANE_TOLERANCE) face = box3_with(face, local);
    }
    if (fabs(end) + distance_beside(face) < 0.02 * lesser(box3_size(face).x, box3_size(face).y))
        seated.origin = vec3_add_scaled(frame->origin, frame->z, end);
    return seated;
}

static void hold(draft *draft, draft_vertex *vertex, int32_t index, vec3 local) {
    vertex->planes |= (uint64_t)1 << index;
    local.z = 0;
    /* A tile's corner is in two rims, though only the nearer socket moves it. */
    kit_socket *socket = &draft->piece->sockets.items[index];
    socket->rim = box3_with(socket->rim, local);
    if (vertex->socket >= 0 && vec3_length(vertex->local) <= vec3_length(local)) return;
    vertex->socket = index;
    vertex->local = local;
}

/* With a doorway the rim is that loop and whatever ends inside it, such as rails; without, all in the plane. */
static void hold_rim(const search *search, int32_t index, const loop *doorway) {
    draft *draft = search->draft;
    kit_socket *socket = &draft->piece->sockets.items[index];
    affine to_local = affine_inverse_rigid(&socket->rest);
    socket->rim = BOX3_EMPTY;
    for (draft_surface *surface = draft->surfaces; surface < draft->surfaces + 2; surface++) {
        bool is_visible = surface == draft->surfaces;
        box3 within = doorway ? box3_grown(doorway->box, is_visible ? 0.01 : loop_size(doorway) / 4) : BOX3_EMPTY;
        box3 visible_rim = socket->rim;
        for (size_t i = 0; i < surface->skin.vertex_count; i++) {
            vec3 local = affine_point(&to_local, surface->rest[i]);
            bool is_outline =
                doorway && is_visible && sets_find(search->loop_of, surface->topology.welded[i]) == doorway->id;
            if (!is_outline && fabs(local.z) > PLANE_TOLERANCE) continue;
            surface->vertices[i].planes |= (uint64_t)1 << index;
            if (!doorway || is_outline || box3_contains(within, (box3){local, local}))
                hold(draft, &surface->vertices[i], index, local);
        }
        if (!is_visible) socket->rim = visible_rim;
    }
}

static bool find_rim(const search *search, int32_t index) {
    draft *draft = search->draft;
    kit_socket *socket = &draft->piece->sockets.items[index];
    const loop *doorway = find_doorway(search, &socket->rest);
    affine frame = doorway ? seated_on(&socket->rest, doorway) : socket->rest;
    if (!doorway && draft->shaping.gap == 0) frame = seated_on_end(draft->surfaces, &frame);
    socket->slid = vec3_distance(frame.origin, socket->rest.origin);
    socket->rest = made_level(&frame);
    socket->is_vertical = fabs(socket->rest.z.y) > 0.9;
    measure_loops(search, &socket->rest);
    hold_rim(search, index, doorway);

    const topology *topology = &draft->surfaces[0].topology;
    for (size_t i = 0; doorway && i < topology->open_edges.count; i++) {
        mesh_edge edge = topology->open_edges.items[i];
        if (sets_find(search->loop_of, edge.from) == doorway->id)
            TRY(LIST_PUSH(draft->arena, socket->outline, edge.from) &&
                LIST_PUSH(draft->arena, socket->outline, edge.to));
    }
    return true;
}

typedef struct sides {
    double front, back; /* areas */
} sides;

/* Whether the triangles that reach the rim, or else all of them, are in front of the socket. Those of a porch are
 * too, but then the bulk of the piece is behind it. */
static bool faces_inward(const draft *draft, int32_t index) {
    const draft_surface *surface = draft->surfaces;
    const affine *frame = &draft->piece->sockets.items[index].rest;
    sides whole = {0}, at_rim = {0};
    for (size_t t = 0; t < surface->triangles.count; t++) {
        const uint32_t *at = surface->triangles.items[t].at;
        triangle face = {{surface->rest[at[0]], surface->rest[at[1]], surface->rest[at[2]]}};
        double depth = vec3_dot(vec3_subtract(triangle_centre(&face), frame->origin), frame->z);
        double area = fabs(depth) > PLANE_TOLERANCE ? vec3_length(triangle_normal(&face)) : 0;
        bool is_at_rim = false;
        for (int k = 0; k < 3; k++) is_at_rim |= surface->vertices[at[k]].socket == index;
        *(depth > 0 ? &whole.back : &whole.front) += area;
        if (is_at_rim) *(depth > 0 ? &at_rim.back : &at_rim.front) += area;
    }
    sides judged = at_rim.front + at_rim.back > 0 ? at_rim : whole;
    return judged.front > 4 * judged.back && whole.front > whole.back;
}

bool rims_find(draft *draft) {
    const draft_surface *surface = draft->surfaces;
    size_t count = surface->skin.vertex_count;
    search search = {.draft = draft};
    TRY(ALLOCATE(draft->scratch, search.loop_of, count) && ALLOCATE(draft->scratch, search.loops, count));
    for (uint32_t i = 0; i < count; i++) search.loop_of[i] = i;
    for (size_t i = 0; i < surface->topology.open_edges.count; i++)
        sets_join(search.loop_of, surface->topology.open_edges.items[i].from,
                  surface->topology.open_edges.items[i].to);
    for (int32_t s = 0; s < (int32_t)draft->piece->sockets.count; s++) TRY(find_rim(&search, s));
    for (int32_t s = 0; s < (int32_t)draft->piece->sockets.count; s++)
        draft->piece->sockets.items[s].is_inward = faces_inward(draft, s);
    return true;
}
