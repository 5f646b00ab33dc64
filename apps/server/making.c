/* A recipe's key is its path, text and settings. A level's adds the seed and then each step, so the key of the
 * level that a step was made on is the start of its own. */
#include "making.h"

#include <string.h>

bool making_begin(job *job, const char *members, source *source) {
    fields fields = {job->exchange, job->body};
    TRY(fields_allow(fields, members) && source_parse(fields, source));
    if (source->channel) job_join_channel(job, source->channel);
    return true;
}

uint32_t making_shown_parts(void) {
    uint32_t parts = 0;
    (void)mw_output_parts("level.glb", &parts, NULL);
    return parts | MW_PART_LANES | MW_PART_FAILURES;
}

/* With its size, so that no two lists of parts give one key. */
static bool add_to_key(buffer *key, const void *data, size_t size) {
    return buffer_add(key, &size, sizeof size) && buffer_add(key, data, size);
}

/* Starts an entry, which the job's calls then tell of their files and warnings. */
static entry *begin_entry(job *job, const char *key, size_t key_size, const entry *parent) {
    if (!job_take_turn(job)) return NULL;
    job->record = entry_make(key, key_size, parent);
    if (!job->record) (void)refuse_for_memory(job->exchange);
    return job->record;
}

/* ---- Recipes ---- */

typedef struct recipe_input {
    buffer text, settings, key;
} recipe_input;

/* The text is read each time. That costs little, and no clock has to tell two quick saves apart. */
static bool gather_input(job *job, const source *source, recipe_input *input) {
    const folder *folder = &job->service->folder;
    buffer ignored = {0};
    int failure = source->text ? folder_read(folder, source->recipe, 0, &ignored)
                               : folder_read(folder, source->recipe, job->call.max_file_size, &input->text);
    buffer_free(&ignored);
    TRY(job_accept_file(job, source->recipe, !source->text || failure == FOLDER_OUTSIDE ? failure : 0));
    return (buffer_add_text(&input->text, source->text ? source->text : "") &&
            source_write_settings(source, &input->settings) &&
            add_to_key(&input->key, source->recipe, strlen(source->recipe)) &&
            add_to_key(&input->key, input->text.data, input->text.size) &&
            add_to_key(&input->key, input->settings.data, input->settings.size)) ||
           refuse_for_memory(job->exchange);
}

static entry *load_recipe(job *job, const source *source, const recipe_input *input) {
    entry *entry = begin_entry(job, input->key.data, input->key.size, NULL);
    if (!entry) return NULL;
    const char *settings[MOST_SETTINGS];
    mw_call call = job->call;
    call.settings = settings;
    for (size_t at = 0; at < input->settings.size; at += strlen(input->settings.data + at) + 1)
        settings[call.setting_count++] = input->settings.data + at;
    mw_status status =
        mw_recipe_parse(input->text.data, input->text.size, source->recipe, &call, &entry->recipe, &job->error);
    job->record = NULL;
    entry->weight = entry->key.size;

    /* A refusal is kept too, as the page keeps asking whether the files have changed. */
    trouble *trouble = &job->exchange->trouble;
    bool is_interrupted = trouble->problem != PROBLEM_NONE;
    if (!job_accept(job, status) && (is_interrupted || trouble->problem == PROBLEM_FAILED)) {
        entry_release(entry);
        return NULL;
    }
    if (status != MW_OK) entry->trouble = *trouble, trouble->problem = PROBLEM_NONE;
    cache_add(&job->service->recipes, entry);
    return entry;
}

entry *making_recipe(job *job, const source *source) {
    service *service = job->service;
    recipe_input input = {0};
    entry *entry = NULL;
    if (gather_input(job, source, &input)) {
        entry = cache_find(&service->recipes, &service->folder, input.key.data, input.key.size, NULL);
        if (!entry) entry = load_recipe(job, source, &input);
    }
    buffer_free(&input.text);
    buffer_free(&input.settings);
    buffer_free(&input.key);
    return entry;
}

/* ---- Levels ---- */

/* Stage 0 is the level as generated or opened, and each step gives the next. */
typedef struct lineage {
    const source *source;
    entry *recipe; /* NULL for a saved level */
    buffer key;
    size_t key_sizes[MOST_STEPS + 1];
    size_t last_stage;
} lineage;

