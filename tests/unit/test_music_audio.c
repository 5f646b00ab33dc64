/* What is heard in audio files, on synthesised tracks whose truth is known. */
#include "support/shortage.h"
#include "support/songs.h"
#include "support/support.h"

#include "analysis/music.h"
#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

#if defined(MAPWRIGHT_HAS_SNDFILE) && defined(MAPWRIGHT_HAS_KISSFFT)
#include <sndfile.h>

enum { WAV = SF_FORMAT_WAV | SF_FORMAT_FLOAT, MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III };
enum { OGG = SF_FORMAT_OGG | SF_FORMAT_VORBIS, FLAC = SF_FORMAT_FLAC | SF_FORMAT_PCM_16 };

static context call;
static arena memory;

static const song_style *style_named(const char *name) {
    const song_style *style = song_styles;
    while (strcmp(style->name, name) != 0) style++;
    return style;
}

/* Each channel is the song at its own gain. Frees the song. */
static bytes encode(song song, int format, const float *gains, int channels) {
    enum { BLOCK = 512 };
    scratch_path path = scratch("song");
    SNDFILE *audio = sf_open(path.text, SFM_WRITE, &(SF_INFO){0, song.rate, channels, format, 0, 0});
    assert_non_null(audio);
    for (size_t at = 0; at < song.count; at += BLOCK) {
        float block[BLOCK * 8];
        size_t frames = song.count - at < BLOCK ? song.count - at : BLOCK;
        for (size_t i = 0; i < frames; i++)
            for (int k = 0; k < channels; k++) block[i * channels + k] = song.samples[at + i] * gains[k];
        assert_int_equal(sf_writef_float(audio, block, (sf_count_t)frames), frames);
    }
    sf_close(audio);
    free(song.samples);
    bytes file;
    assert_true(input_read(&memory, path.text, &file));
    return file;
}

static bytes mono(song song, int format) {
    return encode(song, format, (const float[]){0.5f}, 1);
}

static song song_of(const char *style, double tempo, int rate, double seconds) {
    song song = song_make(rate, seconds);
    song_play(&song, style_named(style), tempo, 0.25, seconds, 1);
    return song;
}

static music heard(bytes file) {
    music result;
    (void)music_from_audio(&memory, "song", file, 0, &result);
    assert_ok(call.error.status, &call.error);
    return result;
}

static double mean_of(const music *music, music_feature feature, double from, double to) {
    size_t first = (size_t)(from * MUSIC_FRAMES_A_SECOND), end = (size_t)(to * MUSIC_FRAMES_A_SECOND);
    double sum = 0;
    for (size_t i = first; i < end; i++) sum += music->series[feature][i];
    return sum / 255 / (double)(end - first);
}

static void assert_on_grid(music_times times, double first, double period, double tolerance) {
    for (size_t i = 0; i < times.count; i++) assert_near(remainder(times.items[i] - first, period), 0, tolerance);
}

static void tempo_and_beats_are_right_in_every_style(void **state) {
    (void)state;
    static const double tempos[] = {70, 90, 107, 128.5, 160, 180};
    for (size_t i = 0; i < song_style_count * COUNT_OF(tempos); i++) {
        const char *style = song_styles[i / COUNT_OF(tempos)].name;
        double tempo = tempos[i % COUNT_OF(tempos)];
        music music = heard(mono(song_of(style, tempo, 16000, 16), WAV));
        double ratio = music.tempo / tempo, octave = ratio > 1.5 ? 2 : ratio < 0.75 ? 0.5 : 1;
        if (fabs(ratio / octave - 1) > 0.005 || (octave != 1 && tempo >= 90 && tempo <= 160))
            fail_msg("%s at %g gave %g", style, tempo, music.tempo);
        assert_near((double)music.beats.count, 15.75 * music.tempo / 60, 2);
        assert_on_grid(music.beats, 0.25, 60 / tempo / greater(octave, 1), 0.04);
        arena_free(&memory);
        memory = arena_make(&call);
    }
}

static void beats_follow_a_tempo_that_drifts_and_go_on_through_a_rest(void **state) {
    (void)state;
    song song = song_make(16000, 30);
    double truth[48], time = 2;
    for (size_t i = 0; i < COUNT_OF(truth); i++) {
        truth[i] = time;
        if (i < 20 || i > 23) song_play(&song, style_named("clicks"), 60, time, time + 0.1, 1);
        time += 60 / (116 + (double)i / 6);
    }
    music music = heard(mono(song, WAV));
    assert_near(music.tempo, 120, 2.4);
    assert_int_equal(music.beats.count, COUNT_OF(truth));
    for (size_t i = 0; i < COUNT_OF(truth); i++) assert_near(music.beats.items[i], truth[i], 0.02);
}

