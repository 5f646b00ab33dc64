/* Edits change the things that they name, and keep the rest. Each test edits one of two equal levels. */
#include "support/edits.h"
#include "support/things.h"

#include <string.h>

typedef struct words {
    char text[96];
} words;

static words id_near(const mw_level *level, const char *name, double x, double z) {
    words id;
    snprintf(id.text, sizeof id.text, "%s", thing_nearest(level, name, x, z)->id);
    return id;
}

static words sentence(const char *verb, words id, const char *rest) {
    words edit;
    snprintf(edit.text, sizeof edit.text, "%.10s %.40s%.40s", verb, id.text, rest);
    return edit;
}

/* How many things outside the area are in only one of the levels, or differ. */
static size_t changes_outside(const mw_level *a, const mw_level *b, area inside) {
    size_t shared = count_shared_things(a, b, EVERYWHERE) - count_shared_things(a, b, inside);
    return count_things(a, EVERYWHERE) - count_things(a, inside) + count_things(b, EVERYWHERE) -
           count_things(b, inside) - 2 * shared;
}

static size_t changes(const mw_level *a, const mw_level *b) {
    return changes_outside(a, b, AREA_EMPTY);
}

static void assert_reroll_is_local(const char *const *settings, uint64_t seed, double step) {
    mw_level *before = wood_of(seed, settings), *level = wood_of(seed, settings);
    const area inside = {400, 400, 600, 600};
    edit_wood(&level, SETTINGS("reroll 400,400,600,600"));
    assert_int_equal(changes_outside(before, level, area_grown(inside, 3 * step, 3 * step)), 0);
    assert_true(count_things(level, inside) > 20);
    assert_int_equal(count_shared_things(before, level, area_grown(inside, -20, -20)), 0);
    assert_wood_is_sound(level);
    mw_level_free(before), mw_level_free(level);
}

static void a_reroll_draws_anew_inside_and_keeps_all_three_steps_outside(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) assert_reroll_is_local(SETTINGS(WOODS), seed, 64);
    assert_reroll_is_local(SETTINGS(WOODS, "erosion=true"), 4, 64);
    /* The things bear on each other over more than three steps. */
    assert_reroll_is_local(SETTINGS(WOODS, "type=levelled", "step=8", "scatter.0.spacing=60", "scatter.1.apart=30"),
                           5, 8);
}

static void small_rerolls_redraw_only_things_and_keep_the_spacing(void **state) {
    (void)state;
    mw_level *level = wood_of(1, SETTINGS(WOODS, "type=levelled", "scatter.0.spacing=9"));
    random_stream stream = random_make(1, "rerolls", 0);
    for (int i = 0; i < 12; i++) {
        double x = 451 + random_below(&stream, 20), z = 400 + random_below(&stream, 100);
        mw_level *before = level_from_json(level_as_json(level));
        words edit;
        snprintf(edit.text, sizeof edit.text, "reroll %d,%d,%d,%d", (int)x, (int)z, (int)x + 40, (int)z + 60);
        edit_wood(&level, SETTINGS(edit.text));
        assert_true(changes(before, level) > 10);
        assert_int_equal(changes_outside(before, level, (area){x - 11, z - 11, x + 51, z + 71}), 0);
        mw_level_free(before);
    }
    assert_true(least_distance(level, "pine", level, "pine") >= 9);
    assert_wood_is_sound(level);
    mw_level_free(level);
}

static void pinned_ground_keeps_the_things_that_it_had(void **state) {
    (void)state;
    const area pinned = {300, 300, 420, 420};
    mw_level *level = wood_of(2, SETTINGS(WOODS));
    edit_wood(&level, SETTINGS("reroll 200,200,360,600"));
    mw_level *before = level_from_json(level_as_json(level));
    size_t count = count_things(before, pinned);
    assert_true(count > 20);
    edit_wood(&level, SETTINGS("pin 300,300,420,420", "reroll 0,0,1024,1024"));
    edit_wood(&level, SETTINGS("unpin 300,300,420,420"));
    assert_int_equal(count_things(level, pinned), count);
    assert_int_equal(count_shared_things(before, level, pinned), count);
    assert_int_equal(count_shared_things(before, level, (area){440, 0, 1024, 1024}), 0);
    assert_wood_is_sound(level);
    edit_wood(&level, SETTINGS("reroll 0,0,1024,1024"));
    assert_int_equal(count_shared_things(before, level, EVERYWHERE), 0);
    mw_level_free(before), mw_level_free(level);
}

