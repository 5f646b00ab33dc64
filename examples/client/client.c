/* A game in outline whose caverns come from "mapwright serve", so that they can keep to clingo rules although the
 * player has no clingo. The next level is fetched while this one is played. Whenever the server does not give one,
 * the native solver makes it from the game's own copy of the recipe, without the rules.
 *
 *     cd examples
 *     mapwright serve . &
 *     client 127.0.0.1 8080 cavern-rules.yaml
 *
 * Enter finishes a level and Ctrl-D quits. CivetWeb stands in for the engine's own HTTP client. */
#include <mapwright/mapwright.h>

#include <civetweb.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT "txt" /* a real game would take "tmj" or "glb" */

enum { PATIENCE_MS = 20000, MOST_SEEDS_A_LEVEL = 100 };

typedef struct level_file {
    char *data; /* NULL if there is no level */
    size_t size;
    uint64_t seed;
    const char *origin;
} level_file;

/* The worker owns `next` and `error` until it is joined. */
typedef struct supply {
    const char *host, *recipe_path;
    int port;
    mw_recipe *fallback;
    pthread_t worker;
    level_file next;
    mw_error error;
} supply;

static bool append(void *user, const char *path, const void *data, size_t size) {
    (void)path;
    level_file *file = user;
    char *grown = realloc(file->data, file->size + size);
    if (!grown) return false;
    memcpy(grown + file->size, data, size);
    file->data = grown, file->size += size;
    return true;
}

static bool read_reply(struct mg_connection *connection, level_file *file) {
    char bytes[16384];
    if (mg_get_response(connection, bytes, sizeof bytes, PATIENCE_MS) < 0) return false;
    const struct mg_response_info *reply = mg_get_response_info(connection);
    for (int count; reply->status_code == 200 && (count = mg_read(connection, bytes, sizeof bytes)) > 0;)
        if (!append(file, NULL, bytes, (size_t)count)) return false;
    return reply->status_code == 200 && (long long)file->size == reply->content_length;
}

static bool fetch(const supply *supply, level_file *file) {
    char body[1024], problem[256];
    const char *token = getenv("MAPWRIGHT_TOKEN");
    (void)snprintf(body, sizeof body, "{\"recipe\": \"%s\", \"seed\": \"%" PRIu64 "\", \"format\": \"" FORMAT "\"}",
                   supply->recipe_path, file->seed);
    struct mg_connection *connection = mg_connect_client(supply->host, supply->port, 0, problem, sizeof problem);
    if (!connection) return false;
    mg_printf(connection,
              "POST /v1/generate HTTP/1.1\r\nHost: %s:%d\r\nAuthorization: Bearer %s\r\nConnection: close\r\n"
              "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
              supply->host, supply->port, token ? token : "none", strlen(body), body);
    bool is_whole = read_reply(connection, file);
    mg_close_connection(connection);
    return is_whole;
}

static mw_status make_here(supply *supply, level_file *file) {
    const char *path = "level." FORMAT;
    mw_output output;
    mw_level *level;
    mw_output_init(&output);
    output.write = append, output.user = file;
    mw_status status = mw_generate(supply->fallback, file->seed, NULL, &level, &supply->error);
    if (status == MW_OK) status = mw_level_write(level, &path, 1, &output, NULL, &supply->error);
    mw_level_free(level);
    return status;
}

static void *get_next(void *user) {
    supply *supply = user;
    level_file *file = &supply->next;
    mw_status status = MW_ERROR_RULES;
    /* Where one seed cannot meet the recipe's rules, the next may. */
    for (int tries = 0; status == MW_ERROR_RULES && tries < MOST_SEEDS_A_LEVEL; tries++) {
        file->seed++, file->size = 0, file->origin = "the server";
        if (fetch(supply, file)) return NULL;
        file->size = 0, file->origin = "the native solver";
        status = make_here(supply, file);
    }
    if (status != MW_OK) free(file->data), file->data = NULL;
    return NULL;
}

static void supply_request(supply *supply) {
    supply->next.data = NULL;
    if (pthread_create(&supply->worker, NULL, get_next, supply) != 0) abort();
}

/* The caller frees its data. */
static level_file supply_take(supply *supply) {
    pthread_join(supply->worker, NULL);
    return supply->next;
}

/* False if the player quits. */
static bool play(const level_file *level) {
    char line[80];
    printf("%.*sSeed %" PRIu64 ", from %s\n", (int)level->size, level->data, level->seed, level->origin);
    return fflush(stdout) == 0 && fgets(line, sizeof line, stdin);
}

static bool play_levels(supply *supply) {
    supply_request(supply);
    for (bool goes_on = true; goes_on;) {
        level_file level = supply_take(supply);
        if (!level.data) return false;
        supply_request(supply);
        goes_on = play(&level);
        free(level.data);
    }
    free(supply_take(supply).data);
    return true;
}

int main(int count, char **words) {
    if (count != 4) {
        fputs("Usage: client HOST PORT RECIPE\n", stderr);
        return 2;
    }
    supply supply = {.host = words[1], .port = (int)strtol(words[2], NULL, 10), .recipe_path = words[3]};
    mw_call call;
    mw_call_init(&call);
    call.settings = (const char *[]){"solver=native", "rules="}, call.setting_count = 2;
    mg_init_library(0);
    bool is_done =
        mw_recipe_load(words[3], &call, &supply.fallback, &supply.error) == MW_OK && play_levels(&supply);
    if (!is_done) fprintf(stderr, "%s\n", supply.error.message);
    mw_recipe_free(supply.fallback);
    mg_exit_library();
    return is_done ? 0 : 1;
}
