/* The plan as it is stored in level.json. */
#include "generators/formation/colours.h"
#include "generators/formation/steps/steps.h"

#include "base/text.h"

#include <string.h>

static const char *const cause_names[REMOVAL_CAUSE_COUNT] = {"clearance", "intersection", "budget", "edit"};

static void write_object(json_writer *writer, const formation *formation, const object *object) {
    const form *form = object_form(formation, object);
    const float *rotation = object->rotation, *scale = object->scale;
    char colour[8] = "";
    json_open_object(writer, NULL);
    json_put_text(writer, "id", object_id_text(object->id).text);
    json_put_text(writer, "model", form->label);
    if (form->variant > 0) json_put_integer(writer, "variant", form->variant);
    json_put_numbers(writer, "position", (double[]){object->position.x, object->position.y, object->position.z}, 3);
    if (rotation[0] != 0 || rotation[1] != 0 || rotation[2] != 0 || rotation[3] != 1)
        json_put_floats(writer, "rotation", rotation, 4);
    if (scale[0] != 1 || scale[1] != 1 || scale[2] != 1) json_put_floats(writer, "scale", scale, 3);
    text_append(colour, sizeof colour, "#%06x", object_rgb(object));
    if (object->is_painted) json_put_text(writer, "color", colour);
    if (object->glow > 0) json_put_number(writer, "glow", (double)object->glow / FULL_GLOW);
    if (object->tags) {
        json_open_array(writer, "tags");
        for (size_t i = 0; i < formation->tags.count; i++)
            if (object->tags >> i & 1) json_put_text(writer, NULL, formation->tags.items[i]);
        json_close_array(writer);
    }
    if (object->draw > 0) json_put_integer(writer, "draw", object->draw);
    if (object->is_pinned) json_put_bool(writer, "pinned", true);
    json_close_object(writer);
}

static void write_stretches(json_writer *writer, const char *key, const stretch_list *stretches) {
    json_open_array(writer, key);
    for (size_t i = 0; i < stretches->count; i++) {
        const stretch *stretch = &stretches->items[i];
        json_open_object(writer, NULL);
        json_put_number(writer, "from", stretch->from);
        json_put_number(writer, "to", stretch->to);
        if (stretch->draw > 0) json_put_integer(writer, "draw", stretch->draw);
        json_close_object(writer);
    }
    json_close_array(writer);
}

void formation_write_plan(const level *level, json_writer *writer) {
    const formation *formation = level->recipe->prepared;
    const formation_plan *plan = level->plan;
    if (level->model.code) json_put_text(writer, "code", level->model.code);
    if (formation->music) {
        char digits[24] = "";
        text_append(digits, sizeof digits, "%llu", (unsigned long long)formation->music_hash);
        json_put_text(writer, "music_hash", digits);
        json_put_raw(writer, "music", formation->music_json);
    }
    json_open_array(writer, "objects");
    for (size_t i = 0; i < plan->objects.count; i++) write_object(writer, formation, &plan->objects.items[i]);
    json_close_array(writer);
    json_open_array(writer, "way");
    for (size_t i = 0; i < plan->way.count; i++)
        json_put_numbers(writer, NULL,
                         (double[]){plan->way.points[i].x, plan->way.points[i].y, plan->way.points[i].z}, 3);
    json_close_array(writer);
    json_open_object(writer, "removed");
    for (size_t cause = 0; cause < REMOVAL_CAUSE_COUNT; cause++) {
        json_open_array(writer, cause_names[cause]);
        for (size_t i = 0; i < plan->removed.count; i++)
            if (plan->removed.items[i].cause == cause)
                json_put_text(writer, NULL, object_id_text(plan->removed.items[i].id).text);
        json_close_array(writer);
    }
    json_close_object(writer);
    if (!plan->is_edited) return;
    json_open_object(writer, "edits");
    json_put_integer(writer, "added", plan->added);
    write_stretches(writer, "rerolled", &plan->rerolled);
    write_stretches(writer, "pinned", &plan->pinned);
    json_close_object(writer);
}

