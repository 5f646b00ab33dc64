/* A solid as a mesh to draw: smooth between its creases, and split by paint. */
#include "generators/shape/surface.h"

#include "base/hash.h"

typedef struct shader {
    arena *arena, *scratch;
    const solid *solid;
    double least_cosine;
    float (*positions)[3];
    vec3 *face_normals;
    double *weights;         /* of each corner */
    uint32_t *starts, *fans; /* the corners at each vertex */
    uint32_t *numbers;       /* of each corner's vertex in its primitive */
    float (*normals)[3];     /* of each corner */
} shader;

/* Tools weld by position, so two vertices that rounding brings together would pinch the surface. */
static bool round_positions(shader *shader) {
    table taken = {0};
    TRY(ALLOCATE_RAW(shader->scratch, shader->positions, shader->solid->vertex_count));
    for (uint32_t i = 0; i < shader->solid->vertex_count; i++) {
        float *position = shader->positions[i];
        vec3_to_floats(shader->solid->positions[i], position);
        double step = greater(vec3_length(shader->solid->positions[i]), 1e-9) * 0x1p-22;
        /* Growing steps get past any number of vertices at one place in few tries. */
        for (uint32_t owner = TABLE_NONE, tries = 0; owner != i; tries++) {
            if (tries > 0) position[(i + tries) % 3] += (float)(step * tries);
            owner = i;
            TRY(table_intern(shader->scratch, &taken, position_key(position), &owner));
        }
    }
    return true;
}

/* By its angle, so that how a face is cut up matters little, and by its size, so that slivers do not count. */
static double corner_weight(const solid *solid, size_t corner, double double_area) {
    const uint32_t *at = solid->indices + corner - corner % 3;
    vec3 here = solid->positions[at[corner % 3]];
    double along = vec3_dot(vec3_subtract(solid->positions[at[(corner + 1) % 3]], here),
                            vec3_subtract(solid->positions[at[(corner + 2) % 3]], here));
    return double_area > 0 ? arc_tangent(double_area, along) * sqrt(double_area) : 0;
}

static bool gather_fans(shader *shader) {
    const solid *solid = shader->solid;
    arena *scratch = shader->scratch;
    size_t count = 3 * solid->triangle_count;
    TRY(ALLOCATE_RAW(scratch, shader->face_normals, solid->triangle_count) &&
        ALLOCATE_RAW(scratch, shader->weights, count) &&
        ALLOCATE(scratch, shader->starts, solid->vertex_count + 2) && ALLOCATE_RAW(scratch, shader->fans, count));
    for (size_t t = 0; t < solid->triangle_count; t++) {
        vec3 normal = solid_face_normal(solid, t);
        shader->face_normals[t] = vec3_normalize(normal);
        for (size_t corner = 3 * t; corner < 3 * t + 3; corner++)
            shader->weights[corner] = corner_weight(solid, corner, vec3_length(normal));
    }
    for (size_t corner = 0; corner < count; corner++) shader->starts[solid->indices[corner] + 2]++;
    for (size_t i = 0; i < solid->vertex_count; i++) shader->starts[i + 2] += shader->starts[i + 1];
    for (uint32_t corner = 0; corner < count; corner++)
        shader->fans[shader->starts[solid->indices[corner] + 1]++] = corner;
    return true;
}

static vec3 corner_normal(const shader *shader, uint32_t corner) {
    uint32_t vertex = shader->solid->indices[corner];
    vec3 own = shader->face_normals[corner / 3], sum = {0, 0, 0};
    for (uint32_t i = shader->starts[vertex]; i < shader->starts[vertex + 1]; i++) {
        vec3 other = shader->face_normals[shader->fans[i] / 3];
        if (shader->weights[corner] == 0 || vec3_dot(own, other) >= shader->least_cosine)
            sum = vec3_add_scaled(sum, other, shader->weights[shader->fans[i]]);
    }
    return vec3_length(sum) > 0 ? vec3_normalize(sum) : (vec3){0, 1, 0};
}

typedef struct batch {
    uint32_t paint;
    size_t vertex_count, index_count;
    float *positions, *normals;
    uint32_t *indices;
} batch;

