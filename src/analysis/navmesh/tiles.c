#include "analysis/navmesh/tiles.h"

#include "base/tasks.h"
#include "base/text.h"

enum { MOST_TILES = 1 << 17 };

/* Detour's coordinates are floats, and it links tiles whose edges are within a centimetre. */
#define FURTHEST 5e4

static double tile_size(const navmesh_settings *settings) {
    return settings->cell * settings->tile;
}

/* The cells round a tile that decide what is in it. */
static int32_t border_cells(const navmesh_settings *settings) {
    return (int32_t)ceil(settings->radius / settings->cell - 1e-4) + 2;
}

typedef struct tile_range {
    int32_t low_x, low_z, high_x, high_z;
} tile_range;

static int32_t tile_of(const navmesh_settings *settings, double coordinate) {
    return (int32_t)floor(clamp(coordinate / tile_size(settings), -1e9, 1e9));
}

static tile_range tiles_under(const navmesh_settings *settings, box3 box) {
    return (tile_range){tile_of(settings, box.low.x), tile_of(settings, box.low.z), tile_of(settings, box.high.x),
                        tile_of(settings, box.high.z)};
}

static tile_range tiles_near(const navmesh_settings *settings, box3 box) {
    return tiles_under(settings, box3_grown(box, (border_cells(settings) + 1) * settings->cell));
}

static bool add_jobs(tile_batch *batch, tile_range range) {
    context *context = batch->arena->context;
    double size = tile_size(&batch->scene->settings);
    if (greater(-lesser(range.low_x, range.low_z), greater(range.high_x, range.high_z)) * size > FURTHEST)
        return fail(context, MW_ERROR_LIMIT,
                    "a navmesh must lie within %d km of the origin; make the level smaller",
                    (int)(FURTHEST / 1000));
    for (int32_t z = range.low_z; z <= range.high_z; z++) {
        for (int32_t x = range.low_x; x <= range.high_x; x++) {
            uint32_t index = (uint32_t)batch->jobs.count;
            if (index >= MOST_TILES)
                return fail(context, MW_ERROR_LIMIT,
                            "the navmesh would need over %d tiles of %s m; raise its \"cell\" or \"tile\"",
                            MOST_TILES, number_rounded(size).text);
            TRY(table_intern(batch->arena, &batch->job_at, tile_key(x, z), &index));
            if (index == batch->jobs.count) TRY(LIST_PUSH(batch->arena, batch->jobs, (tile_job){.x = x, .z = z}));
        }
    }
    return true;
}

static bool is_walkable(const navmesh_solid *solid, corners corners, double least_rise) {
    triangle face = corners_triangle(corners, solid->points);
    vec3 normal = triangle_normal(&face);
    return normal.y > least_rise * vec3_length(normal);
}

static box3 triangle_bounds(const navmesh_solid *solid, corners corners) {
    return box3_moved(box4_to_box3(corners_box(corners, solid->points)), solid->origin);
}

bool tile_batch_add_floors(tile_batch *batch) {
    const navmesh_scene *scene = batch->scene;
    double least_rise = cosine(scene->settings.slope * DEGREE);
    for (const navmesh_solid *solid = scene->solids; solid < scene->solids + scene->solid_count; solid++)
        for (size_t t = 0; t < solid->triangle_count; t++)
            if (is_walkable(solid, solid->triangles[t], least_rise))
                TRY(add_jobs(batch, tiles_under(&scene->settings, triangle_bounds(solid, solid->triangles[t]))));
    return true;
}

bool tile_batch_add_change(tile_batch *batch, box3 box) {
    return add_jobs(batch, tiles_near(&batch->scene->settings, box));
}