static bool trace_lineage(job *job, lineage *lineage) {
    const source *source = lineage->source;
    buffer *key = &lineage->key;
    if (source->recipe) {
        const entry *recipe = lineage->recipe = making_recipe(job, source);
        TRY(recipe);
        if (!recipe->recipe) return refuse(job->exchange, recipe->trouble.problem, "%s", recipe->trouble.message);
        add_to_key(key, recipe->key.data, recipe->key.size);
        buffer_add(key, &source->seed, sizeof source->seed);
        buffer_add(key, source->chunk, sizeof source->chunk);
    } else {
        add_to_key(key, source->level, strlen(source->level));
    }
    lineage->key_sizes[0] = key->size;
    lineage->last_stage = json_array_size(source->steps);
    for (size_t i = 0; i < lineage->last_stage; i++) {
        value_write(json_array_get(source->steps, i), key);
        lineage->key_sizes[i + 1] = key->size;
    }
    return !key->is_lost || refuse_for_memory(job->exchange);
}

static size_t weight_of(const mw_level *level) {
    enum { VERTEX = 32, SAMPLE = 24, PIECE = 512 };
    size_t weight = level->piece_count * PIECE;
    for (const mw_mesh *mesh = level->meshes; mesh < level->meshes + level->mesh_count; mesh++)
        for (size_t i = 0; i < mesh->primitive_count; i++) weight += mesh->primitives[i].vertex_count * VERTEX;
    const mw_height_field *ground = level->height_field;
    return weight + (ground ? (size_t)ground->columns * ground->rows * SAMPLE : 0);
}

static mw_status make_first(job *job, const lineage *lineage, mw_level **level) {
    const source *source = lineage->source;
    if (!lineage->recipe) return mw_level_load(source->level, &job->call, level, &job->error);
    return mw_generate_chunk(lineage->recipe->recipe, source->seed, source->chunk[0], source->chunk[1], &job->call,
                             level, &job->error);
}

static mw_status make_step(job *job, const source *source, size_t index, const mw_level *before, mw_level **level) {
    step step;
    const char *edits[MOST_EDITS];
    if (!source_step(job->exchange, source, index, &step)) return MW_ERROR_USAGE;
    size_t count = json_array_size(step.edits);
    for (size_t i = 0; i < count; i++) edits[i] = json_string_value(json_array_get(step.edits, i));
    return mw_level_edit_copy(before, edits, count, step.seed, &job->call, level, &job->error);
}

static entry *make_stage(job *job, const lineage *lineage, size_t stage, const entry *before, uint32_t parts) {
    entry *entry =
        begin_entry(job, lineage->key.data, lineage->key_sizes[stage], before ? before : lineage->recipe);
    if (!entry) return NULL;
    job->call.parts = entry->parts = parts;
    mw_status status = before ? make_step(job, lineage->source, stage - 1, before->level, &entry->level)
                              : make_first(job, lineage, &entry->level);
    job->record = NULL;
    if (!job_accept(job, status)) {
        entry_release(entry);
        return NULL;
    }
    entry->weight = entry->key.size + weight_of(entry->level);
    /* A city that stops at its roads could not stand in for one with any parts. Of a long history, only the end is
     * likely to be wanted again. */
    if (parts != MW_PART_ROADS && stage + 2 >= lineage->last_stage) cache_add(&job->service->levels, entry);
    return entry;
}

static entry *make_last_stage(job *job, const lineage *lineage, uint32_t parts) {
    service *service = job->service;
    size_t last = lineage->last_stage, next = last + 1;
    entry *latest = NULL;
    while (next > 0 && !(latest = cache_find(&service->levels, &service->folder, lineage->key.data,
                                             lineage->key_sizes[next - 1], next > last && parts ? &parts : NULL)))
        next--;
    for (; next <= last; next++) {
        entry *before = latest;
        latest = make_stage(job, lineage, next, before, next == last ? parts : 0);
        entry_release(before);
        if (!latest) break;
    }
    return latest;
}

entry *making_level(job *job, const source *source, uint32_t parts) {
    lineage lineage = {.source = source};
    entry *level = trace_lineage(job, &lineage) ? make_last_stage(job, &lineage, parts) : NULL;
    entry_release(lineage.recipe);
    buffer_free(&lineage.key);
    return level;
}
