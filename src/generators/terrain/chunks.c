#include "generators/terrain/chunk.h"

#include "base/tasks.h"
#include "base/text.h"
#include "generators/terrain/paint.h"

#include <string.h>

enum { PIXELS_A_CELL = 4 };

enum { TIGHTEST_PNG = 1032 }; /* the most that deflate can shrink anything */

/* What depends on the ground, and outlives an edit elsewhere. */
typedef struct chunk {
    shared shared;
    float *positions, *normals;
    bytes png;
} chunk;

/* What chunks of one extent share, in memory and in a file. */
typedef struct pattern {
    mw_primitive levels[1 + MOST_LODS];
} pattern;

typedef struct chunking {
    builder *builder;
    const mesh_options *options;
    uint32_t samples[2], counts[2], stride;
    LIST(size_t) stale;  /* the chunks to be built */
    pattern patterns[4]; /* by whether a chunk is the last along x, and along z */
} chunking;

static uint32_t divide_up(uint32_t value, uint32_t by) {
    return (value + by - 1) / by;
}

static chunking chunking_of(builder *builder) {
    const terrain *terrain = builder->land.terrain;
    chunking chunking = {
        .builder = builder, .options = &terrain->options->mesh, .samples = {terrain->columns, terrain->rows}};
    chunking.stride = divide_up((uint32_t)greater(terrain->columns, terrain->rows) - 1,
                                (uint32_t)chunking.options->resolution - 1);
    for (int axis = 0; axis < 2; axis++)
        chunking.counts[axis] =
            divide_up(chunking.samples[axis] - 1, chunking.stride * (uint32_t)chunking.options->chunk);
    return chunking;
}

static void find_spans(const chunking *chunking, size_t index, chunk_span spans[2]) {
    const mesh_options *options = chunking->options;
    uint32_t whole = chunking->stride * (uint32_t)options->chunk;
    double density = (double)PIXELS_A_CELL / chunking->stride; /* pixels a sample */
    if (!chunking->builder->land.terrain->palette->has_textures) density = lesser(density, 1);
    if (options->texture > 0)
        density = (options->texture - 1) / lesser(whole, greater(chunking->samples[0], chunking->samples[1]) - 1);
    for (int axis = 0; axis < 2; axis++) {
        uint32_t first = whole * (uint32_t)(axis == 0 ? index % chunking->counts[0] : index / chunking->counts[0]);
        uint32_t length = (uint32_t)lesser(whole, chunking->samples[axis] - 1 - first);
        spans[axis] = (chunk_span){first, first + length, chunking->stride, divide_up(length, chunking->stride),
                                   (uint32_t)clamp(round(length * density) + 1, 2, LARGEST_CHUNK_TEXTURE)};
    }
}

static size_t vertex_count(const chunk_span spans[2]) {
    return (size_t)(spans[0].cells + 1) * (spans[1].cells + 1);
}

static area area_of(const builder *builder, const chunk_span spans[2]) {
    window grid = field_window(&builder->land);
    return (area){window_x(&grid, spans[0].first), window_z(&grid, spans[1].first), window_x(&grid, spans[0].last),
                  window_z(&grid, spans[1].last)};
}

/* From the chunk's own corner, so that floats are as exact far from the origin as near it. */
static void place_vertices(const builder *builder, const chunk_span spans[2], const chunk *chunk) {
    const terrain *terrain = builder->land.terrain;
    float *position = chunk->positions, *normal = chunk->normals;
    for (uint32_t j = 0; j <= spans[1].cells; j++) {
        for (uint32_t i = 0; i <= spans[0].cells; i++, position += 3, normal += 3) {
            uint32_t column = chunk_span_sample(&spans[0], i), row = chunk_span_sample(&spans[1], j);
            size_t sample = (size_t)row * terrain->columns + column;
            position[0] = (float)((column - spans[0].first) * terrain->spacing_x);
            position[1] = builder->field->heights[sample];
            position[2] = (float)((row - spans[1].first) * terrain->spacing_z);
            memcpy(normal, builder->field->normals + 3 * sample, 3 * sizeof *normal);
        }
    }
}

