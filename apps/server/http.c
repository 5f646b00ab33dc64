/* Carries exchanges over HTTP with CivetWeb. None of its own handlers is used: it serves no file and runs no
 * script.
 */
#include "peer.h"
#include "service.h"

#include <civetweb.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct server {
    service service;
    struct mg_context *context;
};

typedef struct visit {
    struct mg_connection *connection;
    const struct mg_request_info *request;
    exchange exchange;
    int socket; /* -1 until it is needed */
    bool has_asked_for_body;
    time_t deadline; /* for all of the body to come */
} visit;

static const char *find_header(void *user, const char *name) {
    return mg_get_header(((visit *)user)->connection, name);
}

static bool awaits_invitation(const visit *visit) {
    return !visit->has_asked_for_body &&
           mg_strcasecmp(exchange_header(&visit->exchange, "Expect"), "100-continue") == 0;
}

static int read_body(void *user, char *data, size_t size) {
    visit *visit = user;
    if (awaits_invitation(visit)) mg_printf(visit->connection, "HTTP/1.1 100 Continue\r\n\r\n");
    visit->has_asked_for_body = true;
    return time(NULL) > visit->deadline ? -1 : mg_read(visit->connection, data, size);
}

/* Most clients send all of a body before they read. To close on them would show a broken pipe, and not the refusal.
 */
static void discard_body(visit *visit) {
    enum { MOST_BYTES = 256 << 20 };
    bool is_broken = visit->has_asked_for_body && visit->exchange.trouble.problem == PROBLEM_REQUEST;
    if (is_broken || awaits_invitation(visit) || visit->request->content_length > MOST_BYTES) return;
    char bytes[8192];
    for (int total = 0, count = 1; count > 0 && total < MOST_BYTES; total += count)
        count = read_body(visit, bytes, sizeof bytes);
}

static bool is_gone(void *user) {
    visit *visit = user;
    const struct mg_request_info *request = visit->request;
    /* One that has been reset has no far end to be found by. */
    if (visit->socket < 0)
        visit->socket = peer_find_socket(request->remote_addr, request->remote_port, request->server_port);
    return visit->socket < 0 || peer_has_left(visit->socket);
}

static void add_header(buffer *head, const char *name, const char *value) {
    buffer_add_text(head, name);
    buffer_add_text(head, ": ");
    buffer_add_text(head, value);
    buffer_add_text(head, "\r\n");
}

static bool send_head(visit *visit, bool is_streamed, bool is_last) {
    const exchange *exchange = &visit->exchange;
    char status[16], length[24];
    (void)snprintf(status, sizeof status, "%d", exchange->status);
    (void)snprintf(length, sizeof length, "%zu", exchange->reply.size);
    bool is_masked = status[0] == '4' && strcmp(exchange_header(exchange, "Mapwright-Status"), "header") == 0;
    buffer head = {0};
    add_header(&head, "Content-Type", exchange->type ? exchange->type : "application/json");
    add_header(&head, is_streamed ? "Transfer-Encoding" : "Content-Length", is_streamed ? "chunked" : length);
    add_header(&head, "Cache-Control", "no-store");
    add_header(&head, "X-Content-Type-Options", "nosniff");
    add_header(&head, "X-Frame-Options", "DENY");
    add_header(&head, "Cross-Origin-Resource-Policy", "same-origin");
    if (is_masked) add_header(&head, "Mapwright-Status", status);
    if (*exchange->etag.text) add_header(&head, "ETag", exchange->etag.text);
    if (exchange->allow) add_header(&head, "Allow", exchange->allow);
    if (exchange->trouble.problem == PROBLEM_TOKEN) add_header(&head, "WWW-Authenticate", "Bearer");
    if (exchange->trouble.problem == PROBLEM_BUSY) add_header(&head, "Retry-After", "1");
    if (is_last) add_header(&head, "Connection", "close");
    int shown = is_masked ? 200 : exchange->status;
    bool is_sent = !head.is_lost && mg_printf(visit->connection, "HTTP/1.1 %d %s\r\n%s\r\n", shown,
                                              mg_get_response_code_text(NULL, shown), head.data) > 0;
    buffer_free(&head);
    return is_sent;
}

static bool send_part(void *user, const buffer *part) {
    visit *visit = user;
    return (visit->exchange.is_streamed || send_head(visit, true, false)) &&
           mg_send_chunk(visit->connection, part->data, (unsigned)part->size) > 0;
}

