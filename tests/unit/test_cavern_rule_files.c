/* How a rule file is refused and sorted, which needs no clingo. */
#include "generators/cavern/clingo/rules.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

typedef struct reading {
    mw_error error;
    char for_graph[1000], for_rooms[1000], warning[1000];
} reading;

static void keep_warning(void *user, const char *message) {
    reading *result = user;
    snprintf(result->warning, sizeof result->warning, "%s", message);
}

static void copy_without_spaces(char *to, const char *from) {
    for (; from && *from; from++)
        if (!strchr(" \r\n", *from)) *to++ = *from;
}

static reading read_bytes(const char *text, size_t size) {
    reading result = {0};
    mw_call call;
    mw_call_init(&call);
    call.warning = keep_warning, call.user = &result;
    context context;
    assert_true(context_init(&context, &call));
    arena arena = arena_make(&context);
    user_rules rules;
    if (user_rules_read(&arena, "my.lp", (bytes){(const uint8_t *)text, size}, &rules)) {
        copy_without_spaces(result.for_graph, rules.for_graph.text);
        copy_without_spaces(result.for_rooms, rules.for_rooms.text);
    }
    context_finish(&context, &result.error);
    arena_free(&arena);
    return result;
}

static void assert_refused(const char *text, const char *message) {
    reading result = read_bytes(text, strlen(text));
    assert_contains(result.error.message, message);
    assert_int_equal(result.error.status, MW_ERROR_INPUT);
}

static void assert_sorted(const char *text, const char *for_graph, const char *for_rooms) {
    reading result = read_bytes(text, strlen(text));
    assert_ok(result.error.status, &result.error);
    assert_string_equal(result.for_graph, for_graph);
    assert_string_equal(result.for_rooms, for_rooms);
    assert_string_equal(result.warning, "");
}

static void code_and_other_files_are_refused_wherever_they_stand(void **state) {
    (void)state;
    assert_refused("#script (python)\npass\n#end.", "my.lp:1:1: #script is not allowed");
    assert_refused("a.\n  #script(lua) x = 1 #end.", "my.lp:2:3: #script is not allowed");
    assert_refused("#script (python)\nprint('\"')\n#end.", "my.lp:1:1: #script is not allowed");
    assert_refused("# script (lua) #end.", "#script is not allowed");
    assert_refused("a.#include\"b.lp\".", "my.lp:1:3: #include is not allowed");
    assert_refused("#include%* *%\n<incmode>.", "#include is not allowed");
    assert_refused("a(\"%\"). #include \"b.lp\".", "#include is not allowed");
    assert_refused("a(\"\\\\\"). #include \"b.lp\".", "#include is not allowed");
    assert_refused("% \"\n#include \"b.lp\".", "my.lp:2:1: #include is not allowed");
    assert_refused("%* %* *% *% #include \"b.lp\".", "#include is not allowed");
    assert_refused("a(\"\\q #include <incmode>. \").", "syntax error: a string");
    assert_refused("#theory t { }.", "\"#theory\" is not a directive");
    assert_refused("a(@f(1)).", "my.lp:1:3: external functions");
    assert_refused("a(@ %* *%\n _f).", "external functions");
    assert_contains(read_bytes("a.\0#include \"b\".", 16).error.message, "not UTF-8");
}

static void comments_and_strings_may_hold_anything(void **state) {
    (void)state;
    assert_sorted("% no #script here, nor @f. \xc3\xa9\n%* #include %* \" *% *% a(\"#include @f.\").",
                  "a(\"#include@f.\").", "");
    assert_sorted("%* a % hides *%\n #script *% b.", "b.", "");
    assert_sorted("\xef\xbb\xbf"
                  "a.\r\n#! b.\r\n",
                  "a.", "");
    assert_sorted("% a.\rb.\r", "b.", "");
    assert_sorted("", "", "");
}

static void each_rule_goes_where_its_predicates_are(void **state) {
    (void)state;
    assert_sorted(":- not start((0,0)). :- not solid(3,3).", ":-notstart((0,0)).", ":-notsolid(3,3).");
    assert_sorted(":- obstacle(R,K), K = lava.", ":-obstacle(R,K),K=lava.", "");
    assert_sorted(":- not wet. wet :- pool(_). pool(X) :- lava(X,1..3).", "",
                  ":-notwet.wet:-pool(_).pool(X):-lava(X,1..3).");
    assert_sorted("low(5..7). high(0). :- lava(_,Y), not low(Y).", "low(5..7).high(0).",
                  "low(5..7).:-lava(_,Y),notlow(Y).");
    assert_sorted("1{p(X,Y):open(X,Y),room(_)}1. :- room(R).", ":-room(R).", "1{p(X,Y):open(X,Y),room(_)}1.");
    assert_sorted("#const n=2. :~ lava(X,n). [1@2,X] :- a.", "#constn=2.:-a.", "#constn=2.:~lava(X,n).[1@2,X]");
    assert_sorted("#program base. #show. #show open/2. #show f(X) : lava(X,_).", "", "");
}

static void mistakes_are_placed_and_explained(void **state) {
    (void)state;
    assert_refused("a.\n\n:- lava(X,Y)", "my.lp:3:1: syntax error: this statement has no full stop");
    assert_refused("a. %* b.", "my.lp:1:4: syntax error: this comment has no end");
    assert_refused("a \xe2\x80\x93 b.", "my.lp:1:3: syntax error");
    assert_refused("a.\nsolid(3,3).", "my.lp:2:1: rules can constrain solid/2 but not define it");
    assert_refused("{ a; key((0,0),1) }.", "key/2 but not define it");
    assert_refused("_home(1).", "names that start with \"_\"");
    assert_refused("#const left = 1.", "\"left\" already has a meaning");
    assert_refused("#program room.", "#program is not supported");
    assert_refused("far :- not path(_).\n:- far, lava(_,_).",
                   "my.lp:1:12: a rule about tiles cannot rest on path/1");
    assert_contains(read_bytes(":- spike(X,Y).", 14).warning,
                    "my.lp:1:4: nothing defines spike/2, so it is never true; did you mean spikes/2?");
    assert_contains(read_bytes(":- start(0,0).", 14).warning, "did you mean start/1?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(code_and_other_files_are_refused_wherever_they_stand),
        cmocka_unit_test(comments_and_strings_may_hold_anything),
        cmocka_unit_test(each_rule_goes_where_its_predicates_are),
        cmocka_unit_test(mistakes_are_placed_and_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
