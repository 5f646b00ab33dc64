/* The expression language, and the powers and logarithms beneath it. */
#include "support/support.h"

#include "base/maths.h"
#include "recipe/expression.h"

#include <string.h>

static const char *const names[] = {"x", "zero", "rooms.lava2", "count.rock-large", "seed", "order", "missing"};
static double values[] = {3, 0, 7, 11, 1, 5, NAN};

typedef struct outcome {
    double value;
    mw_error error;
} outcome;

static outcome run(const char *text, random_stream *random) {
    context context;
    outcome outcome = {0};
    assert_true(context_init(&context, NULL));
    arena arena = arena_make(&context);
    const expression *expression = expression_parse(&arena, text, (expression_names){names, COUNT_OF(names)});
    bool succeeded = expression && expression_evaluate(&context, expression, values, random, &outcome.value);
    arena_free(&arena);
    assert_int_equal(context_finish(&context, &outcome.error), succeeded ? MW_OK : MW_ERROR_INPUT);
    return outcome;
}

static void expressions_have_their_exact_values(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1 + 2 * 3", 7},
        {"(1 + 2) * 3", 9},
        {"8 - 3 - 2", 3},
        {"8 / 4 / 2", 1},
        {"2^3^2", 512},
        {"-2^2", -4},
        {"2**-1", 0.5},
        {"2^-1*4", 2},
        {"-x * +2", -6},
        {"-1 % 4", 3},
        {"7.5 % 2", 1.5},
        {".5e1 + 1E-1", 5.1},
        {"x<3", 0},
        {"x <= 3", 1},
        {"x > 2 and x >= 3", 1},
        {"x = 3 && x != 4", 1},
        {"0 or 5", 1},
        {"1 or 0 and 0", 1},
        {"0 || 0", 0},
        {"not x == 4", 1},
        {"NOT 0 AND 0", 0},
        {"!zero + 1", 2},
        {"zero != 0 and 1 / zero", 0},
        {"zero == 0 or 1 / zero", 1},
        {"if(zero, 1 / zero, 4) + 1", 5},
        {"2 * if(x, if(0, 1, 2), missing)", 4},
        {"rooms.lava2 + 'count.rock-large'", 18},
        {"order or 0", 1},
        {"`x` + \"X\"", 6},
        {"pi", PI},
        {"true + false", 1},
        {"min(4, x, 9) + max(1, 2)", 5},
        {"abs(-2) * sign(-9)", -2},
        {"floor(-1.5) + ceil(1.2) + round(2.5)", 3},
        {"fract(-0.25)", 0.75},
        {"sqrt(16) + 9^0.5", 7},
        {"hypot(2, 3, 6)", 7},
        {"sin(180) + cos(90)", 0},
        {"sin(-450)", -1},
        {"cos(-360000)", 1},
        {"clamp(x, 0, 2) + saturate(-1)", 2},
        {"mix(10, 20, 0.25)", 12.5},
        {"step(3, x) + step(4, x)", 1},
        {"smoothstep(2, 4, x)", 0.5},
        {"smoothstep(3, 3, x)", 1},
        {"pow(-2, 3)", -8},
        {"round(tan(45) + asin(1) + acos(0.5) + atan2(1, -1) + atan(1))", 331},
        {"round(log(1000, 10) + log(exp(4)))", 7},
        {" \n1\t", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome outcome = run(cases[i].text, NULL);
        if (outcome.error.status != MW_OK || outcome.value != cases[i].value)
            fail_msg("%s gave %.17g %s", cases[i].text, outcome.value, outcome.error.message);
    }
    assert_false(signbit(run("-zero", NULL).value));
}

