/* Shops, apartments and towers are a core of glass behind a lattice of piers and floor bands. That gives windows
 * real depth, for triangles in proportion to floors plus bays and not to their product. */
#include "generators/city/town/designs.h"

#include "base/random.h"

#define GROUND_FLOOR 4.0
#define REVEAL 0.22 /* from a pier's face to the glass */

const char *const style_names[STYLE_COUNT] = {"house", "terrace", "shop", "apartments", "tower"};

static const struct {
    double widths[2], depths[2];
    int floors[2];
} sizes[STYLE_COUNT] = {
    [STYLE_HOUSE] = {{9, 14}, {9, 11}, {1, 2}},    [STYLE_TERRACE] = {{11, 22}, {10, 12}, {2, 3}},
    [STYLE_SHOP] = {{8, 17}, {13, 16}, {2, 4}},    [STYLE_APARTMENTS] = {{13, 25}, {15, 19}, {4, 8}},
    [STYLE_TOWER] = {{19, 29}, {20, 27}, {9, 26}},
};

design design_of(uint32_t index) {
    static const town_paint roofs[] = {PAINT_TILES, PAINT_SLATE, PAINT_TILES, PAINT_OLD_TILES, PAINT_TILES};
    random_stream random = random_make(0, "design", index);
    design design = {.style = (style)(index / VARIANTS), .variant = (int)(index % VARIANTS)};
    const double *widths = sizes[design.style].widths, *depths = sizes[design.style].depths;
    const int *floors = sizes[design.style].floors;
    design.width = round(mix(widths[0], widths[1], design.variant * 7 % VARIANTS / (VARIANTS - 1.0)));
    design.depth = round(random_between(&random, depths[0], depths[1]));
    design.floors = floors[0] + (int)random_below(&random, (uint32_t)(floors[1] - floors[0] + 1));
    design.wall = (town_paint)(PAINT_CREAM + (design.variant + design.variant / 8 * 3 + design.style) % 8);
    design.roof = roofs[index % COUNT_OF(roofs)];
    design.accent = (town_paint)(PAINT_RED + random_below(&random, 4));
    return design;
}

double design_face_wall(sketch *sketch, box3 body, int side) {
    static const vec3 outward[] = {{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}};
    vec3 size = box3_size(body), foot = box3_centre(body);
    foot.y = body.low.y;
    sketch->frame =
        frame_facing(vec3_add_scaled(foot, outward[side], (side % 2 ? size.x : size.z) / 2), outward[side]);
    return side % 2 ? size.z : size.x;
}

/* The part of a box's column between two heights, grown sideways. */
static box3 slice(box3 body, double grown, double low, double high) {
    return (box3){{body.low.x - grown, low, body.low.z - grown}, {body.high.x + grown, high, body.high.z + grown}};
}

static void draw_slice(sketch *sketch, town_paint paint, box3 body, double grown, double low, double high) {
    box3 box = slice(body, grown, low, high);
    sketch_box(sketch, paint, box.low, box.high);
}

typedef struct lattice {
    town_paint piers, bands, glass;
    double bay, pier;  /* widths */
    double sill, head; /* of the windows, over their floor */
    bool has_frames;
} lattice;

static int bays_in(double width, double bay) {
    return (int)greater(round(width / bay), 1);
}

static void draw_piers(sketch *sketch, const lattice *lattice, double width, double height) {
    int bays = bays_in(width, lattice->bay);
    double half = lattice->pier / 2, step = (width - lattice->pier) / bays;
    for (int i = 0; i <= bays; i++) {
        double x = -width / 2 + half + i * step;
        /* The first runs into the corner, which the last of the next wall leaves free. */
        double right = i == bays ? width / 2 - REVEAL : x + half;
        box3 foot = {{x - half, 0, -REVEAL}, {right, 0, 0}};
        sketch_taper(sketch, lattice->piers, foot, box3_moved(foot, (vec3){0, height, 0}));
        if (!lattice->has_frames || i == bays) continue;
        x += step / 2;
        sketch_quad(sketch, PAINT_TRIM, (vec3){x - 0.05, 0, -0.15}, (vec3){x + 0.05, 0, -0.15},
                    (vec3){x + 0.05, height, -0.15}, (vec3){x - 0.05, height, -0.15});
    }
}

