#include "generators/formation/object.h"

#include <string.h>

/* By hand, as printf would be most of the cost of building a large level. */
static char *put_digits(char *text, uint32_t value) {
    if (value >= 10) text = put_digits(text, value / 10);
    *text = (char)('0' + value % 10);
    return text + 1;
}

object_name object_id_text(object_id id) {
    object_name name = {"o"};
    char *end = put_digits(name.text + 1, id.batch);
    *end = '_';
    end = put_digits(end + 1, id.layer);
    *end = '_';
    put_digits(end + 1, id.slot);
    return name;
}

bool object_id_parse(const char *text, object_id *id) {
    uint32_t *parts[] = {&id->batch, &id->layer, &id->slot};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        TRY(*text++ == (i == 0 ? 'o' : '_'));
        size_t length = strspn(text, "0123456789");
        uint64_t value = 0;
        TRY(length > 0 && length <= 10);
        for (; length > 0; length--) value = value * 10 + (uint64_t)(*text++ - '0');
        TRY(value <= UINT32_MAX);
        *parts[i] = (uint32_t)value;
    }
    return *text == '\0';
}

mw_transform object_transform(const object *object) {
    mw_transform transform = transform_rigid(object->position, quat_normalize(object_rotation(object)));
    for (int axis = 0; axis < 3; axis++) transform.scale[axis] = object->scale[axis];
    return transform;
}

/* Adding 0 turns -0 into 0, as saving does. */
static double to_micro(double value) {
    return (double)(int64_t)(value * 1e6 + (value < 0 ? -0.5 : 0.5)) / 1e6 + 0.0;
}

void object_settle(object *object) {
    vec3 at = object->position;
    object->position = (vec3){to_micro(at.x), to_micro(at.y), to_micro(at.z)};
    for (int i = 0; i < 4; i++)
        if (fabsf(object->rotation[i]) < 1e-7f) object->rotation[i] = 0;
    for (int i = 0; i < 3; i++) object->colour[i] = object->is_painted ? (float)(int)(object->colour[i] + 0.5f) : 0;
    object->marks = 0;
}

uint64_t object_hash(uint64_t hash, const object *object) {
    uint32_t bits[8] = {[7] = object_rgb(object) << 8 | (uint32_t)object->glow << 1 | object->is_painted};
    memcpy(bits, object->rotation, sizeof object->rotation);
    memcpy(bits + 4, object->scale, sizeof object->scale);
    for (size_t i = 0; i < COUNT_OF(bits); i += 2) hash = hash_integer(hash, (uint64_t)bits[i] << 32 | bits[i + 1]);
    for (int axis = 0; axis < 3; axis++) hash = hash_number(hash, vec3_axis(object->position, axis));
    return hash_integer(hash, object_key(object->id));
}

bool objects_index(arena *arena, const object_list *objects, table *index) {
    for (size_t i = 0; i < objects->count; i++)
        TRY(table_set(arena, index, object_key(objects->items[i].id), (uint32_t)i));
    return true;
}
