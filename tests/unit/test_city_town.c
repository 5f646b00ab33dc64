/* The town round a city's roads, judged by rays dropped on its built meshes. */
#include "generators/city/town/footprint.h"
#include "generators/city/town/town.h"
#include "generators/terrain/build.h"
#include "level/level.h"
#include "level/roads.h"
#include "support/edits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WINDING                                                                                                    \
    "generator: city\nsize: 5\njitter: 0.6\nwarp: 0.6\navenues: 3\none_way: 0.3\nroundabouts: 0.3\ndead_ends: 1\n"

#define BARREL SOURCE_FOLDER "/examples/kits/props/barrel.glb"
#define CHEST SOURCE_FOLDER "/examples/kits/props/chest.glb"

static mw_level *town_of(const char *recipe, const char *const *settings, uint64_t seed) {
    return given_level_from(scratch_write("town.yaml", recipe).text, settings, seed);
}

static mw_level *hill_town(uint64_t seed) {
    scratch_write("land.yaml",
                  "generator: terrain\ntype: noise\nsize: [520, 70, 520]\nheights: [0, 70]\nwavelength: 190\n"
                  "resolution: 131\nsea_level: 24\n");
    return town_of("generator: city\nterrain: land.yaml\nsize: 5\nblock: 105\nremove: 0\nwarp: 0.3\navenues: 2\n",
                   NULL, seed);
}

static box3 *boxes_of(const mw_level *level) {
    box3 *boxes = calloc(level->piece_count, sizeof *boxes);
    for (size_t i = 0; i < level->piece_count; i++) {
        affine placement = transform_to_affine(&level->pieces[i].transform);
        boxes[i] =
            level->pieces[i].mesh < 0 ? BOX3_EMPTY : mesh_bounds(&level->meshes[level->pieces[i].mesh], &placement);
    }
    return boxes;
}

typedef struct hit {
    double height;
    const char *material;
} hit;

/* The first face, from either side, under a point. */
static hit drop(const mw_level *level, const box3 *boxes, vec3 from) {
    hit best = {-INFINITY, "nothing"};
    for (size_t i = 0; i < level->piece_count; i++) {
        if (!box3_overlaps(boxes[i], (box3){{from.x, -1e9, from.z}, from})) continue;
        const mw_mesh *mesh = &level->meshes[level->pieces[i].mesh];
        affine placement = transform_to_affine(&level->pieces[i].transform), back;
        assert_true(affine_inverse(&placement, &back));
        vec3 local = affine_point(&back, from);
        for (const mw_primitive *part = mesh->primitives; part < mesh->primitives + mesh->primitive_count; part++) {
            for (size_t t = 0; t < part->index_count; t += 3) {
                vec3 p[3];
                for (size_t c = 0; c < 3; c++)
                    p[c] =
                        vec3_subtract(vec3_from_floats(part->positions + 3 * (size_t)part->indices[t + c]), local);
                double u = vec3_cross(p[1], p[2]).y, v = vec3_cross(p[2], p[0]).y, w = vec3_cross(p[0], p[1]).y,
                       sum = u + v + w;
                if (fabs(sum) < 1e-9 || u / sum < 0 || v / sum < 0 || w / sum < 0) continue;
                double height =
                    from.y + (u * p[0].y + v * p[1].y + w * p[2].y) / sum * level->pieces[i].transform.scale[1];
                if (height <= from.y && height > best.height)
                    best = (hit){height, level->materials[part->material].name};
            }
        }
    }
    return best;
}

