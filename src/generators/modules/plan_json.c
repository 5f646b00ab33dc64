/* The plan as it is stored in level.json. */
#include "generators/modules/plan.h"

#include "base/text.h"
#include "generators/modules/plan_history.h"

#define FURTHEST 1e9

static void write_transform(json_writer *writer, vec3 position, quat rotation) {
    json_put_numbers(writer, "position", (double[]){position.x, position.y, position.z}, 3);
    json_put_numbers(writer, "rotation", (double[]){rotation.x, rotation.y, rotation.z, rotation.w}, 4);
}

static void write_placement(json_writer *writer, const kit *kit, const plan *plan, const placement *placement) {
    const piece *piece = &kit->pieces[placement->piece];
    json_open_object(writer, NULL);
    json_put_text(writer, "id", placement_id(placement).text);
    json_put_text(writer, "name", piece->name);
    json_put_integer(writer, "piece", placement->piece);
    history_write_pin(writer, placement->is_pinned);
    write_transform(writer, placement->position, placement->rotation);
    json_open_object(writer, "dials");
    for (size_t d = 0; d < piece->rig.dials.count; d++)
        json_put_number(writer, piece->rig.dials.items[d], placement->dials[d]);
    json_close_object(writer);
    json_open_array(writer, "sockets");
    for (size_t s = 0; s < piece->sockets.count; s++) {
        joint joint = placement->joints[s];
        json_open_object(writer, NULL);
        if (joint.placement >= 0) {
            json_put_text(writer, "to", placement_id(&plan->placements[joint.placement]).text);
            json_put_integer(writer, "socket", joint.socket);
        }
        if (placement->twists[s] != 0) json_put_number(writer, "twist", placement->twists[s]);
        json_close_object(writer);
    }
    json_close_array(writer);
    json_close_object(writer);
}

static void write_fixtures(json_writer *writer, const char *key, const plan *plan, const fixture *fixtures,
                           size_t count) {
    if (count == 0) return;
    json_open_array(writer, key);
    for (const fixture *fixture = fixtures; fixture < fixtures + count; fixture++) {
        json_open_object(writer, NULL);
        if (fixture->id != (fixture > fixtures ? fixture[-1].id + 1 : 0))
            json_put_integer(writer, "number", fixture->id);
        json_put_integer(writer, "entry", fixture->entry);
        history_write_pin(writer, fixture->is_pinned);
        json_put_text(writer, "in", placement_id(&plan->placements[fixture->host]).text);
        write_transform(writer, fixture->position, fixture->rotation);
        json_close_object(writer);
    }
    json_close_array(writer);
}

void modules_write_plan(const level *level, json_writer *writer) {
    const plan *plan = level->plan;
    json_put_number(writer, "attempts", plan->attempts);
    json_put_text(writer, "goal", placement_id(&plan->placements[plan->goal]).text);
    json_open_array(writer, "locks");
    for (const lock *lock = plan->locks; lock < plan->locks + plan->lock_count; lock++) {
        json_open_object(writer, NULL);
        json_put_text(writer, "key", placement_id(&plan->placements[lock->key]).text);
        json_put_text(writer, "gate", placement_id(&plan->placements[lock->gate.placement]).text);
        json_put_integer(writer, "socket", lock->gate.socket);
        json_close_object(writer);
    }
    json_close_array(writer);
    json_open_array(writer, "pieces");
    for (size_t i = 0; i < plan->count; i++)
        write_placement(writer, level->recipe->prepared, plan, &plan->placements[i]);
    json_close_array(writer);
    write_fixtures(writer, "props", plan, plan->props, plan->prop_count);
    write_fixtures(writer, "markers", plan, plan->markers, plan->marker_count);
    history_write(writer, level->recipe->prepared, plan);
}

typedef struct reader {
    arena *arena;
    context *context;
    const kit *kit;
    placement *placements;
    table index_of; /* by id */
} reader;

static bool read_id(const reader *reader, const document *map, const char *key, const document **node,
                    uint32_t *id) {
    uint64_t number;
    TRY(document_need(reader->context, map, key, DOCUMENT_SCALAR, node));
    if ((*node)->text[0] != 'm' || !number_parse_unsigned((*node)->text + 1, &number) || number >= INT32_MAX)
        return fail_at(reader->context, *node, "must be a piece's id, such as \"m12\"");
    *id = (uint32_t)number;
    return true;
}

static bool read_reference(const reader *reader, const document *map, const char *key, int32_t *index) {
    const document *node;
    uint32_t id;
    TRY(read_id(reader, map, key, &node, &id));
    uint32_t found = table_get(&reader->index_of, id);
    *index = (int32_t)found;
    return found != TABLE_NONE || fail_at(reader->context, node, "no piece has the id \"%s\"", node->text);
}

