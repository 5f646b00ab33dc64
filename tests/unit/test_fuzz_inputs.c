/* Replays tests/fuzz/inputs: the files that fuzzing starts from, and each that has ever broken a reader. */
#include "fuzz/fuzz.h"
#include "support/support.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A target that refused its own start would fuzz nothing but its first check. */
static void starts_are_accepted_and_findings_do_no_harm(void **state) {
    (void)state;
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        char pattern[512];
        glob_t found;
        (void)snprintf(pattern, sizeof pattern, "%s/tests/fuzz/inputs/%s/*", SOURCE_FOLDER, target->name);
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        for (size_t i = 0; i < found.gl_pathc; i++) {
            size_t size;
            char *data = read_whole_file(found.gl_pathv[i], &size);
            bool is_accepted = target->run((const uint8_t *)data, size);
            if (!is_accepted && strstr(found.gl_pathv[i], "/start-")) fail_msg("%s is refused", found.gl_pathv[i]);
            free(data);
        }
        assert_false(target->run((const uint8_t *)"{[(", 3));
        globfree(&found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(starts_are_accepted_and_findings_do_no_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
