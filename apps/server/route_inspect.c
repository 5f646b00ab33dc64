/* All about a level but its meshes. */
#include "bundle.h"
#include "making.h"
#include "routes.h"

#include <inttypes.h>
#include <math.h>

static json_t *box_of(const char *id, mw_tile_box box) {
    return json_pack("{so si si si si}", "id", value_text(id), "x", box.x, "y", box.y, "width", box.width, "height",
                     box.height);
}

static json_t *tile_map_of(const mw_tile_map *map) {
    json_t *tiles = json_array(), *objects = json_array(), *rooms = json_array();
    buffer row = {0};
    for (int32_t y = 0; y < map->rows; y++, row.size = 0) {
        for (int32_t x = 0; x < map->columns; x++)
            buffer_add(&row, &".#~^"[map->tiles[y * map->columns + x] & 3], 1);
        tiles = value_push(tiles, json_stringn(row.data, row.size));
    }
    buffer_free(&row);
    for (size_t i = 0; i < map->object_count; i++) {
        const mw_tile_object *object = &map->objects[i];
        json_t *box = value_put(box_of(object->id, object->box), "type", value_text(object->type));
        objects = value_push(objects, value_put(box, "name", value_text(object->name)));
    }
    for (size_t i = 0; i < map->room_count; i++)
        rooms = value_push(rooms, box_of(map->rooms[i].id, map->rooms[i].box));
    return json_pack("{si si so so so ss si si ss}", "columns", map->columns, "rows", map->rows, "tiles", tiles,
                     "objects", objects, "rooms", rooms, "movement",
                     map->movement == MW_MOVEMENT_JUMP ? "jump" : "flip", "jump_height", map->jump_height,
                     "jump_distance", map->jump_distance, "solution", map->solution ? map->solution : "");
}

static json_t *ground_of(const mw_height_field *ground) {
    json_t *lattice = json_array();
    for (size_t i = 0; i < (size_t)ground->lattice_columns * ground->lattice_rows; i++)
        lattice = value_push(lattice, value_numbers(ground->lattice + 3 * i, 3));
    return json_pack("{so so so so si si}", "origin", value_numbers(ground->origin, 3), "size",
                     value_numbers(ground->size, 3), "sea_level", value_number(ground->sea_level), "lattice",
                     lattice, "lattice_columns", (int)ground->lattice_columns, "lattice_rows",
                     (int)ground->lattice_rows);
}

static json_t *lane_of(const mw_lane *lane) {
    json_t *next = json_array();
    for (size_t i = 0; i < lane->next_count; i++) next = value_push(next, json_integer(lane->next[i]));
    return json_pack("{ss so so so}", "type", lane->type == MW_LANE_SIDEWALK ? "sidewalk" : "driving", "width",
                     value_number(lane->width), "points", value_numbers(lane->points, 3 * lane->point_count),
                     "next", next);
}

static json_t *roads_of(const mw_road_network *roads) {
    json_t *lanes = json_array(), *spawns = json_array();
    for (size_t i = 0; i < roads->lane_count; i++) lanes = value_push(lanes, lane_of(&roads->lanes[i]));
    for (size_t i = 0; i < roads->spawn_count; i++)
        spawns = value_push(spawns, json_pack("{so so}", "position", value_numbers(roads->spawns[i].position, 3),
                                              "forward", value_numbers(roads->spawns[i].forward, 3)));
    return json_pack("{so so}", "lanes", lanes, "spawns", spawns);
}

static json_t *failures_of(const mw_level *level) {
    json_t *failures = json_array();
    for (size_t i = 0; i < level->failure_count; i++) {
        const mw_failure *failure = &level->failures[i];
        failures = value_push(failures, json_pack("{so ss sI}", "position", value_numbers(failure->position, 3),
                                                  "cause", failure->cause, "count", (json_int_t)failure->count));
    }
    return failures;
}

static json_t *formats_of(const mw_level *level) {
    const bool is_map = level->tile_map, has_ground = level->height_field;
    const struct {
        const char *name;
        bool is_possible;
    } formats[] = {
        {"glb", level->mesh_count > 0},
        {"gltf", level->mesh_count > 0},
        {"obj", level->mesh_count > 0},
        {"tmx", is_map},
        {"tmj", is_map},
        {"txt", is_map},
        {"xodr", level->roads},
        {"navmesh", level->navmesh},
        {"r16", has_ground},
        {"height.png", has_ground},
        {"splat.png", has_ground},
        {"png", true},
        {"json", true},
    };
    json_t *names = json_array();
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].is_possible) names = value_push(names, json_string(formats[i].name));
    return names;
}

static json_t *facts_of(const entry *made) {
    const mw_level *level = made->level;
    json_t *facts =
        json_pack("{ss so so ss* so so so so so}", "generator", level->generator, "seed",
                  json_sprintf("%" PRIu64, level->seed), "hash", value_hash(level->hash), "code", level->code,
                  "metrics", value_metrics(level), "plan_ms", value_number(round(level->plan_seconds * 1e6) / 1e3),
                  "build_ms", value_number(round(level->build_seconds * 1e6) / 1e3), "warnings",
                  json_copy(made->warnings), "formats", formats_of(level));
    if (level->failure_count > 0) facts = value_put(facts, "failures", failures_of(level));
    if (level->tile_map) facts = value_put(facts, "tile_map", tile_map_of(level->tile_map));
    if (level->height_field) facts = value_put(facts, "ground", ground_of(level->height_field));
    if (level->roads) facts = value_put(facts, "roads", roads_of(level->roads));
    return facts;
}

/* The saved level is JSON already, so it is put in as text, before the brace that ends the reply. */
static bool add_saved_level(exchange *exchange, const buffer *saved) {
    buffer *reply = &exchange->reply;
    reply->size -= sizeof "}\n" - 1;
    return (buffer_add_text(reply, ",\"saved\":") && buffer_add(reply, saved->data, saved->size) &&
            buffer_add_text(reply, "}\n")) ||
           refuse_for_memory(exchange);
}

bool route_inspect(job *job) {
    static const char path[] = "level.json";
    source source;
    TRY(making_begin(job, SOURCE_MEMBERS, &source));
    entry *made = making_level(job, &source, making_shown_parts());
    bundle bundle = {0};
    bool is_given = made && bundle_write_level(&bundle, job, made->level, path, NULL) &&
                    exchange_reply(job->exchange, facts_of(made)) &&
                    add_saved_level(job->exchange, bundle_find(&bundle, path));
    bundle_free(&bundle);
    entry_release(made);
    return is_given;
}