static bool build_chunk(context *task, void *user, size_t turn, uint32_t worker) {
    (void)worker;
    const chunking *chunking = user;
    size_t index = chunking->stale.items[turn];
    chunk_span spans[2];
    find_spans(chunking, index, spans);
    chunk *chunk = chunking->builder->memory->chunks[index] = shared_make(task, sizeof *chunk);
    TRY(chunk);
    arena *own = &chunk->shared.arena, scratch = arena_make(task);
    TRY(ALLOCATE_RAW(own, chunk->positions, 3 * vertex_count(spans)) &&
        ALLOCATE_RAW(own, chunk->normals, 3 * vertex_count(spans)));
    place_vertices(chunking->builder, spans, chunk);
    bytes png;
    if (chunk_bake(&scratch, chunking->builder, spans, &png))
        chunk->png = (bytes){arena_copy(own, png.data, png.size, 1), png.size};
    arena_free(&scratch);
    return chunk->png.data != NULL;
}

/* Takes over the earlier level's chunks where nothing changed, and builds the others. */
static bool build_stale_chunks(chunking *chunking, size_t count) {
    static const char *const mesh[] = {"mesh", NULL};
    builder *builder = chunking->builder;
    const terrain *terrain = builder->land.terrain;
    const level *earlier = builder->earlier;
    bool can_keep =
        earlier && (earlier->recipe == builder->level->recipe || !edit_changes(builder->level, earlier, mesh));
    area changed = area_grown(builder->changed, 2 * terrain->spacing_x, 2 * terrain->spacing_z);
    TRY(ALLOCATE(&builder->level->arena, builder->memory->chunks, count));
    builder->memory->chunk_count = count;
    for (size_t i = 0; i < count; i++) {
        chunk_span spans[2];
        find_spans(chunking, i, spans);
        if (can_keep && !area_overlaps(changed, area_of(builder, spans))) {
            chunk *kept = builder->memory->chunks[i] = ((const terrain_memory *)earlier->memory)->chunks[i];
            kept->shared.users++;
        } else {
            TRY(LIST_PUSH(builder->scratch, chunking->stale, i));
        }
    }
    return tasks_run(builder->scratch->context, "meshing", chunking->stale.count, build_chunk, chunking);
}

/* The border runs through the middles of the outermost pixels. */
static float coordinate_of(const chunk_span *span, uint32_t vertex) {
    double share = (double)(chunk_span_sample(span, vertex) - span->first) / (span->last - span->first);
    return (float)((0.5 + share * (span->pixels - 1)) / span->pixels);
}

static bool make_pattern(arena *arena, const chunk_span spans[2], int32_t lods, pattern *pattern) {
    mw_attribute *attribute;
    float *uv;
    TRY(ALLOCATE(arena, attribute, 1) && ALLOCATE_RAW(arena, uv, 2 * vertex_count(spans)));
    *attribute = (mw_attribute){"TEXCOORD_0", uv, 2};
    for (uint32_t j = 0; j <= spans[1].cells; j++)
        for (uint32_t i = 0; i <= spans[0].cells; i++, uv += 2)
            uv[0] = coordinate_of(&spans[0], i), uv[1] = coordinate_of(&spans[1], j);
    for (int32_t lod = 0; lod <= lods; lod++) {
        pattern->levels[lod] = (mw_primitive){.topology = MW_TRIANGLES,
                                              .vertex_count = vertex_count(spans),
                                              .attributes = attribute,
                                              .attribute_count = 1};
        TRY(chunk_triangulate(arena, spans[0].cells, spans[1].cells, 1u << lod, &pattern->levels[lod]));
    }
    return true;
}

static const pattern *find_pattern(chunking *chunking, const chunk_span spans[2]) {
    uint32_t whole = chunking->stride * (uint32_t)chunking->options->chunk;
    pattern *pattern =
        &chunking
             ->patterns[(spans[0].last - spans[0].first < whole) + 2 * (spans[1].last - spans[1].first < whole)];
    bool is_made = pattern->levels[0].indices ||
                   make_pattern(&chunking->builder->level->arena, spans, chunking->options->lods, pattern);
    return is_made ? pattern : NULL;
}

/* Straight into the lists: no two are equal, and the image stays the chunk's. */
static bool add_material(builder *builder, const char *name, bytes png, int32_t *index) {
    arena *arena = &builder->level->arena;
    material_library *library = &builder->materials;
    mw_texture texture = texture_clamped((int32_t)library->images.count);
    mw_material material = material_plain(name);
    material.base_color_texture = (int32_t)library->textures.count;
    *index = (int32_t)library->materials.count;
    return material_describe(arena, &material) &&
           LIST_PUSH(arena, library->images, (mw_image){name, "image/png", png.data, png.size}) &&
           LIST_PUSH(arena, library->textures, texture) && LIST_PUSH(arena, library->materials, material);
}

