/* Houses and terraces: plain walls under pitched roofs, with framed windows. */
#include "generators/city/town/designs.h"

#define HOUSE_STOREY 2.8
#define FOOTING 0.35

static void draw_pane(sketch *sketch, town_paint paint, double left, double right, double low, double high,
                      double z) {
    sketch_quad(sketch, paint, (vec3){left, low, z}, (vec3){right, low, z}, (vec3){right, high, z},
                (vec3){left, high, z});
}

static void draw_window(sketch *sketch, double x, double floor, town_paint shutters) {
    double low = floor + 0.85, high = floor + 2.25;
    sketch_box(sketch, PAINT_TRIM, (vec3){x - 0.62, low, -0.02}, (vec3){x + 0.62, high, 0.05});
    draw_pane(sketch, PAINT_WINDOW, x - 0.52, x - 0.04, low + 0.12, high - 0.1, 0.08);
    draw_pane(sketch, PAINT_WINDOW, x + 0.04, x + 0.52, low + 0.12, high - 0.1, 0.08);
    if (shutters == PAINT_COUNT) return;
    draw_pane(sketch, shutters, x - 1.05, x - 0.64, low, high, 0.04);
    draw_pane(sketch, shutters, x + 0.64, x + 1.05, low, high, 0.04);
}

static void draw_door(sketch *sketch, const design *design, double x) {
    sketch_box(sketch, PAINT_TRIM, (vec3){x - 0.65, FOOTING, -0.02}, (vec3){x + 0.65, 2.6, 0.05});
    draw_pane(sketch, design->accent, x - 0.5, x + 0.5, FOOTING, 2.45, 0.08);
    sketch_box(sketch, PAINT_CONCRETE, (vec3){x - 0.8, 0, 0}, (vec3){x + 0.8, FOOTING - 0.1, 0.45});
    sketch_box(sketch, design->roof, (vec3){x - 0.9, 2.65, -0.02}, (vec3){x + 0.9, 2.8, 0.45});
}

/* `sides` has a bit for each wall that has windows. */
static void draw_walls(sketch *sketch, const design *design, box3 body, unsigned sides) {
    bool has_shutters = design->style == STYLE_HOUSE && design->variant % 3 == 0;
    box3 top = box3_moved(body, (vec3){0, body.high.y, 0}), footing = box3_moved(body, (vec3){0, FOOTING, 0});
    sketch_taper(sketch, PAINT_CONCRETE, body, footing);
    sketch_taper(sketch, design->wall, footing, top);
    for (int side = 0; side < 4; side++) {
        double width = design_face_wall(sketch, body, side);
        int bays = sides >> side & 1 ? (int)greater(width / (side % 2 ? 3.6 : 2.5), 1) : 0;
        for (int bay = 0; bay < bays; bay++) {
            double x = width * ((bay + 0.5) / bays - 0.5);
            for (int floor = 0; floor < design->floors; floor++) {
                if (side == 0 && floor == 0 && bay == bays / 2)
                    draw_door(sketch, design, x);
                else
                    draw_window(sketch, x, FOOTING + floor * HOUSE_STOREY,
                                has_shutters ? design->accent : PAINT_COUNT);
            }
        }
    }
    sketch->frame = AFFINE_IDENTITY;
}

/* The gables are on `side` and opposite it. `eaves` and `verge` are the overhangs beside and over them. */
static void draw_gabled_roof(sketch *sketch, const design *design, box3 body, int side, double eaves,
                             double verge) {
    vec3 size = box3_size(body);
    double length = side % 2 ? size.x : size.z, pitch = 0.62 + 0.1 * (design->variant % 3), thickness = 0.2;
    for (int end = side; end < 4; end += 2) {
        double half = design_face_wall(sketch, body, end) / 2, peak = size.y + half * pitch;
        vec3 ridge = {0, peak, verge}, edge = {half + eaves, size.y - eaves * pitch, verge};
        vec3 far_ridge = {0, peak, -length - verge}, far_edge = {edge.x, edge.y, far_ridge.z};
        vec3 top = lifted(ridge, thickness), lip = lifted(edge, thickness), far_lip = lifted(far_edge, thickness);
        sketch_triangle(sketch, design->wall, (vec3){-half, size.y, 0}, (vec3){half, size.y, 0},
                        (vec3){0, peak, 0});
        sketch_quad(sketch, design->roof, top, lip, far_lip, lifted(far_ridge, thickness));
        sketch_quad(sketch, PAINT_TRIM, ridge, far_ridge, far_edge, edge);
        sketch_quad(sketch, PAINT_TRIM, edge, far_edge, far_lip, lip);
        sketch_quad(sketch, PAINT_TRIM, ridge, edge, lip, top);
        sketch_quad(sketch, PAINT_TRIM, far_edge, far_ridge, lifted(far_ridge, thickness), far_lip);
        if (side == 0 && half * pitch > 2.2) draw_window(sketch, 0, size.y - 0.7, PAINT_COUNT);
        if (end == side) sketch_box(sketch, PAINT_BRICK, (vec3){0.5, size.y, -1.9}, (vec3){1.3, peak + 0.8, -1.3});
    }
    sketch->frame = AFFINE_IDENTITY;
}

