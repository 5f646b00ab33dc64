/* Makes the tile map of a plan, with its solution and its metrics. */
#include "generators/cavern/cavern.h"

#include "analysis/platformer/platformer.h"
#include "base/text.h"
#include "generators/cavern/mesh.h"

#include <string.h>

typedef enum metric {
    METRIC_ROOMS,
    METRIC_SOLVED,
    METRIC_UNSATISFIABLE,
    METRIC_LAVA_ROOMS,
    METRIC_SPIKE_ROOMS,
    METRIC_SOLUTION_LENGTH,
    METRIC_FLIPS,
    METRIC_OPEN_SHARE,
    METRIC_JUMPS,
    METRIC_LOOPS,
    METRIC_DROPS,
    METRIC_DEAD_ENDS,
    METRIC_COUNT
} metric;

bool cavern_name_metrics(mw_recipe *recipe) {
    static const char *const names[METRIC_COUNT] = {"rooms",      "rooms_solved", "rooms_unsatisfiable",
                                                    "lava_rooms", "spike_rooms",  "solution_length",
                                                    "flips",      "open_share",   "jumps",
                                                    "loops",      "drops",        "dead_ends"};
    for (size_t i = 0; i < METRIC_COUNT; i++) TRY(LIST_PUSH(&recipe->arena, recipe->metric_names, names[i]));
    return true;
}

static mw_tile_box thing_box(const thing *thing) {
    return (mw_tile_box){thing->x, thing->y, 1, 1};
}

static mw_tile_box doorway(const cavern *cavern, const cavern_plan *plan, int32_t room, side side) {
    return door_box(room_box(cavern, room), side, *door_of(cavern, plan, room, side));
}

static bool build_objects(arena *arena, const cavern *cavern, const cavern_plan *plan, mw_tile_map *map) {
    mw_tile_object *objects;
    size_t count = 0, gate_count = 0;
    for (int32_t room = 0; room < cavern->room_count; room++) gate_count += plan->rooms[room].gate != 0;
    TRY(ALLOCATE(arena, objects, plan->things.count + gate_count));
    for (const thing *thing = plan->things.items; count < plan->things.count; thing++) {
        const char *id = text_copy(arena, thing_id(thing).text);
        TRY(id);
        objects[count++] =
            (mw_tile_object){id, thing_names[thing->type], thing->type == THING_KEY ? id : "", thing_box(thing)};
    }
    for (int32_t room = 0; room < cavern->room_count; room++) {
        const graph_room *at = &plan->rooms[room];
        if (!at->gate) continue;
        const char *id = text_format(arena, "gate%d", at->gate), *name = text_format(arena, "key%d", at->gate);
        TRY(id && name);
        objects[count++] = (mw_tile_object){id, "gate", name, doorway(cavern, plan, room, at->entrance)};
    }
    map->objects = objects, map->object_count = count;
    return true;
}

/* A door of the tree rather than a loop's; in a dead end, the goal. */
static mw_tile_box exit_of(const cavern *cavern, const cavern_plan *plan, int32_t room) {
    const graph_room *at = &plan->rooms[room];
    for (link_kind kind = LINK_TREE; kind <= LINK_DROP; kind++)
        for (side side = 0; side < SIDE_COUNT; side++)
            if (at->links[side] == kind && side != at->entrance) return doorway(cavern, plan, room, side);
    return thing_box(&plan->things.items[THING_GOAL]);
}

static bool build_rooms(arena *arena, const cavern *cavern, const cavern_plan *plan, mw_tile_map *map) {
    mw_tile_room *rooms;
    TRY(ALLOCATE(arena, rooms, cavern->room_count));
    for (int32_t room = 0; room < cavern->room_count; room++) {
        const graph_room *at = &plan->rooms[room];
        rooms[room].id = text_format(arena, "r%d_%d", room % cavern->terms.columns, room / cavern->terms.columns);
        rooms[room].box = room_box(cavern, room);
        TRY(rooms[room].id);
        if (!at->hazards) continue;
        rooms[room].entrance = at->entrance == SIDE_NONE ? thing_box(&plan->things.items[THING_START])
                                                         : doorway(cavern, plan, room, at->entrance);
        rooms[room].exit = exit_of(cavern, plan, room);
    }
    map->rooms = rooms, map->room_count = (size_t)cavern->room_count;
    return true;
}

