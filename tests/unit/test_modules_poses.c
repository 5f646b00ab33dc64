/* How pieces are posed: dials, sockets, bones and the baked vertices. */
#include "support/judge.h"
#include "support/models.h"

#include <stdlib.h>
#include <string.h>

#define EXAMPLE_TUNNEL SOURCE_FOLDER "/examples/kits/mine/tunnel.glb"

enum { BINS = 10 };

/* Counts `positive` less `negative` (which may be NULL) in equal bins from -1, or from 0, to 1. */
static void assert_spread(const mw_level *level, const char *name, const char *positive, const char *negative) {
    size_t bins[BINS] = {0}, count = count_named(level, name);
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        if (!is_named(piece, name)) continue;
        double value = dial_of(piece, positive);
        if (negative) value = (value - dial_of(piece, negative) + 1) / 2;
        assert_true(value >= 0 && value <= 1);
        bins[(size_t)fmin(value * BINS, BINS - 1)]++;
    }
    for (size_t i = 0; i < BINS; i++)
        if (bins[i] * BINS * 2 < count || bins[i] * BINS > 2 * count)
            fail_msg("%zu of %zu %s have %s in tenth %zu of its range", bins[i], count, name, positive, i);
}

/* Dials drawn apart would leave the outer tenths of Left less Right with 2% each, and not 10%. */
static void dials_are_spread_over_their_whole_range(void **state) {
    (void)state;
    mw_level *level = given_level_from(EXAMPLE_MINE, SETTINGS("count=1500", "branching=0.4"), 1);
    assert_spread(level, "track", "Left", "Right");
    assert_spread(level, "track", "Long", NULL);
    assert_spread(level, "track", "Wide", NULL);
    mw_level_free(level);
    level = given_level_from(UNTIDY, SETTINGS("count=1500", "gravity=surface"), 1);
    assert_spread(level, "bent pipe", "Left", "Right");
    assert_spread(level, "bent pipe", "Up", "Down");
    assert_spread(level, "corridor", "Up", "Down");
    mw_level_free(level);
    if (!has_shared()) return;
    level = given_level_from(SHARED_MINE, SETTINGS("count=1500"), 1);
    assert_spread(level, "tunnel", "Left", "Right");
    assert_spread(level, "junction", "Swing1", NULL);
    mw_level_free(level);
}

static void assert_span(const mw_level *level, const char *name, const char *dial, double low, double high) {
    double least = INFINITY, most = -INFINITY, slack = (high - low) / 8;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
        if (is_named(piece, name))
            least = fmin(least, dial_of(piece, dial)), most = fmax(most, dial_of(piece, dial));
    if (!(least >= low && least <= low + slack && most <= high && most >= high - slack))
        fail_msg("%s of %s runs from %g to %g, and not from %g to %g", dial, name, least, most, low, high);
}

static void a_dial_keeps_to_its_range_and_fills_it(void **state) {
    (void)state;
    mw_level *level = given_level_from(
        EXAMPLE_MINE,
        SETTINGS("count=300", "pieces.track.dials={left: [0, 0.3], Long: [0.4, 0.6], Wide: 0.25, Up: [0, 0.5]}",
                 "pieces.tunnel.dials={Right: [0.2, 0.5], Down: 0}"),
        1);
    assert_span(level, "track", "Left", 0, 0.3);
    assert_span(level, "track", "Right", 0, 1);
    assert_span(level, "track", "Long", 0.4, 0.6);
    assert_span(level, "track", "Wide", 0.25, 0.25);
    assert_span(level, "track", "Up", 0, 0.5);
    assert_span(level, "tunnel", "Right", 0.2, 0.5);
    assert_span(level, "tunnel", "Down", 0, 0);
    mw_level_free(level);
}

/* The most that a socket of the start moves between the two settings. Both levels must be sound. */
static double socket_travel(const char *path, const char *before, const char *after) {
    mw_level *a = given_level_from(path, SETTINGS("count=12", before), 1);
    mw_level *b = given_level_from(path, SETTINGS("count=12", after), 1);
    double travel = 0;
    for (size_t s = 0; s < a->pieces[0].socket_count; s++)
        travel = fmax(travel, vec3_distance(vec3_from_doubles(a->pieces[0].sockets[s].transform.position),
                                            vec3_from_doubles(b->pieces[0].sockets[s].transform.position)));
    assert_sound(a, MINE_ROOMS, 30);
    assert_sound(b, MINE_ROOMS, 30);
    mw_level_free(a), mw_level_free(b);
    return travel;
}

