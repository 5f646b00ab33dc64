/* OBJ and DAE written by hand, the files that they name, and bad input. */
#include "support/gltf_sample.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0.25\nvt 0 1\nusemtl paint\nf 1/1 2/2 3/3\n"
#define PNG "\x89PNG\r\n\x1a\nIEND\xae\x42\x60\x82"

/* Files that exist only for the caller's reader. */
typedef struct archive {
    const char *const *entries; /* path, contents, ..., NULL */
    char warnings[1000];
    model_shelf shelf;
} archive;

static bool open_entry(void *user, const char *path, const void **data, size_t *size) {
    for (const char *const *entry = ((archive *)user)->entries; *entry; entry += 2) {
        *data = entry[1];
        *size = strlen(entry[1]);
        if (strcmp(entry[0], path) == 0) return true;
    }
    return false;
}

static void note_warning(void *user, const char *message) {
    archive *archive = user;
    text_append(archive->warnings, sizeof archive->warnings, "%s\n", message);
}

/* Reads the first entry. End with shelf_close. */
static model read_archive(archive *archive, const char *const *entries) {
    mw_call call;
    mw_call_init(&call);
    call.reader = (mw_reader){.open = open_entry, .user = archive};
    call.warning = note_warning;
    call.user = archive;
    *archive = (struct archive){.entries = entries};
    shelf_open(&archive->shelf, &call);
    return shelf_read(&archive->shelf, entries[0]);
}