static void mistakes_name_their_column_and_remedy(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"", "column 1 ", "the expression ends"},
        {"1 + * 2", "column 5 ", "not \"*\""},
        {"(1 + 2", "column 7 ", "\")\""},
        {"1 + 2)", "column 6 ", "closes nothing"},
        {"1 + oder", "column 5 ", "did you mean \"order\""},
        {"height", "column 1 ", "the variables are x, zero"},
        {"count.rock-large > 1", "column 1 ", "in quotes: 'count.rock-large'"},
        {"'x", "column 1 ", "never closed"},
        {"sqr(2)", "column 1 ", "did you mean \"sqrt\""},
        {"x(2)", "column 1 ", "to multiply"},
        {"sin + 1", "column 1 ", "sin(degrees)"},
        {"clamp(1, 2)", "column 1 ", "clamp(x, low, high)"},
        {"if(1, 2)", "column 8 ", "if(condition, a, b)"},
        {"x ? 1 : 2", "column 3 ", "if(condition, a, b)"},
        {"1 < x < 5", "column 7 ", "do not chain"},
        {"10m", "column 3 ", "no unit"},
        {"1.2.3", "column 1 ", "not a finite number"},
        {"2 \xc3\x97 3", "column 3 ", "not \"\xc3\x97\""},
        {"1 + x / zero", "column 7 ", "division by zero"},
        {"x % 0", "column 3 ", "division by zero"},
        {"1 + sqrt(-x)", "column 5 ", "sqrt(-3)"},
        {"tan(90)", "column 1 ", "no finite value"},
        {"(-8)^0.3", "column 5 ", "-8 ^ 0.3"},
        {"min(1e300 * 1e300, 1)", "column 11 ", "no finite value"},
        {"missing > 1", "column 1 ", "no value"},
        {"random(1, 2)", "column 1 ", "must not vary"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome outcome = run(cases[i][0], NULL);
        assert_contains(outcome.error.message, cases[i][1]);
        assert_contains(outcome.error.message, cases[i][2]);
    }
}

static outcome run_repeated(const char *part, size_t count) {
    static char text[20000];
    size_t length = strlen(part);
    for (size_t i = 0; i < count; i++) memcpy(text + i * length, part, length + 1);
    memcpy(text + count * length, "1", 2);
    return run(text, NULL);
}

static void depth_and_length_are_bounded(void **state) {
    (void)state;
    assert_near(run_repeated("1+", 1999).value, 2000, 0);
    assert_near(run_repeated("1 and ", 600).value, 1, 0);
    assert_contains(run_repeated("1+", 2000).error.message, "at most 4000 characters");
    assert_contains(run_repeated("(", 3000).error.message, "nested more than");
    assert_contains(run_repeated("-", 3000).error.message, "nested more than");
    assert_contains(run_repeated("2^", 1000).error.message, "nested more than");
    assert_contains(run_repeated("min(1,1,1,1,1,1,1,1,1,1,", 40).error.message, "too much is nested");
}

static void random_and_noise_follow_the_seed(void **state) {
    (void)state;
    random_stream stream = random_make(1, "test", 0), again = stream;
    double sum = 0;
    for (int i = 0; i < 1000; i++) {
        double value = run("random(2, 4)", &stream).value;
        assert_near(value, 2 + 2 * random_unit(&again), 0);
        values[0] = i * 0.37 - 100;
        double here = run("noise(x, 2.5, -x)", NULL).value;
        assert_near(here, 0.5, 0.5);
        assert_near(run("noise(x + 0.01, 2.5, -x)", NULL).value, here, 0.02);
        values[4]++;
        sum += fabs(run("noise(x, 2.5, -x)", NULL).value - here);
    }
    assert_true(sum / 1000 > 0.1);
    values[0] = 3;
}

static void powers_agree_with_the_c_library(void **state) {
    (void)state;
    random_stream stream = random_make(2, "test", 0);
    for (int i = 0; i < 20000; i++) {
        double exponent = random_between(&stream, -700, 700), base = random_between(&stream, 0.01, 50);
        assert_near(exponential(exponent) / exp(exponent), 1, 1e-15);
        assert_near(logarithm(exp(exponent)), exponent, 2e-13);
        assert_near(logarithm(base), log(base), 1e-15);
        assert_near(raised(base, exponent / 100) / pow(base, exponent / 100), 1, 1e-13);
    }
    assert_true(raised(0, 1.5) == 0 && raised(-1, 2001) == -1 && isinf(raised(0, -1)) && isinf(exponential(1e9)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_have_their_exact_values),
        cmocka_unit_test(mistakes_name_their_column_and_remedy),
        cmocka_unit_test(depth_and_length_are_bounded),
        cmocka_unit_test(random_and_noise_follow_the_seed),
        cmocka_unit_test(powers_agree_with_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
