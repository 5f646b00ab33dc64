/* Keeps the tiles. All memory is found before any tile is replaced, so that a failure changes nothing, and is used
 * again by later updates, so that a piece can be animated for ever. */
#include "analysis/navmesh/tiles.h"

/* Room for the tiles that pieces grow into when they are posed again. */
enum { SPARE_TILES = 64 };

/* Where a job's result goes. */
typedef struct berth {
    uint32_t tile; /* TABLE_NONE for nowhere */
    uint8_t *data;
    size_t capacity;
} berth;

static recast_counts counts_of(const uint8_t *data, size_t size) {
    return size > 0 ? recast_tile_counts(data) : (recast_counts){0};
}

static bool make_linked(context *context, navmesh *navmesh, const tile_batch *batch) {
    mw_navmesh *model = &navmesh->model;
    size_t count = 0;
    for (size_t i = 0; i < batch->jobs.count; i++) count += batch->jobs.items[i].result.size > 0;
    for (model->max_tiles = 1; model->max_tiles < count + count / 8 + SPARE_TILES;) model->max_tiles *= 2;
    model->max_polygons = (1u << RECAST_REFERENCE_BITS) / model->max_tiles;
    navmesh->linked = recast_mesh_make((float)model->tile_size, model->max_tiles, model->max_polygons);
    return navmesh->linked || fail(context, MW_ERROR_MEMORY, "out of memory for the navmesh");
}

static bool find_berth(arena *arena, navmesh *navmesh, const tile_job *job, size_t *tile_count, berth *berth) {
    uint32_t known = table_get(&navmesh->tile_at, tile_key(job->x, job->z));
    size_t size = job->result.size;
    *berth = (struct berth){known, NULL, 0};
    if (known != TABLE_NONE)
        *berth =
            (struct berth){known, (uint8_t *)navmesh->tiles.items[known].data, navmesh->capacities.items[known]};
    else if (size > 0)
        berth->tile = (uint32_t)(*tile_count)++;
    if (*tile_count > navmesh->model.max_tiles ||
        counts_of(job->result.data, size).polygons > navmesh->model.max_polygons)
        return fail(arena->context, MW_ERROR_LIMIT,
                    "the navmesh outgrows Detour's %u tiles of %u polygons; raise its \"cell\" or \"tile\"",
                    navmesh->model.max_tiles, navmesh->model.max_polygons);
    if (size <= berth->capacity) return true;
    berth->capacity = known == TABLE_NONE ? size : 2 * size;
    return ALLOCATE_RAW(arena, berth->data, berth->capacity);
}

/* The old arrays stay as they are in the arena, and the model keeps pointing at them until the change is made. */
static bool find_berths(arena *arena, navmesh *navmesh, const tile_batch *batch, berth *berths) {
    size_t tile_count = navmesh->tiles.count, floats = navmesh->positions.count, indices = navmesh->indices.count;
    for (size_t i = 0; i < batch->jobs.count; i++) {
        const tile_job *job = &batch->jobs.items[i];
        recast_counts counts = counts_of(job->result.data, job->result.size);
        floats += 3 * counts.vertices, indices += 3 * counts.triangles;
        TRY(find_berth(arena, navmesh, job, &tile_count, &berths[i]));
    }
    TRY(LIST_RESERVE(arena, navmesh->tiles, tile_count) && LIST_RESERVE(arena, navmesh->capacities, tile_count) &&
        LIST_RESERVE(arena, navmesh->positions, floats) && LIST_RESERVE(arena, navmesh->indices, indices));
    bool is_listed = true;
    for (size_t i = 0; i < batch->jobs.count && is_listed; i++) {
        const tile_job *job = &batch->jobs.items[i];
        if (berths[i].tile != navmesh->tiles.count) continue;
        is_listed = table_set(arena, &navmesh->tile_at, tile_key(job->x, job->z), berths[i].tile);
        navmesh->tiles.items[berths[i].tile] = (mw_navmesh_tile){.x = job->x, .z = job->z};
        navmesh->capacities.items[berths[i].tile] = 0;
        navmesh->capacities.count = navmesh->tiles.count += is_listed;
    }
    return is_listed;
}

static void replace_tile(navmesh *navmesh, const tile_job *job, const berth *berth) {
    mw_navmesh_tile *tile = &navmesh->tiles.items[berth->tile];
    if (tile->size > 0) recast_mesh_remove(navmesh->linked, tile->x, tile->z);
    tile->data = berth->data, tile->size = job->result.size, tile->revision = navmesh->model.revision;
    navmesh->capacities.items[berth->tile] = berth->capacity;
    if (tile->size == 0 || !berth->data) return;
    memcpy(berth->data, job->result.data, tile->size);
    recast_mesh_add(navmesh->linked, berth->data, tile->size);
}