static void a_socket_follows_a_doorway_that_a_shape_key_moves(void **state) {
    (void)state;
    assert_near(
        socket_travel(UNTIDY, "pieces.0.dials={LongDoor: 0, Tür: 0}", "pieces.0.dials={LongDoor: 1, Tür: 0}"), 2,
        1e-3);
    if (has_shared())
        assert_true(socket_travel(SHARED_MINE, "pieces.0.dials={LongDoor: 0}", "pieces.0.dials={LongDoor: 1}") > 1);
}

/* Each node's transform at the last key of the animation; to be freed. */
static affine *pose_nodes(const model *model, const char *name) {
    affine *nodes = calloc(model->node_count, sizeof *nodes);
    const model_animation *animation = model->animations;
    while (strcmp(animation->name, name) != 0) animation++;
    for (size_t i = 0; i < model->node_count; i++) {
        model_node node = model->nodes[i];
        for (const model_channel *at = animation->channels; at < animation->channels + animation->channel_count;
             at++) {
            if (at->node != i) continue;
            if (at->path == MODEL_POSITION) node.position = vec3_from_doubles(at->value);
            if (at->path == MODEL_ROTATION)
                node.rotation = (quat){at->value[0], at->value[1], at->value[2], at->value[3]};
            if (at->path == MODEL_SCALE) node.scale = vec3_from_doubles(at->value);
        }
        affine local = affine_compose(node.position, node.rotation, node.scale);
        nodes[i] = node.parent < 0 ? local : affine_multiply(&nodes[node.parent], &local);
    }
    return nodes;
}

static void assert_skinned(const model *model, const affine *nodes, const char *name, const mw_mesh *baked) {
    const model_node *node = model_node_named(model, name);
    const model_mesh *mesh = &model->meshes[node->mesh];
    const model_skin *skin = &model->skins[node->skin];
    assert_int_equal(baked->primitive_count, mesh->primitive_count);
    for (size_t p = 0; p < mesh->primitive_count; p++) {
        const model_primitive *source = &mesh->primitives[p];
        assert_int_equal(baked->primitives[p].vertex_count, source->base.vertex_count);
        for (size_t v = 0; v < source->base.vertex_count; v++) {
            vec3 rest = vec3_from_floats(source->base.positions + 3 * v), sum = {0};
            for (size_t k = v * source->influence_count; k < (v + 1) * source->influence_count; k++) {
                vec3 bound = affine_point(&skin->inverse_binds[source->joints[k]], rest);
                sum = vec3_add_scaled(sum, affine_point(&nodes[skin->joints[source->joints[k]]], bound),
                                      source->weights[k]);
            }
            assert_near(vec3_distance(sum, vec3_from_floats(baked->primitives[p].positions + 3 * v)), 0, 3e-5);
        }
    }
}

static void a_dial_at_one_gives_the_animations_last_key(void **state) {
    (void)state;
    mw_level *level = given_level_from(EXAMPLE_MINE,
                                       SETTINGS("count=3", "gravity=surface",
                                                "pieces=[{file: kits/mine/tunnel.glb, dials: {Left: 1, Right: 0, "
                                                "Up: 0, Down: 0, Long: 0}}, {file: kits/mine/cap.glb, cap: true}]"),
                                       1);
    const mw_piece *piece = level->pieces;
    model_shelf shelf;
    shelf_open(&shelf, NULL);
    model model = shelf_read(&shelf, EXAMPLE_TUNNEL);
    affine *nodes = pose_nodes(&model, "Left");
    assert_skinned(&model, nodes, "tunnel", &level->meshes[piece->mesh]);
    assert_skinned(&model, nodes, "TrueCollider", &level->meshes[piece->collider]);
    assert_int_equal(piece->bone_count, model.skins[0].joint_count);
    for (const mw_bone *bone = piece->bones; bone < piece->bones + piece->bone_count; bone++) {
        const model_node *node = model_node_named(&model, bone->name);
        affine posed = frame_in_world(&(mw_piece){.transform = bone->transform}, NULL);
        assert_near(vec3_distance(posed.origin, nodes[node - model.nodes].origin), 0, 3e-5);
        assert_near(vec3_distance(posed.y, nodes[node - model.nodes].y), 0, 3e-5);
        assert_string_equal(bone->parent < 0 ? "Armature" : piece->bones[bone->parent].name,
                            model.nodes[node->parent].name);
    }
    free(nodes);
    shelf_close(&shelf);
    mw_level_free(level);
}