static void draw_hipped_roof(sketch *sketch, const design *design, box3 body, double eaves) {
    box3 rim = {{body.low.x - eaves, body.high.y, body.low.z - eaves},
                {body.high.x + eaves, body.high.y + 0.18, body.high.z + eaves}};
    double run = lesser(box3_size(rim).x, box3_size(rim).z) / 2, peak = rim.high.y + 0.62 * run;
    vec3 centre = box3_centre(rim);
    sketch_box(sketch, PAINT_TRIM, rim.low, rim.high);
    rim.low.y = rim.high.y;
    sketch_taper(sketch, design->roof, rim,
                 (box3){{rim.low.x + run, peak, rim.low.z + run}, {rim.high.x - run, peak, rim.high.z - run}});
    sketch_box(sketch, PAINT_BRICK, (vec3){centre.x + 1, rim.low.y, -1.5},
               (vec3){centre.x + 1.7, peak + 0.5, -0.8});
}

static void draw_garage(sketch *sketch, const design *design, box3 garage) {
    sketch_box(sketch, design->wall, garage.low, garage.high);
    sketch_box(sketch, PAINT_SLATE, (vec3){garage.low.x, garage.high.y, garage.low.z - 0.2},
               (vec3){garage.high.x + 0.2, garage.high.y + 0.15, garage.high.z + 0.2});
    draw_pane(sketch, PAINT_KERB, garage.low.x + 0.4, garage.high.x - 0.4, 0, 2.15, garage.high.z + 0.04);
}

void design_draw_house(sketch *sketch, const design *design) {
    const double eaves = 0.5;
    bool has_garage = design->width >= 13;
    box3 body = {{eaves - design->width / 2, 0, eaves - design->depth / 2},
                 {design->width / 2 - eaves, FOOTING + design->floors * HOUSE_STOREY, design->depth / 2 - eaves}};
    if (has_garage) {
        box3 garage = {{body.high.x - 3.3, 0, body.high.z - 6.8}, {body.high.x, 2.5, body.high.z - 0.8}};
        draw_garage(sketch, design, garage);
        body.high.x = garage.low.x;
    }
    draw_walls(sketch, design, body, has_garage ? 13 : 15);
    if (design->variant % 4 == 3)
        draw_hipped_roof(sketch, design, body, eaves - 0.05);
    else
        draw_gabled_roof(sketch, design, body, design->variant % 4 != 0, eaves - 0.05, 0.35);
}

/* Narrow houses wall to wall: all of one brick under one ridge, or each of its own colour with a gable in front. */
void design_draw_terrace(sketch *sketch, const design *design) {
    int count = (int)(design->width / 5.3);
    bool has_gables = design->variant % 2;
    double left = 0.1 - design->width / 2, step = -2 * left / count;
    for (int i = 0; i < count; i++) {
        struct design own = *design;
        own.accent = (town_paint)(PAINT_RED + (design->accent + i) % 4);
        if (design->variant % 4 != 0) own.wall = (town_paint)(PAINT_CREAM + (design->wall + 3 * i) % 8);
        box3 body = {{left + i * step, 0, 0.5 - design->depth / 2},
                     {left + (i + 1) * step, FOOTING + design->floors * HOUSE_STOREY, design->depth / 2 - 0.5}};
        draw_walls(sketch, &own, body, 5u | (i == 0 ? 8u : 0) | (i == count - 1 ? 2u : 0));
        draw_gabled_roof(sketch, &own, body, !has_gables, has_gables ? 0 : 0.4, has_gables ? 0.3 : 0);
    }
}
