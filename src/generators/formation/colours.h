/* Colours are sRGB from 0 to 255 until they become materials. */
#ifndef FORMATION_COLOURS_H
#define FORMATION_COLOURS_H

#include "generators/formation/object.h"
#include "level/colour_text.h"

/* Of a primitive that no step has painted. */
extern const mw_material plain_material;

double colour_to_srgb(double linear);

typedef struct hsv {
    double hue;               /* degrees */
    double saturation, value; /* from 0 to 1 */
} hsv;

hsv colour_to_hsv(const float colour[3]);
void colour_from_hsv(hsv from, float colour[3]);

/* Rounds the colours of settled objects, as little as leaves at most `most` looks; each look is a material. */
bool colours_limit(context *context, object_list *objects, size_t most);

/* A copy of the material in the object's colour and glow, with its textures and all else as they were. */
bool material_paint(arena *arena, const mw_material *base, const object *object, mw_material *painted);

/* Equal for objects that can share their materials. */
static inline uint32_t object_look(const object *object) {
    return object_rgb(object) << 8 | (uint32_t)object->glow << 1 | object->is_painted;
}

#endif