/* Taking the roll out of a corridor must turn its bones with its mesh. */
static void socket_bones_stay_on_their_sockets(void **state) {
    (void)state;
    mw_level *level = given_level_from(EXAMPLE_MINE, NULL, 1);
    size_t compared = 0;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        for (size_t i = 0; is_named(piece, "track") && i < piece->bone_count * 2; i++) {
            const mw_bone *bone = &piece->bones[i / 2];
            if (strcmp(bone->name, piece->sockets[i % 2].name) != 0) continue;
            affine posed = frame_in_world(piece, &bone->transform);
            affine socket = frame_in_world(piece, &piece->sockets[i % 2].transform);
            assert_near(vec3_distance(posed.origin, socket.origin), 0, 1e-3);
            assert_near(vec3_distance(posed.z, socket.y), 0, 1e-3);
            compared++;
        }
    }
    assert_int_equal(compared, 2 * count_named(level, "track"));
    mw_level_free(level);
}

static void assert_lit_from_the_front(const mw_piece *piece, const mw_primitive *primitive) {
    double agreement = 0, area = 0;
    for (const uint32_t *at = primitive->indices; at < primitive->indices + primitive->index_count; at += 3) {
        vec3 first = vec3_from_floats(primitive->positions + 3 * at[0]);
        vec3 face = vec3_cross(vec3_subtract(vec3_from_floats(primitive->positions + 3 * at[1]), first),
                               vec3_subtract(vec3_from_floats(primitive->positions + 3 * at[2]), first));
        vec3 normal = vec3_from_floats(primitive->normals + 3 * at[0]);
        assert_near(vec3_length(normal), 1, 1e-5);
        agreement += vec3_dot(face, normal), area += vec3_length(face);
    }
    if (agreement < 0.9 * area)
        fail_msg("the normals of %s agree with its faces by %g", piece->name, agreement / area);
}

static void normals_follow_the_posed_faces_even_if_mirrored(void **state) {
    (void)state;
    mw_level *level = given_level_from(UNTIDY, NULL, 1);
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
        for (size_t p = 0; p < level->meshes[piece->mesh].primitive_count; p++)
            assert_lit_from_the_front(piece, &level->meshes[piece->mesh].primitives[p]);
    mw_level_free(level);
}

static void the_collider_is_the_true_collider_or_else_the_mesh(void **state) {
    (void)state;
    mw_level *level = given_level_from(UNTIDY, NULL, 1);
    int32_t plug_mesh = -1;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        bool has_own =
            is_named(piece, "corridor") || is_named(piece, "hairpin") || is_named(piece, "Gabelung-分岐");
        assert_int_equal(piece->collider != piece->mesh, has_own);
        assert_int_equal(level->meshes[piece->mesh].primitive_count, 1);
        if (!is_named(piece, "plug")) continue;
        assert_true(plug_mesh < 0 || plug_mesh == piece->mesh);
        plug_mesh = piece->mesh;
    }
    mw_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dials_are_spread_over_their_whole_range),
        cmocka_unit_test(a_dial_keeps_to_its_range_and_fills_it),
        cmocka_unit_test(a_socket_follows_a_doorway_that_a_shape_key_moves),
        cmocka_unit_test(a_dial_at_one_gives_the_animations_last_key),
        cmocka_unit_test(socket_bones_stay_on_their_sockets),
        cmocka_unit_test(normals_follow_the_posed_faces_even_if_mirrored),
        cmocka_unit_test(the_collider_is_the_true_collider_or_else_the_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
