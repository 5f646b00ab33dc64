/* Music in a plan. */
#include "analysis/music.h"

#include "base/base64.h"

#include <math.h>
#include <string.h>

const char *const music_feature_names[MUSIC_FEATURE_COUNT] = {"loudness", "bass",       "mid",
                                                              "treble",   "brightness", "onset"};

size_t music_frame_count(double seconds) {
    return (size_t)fmax(ceil(round(seconds * 1000) * MUSIC_FRAMES_A_SECOND / 1000), 1);
}

bool music_write(arena *scratch, json_writer *writer, const char *key, const music *music) {
    json_open_object(writer, key);
    json_put_number(writer, "seconds", music->seconds);
    json_put_number(writer, "tempo", music->tempo);
    for (int feature = 0; feature < MUSIC_FEATURE_COUNT; feature++) {
        const char *text = base64_encode(scratch, (bytes){music->series[feature], music->frame_count});
        TRY(text);
        json_put_text(writer, music_feature_names[feature], text);
    }
    json_put_numbers(writer, "onsets", music->onsets.items, music->onsets.count);
    json_put_numbers(writer, "beats", music->beats.items, music->beats.count);
    json_put_numbers(writer, "sections", music->sections.items, music->sections.count);
    json_close_object(writer);
    return true;
}

static bool read_series(arena *arena, const document *map, music_feature feature, music *result) {
    const document *node;
    bytes values;
    size_t fault;
    TRY(document_need(arena->context, map, music_feature_names[feature], DOCUMENT_SCALAR, &node));
    TRY(base64_decode(arena, (bytes){(const uint8_t *)node->text, strlen(node->text)}, &values, &fault));
    if (fault > 0 || values.size != result->frame_count)
        return fail_at(arena->context, node, "must be %zu bytes as base64, %d for each second", result->frame_count,
                       MUSIC_FRAMES_A_SECOND);
    result->series[feature] = values.data;
    return true;
}

static bool read_times(arena *arena, const document *map, const char *key, double seconds, music_times *result) {
    const document *list;
    double *times;
    TRY(document_need(arena->context, map, key, DOCUMENT_LIST, &list) &&
        ALLOCATE(arena, times, list->children.count));
    for (size_t i = 0; i < list->children.count; i++) {
        TRY(document_number(arena->context, list->children.items[i], 0, seconds, &times[i]));
        if (i > 0 && times[i] - times[i - 1] < 0.0009)
            return fail_at(arena->context, list->children.items[i], "must be later than the time before it");
    }
    *result = (music_times){times, list->children.count};
    return true;
}

bool music_read(arena *arena, const document *map, music *result) {
    const document *seconds, *tempo;
    TRY(document_need(arena->context, map, "seconds", DOCUMENT_SCALAR, &seconds) &&
        document_number(arena->context, seconds, 0.001, MUSIC_MOST_SECONDS, &result->seconds));
    TRY(document_need(arena->context, map, "tempo", DOCUMENT_SCALAR, &tempo) &&
        document_number(arena->context, tempo, 0, 1000, &result->tempo));
    result->frame_count = music_frame_count(result->seconds);
    for (int feature = 0; feature < MUSIC_FEATURE_COUNT; feature++)
        TRY(read_series(arena, map, (music_feature)feature, result));
    return read_times(arena, map, "onsets", result->seconds, &result->onsets) &&
           read_times(arena, map, "beats", result->seconds, &result->beats) &&
           read_times(arena, map, "sections", result->seconds, &result->sections);
}
