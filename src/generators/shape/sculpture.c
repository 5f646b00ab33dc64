#include "generators/shape/forms.h"

#include "base/text.h"

bool triangles_afford(context *context, double count, size_t most_triangles) {
    return count <= (double)most_triangles ||
           fail(context, MW_ERROR_LIMIT, "this makes at least %s triangles, and the limit is %zu",
                number_text(count).text, most_triangles);
}

bool sculpture_add_triangle(sculpture *sculpture, uint32_t a, uint32_t b, uint32_t c, uint32_t paint) {
    arena *arena = sculpture->arena;
    if (a == b || b == c || c == a) return true;
    return triangles_afford(arena->context, (double)sculpture->paints.count + 1, sculpture->most_triangles) &&
           LIST_PUSH(arena, sculpture->indices, a) && LIST_PUSH(arena, sculpture->indices, b) &&
           LIST_PUSH(arena, sculpture->indices, c) && LIST_PUSH(arena, sculpture->paints, paint);
}

bool sculpture_add_solid(sculpture *sculpture, const solid *part, const affine *placement) {
    arena *arena = sculpture->arena;
    size_t first = sculpture->positions.count, count = sculpture->paints.count + part->triangle_count;
    bool is_mirrored = affine_determinant(placement) < 0;
    TRY(triangles_afford(arena->context, (double)count, sculpture->most_triangles) &&
        LIST_RESERVE(arena, sculpture->positions, first + part->vertex_count) &&
        LIST_RESERVE(arena, sculpture->indices, 3 * count) && LIST_RESERVE(arena, sculpture->paints, count));
    for (size_t i = 0; i < part->vertex_count; i++)
        sculpture->positions.items[sculpture->positions.count++] = affine_point(placement, part->positions[i]);
    for (size_t t = 0; t < part->triangle_count; t++) {
        for (size_t k = 0; k < 3; k++)
            sculpture->indices.items[sculpture->indices.count++] =
                (uint32_t)first + part->indices[3 * t + (is_mirrored ? 2 - k : k)];
        sculpture->paints.items[sculpture->paints.count++] = part->paints[t];
    }
    return true;
}

solid sculpture_solid(const sculpture *sculpture) {
    return (solid){sculpture->positions.items, sculpture->positions.count, sculpture->indices.items,
                   sculpture->paints.items, sculpture->paints.count};
}

box3 solid_bounds(const solid *solid) {
    box3 bounds = BOX3_EMPTY;
    for (size_t i = 0; i < solid->vertex_count; i++) bounds = box3_with(bounds, solid->positions[i]);
    return bounds;
}

bool solid_copy(arena *arena, const solid *input, solid *result) {
    solid copy = {0};
    if (input->triangle_count > 0) {
        copy = *input;
        TRY((copy.positions = arena_copy(arena, input->positions, input->vertex_count, sizeof(vec3))) &&
            (copy.indices = arena_copy(arena, input->indices, 3 * input->triangle_count, sizeof(uint32_t))) &&
            (copy.paints = arena_copy(arena, input->paints, input->triangle_count, sizeof(uint32_t))));
    }
    *result = copy;
    return true;
}

vec3 solid_face_normal(const solid *solid, size_t triangle) {
    const uint32_t *at = solid->indices + 3 * triangle;
    vec3 first = solid->positions[at[0]];
    return vec3_cross(vec3_subtract(solid->positions[at[1]], first), vec3_subtract(solid->positions[at[2]], first));
}
