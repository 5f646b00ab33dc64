/* A tile map as a PNG: the far wall, the tiles, the light of lava and objects, and the marks over them. */
#include "formats/picture/picture.h"

#include "formats/formats.h"
#include "formats/png.h"
#include "formats/tile_picture/art.h"
#include "formats/tile_picture/marks.h"

enum { BAND_ROWS = 32, LARGEST_TILE = 256, WALL_TILES = 9, LARGEST_WALL = 640, LIGHT_REACH = 3 };

typedef struct tile_light {
    float glow[3];
    float openness; /* the share of air round the tile */
} tile_light;

typedef struct tile_painter {
    arena *arena;
    tile_canvas canvas;
    tileset tileset;
    int32_t tile_side, wall_side;
    uint8_t *tile_pixels[TILESET_COUNT]; /* each is drawn when it is first needed */
    uint8_t *wall;
    tile_light *lights;
} tile_painter;

/* A strip of the outside's rock frames the map. */
static void fit(tile_canvas *canvas, int32_t longer_side) {
    const double margin = 0.75;
    double columns = canvas->map->columns + 2 * margin, rows = canvas->map->rows + 2 * margin;
    canvas->scale = longer_side / greater(columns, rows);
    canvas->width = (int32_t)greater(columns * canvas->scale + 0.5, 1);
    canvas->height = (int32_t)greater(rows * canvas->scale + 0.5, 1);
    canvas->origin = (vec2){margin * canvas->scale, margin * canvas->scale};
}

static tile_light *light_of(const tile_painter *painter, int32_t x, int32_t y) {
    const mw_tile_map *map = painter->canvas.map;
    x = x < 0 ? 0 : x < map->columns ? x : map->columns - 1;
    y = y < 0 ? 0 : y < map->rows ? y : map->rows - 1;
    return &painter->lights[(size_t)y * (size_t)map->columns + (size_t)x];
}

static void shine(tile_painter *painter, int32_t x, int32_t y, uint32_t hex, double strength) {
    const mw_tile_map *map = painter->canvas.map;
    vec3 colour = colour_from_hex(&painter->canvas.colours, hex);
    for (int32_t row = y - LIGHT_REACH; row <= y + LIGHT_REACH; row++) {
        for (int32_t column = x - LIGHT_REACH; column <= x + LIGHT_REACH; column++) {
            if (column < 0 || row < 0 || column >= map->columns || row >= map->rows) continue;
            double down = row > y ? 1.8 * (row - y) : row - y; /* there is mostly rock below */
            double distance = sqrt((column - x) * (column - x) + down * down);
            double share = greater(1 - distance / (LIGHT_REACH + 0.8), 0);
            for (int channel = 0; channel < 3; channel++)
                light_of(painter, column, row)->glow[channel] +=
                    (float)(vec3_axis(colour, channel) * strength * share * share);
        }
    }
}

static bool light_up(tile_painter *painter) {
    const mw_tile_map *map = painter->canvas.map;
    TRY(ALLOCATE(painter->arena, painter->lights, (size_t)map->columns * (size_t)map->rows));
    for (int32_t y = 0; y < map->rows; y++) {
        for (int32_t x = 0; x < map->columns; x++) {
            if (tile_map_at(map, x, y) == MW_TILE_LAVA) shine(painter, x, y, 0xff7a1f, 0.6);
            for (int32_t i = 0; i < 9; i++)
                if (tile_map_at(map, x + i % 3 - 1, y + i / 3 - 1) != MW_TILE_SOLID)
                    light_of(painter, x, y)->openness += i == 4 ? 0.36f : 0.08f;
        }
    }
    for (size_t i = 0; i < map->object_count; i++) {
        mw_tile_box box = map->objects[i].box;
        shine(painter, box.x + box.width / 2, box.y + box.height / 2, marks_object_colour(&painter->canvas, i),
              0.45);
    }
    return true;
}

/* Between the middles of the four nearest tiles. */
static vec3 glow_between(const tile_painter *painter, double x, double y, double *openness) {
    double left = floor(x - 0.5), top = floor(y - 0.5), across = x - 0.5 - left, down = y - 0.5 - top;
    vec3 glow = {0};
    *openness = 0;
    for (int32_t i = 0; i < 4; i++) {
        const tile_light *light = light_of(painter, (int32_t)left + i % 2, (int32_t)top + i / 2);
        double weight = (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down);
        glow = vec3_add_scaled(glow, vec3_from_floats(light->glow), weight);
        *openness += light->openness * weight;
    }
    return glow;
}

static bool find_tile_pixels(tile_painter *painter, int32_t index, const uint8_t **pixels) {
    size_t stride = 4 * (size_t)painter->tile_side;
    if (index >= 0 && !painter->tile_pixels[index]) {
        TRY(ALLOCATE_RAW(painter->arena, painter->tile_pixels[index], stride * (size_t)painter->tile_side));
        art_draw_tile(&painter->tileset.looks[index], painter->tile_side, painter->tile_pixels[index], stride);
    }
    *pixels = index < 0 ? NULL : painter->tile_pixels[index];
    return true;
}

/* Which of `side` pixels a place falls in, in a pattern that repeats at each whole number. */
static size_t pixel_within(double place, int32_t side) {
    return (size_t)lesser((place - floor(place)) * side, side - 1);
}

