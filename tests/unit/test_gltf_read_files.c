/* Real files, as artists and Khronos exported them. */
#include "support/models.h"

#include "base/text.h"

#include <glob.h>
#include <string.h>

static size_t count_drawn_indices(const model *model) {
    size_t count = 0;
    for (size_t i = 0; i < model->node_count; i++) {
        if (model->nodes[i].mesh < 0) continue;
        const model_mesh *mesh = &model->meshes[model->nodes[i].mesh];
        for (size_t k = 0; k < mesh->primitive_count; k++) count += mesh->primitives[k].base.index_count;
    }
    return count;
}

/* Reads every glTF file down to four folders deep, and returns how many there were. */
static size_t read_folder(const char *folder) {
    glob_t found = {0};
    char pattern[600] = "";
    text_append(pattern, sizeof pattern, "%s", folder);
    for (int depth = 0; depth < 5; depth++) {
        text_append(pattern, sizeof pattern, "/*");
        (void)glob(pattern, depth > 0 ? GLOB_APPEND : 0, NULL, &found);
    }
    size_t count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        if (!text_ends_loosely(path, ".glb") && !text_ends_loosely(path, ".gltf")) continue;

#ifndef MAPWRIGHT_HAS_DRACO
        if (strstr(path, "glTF-Draco")) continue;
#endif
        model_shelf shelf;
        shelf_open(&shelf, NULL);
        model model = shelf_read(&shelf, path);
        if (count_drawn_indices(&model) == 0) fail_msg("%s draws nothing", path);
        shelf_close(&shelf);
        count++;
    }
    globfree(&found);
    return count;
}

static void our_own_kits_load(void **state) {
    (void)state;
    assert_true(read_folder(SOURCE_FOLDER "/tests/data/untidy") >= 6);
    assert_true(read_folder(SOURCE_FOLDER "/examples/kits") >= 5);
}

static void every_shared_model_loads(void **state) {
    (void)state;
    if (!has_shared()) skip();
    assert_true(read_folder(SHARED_FOLDER "/assets") >= 180);
    assert_true(read_folder(SHARED_FOLDER "/kits") >= 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(our_own_kits_load),
                                       cmocka_unit_test(every_shared_model_loads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
