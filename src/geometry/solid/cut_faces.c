/* Triangulates each face so that its cuts are edges: points are inserted one by one, then each cut is flipped into
 * place, as Sloan does. Two cuts that cross make a point where three faces meet.
 *
 * A vertex beyond the face closes the mesh, so that every side has a twin. Rounded arithmetic only proposes flips;
 * exact tests allow them. */
#include "geometry/solid/arrangement.h"

enum { BEYOND = 3, MOST_SWEEPS = 8, FACES_A_REPORT = 1 << 14 };

typedef struct face_vertex {
    uint32_t point;
    unsigned edges; /* a bit for each edge of the face that it lies on */
} face_vertex;

typedef struct cutting {
    arrangement *work;
    uint32_t face;
    int axis, facing;
    surface mesh;
    LIST(face_vertex) vertices;
    uint32_t *vertex_of_point; /* stale unless `vertices` agrees */
    index_list crossed;        /* pairs of vertices */
} cutting;

static int turn(const cutting *cut, uint32_t a, uint32_t b, uint32_t c) {
    const face_vertex *at = cut->vertices.items;
    if (at[a].edges & at[b].edges & at[c].edges) return 0;
    return cut->facing * points_turn(cut->work, cut->axis, at[a].point, at[b].point, at[c].point);
}

static bool is_inside(const surface *mesh, uint32_t side) {
    return surface_start(mesh, side) != BEYOND && surface_end(mesh, side) != BEYOND &&
           surface_apex(mesh, side) != BEYOND;
}

static bool can_flip(const cutting *cut, uint32_t side) {
    const surface *mesh = &cut->mesh;
    uint32_t apex = surface_apex(mesh, side), far = surface_apex(mesh, mesh->twins.items[side]);
    return turn(cut, apex, surface_start(mesh, side), far) > 0 && turn(cut, far, surface_end(mesh, side), apex) > 0;
}

static bool improve(cutting *cut, uint32_t side) {
    surface *mesh = &cut->mesh;
    if (mesh->tags.items[side] || !is_inside(mesh, side) || !is_inside(mesh, mesh->twins.items[side]) ||
        !surface_wants_flip(mesh, side) || !can_flip(cut, side))
        return false;
    surface_flip(mesh, side);
    return true;
}

/* Each flip gives the vertex another side, so this ends. */
static void improve_round(cutting *cut, uint32_t vertex) {
    const surface *mesh = &cut->mesh;
    uint32_t side = mesh->leaving.items[vertex], first = surface_end(mesh, side);
    do {
        while (improve(cut, side_next(side))) side = side_previous(side);
        side = surface_turn(mesh, side);
    } while (surface_end(mesh, side) != first);
}

static bool add_vertex(cutting *cut, uint32_t point, unsigned edges) {
    return LIST_PUSH(cut->work->arena, cut->vertices, (face_vertex){point, edges}) &&
           surface_add_vertex(&cut->mesh, cut->work->points.items[point]);
}

static bool start_face(cutting *cut, uint32_t face) {
    static const uint32_t starts[12] = {0, 1, 2, 1, 0, BEYOND, 2, 1, BEYOND, 0, 2, BEYOND};
    static const uint32_t twins[12] = {3, 6, 9, 0, 11, 7, 1, 5, 10, 2, 8, 4};
    surface *mesh = &cut->mesh;
    const uint32_t *at = face_corners(cut->work, face);
    cut->face = face, cut->axis = face_axis(cut->work, face);
    cut->facing = points_turn(cut->work, cut->axis, at[0], at[1], at[2]);
    if (cut->facing == 0) return set_back(cut->work, SETBACK_TIE);
    cut->vertices.count = mesh->positions.count = mesh->leaving.count = mesh->marks.count = 0;
    mesh->starts.count = mesh->twins.count = mesh->tags.count = mesh->paints.count = 0;
    for (uint32_t k = 0; k < 3; k++) {
        cut->vertex_of_point[at[k]] = k;
        TRY(add_vertex(cut, at[k], 1u << k | 1u << (k + 2) % 3));
    }
    TRY(add_vertex(cut, at[0], 0));
    for (uint32_t side = 0; side < 12; side++) {
        TRY(LIST_PUSH(mesh->arena, mesh->starts, starts[side]) &&
            LIST_PUSH(mesh->arena, mesh->twins, twins[side]) && LIST_PUSH(mesh->arena, mesh->tags, 0) &&
            (side % 3 || LIST_PUSH(mesh->arena, mesh->paints, 0)));
        mesh->leaving.items[starts[side]] = side;
    }
    return true;
}

static bool note_point(cutting *cut, uint32_t point) {
    uint32_t known = cut->vertex_of_point[point];
    if (known < cut->vertices.count && cut->vertices.items[known].point == point) return true;
    cut->vertex_of_point[point] = (uint32_t)cut->vertices.count;
    const uint32_t *of = cut->work->sources.items[point].of, *at = face_corners(cut->work, cut->face);
    unsigned edges = 0;
    for (int k = 0; k < 3 && of[2] != cut->face; k++)
        if (at[k] != of[0] && at[k] != of[1]) edges = 1u << (k + 1) % 3;
    return add_vertex(cut, point, edges);
}

