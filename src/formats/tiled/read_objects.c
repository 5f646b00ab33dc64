/* From Tiled's rectangles, points and tile objects to boxes of whole tiles. */
#include "formats/tiled/read.h"

#include "base/maths.h"
#include "base/text.h"

#include <string.h>

typedef struct object_reader {
    tiled_reader *tiled;
    LIST(mw_tile_object) objects;
    LIST(const document *) templates;
    table template_indices; /* by the hash of the path as written */
} object_reader;

/* An object, and what it takes its missing values from. */
typedef struct lineage {
    const document *object, *pattern;
    const document *tileset, *tile; /* of a tile object */
} lineage;

static const document *holder_of(const lineage *lineage, const char *key) {
    return document_find(lineage->object, key) ? lineage->object : lineage->pattern;
}

static bool find_template(object_reader *reader, const document *object, const document **template) {
    const char *name = tiled_text(object, "template");
    arena *arena = reader->tiled->arena;
    uint32_t index = (uint32_t)reader->templates.count;
    *template = NULL;
    if (!*name) return true;
    TRY(table_intern(arena, &reader->template_indices, hash_text(0, name), &index));
    *template = index < reader->templates.count ? reader->templates.items[index]
                                                : tiled_load_named(arena, document_find(object, "template"));
    return *template && (index < reader->templates.count || LIST_PUSH(arena, reader->templates, *template));
}

static bool trace(object_reader *reader, const document *object, lineage *lineage) {
    const document *template;
    double number = 0;
    TRY(find_template(reader, object, &template) &&
        tiled_number(reader->tiled->context, object, "gid", 0, UINT32_MAX, &number));
    *lineage = (struct lineage){.object = object, .pattern = document_find(template, "object")};
    const tiled_tileset *tileset = tiled_find_tileset(reader->tiled, (uint32_t)number & TILED_NUMBER_BITS);
    if (!tileset) return true;
    lineage->tileset = tileset->source;
    const document *tiles = document_find(tileset->source, "tiles");
    number_string id = number_text(((uint32_t)number & TILED_NUMBER_BITS) - tileset->first);
    for (size_t i = 0; tiles && i < tiles->children.count; i++)
        if (strcmp(tiled_text(tiles->children.items[i], "id"), id.text) == 0)
            lineage->tile = tiles->children.items[i];
    return true;
}

/* NULL for an object of the game's own. One with no type at all may have it as its name. */
static const char *find_type(const tiled_reader *reader, const lineage *lineage) {
    static const char *const types[] = {"start", "goal", "key", "gate", "collectible"};
    const char *written = tiled_type(lineage->object);
    if (!*written) written = tiled_type(lineage->pattern);
    if (!*written) written = tiled_type(lineage->tile);
    if (!*written) written = tiled_text(holder_of(lineage, "name"), "name");
    if (text_equals_loosely(written, "collectable")) written = "collectible";
    suggestion suggestion = {.word = written};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_equals_loosely(written, types[i])) return types[i];
        suggestion_offer(&suggestion, types[i]);
    }
    if (suggestion.best)
        warn(reader->context, "%s: object %.20s, a \"%.40s\", is left out; did you mean \"%s\"?",
             reader->root->file, tiled_text(lineage->object, "id"), written, suggestion.best);
    return NULL;
}

/* Where in its rectangle an object's position lies, from 0 to 1 rightward and downward. */
static vec3 anchor_of(const lineage *lineage) {
    const char *alignment = tiled_text(lineage->tileset, "objectalignment");
    if (!document_find(holder_of(lineage, "gid"), "gid")) return (vec3){0};
    if (!*alignment || strcmp(alignment, "unspecified") == 0) alignment = "bottomleft";
    return (vec3){strstr(alignment, "left")    ? 0
                  : strstr(alignment, "right") ? 1
                                               : 0.5,
                  strstr(alignment, "top")      ? 0
                  : strstr(alignment, "bottom") ? 1
                                                : 0.5,
                  0};
}

