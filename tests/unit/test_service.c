/* The service without a socket, so that the sanitizers see it. tests/integration has its behaviour over HTTP. */
#include "support/levels.h"

#ifdef MAPWRIGHT_HAS_CIVETWEB

#include "server/service.h"

#include <stdlib.h>
#include <string.h>

typedef struct sent {
    const char *body;
    size_t left;
} sent;

static const char *header_of(void *user, const char *name) {
    (void)user;
    return strcmp(name, "Host") == 0 ? "localhost" : NULL;
}

static int read_sent(void *user, char *data, size_t size) {
    sent *sent = user;
    size_t count = sent->left < size ? sent->left : size;
    memcpy(data, sent->body, count);
    sent->body += count, sent->left -= count;
    return (int)count;
}

/* In a body, single quotes stand for double ones. */
static exchange post(service *service, const char *target, const char *body) {
    char *copy = strdup(body);
    for (char *quote = copy; (quote = strchr(quote, '\''));) *quote = '"';
    sent sent = {copy, strlen(copy)};
    exchange exchange = {.method = "POST", .target = target};
    exchange.transport = (transport){.header = header_of, .read = read_sent, .user = &sent};
    service_answer(service, &exchange);
    exchange.transport = (transport){0};
    free(copy);
    return exchange;
}

static void assert_answered(service *service, const char *target, const char *body) {
    exchange exchange = post(service, target, body);
    if (exchange.status != 200) fail_msg("%s gave %s", body, exchange.reply.data);
    buffer_free(&exchange.reply);
}

static void open_service(service *service) {
    mw_error error;
    scratch_write("cave.yaml", "generator: cavern\nrooms: [2, 2]\nroom_size: 8\n");
    scratch_path folder = scratch(".");
    server_options options = {
        .folder = folder.text, .program = "", .address = "127.0.0.1", .max_body = 1 << 20, .max_seconds = 60};
    mw_call_init(&options.call);
    assert_true(service_open(service, &options, &error));
}

static void a_level_is_made_once_for_all_that_is_asked_of_it(void **state) {
    (void)state;
    service service;
    open_service(&service);
    assert_answered(&service, "/v1/inspect", "{'recipe': 'cave.yaml'}");
    entry *first = service.levels.entries[0];
    first->references++; /* so that no other can be given its address */
    assert_answered(&service, "/v1/generate", "{'recipe': 'cave.yaml', 'format': 'glb', 'instancing': true}");
    assert_answered(&service, "/v1/generate", "{'recipe': 'cave.yaml', 'format': 'tmj'}");
    assert_answered(&service, "/v1/check", "{'recipe': 'cave.yaml'}");
    assert_answered(&service, "/v1/inspect", "{'recipe': 'cave.yaml', 'steps': [{'edits': ['pin 0,0,3,3']}]}");
    assert_true(service.recipes.count == 1 && service.levels.count == 2 && service.levels.entries[1] == first);
    entry_release(first);

    for (int seed = 2; seed < 3 * CACHE_ENTRIES; seed++) {
        char body[64];
        snprintf(body, sizeof body, "{'recipe': 'cave.yaml', 'seed': %d}", seed);
        assert_answered(&service, "/v1/generate", body);
    }
    assert_int_equal(service.levels.count, CACHE_ENTRIES);
    service_close(&service);
}

static void assert_no_harm(service *service, const char *target, const char *body) {
    exchange exchange = post(service, target, body);
    json_t *reply = exchange.status == 200 ? NULL : json_loads(exchange.reply.data, 0, NULL);
    const char *message = json_string_value(json_object_get(json_object_get(reply, "error"), "message"));
    if (exchange.status != 200 && (exchange.status / 100 != 4 || !message || !*message))
        fail_msg("%s %s gave %d: %s", target, body, exchange.status, exchange.reply.data);
    json_decref(reply);
    buffer_free(&exchange.reply);
}

static void a_damaged_request_is_answered_or_refused(void **state) {
    (void)state;
    static const char *const requests[][2] = {
        {"/v1/generate", "{'recipe':'cave.yaml','seed':'7','set':{'rooms':[2,2]},'format':'png','size':32,"
                         "'overlay':['rooms'],'view':'top','zip':true,'chunk':[0,0],'channel':'a'}"},
        {"/v1/inspect", "{'recipe':'a.yaml','text':'{generator: cavern, rooms: [2, 1], room_size: 8}',"
                        "'steps':[{'edits':['pin 0,0,3,3'],'seed':2}]}"},
        {"/v1/check",
         "{'map':{'width':2,'height':1,'tilewidth':8,'tileheight':8,'tilesets':[{'firstgid':1,'tiles':[]}],"
         "'layers':[{'type':'tilelayer','name':'tiles','data':[0,0]}]}}"},
        {"/v1/save", "{'recipe':'cave.yaml','path':'kept/a.json','etag':null}"},
        {"/v1/stamp", "{'level':'kept/a.json'}"},
        {"/v1/search", "{'recipe':'cave.yaml','maximize':'flips','budget':2,'diverse':['flips','rooms']}"},
        {"/v1/learn", "{'good':[{'recipe':'cave.yaml'}],'bad':[{'recipe':'cave.yaml','seed':2}],'metrics':true}"},
    };
    static const char strays[] = "'{}[],:0-./\\%e \xff";
    service service;
    open_service(&service);
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        char body[256];
        assert_no_harm(&service, requests[i][0], requests[i][1]);
        for (size_t at = 0; requests[i][1][at]; at++) {
            for (size_t k = at % 4; k < sizeof strays; k += 4) {
                snprintf(body, sizeof body, "%s", requests[i][1]);
                body[at] = strays[k];
                assert_no_harm(&service, requests[i][0], body);
            }
        }
    }
    service_close(&service);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_level_is_made_once_for_all_that_is_asked_of_it),
                                       cmocka_unit_test(a_damaged_request_is_answered_or_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

int main(void) {
    return 77;
}

#endif