static void measure_rooms(const cavern *cavern, const cavern_plan *plan, mw_value *metrics) {
    size_t open = 0;
    for (int32_t room = 0; room < cavern->room_count; room++) {
        mw_tile_box box = room_box(cavern, room);
        unsigned kinds = 0, doors = 0;
        for (int32_t y = box.y; y < box.y + box.height; y++) {
            const uint8_t *row = &plan->tiles[y * cavern->map_width + box.x];
            for (int32_t x = 0; x < box.width; x++) kinds |= 1u << row[x], open += row[x] == MW_TILE_OPEN;
        }
        metrics[METRIC_LAVA_ROOMS].number += kinds >> MW_TILE_LAVA & 1;
        metrics[METRIC_SPIKE_ROOMS].number += kinds >> MW_TILE_SPIKES & 1;
        for (side side = 0; side < SIDE_COUNT; side++) {
            link_kind link = plan->rooms[room].links[side];
            metrics[METRIC_LOOPS].number += link == LINK_LOOP ? 0.5 : 0;
            metrics[METRIC_DROPS].number += link == LINK_DROP;
            doors += link != LINK_NONE;
        }
        metrics[METRIC_DEAD_ENDS].number += doors == 1;
    }
    metrics[METRIC_OPEN_SHARE].number = (double)open / ((double)cavern->map_width * cavern->map_height);
}

static void measure(level *level, const mw_tile_map *map) {
    const cavern_plan *plan = level->plan;
    mw_value *metrics = level->metrics;
    metrics[METRIC_ROOMS].number = (double)map->room_count;
    metrics[METRIC_SOLVED].number = plan->solved;
    metrics[METRIC_UNSATISFIABLE].number = plan->refused;
    for (const char *move = map->solution; *move; move++) {
        metrics[METRIC_SOLUTION_LENGTH].number++;
        metrics[METRIC_FLIPS].number += *move == 'F';
        metrics[METRIC_JUMPS].number += *move == 'J';
    }
    measure_rooms(cavern_of(level), plan, metrics);
}

static uint64_t hash_map(uint64_t hash, const mw_tile_map *map, double depth) {
    hash = hash_bytes(hash_integer(hash, (uint64_t)map->columns), map->tiles, (size_t)map->columns * map->rows);
    for (const mw_tile_object *object = map->objects; object < map->objects + map->object_count; object++) {
        int32_t numbers[] = {object->box.x, object->box.y, object->box.width, object->box.height};
        hash = hash_text(hash, object->id);
        for (size_t i = 0; i < COUNT_OF(numbers); i++) hash = hash_integer(hash, (uint64_t)numbers[i]);
    }
    return hash_number(hash_text(hash, map->solution), depth);
}

bool cavern_build(level *level) {
    const cavern *cavern = cavern_of(level);
    const cavern_options *options = cavern->terms.options;
    const cavern_plan *plan = level->plan;
    mw_tile_map *map;
    TRY(ALLOCATE(&level->arena, map, 1));
    *map = (mw_tile_map){cavern->map_width,
                         cavern->map_height,
                         plan->tiles,
                         .movement = (mw_movement)options->movement,
                         .jump_height = options->jump_height,
                         .jump_distance = options->jump_distance};
    TRY(build_objects(&level->arena, cavern, plan, map) && build_rooms(&level->arena, cavern, plan, map) &&
        platformer_solve(&level->arena, map, &map->solution));
    if (!map->solution) map->solution = "";
    level->model.tile_map = map;
    level->model.hash = hash_map(level->model.hash, map, options->depth);
    measure(level, map);
    return cavern_extrude(&level->arena, &level->model, options->depth);
}