static void format_rate_and_channels_make_no_difference(void **state) {
    (void)state;
    static const struct {
        int format, rate, channels;
        float gains[6];
    } cases[] = {
        {MP3, 44100, 2, {0.5f, 0.4f}},
        {OGG, 32000, 1, {0.5f}},
        {FLAC, 96000, 1, {0.5f}},
        {WAV, 48000, 2, {0.5f, -0.5f}},
        {WAV, 8000, 1, {0.001f}},
        {WAV, 22050, 6, {0, 0, 0.5f, 0, -0.5f}},
        {SF_FORMAT_WAV | SF_FORMAT_PCM_24, 11025, 3, {0, 0, 0.5f}},
    };
    music wanted = heard(mono(song_of("rock", 132, 44100, 10), WAV));
    assert_near(wanted.tempo, 132, 0.2);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        music music = heard(
            encode(song_of("rock", 132, cases[i].rate, 10), cases[i].format, cases[i].gains, cases[i].channels));
        assert_near(music.tempo, wanted.tempo, 0.2);
        assert_near(music.seconds, 10, 0.01);
        assert_on_grid(music.beats, 0.25, 60.0 / 132, 0.025);
        assert_near(mean_of(&music, MUSIC_LOUDNESS, 0, 10), mean_of(&wanted, MUSIC_LOUDNESS, 0, 10), 0.06);
    }
}

static void onsets_are_the_notes(void **state) {
    (void)state;
    music music = heard(mono(song_of("kick and off-beat hats", 120, 22050, 10), WAV));
    assert_int_equal(music.onsets.count, 39);
    assert_on_grid(music.onsets, 0.25, 0.25, 0.015);
    assert_true(mean_of(&music, MUSIC_ONSET, 2.25, 2.3) > 0.5 && mean_of(&music, MUSIC_ONSET, 2.35, 2.45) < 0.05);
}

/* Two seconds each of a low, a middle and a high tone, and of the middle one quietly, all above a constant offset.
 */
static void each_feature_follows_its_own_sound(void **state) {
    (void)state;
    static const double pitches[] = {80, 1000, 6000, 1000};
    song song = song_make(44100, 8);
    for (size_t i = 0; i < song.count; i++)
        song.samples[i] =
            (float)(0.3 + sin(2 * PI * pitches[i / 88200] * (double)i / 44100) * (i / 88200 < 3 ? 1 : 0.1));
    music music = heard(mono(song, WAV));
    for (int part = 0; part < 3; part++)
        for (int range = 0; range < 3; range++)
            assert_near(mean_of(&music, MUSIC_BASS + range, 2 * part + 0.3, 2 * part + 1.7), part == range, 0.1);
    assert_near(mean_of(&music, MUSIC_LOUDNESS, 2.3, 3.7), 1, 0.2);
    assert_near(mean_of(&music, MUSIC_LOUDNESS, 6.3, 7.7), 0, 0.05);
    assert_near(mean_of(&music, MUSIC_BRIGHTNESS, 0.3, 1.7), 0, 0.05);
    assert_near(mean_of(&music, MUSIC_BRIGHTNESS, 2.3, 3.7), 0.5, 0.15);
    assert_near(mean_of(&music, MUSIC_BRIGHTNESS, 4.3, 5.7), 1, 0.05);
}

static void sections_begin_where_the_band_changes(void **state) {
    (void)state;
    static const char *const styles[] = {"a bass line", "rock", "arpeggios", "funk"};
    song song = song_make(22050, 64);
    for (int i = 0; i < 4; i++) song_play(&song, style_named(styles[i]), 120, 16 * i, 16 * (i + 1), 1);
    music music = heard(mono(song, WAV));
    assert_int_equal(music.sections.count, 3);
    for (int i = 0; i < 3; i++) assert_near(music.sections.items[i], 16 * (i + 1), 0.55);
    assert_int_equal(heard(mono(song_of("rock", 120, 16000, 60), WAV)).sections.count, 0);
}

static void silence_noise_and_scraps_have_no_pulse(void **state) {
    (void)state;
    music silence = heard(mono(song_make(44100, 3), OGG));
    assert_true(silence.tempo == 0 && silence.onsets.count + silence.beats.count + silence.sections.count == 0);
    for (int feature = 0; feature < MUSIC_FEATURE_COUNT; feature++)
        assert_near(mean_of(&silence, feature, 0, 3), 0, 0);
    song hiss = song_make(16000, 30), spoilt = song_of("rock", 120, 16000, 10);
    song_play(&hiss, &(song_style){"hiss", 1, .hiss = 0.5}, 60, 0, 30, 1);
    assert_near(heard(mono(hiss, WAV)).tempo, 0, 0);
    assert_int_equal(heard(mono(song_of("rock", 120, 44100, 0.5), MP3)).frame_count, 10);
    assert_int_equal(heard(mono(song_make(44100, 0.0001), WAV)).frame_count, 1);
    assert_int_equal(heard(mono(song_make(3, 4), WAV)).frame_count, 80);
    spoilt.samples[9000] = NAN, spoilt.samples[50000] = INFINITY, spoilt.samples[70000] = 1e30f;
    assert_near(heard(mono(spoilt, WAV)).tempo, 120, 0.5);
}