static bool read_id(context *context, const document *node, object_id *id) {
    return (node->kind == DOCUMENT_SCALAR && object_id_parse(node->text, id)) ||
           fail_at(context, node, "must be an id such as \"o1_12_0\"");
}

static bool read_form(context *context, const formation *formation, const document *source, object *object) {
    const document *node;
    uint32_t variant = 0;
    TRY(document_need(context, source, "model", DOCUMENT_SCALAR, &node));
    if (!stock_find(context, &formation->stock, node->text, &object->form)) {
        document_locate(context, node, false);
        return false;
    }
    if ((node = document_find(source, "variant")))
        TRY(document_index(context, node, object_form(formation, object)->variant_count, &variant));
    object->form = (uint16_t)(object->form + variant);
    return true;
}

static bool read_placement(context *context, const document *source, object *object) {
    const document *node;
    double numbers[4];
    TRY(document_need(context, source, "position", DOCUMENT_LIST, &node) &&
        document_numbers(context, node, 10 * FURTHEST_OBJECT, numbers, 3));
    object->position = vec3_from_doubles(numbers);
    if ((node = document_find(source, "rotation"))) {
        TRY(document_numbers(context, node, 2, numbers, 4));
        object_set_rotation(object, (quat){numbers[0], numbers[1], numbers[2], numbers[3]});
    }
    if (!(node = document_find(source, "scale"))) return true;
    TRY(document_numbers(context, node, MOST_SCALE, numbers, 3));
    for (int axis = 0; axis < 3; axis++) {
        if (numbers[axis] < LEAST_SCALE / 2) return fail_at(context, node, "must be three numbers above 0.0001");
        object->scale[axis] = (float)numbers[axis];
    }
    return true;
}

static bool read_look(context *context, const document *source, object *object) {
    const document *node = document_find(source, "color");
    uint32_t rgb = 0;
    double glow = 0;
    if (node && (node->kind != DOCUMENT_SCALAR || !colour_parse(node->text, &rgb)))
        return fail_at(context, node, "must be a colour such as \"#ff2000\"");
    object->is_painted = node != NULL;
    for (int i = 0; i < 3; i++) object->colour[i] = (float)(rgb >> (16 - 8 * i) & 255);
    if ((node = document_find(source, "glow"))) TRY(document_number(context, node, 0, 1, &glow));
    object->glow = (uint8_t)round(glow * FULL_GLOW);
    return true;
}

