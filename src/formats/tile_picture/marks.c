#include "formats/tile_picture/marks.h"

#include "formats/picture/font.h"

enum { DARK = 0x0a0912, WHITE = 0xffffff, START = 0x4be37a, GOAL = 0xff6ad9, GEM = 0x6fe9ff };
enum { ALARM = 0xff3b4a, WAY_TO_TRAP = 0xffe14d, ROOM = 0x9db4e0, OBSTACLE_ROOM = 0xffb057 };

/* A line with round ends, in tiles from the middle of an object's tile. */
typedef struct dab {
    double x0, y0, x1, y1, width, end_width;
    double shade; /* from -1 for black, through the object's colour, to 1 for white */
} dab;

static const dab player[] = {{-0.13, 0.3, -0.15, 0.41, 0.16, 0.16, -0.45},
                             {0.13, 0.3, 0.15, 0.41, 0.16, 0.16, -0.45},
                             {0, -0.12, 0, 0.07, 0.6, 0.62, 0},
                             {-0.05, -0.12, 0.15, -0.12, 0.27, 0.27, -0.97},
                             {-0.02, -0.14, -0.02, -0.1, 0.08, 0.08, 1},
                             {0.14, -0.14, 0.14, -0.1, 0.08, 0.08, 1}};
static const dab portal[] = {{0, -0.08, 0, 0.08, 0.82, 0.82, 0.4},  {0, -0.08, 0, 0.08, 0.68, 0.68, 0},
                             {0, -0.08, 0, 0.08, 0.52, 0.52, -0.8}, {0, 0, 0, -0.26, 0.13, 0.01, 1},
                             {0, 0, 0, 0.26, 0.13, 0.01, 1},        {0, 0, -0.2, 0, 0.13, 0.01, 1},
                             {0, 0, 0.2, 0, 0.13, 0.01, 1}};
static const dab key[] = {{-0.1, 0, 0.38, 0, 0.13, 0.13, 0},       {0.36, 0, 0.36, 0.18, 0.11, 0.11, 0},
                          {0.18, 0, 0.18, 0.15, 0.11, 0.11, 0},    {-0.22, 0, -0.22, 0, 0.46, 0.46, 0},
                          {-0.22, 0, -0.22, 0, 0.19, 0.19, -0.95}, {0.03, -0.025, 0.34, -0.025, 0.03, 0.03, 0.6}};
static const dab gem[] = {{0, 0, 0, -0.3, 0.36, 0.02, 0},
                          {0, 0, 0, 0.3, 0.36, 0.02, -0.4},
                          {0, -0.02, 0, -0.02, 0.3, 0.3, 0},
                          {-0.05, -0.03, -0.01, -0.17, 0.09, 0.02, 1}};
static const dab bars[] = {{-0.3, -0.46, -0.3, 0.46, 0.12, 0.12, -0.3}, {0, -0.46, 0, 0.46, 0.12, 0.12, -0.3},
                           {0.3, -0.46, 0.3, 0.46, 0.12, 0.12, -0.3},   {-0.44, -0.28, 0.44, -0.28, 0.12, 0.12, 0},
                           {-0.44, 0.28, 0.44, 0.28, 0.12, 0.12, 0},    {0, 0, 0, 0, 0.38, 0.38, 0.1},
                           {0, -0.04, 0, -0.04, 0.13, 0.13, -1},        {0, 0, 0, 0.08, 0.05, 0.08, -1}};
static const dab cross[] = {{-0.2, -0.2, 0.2, 0.2, 0.12, 0.12, 0}, {-0.2, 0.2, 0.2, -0.2, 0.12, 0.12, 0}};

static vec2 pixel_of(const tile_canvas *canvas, double x, double y) {
    return (vec2){canvas->origin.x + x * canvas->scale, canvas->origin.y + y * canvas->scale};
}

static pen pen_of(const tile_canvas *canvas, uint32_t colour, double width) {
    return (pen){colour_from_hex(&canvas->colours, colour), width};
}

/* On a large map, what matters is drawn larger than its tile, or it would not be found. */
static double legible_scale(const tile_canvas *canvas) {
    return greater(canvas->scale, greater(canvas->width, canvas->height) / 90);
}