/* In tiles of the map. */
static bool measure(const tiled_reader *reader, const tiled_layer *layer, const lineage *lineage, box3 *bounds) {
    enum { X, Y, WIDTH, HEIGHT, ROTATION, VALUE_COUNT };
    static const char *const keys[VALUE_COUNT] = {"x", "y", "width", "height", "rotation"};
    double values[VALUE_COUNT] = {0}, sine, cosine;
    for (size_t i = 0; i < VALUE_COUNT; i++)
        TRY(tiled_number(reader->context, holder_of(lineage, keys[i]), keys[i], -1e9, 1e9, &values[i]));
    sine_cosine(values[ROTATION] * DEGREE, &sine, &cosine);
    vec3 anchor = anchor_of(lineage);
    *bounds = BOX3_EMPTY;
    for (int corner = 0; corner < 4; corner++) {
        double across = ((corner & 1) - anchor.x) * values[WIDTH],
               down = ((corner >> 1) - anchor.y) * values[HEIGHT];
        double x = (values[X] + across * cosine - down * sine) / reader->tile_width;
        double y = (values[Y] + across * sine + down * cosine) / reader->tile_height;
        *bounds = box3_with(*bounds, (vec3){x + layer->x - reader->origin.x, y + layer->y - reader->origin.y, 0});
    }
    return true;
}

/* The tiles whose middles lie between the two, or else that under the middle. False if none is in the map. */
static bool snap(double low, double high, int32_t limit, int32_t *first, int32_t *count) {
    double start = round(low), end = round(high);
    if (start == end) start = floor((low + high) / 2), end = start + 1;
    *first = (int32_t)clamp(start, 0, limit);
    *count = (int32_t)clamp(end, 0, limit) - *first;
    return *count > 0;
}

static bool read_object(object_reader *reader, const tiled_layer *layer, const document *source) {
    const tiled_reader *tiled = reader->tiled;
    lineage lineage;
    box3 bounds;
    TRY(trace(reader, source, &lineage));
    mw_tile_object object = {.type = find_type(tiled, &lineage), .name = ""};
    if (!object.type) return true;
    if (document_find(holder_of(&lineage, "polygon"), "polygon") ||
        document_find(holder_of(&lineage, "polyline"), "polyline"))
        return fail_at(tiled->context, source, "this %s is a polygon; draw it as a rectangle", object.type);
    TRY(measure(tiled, layer, &lineage, &bounds));
    if (!snap(bounds.low.x, bounds.high.x, tiled->map->columns, &object.box.x, &object.box.width) ||
        !snap(bounds.low.y, bounds.high.y, tiled->map->rows, &object.box.y, &object.box.height))
        return fail_at(tiled->context, source,
                       "this %s, at tile %s,%s, is outside the map of %d x %d; move or delete it", object.type,
                       number_text(floor(bounds.low.x)).text, number_text(floor(bounds.low.y)).text,
                       tiled->map->columns, tiled->map->rows);
    if (tile_object_is(&object, "key") || tile_object_is(&object, "gate")) {
        object.name = tiled_text(source, "name");
        if (!*object.name) object.name = tiled_text(lineage.pattern, "name");
    }
    const document *id = tiled_property(source, "mapwright_id");
    object.id = id && id->kind == DOCUMENT_SCALAR ? id->text
                                                  : text_format(tiled->arena, "object%s", tiled_text(source, "id"));
    return object.id && LIST_PUSH(tiled->arena, reader->objects, object);
}

bool tiled_read_objects(tiled_reader *tiled) {
    object_reader reader = {.tiled = tiled};
    TRY(LIST_RESERVE(tiled->arena, reader.objects, 1));
    for (size_t i = 0; i < tiled->object_layers.count; i++) {
        const tiled_layer *layer = &tiled->object_layers.items[i];
        const document *objects;
        TRY(tiled_list(tiled->context, layer->source, "objects", &objects));
        for (size_t k = 0; k < objects->children.count; k++)
            TRY(read_object(&reader, layer, objects->children.items[k]));
    }
    tiled->map->objects = reader.objects.items, tiled->map->object_count = reader.objects.count;
    return true;
}
