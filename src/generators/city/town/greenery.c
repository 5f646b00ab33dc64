/* Trees in parks, gardens and on open ground, and what else a park has. */
#include "generators/city/town/works.h"

#include "base/text.h"

#define TREE_SPACING 9.0
#define CROWN 2.6        /* the room that a tree keeps from lots and roads */
#define WOOD_SIZE 8      /* cells of the spacing */
#define WOODED_REACH 250 /* metres round the roads */

static bool plant(works *works, const char *id, vec3 foot, random_stream *random, const double *weights,
                  double size) {
    prop prop = (enum prop)(PROP_OAK + random_weighted(random, weights, PROP_COUNT - PROP_OAK));
    double heading = random_between(random, 0, 2 * PI);
    return prop_place(works, prop, id, foot, heading, size * random_between(random, 0.8, 1.25));
}

static bool dress_park(works *works, const lot *park, random_stream *random) {
    static const double weights[] = {4, 4, 1, 2};
    affine frame = lot_frame(park);
    double radius = park_circle(park), heading = park->heading * DEGREE;
    lot_id id = lot_id_of(park);
    TRY(prop_place(works, PROP_FOUNTAIN, text_format(works->arena, "%s.fountain", id.text), park->centre, heading,
                   radius / 6.5));
    for (int i = 0; i < 4; i++) {
        double angle = (i + 0.5) * PI / 2;
        vec3 seat = {(radius - 0.6) * sine(angle), 0, (radius - 0.6) * cosine(angle)};
        TRY(prop_place(works, PROP_BENCH, text_format(works->arena, "%s.bench%d", id.text, i),
                       affine_point(&frame, seat), heading + angle + PI, 1));
    }
    int columns = (int)lesser(park->width / 7.5, 64), rows = (int)lesser(park->depth / 7.5, 64);
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;
        vec3 foot = {((column + random_between(random, 0.3, 0.7)) / columns - 0.5) * park->width, 0, 0};
        foot.z = ((row + random_between(random, 0.3, 0.7)) / rows - 0.5) * park->depth;
        bool is_border = column == 0 || row == 0 || column == columns - 1 || row == rows - 1;
        if (random_unit(random) > (is_border ? 0.8 : 0.35) ||
            lesser(fabs(foot.x), fabs(foot.z)) < PARK_PATH + 1.2 || vec3_length(foot) < radius + 3)
            continue;
        TRY(plant(works, text_format(works->arena, "%s.tree%d", id.text, i), affine_point(&frame, foot), random,
                  weights, 0.9));
    }
    return true;
}

static bool dress_lot(works *works, const lot *lot) {
    static const double weights[] = {3, 4, 1, 1.5};
    random_stream random = random_make(works->level->model.seed, "garden", lot->number);
    if (lot->use == USE_PARK) return dress_park(works, lot, &random);
    if (lot->use == USE_PAVED || random_unit(&random) >= 1.2 * works->site->options->trees) return true;
    affine frame = lot_frame(lot);
    vec3 foot = {random_between(&random, -0.3, 0.3) * lot->width, 0, 3 - lot->depth / 2};
    return plant(works, text_format(works->arena, "b%u.tree", lot->number), affine_point(&frame, foot), &random,
                 weights, 0.8);
}

/* Smooth, from 0 to 1. */
static double woodedness(uint64_t seed, int64_t column, int64_t row) {
    double u = (double)column / WOOD_SIZE, v = (double)row / WOOD_SIZE, corners[4];
    for (int i = 0; i < 4; i++) {
        uint64_t hash = hash_integer(hash_integer(seed, (uint64_t)((int64_t)floor(u) + i % 2)),
                                     (uint64_t)((int64_t)floor(v) + i / 2));
        corners[i] = (double)(hash >> 11) * 0x1p-53;
    }
    u -= floor(u), v -= floor(v);
    return mix(mix(corners[0], corners[1], u), mix(corners[2], corners[3], u), v);
}

