/* Gives a surface rings of edges along one axis, so that it can be bent or tapered. Splitting every long edge would
 * do too, but would spend most of its triangles across the axis, where they change nothing. */
#include "generators/shape/forms.h"

#include "base/hash.h"

typedef struct slicer {
    sculpture *sculpture;
    arena *scratch;
    const solid *input;
    int axis;
    double low, thickness;
    LIST(uint32_t) floors; /* of each vertex: twice the number of its cut, or the odd number between two */
    table cuts;            /* from an edge to the lowest of its new vertices, which follow one another */
    table climbs;          /* from a directed edge that crosses a cut to its corner */
    LIST(uint32_t) outline;
} slicer;

static uint64_t edge_key(uint32_t from, uint32_t to) {
    return (uint64_t)from << 32 | to;
}

static uint32_t corner_after(uint32_t corner, uint32_t steps) {
    return corner - corner % 3 + (corner + steps) % 3;
}

static uint32_t cuts_between(const slicer *slicer, uint32_t a, uint32_t b) {
    uint32_t one = slicer->floors.items[a], other = slicer->floors.items[b];
    return one == other ? 0 : one < other ? (other - 1) / 2 - one / 2 : (one - 1) / 2 - other / 2;
}

static bool cut_edge(slicer *slicer, uint32_t lower, uint32_t upper, uint32_t *first) {
    sculpture *sculpture = slicer->sculpture;
    *first = (uint32_t)sculpture->positions.count;
    TRY(table_intern(slicer->scratch, &slicer->cuts, edge_key(lower, upper), first));
    if (*first < sculpture->positions.count) return true;
    vec3 from = slicer->input->positions[lower], to = slicer->input->positions[upper];
    double start = vec3_axis(from, slicer->axis), rise = vec3_axis(to, slicer->axis) - start;
    for (uint32_t cut = slicer->floors.items[lower] / 2 + 1; 2 * cut < slicer->floors.items[upper]; cut++)
        TRY(LIST_PUSH(sculpture->arena, sculpture->positions,
                      vec3_mix(from, to, (slicer->low + cut * slicer->thickness - start) / rise)) &&
            LIST_PUSH(slicer->scratch, slicer->floors, 2 * cut));
    return true;
}

static bool trace_outline(slicer *slicer, const uint32_t *corners, size_t count) {
    slicer->outline.count = 0;
    for (size_t k = 0; k < count; k++) {
        uint32_t from = corners[k], to = corners[(k + 1) % count], cuts = cuts_between(slicer, from, to), first = 0;
        bool is_rising = slicer->floors.items[from] < slicer->floors.items[to];
        TRY(LIST_PUSH(slicer->scratch, slicer->outline, from));
        if (cuts > 0) TRY(cut_edge(slicer, is_rising ? from : to, is_rising ? to : from, &first));
        for (uint32_t i = 0; i < cuts; i++)
            TRY(LIST_PUSH(slicer->scratch, slicer->outline, first + (is_rising ? i : cuts - 1 - i)));
    }
    return true;
}

/* Walks up both sides of the outline from its lowest vertex, and joins the lower of the two next ones each time. No
 * triangle then crosses a cut, as each cut has a vertex on either side. */
static bool add_polygon(slicer *slicer, const uint32_t *corners, size_t corner_count, uint32_t paint) {
    TRY(trace_outline(slicer, corners, corner_count));
    const uint32_t *outline = slicer->outline.items, *floors = slicer->floors.items;
    size_t count = slicer->outline.count, right = 0;
    for (size_t i = 1; i < count; i++)
        if (floors[outline[i]] < floors[outline[right]]) right = i;
    for (size_t left = right, joined = 1; joined < count; joined++) {
        size_t after = (right + 1) % count, before = (left + count - 1) % count;
        uint32_t ahead = floors[outline[after]], behind = floors[outline[before]];
        /* Of two equals, the side that lags goes first; otherwise a triangle could lie along one edge. */
        bool goes_right = ahead != behind ? ahead < behind : floors[outline[right]] <= floors[outline[left]];
        TRY(sculpture_add_triangle(slicer->sculpture, outline[left], outline[right],
                                   outline[goes_right ? after : before], paint));
        right = goes_right ? after : right, left = goes_right ? left : before;
    }
    return true;
}