/* From a lorry's height over each driving lane there is only paint and asphalt, at the lane's own height. */
static size_t drive_everywhere(const mw_level *level, size_t structures[3]) {
    const mw_road_network *roads = level->roads;
    box3 *boxes = boxes_of(level);
    size_t count = 0;
    for (const mw_lane *lane = roads->lanes; lane < roads->lanes + roads->lane_count; lane++) {
        const mw_road *road = &roads->roads[lane->road];
        for (uint32_t i = 0; i < road->curve_count && lane->type == MW_LANE_DRIVING; i++, count++) {
            const mw_curve *curve = &road->curves[i];
            vec3 at =
                pose_shifted(curve_pose(curve, curve->length * (count % 2 ? 0.07 : 0.61)), lane->offset + 0.01)
                    .position;
            hit hit = drop(level, boxes, (vec3){at.x, at.y + 3, at.z});
            if (!strstr("Asphalt Marking Centre line", hit.material) || fabs(hit.height - at.y) > 0.06)
                fail_msg("road %d at %g,%g,%g has %s at %g", lane->road, at.x, at.y, at.z, hit.material,
                         hit.height);
            structures[curve->structure]++;
        }
    }
    free(boxes);
    return count;
}

static void lanes_lie_on_asphalt(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        mw_level *level = town_of(WINDING, NULL, seed);
        assert_true(drive_everywhere(level, (size_t[3]){0}) > 100);
        mw_level_free(level);
    }
}

static void bridges_and_tunnels_are_open(void **state) {
    (void)state;
    size_t structures[3] = {0};
    for (uint64_t seed = 1; seed <= 8; seed++) {
        mw_level *level = hill_town(seed);
        drive_everywhere(level, structures);
        for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
            if (is_kind(piece, "building"))
                assert_true(piece->transform.position[1] > level->height_field->sea_level);
        mw_level_free(level);
    }
    assert_true(structures[MW_BRIDGE] > 0 && structures[MW_TUNNEL] > 0);
}

static void oriented_boxes_touch_only_where_they_do(void **state) {
    (void)state;
    box3 unit = {{-1, 0, -1}, {1, 0, 1}};
    footprint square = footprint_of_box(&AFFINE_IDENTITY, unit);
    /* A diamond off the square's corner. Their upright bounds overlap in both cases; they meet at 1.707. */
    for (int is_near = 0; is_near < 2; is_near++) {
        double away = is_near ? 1.7 : 1.72;
        affine placement = affine_rigid((vec3){away, 0, away}, quat_from_vector((vec3){0, PI / 4, 0}));
        footprint diamond = footprint_of_box(&placement, unit);
        assert_int_equal(footprints_touch(&square, &diamond), is_near);
        assert_int_equal(footprints_touch(&diamond, &square), is_near);
    }
}

static void the_centre_is_taller(void **state) {
    (void)state;
    mw_level *level = town_of("generator: city\nsize: 10\n", NULL, 1);
    box3 *boxes = boxes_of(level);
    double heights[2] = {0}, counts[2] = {0};
    for (size_t i = 0; i < level->piece_count; i++) {
        bool is_outer = vec3_distance(levelled(box3_centre(boxes[i])), (vec3){360, 0, 360}) > 150;
        if (is_kind(&level->pieces[i], "building")) heights[is_outer] += boxes[i].high.y, counts[is_outer]++;
    }
    assert_true(heights[0] / counts[0] > 2 * heights[1] / counts[1]);
    assert_near(metric_of(level, "buildings"), counts[0] + counts[1], 0);
    free(boxes);
    mw_level_free(level);
}

static void keep_warning(void *user, const char *message) {
    snprintf(user, 512, "%s", message);
}

static void a_building_that_fits_no_lot_is_named(void **state) {
    (void)state;
    scratch_path path = scratch_write("models.yaml", "generator: city\nsize: 4\nbuildings:\n"
                                                     "  - { file: " BARREL ", scale: 900 }\n"
                                                     "  - { file: " CHEST ", scale: 9, turn: 30 }\n"
                                                     "furniture: [{ file: " BARREL ", spacing: 20 }]\n");
    mw_recipe *recipe = given_recipe(path.text, NULL);
    char warning[512] = "";
    mw_level *level;
    mw_error error;
    mw_call call;
    mw_call_init(&call);
    call.warning = keep_warning, call.user = warning;
    assert_ok(mw_generate(recipe, 1, &call, &level, &error), &error);
    assert_contains(warning, "\"barrel\"");
    assert_true(count_named(level, "chest") > 30 && count_named(level, "barrel") > 30);
    assert_int_equal(count_named(level, "chest"), count_kind(level, "building"));
    mw_level_free(level), mw_recipe_free(recipe);
}

