#include "generators/cavern/facets.h"

#include "base/text.h"
#include "level/materials.h"

typedef struct coating {
    const char *name;
    uint32_t hex;
    float glow, roughness;
} coating;

static const coating coatings[FINISH_FIRST_LOCK] = {
    {"Pale rock", 0x9c8689, 0, 0.9f}, {"Rock", 0x7d6a7a, 0, 0.9f},     {"Dark rock", 0x4d4159, 0, 0.9f},
    {"Deep rock", 0x2b2438, 0, 1},    {"Moss", 0x3a8560, 0, 1},        {"Far wall", 0x3b5275, 0, 1},
    {"Lava", 0xf4561a, 1, 0.6f},      {"Hot lava", 0xff961f, 1, 0.6f}, {"Spikes", 0xdfe4f2, 0, 0.35f},
};

bool facets_add_triangle(facets *facets, finish finish, vec3 a, vec3 b, vec3 c) {
    TRY(LIST_RESERVE(&facets->scratch, facets->corners[finish], facets->corners[finish].count + 9));
    float *end = facets->corners[finish].items + facets->corners[finish].count;
    vec3_to_floats(a, end), vec3_to_floats(b, end + 3), vec3_to_floats(c, end + 6);
    facets->corners[finish].count += 9;
    return true;
}

bool facets_add_quad(facets *facets, finish finish, vec3 a, vec3 b, vec3 c, vec3 d) {
    return facets_add_triangle(facets, finish, a, b, c) && facets_add_triangle(facets, finish, a, c, d);
}

bool facets_add_box(facets *facets, finish finish, vec3 centre, vec3 size) {
    static const int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = vec3_add(
            centre, (vec3){((i & 1) - 0.5) * size.x, ((i >> 1 & 1) - 0.5) * size.y, ((i >> 2) - 0.5) * size.z});
    for (int i = 0; i < 6; i++)
        TRY(facets_add_quad(facets, finish, corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]],
                            corners[faces[i][3]]));
    return true;
}

static bool add_material(facets *facets, finish finish) {
    coating coating;
    if (finish < FINISH_FIRST_LOCK) {
        coating = coatings[finish];
    } else {
        const lock_colour *lock = &lock_colours[finish - FINISH_FIRST_LOCK];
        coating = (struct coating){text_format(facets->arena, "Lock %s", lock->name), lock->hex, 0.25f, 0.4f};
    }
    mw_material material = material_plain(coating.name);
    material.roughness = coating.roughness;
    vec3 colour = colour_from_hex(&facets->colours, coating.hex);
    vec3_to_floats(vec3_scale(colour, 1 - 0.8 * coating.glow), material.base_color);
    vec3_to_floats(vec3_scale(colour, coating.glow), material.emissive);
    TRY(coating.name && material_describe(facets->arena, &material) &&
        LIST_PUSH(facets->arena, facets->materials, material));
    facets->material_after[finish] = (int32_t)facets->materials.count;
    return true;
}

static bool make_primitive(facets *facets, finish finish, mw_primitive *primitive) {
    size_t count = facets->corners[finish].count / 3;
    const float *positions = arena_copy(facets->arena, facets->corners[finish].items, 3 * count, sizeof *positions);
    float *normals = NULL;
    uint32_t *indices;
    TRY(positions && ALLOCATE_RAW(facets->arena, indices, count));
    if (finish != FINISH_NONE)
        TRY(ALLOCATE_RAW(facets->arena, normals, 3 * count) &&
            (facets->material_after[finish] || add_material(facets, finish)));
    for (size_t i = 0; i < count; i++) indices[i] = (uint32_t)i;
    for (size_t i = 0; normals && i < 3 * count; i += 9) {
        vec3 a = vec3_from_floats(positions + i), b = vec3_from_floats(positions + i + 3),
             c = vec3_from_floats(positions + i + 6);
        vec3 normal = vec3_normalize(vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a)));
        for (size_t corner = 0; corner < 3; corner++) vec3_to_floats(normal, normals + i + 3 * corner);
    }
    *primitive = (mw_primitive){.topology = MW_TRIANGLES,
                                .material = facets->material_after[finish] - 1,
                                .vertex_count = count,
                                .positions = positions,
                                .normals = normals,
                                .indices = indices,
                                .index_count = count};
    facets->corners[finish].count = 0;
    return true;
}

bool facets_take_mesh(facets *facets, const char *name, int32_t *mesh) {
    LIST(mw_primitive) primitives = {0};
    for (finish finish = 0; finish < FINISH_COUNT; finish++) {
        mw_primitive primitive;
        if (facets->corners[finish].count > 0)
            TRY(make_primitive(facets, finish, &primitive) && LIST_PUSH(facets->arena, primitives, primitive));
    }
    *mesh = primitives.count > 0 ? (int32_t)facets->meshes.count : -1;
    return *mesh < 0 ||
           (name && LIST_PUSH(facets->arena, facets->meshes, (mw_mesh){name, primitives.items, primitives.count}));
}
