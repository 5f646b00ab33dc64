#include "generators/city/town/sketch.h"

/* Twice the area, in square metres, under which a face is left out. */
#define LEAST_AREA 1e-6

static bool make_room(arena *arena, sketch_layer *layer, size_t corners) {
    return LIST_RESERVE(arena, layer->positions, layer->positions.count + 3 * corners) &&
           LIST_RESERVE(arena, layer->normals, layer->normals.count + 3 * corners) &&
           LIST_RESERVE(arena, layer->indices, layer->indices.count + 3 * corners);
}

static vec3 fan_normal(const vec3 *corners, size_t last) {
    return vec3_cross(vec3_subtract(corners[last - 1], corners[0]), vec3_subtract(corners[last], corners[0]));
}

void sketch_polygon(sketch *sketch, town_paint paint, const vec3 *corners, size_t count) {
    sketch_layer *layer = &sketch->layers[paint];
    sketch->has_failed = sketch->has_failed || !make_room(sketch->scratch, layer, count);
    if (sketch->has_failed) return;
    uint32_t first = (uint32_t)(layer->positions.count / 3);
    vec3 normal = {0, 0, 0};
    for (uint32_t i = 2; i < count; i++) {
        vec3 own = fan_normal(corners, i);
        if (vec3_dot(own, own) < LEAST_AREA * LEAST_AREA) continue;
        if (vec3_dot(own, own) > vec3_dot(normal, normal)) normal = own;
        uint32_t *indices = layer->indices.items + layer->indices.count;
        indices[0] = first, indices[1] = first + i - 1, indices[2] = first + i;
        layer->indices.count += 3;
    }
    if (vec3_dot(normal, normal) == 0) return;
    normal = affine_direction(&sketch->frame, vec3_normalize(normal));
    for (size_t i = 0; i < count; i++) {
        vec3_to_floats(affine_point(&sketch->frame, corners[i]), layer->positions.items + layer->positions.count);
        vec3_to_floats(normal, layer->normals.items + layer->normals.count);
        layer->positions.count += 3, layer->normals.count += 3;
    }
}

void sketch_triangle(sketch *sketch, town_paint paint, vec3 a, vec3 b, vec3 c) {
    sketch_polygon(sketch, paint, (const vec3[]){a, b, c}, 3);
}

void sketch_quad(sketch *sketch, town_paint paint, vec3 a, vec3 b, vec3 c, vec3 d) {
    sketch_polygon(sketch, paint, (const vec3[]){a, b, c, d}, 4);
}

void sketch_floor(sketch *sketch, town_paint paint, vec3 low, vec3 high) {
    sketch_quad(sketch, paint, low, (vec3){low.x, low.y, high.z}, (vec3){high.x, low.y, high.z},
                (vec3){high.x, low.y, low.z});
}

static vec3 on_circle(vec3 centre, double radius, int corner, int sides) {
    double across, along;
    sine_cosine(2 * PI * (corner % sides) / sides, &across, &along);
    return (vec3){centre.x + radius * across, centre.y, centre.z + radius * along};
}

void sketch_disc(sketch *sketch, town_paint paint, vec3 centre, double radius, int sides) {
    sketch_lathe(sketch, paint, centre, (const double[][2]){{radius, 0}, {0, 0}}, 2, sides);
}

static vec3 rectangle_corner(box3 box, int corner) {
    corner %= 4;
    return (vec3){corner < 2 ? box.low.x : box.high.x, box.low.y,
                  corner == 1 || corner == 2 ? box.high.z : box.low.z};
}

void sketch_taper(sketch *sketch, town_paint paint, box3 foot, box3 head) {
    for (int i = 0; i < 4; i++)
        sketch_quad(sketch, paint, rectangle_corner(foot, i), rectangle_corner(foot, i + 1),
                    rectangle_corner(head, i + 1), rectangle_corner(head, i));
}

void sketch_box(sketch *sketch, town_paint paint, vec3 low, vec3 high) {
    box3 foot = {low, high}, head = {{low.x, high.y, low.z}, high};
    sketch_taper(sketch, paint, foot, head);
    sketch_floor(sketch, paint, head.low, high);
    sketch_quad(sketch, paint, rectangle_corner(foot, 3), rectangle_corner(foot, 2), rectangle_corner(foot, 1),
                low);
}

void sketch_lathe(sketch *sketch, town_paint paint, vec3 foot, const double (*profile)[2], size_t count,
                  int sides) {
    for (size_t ring = 1; ring < count; ring++) {
        vec3 below = lifted(foot, profile[ring - 1][1]), above = lifted(foot, profile[ring][1]);
        double from = profile[ring - 1][0], to = profile[ring][0];
        for (int i = 0; i < sides; i++)
            sketch_quad(sketch, paint, on_circle(below, from, i, sides), on_circle(below, from, i + 1, sides),
                        on_circle(above, to, i + 1, sides), on_circle(above, to, i, sides));
    }
}

static bool finish_layer(sketch *sketch, town_paint paint, mw_primitive *primitive) {
    arena *arena = sketch->library->arena;
    sketch_layer *layer = &sketch->layers[paint];
    if (sketch->materials[paint] == 0) {
        TRY(paint_add(sketch->library, paint, &sketch->materials[paint]));
        sketch->materials[paint]++;
    }
    *primitive = (mw_primitive){
        .topology = MW_TRIANGLES,
        .material = sketch->materials[paint] - 1,
        .vertex_count = layer->positions.count / 3,
        .positions = arena_copy(arena, layer->positions.items, layer->positions.count, sizeof(float)),
        .normals = arena_copy(arena, layer->normals.items, layer->normals.count, sizeof(float)),
        .indices = arena_copy(arena, layer->indices.items, layer->indices.count, sizeof(uint32_t)),
        .index_count = layer->indices.count};
    layer->positions.count = layer->normals.count = layer->indices.count = 0;
    return primitive->positions && primitive->normals && primitive->indices;
}

bool sketch_finish(sketch *sketch, const char *name, mw_mesh *mesh, size_t *solid_count) {
    mw_primitive *primitives;
    size_t count = 0;
    for (int paint = 0; paint < PAINT_COUNT; paint++) count += sketch->layers[paint].indices.count > 0;
    TRY(!sketch->has_failed && ALLOCATE(sketch->library->arena, primitives, count + 1));
    *mesh = (mw_mesh){name, primitives, 0};
    *solid_count = 0;
    for (town_paint paint = 0; paint < PAINT_COUNT; paint++) {
        if (sketch->layers[paint].indices.count == 0) continue;
        TRY(finish_layer(sketch, paint, &primitives[mesh->primitive_count++]));
        *solid_count += paint < PAINT_MARKING;
    }
    sketch->frame = AFFINE_IDENTITY;
    return true;
}