/* Whether the corners make a flat, convex strip that climbs from its first two to its other two, or the reverse.
 * The side of a cylinder is made of these, and cutting their diagonals too would double its triangles. */
static bool is_strip(const slicer *slicer, const uint32_t corners[4], vec3 normal) {
    const uint32_t *floors = slicer->floors.items;
    const vec3 *positions = slicer->input->positions;
    TRY((floors[corners[0]] == floors[corners[1]] && floors[corners[2]] == floors[corners[3]]) ||
        (floors[corners[1]] == floors[corners[2]] && floors[corners[3]] == floors[corners[0]]));
    for (int k = 0; k < 4; k++) {
        vec3 at = positions[corners[k]], turn = vec3_cross(vec3_subtract(positions[corners[(k + 1) % 4]], at),
                                                           vec3_subtract(positions[corners[(k + 3) % 4]], at));
        TRY(vec3_dot(vec3_normalize(turn), normal) > 1 - 1e-9);
    }
    return true;
}

static bool add_triangle(slicer *slicer, uint32_t triangle, bool *is_done) {
    const solid *input = slicer->input;
    const uint32_t *indices = input->indices;
    is_done[triangle] = true;
    for (uint32_t corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
        uint32_t from = indices[corner], to = indices[corner_after(corner, 1)];
        uint32_t twin = table_get(&slicer->climbs, edge_key(to, from));
        if (twin == TABLE_NONE || is_done[twin / 3] || input->paints[twin / 3] != input->paints[triangle]) continue;
        uint32_t corners[4] = {from, indices[corner_after(twin, 2)], to, indices[corner_after(corner, 2)]};
        if (!is_strip(slicer, corners, vec3_normalize(solid_face_normal(input, triangle)))) continue;
        is_done[twin / 3] = true;
        return add_polygon(slicer, corners, 4, input->paints[triangle]);
    }
    return add_polygon(slicer, indices + 3 * (size_t)triangle, 3, input->paints[triangle]);
}

static bool slice(slicer *slicer, double slack) {
    const solid *input = slicer->input;
    sculpture *sculpture = slicer->sculpture;
    bool *is_done;
    size_t crossings = 0;
    TRY(LIST_RESERVE(slicer->scratch, slicer->floors, 2 * input->vertex_count + 1) && slicer->floors.items);
    for (size_t i = 0; i < input->vertex_count; i++) {
        double height = (vec3_axis(input->positions[i], slicer->axis) - slicer->low) / slicer->thickness;
        double nearest = floor(height + 0.5);
        TRY(LIST_PUSH(sculpture->arena, sculpture->positions, input->positions[i]) &&
            LIST_PUSH(slicer->scratch, slicer->floors,
                      (uint32_t)(fabs(height - nearest) <= slack ? 2 * nearest : 2 * floor(height) + 1)));
    }
    for (uint32_t corner = 0; corner < 3 * input->triangle_count; corner++) {
        uint32_t from = input->indices[corner], to = input->indices[corner_after(corner, 1)];
        uint32_t cuts = cuts_between(slicer, from, to);
        crossings += cuts;
        if (cuts > 0) TRY(table_set(slicer->scratch, &slicer->climbs, edge_key(from, to), corner));
    }
    TRY(triangles_afford(slicer->scratch->context, (double)input->triangle_count + floor((double)crossings / 2),
                         sculpture->most_triangles) &&
        ALLOCATE(slicer->scratch, is_done, input->triangle_count));
    for (uint32_t triangle = 0; triangle < input->triangle_count; triangle++)
        if (!is_done[triangle]) TRY(add_triangle(slicer, triangle, is_done));
    return true;
}

bool solid_slice(sculpture *sculpture, const solid *input, int axis, uint32_t steps, double slack) {
    box3 bounds = solid_bounds(input);
    arena scratch = arena_make(sculpture->arena->context);
    slicer slicer = {.sculpture = sculpture,
                     .scratch = &scratch,
                     .input = input,
                     .axis = axis,
                     .low = vec3_axis(bounds.low, axis),
                     .thickness = vec3_axis(box3_size(bounds), axis) / steps};
    bool is_sliced =
        slicer.thickness > 0 ? slice(&slicer, slack) : sculpture_add_solid(sculpture, input, &AFFINE_IDENTITY);
    arena_free(&scratch);
    return is_sliced;
}