/* All of its dark edge comes first, so that the dabs merge. */
static bool add_figure(tile_canvas *canvas, const dab *dabs, size_t count, vec2 at, double size, uint32_t hex) {
    vec3 colour = colour_from_hex(&canvas->colours, hex);
    for (size_t i = 0; i < 2 * count; i++) {
        const dab *dab = &dabs[i % count];
        double edge = i < count ? 0.08 : 0, shade = i < count ? -0.99 : dab->shade;
        vec3 shaded = shade < 0 ? vec3_scale(colour, 1 + shade) : vec3_mix(colour, (vec3){1, 1, 1}, shade);
        TRY(overlay_add_taper(&canvas->overlay, (pen){shaded, (dab->width + edge) * size},
                              (vec2){at.x + dab->x0 * size, at.y + dab->y0 * size},
                              (vec2){at.x + dab->x1 * size, at.y + dab->y1 * size},
                              (dab->end_width + edge) * size));
    }
    return true;
}

uint32_t marks_object_colour(const tile_canvas *canvas, size_t index) {
    const mw_tile_object *object = &canvas->map->objects[index];
    if (tile_object_is(object, "start")) return START;
    if (tile_object_is(object, "goal")) return GOAL;
    return tile_object_is(object, "collectible") ? GEM : lock_colours[canvas->lock_colours[index]].hex;
}

static bool add_object(tile_canvas *canvas, size_t index) {
    static const struct {
        const char *type;
        const dab *dabs;
        size_t count;
        bool must_stand_out;
    } figures[] = {{"start", player, COUNT_OF(player), true},
                   {"goal", portal, COUNT_OF(portal), true},
                   {"key", key, COUNT_OF(key), true},
                   {"gate", bars, COUNT_OF(bars), false},
                   {"collectible", gem, COUNT_OF(gem), false}};
    const mw_tile_object *object = &canvas->map->objects[index];
    size_t kind = 0;
    while (kind + 1 < COUNT_OF(figures) && !tile_object_is(object, figures[kind].type)) kind++;
    double size = figures[kind].must_stand_out ? legible_scale(canvas) : canvas->scale;
    for (int32_t y = object->box.y; y < object->box.y + object->box.height; y++)
        for (int32_t x = object->box.x; x < object->box.x + object->box.width; x++)
            TRY(add_figure(canvas, figures[kind].dabs, figures[kind].count, pixel_of(canvas, x + 0.5, y + 0.5),
                           size, marks_object_colour(canvas, index)));
    return true;
}

static bool add_frame(tile_canvas *canvas, mw_tile_box box, double inset, pen pen) {
    vec2 low = pixel_of(canvas, box.x + inset, box.y + inset);
    vec2 high = pixel_of(canvas, box.x + box.width - inset, box.y + box.height - inset);
    const vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    for (int i = 0; i < 4; i++) TRY(overlay_add_line(&canvas->overlay, pen, corners[i], corners[i + 1]));
    return true;
}

static bool add_room(tile_canvas *canvas, const mw_tile_room *room) {
    bool is_obstacle = room->entrance.width > 0;
    uint32_t colour = is_obstacle ? OBSTACLE_ROOM : ROOM;
    double width = clamp(0.04 * canvas->scale, 0.6, 3), height = clamp(0.36 * canvas->scale, 7, 28);
    TRY(add_frame(canvas, room->box, 0.06, pen_of(canvas, colour, width)));
    if (is_obstacle)
        TRY(add_frame(canvas, room->entrance, 0.14, pen_of(canvas, START, width)) &&
            add_frame(canvas, room->exit, 0.14, pen_of(canvas, GOAL, width)));
    if (font_width(room->id, height) > 0.7 * room->box.width * canvas->scale) return true;
    vec2 corner = pixel_of(canvas, room->box.x + 0.3, room->box.y + 0.3);
    return font_add_text(&canvas->overlay, pen_of(canvas, DARK, 0.45 * height), corner, height, room->id) &&
           font_add_text(&canvas->overlay, pen_of(canvas, colour, 0.14 * height), corner, height, room->id);
}

/* The line drifts across its tiles as it goes, so that the way back does not hide the way there. */
static vec2 trail_pixel(const tile_canvas *canvas, const tile_trail *trail, size_t step) {
    double count = (double)trail->count, drift = 0.5 + 0.44 * ((double)step - count / 2) / greater(count, 200);
    return pixel_of(canvas, trail->items[step].x + drift, trail->items[step].y + drift);
}

