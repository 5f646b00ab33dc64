/* A level as a PNG: scene, look, paint, encode. */
#include "formats/picture/picture.h"

#include "formats/formats.h"
#include "formats/picture/fall.h"
#include "formats/picture/lattice_marks.h"
#include "formats/picture/paint.h"
#include "formats/picture/pins.h"
#include "formats/picture/plinth.h"

#include <string.h>

enum { SMALLEST_PICTURE = 16, LARGEST_PICTURE = 8192 };

bool picture_check_options(context *context, const mw_output *options, const char *path) {
    if (options->view != MW_VIEW_TOP && options->view != MW_VIEW_ISO)
        return fail(context, MW_ERROR_USAGE, "%s: there is no view %d; use MW_VIEW_TOP or MW_VIEW_ISO", path,
                    (int)options->view);
    if (options->picture_size < SMALLEST_PICTURE || options->picture_size > LARGEST_PICTURE)
        return fail(context, MW_ERROR_USAGE, "%s: a picture size of %u is out of range; use %d to %d pixels", path,
                    options->picture_size, SMALLEST_PICTURE, LARGEST_PICTURE);
    return true;
}

static bool encode_rows(void *encoder, const uint8_t *pixels, uint32_t row_count) {
    return png_encoder_add_rows(encoder, pixels, row_count);
}

bool picture_encode(arena *arena, const look *look, sink *sink) {
    png_encoder *encoder = png_encoder_open(arena, sink, look->camera.width, look->camera.height, PIXELS_RGB8);
    return encoder && paint(arena, look, encode_rows, encoder);
}

/* The level without the pieces that show its ground and its sea, which a map draws in its own way. */
static bool leave_out_ground(arena *arena, mw_level *level) {
    mw_piece *kept;
    size_t count = 0;
    TRY(ALLOCATE_RAW(arena, kept, level->piece_count));
    for (const mw_piece *piece = level->pieces; piece && piece < level->pieces + level->piece_count; piece++)
        if (strcmp(piece->kind, "terrain") != 0 && strcmp(piece->id, "sea") != 0) kept[count++] = *piece;
    level->pieces = kept, level->piece_count = count;
    return true;
}

static bool draw(arena *arena, const mw_level *level, const mw_output *options, sink *sink) {
    const mw_height_field *field = level->height_field;
    bool is_top = options->view == MW_VIEW_TOP, is_map = is_top && field && field->heights;
    int32_t side = (int32_t)options->picture_size;
    mw_level shown = *level;
    scene *scene;
    look look;
    if (is_top && level->roads)
        return look_streets(arena, level, side, &look) && picture_encode(arena, &look, sink);
    if (fall_is_level(level))
        return (is_top ? look_down_fall : look_along_fall)(arena, level, side, &look) &&
               picture_encode(arena, &look, sink);
    if (is_map) TRY(leave_out_ground(arena, &shown));
    if (!is_top && field && field->heights) TRY(plinth_add(arena, &shown));
    TRY(ALLOCATE_RAW(arena, scene, 1) && scene_make(arena, &shown, !is_top || is_map, scene));
    TRY(is_map ? look_map(arena, scene, field, side, &look)
               : (is_top ? look_top : look_iso)(arena, scene, side, &look));
    if (level->roads) look.is_crowded = true, look.outline = 0.25;
    if (field && strcmp(field->stage, "lattice") == 0)
        TRY(lattice_marks_add(&look.overlay, scene, &look.camera, field));
    TRY(pins_add(&look.overlay, scene, &look.camera));
    return picture_encode(arena, &look, sink);
}

bool picture_write(output_set *set, const mw_level *level, const char *path) {
    if (level->tile_map && set->options.view == MW_VIEW_TOP)
        return tile_picture_write(set, level->tile_map, NULL, path);
    context *context = set->arena.context;
    TRY(picture_check_options(context, &set->options, path));
    sink *sink = output_set_open(set, path);
    TRY(sink);
    arena scratch = arena_make(context);
    bool drawn = draw(&scratch, level, &set->options, sink);
    arena_free(&scratch);
    if (context->error.status == MW_ERROR_INPUT) context_prefix(context, "%s: ", path);
    return drawn;
}
