#include "api/api.h"

#include "base/text.h"
#include "formats/lattice_text.h"
#include "generators/saved_level.h"

typedef struct format {
    const char *extension;
    uint32_t parts;
    bool (*write)(output_set *set, const mw_level *level, const char *path);
} format;

#define VISIBLE_PARTS (MW_PART_MESHES | MW_PART_CHUNKS | MW_PART_SCATTER)
#define SCENE_PARTS (VISIBLE_PARTS | MW_PART_COLLIDERS | MW_PART_BONES | MW_PART_NAVMESH)

static bool text_write(output_set *set, const mw_level *level, const char *path) {
    return level->tile_map ? tile_text_write(set, level->tile_map, NULL, path)
                           : lattice_text_write(set, level, path);
}

static const format formats[] = {
    {".glb", SCENE_PARTS, glb_write},
    {".gltf", SCENE_PARTS, gltf_write},
    {".obj", VISIBLE_PARTS, obj_write},
    {".json", 0, saved_level_write},
    {".csv", 0, lattice_text_write},
    {".txt", 0, text_write},
    {".tmx", 0, tmx_write},
    {".tmj", 0, tmj_write},
    {".r16", MW_PART_HEIGHTS, r16_write},
    {".raw", MW_PART_HEIGHTS, r16_write},
    {".height.png", MW_PART_HEIGHTS, height_png_write}, /* before the plain .png, which would match too */
    {".splat.png", MW_PART_LAYERS, splat_png_write},
    {".png", VISIBLE_PARTS | MW_PART_HEIGHTS | MW_PART_COLORS, picture_write},
    {".xodr", MW_PART_ROADS, opendrive_write},
    {".navmesh", MW_PART_NAVMESH, detour_write},
};

static const format *find_format(context *context, const char *path) {
    char known[128] = "";
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (text_ends_loosely(path, formats[i].extension)) return &formats[i];
        text_append(known, sizeof known, " %s", formats[i].extension);
    }
    context_record(context, MW_ERROR_USAGE, "%s: the extension picks the format; use one of%s", path, known);
    return NULL;
}

mw_status mw_output_parts(const char *path, uint32_t *parts, mw_error *error) {
    context context;
    if (context_init(&context, NULL) && REQUIRE(&context, path) && REQUIRE(&context, parts)) {
        const format *format = find_format(&context, path);
        *parts = format ? format->parts : 0;
    }
    return context_finish(&context, error);
}

bool api_write_level(output_set *set, const mw_level *level, const char *const *paths, size_t path_count) {
    context *context = set->arena.context;
    const mw_recipe *recipe = ((const struct level *)level)->recipe;
    context->call.reader = recipe->reader; /* it decides how a saved level writes the assets' paths */
    for (size_t i = 0; i < path_count; i++) {
        const format *format = REQUIRE(context, paths[i]) ? find_format(context, paths[i]) : NULL;
        TRY(format && progress(context, "writing", (double)i / (double)path_count) &&
            format->write(set, level, paths[i]));
    }
    return progress(context, "writing", 1) && output_set_spare(set, &recipe->assets);
}

mw_status mw_level_write(const mw_level *level, const char *const *paths, size_t path_count,
                         const mw_output *output, const mw_call *call, mw_error *error) {
    context context;
    if (context_init(&context, call) && REQUIRE(&context, level) && (path_count == 0 || REQUIRE(&context, paths))) {
        output_set set;
        if (output_set_init(&set, &context, output)) api_write_level(&set, level, paths, path_count);
        output_set_finish(&set);
    }
    return context_finish(&context, error);
}

static bool write_report(output_set *set, const mw_report *report, const char *path) {
    context *context = set->arena.context;
    TRY(REQUIRE(context, path));
    if (!report->tile_map)
        return fail(context, MW_ERROR_USAGE, "%s: only the check of a tile map can be drawn", path);
    if (text_ends_loosely(path, ".png")) return tile_picture_write(set, report->tile_map, report, path);
    if (text_ends_loosely(path, ".txt")) return tile_text_write(set, report->tile_map, report, path);
    return fail(context, MW_ERROR_USAGE, "%s: a checked map is drawn as a .png or a .txt; use one of those", path);
}

mw_status mw_report_write(const mw_report *report, const char *const *paths, size_t path_count,
                          const mw_output *output, const mw_call *call, mw_error *error) {
    context context;
    if (context_init(&context, call) && REQUIRE(&context, report) &&
        (path_count == 0 || REQUIRE(&context, paths))) {
        output_set set;
        bool is_sound = output_set_init(&set, &context, output);
        for (size_t i = 0; is_sound && i < path_count; i++) is_sound = write_report(&set, report, paths[i]);
        output_set_finish(&set);
    }
    return context_finish(&context, error);
}