static void a_file_that_is_cut_short_gives_what_it_has(void **state) {
    (void)state;
    static const int formats[] = {WAV, FLAC, OGG, MP3};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        bytes file = mono(song_of("rock", 120, 16000, 12), formats[i]);
        music music = heard((bytes){file.data, file.size * 2 / 3});
        assert_near(music.seconds, 7.5, 1.5);
        assert_near(music.tempo, 120, 0.5);
        assert_false(music_from_audio(&memory, "song", (bytes){file.data, 30}, 0, &music));
        assert_contains(call.error.message, "song: no audio can be decoded");
        context_clear(&call);
    }
}

static void an_mp3_is_found_behind_a_padded_tag(void **state) {
    (void)state;
    bytes file = mono(song_of("rock", 120, 16000, 1), MP3);
    uint8_t *tagged = arena_allocate(&memory, file.size + 500, 1);
    memcpy(tagged, "ID3\3\0\0\0\0\1", 10);
    memcpy(tagged + 500, file.data, file.size);
    assert_near(heard((bytes){tagged, file.size + 500}).seconds, 1, 0.01);
}

static void what_cannot_be_used_is_refused_with_a_remedy(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"", "is empty"},
                                           {"just some words in a file", "give it as \"media\""},
                                           {"....ftypM4A ", "convert it"},
                                           {"version https://git-lfs", "git lfs pull"}};
    music music;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(music_from_audio(&memory, "song", (bytes){(const uint8_t *)cases[i][0], strlen(cases[i][0])},
                                      0, &music));
        assert_int_equal(call.error.status, MW_ERROR_INPUT);
        assert_contains(call.error.message, cases[i][1]);
        context_clear(&call);
    }
    assert_false(music_from_audio(&memory, "song", mono(song_make(10, 3601), WAV), 0, &music));
    assert_contains(call.error.message, "limit of 60 minutes");
    context_clear(&call);
}

static void lack_of_memory_is_an_error(void **state) {
    (void)state;
    bytes file = mono(song_of("rock", 120, 8000, 20), WAV);
    for (shortage shortage = {0}; shortage_next(&shortage);) {
        context context;
        assert_true(context_init(&context, &shortage.call));
        arena arena = arena_make(&context);
        bool succeeded = music_from_audio(&arena, "song", file, 0, &(music){0});
        arena_free(&arena);
        shortage.status = context.error.status;
        assert_int_equal(succeeded, shortage.status == MW_OK);
    }
}

static void the_example_has_the_tempo_and_sections_of_its_score(void **state) {
    (void)state;
    bytes file;
    assert_true(input_read(&memory, SOURCE_FOLDER "/examples/music/descent.ogg", &file));
    music music = heard(file);
    assert_near(music.tempo, 120, 0.1);
    assert_on_grid(music.beats, 0, 0.5, 0.025);
    assert_int_equal(music.sections.count, 3);
    assert_on_grid(music.sections, 0, 16, 0.03);
}

static void a_recording_has_the_tempo_of_its_tag(void **state) {
    (void)state;
    if (!has_shared()) skip();
    bytes file;
    assert_true(input_read(&memory, SHARED_FOLDER "/assets/music/monkeys-144bpm.ogg", &file));
    music music = heard(file);
    assert_near(music.tempo, 144, 0.5);
    assert_near((double)music.beats.count, 300, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tempo_and_beats_are_right_in_every_style),
        cmocka_unit_test(beats_follow_a_tempo_that_drifts_and_go_on_through_a_rest),
        cmocka_unit_test(format_rate_and_channels_make_no_difference),
        cmocka_unit_test(onsets_are_the_notes),
        cmocka_unit_test(each_feature_follows_its_own_sound),
        cmocka_unit_test(sections_begin_where_the_band_changes),
        cmocka_unit_test(silence_noise_and_scraps_have_no_pulse),
        cmocka_unit_test(a_file_that_is_cut_short_gives_what_it_has),
        cmocka_unit_test(an_mp3_is_found_behind_a_padded_tag),
        cmocka_unit_test(what_cannot_be_used_is_refused_with_a_remedy),
        cmocka_unit_test(lack_of_memory_is_an_error),
        cmocka_unit_test(the_example_has_the_tempo_and_sections_of_its_score),
        cmocka_unit_test(a_recording_has_the_tempo_of_its_tag),
    };
    if (!context_init(&call, NULL)) return 1;
    memory = arena_make(&call);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&memory);
    return failed;
}

#else

int main(void) {
    return EXIT_SKIPPED;
}

#endif