static void changing_an_entry_leaves_earlier_ones_and_placed_things(void **state) {
    (void)state;
    mw_level *before = wood_of(1, SETTINGS(WOODS)), *level = wood_of(1, SETTINGS(WOODS));
    edit_wood(&level, SETTINGS("set scatter.1.spacing=14"));
    assert_true(count_named(level, "rock") > count_named(before, "rock") * 3 / 2);
    assert_int_equal(count_shared_things(before, level, EVERYWHERE), count_named(before, "pine"));
    edit_wood(&level, SETTINGS("add rock=500,500", "set scatter={" ROCK ", spacing: 30}"));
    assert_string_equal(piece_with_id(level, "a1")->name, "rock");
    assert_contains(refused_edit(&level, SETTINGS("set scatter={" PINE "}"), MW_ERROR_RULES).message,
                    "a1 was placed by hand");
    assert_wood_is_sound(level);
    mw_level_free(before), mw_level_free(level);
}

static void a_pinned_thing_survives_rerolls_until_it_is_unpinned(void **state) {
    (void)state;
    mw_level *before = wood_of(1, SETTINGS(WOODS)), *level = wood_of(1, SETTINGS(WOODS));
    words id = id_near(level, "rock", 500, 500);
    edit_wood(&level, SETTINGS(sentence("pin", id, "").text));
    assert_int_equal(changes(before, level), 0);
    assert_contains(refused_edit(&level, SETTINGS(sentence("reroll", id, "").text), MW_ERROR_RULES).message,
                    "pinned");
    edit_wood(&level, SETTINGS("reroll 400,400,600,600"));
    const mw_piece *was = piece_with_id(before, id.text), *is = piece_with_id(level, id.text);
    assert_non_null(is);
    assert_true(distance_between(was, is) == 0 && was->transform.scale[0] == is->transform.scale[0]);
    assert_true(was->transform.position[1] != is->transform.position[1]);
    assert_wood_is_sound(level);
    edit_wood(&level, SETTINGS(sentence("unpin", id, "").text));
    assert_non_null(piece_with_id(level, id.text));
    edit_wood(&level, SETTINGS("reroll 400,400,600,600"));
    assert_null(piece_with_id(level, id.text));
    mw_level_free(before), mw_level_free(level);
}

static void moved_and_added_things_land_on_the_ground_and_push_others_aside(void **state) {
    (void)state;
    mw_level *before = wood_of(1, SETTINGS(WOODS)), *level = wood_of(1, SETTINGS(WOODS));
    words id = id_near(level, "pine", 300, 300);
    edit_wood(&level, SETTINGS(sentence("move", id, "=600,999,640").text, "add Rock=604,640"));
    const double *at = piece_with_id(level, id.text)->transform.position;
    assert_true(at[0] == 600 && at[1] == height_at(level, 600, 640) && at[2] == 640);
    assert_int_equal(changes_outside(before, level, (area){580, 620, 624, 660}), 1);
    assert_true(least_distance(level, "pine", level, "pine") >= 12 &&
                least_distance(level, "rock", level, "rock") >= 20);
    edit_wood(&level, SETTINGS("move p9_10=30"));
    assert_true(piece_with_id(level, "a1")->transform.position[1] == height_at(level, 604, 640));
    assert_true(height_at(level, 604, 640) != height_at(before, 604, 640));
    assert_wood_is_sound(level);
    edit_wood(&level, SETTINGS("remove a1", "add rock=0,1024"));
    assert_true(!piece_with_id(level, "a1") && piece_with_id(level, "a2"));
    mw_level_free(before), mw_level_free(level);
}

static void things_are_removed_swapped_and_rerolled(void **state) {
    (void)state;
    const area glade = {300, 300, 400, 400};
    mw_level *before = wood_of(1, SETTINGS(WOODS)), *level = wood_of(1, SETTINGS(WOODS));
    words gone = id_near(level, "pine", 700, 500), other = id_near(level, "pine", 500, 700);
    edit_wood(&level, SETTINGS(sentence("remove", gone, "").text, "remove 300,300,400,400"));
    assert_true(count_things(before, glade) > 10 && count_things(level, glade) == 0 && level->hash != before->hash);
    assert_int_equal(changes_outside(before, level, glade), 1);
    assert_contains(refused_edit(&level, SETTINGS(sentence("pin", gone, "").text), MW_ERROR_USAGE).message,
                    "no such thing");
    edit_wood(&level, SETTINGS(sentence("reroll", other, "").text));
    assert_true(piece_with_id(level, other.text)->transform.scale[0] !=
                piece_with_id(before, other.text)->transform.scale[0]);
    edit_wood(&level, SETTINGS(sentence("swap", other, "=rock").text));
    assert_string_equal(piece_with_id(level, other.text)->name, "rock");
    assert_true(distance_between(piece_with_id(level, other.text), piece_with_id(before, other.text)) == 0);
    assert_wood_is_sound(level);
    edit_wood(&level, SETTINGS("reroll 300,300,400,400"));
    assert_true(count_things(level, glade) > 10);
    mw_level_free(before), mw_level_free(level);
}

