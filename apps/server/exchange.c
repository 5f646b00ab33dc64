#include "exchange.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    int status;
    const char *code;
} problems[] = {
    [PROBLEM_NONE] = {200, NULL},
    [PROBLEM_REQUEST] = {400, "request"},
    [PROBLEM_INPUT] = {400, "input"},
    [PROBLEM_TOKEN] = {401, "token"},
    [PROBLEM_FORBIDDEN] = {403, "forbidden"},
    [PROBLEM_NOT_FOUND] = {404, "not_found"},
    [PROBLEM_METHOD] = {405, "method"},
    [PROBLEM_SUPERSEDED] = {409, "superseded"},
    [PROBLEM_CHANGED] = {412, "changed"},
    [PROBLEM_TOO_LARGE] = {413, "too_large"},
    [PROBLEM_RULES] = {422, "rules"},
    [PROBLEM_LIMIT] = {422, "limit"},
    [PROBLEM_CONDITION] = {428, "condition"},
    [PROBLEM_GONE] = {499, "gone"},
    [PROBLEM_FAILED] = {500, "failed"},
    [PROBLEM_BUSY] = {503, "busy"},
    [PROBLEM_TIME] = {504, "time"},
};

const char *exchange_header(const exchange *exchange, const char *name) {
    const transport *transport = &exchange->transport;
    const char *value = transport->header ? transport->header(transport->user, name) : NULL;
    return value ? value : "";
}

bool exchange_read_body(exchange *exchange, uint64_t most, buffer *body) {
    enum { BITE = 64 << 10 };
    const transport *transport = &exchange->transport;
    uint64_t promised = strtoull(exchange_header(exchange, "Content-Length"), NULL, 10);
    int count = 1;
    while (count > 0 && promised <= most && body->size <= most) {
        if (!buffer_reserve(body, BITE)) return refuse_for_memory(exchange);
        count = transport->read ? transport->read(transport->user, body->data + body->size, BITE) : 0;
        if (count > 0) body->size += (size_t)count;
        body->data[body->size] = '\0';
    }
    if (count > 0)
        return refuse(exchange, PROBLEM_TOO_LARGE,
                      "the body is over the limit of %llu bytes; send less, or serve with a larger --max-body",
                      (unsigned long long)most);
    exchange->has_read_body = count == 0 && body->size >= promised;
    return exchange->has_read_body || refuse(exchange, PROBLEM_REQUEST, "the body stopped before its end");
}

void exchange_record(exchange *exchange, problem problem, const char *format, ...) {
    trouble *trouble = &exchange->trouble;
    if (trouble->problem != PROBLEM_NONE) return;
    trouble->problem = problem;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(trouble->message, sizeof trouble->message, format, arguments);
    va_end(arguments);
}

bool exchange_reply(exchange *exchange, json_t *value) {
    if (!exchange->is_streamed) exchange->type = "application/json";
    exchange->reply.size = 0;
    bool is_written = value && value_write(value, &exchange->reply) && buffer_add_text(&exchange->reply, "\n");
    json_decref(value);
    return is_written || refuse_for_memory(exchange);
}

bool exchange_stream(exchange *exchange, json_t *value) {
    const transport *transport = &exchange->transport;
    TRY(exchange_reply(exchange, value));
    exchange->status = 200, exchange->type = "application/x-ndjson";
    bool is_sent = !transport->send || transport->send(transport->user, &exchange->reply);
    exchange->is_streamed = true;
    exchange->reply.size = 0;
    return is_sent || refuse(exchange, PROBLEM_GONE, "the client has gone");
}

/* The library's messages start with "FILE:LINE:COLUMN: " or "FILE:LINE: " where they have a place. */
static void add_place(json_t *error, const char *message) {
    const char *colon = strchr(message, ':');
    if (!colon || colon[1] < '1' || colon[1] > '9') return;
    char *end;
    long line = strtol(colon + 1, &end, 10), column = *end == ':' ? strtol(end + 1, NULL, 10) : 0;
    if (*end != ':') return;
    json_object_set_new(error, "file", json_stringn(message, (size_t)(colon - message)));
    json_object_set_new(error, "line", json_integer(line));
    if (column > 0) json_object_set_new(error, "column", json_integer(column));
}

void exchange_conclude(exchange *exchange) {
    const trouble *trouble = &exchange->trouble;
    exchange->status = problems[trouble->problem].status;
    if (trouble->problem == PROBLEM_NONE) return;
    json_t *error =
        json_pack("{ss so}", "code", problems[trouble->problem].code, "message", value_text(trouble->message));
    add_place(error, trouble->message);
    buffer_free(&exchange->reply);
    exchange->etag = (etag){""};
    exchange_reply(exchange, json_pack("{so}", "error", error));
}
