/* Loop subdivision with Warren's weights, which need no trigonometry. An open border follows a B-spline of its own,
 * and a vertex where borders meet stays put. */
#include "geometry/solid/surface.h"

typedef struct neighbourhood {
    vec3 sum, border_sum;
    uint32_t count, border_count;
} neighbourhood;

static void add_neighbour(neighbourhood *around, vec3 neighbour, bool is_border) {
    around->sum = vec3_add(around->sum, neighbour), around->count++;
    if (is_border) around->border_sum = vec3_add(around->border_sum, neighbour), around->border_count++;
}

static vec3 moved_vertex(vec3 position, const neighbourhood *around) {
    if (around->border_count == 2) return vec3_mix(position, vec3_scale(around->border_sum, 0.5), 0.25);
    if (around->border_count > 0 || around->count == 0) return position;
    return vec3_mix(position, vec3_scale(around->sum, 1.0 / around->count), around->count == 3 ? 0.5625 : 0.375);
}

static vec3 edge_vertex(const solid *input, uint32_t side, uint32_t twin) {
    const vec3 *at = input->positions;
    const uint32_t *indices = input->indices;
    vec3 middle = vec3_mix(at[indices[side]], at[indices[side_next(side)]], 0.5);
    if (twin == NO_INDEX) return middle;
    return vec3_mix(middle, vec3_mix(at[indices[side_previous(side)]], at[indices[side_previous(twin)]], 0.5),
                    0.25);
}

static bool subdivide(arena *arena, struct arena *scratch, const solid *input, solid *result) {
    uint32_t side_count = (uint32_t)(3 * input->triangle_count), *twins, *middles, *indices, *paints;
    neighbourhood *around;
    vec3 *positions;
    TRY(ALLOCATE_RAW(scratch, twins, side_count) && ALLOCATE_RAW(scratch, middles, side_count) &&
        ALLOCATE(scratch, around, input->vertex_count) && sides_match(arena->context, input, twins, middles));
    size_t edge_count = 0;
    for (uint32_t side = 0; side < side_count; side++) edge_count += middles[side] == side;
    TRY(ALLOCATE_RAW(arena, positions, input->vertex_count + edge_count) &&
        ALLOCATE_RAW(arena, indices, 4 * (size_t)side_count) && ALLOCATE(arena, paints, 4 * input->triangle_count));

    uint32_t vertex_count = (uint32_t)input->vertex_count;
    for (uint32_t side = 0; side < side_count; side++) {
        if (middles[side] != side) {
            middles[side] = middles[middles[side]];
            continue;
        }
        uint32_t from = input->indices[side], to = input->indices[side_next(side)];
        add_neighbour(&around[from], input->positions[to], twins[side] == NO_INDEX);
        add_neighbour(&around[to], input->positions[from], twins[side] == NO_INDEX);
        positions[vertex_count] = edge_vertex(input, side, twins[side]);
        middles[side] = vertex_count++;
    }
    for (size_t i = 0; i < input->vertex_count; i++) positions[i] = moved_vertex(input->positions[i], &around[i]);
    for (uint32_t side = 0; side < side_count; side++) {
        uint32_t *four = &indices[(size_t)(side / 3) * 12], *corner = &four[side % 3 * 3];
        corner[0] = input->indices[side], corner[1] = middles[side], corner[2] = middles[side_previous(side)];
        four[9 + side % 3] = middles[side];
    }
    for (size_t i = 0; input->paints && i < 4 * input->triangle_count; i++) paints[i] = input->paints[i / 4];
    *result = (solid){positions, vertex_count, indices, paints, 4 * input->triangle_count};
    return true;
}

bool solid_subdivide(arena *arena, const solid *input, solid *result) {
    if (input->triangle_count > UINT32_MAX / 12)
        return fail(arena->context, MW_ERROR_LIMIT, "%zu triangles are too many to subdivide",
                    input->triangle_count);
    struct arena scratch = arena_make(arena->context);
    bool is_done = subdivide(arena, &scratch, input, result);
    arena_free(&scratch);
    return is_done;
}
