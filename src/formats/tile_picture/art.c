/* Each tile is a function of the place in it, from 0 to 1 rightward and downward. Colours are mixed in sRGB, as a
 * painter's would be. */
#include "formats/tile_picture/art.h"

#include "base/maths.h"

enum { DEEP_ROCK = 0x0d0b14, MOST_STONES = 100 };

typedef struct ink {
    vec3 colour; /* from 0 to 255 */
    double cover;
} ink;

typedef struct stone {
    double x, y, tone;
} stone;

typedef struct stonework {
    stone stones[MOST_STONES];
    size_t count;
} stonework;

/* What a place on a stone is like. */
typedef struct stone_spot {
    double tone;
    double inset; /* from the nearest crack */
    double light; /* from -1 to 1: how far the bevel at that crack faces the upper left */
} stone_spot;

typedef struct brush {
    const tile_look *look;
    stonework stonework;
    double pixel;
} brush;

static vec3 rgb(uint32_t hex) {
    return (vec3){hex >> 16, hex >> 8 & 255, hex & 255};
}

static vec3 gradient(const uint32_t *stops, size_t count, double share) {
    double place = clamp(share, 0, 0.9999) * (double)(count - 1);
    size_t below = (size_t)place;
    return vec3_mix(rgb(stops[below]), rgb(stops[below + 1]), place - (double)below);
}

static double span(double x, double y) {
    return sqrt(x * x + y * y);
}

/* The share of a pixel that lies inside an edge, from its centre's distance inside. */
static double inside(const brush *brush, double distance) {
    return clamp(distance / brush->pixel + 0.5, 0, 1);
}

/* ---- Stones ---- */

/* The stones on a tile's border are the same in every variant, so that any two tiles fit together. */
static void lay_stones(stonework *work, int32_t across, int32_t variant, double jitter) {
    work->count = 0;
    for (int32_t row = -1; row <= across + 1; row++) {
        for (int32_t column = -1; column <= across + 1; column++) {
            int32_t x = (column + across) % across, y = (row + across) % across, place = 1 + y * across + x;
            int32_t own = x > 0 && y > 0 ? variant + 1 : 0;
            if (own && tile_chance(place, own, 3) < 0.3) continue;
            work->stones[work->count++] =
                (stone){(column + jitter * (tile_chance(place, own, 0) - 0.5)) / across,
                        (row + jitter * (tile_chance(place, own, 1) - 0.5)) / across,
                        own ? tile_chance(place, own, 2) : 0.25 + 0.5 * tile_chance(place, 0, 2)};
        }
    }
}

static stone_spot stone_at(const stonework *work, double x, double y) {
    const stone *first = work->stones, *second = work->stones;
    double nearest = INFINITY, next = INFINITY;
    for (const stone *stone = work->stones; stone < work->stones + work->count; stone++) {
        double square = (stone->x - x) * (stone->x - x) + (stone->y - y) * (stone->y - y);
        if (square < nearest)
            next = nearest, second = first, nearest = square, first = stone;
        else if (square < next)
            next = square, second = stone;
    }
    double across = second->x - first->x, down = second->y - first->y, apart = span(across, down);
    return (stone_spot){first->tone, (sqrt(next) - sqrt(nearest)) / 2, (-0.5 * across - 0.86 * down) / apart};
}

/* ---- Rock ---- */

/* How far the place is from the air, up to 1. `upward` is how far that surface faces up. */
static double rock_depth(uint32_t joins, double x, double y, double *upward) {
    static const uint32_t corners[4][3] = {{JOIN_LEFT, JOIN_UP, JOIN_UP_LEFT},
                                           {JOIN_RIGHT, JOIN_UP, JOIN_UP_RIGHT},
                                           {JOIN_LEFT, JOIN_DOWN, JOIN_DOWN_LEFT},
                                           {JOIN_RIGHT, JOIN_DOWN, JOIN_DOWN_RIGHT}};
    const double radius = 0.3;
    double least = 1;
    *upward = 0;
    for (int i = 0; i < 4; i++) {
        double across = i & 1 ? 1 - x : x, along = i & 2 ? 1 - y : y, depth = 1, facing = 0;
        bool has_wall = !(joins & corners[i][0]), has_floor = !(joins & corners[i][1]);
        if (has_wall && has_floor && across < radius && along < radius) {
            depth = radius - span(radius - across, radius - along);
            facing = (radius - along) / (radius - depth);
        } else if (has_floor && (!has_wall || along < across)) {
            depth = along, facing = 1;
        } else if (has_wall) {
            depth = across;
        } else if (!(joins & corners[i][2])) {
            depth = span(across, along), facing = along / depth;
        }
        if (depth < least) least = depth, *upward = i & 2 ? -facing : facing;
    }
    return least;
}

