#include "generators/city/town/props.h"

#define ORIGIN ((vec3){0, 0, 0})

/* Posts and trunks go this far into the ground, so that none floats on a slope. */
#define ROOT (-0.5)

#define POST(radius, height)                                                                                       \
    {                                                                                                              \
        {-(radius), 0, -(radius)}, {                                                                               \
            radius, height, radius                                                                                 \
        }                                                                                                          \
    }

const prop_facts props[PROP_COUNT] = {
    [PROP_LAMP] = {"lamp", "lamp", POST(0.1, 7)},
    [PROP_BENCH] = {"bench", "bench", {{-0.85, 0, -0.25}, {0.85, 0.9, 0.25}}},
    [PROP_BIN] = {"bin", "bin", POST(0.25, 0.9)},
    [PROP_STREET_TREE] = {"street_tree", "tree", POST(0.15, 4)},
    [PROP_SIGNAL] = {"signal", "signal", POST(0.1, 6)},
    [PROP_FOUNTAIN] = {"fountain", "fountain", POST(2.1, 0.6)},
    [PROP_OAK] = {"oak", "tree", POST(0.3, 4)},
    [PROP_LIME] = {"lime", "tree", POST(0.25, 4)},
    [PROP_PINE] = {"pine", "tree", POST(0.25, 4)},
    [PROP_CHERRY] = {"cherry", "tree", POST(0.2, 3)},
};

static void draw_post(sketch *sketch, town_paint paint, double foot, double head, double height) {
    sketch_lathe(sketch, paint, ORIGIN, (const double[][2]){{foot, ROOT}, {head, height}, {0, height}}, 3, 5);
}

static void draw_crown(sketch *sketch, town_paint paint, vec3 centre, double radius, double half_height) {
    const double profile[][2] = {{0, -half_height},
                                 {0.78 * radius, -0.62 * half_height},
                                 {radius, 0.05 * half_height},
                                 {0.66 * radius, 0.72 * half_height},
                                 {0, half_height}};
    sketch_lathe(sketch, paint, centre, profile, COUNT_OF(profile), 7);
}

static void draw_broadleaf(sketch *sketch, town_paint leaves, double size) {
    draw_post(sketch, PAINT_WOOD, 0.32 * size, 0.18 * size, 4 * size);
    draw_crown(sketch, leaves, (vec3){0, 6 * size, 0}, 2.5 * size, 2.5 * size);
    draw_crown(sketch, leaves, (vec3){1.4 * size, 4.5 * size, 0.6 * size}, 1.7 * size, 1.5 * size);
    draw_crown(sketch, leaves, (vec3){-1.1 * size, 4.7 * size, -1 * size}, 1.7 * size, 1.6 * size);
}

static void draw_pine(sketch *sketch) {
    static const double tiers[][2] = {{0, 1.8},   {2.4, 1.6}, {1.1, 4.4}, {1.9, 4.2},
                                      {0.7, 6.8}, {1.3, 6.6}, {0, 10}};
    draw_post(sketch, PAINT_WOOD, 0.28, 0.2, 2);
    sketch_lathe(sketch, PAINT_NEEDLES, ORIGIN, tiers, COUNT_OF(tiers), 7);
}

static void draw_lamp(sketch *sketch) {
    draw_post(sketch, PAINT_METAL, 0.11, 0.06, 7);
    sketch_box(sketch, PAINT_METAL, (vec3){-0.04, 6.8, 0}, (vec3){0.04, 6.9, 1.3});
    sketch_box(sketch, PAINT_METAL, (vec3){-0.17, 6.78, 1.2}, (vec3){0.17, 6.94, 2});
    sketch_box(sketch, PAINT_LAMP, (vec3){-0.13, 6.68, 1.3}, (vec3){0.13, 6.8, 1.95});
}

static void draw_bench(sketch *sketch) {
    sketch_box(sketch, PAINT_WOOD, (vec3){-0.85, 0.42, -0.2}, (vec3){0.85, 0.48, 0.25});
    sketch_box(sketch, PAINT_WOOD, (vec3){-0.85, 0.58, -0.25}, (vec3){0.85, 0.9, -0.19});
    for (int side = -1; side <= 1; side += 2) {
        double x = 0.7 * side;
        sketch_box(sketch, PAINT_METAL, (vec3){x - 0.03, -0.2, -0.24}, (vec3){x + 0.03, 0.6, -0.18});
        sketch_box(sketch, PAINT_METAL, (vec3){x - 0.03, -0.2, 0.14}, (vec3){x + 0.03, 0.43, 0.2});
    }
}

static void draw_signal_head(sketch *sketch, vec3 centre) {
    static const town_paint lights[] = {PAINT_GREEN, PAINT_AMBER, PAINT_RED};
    sketch_box(sketch, PAINT_METAL, vec3_add(centre, (vec3){-0.2, -0.55, -0.1}),
               vec3_add(centre, (vec3){0.2, 0.55, 0.15}));
    for (int i = 0; i < 3; i++) {
        vec3 light = lifted(centre, 0.33 * (i - 1));
        sketch_box(sketch, lights[i], vec3_add(light, (vec3){-0.12, -0.12, 0.1}),
                   vec3_add(light, (vec3){0.12, 0.12, 0.2}));
    }
}

static void draw_signal(sketch *sketch) {
    draw_post(sketch, PAINT_METAL, 0.12, 0.09, 6);
    sketch_box(sketch, PAINT_METAL, (vec3){-2.6, 5.6, -0.05}, (vec3){0, 5.72, 0.05});
    draw_signal_head(sketch, (vec3){-2.5, 5.6, 0.05});
    draw_signal_head(sketch, (vec3){0, 2.8, 0.15});
}

static void draw_fountain(sketch *sketch) {
    static const double basin[][2] = {{3, ROOT}, {3, 0.55}, {2.7, 0.55}, {2.7, 0.3}};
    static const double stem[][2] = {{0.5, 0.3}, {0.25, 1.4}, {1.1, 1.8}, {0.2, 1.8}, {0.15, 2.6}, {0, 2.9}};
    sketch_lathe(sketch, PAINT_KERB, ORIGIN, basin, COUNT_OF(basin), 16);
    sketch_disc(sketch, PAINT_POND, lifted(ORIGIN, 0.4), 2.75, 16);
    sketch_lathe(sketch, PAINT_KERB, ORIGIN, stem, COUNT_OF(stem), 8);
}

void prop_draw(sketch *sketch, prop prop) {
    switch (prop) {
    case PROP_LAMP:
        draw_lamp(sketch);
        break;
    case PROP_BENCH:
        draw_bench(sketch);
        break;
    case PROP_BIN:
        draw_post(sketch, PAINT_GREEN, 0.2, 0.27, 0.9);
        break;
    case PROP_SIGNAL:
        draw_signal(sketch);
        break;
    case PROP_FOUNTAIN:
        draw_fountain(sketch);
        break;
    case PROP_OAK:
        draw_broadleaf(sketch, PAINT_LEAVES, 1);
        break;
    case PROP_LIME:
        draw_broadleaf(sketch, PAINT_LIGHT_LEAVES, 0.9);
        break;
    case PROP_CHERRY:
        draw_broadleaf(sketch, PAINT_BLOSSOM, 0.7);
        break;
    case PROP_PINE:
        draw_pine(sketch);
        break;
    default:
        draw_post(sketch, PAINT_WOOD, 0.17, 0.1, 4);
        draw_crown(sketch, PAINT_LEAVES, (vec3){0, 5.6, 0}, 1.9, 2.3);
    }
}