/* Walks from a vertex that is already in. Trying the sides in a random order keeps it from going round for ever. */
static bool insert_vertex(cutting *cut, uint32_t vertex, uint32_t near) {
    surface *mesh = &cut->mesh;
    uint32_t side = mesh->leaving.items[near], on = NO_INDEX;
    while (!is_inside(mesh, side)) side = surface_turn(mesh, side);
    for (size_t passed = 0, steps = 0; passed < 3;) {
        int way = turn(cut, surface_start(mesh, side), surface_end(mesh, side), vertex);
        if (way >= 0) {
            if (way == 0 && on != NO_INDEX) return set_back(cut->work, SETBACK_TIE);
            on = way == 0 ? side : on, side = side_next(side), passed++;
            continue;
        }
        side = mesh->twins.items[side];
        if (!is_inside(mesh, side) || ++steps > 64 * mesh->starts.count) return set_back(cut->work, SETBACK_TIE);
        side = random_below(&cut->work->random, 2) ? side_next(side) : side_previous(side);
        on = NO_INDEX, passed = 0;
    }
    TRY(surface_split(mesh, on == NO_INDEX ? side : on, vertex));
    if (on != NO_INDEX) surface_flip(mesh, on);
    improve_round(cut, vertex);
    return true;
}

/* The points come in the order of the tree, so neighbours are near. Taking every 2^k-th first keeps flips few. */
static bool insert_vertices(cutting *cut) {
    size_t count = cut->vertices.count - BEYOND, stride = 1;
    while (2 * stride < count) stride *= 2;
    for (; stride > 0; stride /= 2)
        for (size_t i = stride; i < count; i += 2 * stride)
            TRY(insert_vertex(cut, (uint32_t)(BEYOND + i), i > stride ? (uint32_t)(BEYOND + i - stride) : 0));
    return true;
}

static void tag_edge(surface *mesh, uint32_t side, uint32_t tag) {
    mesh->tags.items[side] = tag;
    mesh->tags.items[mesh->twins.items[side]] = tag ^ 1;
}

/* Splits an earlier cut where the cutter crosses it. */
static bool add_meeting(cutting *cut, uint32_t side, uint32_t cutter, uint32_t *vertex) {
    arrangement *work = cut->work;
    surface *mesh = &cut->mesh;
    uint32_t from = surface_start(mesh, side), to = surface_end(mesh, side), tag = mesh->tags.items[side];
    point_source source = {POINT_MEETING, {cut->face, cutter, tag_cutter(tag)}};
    uint64_t key = 0;
    for (int k = 0; k < 3; k++) key += hash_integer(work->random.key, source.of[k]);
    uint32_t point = (uint32_t)work->points.count;
    TRY(table_intern(work->arena, &work->meetings, key, &point));
    if (work->meetings.count > work->most_crossings) return set_back(work, SETBACK_CROWDED);
    if (point == work->points.count) TRY(point_add(work, source));
    *vertex = (uint32_t)cut->vertices.count;
    TRY(add_vertex(cut, point, 0) && surface_split(mesh, side, *vertex));
    surface_flip(mesh, side);
    tag_edge(mesh, surface_find_side(mesh, from, *vertex), tag);
    tag_edge(mesh, surface_find_side(mesh, *vertex, to), tag);
    return true;
}

/* The side through which the line leaves the triangles round `from`, or NO_INDEX. */
static uint32_t first_crossed(const cutting *cut, uint32_t from, uint32_t to) {
    const surface *mesh = &cut->mesh;
    uint32_t side = mesh->leaving.items[from];
    do {
        if (is_inside(mesh, side) && turn(cut, from, surface_end(mesh, side), to) > 0 &&
            turn(cut, from, surface_apex(mesh, side), to) < 0)
            return side_next(side);
    } while ((side = surface_turn(mesh, side)) != mesh->leaving.items[from]);
    return NO_INDEX;
}

/* Lists the edges in the way, as far as `*to` or the first cut, whose crossing then becomes `*to`. */
static bool list_crossed(cutting *cut, uint32_t from, uint32_t *to, uint32_t cutter) {
    surface *mesh = &cut->mesh;
    cut->crossed.count = 0;
    if (surface_find_side(mesh, from, *to) != NO_INDEX) return true;
    for (uint32_t side = first_crossed(cut, from, *to); side != NO_INDEX;) {
        if (mesh->tags.items[side]) return add_meeting(cut, side, cutter, to);
        TRY(LIST_PUSH(mesh->arena, cut->crossed, surface_start(mesh, side)) &&
            LIST_PUSH(mesh->arena, cut->crossed, surface_end(mesh, side)));
        uint32_t twin = mesh->twins.items[side], far = surface_apex(mesh, twin);
        if (far == *to) return true;
        int way = far == BEYOND ? 0 : turn(cut, from, *to, far);
        side = way > 0 ? side_next(twin) : way < 0 ? side_previous(twin) : NO_INDEX;
    }
    return set_back(cut->work, SETBACK_TIE);
}

