#include "support/example.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

scratch_path scratch_copy(const char *name, const char *source) {
    size_t size = 0;
    char *data = read_whole_file(source, &size);
    assert_non_null(data);
    scratch_path path = scratch_write_bytes(name, data, size);
    free(data);
    return path;
}

scratch_path small_recipe_write(const char *folder) {
    static const char *const pieces[] = {"junction", "tunnel", "cap"};
    char name[256], source[1024];
    for (size_t i = 0; i < sizeof pieces / sizeof pieces[0]; i++) {
        snprintf(name, sizeof name, "%s/kits/mine/%s.glb", folder, pieces[i]);
        snprintf(source, sizeof source, "%s/examples/kits/mine/%s.glb", SOURCE_FOLDER, pieces[i]);
        scratch_copy(name, source);
    }
    snprintf(name, sizeof name, "%s/small.yaml", folder);
    return scratch_write(name, SMALL_RECIPE_TEXT);
}

mw_recipe *small_recipe_load(const char *setting) {
    mw_call call;
    mw_call_init(&call);
    call.settings = &setting;
    call.setting_count = setting != NULL;
    mw_recipe *recipe;
    mw_error error;
    assert_ok(mw_recipe_parse(SMALL_RECIPE_TEXT, strlen(SMALL_RECIPE_TEXT), EXAMPLE_RECIPE, &call, &recipe, &error),
              &error);
    return recipe;
}

void check_same_file(const char *a, const char *b, const char *file, int line) {
    size_t first_size = 0, second_size = 0;
    char *first = read_whole_file(a, &first_size), *second = read_whole_file(b, &second_size);
    bool is_same = first && second && first_size == second_size && memcmp(first, second, first_size) == 0;
    free(first);
    free(second);
    if (is_same) return;
    print_error("%s and %s differ\n", a, b);
    _fail(file, line);
}

size_t scratch_count(const char *folder) {
    DIR *entries = opendir(scratch(folder).text);
    if (!entries) return 0;
    size_t count = 0;
    while (readdir(entries)) count++;
    closedir(entries);
    return count - 2;
}