/* Whole storeys fill the body. Its top is left to a roof. */
static void draw_storeys(sketch *sketch, const lattice *lattice, box3 body, double storey) {
    double low = body.low.y, high = body.high.y;
    sketch_taper(sketch, lattice->glass, slice(body, -REVEAL, low, low), slice(body, -REVEAL, high, high));
    for (int floor = 0; floor <= (int)round((high - low) / storey); floor++) {
        double level = low + floor * storey, top = lesser(level + lattice->sill, high);
        draw_slice(sketch, lattice->bands, body, -0.05, greater(level - storey + lattice->head, low), top);
        if (lattice->has_frames && top < high) draw_slice(sketch, PAINT_TRIM, body, -0.02, top, top + 0.12);
    }
    for (int side = 0; side < 4; side++)
        draw_piers(sketch, lattice, design_face_wall(sketch, body, side), high - low);
    sketch->frame = AFFINE_IDENTITY;
}

/* A parapet round a sunken deck. */
static void draw_flat_roof(sketch *sketch, town_paint edge, box3 body, double overhang) {
    double y = body.high.y;
    box3 rim = slice(body, -0.35, y + 0.7, y + 0.7), deck = slice(body, -0.35, y + 0.2, y + 0.2);
    box3 outline[] = {slice(body, -0.1, y, y), slice(body, overhang, y, y), slice(body, overhang, y + 0.7, y + 0.7),
                      rim, deck};
    for (size_t i = 1; i < COUNT_OF(outline); i++) sketch_taper(sketch, edge, outline[i - 1], outline[i]);
    sketch_floor(sketch, PAINT_FLAT_ROOF, deck.low, deck.high);
}

/* A stair head and ventilation. */
static void draw_plant(sketch *sketch, const design *design, box3 body) {
    vec3 size = box3_size(body), centre = box3_centre(body);
    double y = body.high.y + 0.1, x = centre.x + (design->variant % 3 - 1) * size.x * 0.2;
    sketch_box(sketch, design->style == STYLE_TOWER ? PAINT_CONCRETE : design->wall,
               (vec3){x - 1.5, y, centre.z - 3.5}, (vec3){x + 1.5, y + 2.5, centre.z - 0.3});
    for (int i = 0; i < 2 + design->variant % 2; i++) {
        x = centre.x + (i - 1) * size.x * 0.22;
        sketch_box(sketch, PAINT_KERB, (vec3){x - 0.6, y, centre.z + 1.2}, (vec3){x + 0.6, y + 1, centre.z + 2.8});
    }
}

static void draw_mansard(sketch *sketch, const design *design, box3 body) {
    town_paint paint = design->variant % 8 == 5 ? PAINT_COPPER : design->roof;
    double y = body.high.y + 0.4, inset = lesser(box3_size(body).x, box3_size(body).z) / 2;
    box3 knee = slice(body, -1.2, y + 2.6, y + 2.6);
    draw_slice(sketch, PAINT_TRIM, body, 0.2, body.high.y, y);
    sketch_taper(sketch, paint, slice(body, 0, y, y), knee);
    sketch_taper(sketch, paint, knee, slice(body, -inset, y + 4.2, y + 4.2));
    for (int side = 0; side < 4; side += 2) {
        double width = design_face_wall(sketch, slice(body, 0, y, y), side) - 2;
        for (int i = 0, count = bays_in(width, 3.4); i < count; i++) {
            double x = width * ((i + 0.5) / count - 0.5);
            sketch_box(sketch, PAINT_TRIM, (vec3){x - 0.65, 0.4, -1.2}, (vec3){x + 0.65, 2.05, -0.15});
            sketch_box(sketch, PAINT_WINDOW, (vec3){x - 0.45, 0.65, -0.2}, (vec3){x + 0.45, 1.85, -0.1});
        }
    }
    sketch->frame = AFFINE_IDENTITY;
    for (int end = -1; end <= 1; end += 2) {
        double x = end * (body.high.x - 2);
        sketch_box(sketch, PAINT_BRICK, (vec3){x - 0.35, y, -1.6}, (vec3){x + 0.35, y + 4.7, -0.2});
    }
}

