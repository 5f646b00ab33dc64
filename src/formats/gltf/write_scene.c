/* Node N is piece N, unless some are instances: then those are left out, and a node for each batch follows the
 * rest. The colliders' nodes come last, in the same order. */
#include "formats/gltf/write_json.h"

#include "base/maths.h"
#include "base/text.h"
#include "formats/export.h"
#include "formats/gltf/write_names.h"

#include <string.h>

static bool all_equal(const double *values, size_t count, double expected) {
    for (size_t i = 0; i < count; i++)
        if (values[i] != expected) return false;
    return true;
}

/* In full precision, as rounding would open seams far from the origin. */
void gltf_put_node_transform(json_writer *json, const mw_transform *transform) {
    /* A unit quaternion's part can round to just over 1, which glTF's schema refuses. */
    double rotation[4];
    for (size_t i = 0; i < 4; i++) rotation[i] = clamp(transform->rotation[i], -1, 1);
    if (!all_equal(transform->position, 3, 0)) json_put_numbers(json, "translation", transform->position, 3);
    if (!all_equal(rotation, 3, 0)) json_put_numbers(json, "rotation", rotation, 4);
    if (!all_equal(transform->scale, 3, 1)) json_put_numbers(json, "scale", transform->scale, 3);
}

/* Seven decimals are all that the piece's own vertices have, and take half the text of a double. */
static void put_rounded(json_writer *json, const char *key, const double *values, size_t count) {
    double rounded[4];
    for (size_t i = 0; i < count; i++) rounded[i] = round(values[i] * 1e7) / 1e7;
    json_put_numbers(json, key, rounded, count);
}

static void put_local_transform(json_writer *json, const mw_transform *transform) {
    put_rounded(json, "translation", transform->position, 3);
    put_rounded(json, "rotation", transform->rotation, 4);
}

static void put_values(json_writer *json, const char *key, const mw_value *values, size_t count) {
    if (count == 0) return;
    json_open_object(json, key);
    json_put_members(json, values, count);
    json_close_object(json);
}

static void put_sockets(json_writer *json, const mw_level *level, const mw_piece *piece) {
    if (piece->socket_count == 0) return;
    json_open_array(json, "sockets");
    for (size_t i = 0; i < piece->socket_count; i++) {
        const mw_socket *socket = &piece->sockets[i];
        json_open_object(json, NULL);
        json_put_text(json, "name", socket->name);
        json_put_text(json, "type", socket->type);
        put_local_transform(json, &socket->transform);
        if (socket->piece >= 0) {
            json_put_text(json, "to", level->pieces[socket->piece].id);
            json_put_integer(json, "to_socket", socket->socket);
        }
        json_close_object(json);
    }
    json_close_array(json);
}

static void put_bones(json_writer *json, const mw_piece *piece) {
    if (piece->bone_count == 0) return;
    json_open_array(json, "bones");
    for (size_t i = 0; i < piece->bone_count; i++) {
        const mw_bone *bone = &piece->bones[i];
        json_open_object(json, NULL);
        json_put_text(json, "name", bone->name);
        json_put_integer(json, "parent", bone->parent);
        put_local_transform(json, &bone->transform);
        put_rounded(json, "scale", bone->transform.scale, 3);
        json_close_object(json);
    }
    json_close_array(json);
}

/* No node holds these meshes, so an importer that does not look for them shows only the finest. */
static void put_lods(json_writer *json, const gltf_layout *layout, const mw_piece *piece) {
    if (export_piece_lods(piece) == 0) return;
    json_open_array(json, "lods");
    mw_piece simplified = *piece;
    while (simplified.mesh++ < piece->mesh + export_piece_lods(piece))
        json_put_integer(json, NULL, layout_piece_mesh(layout, &simplified));
    json_close_array(json);
}

static void put_piece_facts(json_writer *json, const gltf_layout *layout, const mw_piece *piece) {
    json_put_text(json, "id", piece->id);
    json_put_text(json, "kind", piece->kind);
    if (piece->name) json_put_text(json, "piece", piece->name);
    put_values(json, "properties", piece->properties, piece->property_count);
    put_values(json, "dials", piece->dials, piece->dial_count);
    put_lods(json, layout, piece);
    put_sockets(json, layout->level, piece);
    put_bones(json, piece);
}

static void put_instances(json_writer *json, const gltf_layout *layout, const layout_batch *batch) {
    json_open_object(json, "extensions");
    json_open_object(json, INSTANCING_EXTENSION);
    json_open_object(json, "attributes");
    json_put_integer(json, "TRANSLATION", layout_find_accessor(layout, batch->translations, batch->count, 3));
    json_put_integer(json, "ROTATION", layout_find_accessor(layout, batch->rotations, batch->count, 4));
    json_put_integer(json, "SCALE", layout_find_accessor(layout, batch->scales, batch->count, 3));
    json_close_object(json);
    json_close_object(json);
    json_close_object(json);
}

static void put_instance_facts(json_writer *json, const layout_batch *batch) {
    json_open_array(json, "instance_ids");
    for (size_t at = 0; at < batch->ids_size; at += strlen(batch->ids + at) + 1)
        json_put_text(json, NULL, batch->ids + at);
    json_close_array(json);
    if (!batch->has_properties) return;
    json_open_array(json, "instance_properties");
    for (size_t i = 0; i < batch->count; i++) {
        json_open_object(json, NULL);
        json_put_members(json, batch->pieces[i]->properties, batch->pieces[i]->property_count);
        json_close_object(json);
    }
    json_close_array(json);
}

