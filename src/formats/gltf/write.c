/* The two containers of glTF: one .glb, or a .gltf with its buffer and images beside it. */
#include "formats/formats.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/export.h"
#include "formats/gltf/write_json.h"

#include <string.h>

enum { GLB_VERSION = 2, GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

typedef struct document {
    gltf_layout layout;
    const char *buffer_uri; /* both NULL in a .glb */
    const char **image_uris;
} document;

bool gltf_put_asset(json_writer *json, arena *arena) {
    const char *generator =
        text_format(arena, "Mapwright %d.%d.%d", MW_VERSION_MAJOR, MW_VERSION_MINOR, MW_VERSION_PATCH);
    TRY(generator);
    json_open_object(json, "asset");
    json_put_text(json, "version", "2.0");
    json_put_text(json, "generator", generator);
    json_close_object(json);
    return true;
}

static bool write_json(const document *document, sink *sink) {
    const gltf_layout *layout = &document->layout;
    json_writer json = {.sink = sink, .indented_depth = layout->embeds_images ? 0 : 2};
    json_open_object(&json, NULL);
    TRY(gltf_put_asset(&json, layout->arena));
    TRY(gltf_put_scene(&json, layout) && gltf_put_materials(&json, layout, document->image_uris) &&
        gltf_put_geometry(&json, layout, document->buffer_uri));
    json_close_object(&json);
    return sink_is_sound(sink);
}

static bool count_bytes(void *total, const char *path, const void *data, size_t size) {
    (void)path, (void)data;
    *(uint64_t *)total += size;
    return true;
}

/* A .glb states the length of its JSON first. Writing it twice spares holding it, which can take 100 MB. */
static bool measure_json(const document *document, uint64_t *size) {
    mw_output options;
    mw_output_init(&options);
    options.write = count_bytes, options.user = size;
    *size = 0;
    output_set counter;
    if (output_set_init(&counter, document->layout.arena->context, &options)) {
        sink *sink = output_set_open(&counter, "");
        if (sink) write_json(document, sink);
    }
    return output_set_finish(&counter);
}

static void write_word(sink *sink, uint64_t value) {
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16), (uint8_t)(value >> 24)};
    sink_write(sink, bytes, sizeof bytes);
}

/* Writes all that comes before the JSON. NULL on failure. */
static sink *open_binary(output_set *set, uint64_t json_size, uint64_t buffer_size, const char *path) {
    uint64_t size = GLB_HEADER_SIZE + CHUNK_HEADER_SIZE + layout_padded(json_size) +
                    (buffer_size > 0 ? CHUNK_HEADER_SIZE + buffer_size : 0);
    if (size > UINT32_MAX) {
        context_record(
            set->arena.context, MW_ERROR_USAGE,
            "%s: the level takes %s GiB, and a .glb holds at most 4; write a .gltf, or make the level smaller",
            path, number_rounded((double)size / (1 << 30)).text);
        return NULL;
    }
    sink *sink = output_set_open(set, path);
    if (!sink) return NULL;
    sink_text(sink, "glTF");
    write_word(sink, GLB_VERSION);
    write_word(sink, size);
    write_word(sink, layout_padded(json_size));
    sink_text(sink, "JSON");
    return sink;
}

/* Writes all that comes between the JSON and the buffer. */
static void end_json(sink *sink, uint64_t json_size, uint64_t buffer_size) {
    sink_write(sink, "   ", (size_t)(layout_padded(json_size) - json_size));
    if (buffer_size == 0) return;
    write_word(sink, buffer_size);
    sink_write(sink, "BIN\0", 4);
}

static bool write_binary(output_set *set, arena *scratch, const mw_level *level, const char *path) {
    document document = {0};
    uint64_t json_size;
    TRY(layout_make(scratch, level, &set->options, true, &document.layout) && measure_json(&document, &json_size));
    sink *sink = open_binary(set, json_size, document.layout.buffer_size, path);
    TRY(sink && write_json(&document, sink));
    end_json(sink, json_size, document.layout.buffer_size);
    return layout_write_buffer(&document.layout, sink);
}

bool glb_write_chunks(output_set *set, bytes json, bytes buffer, const char *path) {
    sink *sink = open_binary(set, json.size, buffer.size, path);
    TRY(sink);
    sink_write(sink, json.data, json.size);
    end_json(sink, json.size, buffer.size);
    sink_write(sink, buffer.data, buffer.size);
    return sink_is_sound(sink);
}

static const char *percent_encoded(arena *arena, const char *name) {
    static const char unreserved[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
    sink *uri = sink_in_memory(arena);
    if (!uri) return NULL;
    for (; *name; name++) {
        if (strchr(unreserved, *name))
            sink_write(uri, name, 1);
        else
            sink_format(uri, "%%%02X", (unsigned char)*name);
    }
    bytes contents;
    return sink_contents(uri, &contents) ? (const char *)contents.data : NULL;
}

static bool write_separate(output_set *set, arena *scratch, const mw_level *level, const char *path) {
    document document = {0};
    TRY(layout_make(scratch, level, &set->options, false, &document.layout));
    /* Opened first, so that a bad folder is reported with the name that the user gave. */
    sink *json = output_set_open(set, path);
    TRY(json && ALLOCATE(scratch, document.image_uris, level->image_count));
    for (size_t i = 0; i < level->image_count; i++) {
        document.image_uris[i] = export_image(set, &level->images[i], path);
        TRY(document.image_uris[i]);
    }
    if (document.layout.buffer_size > 0) {
        const char *buffer_path = export_companion_path(scratch, path, ".bin");
        sink *buffer = buffer_path ? output_set_open(set, buffer_path) : NULL;
        TRY(buffer && layout_write_buffer(&document.layout, buffer));
        document.buffer_uri = percent_encoded(scratch, path_name(buffer_path));
        TRY(document.buffer_uri);
    }
    return write_json(&document, json);
}

bool glb_write(output_set *set, const mw_level *level, const char *path) {
    arena scratch = arena_make(set->arena.context);
    bool is_written = write_binary(set, &scratch, level, path);
    arena_free(&scratch);
    return is_written;
}

bool gltf_write(output_set *set, const mw_level *level, const char *path) {
    arena scratch = arena_make(set->arena.context);
    bool is_written = write_separate(set, &scratch, level, path);
    arena_free(&scratch);
    return is_written;
}