static vec3 far_wall_at(const tile_painter *painter, double x, double y, vec3 glow, double openness) {
    size_t column = pixel_within(x / WALL_TILES, painter->wall_side),
           row = pixel_within(y / WALL_TILES, painter->wall_side);
    /* Warm light on a blue wall would look pink. */
    vec3 unlit = vec3_scale(colour_from_hex(&painter->canvas.colours, CAVE_AIR_COLOUR), 1 / (1 + 3 * glow.x));
    vec3 colour = vec3_add_scaled(unlit, glow, 0.17);
    double brightness = painter->wall[row * (size_t)painter->wall_side + column] / 128.0;
    return vec3_scale(colour, brightness * mix(0.3, 1.9, openness * openness));
}

static bool paint_row(tile_painter *painter, int32_t row, vec3 *pixels) {
    const tile_canvas *canvas = &painter->canvas;
    const float *linear = canvas->colours.linear;
    double y = (row + 0.5 - canvas->origin.y) / canvas->scale;
    size_t row_start = pixel_within(y, painter->tile_side) * (size_t)painter->tile_side;
    int32_t column = INT32_MIN, index = -1;
    const uint8_t *tile = NULL;
    for (int32_t i = 0; i < canvas->width; i++) {
        double x = (i + 0.5 - canvas->origin.x) / canvas->scale, openness;
        if (column != (int32_t)floor(x)) {
            column = (int32_t)floor(x);
            index = tileset_choose(&painter->tileset, canvas->map, column, (int32_t)floor(y));
            TRY(find_tile_pixels(painter, index, &tile));
        }
        vec3 glow = glow_between(painter, x, y, &openness);
        pixels[i] = far_wall_at(painter, x, y, glow, openness);
        if (!tile) continue;
        const uint8_t *ink = tile + 4 * (row_start + pixel_within(x, painter->tile_side));
        vec3 colour = {linear[ink[0]], linear[ink[1]], linear[ink[2]]};
        if (painter->tileset.looks[index].kind != MW_TILE_LAVA)
            colour = vec3_add_scaled(colour, glow, 0.025 + 0.9 * lesser(colour.x, 0.2));
        double cover = ink[3] / 255.0;
        pixels[i] = vec3_mix(pixels[i], colour, cover * cover);
    }
    return true;
}

static bool paint_bands(tile_painter *painter, sink *sink) {
    const tile_canvas *canvas = &painter->canvas;
    size_t width = (size_t)canvas->width;
    png_encoder *encoder =
        png_encoder_open(painter->arena, sink, (uint32_t)width, (uint32_t)canvas->height, PIXELS_RGB8);
    vec3 *band;
    uint8_t *encoded;
    TRY(encoder && ALLOCATE_RAW(painter->arena, band, BAND_ROWS * width) &&
        ALLOCATE_RAW(painter->arena, encoded, width * 3 * BAND_ROWS));
    for (int32_t top = 0; top < canvas->height; top += BAND_ROWS) {
        int32_t rows = canvas->height - top < BAND_ROWS ? canvas->height - top : BAND_ROWS;
        for (int32_t row = 0; row < rows; row++) TRY(paint_row(painter, top + row, band + (size_t)row * width));
        overlay_draw(&canvas->overlay, top, top + rows, canvas->width, band);
        for (size_t i = 0; i < (size_t)rows * width; i++)
            for (int channel = 0; channel < 3; channel++)
                encoded[3 * i + (size_t)channel] =
                    colour_encode(&canvas->colours, vec3_axis(band[i], channel), 0.5f);
        TRY(png_encoder_add_rows(encoder, encoded, (uint32_t)rows) &&
            progress(painter->arena->context, "draw tiles", (double)top / canvas->height));
    }
    return true;
}

static bool draw(arena *arena, const mw_tile_map *map, const mw_report *report, const mw_output *options,
                 sink *sink) {
    tile_painter *painter;
    TRY(ALLOCATE(arena, painter, 1));
    tile_canvas *canvas = &painter->canvas;
    painter->arena = canvas->overlay.arena = arena;
    canvas->map = map;
    canvas->lock_colours = tile_map_colour_locks(arena, map);
    colour_tables_fill(&canvas->colours);
    tileset_fill(&painter->tileset);
    fit(canvas, (int32_t)options->picture_size);
    painter->tile_side = (int32_t)lesser(ceil(canvas->scale), LARGEST_TILE);
    painter->wall_side = (int32_t)lesser(ceil(WALL_TILES * canvas->scale), LARGEST_WALL);
    TRY(canvas->lock_colours &&
        ALLOCATE_RAW(arena, painter->wall, (size_t)painter->wall_side * (size_t)painter->wall_side));
    art_draw_far_wall(painter->wall_side, painter->wall);
    return light_up(painter) && marks_add(canvas, options->overlays, report) && paint_bands(painter, sink);
}

bool tile_picture_write(output_set *set, const mw_tile_map *map, const mw_report *report, const char *path) {
    TRY(picture_check_options(set->arena.context, &set->options, path));
    sink *sink = output_set_open(set, path);
    TRY(sink);
    arena scratch = arena_make(set->arena.context);
    bool is_drawn = draw(&scratch, map, report, &set->options, sink);
    arena_free(&scratch);
    return is_drawn;
}