static vec3 add_moss(const brush *brush, vec3 colour, double x, double depth, double upward) {
    static const uint32_t greens[] = {0xa6e88f, 0x55b878, 0x2a7d68};
    double sway = sine(PI * x) * sine(2 * PI * (1.5 * x + tile_chance(brush->look->variant, 0, 7)));
    double thickness = (0.16 + 0.025 * sine(6 * PI * x) + 0.05 * sway) * smooth_ramp(upward, 0.15, 0.85);
    colour = vec3_scale(colour, 1 - 0.35 * inside(brush, 1.3 * thickness - depth));
    return vec3_mix(colour, gradient(greens, COUNT_OF(greens), depth / 0.2), inside(brush, thickness - depth));
}

static vec3 add_crystals(const brush *brush, vec3 colour, double x, double y) {
    int32_t variant = brush->look->variant;
    vec3 tint = rgb(variant % 2 ? 0x6a4fb0 : 0x2f7f96);
    colour = vec3_mix(colour, tint, 0.2 * smooth_ramp(span(x - 0.5, y - 0.5), 0.5, 0));
    for (int32_t i = 0; i < 3; i++) {
        double across = x - (0.33 + 0.17 * i), down = y - mix(0.35, 0.65, tile_chance(variant, i, 8));
        double size = i == variant % 3 ? 0.1 : 0.06;
        colour = vec3_mix(colour, vec3_scale(tint, across < 0 ? 0.95 : 0.6),
                          inside(brush, size - fabs(across) - 0.55 * fabs(down)));
    }
    return colour;
}

static ink draw_rock(const brush *brush, double x, double y) {
    static const uint32_t shades[] = {0xb39a94, 0x86707d, 0x5b4b63, 0x372d47, 0x1c172a, DEEP_ROCK};
    stone_spot spot = stone_at(&brush->stonework, x, y);
    double upward, depth = rock_depth(brush->look->joins, x, y, &upward);
    double crack = 1 - smooth_ramp(spot.inset, 0, 0.03), bevel = 1 - smooth_ramp(spot.inset, 0.015, 0.075);
    double shade = 0.02 + 0.92 * smooth_ramp(depth, -0.3, 1.05) - 0.05 * upward * (1 - depth);
    shade += (0.3 * (0.5 - spot.tone) - 0.15 * bevel * spot.light + 0.3 * crack) * mix(1, 0.2, depth);
    vec3 colour = gradient(shades, COUNT_OF(shades), shade);
    if (brush->look->has_crystals) colour = add_crystals(brush, colour, x, y);

    /* Stones bulge from walls and ceilings, and moss evens out the floors. */
    double edge = depth - 0.06 * (1 - smooth_ramp(spot.inset, 0, 0.08)) * (1 - smooth_ramp(upward, 0.2, 0.8));
    colour = vec3_mix(colour, rgb(0x241c30), 0.75 * inside(brush, 0.03 - edge));
    if (upward > 0.15 && depth < 0.35) colour = add_moss(brush, colour, x, depth, upward);
    return (ink){colour, inside(brush, edge)};
}

/* ---- Hazards ---- */

