#include "geometry/solid/surface.h"

#include "geometry/triangle.h"

static void measure(const solid *solid, solid_facts *facts) {
    const uint32_t *indices = solid->indices;
    for (size_t i = 0; i < 3 * solid->triangle_count; i++)
        facts->bounds = box3_with(facts->bounds, solid->positions[indices[i]]);
    /* From the centre, so that a solid far from the origin loses no digits. */
    vec3 centre = box3_centre(facts->bounds);
    for (size_t i = 0; i < 3 * solid->triangle_count; i += 3) {
        triangle face = {
            {solid->positions[indices[i]], solid->positions[indices[i + 1]], solid->positions[indices[i + 2]]}};
        vec3 normal = triangle_normal(&face);
        facts->area += vec3_length(normal) / 2;
        facts->volume += vec3_dot(normal, vec3_subtract(face.at[0], centre)) / 6;
    }
}

static bool connect(arena *scratch, const solid *solid, solid_facts *facts) {
    uint32_t *twins, *parts;
    bool *is_inner;
    TRY(ALLOCATE_RAW(scratch, twins, 3 * solid->triangle_count) &&
        ALLOCATE_RAW(scratch, parts, solid->vertex_count) && ALLOCATE_RAW(scratch, is_inner, solid->vertex_count));
    TRY(sides_match(scratch->context, solid, twins, NULL) &&
        vertices_find_inner(scratch->context, solid, twins, is_inner));
    for (size_t i = 0; i < 3 * solid->triangle_count; i++) facts->is_closed &= is_inner[solid->indices[i]];
    facts->part_count = vertices_find_parts(solid, parts);
    return true;
}

bool solid_examine(context *context, const solid *solid, solid_facts *facts) {
    *facts = (solid_facts){.is_closed = true, .bounds = BOX3_EMPTY};
    measure(solid, facts);
    arena scratch = arena_make(context);
    bool is_done = connect(&scratch, solid, facts);
    arena_free(&scratch);
    return is_done;
}