/* Where a walker's feet may not be because of an obstacle or, after those, where they are in a gate. */
static turned_box block_of(const navmesh_scene *scene, size_t index) {
    const navmesh_settings *settings = &scene->settings;
    bool is_gate = index >= scene->obstacle_count;
    turned_box block = is_gate ? scene->gates[index - scene->obstacle_count].doorway : scene->obstacles[index];
    /* Cells count by their middles, and a gate must be thick enough to leave no diagonal leak. */
    double margin = (is_gate ? 1.25 : 0.7) * settings->cell;
    vec3 below = {margin, is_gate ? settings->height / 2 : settings->height, margin};
    vec3 above = {margin, is_gate ? 0 : -settings->climb / 2, margin};
    block.box = (box3){vec3_subtract(block.box.low, below), vec3_add(block.box.high, above)};
    return block;
}

static bool add_member(tile_batch *batch, tile_range all, size_t member, box3 bounds) {
    tile_range near = tiles_near(&batch->scene->settings, bounds);
    for (int32_t z = near.low_z > all.low_z ? near.low_z : all.low_z; z <= near.high_z && z <= all.high_z; z++) {
        for (int32_t x = near.low_x > all.low_x ? near.low_x : all.low_x; x <= near.high_x && x <= all.high_x;
             x++) {
            uint32_t job = table_get(&batch->job_at, tile_key(x, z));
            if (job != TABLE_NONE) TRY(LIST_PUSH(batch->arena, batch->jobs.items[job].members, (uint32_t)member));
        }
    }
    return true;
}

static bool list_members(tile_batch *batch) {
    const navmesh_scene *scene = batch->scene;
    box3 span = BOX3_EMPTY;
    for (size_t i = 0; i < batch->jobs.count; i++)
        span = box3_with(span, (vec3){batch->jobs.items[i].x, 0, batch->jobs.items[i].z});
    tile_range all = {(int32_t)span.low.x, (int32_t)span.low.z, (int32_t)span.high.x, (int32_t)span.high.z};
    for (size_t i = 0; i < scene->solid_count; i++) TRY(add_member(batch, all, i, scene->solids[i].bounds));
    for (size_t i = 0; i < scene->obstacle_count + scene->gate_count; i++) {
        turned_box block = block_of(scene, i);
        TRY(add_member(batch, all, scene->solid_count + i, turned_box_bounds(&block)));
    }
    return true;
}

typedef struct gathering {
    arena *arena;
    const navmesh_scene *scene;
    box3 region; /* the tile and its border, from the lowest floor to head height above the highest */
    vec3 origin;
    double least_rise;
    LIST(float) triangles;
    LIST(uint8_t) areas;
    LIST(recast_block) blocks;
} gathering;

/* False if the tile has no floor. */
static bool find_heights(gathering *gathering, const tile_job *job) {
    const navmesh_scene *scene = gathering->scene;
    box3 floors = BOX3_EMPTY;
    for (size_t i = 0; i < job->members.count && job->members.items[i] < scene->solid_count; i++) {
        const navmesh_solid *solid = &scene->solids[job->members.items[i]];
        for (size_t t = 0; t < solid->triangle_count; t++) {
            box3 bounds = triangle_bounds(solid, solid->triangles[t]);
            if (box3_overlaps(bounds, gathering->region) &&
                is_walkable(solid, solid->triangles[t], gathering->least_rise))
                floors = box3_join(floors, bounds);
        }
    }
    gathering->region.low.y = floors.low.y - scene->settings.climb;
    gathering->region.high.y = floors.high.y + scene->settings.climb + scene->settings.height;
    return floors.low.y <= floors.high.y;
}

static bool gather_solid(gathering *gathering, const navmesh_solid *solid) {
    vec3 shift = vec3_subtract(solid->origin, gathering->origin);
    for (size_t t = 0; t < solid->triangle_count; t++) {
        corners corners = solid->triangles[t];
        if (!box3_overlaps(triangle_bounds(solid, corners), gathering->region)) continue;
        uint8_t area = is_walkable(solid, corners, gathering->least_rise) ? RECAST_WALKABLE : 0;
        TRY(LIST_PUSH(gathering->arena, gathering->areas, area) &&
            LIST_RESERVE(gathering->arena, gathering->triangles, gathering->triangles.count + 9));
        for (int k = 0; k < 3; k++, gathering->triangles.count += 3)
            vec3_to_floats(vec3_add(float4_to_vec3(solid->points[corners.at[k]]), shift),
                           gathering->triangles.items + gathering->triangles.count);
    }
    return true;
}

