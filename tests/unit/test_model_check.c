/* Checking a model as a kit piece: each finding on a tunnel that is broken in that one way. */
#include "support/straight.h"

#include "base/text.h"
#include "formats/png.h"

#include <stdio.h>
#include <string.h>

static model_shelf shelf;
static model tunnel; /* rigged and sound at the start of each test */

static int set_up(void **state) {
    (void)state;
    shelf_open(&shelf, NULL);
    model source = straight_make(&shelf, 0);
    tunnel = straight_rig(&shelf, &source, "{turn: 60}");
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    shelf_close(&shelf);
    return 0;
}

typedef struct listing {
    char notes[4096], problems[4096]; /* a line each: "SEVERITY RULE: MESSAGE" */
    size_t problem_count;
} listing;

static listing check(const char *path, mw_status expected) {
    listing listing = {0};
    mw_report *report;
    mw_error error;
    mw_status status = mw_file_check(path, 1, NULL, &report, &error);
    if (status != expected) fail_msg("%s: status %d, %s", path, status, error.message);
    for (const mw_finding *at = report->findings; at < report->findings + report->finding_count; at++) {
        bool is_note = at->severity == MW_SEVERITY_NOTE;
        text_append(is_note ? listing.notes : listing.problems, sizeof listing.notes, "%s %s: %s\n",
                    is_note                             ? "note"
                    : at->severity == MW_SEVERITY_FAULT ? "fault"
                                                        : "warning",
                    at->rule, at->message);
        listing.problem_count += !is_note;
    }
    mw_report_free(report);
    return listing;
}

/* The tunnel, as it now is, has this problem and no other. */
static void assert_finds(const char *start, const char *remedy) {
    listing listing =
        check(straight_write(&shelf, &tunnel, "tunnel.glb").text, *start == 'f' ? MW_ERROR_CHECK : MW_OK);
    assert_contains(listing.problems, start);
    assert_contains(listing.problems, remedy);
    if (listing.problem_count != 1) fail_msg("%s", listing.problems);
}

static model_node *node_named(const char *name) {
    return (model_node *)model_node_named(&tunnel, name);
}

/* Gives that share of the weight of the exit's first `most` vertices to another joint. */
static void reweigh_exit(uint32_t joint, float share, size_t most) {
    const model_primitive *primitive = tunnel.meshes[0].primitives;
    uint32_t *joints = (uint32_t *)primitive->joints;
    float *weights = (float *)primitive->weights;
    for (size_t i = 0; i < primitive->base.vertex_count && most > 0; i++) {
        if (primitive->base.positions[3 * i + 2] != STRAIGHT_LENGTH) continue;
        joints[2 * i + 1] = joint, weights[2 * i] = 1 - share, weights[2 * i + 1] = share;
        most--;
    }
}

static void a_sound_piece_is_only_described(void **state) {
    (void)state;
    listing listing = check(straight_write(&shelf, &tunnel, "tunnel.glb").text, MW_OK);
    assert_string_equal(listing.problems, "");
    assert_contains(listing.notes, "a corridor of 4 x 3 x 10 m");
    assert_contains(listing.notes,
                    "\"socket.001\" of type default, at (0, 1, 10), facing (0, 0, 1), has a doorway of 4 x 3 m");
    assert_contains(listing.notes, "\"Left\" turns a socket by 60 degrees");
    assert_contains(listing.notes, "\"Long\" moves a socket by 2.5 m");
}

static void no_socket(void **state) {
    (void)state;
    node_named("socket")->name = "in", node_named("socket.001")->name = "out";
    assert_finds("fault no_socket", "deformation bones only");
}

static void a_socket_a_little_off_its_rim(void **state) {
    (void)state;
    const model_skin *skin = tunnel.skins;
    node_named("socket.001")->position.y = -0.05;
    ((affine *)skin->inverse_binds)[skin->joint_count - 1].origin.y += 0.05;
    assert_finds("warning socket_off_rim: socket \"socket.001\" is 0.05 m off", "(0, 1, 10)");
}