static bool read_tags(context *context, const formation *formation, const document *source, object *object) {
    const document *list;
    if (!document_find(source, "tags")) return true;
    TRY(document_need(context, source, "tags", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++) {
        const document *node = list->children.items[i];
        size_t tag = 0;
        while (tag < formation->tags.count &&
               (node->kind != DOCUMENT_SCALAR || strcmp(node->text, formation->tags.items[tag]) != 0))
            tag++;
        if (tag == formation->tags.count) return fail_at(context, node, "must be a tag that a step gives");
        object->tags |= 1u << tag;
    }
    return true;
}

static bool read_draw(context *context, const document *source, uint32_t *draw) {
    const document *node = document_find(source, "draw");
    return !node || document_index(context, node, INT32_MAX, draw);
}

static bool read_object(context *context, const formation *formation, const document *source, object *object) {
    const document *node;
    *object = (struct object){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    TRY(document_need(context, source, "id", DOCUMENT_SCALAR, &node) && read_id(context, node, &object->id));
    node = document_find(source, "pinned");
    if (node && !document_is_bool(node, &object->is_pinned)) return fail_at(context, node, "must be true or false");
    return read_form(context, formation, source, object) && read_placement(context, source, object) &&
           read_look(context, source, object) && read_tags(context, formation, source, object) &&
           read_draw(context, source, &object->draw);
}

static bool read_objects(level *level, arena *scratch, const document *source, object_list *objects) {
    const formation *formation = level->recipe->prepared;
    context *context = scratch->context;
    const document *list;
    table index = {0};
    TRY(document_need(context, source, "objects", DOCUMENT_LIST, &list) &&
        limits_admit(context, formation, list, (double)list->children.count, 0) &&
        LIST_RESERVE(&level->arena, *objects, list->children.count + 1));
    for (uint32_t i = 0; i < list->children.count; i++) {
        object *object = &objects->items[objects->count++];
        uint32_t first = i;
        if (i % 16384 == 0) TRY(progress(context, "reading", (double)i / (double)list->children.count));
        TRY(read_object(context, formation, list->children.items[i], object) &&
            table_intern(scratch, &index, object_key(object->id), &first));
        if (first != i)
            return fail_at(context, list->children.items[i], "has the id of object %u; ids must differ", first);
    }
    return true;
}

static bool read_way(arena *arena, const document *source, way *way) {
    const document *list;
    TRY(document_need(arena->context, source, "way", DOCUMENT_LIST, &list) &&
        ALLOCATE(arena, way->points, list->children.count));
    way->count = list->children.count;
    for (size_t i = 0; i < way->count; i++) {
        double numbers[3];
        TRY(document_numbers(arena->context, list->children.items[i], FURTHEST_OBJECT, numbers, 3));
        way->points[i] = vec3_from_doubles(numbers);
        if (i > 0 && numbers[1] > way->points[i - 1].y - 1e-6)
            return fail_at(arena->context, list->children.items[i], "must be lower than the point before");
    }
    return way->count != 1 || fail_at(arena->context, list, "must have at least two points, or none");
}

static bool read_removed(arena *arena, const document *source, formation_plan *plan) {
    const document *causes, *list;
    TRY(document_need(arena->context, source, "removed", DOCUMENT_MAP, &causes));
    for (size_t cause = 0; cause < REMOVAL_CAUSE_COUNT; cause++) {
        TRY(document_need(arena->context, causes, cause_names[cause], DOCUMENT_LIST, &list));
        for (size_t i = 0; i < list->children.count; i++) {
            removal removal = {.cause = (removal_cause)cause};
            TRY(read_id(arena->context, list->children.items[i], &removal.id) &&
                LIST_PUSH(arena, plan->removed, removal));
        }
    }
    return true;
}

static bool read_stretches(arena *arena, const document *edits, const char *key, stretch_list *stretches) {
    context *context = arena->context;
    const document *list, *from, *to;
    TRY(document_need(context, edits, key, DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++) {
        const document *item = list->children.items[i];
        stretch stretch = {0};
        TRY(document_need(context, item, "from", DOCUMENT_SCALAR, &from) &&
            document_need(context, item, "to", DOCUMENT_SCALAR, &to) &&
            document_number(context, from, -FURTHEST_OBJECT, FURTHEST_OBJECT, &stretch.from) &&
            document_number(context, to, stretch.from, FURTHEST_OBJECT, &stretch.to) &&
            read_draw(context, item, &stretch.draw) && LIST_PUSH(arena, *stretches, stretch));
    }
    return true;
}

bool formation_read_plan(level *level, const document *source) {
    arena *arena = &level->arena, scratch = arena_make(arena->context);
    formation_plan *plan;
    bool is_read = ALLOCATE(arena, plan, 1) && read_objects(level, &scratch, source, &plan->objects);
    arena_free(&scratch);
    TRY(is_read && read_way(arena, source, &plan->way) && read_removed(arena, source, plan));
    level->plan = plan;
    const document *edits = document_find(source, "edits"), *added;
    plan->is_edited = edits != NULL;
    return !edits || (document_need(arena->context, edits, "added", DOCUMENT_SCALAR, &added) &&
                      document_index(arena->context, added, INT32_MAX, &plan->added) &&
                      read_stretches(arena, edits, "rerolled", &plan->rerolled) &&
                      read_stretches(arena, edits, "pinned", &plan->pinned));
}
