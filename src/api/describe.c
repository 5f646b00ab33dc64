#include "api/api.h"

#include "base/text.h"
#include "generators/judging.h"

#include <string.h>

/* Pinning the name is what tells one generator's recipes from another's. */
static void generator_schema(arena *scratch, json_writer *writer, const generator *generator) {
    option_table table;
    size_t size;
    char pinned[128] = "";
    text_append(pinned, sizeof pinned, "[{\"properties\": {\"generator\": {\"const\": \"%s\"}}}]", generator->name);
    json_put_raw(writer, "allOf", pinned);
    if (judging_join_options(scratch, generator, &table, &size)) options_describe_schema(writer, &table);
}

static void describe_schema(arena *scratch, sink *sink, const generator *only) {
    json_writer writer = {.sink = sink, .indented_depth = DOCUMENT_MAX_DEPTH};
    json_open_object(&writer, NULL);
    json_put_text(&writer, "$schema", "https://json-schema.org/draft/2020-12/schema");
    json_put_text(&writer, "title", "Mapwright recipe");
    if (only) {
        generator_schema(scratch, &writer, only);
    } else {
        json_open_array(&writer, "oneOf");
        for (size_t i = 0; generators[i]; i++) {
            json_open_object(&writer, NULL);
            generator_schema(scratch, &writer, generators[i]);
            json_close_object(&writer);
        }
        json_close_array(&writer);
    }
    json_open_object(&writer, "$defs");
    for (size_t i = 0; generators[i]; i++)
        if (!only || generators[i] == only) options_describe_definitions(&writer, generators[i]->options);
    json_close_object(&writer);
    json_close_object(&writer);
}

static void describe_for_people(sink *sink, const generator *only, bool as_markdown) {
    if (as_markdown) sink_text(sink, "# Recipe options\n\n`mapwright describe --markdown` prints this page.\n\n");
    for (size_t i = 0; generators[i]; i++) {
        const generator *generator = generators[i];
        if (only && generator != only) continue;
        sink_format(sink, as_markdown ? "%s## %s\n\n%s\n\n" : "%s%s: %s\n\n", i > 0 && !only ? "\n" : "",
                    generator->name, generator->help);
        (as_markdown ? options_describe_markdown : options_describe_text)(sink, generator->options);
    }
    sink_text(sink, as_markdown ? "\n## Every recipe\n\n" : "\nEvery recipe:\n\n");
    (as_markdown ? options_describe_markdown : options_describe_text)(sink, &judging_option_table);
}

/* The text follows the arena that holds it, which is how mw_text_free finds that. */
static bool hand_over_text(context *context, bytes contents, char **text) {
    arena owner = arena_make(context), *stored = arena_allocate(&owner, 1, sizeof owner + contents.size + 1);
    TRY(stored);
    arena_detach(&owner);
    *stored = owner;
    *text = memcpy(stored + 1, contents.data, contents.size);
    return true;
}

static bool describe(arena *scratch, const char *name, mw_description format, char **text) {
    context *context = scratch->context;
    const generator *only = name ? generator_find(context, name) : NULL;
    sink *sink = sink_in_memory(scratch);
    TRY(sink && (only || !name));
    if (format == MW_DESCRIPTION_JSON_SCHEMA)
        describe_schema(scratch, sink, only);
    else if (format == MW_DESCRIPTION_TEXT || format == MW_DESCRIPTION_MARKDOWN)
        describe_for_people(sink, only, format == MW_DESCRIPTION_MARKDOWN);
    else
        return fail(context, MW_ERROR_USAGE, "mw_describe: %d is no mw_description", (int)format);
    bytes contents;
    return context->error.status == MW_OK && sink_contents(sink, &contents) &&
           hand_over_text(context, contents, text);
}

mw_status mw_describe(const char *generator, mw_description format, const mw_call *call, char **text,
                      mw_error *error) {
    context context;
    if (text) *text = NULL;
    if (context_init(&context, call) && REQUIRE(&context, text)) {
        arena scratch = arena_make(&context);
        describe(&scratch, generator, format, text);
        arena_free(&scratch);
    }
    return context_finish(&context, error);
}

void mw_text_free(char *text) {
    if (text) arena_free((arena *)(void *)text - 1);
}