static void send_reply(visit *visit, bool is_last) {
    exchange *exchange = &visit->exchange;
    buffer *reply = &exchange->reply;
    bool is_sent;
    if (exchange->is_streamed)
        is_sent = (reply->size == 0 || send_part(visit, reply)) && mg_send_chunk(visit->connection, "", 0) > 0;
    else
        is_sent = send_head(visit, false, is_last) &&
                  (reply->size == 0 || strcmp(exchange->method, "HEAD") == 0 ||
                   mg_write(visit->connection, reply->data, reply->size) == (int)reply->size);
    if (is_last || !is_sent) mg_disable_connection_keep_alive(visit->connection);
    buffer_free(reply);
}

static void *work(void *user) {
    visit *visit = user;
    service_answer(&((server *)visit->request->user_data)->service, &visit->exchange);
    return NULL;
}

/* CivetWeb's threads have stacks of a size that was fixed when it was built, and Debian's is too small to plan on.
 */
static void work_on_large_stack(visit *visit) {
    enum { STACK_SIZE = 8 << 20 };
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    if (pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
        pthread_create(&thread, &attributes, work, visit) == 0) {
        pthread_join(thread, NULL);
    } else {
        exchange_record(&visit->exchange, PROBLEM_BUSY, "the server cannot start a thread; try again shortly");
        exchange_conclude(&visit->exchange);
    }
    pthread_attr_destroy(&attributes);
}

static int answer(struct mg_connection *connection) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    visit visit = {.connection = connection, .request = request, .socket = -1};
    visit.deadline = time(NULL) + (time_t)((server *)request->user_data)->service.options.max_seconds;
    exchange *exchange = &visit.exchange;
    exchange->method = request->request_method;
    exchange->target = request->local_uri_raw ? request->local_uri_raw : "",
    exchange->query = request->query_string;
    exchange->transport = (transport){find_header, read_body, send_part, is_gone, &visit};
    work_on_large_stack(&visit);

    /* What is left of a body must not be taken for the next request. */
    bool is_unread = !exchange->has_read_body &&
                     (request->content_length > 0 || *exchange_header(exchange, "Transfer-Encoding"));
    send_reply(&visit, is_unread || strcmp(request->http_version, "1.1") != 0 ||
                           mg_strcasecmp(exchange_header(exchange, "Connection"), "close") == 0);
    if (is_unread) discard_body(&visit);
    return exchange->status;
}

/* For what CivetWeb refuses by itself. */
static int answer_malformed(struct mg_connection *connection, int status, const char *message) {
    visit visit = {.connection = connection, .exchange.method = ""};
    exchange_record(&visit.exchange, PROBLEM_REQUEST, "this is not a sound HTTP request (%.200s)", message);
    exchange_conclude(&visit.exchange);
    visit.exchange.status = status;
    send_reply(&visit, true);
    return 0;
}

static int keep_quiet(const struct mg_connection *connection, const char *message) {
    (void)connection, (void)message;
    return 1;
}

static struct mg_context *listen_for(server *server) {
    /* A connection holds a thread while it waits, is idle or is read from, so there are more than the jobs need. */
    enum { SPARE_THREADS = 48 };
    const server_options *options = &server->service.options;
    char port[80], threads[16];
    bool is_six = strchr(options->address, ':');
    (void)snprintf(port, sizeof port, "%s%s%s:%u", is_six ? "[" : "", options->address, is_six ? "]" : "",
                   options->port);
    (void)snprintf(threads, sizeof threads, "%u", options->workers + options->queue + SPARE_THREADS);
    // clang-format off
    const char *settings[] = {
        "listening_ports", port,
        "num_threads", threads,
        "decode_url", "no",
        "tcp_nodelay", "1",
        "enable_keep_alive", "yes",
        "keep_alive_timeout_ms", "5000",
        "request_timeout_ms", "10000",
        NULL};
    // clang-format on
    const struct mg_callbacks callbacks = {
        .begin_request = answer, .http_error = answer_malformed, .log_message = keep_quiet};
    return mg_start(&callbacks, server, settings);
}

server *server_start(const server_options *options, mw_error *error) {
    server *server = calloc(1, sizeof *server);
    if (!server) *error = (mw_error){MW_ERROR_MEMORY, "out of memory"};
    if (!server || !service_open(&server->service, options, error)) {
        free(server);
        return NULL;
    }
    mg_init_library(0);
    server->context = listen_for(server);
    if (server->context) return server;
    error->status = MW_ERROR_IO;
    (void)snprintf(error->message, sizeof error->message,
                   "cannot listen on port %u of %s; if another program has it, give another --port, or 0 for any",
                   options->port, options->address);
    server_stop(server);
    return NULL;
}

uint16_t server_port(const server *server) {
    struct mg_server_port port = {0};
    mg_get_server_ports(server->context, 1, &port);
    return (uint16_t)port.port;
}

void server_stop(server *server) {
    server->service.is_stopping = true;
    if (server->context) mg_stop(server->context);
    mg_exit_library();
    service_close(&server->service);
    free(server);
}