static void draw_awning(sketch *sketch, town_paint paint, double left, double right) {
    int stripes = 2 * (int)((right - left) / 1.1) + 1;
    for (int i = 0; i < stripes; i++) {
        double from = mix(left, right, (double)i / stripes), to = mix(left, right, (i + 1.0) / stripes);
        vec3 a = {from, 2.45, 1.1}, b = {to, 2.45, 1.1}, c = {to, 3.05, 0}, d = {from, 3.05, 0};
        sketch_quad(sketch, i % 2 ? PAINT_TRIM : paint, a, b, c, d);
        sketch_quad(sketch, i % 2 ? PAINT_TRIM : paint, lifted(a, -0.2), lifted(b, -0.2), b, a);
        sketch_quad(sketch, paint, lifted(d, -0.05), lifted(c, -0.05), lifted(b, -0.2), lifted(a, -0.2));
    }
}

/* A door under a canopy, or with a sign and awnings on both sides. */
static void draw_entrance(sketch *sketch, const design *design, box3 body, bool is_shop) {
    double half = design_face_wall(sketch, body, 0) / 2;
    sketch_box(sketch, PAINT_TRIM, (vec3){-1, 0, -0.1}, (vec3){1, 2.75, 0.06});
    sketch_box(sketch, design->accent, (vec3){-0.8, 0, 0}, (vec3){0.8, 2.55, 0.1});
    sketch_box(sketch, PAINT_WINDOW, (vec3){-0.6, 1, 0}, (vec3){0.6, 2.3, 0.14});
    if (is_shop) {
        sketch_box(sketch, design->accent, (vec3){0.5 - half, 3.15, -0.1}, (vec3){half - 0.5, 3.75, 0.15});
        draw_awning(sketch, design->accent, 0.5 - half, -1.2);
        draw_awning(sketch, design->accent, 1.2, half - 0.5);
    } else {
        sketch_box(sketch, PAINT_METAL, (vec3){-2, 2.85, -0.1}, (vec3){2, 3.05, 1.1});
    }
    sketch->frame = AFFINE_IDENTITY;
}

static void draw_balconies(sketch *sketch, const design *design, const lattice *lattice, box3 body) {
    double width = design_face_wall(sketch, body, 0) - lattice->pier;
    int bays = bays_in(width + lattice->pier, lattice->bay);
    for (int bay = 0; bay < bays; bay++) {
        double x = width * ((bay + 0.5) / bays - 0.5);
        if ((bay < bays - 1 - bay ? bay : bays - 1 - bay) % 2 == 0) continue;
        for (int floor = 0; floor < design->floors - 1; floor++)
            sketch_box(sketch, design->variant % 4 ? PAINT_TRIM : design->accent,
                       (vec3){x - 1.2, floor * STOREY + 0.1, -0.1}, (vec3){x + 1.2, floor * STOREY + 1.1, 1});
    }
    sketch->frame = AFFINE_IDENTITY;
}

static box3 footprint_of(const design *design, double low, double high) {
    return (box3){{0.25 - design->width / 2, low, 0.25 - design->depth / 2},
                  {design->width / 2 - 0.25, high, design->depth / 2 - 1.15}};
}