static bool flip_crossed(cutting *cut, uint32_t from, uint32_t to) {
    surface *mesh = &cut->mesh;
    uint32_t *ends = cut->crossed.items;
    for (size_t count = cut->crossed.count, sweeps = count * count; count > 0; sweeps--) {
        if (sweeps == 0) return set_back(cut->work, SETBACK_TIE);
        size_t left = 0;
        for (size_t i = 0; i < count; i += 2) {
            uint32_t side = surface_find_side(mesh, ends[i], ends[i + 1]);
            bool is_flipped = can_flip(cut, side);
            if (is_flipped) surface_flip(mesh, side);
            uint32_t a = surface_start(mesh, side), b = surface_end(mesh, side);
            if (is_flipped &&
                (a == from || a == to || b == from || b == to || turn(cut, from, to, a) == turn(cut, from, to, b)))
                continue;
            ends[left++] = a, ends[left++] = b;
        }
        count = left;
    }
    return true;
}

static bool insert_cut(cutting *cut, face_cut line) {
    uint32_t from = cut->vertex_of_point[line.from], end = cut->vertex_of_point[line.to];
    while (from != end) {
        uint32_t to = end;
        TRY(list_crossed(cut, from, &to, line.cutter) && flip_crossed(cut, from, to));
        uint32_t side = surface_find_side(&cut->mesh, from, to);
        if (side == NO_INDEX || cut->mesh.tags.items[side]) return set_back(cut->work, SETBACK_TIE);
        tag_edge(&cut->mesh, side, cut_tag(line.cutter, true));
        if (to != end) improve_round(cut, to);
        from = to;
    }
    return true;
}

static bool add_piece(arrangement *work, face_piece piece, const uint32_t *points) {
    for (int k = 0; k < 3; k++) TRY(LIST_PUSH(work->arena, work->piece_corners, points[k]));
    return LIST_PUSH(work->arena, work->pieces, piece);
}

static bool add_pieces(cutting *cut) {
    surface *mesh = &cut->mesh;
    uint32_t *numbers = mesh->paints.items, count = (uint32_t)cut->work->pieces.count;
    for (uint32_t side = 0; side < mesh->starts.count; side += 3)
        if (is_inside(mesh, side)) numbers[side / 3] = count++;
    for (uint32_t side = 0; side < mesh->starts.count; side += 3) {
        if (!is_inside(mesh, side)) continue;
        face_piece piece = {.face = cut->face};
        uint32_t points[3];
        for (uint32_t k = 0; k < 3; k++) {
            points[k] = cut->vertices.items[surface_start(mesh, side + k)].point;
            piece.tags[k] = mesh->tags.items[side + k];
            piece.across[k] = numbers[mesh->twins.items[side + k] / 3];
        }
        TRY(add_piece(cut->work, piece, points));
    }
    return true;
}

static bool cut_face(cutting *cut, uint32_t face) {
    arrangement *work = cut->work;
    const face_cut *lines = work->cuts.items;
    TRY(start_face(cut, face));
    for (uint32_t i = work->first_cuts[face]; i != NO_INDEX; i = lines[i].next)
        TRY(note_point(cut, lines[i].from) && note_point(cut, lines[i].to));
    TRY(insert_vertices(cut));
    for (uint32_t i = work->first_cuts[face]; i != NO_INDEX; i = lines[i].next) TRY(insert_cut(cut, lines[i]));
    for (int sweep = 0, has_changed = 1; sweep < MOST_SWEEPS && has_changed; sweep++) {
        has_changed = 0;
        for (uint32_t side = 0; side < cut->mesh.starts.count; side++)
            has_changed |= side < cut->mesh.twins.items[side] && improve(cut, side);
    }
    return add_pieces(cut);
}

bool arrangement_cut_faces(arrangement *work) {
    size_t count = work->input.triangle_count, expected = count + 3 * work->cuts.count;
    cutting cut = {.work = work, .mesh = {.arena = work->arena}};
    TRY(ALLOCATE(work->arena, cut.vertex_of_point, work->points.count) &&
        ALLOCATE(work->arena, work->first_pieces, count + 1) && LIST_RESERVE(work->arena, work->pieces, expected) &&
        LIST_RESERVE(work->arena, work->piece_corners, 3 * expected));
    for (uint32_t face = 0; face < count; face++) {
        if ((face + 1) % FACES_A_REPORT == 0)
            TRY(progress(work->arena->context, "combining", face / (double)count));
        TRY(work->first_cuts[face] == NO_INDEX
                ? add_piece(work, (face_piece){.face = face}, face_corners(work, face))
                : cut_face(&cut, face));
        work->first_pieces[face + 1] = (uint32_t)work->pieces.count;
    }
    return true;
}