static void a_live_edit_keeps_far_things_in_place(void **state) {
    (void)state;
    mw_level *level = wood_of(1, SETTINGS(WOODS, "step=32", "scatter.0.spacing=7"));
    const char *far = thing_nearest(level, "pine", 800, 800)->id;
    edit_wood(&level, SETTINGS("move p8_8=90"));
    assert_ptr_equal(thing_nearest(level, "pine", 800, 800)->id, far);
    assert_wood_is_sound(level);
    mw_level_free(level);
}

static void an_edited_chunk_still_fits_its_neighbour(void **state) {
    (void)state;
    const char *const *settings =
        SETTINGS(WOODS, "unbounded=true", "size=[512, 60, 512]", "step=32", "resolution=129");
    mw_level *level = wood_chunk_of(1, -1, 0, settings), *next = wood_chunk_of(1, 0, 0, settings);
    const mw_piece *nearest = thing_nearest(next, "pine", -1000, 250);
    words edit;
    edit_wood(&level, SETTINGS("reroll -600,-100,100,600"));
    assert_true(least_distance(level, "pine", next, "pine") >= 12 &&
                least_distance(level, "rock", next, "rock") >= 20);
    assert_true(least_distance(level, "rock", next, "pine") > 4 && least_distance(level, "pine", next, "rock") > 4);
    snprintf(edit.text, sizeof edit.text, "add pine=-1,%d", (int)nearest->transform.position[2]);
    assert_contains(refused_edit(&level, SETTINGS(edit.text), MW_ERROR_RULES).message, "of the next chunk");
    edit_wood(&level, SETTINGS(sentence("remove", id_near(level, "rock", 0, 250), "").text));
    assert_wood_is_sound(level);
    mw_level_free(level), mw_level_free(next);
}

static void senseless_edits_and_plans_are_refused(void **state) {
    (void)state;
    static const char *const edits[][2] = {{"add oak=5,5", "the choice is: pine, rock"},
                                           {"add pine=5", "X,Z"},
                                           {"add pine=-1,5", "the land spans"},
                                           {"pin s0_1_1_0000", "no such thing"},
                                           {"pin s9_1_1_0000", "no such thing"},
                                           {"pin s0_99999999999999999999_1_0", "no such thing"},
                                           {"dial a1.open=1", "no dials"},
                                           {"remove 2000,0,3000,9", "nothing is scattered"}};
    static const char *const plans[][3] = {{"plan/things/placed/0/entry", "2", "entry"},
                                           {"plan/things/placed/0/at", "[5, 2000]", "not on the land"},
                                           {"plan/things/placed/1/id", "'a1'", "earlier thing"},
                                           {"plan/things/removed", "[[]]", "id of a thing"}};
    mw_level *level = wood_of(1, SETTINGS(WOODS)), *opened;
    edit_wood(&level, SETTINGS("add pine=500,500", "add pine=501,500"));
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        assert_contains(refused_edit(&level, SETTINGS(edits[i][0]), MW_ERROR_USAGE).message, edits[i][1]);
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        json_t *saved = level_as_json(level);
        mw_error error;
        json_edit(saved, plans[i][0], "%s", plans[i][1]);
        assert_int_equal(json_dump_file(saved, scratch("broken.json").text, 0), 0);
        assert_int_equal(mw_level_load(scratch("broken.json").text, NULL, &opened, &error), MW_ERROR_INPUT);
        assert_contains(error.message, plans[i][2]);
        json_decref(saved);
    }
    mw_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reroll_draws_anew_inside_and_keeps_all_three_steps_outside),
        cmocka_unit_test(small_rerolls_redraw_only_things_and_keep_the_spacing),
        cmocka_unit_test(pinned_ground_keeps_the_things_that_it_had),
        cmocka_unit_test(changing_an_entry_leaves_earlier_ones_and_placed_things),
        cmocka_unit_test(a_pinned_thing_survives_rerolls_until_it_is_unpinned),
        cmocka_unit_test(moved_and_added_things_land_on_the_ground_and_push_others_aside),
        cmocka_unit_test(things_are_removed_swapped_and_rerolled),
        cmocka_unit_test(a_live_edit_keeps_far_things_in_place),
        cmocka_unit_test(an_edited_chunk_still_fits_its_neighbour),
        cmocka_unit_test(senseless_edits_and_plans_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
