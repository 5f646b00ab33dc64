/* The routes that give or take a file as it is. */
#include "media.h"
#include "routes.h"

#include <string.h>

extern const char web_openapi_json[];

bool route_page(job *job) {
    exchange *exchange = job->exchange;
    const folder *page = &job->service->page;
    const char *path = *job->path ? job->path : "index.html";
    if (page->descriptor < 0)
        return refuse(exchange, PROBLEM_NOT_FOUND,
                      "the page has not been built, though /v1/ works; run \"make workbench\" and serve again");
    exchange->type = media_type(path);
    return job_accept_file(job, path, folder_read(page, path, UINT64_MAX, &exchange->reply));
}

static bool reply_with_json(exchange *exchange, const char *text) {
    exchange->type = "application/json";
    return buffer_add_text(&exchange->reply, text) || refuse_for_memory(exchange);
}

bool route_openapi(job *job) {
    return reply_with_json(job->exchange, web_openapi_json);
}

bool route_describe(job *job) {
    static const char key[] = "generator=";
    const char *query = job->exchange->query ? job->exchange->query : "";
    if (*query && strncmp(query, key, strlen(key)) != 0)
        return refuse(job->exchange, PROBLEM_REQUEST, "the only parameter is generator, as in ?generator=cavern");
    const char *generator = *query && query[strlen(key)] ? query + strlen(key) : NULL;
    char *text;
    TRY(job_accept(job, mw_describe(generator, MW_DESCRIPTION_JSON_SCHEMA, &job->call, &text, &job->error)));
    bool is_given = reply_with_json(job->exchange, text);
    mw_text_free(text);
    return is_given;
}

static bool check_shared(job *job) {
    return media_is_shared(job->path) ||
           refuse(
               job->exchange, PROBLEM_FORBIDDEN,
               "%.500s: only the folder's recipes, rules, saved levels and music can be read or written, and none "
               "that is hidden",
               job->path);
}

bool route_read(job *job) {
    exchange *exchange = job->exchange;
    TRY(check_shared(job));
    int failure = folder_read(&job->service->folder, job->path, job->call.max_file_size, &exchange->reply);
    TRY(job_accept_file(job, job->path, failure));
    exchange->type = media_type(job->path);
    exchange->etag = buffer_etag(&exchange->reply);
    return true;
}

bool route_write(job *job) {
    enum { MUSIC_FACTOR = 16 };
    exchange *exchange = job->exchange;
    const char *expected = exchange_header(exchange, "If-Match");
    bool is_new = strcmp(exchange_header(exchange, "If-None-Match"), "*") == 0;
    TRY(check_shared(job));
    if (is_new == (*expected != '\0'))
        return refuse(
            exchange, PROBLEM_CONDITION,
            "send either If-Match with the file's ETag to replace it, or \"If-None-Match: *\" to make it");
    uint64_t most = job->service->options.max_body;
    if (strncmp(media_type(job->path), "audio/", 6) == 0 && most < UINT64_MAX / MUSIC_FACTOR) most *= MUSIC_FACTOR;
    buffer body = {0};
    bool is_written =
        exchange_read_body(exchange, most, &body) &&
        job_accept_file(job, job->path,
                        folder_write(&job->service->folder, job->path, &body, is_new ? NULL : expected));
    exchange->etag = buffer_etag(&body);
    buffer_free(&body);
    return is_written && exchange_reply(exchange, json_pack("{ss}", "etag", exchange->etag.text));
}
