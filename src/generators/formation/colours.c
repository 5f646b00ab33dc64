#include "generators/formation/colours.h"

#include "base/text.h"

#include <jansson.h>
#include <string.h>

const mw_material plain_material = {
    .name = "Plain",
    .base_color = {0.6f, 0.65f, 0.72f, 1},
    .roughness = 0.6f,
    .alpha_cutoff = 0.5f,
    .base_color_texture = -1,
    .normal_texture = -1,
    .emissive_texture = -1,
    .base_color_uv_transform = {1, 0, 0, 0, 1, 0},
    .json = "{\"name\":\"Plain\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[0.6,0.65,0.72,1],"
            "\"metallicFactor\":0,\"roughnessFactor\":0.6}}"};

double colour_to_srgb(double linear) {
    return 255 *
           (linear <= 0.0031308 ? 12.92 * greater(linear, 0) : lesser(1.055 * raised(linear, 1 / 2.4) - 0.055, 1));
}

static double colour_to_linear(double srgb) {
    double share = srgb / 255;
    return share <= 0.04045 ? share / 12.92 : lesser(raised((share + 0.055) / 1.055, 2.4), 1);
}

hsv colour_to_hsv(const float colour[3]) {
    double red = colour[0], green = colour[1], blue = colour[2];
    double high = greater(red, greater(green, blue)), spread = high - lesser(red, lesser(green, blue));
    if (spread <= 0) return (hsv){0, 0, high / 255};
    double sixth = high == red     ? (green - blue) / spread
                   : high == green ? 2 + (blue - red) / spread
                                   : 4 + (red - green) / spread;
    return (hsv){60 * sixth, spread / high, high / 255};
}

void colour_from_hsv(hsv from, float colour[3]) {
    double sixth = from.hue / 60 - 6 * floor(from.hue / 360);
    for (int i = 0; i < 3; i++) {
        double apart = fabs(sixth - 2 * i); /* from this channel's own hue */
        colour[i] = (float)(255 * from.value * (1 - from.saturation * clamp(lesser(apart, 6 - apart) - 1, 0, 1)));
    }
}

static void coarsen(object *object, int step) {
    for (int i = 0; i < 3; i++) {
        int rounded = ((int)object->colour[i] + step / 2) / step * step;
        object->colour[i] = (float)(rounded > 255 || object->colour[i] == 255 ? 255 : rounded);
    }
}

/* Stops counting past `most`. */
static bool count_looks(context *context, const object_list *objects, int step, size_t most, size_t *count) {
    arena scratch = arena_make(context);
    table looks = {0};
    bool is_counted = true;
    for (size_t i = 0; is_counted && i < objects->count && looks.count <= most; i++) {
        object copy = objects->items[i];
        if (step > 1) coarsen(&copy, step);
        is_counted = table_set(&scratch, &looks, object_look(&copy), 0);
    }
    *count = looks.count;
    arena_free(&scratch);
    return is_counted;
}

bool colours_limit(context *context, object_list *objects, size_t most) {
    static const int steps[] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 43, 51, 64, 85, 128, 255};
    size_t chosen = 0;
    for (size_t count; chosen + 1 < COUNT_OF(steps); chosen++) {
        TRY(count_looks(context, objects, steps[chosen], most, &count));
        if (count <= most) break;
    }
    for (size_t i = 0; chosen > 0 && i < objects->count; i++) coarsen(&objects->items[i], steps[chosen]);
    return true;
}

/* Takes over `value`, which may be NULL. */
static bool put(json_t *object, const char *key, json_t *value) {
    return json_object_set_new(object, key, value) == 0;
}

static bool repaint_json(json_t *json, const mw_material *painted, bool glows) {
    const float *base = painted->base_color, *light = painted->emissive;
    if (!json_is_object(json_object_get(json, "pbrMetallicRoughness")))
        TRY(put(json, "pbrMetallicRoughness", json_object()));
    TRY(put(json, "name", json_string(painted->name)) &&
        put(json_object_get(json, "pbrMetallicRoughness"), "baseColorFactor",
            json_pack("[ffff]", base[0], base[1], base[2], base[3])));
    if (!glows) return true;
    json_object_del(json, "emissiveTexture");
    json_object_del(json_object_get(json, "extensions"), "KHR_materials_emissive_strength");
    return put(json, "emissiveFactor", json_pack("[fff]", light[0], light[1], light[2]));
}

bool material_paint(arena *arena, const mw_material *base, const object *object, mw_material *painted) {
    enum { FLAGS = JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(7) };
    *painted = *base;
    for (int i = 0; i < 3; i++) {
        if (object->is_painted) painted->base_color[i] = (float)colour_to_linear(object->colour[i]);
        if (object->glow > 0) painted->emissive[i] = painted->base_color[i] * (float)object->glow / FULL_GLOW;
    }
    char suffix[32] = "";
    if (object->is_painted) text_append(suffix, sizeof suffix, "_%06x", object_rgb(object));
    if (object->glow > 0)
        text_append(suffix, sizeof suffix, "_glow%d", object->glow), painted->emissive_texture = -1;
    char *name = text_format(arena, "%s%s", base->name, suffix);
    TRY(name);
    text_make_printable(name);
    painted->name = name;

    json_t *json = json_loads(base->json, JSON_ALLOW_NUL, NULL);
    size_t size = json && repaint_json(json, painted, object->glow > 0) ? json_dumpb(json, NULL, 0, FLAGS) : 0;
    char *text = size > 0 ? arena_allocate(arena, size + 1, 1) : NULL;
    if (text) json_dumpb(json, text, size, FLAGS);
    json_decref(json);
    painted->json = text;
    return text || fail(arena->context, MW_ERROR_MEMORY, "out of memory for the material \"%s\"", name);
}