static void publish(navmesh *navmesh) {
    navmesh->positions.count = navmesh->indices.count = 0;
    for (size_t i = 0; i < navmesh->tiles.count; i++) {
        const mw_navmesh_tile *tile = &navmesh->tiles.items[i];
        if (tile->size == 0) continue;
        recast_mesh_triangles(navmesh->linked, tile->x, tile->z, (uint32_t)(navmesh->positions.count / 3),
                              navmesh->positions.items + navmesh->positions.count,
                              navmesh->indices.items + navmesh->indices.count);
        recast_counts counts = recast_tile_counts(tile->data);
        navmesh->positions.count += 3 * counts.vertices, navmesh->indices.count += 3 * counts.triangles;
    }
    navmesh->surface = (mw_primitive){.topology = MW_TRIANGLES,
                                      .material = -1,
                                      .vertex_count = navmesh->positions.count / 3,
                                      .positions = navmesh->positions.items,
                                      .indices = navmesh->indices.items,
                                      .index_count = navmesh->indices.count};
    navmesh->model.tiles = navmesh->tiles.items, navmesh->model.tile_count = navmesh->tiles.count;
    for (size_t i = 0; i < 2 * navmesh->scene.jump_count; i++) {
        const navmesh_jump *jump = &navmesh->scene.jumps[i / 2];
        navmesh->landings[i] = navmesh_nearest(navmesh, jump->ends[i % 2], jump->reach);
    }
}

static bool renew(arena *arena, navmesh *navmesh, tile_batch *batch) {
    berth *berths;
    bool is_first = !navmesh->linked;
    TRY(tile_batch_run(batch) && (!is_first || make_linked(arena->context, navmesh, batch)));
    TRY(ALLOCATE(batch->arena, berths, batch->jobs.count) && find_berths(arena, navmesh, batch, berths));
    navmesh->model.revision += !is_first;
    for (size_t i = 0; i < batch->jobs.count; i++)
        if (berths[i].tile != TABLE_NONE) replace_tile(navmesh, &batch->jobs.items[i], &berths[i]);
    publish(navmesh);
    return true;
}

navmesh *navmesh_build(arena *arena, const navmesh_scene *scene) {
    navmesh *navmesh;
    if (!ALLOCATE(arena, navmesh, 1) || !ALLOCATE(arena, navmesh->landings, 2 * scene->jump_count)) return NULL;
    const navmesh_settings *settings = &scene->settings;
    navmesh->scene = *scene;
    navmesh->model = (mw_navmesh){.radius = settings->radius,
                                  .height = settings->height,
                                  .climb = settings->climb,
                                  .tile_size = settings->cell * settings->tile};
    struct arena scratch = arena_make(arena->context);
    tile_batch batch = {.arena = &scratch, .scene = scene};
    bool is_built = tile_batch_add_floors(&batch) && renew(arena, navmesh, &batch);
    tile_batch_release(&batch);
    arena_free(&scratch);
    if (!is_built) navmesh_release(&navmesh->model);
    return is_built ? navmesh : NULL;
}

void navmesh_release(const mw_navmesh *navmesh) {
    if (navmesh) recast_mesh_free(((const struct navmesh *)navmesh)->linked);
}

bool navmesh_update(arena *arena, navmesh *navmesh, const box3 *changes, size_t change_count) {
    struct arena scratch = arena_make(arena->context);
    tile_batch batch = {.arena = &scratch, .scene = &navmesh->scene};
    bool is_updated = true;
    for (size_t i = 0; i < change_count && is_updated; i++) is_updated = tile_batch_add_change(&batch, changes[i]);
    is_updated = is_updated && (change_count == 0 || renew(arena, navmesh, &batch));
    tile_batch_release(&batch);
    arena_free(&scratch);
    return is_updated;
}

navmesh_place navmesh_nearest(const navmesh *navmesh, vec3 point, double reach) {
    float from[3], nearest[3] = {0};
    if (!(vec3_length(point) < 1e6)) return (navmesh_place){0};
    vec3_to_floats(point, from);
    /* A wide search is slow, so it widens only while something nearer could be outside it. */
    for (double extent = lesser(2 * navmesh->model.height, reach);;) {
        navmesh_place place = {recast_mesh_nearest(navmesh->linked, from, (float)extent, nearest), {0, 0, 0}};
        place.position = vec3_from_floats(nearest);
        double distance = place.polygon ? vec3_distance(place.position, point) : INFINITY;
        if (distance <= extent) return place;
        if (extent >= reach) return (navmesh_place){0};
        extent = lesser(place.polygon ? 1.01 * distance : 4 * extent, reach);
    }
}