static bool gather_block(gathering *gathering, size_t index) {
    turned_box box = block_of(gathering->scene, index);
    size_t first_gate = gathering->scene->obstacle_count;
    recast_block block = {.gate = index < first_gate ? -1 : (int32_t)(index - first_gate)};
    vec3_to_floats(vec3_subtract(box.frame.origin, gathering->origin), block.origin);
    vec3_to_floats(box.frame.x, block.axes[0]);
    vec3_to_floats(box.frame.y, block.axes[1]);
    vec3_to_floats(box.frame.z, block.axes[2]);
    vec3_to_floats(box.box.low, block.low);
    vec3_to_floats(box.box.high, block.high);
    return LIST_PUSH(gathering->arena, gathering->blocks, block);
}

/* Fine enough to hug the floor, unless the tile is too tall for that. Recast holds a height in 8 bits. */
static double cell_height(const navmesh_settings *settings, double span) {
    double step = greater(lesser(settings->cell, settings->climb) / 4, settings->height / 200);
    while (span / step > RECAST_MOST_STEPS) step *= 2;
    return step;
}

static bool build_tile(arena *arena, const navmesh_scene *scene, tile_job *job) {
    const navmesh_settings *settings = &scene->settings;
    double size = tile_size(settings);
    gathering gathering = {.arena = arena, .scene = scene, .origin = {job->x * size, 0, job->z * size}};
    gathering.least_rise = cosine(settings->slope * DEGREE);
    gathering.region = box3_moved((box3){{0, -INFINITY, 0}, {size, INFINITY, size}}, gathering.origin);
    gathering.region = box3_grown(gathering.region, border_cells(settings) * settings->cell);
    if (!find_heights(&gathering, job)) return true;
    double step = cell_height(settings, box3_size(gathering.region).y);
    gathering.origin.y = floor(gathering.region.low.y / step) * step;
    for (size_t i = 0; i < job->members.count; i++) {
        size_t member = job->members.items[i];
        TRY(member < scene->solid_count ? gather_solid(&gathering, &scene->solids[member])
                                        : gather_block(&gathering, member - scene->solid_count));
    }
    recast_tile_input input = {.x = job->x,
                               .z = job->z,
                               .top = (float)(gathering.region.high.y - gathering.origin.y),
                               .cell = (float)settings->cell,
                               .cell_height = (float)step,
                               .side = settings->tile,
                               .border = border_cells(settings),
                               .radius = (float)settings->radius,
                               .height = (float)settings->height,
                               .climb = (float)settings->climb,
                               .triangles = gathering.triangles.items,
                               .areas = gathering.areas.items,
                               .triangle_count = gathering.areas.count,
                               .blocks = gathering.blocks.items,
                               .block_count = gathering.blocks.count};
    vec3_to_floats(gathering.origin, input.origin);
    return recast_tile_build(&input, &job->result) ||
           fail(arena->context, MW_ERROR_LIMIT,
                "Recast could not build the navmesh tile at x %s, z %s: it is too intricate, or memory ran out; "
                "lower "
                "\"tile\"",
                number_rounded(gathering.origin.x).text, number_rounded(gathering.origin.z).text);
}

static bool run_job(context *task, void *user, size_t index, uint32_t worker) {
    const tile_batch *batch = user;
    arena scratch = arena_make(task);
    bool is_built = build_tile(&scratch, batch->scene, &batch->jobs.items[index]);
    (void)worker;
    arena_free(&scratch);
    return is_built;
}

bool tile_batch_run(tile_batch *batch) {
    return batch->jobs.count == 0 ||
           (list_members(batch) && tasks_run(batch->arena->context, "navmesh", batch->jobs.count, run_job, batch));
}

void tile_batch_release(tile_batch *batch) {
    for (size_t i = 0; i < batch->jobs.count; i++) recast_tile_free(&batch->jobs.items[i].result);
}
