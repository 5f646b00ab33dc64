/* An input stands in examples/ as a file named "input", so that it can use the kits there. */
#include "fuzz/fuzz.h"

#include "recipe/expression.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define FOLDER SOURCE_FOLDER "/examples/"

typedef struct input {
    const uint8_t *data;
    size_t size;
    clock_t deadline;
    mw_call call;
    mw_error error;
} input;

static void release(void *user, const void *data, size_t size) {
    (void)size;
    if (data != ((input *)user)->data) free((void *)data);
}

/* Nothing outside the project is read, whatever path the fuzzer makes up. */
static bool read_file(void *user, const char *path, const void **data, size_t *size) {
    const input *input = user;
    if (strncmp(path, FOLDER "input.", strlen(FOLDER "input.")) == 0) {
        *data = input->data, *size = input->size;
        return true;
    }
    const size_t most = 1 << 20;
    FILE *file = strncmp(path, SOURCE_FOLDER "/", strlen(SOURCE_FOLDER "/")) == 0 ? fopen(path, "rb") : NULL;
    void *bytes = file && fseek(file, 0, SEEK_END) == 0 && (size_t)ftell(file) < most
                      ? malloc((size_t)ftell(file) + 1)
                      : NULL;
    if (bytes) {
        size_t length = (size_t)ftell(file);
        rewind(file);
        *data = bytes, *size = fread(bytes, 1, length, file);
    }
    if (file) (void)fclose(file);
    return bytes != NULL;
}

/* A valid input may ask for a vast level. A game would cancel that, and so does this. */
static bool is_in_time(void *user, const char *stage, double done) {
    (void)stage, (void)done;
    return clock() < ((input *)user)->deadline;
}

static void begin(input *input, const uint8_t *data, size_t size) {
    *input = (struct input){
        .data = size ? data : (const uint8_t *)"", size, clock() + FUZZ_MILLISECONDS * (CLOCKS_PER_SEC / 1000)};
    mw_call_init(&input->call);
    input->call.reader = (mw_reader){read_file, release, input};
    input->call.progress = is_in_time, input->call.user = input;
    input->call.max_memory = 48 << 20, input->call.max_pieces = 2000;
}

static bool is_accepted(const input *input, mw_status status) {
    if (status != input->error.status || (status != MW_OK && !*input->error.message)) abort();
    return status == MW_OK;
}

static bool discard(void *user, const char *path, const void *data, size_t size) {
    (void)user, (void)path, (void)data, (void)size;
    return true;
}

/* What has been read must also be fit to check and to write. Only a saved plan may fail the check, or a shape
 * by its "max_parts", which is there for the check to hold it to. */
static bool use_level(input *input, mw_status status, mw_level *level, bool is_saved) {
    if (!is_accepted(input, status)) return false;
    const char *const paths[] = {FOLDER "output.json", FOLDER "output.glb"};
    mw_output output;
    mw_output_init(&output);
    output.write = discard;
    status = mw_level_check(level, &input->call, NULL, &input->error);
    if (!is_accepted(input, status) && status == MW_ERROR_CHECK && !is_saved &&
        !strstr(input->error.message, "\"max_parts\"")) {
        (void)fprintf(stderr, "%s\n", input->error.message);
        abort();
    }
    is_accepted(input, mw_level_write(level, paths, 2, &output, &input->call, &input->error));
    mw_level_free(level);
    return true;
}

static bool use_recipe(input *input, const char *text, size_t size, const char *path) {
    mw_recipe *recipe;
    mw_level *level;
    if (!is_accepted(input, mw_recipe_parse(text, size, path, &input->call, &recipe, &input->error))) return false;
    mw_status status = mw_generate(recipe, 1, &input->call, &level, &input->error);
    mw_recipe_free(recipe);
    return use_level(input, status, level, false);
}

static bool named_by(const char *recipe, const uint8_t *data, size_t size) {
    input input;
    begin(&input, data, size);
    return use_recipe(&input, recipe, strlen(recipe), FOLDER "recipe.yaml");
}

static bool checked_as(const char *path, const uint8_t *data, size_t size) {
    input input;
    begin(&input, data, size);
    mw_status status = mw_file_check(path, 1, &input.call, NULL, &input.error);
    return is_accepted(&input, status) || status == MW_ERROR_CHECK;
}

static bool begins_with(const uint8_t *data, size_t size, uint8_t letter) {
    return size > 0 && data[0] == letter;
}

static bool fuzz_recipe(const uint8_t *data, size_t size) {
    input input;
    begin(&input, data, size);
    return use_recipe(&input, (const char *)input.data, size,
                      begins_with(data, size, '{') ? FOLDER "input.json" : FOLDER "input.yaml");
}

static bool fuzz_expression(const uint8_t *data, size_t size) {
    static const char *const names[] = {"x", "progress", "seed"};
    static const double values[] = {2.5, 0, 7};
    context context;
    (void)context_init(&context, NULL);
    arena arena = arena_make(&context);
    char *text = calloc(size + 1, 1);
    if (!text) return false;
    if (size > 0) memcpy(text, data, size);
    random_stream random = random_make(1, "fuzz", 0);
    double result = 0, gap = 0;
    const expression *parsed = expression_parse(&arena, text, (expression_names){names, COUNT_OF(names)});
    bool has_result = parsed && expression_evaluate(&context, parsed, values, &random, &result);
    if (has_result) (void)expression_test(&context, parsed, values, &result, &gap);
    if (has_result ? result - result != 0 : !*context.error.message) abort();
    arena_free(&arena), free(text);
    return has_result;
}

static bool fuzz_gltf(const uint8_t *data, size_t size) {
    return checked_as(begins_with(data, size, 'g') ? FOLDER "input.glb" : FOLDER "input.gltf", data, size);
}

static bool fuzz_level(const uint8_t *data, size_t size) {
    input input;
    mw_level *level;
    begin(&input, data, size);
    mw_status status = mw_level_load(FOLDER "input.json", &input.call, &level, &input.error);
    return use_level(&input, status, level, true);
}

static bool fuzz_lattice(const uint8_t *data, size_t size) {
    return named_by(
        "{generator: terrain, size: [64, 40, 64], step: [16, 5, 16], resolution: 17, lattice: input.txt}", data,
        size);
}

static bool fuzz_tiled(const uint8_t *data, size_t size) {
    return checked_as(begins_with(data, size, '<') ? FOLDER "input.tmx" : FOLDER "input.tmj", data, size);
}

static bool fuzz_taste(const uint8_t *data, size_t size) {
    return named_by("{generator: cavern, rooms: [2, 1], room_size: 8, hazards: [], taste: input.json}", data, size);
}

const fuzz_target fuzz_targets[] = {{"recipe", fuzz_recipe},
                                    {"expression", fuzz_expression},
                                    {"gltf", fuzz_gltf},
                                    {"level", fuzz_level},
                                    {"lattice", fuzz_lattice},
                                    {"tiled", fuzz_tiled},
                                    {"taste", fuzz_taste},
#ifdef MAPWRIGHT_HAS_CIVETWEB
                                    {"service", fuzz_service},
#endif
                                    {NULL, NULL}};
