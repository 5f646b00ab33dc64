#include "formats/vertex_repair.h"

#include "base/maths.h"

static bool is_unit(const float *direction) {
    return fabs(vec3_length(vec3_from_floats(direction)) - 1) < 1e-6;
}

static bool is_zero(const float *direction) {
    return direction[0] == 0 && direction[1] == 0 && direction[2] == 0;
}

static void sum_face_normals(const mw_primitive *primitive, vec3 *sums) {
    for (size_t i = 0; primitive->topology == MW_TRIANGLES && i < primitive->index_count; i += 3) {
        const uint32_t *corners = &primitive->indices[i];
        vec3 a = vec3_from_floats(&primitive->positions[3 * (size_t)corners[0]]);
        vec3 b = vec3_from_floats(&primitive->positions[3 * (size_t)corners[1]]);
        vec3 c = vec3_from_floats(&primitive->positions[3 * (size_t)corners[2]]);
        vec3 normal = vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a));
        for (int k = 0; k < 3; k++) sums[corners[k]] = vec3_add(sums[corners[k]], normal);
    }
}

static bool repair_normals(arena *arena, mw_primitive *primitive) {
    size_t count = primitive->vertex_count, sound = 0;
    while (sound < count && is_unit(&primitive->normals[3 * sound])) sound++;
    if (sound == count) return true;

    float *normals = arena_copy(arena, primitive->normals, count, 3 * sizeof *normals);
    TRY(normals);
    struct arena scratch = arena_make(arena->context);
    vec3 *sums;
    TRY(ALLOCATE(&scratch, sums, count));
    sum_face_normals(primitive, sums);
    for (size_t i = sound; i < count; i++) {
        vec3 normal = is_zero(&normals[3 * i]) ? sums[i] : vec3_from_floats(&normals[3 * i]);
        vec3_to_floats(vec3_length(normal) > 0 ? vec3_normalize(normal) : (vec3){0, 1, 0}, &normals[3 * i]);
    }
    arena_free(&scratch);
    primitive->normals = normals;
    return true;
}

static bool repair_tangents(arena *arena, mw_primitive *primitive) {
    size_t count = primitive->vertex_count, sound = 0;
    const float *given = primitive->tangents;
    while (sound < count && is_unit(&given[4 * sound]) && fabsf(given[4 * sound + 3]) == 1) sound++;
    if (sound == count) return true;

    float *tangents = arena_copy(arena, given, count, 4 * sizeof *tangents);
    TRY(tangents);
    for (size_t i = sound; i < count; i++) {
        vec3 tangent = vec3_from_floats(&given[4 * i]), normal = vec3_from_floats(&primitive->normals[3 * i]);
        if (is_zero(&given[4 * i]))
            tangent = vec3_cross(fabs(normal.y) < 0.5 ? (vec3){0, 1, 0} : (vec3){0, 0, 1}, normal);
        vec3_to_floats(vec3_normalize(tangent), &tangents[4 * i]);
        tangents[4 * i + 3] = given[4 * i + 3] < 0 ? -1.0f : 1.0f;
    }
    primitive->tangents = tangents;
    return true;
}

bool vertex_repair_directions(arena *arena, mw_primitive *primitive) {
    if (!primitive->normals) {
        primitive->tangents = NULL;
        return true;
    }
    return repair_normals(arena, primitive) && (!primitive->tangents || repair_tangents(arena, primitive));
}

void vertex_repair_weights(uint32_t *joints, float *weights, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += weights[i];
    for (size_t i = 0; i < count; i++) {
        if (sum > 0) weights[i] = (float)(weights[i] / sum);
        if (weights[i] == 0) joints[i] = 0;
    }
}