static void switching_buildings_off_names_the_option(void **state) {
    (void)state;
    scratch_path path = scratch_write("off.yaml", "generator: city\nbuildings: false\n");
    assert_contains(refusal_of(path.text, NULL, MW_ERROR_INPUT).message, "density: 0");
}

static void assert_fault(const mw_level *level, const char *words) {
    context context;
    assert_true(context_init(&context, NULL));
    report *report = report_make(&context);
    assert_true(town_check(level, report));
    assert_int_equal(report_verdict(report, &context), words == NULL);
    if (words) assert_contains(context.error.message, words);
    report_free(report);
}

static mw_piece *first_of(const mw_level *level, const char *kind) {
    mw_piece *piece = (mw_piece *)level->pieces;
    while (!is_kind(piece, kind)) piece++;
    return piece;
}

static void check_finds_broken_towns(void **state) {
    (void)state;
    mw_level *level = hill_town(1);
    mw_piece *building = first_of(level, "building"), *road = first_of(level, "road");
    const mw_transform own = building->transform;
    assert_fault(level, NULL);
    building->transform = building[1].transform;
    assert_fault(level, "touches the building");
    building->transform = road->transform, building->transform.position[1] += 50;
    assert_fault(level, "touches the road");
    building->transform = own, building->transform.position[0] -= 5000, building->transform.position[1] += 500;
    assert_fault(level, "faces no street");
    building->transform = own, building->transform.position[1] -= 1;
    assert_fault(level, "buried");
    building->transform.position[1] = 0;
    assert_fault(level, "in the water");
    building->transform = own;
    for (; is_kind(road, "road"); road++) road->transform.position[1] -= 1;
    assert_fault(level, "comes up through");
    mw_level_free(level);
}

static void a_reroll_keeps_what_is_outside_or_pinned(void **state) {
    (void)state;
    const area district = {70, 100, 340, 400};
    for (uint64_t seed = 1; seed <= 5; seed++) {
        mw_level *before = town_of(WINDING, SETTINGS("size=7"), seed),
                 *level = town_of(WINDING, SETTINGS("size=7"), seed);
        const mw_piece *pinned = first_of(before, "building");
        while (!area_holds(district, pinned->transform.position[0], pinned->transform.position[2])) pinned++;
        char pin[32];
        mw_error error;
        snprintf(pin, sizeof pin, "pin %s", pinned->id);
        assert_ok(mw_level_edit(&level, SETTINGS(pin, "reroll 70,100,340,400"), 2, 1, NULL, &error), &error);
        size_t added = count_kind(level, "building");
        for (const mw_piece *old = before->pieces; old < before->pieces + before->piece_count; old++) {
            if (!is_kind(old, "building")) continue;
            const mw_piece *now = piece_with_id(level, old->id);
            assert_int_equal(now != NULL, old == pinned || !area_holds(district, old->transform.position[0],
                                                                       old->transform.position[2]));
            if (now) assert_memory_equal(&now->transform, &old->transform, sizeof old->transform), added--;
        }
        assert_true(added > 20);
        assert_fault(level, NULL);
        mw_level_free(before), mw_level_free(level);
    }
}

/* With each of these seeds, a shop would stand beside the mouth of a tunnel. */
static void buildings_keep_clear_of_portals(void **state) {
    (void)state;
    static const uint64_t seeds[] = {35, 59, 60};
    scratch_write("peak.yaml", "generator: terrain\nresolution: 257\n");
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        mw_level *level = town_of("generator: city\nterrain: peak.yaml\n", NULL, seeds[i]);
        assert_true(metric_of(level, "tunnels") > 0);
        assert_fault(level, NULL);
        mw_level_free(level);
    }
}

static mw_level *reopened(mw_level *level) {
    mw_level *opened;
    mw_error error;
    assert_ok(mw_level_load(level_saved_as(level, "town.json").text, NULL, &opened, &error), &error);
    assert_true(opened->hash == level->hash);
    mw_level_free(level);
    return opened;
}

