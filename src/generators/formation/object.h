/* One placed thing of a formation, as the steps change it and as the plan holds it. */
#ifndef FORMATION_OBJECT_H
#define FORMATION_OBJECT_H

#include "base/hash.h"
#include "level/level.h"

enum { MOST_TAGS = 32, FULL_GLOW = 16 };

/* Metres from the origin, and times a model's size. */
#define FURTHEST_OBJECT 1e8
#define LEAST_SCALE 1e-4
#define MOST_SCALE 1e6

/* Written "oBATCH_LAYER_SLOT". Each run of a sequencer is a batch, from 1; batch 0 is what edits have added. */
typedef struct object_id {
    uint32_t batch, layer, slot;
} object_id;

typedef struct object {
    vec3 position;
    float rotation[4], scale[3];
    float colour[3]; /* sRGB from 0 to 255, and whole in a plan; counts only if it `is_painted` */
    object_id id;
    uint32_t draw; /* which reroll its random numbers come from; 0 for the level's own */
    uint32_t tags; /* a bit for each of the recipe's */
    uint16_t form;
    uint16_t marks; /* while steps run: whether the group at each depth may change it */
    uint8_t glow;   /* to FULL_GLOW */
    bool is_painted, is_pinned;
    bool is_fixed; /* while guards run: they must not remove it */
} object;

typedef LIST(object) object_list;

typedef struct object_name {
    char text[36];
} object_name;

object_name object_id_text(object_id id);
bool object_id_parse(const char *text, object_id *id);

static inline uint64_t object_key(object_id id) {
    return hash_integer(hash_integer(0, id.batch), (uint64_t)id.layer << 32 | id.slot);
}

/* Metres along the way. */
static inline double object_distance(const object *object) {
    return -object->position.y;
}

static inline quat object_rotation(const object *object) {
    return (quat){object->rotation[0], object->rotation[1], object->rotation[2], object->rotation[3]};
}

static inline void object_set_rotation(object *object, quat rotation) {
    object->rotation[0] = (float)rotation.x, object->rotation[1] = (float)rotation.y;
    object->rotation[2] = (float)rotation.z, object->rotation[3] = (float)rotation.w;
}

static inline uint32_t object_rgb(const object *object) {
    return (uint32_t)object->colour[0] << 16 | (uint32_t)object->colour[1] << 8 | (uint32_t)object->colour[2];
}

mw_transform object_transform(const object *object);

/* Rounds it to what a plan stores. */
void object_settle(object *object);

/* Of its place and looks, but for its form and tags, whose numbers belong to one recipe. */
uint64_t object_hash(uint64_t hash, const object *object);

/* Maps each object's key to its index. */
bool objects_index(arena *arena, const object_list *objects, table *index);

#endif
