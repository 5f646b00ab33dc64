/* A cavern as a model: its rock in blocks that an engine can cull, and a piece for each object. */
#include "generators/cavern/mesh.h"

#include "base/hash.h"
#include "base/text.h"
#include "generators/cavern/extrusion.h"
#include "generators/memory_limit.h"
#include "level/level.h"

typedef struct modeller {
    facets facets;
    const mw_tile_map *map;
    double depth;
    bool wants_meshes, wants_colliders;
    LIST(mw_piece) pieces;
    table meshes_made; /* of objects, by the hash of what decides their shape */
} modeller;

static mw_piece piece_at(const char *id, const char *kind, double x, double y) {
    return (mw_piece){.id = id,
                      .kind = kind,
                      .transform = transform_rigid((vec3){x, y, 0}, QUAT_IDENTITY),
                      .mesh = -1,
                      .collider = -1};
}

static bool add_block(modeller *modeller, int32_t x, int32_t y) {
    facets *facets = &modeller->facets;
    const mw_tile_map *map = modeller->map;
    tile_block block = {
        map,
        {x, y, (int32_t)lesser(map->columns - x, BLOCK_SIDE), (int32_t)lesser(map->rows - y, BLOCK_SIDE)},
        modeller->depth};
    const char *id = text_format(facets->arena, "rock%d_%d", x / BLOCK_SIDE, y / BLOCK_SIDE);
    mw_piece piece = piece_at(id, "terrain", x, map->rows - y - block.box.height);
    TRY(id);
    if (modeller->wants_meshes)
        TRY(extrusion_add_visible(facets, &block) && facets_take_mesh(facets, id, &piece.mesh));
    if (modeller->wants_colliders)
        TRY(extrusion_add_collider(facets, &block) &&
            facets_take_mesh(facets, text_format(facets->arena, "%s_collider", id), &piece.collider));
    return LIST_PUSH(facets->arena, modeller->pieces, piece);
}

/* ---- Objects, each round its middle ---- */

static bool add_key(facets *facets, finish finish) {
    static const double parts[][4] = {{-0.22, 0.17, 0.26, 0.1}, {-0.22, -0.17, 0.26, 0.1}, {-0.39, 0, 0.1, 0.28},
                                      {-0.05, 0, 0.1, 0.28},    {0.22, 0, 0.44, 0.1},      {0.39, -0.13, 0.1, 0.16},
                                      {0.22, -0.11, 0.09, 0.12}};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        TRY(facets_add_box(facets, finish, (vec3){parts[i][0], parts[i][1], 0},
                           (vec3){parts[i][2], parts[i][3], 0.1 + 0.004 * (double)i}));
    return true;
}

/* Grilles of bars between two rails, one behind the other right through the depth. */
static bool add_gate(facets *facets, finish finish, mw_tile_box box, double depth) {
    int32_t ranks = (int32_t)clamp(depth / 0.7, 1, 6), files = 2 * box.width;
    double thickness = lesser(0.16, 0.7 * depth);
    for (int32_t rank = 0; rank < ranks; rank++) {
        double z = 0.8 * depth * ((rank + 0.5) / ranks - 0.5);
        for (int side = -1; side <= 1; side += 2)
            TRY(facets_add_box(facets, finish, (vec3){0, side * (box.height / 2.0 - 0.25), z},
                               (vec3){box.width, 0.12, thickness}));
        for (int32_t file = 0; file < files; file++)
            TRY(facets_add_box(facets, finish, (vec3){(file + 0.5 - files / 2.0) / 2, 0, z},
                               (vec3){0.11, box.height, 0.7 * thickness}));
    }
    return true;
}

static bool find_mesh(modeller *modeller, const mw_tile_object *object, finish finish, int32_t *mesh) {
    facets *facets = &modeller->facets;
    mw_tile_box box = object->box;
    uint64_t shape =
        hash_integer(hash_integer(hash_text(finish, object->type), (uint64_t)box.width), (uint64_t)box.height);
    uint32_t index = (uint32_t)facets->meshes.count;
    TRY(table_intern(&facets->scratch, &modeller->meshes_made, shape, &index));
    *mesh = (int32_t)index;
    if (index < facets->meshes.count) return true;
    if (finish == FINISH_NONE)
        return facets_add_box(facets, finish, (vec3){0}, (vec3){box.width, box.height, modeller->depth}) &&
               facets_take_mesh(facets, "gate_collider", mesh);
    TRY(tile_object_is(object, "key") ? add_key(facets, finish) : add_gate(facets, finish, box, modeller->depth));
    return facets_take_mesh(facets, object->type, mesh);
}

