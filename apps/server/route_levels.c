/* The routes that write a level, or tell whether it would come out otherwise. */
#include "making.h"
#include "media.h"
#include "routes.h"
#include "saving.h"

#include <string.h>

static bool reply_with_files(exchange *exchange, const bundle *bundle, const output *output) {
    exchange->type = output->is_zipped ? "application/zip" : media_type(output->path);
    if (output->is_zipped) return bundle_zip(bundle, &exchange->reply) || refuse_for_memory(exchange);
    buffer *contents = bundle_find(bundle, output->path);
    exchange->reply = *contents;
    *contents = (buffer){0};
    return true;
}

bool route_generate(job *job) {
    source source;
    output output;
    TRY(making_begin(job, SOURCE_MEMBERS " " OUTPUT_MEMBERS, &source) &&
        output_parse((fields){job->exchange, job->body}, &output));
    uint32_t shown = making_shown_parts();
    bool is_scene = (output.parts | MW_PART_LANES | MW_PART_FAILURES) == shown;
    entry *made = making_level(job, &source, is_scene ? shown : output.parts);
    bundle bundle = {0};
    bool is_given = made && bundle_write_level(&bundle, job, made->level, output.path, &output.options) &&
                    reply_with_files(job->exchange, &bundle, &output);
    bundle_free(&bundle);
    entry_release(made);
    return is_given;
}

bool route_save(job *job) {
    source source;
    destination destination;
    TRY(making_begin(job, SOURCE_MEMBERS " " DESTINATION_MEMBERS, &source) && destination_parse(job, &destination));
    if (!destination.path) return refuse(job->exchange, PROBLEM_REQUEST, "give a \"path\", such as level.json");
    entry *made = making_level(job, &source, 0);
    TRY(made);
    bundle bundle = {0};
    json_t *reply = json_pack("{so}", "hash", value_hash(made->level->hash));
    bool is_needed = json_object_get(made->files, destination.path) && !source.level;
    bool is_saved = (!is_needed && (!source.recipe || strcmp(source.recipe, destination.path) != 0)) ||
                    refuse(job->exchange, PROBLEM_REQUEST, "%.500s: the level is made from it; give another path",
                           destination.path);
    is_saved = is_saved && bundle_write_level(&bundle, job, made->level, destination.path, NULL) &&
               destination_write(job, &destination, &bundle, reply) &&
               exchange_reply(job->exchange, json_incref(reply));
    json_decref(reply);
    bundle_free(&bundle);
    entry_release(made);
    return is_saved;
}

/* "" if there is no such file. */
static bool find_etag(job *job, const char *path, etag *etag) {
    buffer contents = {0};
    int failure = folder_read(&job->service->folder, path, job->call.max_file_size, &contents);
    *etag = failure ? (struct etag){""} : buffer_etag(&contents);
    buffer_free(&contents);
    return failure == ENOENT || job_accept_file(job, path, failure);
}

bool route_stamp(job *job) {
    source source;
    etag etag;
    fields fields = {job->exchange, job->body};
    TRY(fields_allow(fields, SOURCE_MEMBERS) && source_parse(fields, &source) &&
        find_etag(job, source.recipe ? source.recipe : source.level, &etag));
    bool needs_level = source.level || json_array_size(source.steps) > 0;
    entry *made = needs_level ? making_level(job, &source, 0) : making_recipe(job, &source);

    /* What cannot be made has a stamp too, which changes once it can. */
    const trouble *trouble = &job->exchange->trouble;
    TRY(made || trouble->problem == PROBLEM_INPUT || trouble->problem == PROBLEM_NOT_FOUND ||
        trouble->problem == PROBLEM_RULES);
    buffer state = {0};
    buffer_add_text(&state, etag.text);
    buffer_add_text(&state, made ? "" : trouble->message);
    const char *path;
    json_t *version;
    json_object_foreach(made ? made->files : NULL, path, version) {
        buffer_add_text(&state, json_string_value(version));
        buffer_add_text(&state, "\n");
    }
    json_t *reply = json_pack("{ss# ss}", "stamp", buffer_etag(&state).text + 1, 16, "etag", etag.text);
    buffer_free(&state);
    entry_release(made);
    return exchange_reply(job->exchange, reply);
}