static bool read_transform(context *context, const document *source, vec3 *position, quat *rotation) {
    const document *node;
    double v[4];
    TRY(document_need(context, source, "position", DOCUMENT_LIST, &node) &&
        document_numbers(context, node, FURTHEST, v, 3));
    *position = vec3_from_doubles(v);
    TRY(document_need(context, source, "rotation", DOCUMENT_LIST, &node) &&
        document_numbers(context, node, 2, v, 4));
    *rotation = (quat){v[0], v[1], v[2], v[3]};
    double error = fabs(v[0] * v[0] + v[1] * v[1] + v[2] * v[2] + v[3] * v[3] - 1);
    if (error > 1e-12) *rotation = quat_normalize(*rotation);
    return error < 0.01 || fail_at(context, node, "must be a unit quaternion: x, y, z, w");
}

static bool read_dials(const reader *reader, const document *source, placement *placement) {
    const rig *rig = &reader->kit->pieces[placement->piece].rig;
    const document *map;
    double *dials;
    TRY(document_need(reader->context, source, "dials", DOCUMENT_MAP, &map) &&
        ALLOCATE(reader->arena, dials, rig->dials.count));
    placement->dials = dials;
    for (size_t i = 0; i < map->children.count; i++) {
        const document *value = map->children.items[i];
        size_t d = 0;
        while (d < rig->dials.count && !text_equals_loosely(rig->dials.items[d], value->key)) d++;
        if (d == rig->dials.count)
            return fail_at_key(reader->context, value, "the piece has no dial \"%s\"", value->key);
        TRY(document_number(reader->context, value, 0, 1, &dials[d]));
    }
    return true;
}

static bool read_placement(reader *reader, const document *source, uint32_t index) {
    placement *placement = &reader->placements[index];
    const document *node;
    uint32_t first = index;
    TRY(read_id(reader, source, "id", &node, &placement->id) &&
        table_intern(reader->arena, &reader->index_of, placement->id, &first));
    if (first != index) return fail_at(reader->context, node, "two pieces have the id \"%s\"", node->text);
    TRY(document_need(reader->context, source, "piece", DOCUMENT_SCALAR, &node) &&
        document_index(reader->context, node, reader->kit->piece_count, &placement->piece));
    return read_transform(reader->context, source, &placement->position, &placement->rotation) &&
           read_dials(reader, source, placement) &&
           history_read_pin(reader->context, source, &placement->is_pinned);
}

static bool read_sockets(const reader *reader, const document *source, placement *placement) {
    context *context = reader->context;
    const piece *piece = &reader->kit->pieces[placement->piece];
    const document *list, *node;
    joint *joints;
    double *twists;
    TRY(document_need(context, source, "sockets", DOCUMENT_LIST, &list));
    if (list->children.count != piece->sockets.count)
        return fail_at(context, list, "must list the %zu sockets of %s", piece->sockets.count,
                       piece->options->file);
    TRY(ALLOCATE(reader->arena, joints, piece->sockets.count) &&
        ALLOCATE(reader->arena, twists, piece->sockets.count));
    placement->joints = joints, placement->twists = twists;
    for (size_t s = 0; s < piece->sockets.count; s++) {
        const document *socket = list->children.items[s];
        uint32_t index;
        joints[s] = (joint){-1, -1};
        if (socket->kind != DOCUMENT_MAP) return fail_at(context, socket, "must be an object");
        if ((node = document_find(socket, "twist"))) TRY(document_number(context, node, -170, 170, &twists[s]));
        if (!document_find(socket, "to")) continue;
        TRY(read_reference(reader, socket, "to", &joints[s].placement));
        const struct piece *other = &reader->kit->pieces[reader->placements[joints[s].placement].piece];
        TRY(document_need(context, socket, "socket", DOCUMENT_SCALAR, &node) &&
            document_index(context, node, other->sockets.count, &index));
        joints[s].socket = (int32_t)index;
    }
    return true;
}

static bool verify_joints(const reader *reader, const document *source, int32_t index) {
    const placement *placement = &reader->placements[index];
    for (int32_t s = 0; s < (int32_t)reader->kit->pieces[placement->piece].sockets.count; s++) {
        joint there = placement->joints[s];
        if (there.placement < 0) continue;
        joint back = reader->placements[there.placement].joints[there.socket];
        if (there.placement == index || back.placement != index || back.socket != s)
            return fail_at(reader->context, source, "socket %d is joined to one of %s that is not joined to it", s,
                           placement_id(&reader->placements[there.placement]).text);
    }
    return true;
}