/* Whatever its layers are called, rock and snow are painted grey or white. */
static bool is_barren(const mw_height_field *land, vec3 foot) {
    if (!land->colors) return false;
    size_t column = (size_t)round(clamp((foot.x - land->origin[0]) / land->size[0], 0, 1) * (land->columns - 1)),
           row = (size_t)round(clamp((foot.z - land->origin[2]) / land->size[2], 0, 1) * (land->rows - 1));
    const uint8_t *rgb = land->colors + 3 * (row * land->columns + column);
    return lesser(rgb[0], lesser(rgb[1], rgb[2])) > 0.75 * greater(rgb[0], greater(rgb[1], rgb[2]));
}

/* Above the shore, and not on a cliff. */
static bool is_fertile(const works *works, vec3 foot) {
    if (!works->field) return true;
    if (is_barren(works->site->land, foot)) return false;
    double rise = greater(fabs(works_ground_height(works, foot.x + 1, foot.z) - foot.y),
                          fabs(works_ground_height(works, foot.x, foot.z + 1) - foot.y));
    return rise < 0.5 && (works->field->sea_level <= 0 || foot.y > works->field->sea_level + 2.5);
}

static bool plant_open_ground(works *works, footprint_set *taken) {
    box3 roads = works->paving.bounds;
    area wooded = area_common(
        area_grown(works->extent, -CROWN - TREE_SPACING, -CROWN - TREE_SPACING),
        area_grown((area){roads.low.x, roads.low.z, roads.high.x, roads.high.z}, WOODED_REACH, WOODED_REACH));
    double trees = works->site->options->trees;
    uint64_t seed = works->level->model.seed;
    for (int64_t row = (int64_t)floor(wooded.z0 / TREE_SPACING); (double)row * TREE_SPACING < wooded.z1; row++) {
        TRY(progress(works->arena->context, "planting",
                     clamp(((double)row * TREE_SPACING - wooded.z0) / (wooded.z1 - wooded.z0), 0, 1)));
        for (int64_t column = (int64_t)floor(wooded.x0 / TREE_SPACING); (double)column * TREE_SPACING < wooded.x1;
             column++) {
            random_stream random = random_make(seed, "woods", hash_integer((uint64_t)column, (uint64_t)row));
            double wood = woodedness(seed, column, row);
            if (random_unit(&random) >= clamp(4 * (wood - 1) + 4.6 * trees, 0.3 * trees, 0.9)) continue;
            vec3 foot = {((double)column + random_between(&random, 0.15, 0.85)) * TREE_SPACING, 0, 0};
            foot.z = ((double)row + random_between(&random, 0.15, 0.85)) * TREE_SPACING;
            foot.y = works_ground_height(works, foot.x, foot.z);
            footprint crown = footprint_of_box(&AFFINE_IDENTITY, box3_grown((box3){foot, foot}, CROWN));
            if (!is_fertile(works, foot) || footprint_set_find(taken, &crown) >= 0) continue;
            const double weights[] = {4, 2, 9 * wood * wood * wood, 0.1};
            TRY(plant(works, text_format(works->arena, "tree%lld_%lld", (long long)column, (long long)row), foot,
                      &random, weights, 1));
        }
    }
    return true;
}

bool greenery_build(works *works) {
    footprint_set taken = footprint_set_make(works->scratch);
    for (size_t i = 0; i < works->plan->lots.count; i++) TRY(dress_lot(works, &works->plan->lots.items[i]));
    for (size_t i = 0; i < works->paving.islands.count; i++) {
        const island *island = &works->paving.islands.items[i];
        size_t number = works_number(works, NUMBERED_ISLAND, i);
        if (island->structure == MW_TUNNEL) continue;
        TRY(prop_place(works, number % 2 ? PROP_CHERRY : PROP_FOUNTAIN,
                       text_format(works->arena, "island%zu.centre", number), lifted(island->centre, ISLAND_HEIGHT),
                       0, clamp(island->radius / 6, 0.3, 1.5)));
    }
    if (works->site->options->trees == 0 && !works->site->scattered_terrain) return true;
    for (size_t i = 0; i < works->plan->lots.count; i++) {
        footprint shape = lot_footprint(&works->plan->lots.items[i], 0);
        TRY(footprint_set_add(&taken, &shape));
    }
    TRY(paving_occupy(&works->paving, &taken));
    return works->site->scattered_terrain ? wilds_build(works, &taken) : plant_open_ground(works, &taken);
}