static bool add_meshes(chunking *chunking, const chunk *chunk, const chunk_span spans[2], mw_piece *piece) {
    builder *builder = chunking->builder;
    arena *arena = &builder->level->arena;
    const pattern *pattern = find_pattern(chunking, spans);
    const char *name = text_format(arena, "terrain_%s", piece->id);
    int32_t material, lods = chunking->options->lods;
    mw_primitive *levels = pattern ? arena_copy(arena, pattern->levels, 1 + (size_t)lods, sizeof *levels) : NULL;
    TRY(levels && name && add_material(builder, name, chunk->png, &material));
    piece->mesh = (int32_t)builder->meshes.count;
    for (int32_t lod = 0; lod <= lods; lod++) {
        levels[lod].material = material, levels[lod].positions = chunk->positions,
        levels[lod].normals = chunk->normals;
        mw_mesh mesh = {lod == 0 ? name : text_format(arena, "%s_LOD%d", name, lod), &levels[lod], 1};
        TRY(mesh.name && LIST_PUSH(arena, builder->meshes, mesh));
    }
    if (lods == 0) return true;
    piece->properties = arena_copy(arena, &(mw_value){"lods", lods, NULL}, 1, sizeof(mw_value));
    piece->property_count = 1;
    return piece->properties != NULL;
}

/* Ids count across the chunks of an unbounded land too, so that neighbours can be loaded side by side. */
static bool add_chunk(chunking *chunking, size_t index) {
    builder *builder = chunking->builder;
    arena *arena = &builder->level->arena;
    const int32_t *outer = builder->land.plan->chunk;
    chunk_span spans[2];
    find_spans(chunking, index, spans);
    area area = area_of(builder, spans);
    mw_piece piece = {
        .id = text_format(arena, "chunk%lld_%lld",
                          (long long)outer[0] * chunking->counts[0] + (long long)(index % chunking->counts[0]),
                          (long long)outer[1] * chunking->counts[1] + (long long)(index / chunking->counts[0])),
        .kind = "terrain",
        .transform = {{area.x0, 0, area.z0}, {0, 0, 0, 1}, {1, 1, 1}},
        .mesh = -1,
        .collider = -1};
    TRY(piece.id);
    if (builder->memory->chunks) TRY(add_meshes(chunking, builder->memory->chunks[index], spans, &piece));
    return LIST_PUSH(arena, builder->pieces, piece);
}

static bool has_chunks(const builder *builder) {
    return (builder->level->model.parts & MW_PART_CHUNKS) && builder->land.options->mesh.source;
}

bool chunks_afford(builder *builder, double *bytes) {
    context *context = builder->scratch->context;
    *bytes = 0;
    if (!has_chunks(builder)) return true;
    chunking chunking = chunking_of(builder);
    size_t count = (size_t)chunking.counts[0] * chunking.counts[1];
    if (count >= context->call.max_pieces)
        return fail(context, MW_ERROR_LIMIT,
                    "the mesh would have %zu chunks, and a level may have %llu pieces; raise \"mesh.chunk\" or "
                    "max_pieces",
                    count, (unsigned long long)context->call.max_pieces);
    for (size_t i = 0; i < count && (builder->level->model.parts & MW_PART_MESHES); i++) {
        chunk_span spans[2];
        find_spans(&chunking, i, spans);
        *bytes += (double)(6 * sizeof(float) * vertex_count(spans)) +
                  3.0 * spans[0].pixels * spans[1].pixels / TIGHTEST_PNG;
    }
    return true;
}

bool chunks_build(builder *builder) {
    uint32_t parts = builder->level->model.parts;
    if (!has_chunks(builder)) return true;
    chunking chunking = chunking_of(builder);
    size_t count = (size_t)chunking.counts[0] * chunking.counts[1];
    if (parts & MW_PART_MESHES) TRY(build_stale_chunks(&chunking, count));
    for (size_t i = 0; i < count; i++) TRY(add_chunk(&chunking, i));
    return sea_build(builder);
}

void chunks_release(const terrain_memory *memory, context *context) {
    for (size_t i = 0; i < memory->chunk_count; i++) shared_release(memory->chunks[i], context);
}