/* Here and below, `batch` is NULL for a piece that has its own node. */
static bool put_piece(json_writer *json, const gltf_layout *layout, const mw_piece *piece,
                      const layout_batch *batch, size_t *next_child) {
    const char *name = names_of_piece(layout, piece);
    TRY(name);
    json_open_object(json, NULL);
    json_put_text(json, "name", name);
    gltf_put_node_transform(json, &piece->transform);
    int32_t mesh = layout_piece_mesh(layout, piece);
    if (mesh >= 0) json_put_integer(json, "mesh", mesh);
    if (layout_piece_collider(layout, piece) >= 0) {
        json_open_array(json, "children");
        json_put_integer(json, NULL, (int64_t)(*next_child)++);
        json_close_array(json);
    }
    if (batch) put_instances(json, layout, batch);
    json_open_object(json, "extras");
    put_piece_facts(json, layout, piece);
    if (batch) put_instance_facts(json, batch);
    json_close_object(json);
    json_close_object(json);
    return true;
}

static bool put_collider(json_writer *json, const gltf_layout *layout, const mw_piece *piece,
                         const layout_batch *batch, size_t *next_node) {
    int32_t mesh = layout_piece_collider(layout, piece);
    if (mesh < 0) return true;
    const char *id = text_format(layout->arena, "%s.collider", piece->id);
    const char *name = id ? names_of_collider(layout, piece, (*next_node)++) : NULL;
    TRY(name);
    json_open_object(json, NULL);
    json_put_text(json, "name", name);
    json_put_integer(json, "mesh", mesh);
    if (batch) put_instances(json, layout, batch);
    json_open_object(json, "extras");
    json_put_text(json, "id", id);
    json_put_text(json, "kind", "collider");
    json_close_object(json);
    json_close_object(json);
    return true;
}

/* A batch is written as a piece of its own, named after its first. */
static bool piece_of_batch(const gltf_layout *layout, const layout_batch *batch, mw_piece *piece) {
    *piece = *batch->first;
    piece->transform = batch->frame;
    piece->property_count = 0;
    piece->id = text_format(layout->arena, "%s.instances", piece->id);
    return piece->id != NULL;
}

static size_t count_top_nodes(const gltf_layout *layout) {
    return layout->level->piece_count - layout->instance_count + layout->batches.count;
}

static bool put_nodes(json_writer *json, const gltf_layout *layout) {
    const mw_level *level = layout->level;
    const layout_batch *batches = layout->batches.items;
    if (level->piece_count == 0) return true;
    json_open_array(json, "nodes");
    size_t next_child = count_top_nodes(layout);
    mw_piece piece;
    for (size_t i = 0; i < level->piece_count; i++) {
        TRY(export_progress(layout->arena->context, "write nodes", i, level->piece_count));
        if (layout_has_own_node(layout, i)) TRY(put_piece(json, layout, &level->pieces[i], NULL, &next_child));
    }
    for (size_t i = 0; i < layout->batches.count; i++)
        TRY(piece_of_batch(layout, &batches[i], &piece) &&
            put_piece(json, layout, &piece, &batches[i], &next_child));
    next_child = count_top_nodes(layout);
    for (size_t i = 0; i < level->piece_count; i++)
        if (layout_has_own_node(layout, i)) TRY(put_collider(json, layout, &level->pieces[i], NULL, &next_child));
    for (size_t i = 0; i < layout->batches.count; i++)
        TRY(piece_of_batch(layout, &batches[i], &piece) &&
            put_collider(json, layout, &piece, &batches[i], &next_child));
    json_close_array(json);
    return true;
}

static void put_route(json_writer *json, const mw_level *level, const mw_route *route) {
    json_open_object(json, NULL);
    json_put_text(json, "name", route->name);
    json_put_bool(json, "closed", route->is_closed);
    json_put_number(json, "length", route->length);
    json_open_array(json, "waypoints");
    for (size_t i = 0; i < route->waypoint_count; i++) {
        const mw_waypoint *waypoint = &route->waypoints[i];
        json_open_object(json, NULL);
        put_rounded(json, "position", waypoint->position, 3);
        put_rounded(json, "forward", waypoint->forward, 3);
        put_rounded(json, "up", waypoint->up, 3);
        if (waypoint->piece >= 0) json_put_text(json, "in", level->pieces[waypoint->piece].id);
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
}

static void put_routes(json_writer *json, const mw_level *level) {
    if (level->route_count == 0) return;
    json_open_array(json, "routes");
    for (size_t i = 0; i < level->route_count; i++) put_route(json, level, &level->routes[i]);
    json_close_array(json);
}

/* The seed and hash are text because many readers hold every number in a double. */
static bool put_origin(json_writer *json, const gltf_layout *layout) {
    const char *seed = text_format(layout->arena, "%llu", (unsigned long long)layout->level->seed);
    TRY(seed);
    json_open_object(json, "extras");
    json_put_text(json, "generator", layout->level->generator);
    json_put_text(json, "seed", seed);
    json_put_text(json, "hash", number_text_hash(layout->level->hash).text);
    put_routes(json, layout->level);
    json_close_object(json);
    return true;
}

bool gltf_put_scene(json_writer *json, const gltf_layout *layout) {
    size_t count = count_top_nodes(layout);
    json_put_integer(json, "scene", 0);
    json_open_array(json, "scenes");
    json_open_object(json, NULL);
    json_put_text(json, "name", "Level");
    TRY(put_origin(json, layout));
    if (count > 0) {
        json_open_array(json, "nodes");
        for (size_t i = 0; i < count; i++) json_put_integer(json, NULL, (int64_t)i);
        json_close_array(json);
    }
    json_close_object(json);
    json_close_array(json);
    return put_nodes(json, layout);
}