static void every_file_comes_through_the_reader(void **state) {
    (void)state;
    archive archive;
    model model = read_archive(
        &archive,
        (const char *const[]){"kit/Wall.OBJ", ("mtllib ../shared/my paint.mtl\n" TRIANGLE), "shared/my paint.mtl",
                              "newmtl paint\nKd 1 0 0\nKe 0 0.5 0\nd 0.5\nNs 250\nmap_Kd C:\\art\\tiles.png\n",
                              "kit/tiles.png", PNG, NULL});
    assert_string_equal(archive.warnings, "");
    assert_int_equal(archive.shelf.assets.files.count, 3);
    const mw_primitive *base = &model.meshes[0].primitives[0].base;
    assert_values(base->positions, float, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    assert_values(mw_attribute_find(base, "TEXCOORD_0")->values, float, 0, 1, 1, 0.75f, 0, 0);
    assert_string_equal(
        archive.shelf.materials.materials.items[base->material].json,
        "{\"alphaMode\":\"BLEND\",\"emissiveFactor\":[0,0.5,0],\"name\":\"paint\",\"pbrMetallicRoughness\":"
        "{\"baseColorFactor\":[1,1,1,0.5],\"baseColorTexture\":{\"index\":0},\"metallicFactor\":0,"
        "\"roughnessFactor\":0.5}}");
    assert_string_equal(archive.shelf.materials.images.items[0].name, "tiles");
    shelf_close(&archive.shelf);
}

static void a_texture_may_lie_beside_its_material_library(void **state) {
    (void)state;
    archive archive;
    read_archive(&archive,
                 (const char *const[]){"a.obj", ("mtllib looks/a.mtl\n" TRIANGLE), "looks/a.mtl",
                                       "newmtl paint\nmap_Kd maps/a.png\n", "looks/maps/a.png", PNG, NULL});
    assert_int_equal(archive.shelf.materials.images.count, 1);
    shelf_close(&archive.shelf);
}

static void missing_materials_and_textures_are_warned_of(void **state) {
    (void)state;
    archive archive;
    read_archive(&archive, (const char *const[]){"a.obj", ("mtllib lost.mtl\n" TRIANGLE), NULL});
    assert_contains(archive.warnings, "a.obj: its materials are plain, as \"lost.mtl\" is missing");
    shelf_close(&archive.shelf);

    read_archive(&archive, (const char *const[]){"a.obj", ("mtllib a.mtl\n" TRIANGLE), "a.mtl",
                                                 "newmtl paint\nKd 1 0 0\nmap_Kd lost.png\nmap_Ke glow.tga\n",
                                                 "glow.tga", "TGA", NULL});
    assert_contains(archive.warnings, "\"lost.png\" is left out, as it is missing");
    assert_contains(archive.warnings, "\"glow.tga\" is left out, as it is not a whole PNG or JPEG file");
    assert_values(archive.shelf.materials.materials.items[0].base_color, float, 1, 0, 0, 1);
    shelf_close(&archive.shelf);
}

static void polygons_are_split_and_their_corners_joined(void **state) {
    (void)state;
    archive archive;
    model model = read_archive(
        &archive, (const char *const[]){"a.obj",
                                        "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\nv 2 0 0\r\n"
                                        "f 1 2 3 4\r\nf 2 5 3\r\nl 1 5\r\n",
                                        NULL});
    const model_mesh *mesh = model.meshes;
    assert_int_equal(mesh->primitive_count, 2);
    assert_int_equal(mesh->primitives[0].base.index_count, 9);
    assert_int_equal(mesh->primitives[0].base.vertex_count, 5);
    assert_int_equal(mesh->primitives[1].base.topology, MW_LINES);
    assert_values(mesh->primitives[1].base.positions, float, 0, 0, 0, 2, 0, 0);
    shelf_close(&archive.shelf);
}

static void dae_scenes_and_animations_come_in_metres_with_y_up(void **state) {
    (void)state;
    static const char text[] =
        "<COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' version='1.4.1'>"
        "<asset><unit meter='0.5'/><up_axis>Z_UP</up_axis></asset><library_geometries><geometry id='g'><mesh>"
        "<source id='p'><float_array id='f' count='9'>0 0 0 2 0 0 0 0 4</float_array><technique_common>"
        "<accessor source='#f' count='3' stride='3'><param name='X' type='float'/><param name='Y' type='float'/>"
        "<param name='Z' type='float'/></accessor></technique_common></source>"
        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
        "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles>"
        "</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id='s'>"
        "<node id='n' name='a'><translate sid='t'>0 10 0</translate><instance_geometry url='#g'/></node>"
        "<node name='b'><instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
        "<library_animations><animation name='Slide'><source id='i'><float_array id='ia' count='2'>0 "
        "1</float_array>"
        "<technique_common><accessor source='#ia' count='2'><param name='TIME' "
        "type='float'/></accessor></technique_common>"
        "</source><source id='o'><float_array id='oa' count='2'>10 16</float_array><technique_common>"
        "<accessor source='#oa' count='2'><param name='Y' type='float'/></accessor></technique_common></source>"
        "<sampler id='k'><input semantic='INPUT' source='#i'/><input semantic='OUTPUT' source='#o'/></sampler>"
        "<channel source='#k' target='n/t.Y'/></animation></library_animations>"
        "<scene><instance_visual_scene url='#s'/></scene></COLLADA>";
    archive archive;
    model model = read_archive(&archive, (const char *const[]){"a.dae", text, NULL});
    assert_int_equal(model.node_count, 2);
    assert_int_equal(model.mesh_count, 1);
    const model_node *node = model_node_named(&model, "a");
    affine world = affine_compose(node->position, node->rotation, node->scale);
    vec3 top = affine_point(&world, vec3_from_floats(&model.meshes[0].primitives[0].base.positions[6]));
    assert_near(vec3_distance(top, (vec3){0, 2, -5}), 0, 1e-9);
    assert_int_equal(model.animation_count, 1);
    assert_string_equal(model.animations[0].name, "Slide");
    assert_int_equal(model.animations[0].channels[0].node, node - model.nodes);
    assert_values(model.animations[0].channels[0].value, double, 0, 0, -8);
    shelf_close(&archive.shelf);
}

static void bad_files_are_refused(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "a.obj: cannot be read: OBJ: vertex index out of range"},
        {"a.obj", "v 0 nan 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "a vertex holds NaN"},
        {"a.obj", "", "a.obj: is empty"},
        {"a.fbx", "version https://git-lfs.github.com/spec/v1", "a.fbx: is a Git LFS pointer"},
        {"a.fbx", "This is no model, but it is long enough to be one.", "a.fbx: cannot be read"},
        {"a.dae", "<COLLADA><asset>", "a.dae: cannot be read"},
        {"a.blend", "BLENDER", "a.blend: is not a model format that can be read"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mw_error error;
        assert_int_equal(
            model_try_bytes(cases[i][0], (bytes){(const uint8_t *)cases[i][1], strlen(cases[i][1])}, &error),
            MW_ERROR_INPUT);
        assert_contains(error.message, cases[i][2]);
    }
}

static void files_that_are_cut_short_are_refused(void **state) {
    (void)state;
    static const char *const paths[] = {SOURCE_FOLDER "/tests/data/twins/posed.fbx",
                                        SOURCE_FOLDER "/tests/data/twins/tube.dae"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        size_t size;
        char *data = read_whole_file(paths[i], &size);
        for (size_t kept = 1; kept + 200 < size; kept += 97) {
            mw_error error;
            assert_int_equal(model_try_bytes(paths[i], (bytes){(const uint8_t *)data, kept}, &error),
                             MW_ERROR_INPUT);
        }
        free(data);
    }
}

int main(void) {
#ifndef MAPWRIGHT_HAS_ASSIMP
    return EXIT_SKIPPED;
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_comes_through_the_reader),
        cmocka_unit_test(a_texture_may_lie_beside_its_material_library),
        cmocka_unit_test(missing_materials_and_textures_are_warned_of),
        cmocka_unit_test(polygons_are_split_and_their_corners_joined),
        cmocka_unit_test(dae_scenes_and_animations_come_in_metres_with_y_up),
        cmocka_unit_test(bad_files_are_refused),
        cmocka_unit_test(files_that_are_cut_short_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
