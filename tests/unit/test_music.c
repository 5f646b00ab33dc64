/* Music from any file's bytes, and music in a plan. Neither needs an audio library. */
#include "support/support.h"

#include "analysis/music.h"
#include "base/base64.h"
#include "base/random.h"
#include "base/text.h"

#include <string.h>

static context call;
static arena memory;

static bytes bytes_of(const char *text) {
    return (bytes){(const uint8_t *)text, strlen(text)};
}

static music played(bytes file, double seconds) {
    music result;
    assert_true(music_from_bytes(&memory, file, seconds, &result));
    return result;
}

static const char *stored(const music *music) {
    json_writer writer = {.sink = sink_in_memory(&memory)};
    bytes text = {0};
    assert_true(music_write(&memory, &writer, NULL, music) && sink_contents(writer.sink, &text));
    return (const char *)text.data;
}

static bool read_back(const char *text, music *result) {
    const document *root = document_from_json(&memory, "level.json", bytes_of(text));
    return root && music_read(&memory, root, result);
}

static void assert_lively(const music *music) {
    for (int feature = 0; feature < MUSIC_FEATURE_COUNT; feature++) {
        assert_non_null(memchr(music->series[feature], 0, music->frame_count));
        assert_non_null(memchr(music->series[feature], 255, music->frame_count));
    }
    assert_near(music->tempo, 125, 26);
    assert_near((double)music->beats.count, music->seconds * music->tempo / 60, 2);
}

static void any_file_drives_every_feature(void **state) {
    (void)state;
    music poem = played(bytes_of("The quick brown fox jumps over the lazy dog, and then it sleeps."), 30);
    music other = played(bytes_of("Pack my box with five dozen liquor jugs; send it by the night train."), 30);
    assert_int_equal(poem.frame_count, 600);
    assert_lively(&poem);
    assert_lively(&other);
    assert_memory_not_equal(poem.series[MUSIC_BASS], other.series[MUSIC_BASS], 600);
}

static void a_change_of_content_is_a_section(void **state) {
    (void)state;
    static uint8_t data[200000];
    random_stream random = random_make(1, "file", 0);
    for (size_t i = 0; i < sizeof data; i++)
        data[i] =
            (uint8_t)(i < sizeof data / 2 ? 'a' + random_below(&random, 26) : '0' + random_below(&random, 10));
    music music = played((bytes){data, sizeof data}, 60);
    assert_lively(&music);
    assert_int_equal(music.sections.count, 1);
    assert_near(music.sections.items[0], 30, 0.6);
}

static void little_or_nothing_is_still_music(void **state) {
    (void)state;
    static const double lengths[] = {0, 0.004, 0.05, 0.5, 7.3219};
    for (size_t i = 0; i < 2 * COUNT_OF(lengths); i++) {
        music music = played(bytes_of(i % 2 ? "x" : ""), lengths[i / 2]), again;
        assert_true(music.frame_count >= 1 && read_back(stored(&music), &again));
        if (i % 2 == 0)
            assert_true(music.tempo == 0 && music.onsets.count == 0 && music.series[MUSIC_LOUDNESS][0] == 0);
    }
    assert_false(music_from_bytes(&memory, bytes_of("x"), 3601, &(music){0}));
    assert_contains(call.error.message, "at most 60 minutes");
    context_clear(&call);
}

static void a_plan_gives_back_the_same_bits(void **state) {
    (void)state;
    music music = played(bytes_of("Sphinx of black quartz, judge my vow."), 20.02), again = {0};
    assert_true(read_back(stored(&music), &again));
    assert_string_equal(stored(&again), stored(&music));
    assert_memory_equal(again.beats.items, music.beats.items, music.beats.count * sizeof(double));
    assert_memory_equal(again.series[MUSIC_ONSET], music.series[MUSIC_ONSET], music.frame_count);
    assert_string_equal(base64_encode(&memory, bytes_of("fooba")), "Zm9vYmE=");
}

static void a_damaged_plan_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"seconds=9", "loudness: must be 180 bytes"}, {"seconds=1e9", "must be a number from"},
        {"tempo=-1", "must be a number from"},        {"bass=$$$$", "must be 40 bytes as base64"},
        {"treble=", "\"treble\" is missing"},         {"beats=[1, 0.5]", "must be later"},
        {"sections=[3]", "must be a number from"},    {"onsets=4", "must be a list"},
    };
    music music = played(bytes_of("abc"), 2), again;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        document *root = document_from_json(&memory, "level.json", bytes_of(stored(&music)));
        assert_true(document_set(&memory, root, cases[i][0]));
        assert_false(music_read(&memory, root, &again));
        assert_contains(call.error.message, cases[i][1]);
        context_clear(&call);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_file_drives_every_feature),    cmocka_unit_test(a_change_of_content_is_a_section),
        cmocka_unit_test(little_or_nothing_is_still_music), cmocka_unit_test(a_plan_gives_back_the_same_bits),
        cmocka_unit_test(a_damaged_plan_is_refused),
    };
    if (!context_init(&call, NULL)) return 1;
    memory = arena_make(&call);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&memory);
    return failed;
}
