/* Finds the segment that each pair of crossing faces has in common. With no ties, each end is either a corner that
 * the faces share, or where an edge of one pierces the other. */
#include "geometry/solid/arrangement.h"

enum { PAIRS_A_REPORT = 1 << 20 };

typedef struct cut_search {
    arrangement *work;
    size_t pair_count;
} cut_search;

/* One face of a pair. */
typedef struct crossing_face {
    uint32_t face;
    const uint32_t *at;
    int sides[3]; /* of its corners, against the other face; 0 for the shared one */
} crossing_face;

/* False if the face keeps to one side of the other. */
static bool straddles(arrangement *work, crossing_face *own, const crossing_face *other, uint32_t shared) {
    whole_plane plane = whole_plane_make(work, other->at[0], other->at[1], other->at[2]);
    bool has_front = false, has_back = false;
    for (int k = 0; k < 3; k++) {
        if (own->at[k] == shared) continue;
        own->sides[k] = point_side(work, &plane, own->at[k]);
        if (own->sides[k] == 0) return set_back(work, SETBACK_TIE);
        has_front |= own->sides[k] > 0, has_back |= own->sides[k] < 0;
    }
    return has_front && has_back;
}

/* For an edge that runs from the face's front to its back. */
static bool pierces(arrangement *work, uint32_t from, uint32_t to, const uint32_t *at) {
    for (int k = 0; k < 3; k++) {
        whole_plane plane = whole_plane_make(work, at[k], at[(k + 1) % 3], from);
        int side = point_side(work, &plane, to);
        if (side == 0) return set_back(work, SETBACK_TIE);
        if (side > 0) return false;
    }
    return true;
}

/* Sets the point where the face's outline goes down through the other, and where it comes up, if it does. */
static bool find_piercings(arrangement *work, const crossing_face *own, const crossing_face *other, uint32_t *down,
                           uint32_t *up) {
    for (uint32_t k = 0; k < 3; k++) {
        if (own->sides[k] * own->sides[(k + 1) % 3] >= 0) continue;
        bool goes_down = own->sides[k] > 0;
        uint32_t front = own->at[goes_down ? k : (k + 1) % 3], back = own->at[goes_down ? (k + 1) % 3 : k];
        if (!pierces(work, front, back, other->at)) continue;
        uint32_t side = 3 * own->face + k, edge = goes_down ? side : work->twins[side];
        uint32_t *point = goes_down ? down : up;
        *point = (uint32_t)work->points.count;
        TRY(table_intern(work->arena, &work->piercings, (uint64_t)edge << 32 | other->face, point));
        if (*point == work->points.count)
            TRY(point_add(work, (point_source){POINT_PIERCING, {front, back, other->face}}));
    }
    return work->setback == SETBACK_NONE;
}

static bool add_cut(arrangement *work, uint32_t face, uint32_t from, uint32_t to, uint32_t cutter) {
    TRY(LIST_PUSH(work->arena, work->cuts, (face_cut){from, to, cutter, work->first_cuts[face]}));
    work->first_cuts[face] = (uint32_t)work->cuts.count - 1;
    return true;
}

static bool cross_faces(void *user, uint32_t first, uint32_t second) {
    cut_search *search = user;
    arrangement *work = search->work;
    if (++search->pair_count % PAIRS_A_REPORT == 0) TRY(progress(work->arena->context, "combining", 0));
    crossing_face a = {first, face_corners(work, first), {0}}, b = {second, face_corners(work, second), {0}};
    uint32_t shared = NO_INDEX, shared_count = 0;
    for (int k = 0; k < 3; k++) {
        bool is_shared = (a.at[k] == b.at[0]) | (a.at[k] == b.at[1]) | (a.at[k] == b.at[2]);
        shared = is_shared ? a.at[k] : shared, shared_count += is_shared;
    }
    if (shared_count > 1 || !straddles(work, &a, &b, shared) || !straddles(work, &b, &a, shared))
        return work->setback == SETBACK_NONE;
    uint32_t from = shared, to = shared;
    TRY(find_piercings(work, &a, &b, &to, &from) && find_piercings(work, &b, &a, &from, &to));
    if (from == to) return true;
    if (from == NO_INDEX || to == NO_INDEX) return set_back(work, SETBACK_TIE);
    if (work->cuts.count / 2 >= work->most_crossings) return set_back(work, SETBACK_CROWDED);
    return add_cut(work, first, from, to, second) && add_cut(work, second, to, from, first);
}

bool arrangement_find_cuts(arrangement *work) {
    size_t count = work->input.triangle_count;
    box4 *boxes;
    TRY(ALLOCATE_RAW(work->arena, boxes, count) && ALLOCATE_RAW(work->arena, work->first_cuts, count));
    for (uint32_t face = 0; face < count; face++) {
        /* Rounding to floats keeps order, so boxes that overlapped still at least touch. */
        boxes[face] = box4_empty();
        for (int k = 0; k < 3; k++)
            boxes[face] = box4_with(boxes[face], float4_from_vec3(work->points.items[face_corners(work, face)[k]]));
        work->first_cuts[face] = NO_INDEX;
    }
    return box_tree_build(work->arena, boxes, count, &work->tree) &&
           box_tree_find_pairs(&work->tree, cross_faces, &(cut_search){work, 0});
}