static bool add_arrowhead(tile_canvas *canvas, pen pen, vec2 from, vec2 to) {
    vec2 step = {to.x - from.x, to.y - from.y}, tip = {from.x + 0.6 * step.x, from.y + 0.6 * step.y};
    for (int side = -1; side <= 1; side += 2) {
        vec2 barb = {tip.x - 0.17 * step.x + 0.14 * side * step.y, tip.y - 0.17 * step.y - 0.14 * side * step.x};
        TRY(overlay_add_line(&canvas->overlay, pen, tip, barb));
    }
    return true;
}

static bool add_trail(tile_canvas *canvas, const char *moves, uint32_t first_colour, uint32_t last_colour) {
    enum { STEPS_TO_AN_ARROW = 4 };
    tile_trail trail;
    TRY(tile_map_follow(canvas->overlay.arena, canvas->map, moves, &trail));
    double width = greater(0.075 * canvas->scale, 1.2);
    for (int is_core = 0; is_core < 2; is_core++) {
        for (size_t step = 1; step < trail.count; step++) {
            vec3 colour =
                vec3_mix(colour_from_hex(&canvas->colours, first_colour),
                         colour_from_hex(&canvas->colours, last_colour), (double)step / (double)trail.count);
            pen pen = is_core ? (struct pen){colour, width} : pen_of(canvas, DARK, 1.9 * width);
            vec2 from = trail_pixel(canvas, &trail, step - 1), to = trail_pixel(canvas, &trail, step);
            TRY(overlay_add_line(&canvas->overlay, pen, from, to));
            if (step % STEPS_TO_AN_ARROW == 2) TRY(add_arrowhead(canvas, pen, from, to));
        }
    }
    return true;
}

static bool add_ring(tile_canvas *canvas, double x, double y) {
    enum { SIDES = 32 };
    double size = legible_scale(canvas);
    vec2 centre = pixel_of(canvas, x, y), points[SIDES + 1];
    for (int i = 0; i <= SIDES; i++)
        points[i] = (vec2){centre.x + 0.8 * size * cosine(2 * PI * i / SIDES),
                           centre.y + 0.8 * size * sine(2 * PI * i / SIDES)};
    for (int i = 0; i < 2 * SIDES; i++) {
        pen pen = i < SIDES ? pen_of(canvas, WHITE, 0.17 * size) : pen_of(canvas, ALARM, 0.1 * size);
        TRY(overlay_add_line(&canvas->overlay, pen, points[i % SIDES], points[i % SIDES + 1]));
    }
    return true;
}

static bool add_faults(tile_canvas *canvas, const mw_report *report) {
    const mw_tile_map *map = canvas->map;
    TRY(add_trail(canvas, report->trap_moves, WAY_TO_TRAP, WAY_TO_TRAP));
    for (int32_t y = 0; report->traps && y < map->rows; y++)
        for (int32_t x = 0; x < map->columns; x++)
            if (report->traps[(size_t)y * (size_t)map->columns + (size_t)x])
                TRY(add_figure(canvas, cross, COUNT_OF(cross), pixel_of(canvas, x + 0.5, y + 0.5), canvas->scale,
                               ALARM));
    for (size_t i = 0; i < report->finding_count; i++) {
        const mw_finding *finding = &report->findings[i];
        if (finding->severity == MW_SEVERITY_FAULT && finding->id)
            TRY(add_ring(canvas, finding->position[0], map->rows - finding->position[1]));
    }
    return true;
}

bool marks_add(tile_canvas *canvas, uint32_t overlays, const mw_report *report) {
    const mw_tile_map *map = canvas->map;
    for (size_t i = 0; (overlays & MW_OVERLAY_ROOMS) && i < map->room_count; i++)
        TRY(add_room(canvas, &map->rooms[i]));
    if (overlays & MW_OVERLAY_SOLUTION) TRY(add_trail(canvas, map->solution, START, GOAL));
    for (size_t i = 0; i < map->object_count; i++) TRY(add_object(canvas, i));
    return !report || add_faults(canvas, report);
}
