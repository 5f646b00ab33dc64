#include "support/support.h"

#include "base/json_writer.h"
#include "base/maths.h"
#include "base/os.h"
#include "base/path.h"
#include "base/random.h"
#include "base/tasks.h"
#include "base/text.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void trigonometry_agrees_with_the_c_library(void **state) {
    (void)state;
    random_stream stream = random_make(1, "test", 0);
    for (int i = 0; i < 100000; i++) {
        double angle = random_between(&stream, -100, 100);
        double x = random_between(&stream, -1, 1);
        assert_near(sine(angle), sin(angle), 4e-16);
        assert_near(cosine(angle), cos(angle), 4e-16);
        assert_near(arc_tangent(angle / 100, x), atan2(angle / 100, x), 2e-15);
        assert_near(arc_cosine(x), acos(x), 2e-15);
    }
}

static void transforms_survive_decomposing_and_inverting(void **state) {
    (void)state;
    random_stream stream = random_make(2, "test", 0);
    for (int i = 0; i < 1000; i++) {
        double v[6];
        for (int k = 0; k < 6; k++) v[k] = random_between(&stream, -3, 3);
        affine a =
            affine_compose((vec3){1, 2, 3}, quat_from_vector(vec3_from_doubles(v)), vec3_from_doubles(v + 3));
        quat rotation;
        vec3 scale, point = {0.3, -2, 5};
        affine_decompose(&a, &rotation, &scale);
        affine again = affine_compose(a.origin, quat_from_vector(quat_to_vector(rotation)), scale), inverse;
        assert_true(affine_inverse(&a, &inverse));
        assert_near(vec3_distance(affine_point(&inverse, affine_point(&again, point)), point), 0, 1e-9);
    }
}

static void numbers_read_back_exactly(void **state) {
    (void)state;
    random_stream stream = random_make(3, "test", 0);
    for (int i = 0; i < 50000; i++) {
        double size = pow(10, random_between(&stream, -25, 25));
        double value = random_between(&stream, -size, size), back;
        assert_true(number_parse(number_text(value).text, &back) && back == value);
        assert_true(number_parse(number_text_float((float)value).text, &back) && (float)back == (float)value);
        char longest[32], shorter[32];
        (void)snprintf(longest, sizeof longest, "%.17g", value);
        (void)snprintf(shorter, sizeof shorter, "%.16g", value);
        if (strtod(shorter, NULL) != value) assert_string_equal(number_text(value).text, longest);
    }
    assert_string_equal(number_text(0.1).text, "0.1");
    assert_string_equal(number_text(1 + 0x1p-17).text, "1.0000076293945312"); /* a tie */
    assert_string_equal(number_text_float(-2.3f).text, "-2.3");
    assert_string_equal(number_rounded(12.34567).text, "12.35");
    const char *const bad[] = {"", "-", ".", "1,5", "1e", "nan", "inf", "0x10", "1e999", "1.2.3", "3 m"};
    double value;
    for (size_t i = 0; i < COUNT_OF(bad); i++) assert_false(number_parse(bad[i], &value));
}

static void paths_are_joined_and_related(void **state) {
    (void)state;
    context context;
    context_init(&context, NULL);
    arena arena = arena_make(&context);
    assert_string_equal(path_join(&arena, "a/b/", "..\\kits/./x.glb"), "a/kits/x.glb");
    assert_string_equal(path_join(&arena, "../a", "../../x"), "../../x");
    assert_string_equal(path_join(&arena, "a", "/x/../../y"), "/y");

    scratch_path kit = scratch_write("real/kits/x.glb", "");
    scratch_write("real/recipes/r.yaml", "");
    assert_int_equal(symlink(scratch("real/recipes").text, scratch("link").text), 0);
    assert_string_equal(path_from(&arena, scratch("link/level.json").text, kit.text), "../kits/x.glb");
    assert_int_equal(access(path_beside(&arena, scratch("link/r.yaml").text, "../kits/x.glb"), R_OK), 0);
    arena_free(&arena);
}