static mw_level *rerolled(mw_level *level, const char *edit) {
    mw_error error;
    assert_ok(mw_level_edit(&level, &edit, 1, 1, NULL, &error), &error);
    return level;
}

static bool is_of_the_streets(const mw_piece *piece) {
    return strstr("road junc sign isla", (char[]){piece->id[0], piece->id[1], piece->id[2], piece->id[3], 0}) !=
           NULL;
}

static void streets_far_from_a_reroll_keep_their_ids(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        mw_level *before = town_of(WINDING, SETTINGS("size=9", "density=0"), seed),
                 *level = town_of(WINDING, SETTINGS("size=9", "density=0"), seed);
        size_t far = 0, gone = 0;
        level = reopened(rerolled(reopened(rerolled(level, "reroll -99,-99,250,250")), "reroll -99,-99,200,250"));
        for (const mw_piece *old = before->pieces; old < before->pieces + before->piece_count; old++) {
            if (strlen(old->id) < 4 || !is_of_the_streets(old)) continue;
            const mw_piece *now = piece_with_id(level, old->id);
            bool is_far = greater(old->transform.position[0], old->transform.position[2]) > 500;
            far += is_far, gone += !now;
            if (is_far) assert_non_null(now);
            if (is_far) assert_memory_equal(&now->transform, &old->transform, sizeof old->transform);
            for (int axis = 0; now && is_kind(old, "road") && axis < 3; axis++)
                assert_near(now->transform.position[axis], old->transform.position[axis], 0.01);
        }
        assert_true(far > 100 && gone > 0);
        for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
            if (is_kind(piece, "road")) assert_ptr_equal(piece_with_id(level, piece->id), piece);
        mw_level_free(before), mw_level_free(level);
    }
}

static void kerbs_drop_at_crossings(void **state) {
    (void)state;
    mw_level *level = town_of(WINDING, SETTINGS("furnishing=0", "signals=0"), 1);
    const mw_road_network *roads = level->roads;
    box3 *boxes = boxes_of(level);
    size_t crossings = 0;
    for (const mw_road *street = roads->roads; street < roads->roads + roads->street_count; street++) {
        if (street->type == MW_ROAD_RING || street->length < 20) continue;
        for (int i = 0; i < 8; i++) {
            int end = i & 1, side = i & 2 ? 1 : -1;
            double back = i & 4 ? 1.8 : 5;
            bool is_dropped = back < 3 && roads->junctions[street->ends[end]].arm_count >= 3;
            road_pose pose = road_pose_at(street, end ? street->length - back : back);
            vec3 kerb = pose_shifted(pose, side * (street_half_width(roads, street) + 0.12)).position;
            hit hit = drop(level, boxes, (vec3){kerb.x, 0.5, kerb.z});
            assert_string_equal(hit.material, "Kerb");
            assert_near(hit.height, is_dropped ? 0.02 : 0.15, 1e-3);
            crossings += is_dropped;
        }
    }
    assert_true(crossings > 20);
    free(boxes), mw_level_free(level);
}

static void the_terrain_scatters_where_the_town_leaves_room(void **state) {
    (void)state;
    scratch_path path =
        scratch_write("wild.yaml", "generator: terrain\ntype: noise\nsize: [400, 20, 400]\nresolution: 101\n"
                                   "scatter: [{file: '" BARREL "', spacing: 9}]\n");
    mw_level *bare = given_level_from(path.text, NULL, 2),
             *level = town_of("generator: city\nterrain: wild.yaml\nsize: 3\nfurniture: ['" CHEST "']\n", NULL, 2);
    size_t kept = 0;
    level = reopened(level);
    for (const mw_piece *thing = level->pieces; thing < level->pieces + level->piece_count; thing++) {
        assert_true(strncmp(thing->id, "tree", 4) != 0);
        if (!thing->name || strcmp(thing->name, "barrel") != 0) continue;
        const mw_piece *wild = piece_with_id(bare, thing->id);
        const double *at = thing->transform.position;
        mw_lane_place lane;
        assert_true(wild && at[0] == wild->transform.position[0] && at[2] == wild->transform.position[2]);
        assert_near(at[1], field_height(level->height_field, at[0], at[2]), 1e-3);
        assert_string_equal(level->materials[level->meshes[thing->mesh].primitives->material].json,
                            bare->materials[bare->meshes[wild->mesh].primitives->material].json);
        assert_int_equal(mw_roads_nearest(level->roads, at, NULL, &lane, NULL), MW_OK);
        assert_true(vec3_distance(vec3_from_doubles(at), vec3_from_doubles(lane.position)) > 4.25);
        kept++;
    }
    assert_in_range(kept, 300, count_kind(bare, "prop") - 100);
    assert_fault(level, NULL);
    mw_level_free(bare), mw_level_free(level);
}

