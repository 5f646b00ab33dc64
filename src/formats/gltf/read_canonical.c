/* JSON with sorted keys, no spaces and one spelling for each number, so that equal values give equal text. */
#include "formats/gltf/read.h"

#include "base/json_writer.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 32 };

typedef struct canonical_writer {
    gltf_reader *reader;
    const gltf_item *item;
    json_writer json;
} canonical_writer;

static bool put_value(canonical_writer *writer, const char *key, json_t *value);

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool put_object(canonical_writer *writer, const char *key, json_t *object) {
    const char **keys;
    size_t count = 0;
    TRY(ALLOCATE(&writer->reader->scratch, keys, json_object_size(object)));
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (!json_is_null(json_object_iter_value(at))) keys[count++] = json_object_iter_key(at);
    qsort(keys, count, sizeof *keys, compare_keys);
    json_open_object(&writer->json, key);
    for (size_t i = 0; i < count; i++) TRY(put_value(writer, keys[i], json_object_get(object, keys[i])));
    json_close_object(&writer->json);
    return true;
}

static bool put_value(canonical_writer *writer, const char *key, json_t *value) {
    if (writer->json.depth > DEEPEST)
        return gltf_malformed(writer->reader, writer->item, NULL, "is nested more than %d levels deep", DEEPEST);
    if (json_is_object(value)) return put_object(writer, key, value);
    if (json_is_array(value)) {
        json_open_array(&writer->json, key);
        for (size_t i = 0; i < json_array_size(value); i++) TRY(put_value(writer, NULL, json_array_get(value, i)));
        json_close_array(&writer->json);
    } else if (json_is_string(value)) {
        json_put_text(&writer->json, key, json_string_value(value));
    } else if (json_is_number(value)) {
        double number = json_number_value(value);
        if (number == floor(number) && fabs(number) < 0x1p53)
            json_put_integer(&writer->json, key, (int64_t)number);
        else
            json_put_number(&writer->json, key, number);
    } else {
        json_put_raw(&writer->json, key, json_is_null(value) ? "null" : json_is_true(value) ? "true" : "false");
    }
    return true;
}

bool gltf_canonical_text(gltf_reader *reader, const gltf_item *item, const char **text) {
    canonical_writer writer = {reader, item, {.sink = sink_in_memory(&reader->scratch)}};
    bytes contents;
    TRY(writer.json.sink && put_value(&writer, NULL, item->json) && sink_contents(writer.json.sink, &contents));
    *text = (const char *)contents.data;
    return true;
}