static ink draw_lava(const brush *brush, double x, double y) {
    static const uint32_t heats[] = {0xfff6c2, 0xffc93c, 0xff8a1e, 0xf4561a, 0xd1301c, 0x8f1a20};
    const double radius = 0.3;
    uint32_t joins = brush->look->joins;
    bool is_surface = !(joins & JOIN_UP);
    double side = lesser(joins & JOIN_LEFT ? 1 : x, joins & JOIN_RIGHT ? 1 : 1 - x),
           bed = joins & JOIN_DOWN ? 1 : 1 - y;
    double from_rock =
        side < radius && bed < radius ? radius - span(radius - side, radius - bed) : lesser(side, bed);
    double depth = is_surface ? y - 0.16 - 0.03 * sine(2 * PI * x) : 1;

    stone_spot spot = stone_at(&brush->stonework, x, y);
    double cool = 0.42 * smooth_ramp(depth, -0.05, 0.25) + 0.24 * smooth_ramp(depth, 0.2, 0.8) +
                  0.3 * smooth_ramp(from_rock, 0.25, 0);
    cool -= 0.17 * smooth_ramp(spot.inset, 0.06, 0) * smooth_ramp(depth, 0.1, 0.3);
    double bubble = span(x - mix(0.3, 0.7, brush->look->variant), y - mix(0.45, 0.6, brush->look->variant));
    cool -= 0.3 * inside(brush, 0.05 - bubble);
    vec3 colour = gradient(heats, COUNT_OF(heats), cool);
    colour = vec3_mix(rgb(0x3a1420), colour, inside(brush, from_rock - 0.02));
    double cover = inside(brush, depth);
    return cover > 0 ? (ink){colour, greater(cover, 0.55)}
                     : (ink){rgb(0xff9a2e), 0.55 * smooth_ramp(depth, -0.2, 0.02)};
}

static ink draw_spikes(const brush *brush, double x, double y) {
    double height = brush->look->joins & JOIN_UP ? y : 1 - y;
    int32_t spike = (int32_t)(3 * x);
    double tip = mix(0.62, 0.8, tile_chance(brush->look->variant, spike, 5)) + (spike == 1 ? 0.14 : 0);
    double across = x - (spike + 0.5) / 3, within = 0.175 * (1 - height / tip) - fabs(across);
    vec3 colour = vec3_mix(rgb(0xf2f5fc), rgb(0x8e9ab8), inside(brush, across));
    colour = vec3_mix(colour, rgb(0x4a4f6b), smooth_ramp(height, 0.4, -0.15));
    colour = vec3_mix(colour, rgb(across < 0 ? 0xff5f6b : 0xc42c48), smooth_ramp(height / tip, 0.45, 0.7));
    return (ink){colour, inside(brush, within)};
}

/* ---- Pixels ---- */

void art_draw_tile(const tile_look *look, int32_t side, uint8_t *pixels, size_t stride) {
    enum { FEWEST_SAMPLES_A_SIDE = 16 };
    ink (*draw)(const brush *, double, double) = look->kind == MW_TILE_SOLID  ? draw_rock
                                                 : look->kind == MW_TILE_LAVA ? draw_lava
                                                                              : draw_spikes;
    int32_t samples = (FEWEST_SAMPLES_A_SIDE + side - 1) / side;
    brush brush = {.look = look, .pixel = 1.0 / (side * samples)};
    lay_stones(&brush.stonework, 3, look->variant, 0.62);
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            ink sum = {0};
            for (int32_t i = 0; i < samples * samples; i++) {
                int32_t column = x * samples + i % samples, row = y * samples + i / samples;
                ink ink = draw(&brush, (column + 0.5) * brush.pixel, (row + 0.5) * brush.pixel);
                sum.colour = vec3_add_scaled(sum.colour, ink.colour, ink.cover), sum.cover += ink.cover;
            }
            uint8_t *pixel = pixels + (size_t)y * stride + 4 * (size_t)x;
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] = sum.cover > 0 ? (uint8_t)lround(vec3_axis(sum.colour, channel) / sum.cover) : 0;
            pixel[3] = (uint8_t)lround(255 * sum.cover / (samples * samples));
        }
    }
}

void art_draw_far_wall(int32_t side, uint8_t *brightness) {
    stonework stonework;
    lay_stones(&stonework, 7, 0, 0.8);
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            stone_spot spot = stone_at(&stonework, (x + 0.5) / side, (y + 0.5) / side);
            double bevel = smooth_ramp(spot.inset, 0.022, 0.004), crack = smooth_ramp(spot.inset, 0.007, 0);
            *brightness++ = (uint8_t)(128 + 44 * (spot.tone - 0.5) + 20 * bevel * spot.light - 30 * crack);
        }
    }
}