static void draw_block(sketch *sketch, const design *design) {
    bool is_shop = design->style == STYLE_SHOP || design->variant % 3 == 0;
    town_paint base = is_shop ? design->wall : design->wall == PAINT_SANDSTONE ? PAINT_WHITE : PAINT_SANDSTONE;
    lattice below = {base, base, PAINT_WINDOW, 3.6, is_shop ? 0.6 : 1.5, is_shop ? 0.45 : 1.2, 3.1, false};
    lattice above = {design->wall, design->wall, PAINT_WINDOW, 2.9, 1.3, 0.9, 2.55, true};
    box3 ground = footprint_of(design, 0, GROUND_FLOOR - 0.2);
    box3 body = footprint_of(design, GROUND_FLOOR, GROUND_FLOOR + (design->floors - 1) * STOREY);
    draw_storeys(sketch, &below, ground, ground.high.y);
    draw_slice(sketch, PAINT_TRIM, ground, 0.1, ground.high.y, GROUND_FLOOR);
    draw_entrance(sketch, design, ground, is_shop);
    draw_storeys(sketch, &above, body, STOREY);
    if (design->style == STYLE_APARTMENTS) draw_balconies(sketch, design, &above, body);
    if (design->variant % 5 % 3 != 1) {
        draw_mansard(sketch, design, body);
    } else {
        draw_flat_roof(sketch, PAINT_TRIM, body, 0.2);
        draw_plant(sketch, design, body);
    }
}

/* A podium, a shaft and, on a tall one, a narrower crown with a mast. */
static void draw_tower(sketch *sketch, const design *design) {
    static const lattice skins[] = {{PAINT_WHITE, PAINT_BLUE, PAINT_BLUE_GLASS, 2.6, 0.3, 0.4, 3.3, false},
                                    {PAINT_SANDSTONE, PAINT_SANDSTONE, PAINT_WINDOW, 2.6, 1, 0.8, 3.2, false},
                                    {PAINT_WHITE, PAINT_WHITE, PAINT_GREEN_GLASS, 9, 0.5, 0.9, 3.3, false},
                                    {PAINT_SLATE, PAINT_SKY, PAINT_BLUE_GLASS, 4, 0.3, 0.3, 3.4, false},
                                    {PAINT_CREAM, PAINT_SLATE, PAINT_GREEN_GLASS, 3, 0.9, 0.7, 3.4, false},
                                    {PAINT_BRICK, PAINT_CREAM, PAINT_WINDOW, 3.2, 1.2, 0.8, 3.3, false},
                                    {PAINT_WHITE, PAINT_WHITE, PAINT_BLUE_GLASS, 3.2, 0.7, 0.6, 3.2, false}};
    const double storey = 3.6;
    const lattice *skin = &skins[design->variant % COUNT_OF(skins)];
    lattice lobby = {skin->piers, skin->piers, PAINT_WINDOW, 4.5, 0.8, 0.3, 3.4, false};
    int crown = design->floors >= 16 ? design->floors / 5 : 0;
    box3 tier = footprint_of(design, 0, 2 * GROUND_FLOOR);
    draw_storeys(sketch, &lobby, tier, GROUND_FLOOR);
    draw_entrance(sketch, design, tier, false);
    draw_flat_roof(sketch, skin->piers, tier, 0.15);
    for (int i = 0; i < (crown > 0 ? 2 : 1); i++) {
        int floors = i == 0 ? design->floors - 2 - crown : crown;
        tier = slice(tier, i == 0 ? -1.4 : -2.2, tier.high.y, tier.high.y + floors * storey);
        draw_storeys(sketch, skin, tier, storey);
        draw_flat_roof(sketch, skin->piers, tier, 0.1);
    }
    draw_plant(sketch, design, tier);
    if (design->floors >= 21)
        sketch_lathe(sketch, PAINT_TRIM, (vec3){0, tier.high.y, 0}, (const double[][2]){{0.45, 0}, {0, 15}}, 2, 5);
}

void design_draw(sketch *sketch, const design *design) {
    static void (*const draw[STYLE_COUNT])(struct sketch *, const struct design *) = {
        design_draw_house, design_draw_terrace, draw_block, draw_block, draw_tower};
    draw[design->style](sketch, design);
}
