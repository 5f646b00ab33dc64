#include "support/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint32_t *groups_make(size_t count) {
    uint32_t *groups = calloc(count + 1, sizeof *groups);
    for (uint32_t i = 0; i < count; i++) groups[i] = i;
    return groups;
}

uint32_t groups_find(uint32_t *groups, uint32_t member) {
    while (groups[member] != member) member = groups[member] = groups[groups[member]];
    return member;
}

void groups_join(uint32_t *groups, uint32_t a, uint32_t b) {
    uint32_t root = groups_find(groups, b);
    groups[groups_find(groups, a)] = root;
}

/* Room for one more item. An array doubles whenever its count is a power of two. */
static void *with_room(void *items, size_t count, size_t size) {
    if (count & (count - 1)) return items;
    void *grown = realloc(items, (2 * count + 1) * size);
    if (!grown) abort();
    return grown;
}

#define APPEND(items, count, ...)                                                                                  \
    ((items) = with_room(items, count, sizeof *(items)), (items)[count] = (__VA_ARGS__), (count)++)

static void add_piece(world *world, const char *id) {
    world_piece piece = {.first_face = world->face_count, .box = BOX3_EMPTY};
    snprintf(piece.id, sizeof piece.id, "%s", id);
    APPEND(world->pieces, world->piece_count, piece);
}

static void add_primitive(world *world, const affine *placement, const mw_primitive *primitive) {
    world_piece *piece = &world->pieces[world->piece_count - 1];
    uint32_t first = (uint32_t)world->point_count;
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        vec3 point = affine_point(placement, vec3_from_floats(primitive->positions + 3 * i));
        APPEND(world->points, world->point_count, point);
        piece->box = box3_with(piece->box, point);
    }
    for (const uint32_t *at = primitive->indices; at < primitive->indices + primitive->index_count; at += 3)
        APPEND(world->faces, world->face_count, (world_face){{first + at[0], first + at[1], first + at[2]}});
    piece->face_count = world->face_count - piece->first_face;
}

typedef struct ranked_point {
    double rank;
    uint32_t point;
} ranked_point;

static int compare_ranks(const void *left, const void *right) {
    const ranked_point *a = left, *b = right;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* Sorted along a slant, as many points share an x, a y or a z. */
static void weld(world *world) {
    size_t count = world->point_count;
    ranked_point *order = calloc(count + 1, sizeof *order);
    vec3 slant = vec3_normalize((vec3){0.7310, 0.3719, 0.5723});
    for (uint32_t i = 0; i < count; i++) order[i] = (ranked_point){vec3_dot(world->points[i], slant), i};
    qsort(order, count, sizeof *order, compare_ranks);
    world->welded = groups_make(count);
    for (size_t i = 0; i < count; i++)
        for (size_t k = i + 1; k < count && order[k].rank - order[i].rank <= WELD_DISTANCE; k++)
            if (vec3_distance(world->points[order[i].point], world->points[order[k].point]) <= WELD_DISTANCE)
                groups_join(world->welded, order[i].point, order[k].point);
    for (uint32_t i = 0; i < count; i++) world->welded[i] = groups_find(world->welded, i);
    free(order);
}

static int compare_edges(const void *left, const void *right) {
    const world_edge *a = left, *b = right;
    if (a->low != b->low) return a->low < b->low ? -1 : 1;
    return (a->high > b->high) - (a->high < b->high);
}

static void add_lone_edges(world *world, uint32_t index) {
    const world_piece *piece = &world->pieces[index];
    size_t count = world->faces ? 3 * piece->face_count : 0;
    world_edge *edges = calloc(count + 1, sizeof *edges);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *at = world->faces[piece->first_face + i / 3].at;
        uint32_t from = world->welded[at[i % 3]], to = world->welded[at[(i + 1) % 3]];
        edges[i] = (world_edge){from < to ? from : to, from < to ? to : from, index, -1, from < to, false};
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t i = 0; i < count; i++) {
        bool is_shared = (i > 0 && compare_edges(&edges[i - 1], &edges[i]) == 0) ||
                         (i + 1 < count && compare_edges(&edges[i], &edges[i + 1]) == 0);
        if (!is_shared && edges[i].low != edges[i].high) APPEND(world->edges, world->edge_count, edges[i]);
    }
    free(edges);
}

