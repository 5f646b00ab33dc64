#include "service.h"

#include "fields.h"
#include "guard.h"
#include "routes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct route {
    const char *path; /* with a slash at its end, it takes all that is below */
    bool (*get)(job *job), (*put)(job *job), (*post)(job *job);
} route;

static const route routes[] = {
    {"/v1/openapi.json", .get = route_openapi}, {"/v1/describe", .get = route_describe},
    {"/v1/recipes", .get = route_recipes},      {"/v1/files/", .get = route_read, .put = route_write},
    {"/v1/stamp", .post = route_stamp},         {"/v1/generate", .post = route_generate},
    {"/v1/edit", .post = route_generate},       {"/v1/inspect", .post = route_inspect},
    {"/v1/check", .post = route_check},         {"/v1/save", .post = route_save},
    {"/v1/search", .post = route_search},       {"/v1/learn", .post = route_learn},
};
static const route page_route = {"/", .get = route_page};

static void open_page(service *service) {
    static const char *const places[] = {"workbench", "../share/mapwright/workbench"};
    char program[PATH_MAX], path[2 * PATH_MAX];
    service->page.descriptor = -1;
    if (!realpath("/proc/self/exe", program) && !realpath(service->options.program, program)) return;
    *strrchr(program, '/') = '\0';
    for (size_t i = 0; i < COUNT_OF(places) && service->page.descriptor < 0; i++) {
        (void)snprintf(path, sizeof path, "%s/%s", program, places[i]);
        (void)folder_open(&service->page, path);
    }
}

bool service_open(service *service, const server_options *options, mw_error *error) {
    TRY(guard_check_options(options, error));
    *service = (struct service){.options = *options};
    int failure = folder_open(&service->folder, options->folder);
    if (failure) {
        error->status = MW_ERROR_IO;
        (void)snprintf(error->message, sizeof error->message,
                       "%s: cannot be served: %s; give the folder that holds the recipes", options->folder,
                       strerror(failure));
        return false;
    }
    /* At least two, so that one slow level does not hold up all others. */
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    if (options->workers == 0) service->options.workers = processors > 2 ? (uint32_t)processors : 2;
    open_page(service);
    json_object_seed(0);
    cache_init(&service->recipes);
    cache_init(&service->levels);
    pthread_mutex_init(&service->lock, NULL);
    pthread_cond_init(&service->has_changed, NULL);
    return true;
}

void service_close(service *service) {
    cache_free(&service->levels);
    cache_free(&service->recipes);
    folder_close(&service->folder);
    folder_close(&service->page);
    pthread_cond_destroy(&service->has_changed);
    pthread_mutex_destroy(&service->lock);
}

static bool decode_target(exchange *exchange, char path[PATH_MAX]) {
    size_t length = 0;
    for (const char *at = exchange->target; *at; at++) {
        char character = *at;
        if (character == '%') {
            bool has_digits = isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
            character = (char)(has_digits ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : 0);
            if (!character) return refuse(exchange, PROBLEM_REQUEST, "the path has a bad %% escape");
            at += 2;
        }
        if (length + 1 == PATH_MAX) return refuse(exchange, PROBLEM_REQUEST, "the path is too long");
        path[length++] = character;
    }
    path[length] = '\0';
    return path[0] == '/' || refuse(exchange, PROBLEM_REQUEST, "the path must start with a slash");
}

static const route *find_route(const char *path) {
    for (const route *route = routes; route < routes + COUNT_OF(routes); route++) {
        size_t length = strlen(route->path);
        if (strncmp(path, route->path, length) == 0 && (!path[length] || path[length - 1] == '/')) return route;
    }
    return NULL;
}

static bool read_json(job *job) {
    buffer body = {0};
    if (exchange_read_body(job->exchange, job->service->options.max_body, &body))
        job->body = fields_parse(job->exchange, &body);
    buffer_free(&body);
    return job->body != NULL;
}

static bool follow(job *job, const route *route) {
    exchange *exchange = job->exchange;
    const char *method = exchange->method;
    if (route->get && (strcmp(method, "GET") == 0 || strcmp(method, "HEAD") == 0)) return route->get(job);
    if (route->put && strcmp(method, "PUT") == 0) return route->put(job);
    if (route->post && strcmp(method, "POST") == 0) return read_json(job) && route->post(job);
    exchange->allow = route->post ? "POST" : route->put ? "GET, HEAD, PUT" : "GET, HEAD";
    return refuse(exchange, PROBLEM_METHOD, "%s takes %s", route->path, exchange->allow);
}

static bool dispatch(job *job, char path[PATH_MAX]) {
    const server_options *options = &job->service->options;
    exchange *exchange = job->exchange;
    TRY(guard_check_site(options, exchange) && decode_target(exchange, path));
    /* The page holds nothing of the folder's, and a browser cannot send the token before it has the page. */
    bool is_page = strncmp(path, "/v1/", 4) != 0;
    TRY(is_page || guard_check_token(options, exchange));
    const route *route = is_page ? &page_route : find_route(path);
    if (!route) return refuse(exchange, PROBLEM_NOT_FOUND, "there is no such route; /v1/openapi.json lists them");
    job->path = path + strlen(route->path);
    return follow(job, route);
}

void service_answer(service *service, exchange *exchange) {
    char path[PATH_MAX];
    job job;
    job_begin(&job, service, exchange);
    /* A cancelling that came too late to stop the work does not undo it. */
    if (dispatch(&job, path)) exchange->trouble.problem = PROBLEM_NONE;
    job_end(&job);
    exchange_conclude(exchange);
}