static void json_text_is_escaped(void **state) {
    (void)state;
    context context;
    context_init(&context, NULL);
    arena arena = arena_make(&context);
    json_writer writer = {.sink = sink_in_memory(&arena)};
    json_open_object(&writer, NULL);
    json_put_text(&writer, "a\"", "é\\\n\xff");
    json_put_numbers(&writer, "b", (double[]){1, 0.5}, 2);
    json_close_object(&writer);
    bytes text;
    assert_true(sink_contents(writer.sink, &text));
    assert_string_equal(text.data, "{\"a\\\"\":\"é\\\\\\u000a\\ufffd\",\"b\":[1,0.5]}");
    arena_free(&arena);
}

static void a_failed_output_leaves_old_files_and_no_new_ones(void **state) {
    (void)state;
    scratch_path old = scratch_write("out/old.txt", "old");
    context context;
    context_init(&context, NULL);
    output_set set;
    assert_true(output_set_init(&set, &context, NULL));
    sink_text(output_set_open(&set, old.text), "new");
    assert_null(output_set_open(&set, scratch("out/missing/new.txt").text));
    assert_false(output_set_finish(&set));
    assert_contains(context.error.message, "missing/new.txt: cannot be written");

    char *text = read_whole_file(old.text, NULL);
    assert_string_equal(text, "old");
    free(text);
    int entries = 0;
    DIR *folder = opendir(scratch("out").text);
    while (readdir(folder)) entries++;
    closedir(folder);
    assert_int_equal(entries, 3);
}

static bool fail_from_500(context *task, void *user, size_t index, uint32_t worker) {
    (void)user, (void)worker;
    return index < 500 || fail(task, MW_ERROR_INPUT, "index %zu", index);
}

static void tasks_report_the_first_failure_on_any_thread_count(void **state) {
    (void)state;
    for (uint32_t threads = 1; threads <= 8; threads++) {
        context context;
        context_init(&context, NULL);
        context.call.threads = threads;
        assert_false(tasks_run(&context, "test", 1000, fail_from_500, NULL));
        assert_string_equal(context.error.message, "index 500");
    }
}

static bool cancel_at_second_call(void *calls, const char *stage, double done) {
    (void)done;
    assert_string_equal(stage, "test");
    return ++*(int *)calls < 2;
}

/* With two workers, the calling thread ends its turn once the other has begun one. */
static bool work_until_cancelled(context *task, void *is_other_busy, size_t index, uint32_t worker) {
    (void)index;
    if (is_other_busy && worker > 0) *(_Atomic bool *)is_other_busy = true;
    for (double end = os_seconds() + 60; os_seconds() < end;) {
        os_sleep(0.03);
        if (is_other_busy && worker == 0 && *(_Atomic bool *)is_other_busy) return true;
        if (!is_other_busy || worker > 0) TRY(progress(task, "inner", 0));
    }
    return true;
}

static void a_long_turn_can_be_cancelled_on_any_thread(void **state) {
    (void)state;
    for (uint32_t threads = 1; threads <= 2; threads++) {
        context context;
        int calls = 0;
        _Atomic bool is_other_busy = false;
        context_init(&context, NULL);
        context.call.threads = threads, context.call.progress = cancel_at_second_call, context.call.user = &calls;
        assert_false(
            tasks_run(&context, "test", threads, work_until_cancelled, threads > 1 ? &is_other_busy : NULL));
        assert_int_equal(context.error.status, MW_ERROR_CANCELLED);
    }
}

static void the_memory_limit_counts_what_is_held(void **state) {
    (void)state;
    context context;
    context_init(&context, NULL);
    context.call.max_memory = 3 << 20;
    arena arena = arena_make(&context);
    assert_non_null(arena_allocate(&arena, 2 << 20, 1));
    arena_free(&arena);
    assert_non_null(arena_allocate(&arena, 2 << 20, 1));
    assert_null(arena_allocate(&arena, 2 << 20, 1));
    assert_int_equal(context.error.status, MW_ERROR_LIMIT);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_the_c_library),
        cmocka_unit_test(transforms_survive_decomposing_and_inverting),
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(paths_are_joined_and_related),
        cmocka_unit_test(json_text_is_escaped),
        cmocka_unit_test(a_failed_output_leaves_old_files_and_no_new_ones),
        cmocka_unit_test(tasks_report_the_first_failure_on_any_thread_count),
        cmocka_unit_test(a_long_turn_can_be_cancelled_on_any_thread),
        cmocka_unit_test(the_memory_limit_counts_what_is_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