static bool read_lock(const reader *reader, const document *source, lock *lock) {
    const document *node;
    int32_t key;
    uint32_t socket;
    TRY(read_reference(reader, source, "key", &key) &&
        read_reference(reader, source, "gate", &lock->gate.placement));
    const placement *at = &reader->placements[lock->gate.placement];
    TRY(document_need(reader->context, source, "socket", DOCUMENT_SCALAR, &node) &&
        document_index(reader->context, node, reader->kit->pieces[at->piece].sockets.count, &socket));
    lock->key = (uint32_t)key, lock->gate.socket = (int32_t)socket;
    return at->joints[socket].placement >= 0 ||
           fail_at(reader->context, node, "a gate must be at a socket that is joined");
}

static bool read_quest(const reader *reader, const document *source, plan *plan) {
    const document *list;
    int32_t goal;
    lock *locks;
    TRY(read_reference(reader, source, "goal", &goal) &&
        document_need(reader->context, source, "locks", DOCUMENT_LIST, &list));
    TRY(ALLOCATE(reader->arena, locks, list->children.count));
    plan->goal = (uint32_t)goal, plan->locks = locks, plan->lock_count = list->children.count;
    for (size_t i = 0; i < plan->lock_count; i++) TRY(read_lock(reader, list->children.items[i], &locks[i]));
    return true;
}

static bool read_fixture(const reader *reader, const document *source, size_t entry_count, fixture *fixture) {
    const document *node;
    int32_t host;
    TRY(document_need(reader->context, source, "entry", DOCUMENT_SCALAR, &node) &&
        document_index(reader->context, node, entry_count, &fixture->entry) &&
        read_reference(reader, source, "in", &host));
    fixture->host = (uint32_t)host;
    if ((node = document_find(source, "number")))
        TRY(document_index(reader->context, node, INT32_MAX, &fixture->id));
    return read_transform(reader->context, source, &fixture->position, &fixture->rotation) &&
           history_read_pin(reader->context, source, &fixture->is_pinned);
}

static bool read_fixtures(const reader *reader, const document *source, const char *key, size_t entry_count,
                          const fixture **fixtures, size_t *count) {
    const document *list;
    fixture *items;
    if (!document_find(source, key)) return true;
    TRY(document_need(reader->context, source, key, DOCUMENT_LIST, &list));
    if (entry_count == 0 && list->children.count > 0)
        return fail_at(reader->context, list, "must be empty, as the options list no %s", key);
    TRY(ALLOCATE(reader->arena, items, list->children.count));
    *fixtures = items, *count = list->children.count;
    for (uint32_t i = 0; i < *count; i++) {
        items[i].id = i > 0 ? items[i - 1].id + 1 : 0;
        TRY(read_fixture(reader, list->children.items[i], entry_count, &items[i]));
        if (i > 0 && items[i].id <= items[i - 1].id)
            return fail_at(reader->context, list->children.items[i],
                           "needs a higher \"number\" than the one before");
    }
    return true;
}

bool modules_read_plan(level *level, const document *source) {
    context *context = level->arena.context;
    reader reader = {.arena = &level->arena, .context = context, .kit = level->recipe->prepared};
    const document *list, *node;
    plan *plan;
    TRY(ALLOCATE(reader.arena, plan, 1) && document_need(context, source, "pieces", DOCUMENT_LIST, &list));
    plan->count = list->children.count;
    if (plan->count == 0) return fail_at(context, list, "must hold at least the start piece");
    if (plan->count > context->call.max_pieces)
        return fail(context, MW_ERROR_LIMIT, "%s: has %zu pieces, and the call allows %llu; raise max_pieces",
                    level->recipe->path, plan->count, (unsigned long long)context->call.max_pieces);
    TRY(document_need(context, source, "attempts", DOCUMENT_SCALAR, &node) &&
        document_number(context, node, 0, 1e18, &plan->attempts));
    TRY(ALLOCATE(reader.arena, reader.placements, plan->count));
    document *const *items = list->children.items;
    for (uint32_t i = 0; i < plan->count; i++) TRY(read_placement(&reader, items[i], i));
    for (size_t i = 0; i < plan->count; i++) TRY(read_sockets(&reader, items[i], &reader.placements[i]));
    for (int32_t i = 0; i < (int32_t)plan->count; i++) TRY(verify_joints(&reader, items[i], i));
    plan->placements = reader.placements, plan->is_from_file = true;
    level->plan = plan;
    const modules_options *options = reader.kit->options;
    return read_quest(&reader, source, plan) && history_read(reader.arena, source, reader.kit, plan) &&
           read_fixtures(&reader, source, "props", options->props.count, &plan->props, &plan->prop_count) &&
           read_fixtures(&reader, source, "markers", options->markers.count, &plan->markers, &plan->marker_count);
}