static void a_socket_far_off_its_rim(void **state) {
    (void)state;
    tunnel.animation_count = 0;
    const vec3 places[] = {{0, -1.1, 0}, {0, 1.5, 0}, {3.5, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        node_named("socket.001")->position = places[i];
        assert_finds("fault socket_off_rim: socket \"socket.001\" misses",
                     "Move it to (0, 1, 10) and point it along (0, 0, 1)");
    }
}

static void a_socket_off_a_closed_end(void **state) {
    (void)state;
    model solid = straight_make(&shelf, 1);
    model_mesh *mesh = (model_mesh *)solid.meshes;
    mesh->primitives++, mesh->primitive_count--;
    tunnel = straight_rig(&shelf, &solid, "{along: z}");
    tunnel.animation_count = 0;
    node_named("socket.001")->position.y = -0.1;
    assert_finds("fault socket_off_rim: socket \"socket.001\" is 0.1 m short", "Move it to (0, 1.1, 5.25)");
    node_named("socket.001")->position.y = 0.1;
    assert_finds("warning socket_off_rim: socket \"socket.001\" is 0.1 m beyond", "Move it to (0, 1.1, 5.25)");
}

static void a_socket_facing_inward(void **state) {
    (void)state;
    node_named("socket")->rotation = QUAT_IDENTITY;
    assert_finds("fault socket_inward: socket \"socket\"", "Turn it round");
}

static void widen_exit(void) {
    const mw_primitive *base = &tunnel.meshes[0].primitives->base;
    for (size_t i = 0; i < base->vertex_count; i++)
        if (base->positions[3 * i + 2] == STRAIGHT_LENGTH) ((float *)base->positions)[3 * i] *= 1.1f;
}

static void rims_of_different_shapes(void **state) {
    (void)state;
    widen_exit();
    assert_finds("fault rims_differ", "a doorway of 4.4 x 3 m");
    node_named("socket.001")->name = "socket_wide";
    assert_string_equal(check(straight_write(&shelf, &tunnel, "adapter.glb").text, MW_OK).problems, "");
}

static void a_socket_off_the_middle_of_its_doorway(void **state) {
    (void)state;
    node_named("socket.001")->position.x = 0.3;
    assert_finds("fault rims_differ", "by 0.3 m sideways and 0 m in height");
}

static void a_rim_vertex_with_stray_weight(void **state) {
    (void)state;
    reweigh_exit(10, 0.25f, 1);
    assert_finds("warning rim_weights", "up to 25% of their weight to other bones than \"bone.012\"");
}

static void a_rim_shared_between_bones(void **state) {
    (void)state;
    reweigh_exit(11, 0.3f, SIZE_MAX);
    assert_finds("warning rim_weights", "shared among 2 bones");
}

static void a_rim_on_the_wrong_bone(void **state) {
    (void)state;
    reweigh_exit(11, 1, SIZE_MAX);
    assert_finds("fault rim_weights",
                 "weighted to \"bone.011\". Give the rim's vertices all their weight on \"bone.012\"");
}

static void a_socket_on_the_wrong_bone(void **state) {
    (void)state;
    model_node *socket = node_named("socket.001");
    socket->parent = node_named("socket")->parent, socket->position.y = STRAIGHT_LENGTH;
    assert_finds("warning socket_left_behind", "parent it to \"bone.012\"");
}

static void bend_left_sharply(double degrees) {
    quat sharp = quat_from_vector((vec3){0, 0, degrees * DEGREE});
    memcpy((double *)tunnel.animations[0].channels[11].value, &sharp, sizeof sharp);
    memcpy((double *)tunnel.animations[0].channels[13].value, &sharp, sizeof sharp);
}

static void a_dial_that_folds(void **state) {
    (void)state;
    bend_left_sharply(50);
    assert_finds("fault fold: dial \"Left\"", "dials: {Left: [0, 0.");
}

static void dials_that_fold_only_together(void **state) {
    (void)state;
    bend_left_sharply(20);
    /* Long now shortens it. */
    const model_animation *dial = &tunnel.animations[4];
    for (size_t i = 0; i < dial->channel_count; i += 2) ((double *)dial->channels[i].value)[1] *= 0.3;
    assert_finds("warning fold: dials \"Left\"", "\"Long\" together");
}

static void a_collider_that_stays_behind(void **state) {
    (void)state;
    node_named("TrueCollider")->skin = -1;
    assert_finds("fault collider: dial", "Give TrueCollider the mesh's armature");
}

static void a_collider_somewhere_else(void **state) {
    (void)state;
    node_named("TrueCollider")->skin = -1, node_named("TrueCollider")->position.x = 20;
    assert_finds("fault collider: the collider reaches from (18, 1, 0)", "Move and scale");
}

static void a_recipe_warns_of_its_pieces(void **state) {
    (void)state;
    straight_write(&shelf, &tunnel, "sound.glb");
    widen_exit();
    straight_write(&shelf, &tunnel, "odd.glb");
    listing listing = check(
        scratch_write("kit.yaml", "{generator: modules, count: 3, open_ends: true, pieces: [sound.glb, odd.glb]}")
            .text,
        MW_OK);
    assert_int_equal(listing.problem_count, 1);
    assert_contains(listing.problems, "warning rims_differ");
    assert_contains(listing.problems, "odd.glb: sockets \"socket.001\" and");
    assert_contains(listing.problems, "\" of sound may join");
}

static void real_kits_pass(void **state) {
    (void)state;
    static const char *const own[] = {"cap", "cavern", "furnace", "grotto", "junction", "track", "tunnel"};
    static const char *const shared[] = {"cap", "chamber", "junction", "tunnel"};
    char path[512];
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        snprintf(path, sizeof path, SOURCE_FOLDER "/examples/kits/mine/%s.glb", own[i]);
        assert_contains(check(path, MW_OK).notes, "has a doorway");
    }
    for (size_t i = 0; has_shared() && i < COUNT_OF(shared); i++) {
        snprintf(path, sizeof path, SHARED_FOLDER "/kits/mine/%s.glb", shared[i]);
        assert_string_equal(check(path, MW_OK).problems, "");
    }
}

