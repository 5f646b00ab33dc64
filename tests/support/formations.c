#include "support/formations.h"

#include "base/hash.h"

#include <stdio.h>

scratch_path formation_recipe(const char *lines) {
    char text[4096];
    assert_true(snprintf(text, sizeof text, "generator: formation\n%s\n", lines) < (int)sizeof text);
    return scratch_write("formation.yaml", text);
}

mw_level *formation_of(const char *lines, uint64_t seed) {
    return given_level_from(formation_recipe(lines).text, NULL, seed);
}

vec3 place_of(const mw_piece *piece) {
    return vec3_from_doubles(piece->transform.position);
}

double radius_of(const mw_piece *piece) {
    return hypot(place_of(piece).x, place_of(piece).z);
}

static const mw_material *material_of(const mw_level *level, const mw_piece *piece) {
    return &level->materials[level->meshes[piece->mesh].primitives->material];
}

uint32_t rgb_of(const mw_level *level, const mw_piece *piece) {
    uint32_t rgb = 0;
    for (int i = 0; i < 3; i++) {
        double linear = material_of(level, piece)->base_color[i];
        rgb = rgb << 8 |
              (uint32_t)lround(255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055));
    }
    return rgb;
}

size_t triangles_of(const mw_level *level, const mw_piece *piece) {
    const mw_mesh *mesh = &level->meshes[piece->mesh];
    assert_int_equal(mesh->primitive_count, 1);
    return mesh->primitives->index_count / 3;
}

void corners_of(const mw_level *level, const mw_piece *piece, size_t triangle, vec3 corners[3]) {
    const mw_primitive *part = level->meshes[piece->mesh].primitives;
    affine frame = frame_in_world(piece, NULL);
    for (size_t k = 0; k < 3; k++)
        corners[k] =
            affine_point(&frame, vec3_from_floats(part->positions + 3 * (size_t)part->indices[3 * triangle + k]));
}

uint64_t looks_of(const mw_level *level, const mw_piece *piece) {
    return hash_bytes(hash_text(rgb_of(level, piece), level->meshes[piece->mesh].name), &piece->transform,
                      sizeof piece->transform);
}