static bool add_object(modeller *modeller, const mw_tile_object *object, uint8_t lock_colour) {
    arena *arena = modeller->facets.arena;
    mw_tile_box box = object->box;
    bool is_gate = tile_object_is(object, "gate"), is_visible = is_gate || tile_object_is(object, "key");
    mw_piece piece = piece_at(object->id, is_visible ? "object" : "marker", box.x + box.width / 2.0,
                              modeller->map->rows - box.y - box.height / 2.0);
    const mw_value properties[] = {{"type", 0, object->type}, {"name", 0, object->name}};
    piece.property_count = is_visible ? 2 : 1;
    piece.properties = arena_copy(arena, properties, piece.property_count, sizeof *properties);
    if (is_visible && modeller->wants_meshes)
        TRY(find_mesh(modeller, object, FINISH_FIRST_LOCK + lock_colour, &piece.mesh));
    if (is_gate && modeller->wants_colliders) TRY(find_mesh(modeller, object, FINISH_NONE, &piece.collider));
    return piece.properties && LIST_PUSH(arena, modeller->pieces, piece);
}

static bool add_pieces(modeller *modeller) {
    const mw_tile_map *map = modeller->map;
    context *context = modeller->facets.arena->context;
    size_t count = map->object_count +
                   (size_t)((map->columns - 1) / BLOCK_SIDE + 1) * (size_t)((map->rows - 1) / BLOCK_SIDE + 1);
    if (count > context->call.max_pieces)
        return fail(context, MW_ERROR_LIMIT,
                    "the cavern's model has %zu pieces, over the limit of %llu; raise max_pieces", count,
                    (unsigned long long)context->call.max_pieces);
    for (int32_t y = 0; y < map->rows; y += BLOCK_SIDE)
        for (int32_t x = 0; x < map->columns; x += BLOCK_SIDE)
            TRY(progress(context, "extrude", (double)y / map->rows) && add_block(modeller, x, y));
    const uint8_t *colours = tile_map_colour_locks(&modeller->facets.scratch, map);
    TRY(colours);
    for (size_t i = 0; i < map->object_count; i++) TRY(add_object(modeller, &map->objects[i], colours[i]));
    return true;
}

/* A picture from above, which alone asks for colours without chunks, is drawn from the tiles. */
static bool is_for_picture(uint32_t parts) {
    return (parts & (MW_PART_COLORS | MW_PART_CHUNKS | MW_PART_COLLIDERS)) == MW_PART_COLORS;
}

bool cavern_afford_meshes(context *context, uint32_t parts, double tiles) {
    const double least_a_tile = 100; /* bytes; the most solid caves take 150, and usual ones 300 */
    return is_for_picture(parts) || !(parts & MW_PART_MESHES) ||
           memory_afford(context, least_a_tile * tiles, "the cavern's model",
                         "use fewer rooms or write only a tile map");
}

bool cavern_extrude(arena *arena, mw_level *level, double depth) {
    if (is_for_picture(level->parts) || !(level->parts & (MW_PART_MESHES | MW_PART_COLLIDERS))) return true;
    modeller modeller = {.facets = {.arena = arena, .scratch = arena_make(arena->context)},
                         .map = level->tile_map,
                         .depth = depth,
                         .wants_meshes = level->parts & MW_PART_MESHES,
                         .wants_colliders = level->parts & MW_PART_COLLIDERS};
    facets *facets = &modeller.facets;
    colour_tables_fill(&facets->colours);
    bool is_built = add_pieces(&modeller);
    arena_free(&facets->scratch);
    level->pieces = modeller.pieces.items, level->piece_count = modeller.pieces.count;
    level->meshes = facets->meshes.items, level->mesh_count = facets->meshes.count;
    level->materials = facets->materials.items, level->material_count = facets->materials.count;
    return is_built;
}