/* Corners of one vertex, paint and normal share a vertex of their primitive. */
static void number_fan(shader *shader, size_t vertex, const uint32_t *batch_of, batch *batches) {
    const uint32_t *fan = shader->fans + shader->starts[vertex], *end = shader->fans + shader->starts[vertex + 1];
    for (const uint32_t *corner = fan; corner < end; corner++) {
        float *normal = shader->normals[*corner];
        vec3_to_floats(corner_normal(shader, *corner), normal);
        const uint32_t *same = fan;
        while (same < corner &&
               (batch_of[*same / 3] != batch_of[*corner / 3] ||
                vec3_distance(vec3_from_floats(shader->normals[*same]), vec3_from_floats(normal)) > 0))
            same++;
        shader->numbers[*corner] =
            same < corner ? shader->numbers[*same] : (uint32_t)batches[batch_of[*corner / 3]].vertex_count++;
    }
}

static void fill_batches(const shader *shader, const uint32_t *batch_of, batch *batches) {
    for (size_t corner = 0; corner < 3 * shader->solid->triangle_count; corner++) {
        batch *batch = &batches[batch_of[corner / 3]];
        size_t number = batch->indices[batch->index_count++] = shader->numbers[corner];
        for (size_t k = 0; k < 3; k++) {
            batch->positions[3 * number + k] = shader->positions[shader->solid->indices[corner]][k];
            batch->normals[3 * number + k] = shader->normals[corner][k];
        }
    }
}

static bool shade(shader *shader, material_library *library, mw_mesh *mesh) {
    const solid *solid = shader->solid;
    arena *arena = shader->arena, *scratch = shader->scratch;
    LIST(batch) batches = {0};
    table by_paint = {0};
    uint32_t *batch_of;
    mw_primitive *primitives;
    colour_tables *tables;
    TRY(round_positions(shader) && gather_fans(shader) && ALLOCATE_RAW(scratch, batch_of, solid->triangle_count) &&
        ALLOCATE_RAW(scratch, shader->numbers, 3 * solid->triangle_count) &&
        ALLOCATE_RAW(scratch, shader->normals, 3 * solid->triangle_count) && ALLOCATE_RAW(scratch, tables, 1) &&
        LIST_RESERVE(scratch, batches, 8));
    for (size_t t = 0; t < solid->triangle_count; t++) {
        batch_of[t] = (uint32_t)batches.count;
        TRY(table_intern(scratch, &by_paint, solid->paints[t], &batch_of[t]));
        if (batch_of[t] == batches.count) TRY(LIST_PUSH(scratch, batches, (batch){.paint = solid->paints[t]}));
        batches.items[batch_of[t]].index_count += 3;
    }
    for (size_t vertex = 0; vertex < solid->vertex_count; vertex++)
        number_fan(shader, vertex, batch_of, batches.items);
    colour_tables_fill(tables);
    TRY(ALLOCATE(arena, primitives, batches.count));
    for (size_t i = 0; i < batches.count; i++) {
        batch *batch = &batches.items[i];
        TRY(ALLOCATE_RAW(arena, batch->positions, 3 * batch->vertex_count) &&
            ALLOCATE_RAW(arena, batch->normals, 3 * batch->vertex_count) &&
            ALLOCATE_RAW(arena, batch->indices, batch->index_count));
        primitives[i] = (mw_primitive){.topology = MW_TRIANGLES,
                                       .vertex_count = batch->vertex_count,
                                       .positions = batch->positions,
                                       .normals = batch->normals,
                                       .indices = batch->indices,
                                       .index_count = batch->index_count};
        TRY(paint_add_material(scratch, library, tables, batch->paint, &primitives[i].material));
        batch->index_count = 0;
    }
    fill_batches(shader, batch_of, batches.items);
    *mesh = (mw_mesh){"", primitives, batches.count};
    return true;
}

bool surface_from_solid(arena *arena, material_library *library, const solid *solid, double crease, mw_mesh *mesh) {
    struct arena scratch = arena_make(arena->context);
    shader shader = {.arena = arena, .scratch = &scratch, .solid = solid, .least_cosine = cosine(crease) - 1e-9};
    bool is_shaded = shade(&shader, library, mesh);
    arena_free(&scratch);
    return is_shaded;
}