static void stitch(world *world) {
    assert_true(world->face_count > 0);
    weld(world);
    for (uint32_t i = 0; i < world->piece_count; i++) add_lone_edges(world, i);
    if (world->edges) qsort(world->edges, world->edge_count, sizeof *world->edges, compare_edges);
    for (size_t i = 1; i < world->edge_count; i++) {
        world_edge *a = &world->edges[i - 1], *b = &world->edges[i];
        if (compare_edges(a, b) != 0) continue;
        a->mate = (int32_t)b->piece, b->mate = (int32_t)a->piece;
        a->is_miswound = b->is_miswound = a->is_rising == b->is_rising;
    }
}

world world_of_level(const mw_level *level) {
    world world = {0};
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        if (strcmp(piece->kind, "module") != 0) continue;
        const mw_mesh *mesh = &level->meshes[piece->mesh];
        affine placement = frame_in_world(piece, NULL);
        add_piece(&world, piece->id);
        for (size_t p = 0; p < mesh->primitive_count; p++)
            if (mesh->primitives[p].topology == MW_TRIANGLES)
                add_primitive(&world, &placement, &mesh->primitives[p]);
    }
    stitch(&world);
    return world;
}

typedef struct glb {
    json_t *json;
    const char *buffer;
} glb;

static size_t integer_in(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static json_t *glb_item(const glb *glb, const char *list, const json_t *owner, const char *key) {
    assert_non_null(json_object_get(owner, key));
    return json_array_get(json_object_get(glb->json, list), integer_in(owner, key));
}

static const void *glb_data(const glb *glb, const json_t *accessor) {
    const json_t *view = glb_item(glb, "bufferViews", accessor, "bufferView");
    return glb->buffer + integer_in(view, "byteOffset") + integer_in(accessor, "byteOffset");
}

static void add_glb_primitive(world *world, const glb *glb, const affine *placement, json_t *primitive) {
    const json_t *positions = glb_item(glb, "accessors", json_at(primitive, "attributes"), "POSITION");
    const json_t *indices = glb_item(glb, "accessors", primitive, "indices");
    size_t count = integer_in(indices, "count");
    bool is_short = integer_in(indices, "componentType") == 5123;
    const void *stored = glb_data(glb, indices);
    uint32_t *wide = calloc(count + 3, sizeof *wide);
    for (size_t i = 0; i < count; i++)
        wide[i] = is_short ? ((const uint16_t *)stored)[i] : ((const uint32_t *)stored)[i];
    add_primitive(world, placement,
                  &(mw_primitive){.positions = glb_data(glb, positions),
                                  .vertex_count = integer_in(positions, "count"),
                                  .indices = wide,
                                  .index_count = count});
    free(wide);
}

static void read_numbers(const json_t *node, const char *key, double *numbers) {
    const json_t *list = json_object_get(node, key);
    for (size_t i = 0; i < json_array_size(list); i++) numbers[i] = json_number_value(json_array_get(list, i));
}

static void add_glb_node(world *world, const glb *glb, json_t *node) {
    const char *kind = json_string_value(json_object_get(json_object_get(node, "extras"), "kind"));
    if (!kind || strcmp(kind, "module") != 0) return;
    mw_piece piece = {.transform = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
    read_numbers(node, "translation", piece.transform.position);
    read_numbers(node, "rotation", piece.transform.rotation);
    read_numbers(node, "scale", piece.transform.scale);
    affine placement = frame_in_world(&piece, NULL);
    json_t *primitives = json_at(glb_item(glb, "meshes", node, "mesh"), "primitives");
    add_piece(world, json_string_value(json_at(node, "extras/id")));
    for (size_t p = 0; p < json_array_size(primitives); p++)
        add_glb_primitive(world, glb, &placement, json_array_get(primitives, p));
}

world world_of_glb(const char *path) {
    world world = {0};
    char *file = read_whole_file(path, NULL);
    uint32_t json_size;
    memcpy(&json_size, file + 12, sizeof json_size);
    glb glb = {json_loadb(file + 20, json_size, 0, NULL), file + 28 + json_size};
    json_t *nodes = json_at(glb.json, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) add_glb_node(&world, &glb, json_array_get(nodes, i));
    json_decref(glb.json);
    free(file);
    stitch(&world);
    return world;
}

void world_free(world *world) {
    free(world->points), free(world->welded), free(world->faces), free(world->pieces), free(world->edges);
}

box3 world_box(const world *world) {
    box3 box = BOX3_EMPTY;
    for (size_t i = 0; i < world->piece_count; i++) box = box3_join(box, world->pieces[i].box);
    return box;
}
