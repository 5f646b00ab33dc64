/* Loads a formation's music and models, and compiles its steps. */
#include "generators/formation/dna.h"
#include "generators/formation/steps/steps.h"

#include "base/text.h"

#include <string.h>

#define USUAL_LENGTH 400.0
#define LONGEST 1e7

/* That which the recipe itself gives. */
static double stated_length(const formation_options *options) {
    if (IS_GIVEN(options, "length")) return options->length;
    double sum = 0;
    for (size_t i = 0; i < options->sections.count; i++) {
        const quantity *length = &options->sections.items[i].length;
        if (!length->source || !quantity_is_constant(length)) return greater(USUAL_LENGTH, 2 * sum);
        sum += length->terms->constant;
    }
    return sum > 0 ? sum : USUAL_LENGTH;
}

static bool copy_times(arena *arena, music_times *times) {
    return (times->items = arena_copy(arena, times->items, times->count, sizeof *times->items)) != NULL;
}

static bool copy_music(arena *arena, const music *from, music *copy) {
    *copy = *from;
    for (int i = 0; i < MUSIC_FEATURE_COUNT; i++)
        TRY((copy->series[i] = arena_copy(arena, from->series[i], from->frame_count, 1)));
    return copy_times(arena, &copy->onsets) && copy_times(arena, &copy->beats) &&
           copy_times(arena, &copy->sections);
}

static bool read_stored_music(arena *arena, const document *plan, formation *formation, music *music) {
    const document *node;
    TRY(document_need(arena->context, plan, "music", DOCUMENT_MAP, &node) && music_read(arena, node, music));
    TRY(document_need(arena->context, plan, "music_hash", DOCUMENT_SCALAR, &node));
    return number_parse_unsigned(node->text, &formation->music_hash) ||
           fail_at(arena->context, node, "must be a whole number, at least 0");
}

/* Media that a new length would stretch is kept as it is, so that no edit needs the file. */
static bool has_same_music(const formation_options *a, const formation_options *b) {
    const char *ours = a->music ? a->music : a->media, *theirs = a->music ? b->music : b->media;
    return theirs && strcmp(ours, theirs) == 0 && a->tempo == b->tempo;
}

static bool analyse(mw_recipe *recipe, const char *path, formation *formation, music *music) {
    const formation_options *options = formation->options;
    arena scratch = arena_make(recipe->arena.context);
    bytes file;
    bool is_read =
        input_read(&scratch, path, &file) &&
        (options->music ? music_from_audio(&recipe->arena, path, file, options->tempo, music)
                        : music_from_bytes(&recipe->arena, file, formation->length / options->speed, music));
    if (is_read) formation->music_hash = hash_bytes(0, file.data, file.size);
    if (is_read && formation->needs_beats && music->tempo == 0)
        warn(scratch.context, "%s: no pulse is heard in it, so the steps get no beats; %s", path,
             options->music && music->onsets.count > 0 ? "give its \"tempo\", or use its onsets"
                                                       : "is it silent or very short?");
    if (!is_read)
        document_locate(scratch.context, option_place(options->source, options->music ? "music" : "media"), false);
    arena_free(&scratch);
    return is_read;
}

static bool spell_music(arena *arena, formation *formation) {
    json_writer writer = {.sink = sink_in_memory(arena)};
    bytes text;
    TRY(writer.sink && music_write(arena, &writer, NULL, formation->music) && sink_contents(writer.sink, &text));
    formation->music_json = (const char *)text.data;
    return true;
}

static bool load_music(mw_recipe *recipe, formation *formation) {
    const formation_options *options = formation->options;
    const struct formation *earlier = recipe->origin.earlier ? recipe->origin.earlier->prepared : NULL;
    const char *path = options->music ? options->music : options->media;
    arena *arena = &recipe->arena;
    music *music;
    if (!options->music && IS_GIVEN(options, "tempo"))
        return fail_at(arena->context, option_place(options->source, "tempo"),
                       "\"tempo\" is that of a \"music\" file; give one");
    if (!path) return true;
    if (options->music && options->media)
        return fail_at(arena->context, option_place(options->source, "media"),
                       "give \"music\" or \"media\", not both");
    TRY(ALLOCATE(arena, music, 1));
    if (recipe->origin.plan) {
        TRY(read_stored_music(arena, recipe->origin.plan, formation, music));
    } else if (earlier && has_same_music(options, earlier->options)) {
        TRY(copy_music(arena, earlier->music, music));
        formation->music_hash = earlier->music_hash;
    } else {
        TRY(analyse(recipe, path, formation, music));
    }
    formation->music = music;
    if (options->music && !IS_GIVEN(options, "length"))
        formation->length = greater(music->seconds * options->speed, 0.01);
    if (formation->length > LONGEST)
        return fail_at(arena->context, option_place(options->source, "speed"),
                       "makes the level longer than 10,000 km; lower it, or give a \"length\"");
    return spell_music(arena, formation) &&
           LIST_PUSH(arena, recipe->assets.files, (asset){path, formation->music_hash, formation->music_hash});
}

static bool load_models(mw_recipe *recipe, formation *formation) {
    TRY(stock_open(recipe, &formation->stock));
    for (size_t i = 0; i < formation->options->models.count; i++) {
        const named_model_options *model = &formation->options->models.items[i];
        TRY(stock_load(recipe, &formation->stock, model->source, model->source->key, model->file, model->scale,
                       model->variants));
    }
    return true;
}

bool formation_prepare(mw_recipe *recipe) {
    formation *formation;
    TRY(ALLOCATE(&recipe->arena, formation, 1));
    recipe->prepared = formation;
    formation->options = recipe->options;
    formation->length = stated_length(formation->options);
    return dna_prepare(recipe->arena.context, formation) && load_models(recipe, formation) &&
           steps_compile(recipe, formation) && load_music(recipe, formation) &&
           formation_name_metrics(recipe, formation);
}