static void buildings_are_edited_one_by_one(void **state) {
    (void)state;
    mw_level *level = town_of("generator: city\nsize: 3\nparks: 0\n", NULL, 1);
    double count = metric_of(level, "buildings");
    uint64_t hash = level->hash;
    char design[32];
    snprintf(design, sizeof design, "%s", level->meshes[piece_with_id(level, "b3")->mesh].name);
    must_edit(&level, "reroll b3");
    assert_string_not_equal(design, level->meshes[piece_with_id(level, "b3")->mesh].name);
    assert_true(level->hash != hash);
    must_edit(&level, "pin b4");
    assert_refused(MW_ERROR_RULES, "pinned", &level, "remove b4");
    assert_refused(MW_ERROR_RULES, "pinned", &level, "set block=90");
    assert_refused(MW_ERROR_USAGE, "no building", &level, "swap b3=castle");
    must_edit(&level, "remove b5");
    assert_refused(MW_ERROR_USAGE, "b5", &level, "reroll b5");
    assert_near(metric_of(level, "buildings"), count - 1, 0);
    hash = level->hash;
    mw_level *opened = level_from_json(level_as_json(level));
    assert_true(opened->hash == hash && opened->piece_count == level->piece_count);
    assert_fault(opened, NULL);
    must_edit(&opened, "set density=0");
    assert_near(metric_of(opened, "buildings"), 1, 0);
    mw_level_free(level), mw_level_free(opened);
}

static void roads_alone_save_the_same_town(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(scratch_write("town.yaml", WINDING).text, NULL);
    mw_level *whole = given_level(recipe, 3), *bare;
    mw_error error;
    mw_call call;
    mw_call_init(&call);
    assert_ok(mw_output_parts("town.xodr", &call.parts, &error), &error);
    assert_ok(mw_generate(recipe, 3, &call, &bare, &error), &error);
    assert_null(mw_value_find(bare->metrics, bare->metric_count, "buildings"));
    mw_level *opened = level_from_json(level_as_json(bare));
    assert_true(bare->hash == whole->hash && opened->hash == whole->hash);
    assert_int_equal(opened->piece_count, whole->piece_count);
    for (size_t i = 0; i < whole->piece_count; i++)
        assert_memory_equal(&opened->pieces[i].transform, &whole->pieces[i].transform, sizeof(mw_transform));
    mw_level_free(whole), mw_level_free(bare), mw_level_free(opened), mw_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_lie_on_asphalt),
        cmocka_unit_test(bridges_and_tunnels_are_open),
        cmocka_unit_test(oriented_boxes_touch_only_where_they_do),
        cmocka_unit_test(the_centre_is_taller),
        cmocka_unit_test(a_building_that_fits_no_lot_is_named),
        cmocka_unit_test(switching_buildings_off_names_the_option),
        cmocka_unit_test(check_finds_broken_towns),
        cmocka_unit_test(a_reroll_keeps_what_is_outside_or_pinned),
        cmocka_unit_test(buildings_are_edited_one_by_one),
        cmocka_unit_test(streets_far_from_a_reroll_keep_their_ids),
        cmocka_unit_test(kerbs_drop_at_crossings),
        cmocka_unit_test(buildings_keep_clear_of_portals),
        cmocka_unit_test(the_terrain_scatters_where_the_town_leaves_room),
        cmocka_unit_test(roads_alone_save_the_same_town),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