typedef struct inks {
    size_t red, yellow;
} inks;

static inks draw_sheet(void) {
    scratch_path picture = scratch("sheet.png");
    mw_output output;
    mw_error error;
    mw_output_init(&output);
    output.picture_size = 800;
    assert_ok(
        mw_model_draw(straight_write(&shelf, &tunnel, "tunnel.glb").text, picture.text, &output, NULL, &error),
        &error);
    bytes file;
    bitmap bitmap = {0};
    inks inks = {0};
    assert_true(input_read(&shelf.arena, picture.text, &file) &&
                png_decode(&shelf.arena, file, PIXELS_RGB8, &bitmap));
    assert_int_equal(bitmap.width > bitmap.height ? bitmap.width : bitmap.height, 800);
    for (const uint8_t *at = bitmap.pixels; at < bitmap.pixels + (size_t)3 * bitmap.width * bitmap.height; at += 3)
        if (at[0] > 200 && at[2] < 110) ++*(at[1] < 130 ? &inks.red : &inks.yellow);
    return inks;
}

static void the_sheet_shows_sockets_and_marks_a_fold(void **state) {
    (void)state;
    inks sound = draw_sheet();
    assert_true(sound.yellow > 200);
    assert_int_equal(sound.red, 0);
    bend_left_sharply(50);
    assert_true(draw_sheet().red > 20);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_sound_piece_is_only_described),
        TEST(no_socket),
        TEST(a_socket_a_little_off_its_rim),
        TEST(a_socket_far_off_its_rim),
        TEST(a_socket_off_a_closed_end),
        TEST(a_socket_facing_inward),
        TEST(rims_of_different_shapes),
        TEST(a_socket_off_the_middle_of_its_doorway),
        TEST(a_rim_vertex_with_stray_weight),
        TEST(a_rim_shared_between_bones),
        TEST(a_rim_on_the_wrong_bone),
        TEST(a_socket_on_the_wrong_bone),
        TEST(a_dial_that_folds),
        TEST(dials_that_fold_only_together),
        TEST(a_collider_that_stays_behind),
        TEST(a_collider_somewhere_else),
        TEST(a_recipe_warns_of_its_pieces),
        TEST(real_kits_pass),
        TEST(the_sheet_shows_sockets_and_marks_a_fold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
