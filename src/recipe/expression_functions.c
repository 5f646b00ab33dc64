/* The functions that an expression may call. Outside its domain each gives a value that is not finite. */
#include "recipe/expression_code.h"

#include "base/maths.h"

/* Whole quarter turns are taken off in degrees, where that is exact, so that sin(180) is 0. */
static double sine_of_degrees(double degrees, int quarters_ahead) {
    double turn = fmod(degrees, 360), quarters = floor(turn / 90 + 0.5), s, c;
    sine_cosine((turn - 90 * quarters) * DEGREE, &s, &c);
    int quadrant = ((int)quarters + quarters_ahead + 4) % 4;
    return quadrant == 0 ? s : quadrant == 1 ? c : quadrant == 2 ? -s : -c;
}

#define OF_ONE(name, result)                                                                                       \
    static double call_##name(const expression_call *call) {                                                       \
        double x = call->arguments[0];                                                                             \
        return (result);                                                                                           \
    }

OF_ONE(abs, fabs(x))
OF_ONE(sign, (x > 0) - (x < 0))
OF_ONE(floor, floor(x))
OF_ONE(ceil, ceil(x))
OF_ONE(round, round(x))
OF_ONE(fract, x - floor(x))
OF_ONE(sqrt, sqrt(x))
OF_ONE(exp, exponential(x))
OF_ONE(sin, sine_of_degrees(x, 0))
OF_ONE(cos, sine_of_degrees(x, 1))
OF_ONE(tan, sine_of_degrees(x, 0) / sine_of_degrees(x, 1))
OF_ONE(asin, fabs(x) <= 1 ? arc_sine(x) / DEGREE : NAN)
OF_ONE(acos, fabs(x) <= 1 ? arc_cosine(x) / DEGREE : NAN)
OF_ONE(atan, arc_tangent(x, call->count > 1 ? call->arguments[1] : 1) / DEGREE)
OF_ONE(log, call->count > 1 ? logarithm(x) / logarithm(call->arguments[1]) : logarithm(x))
OF_ONE(pow, raised(x, call->arguments[1]))
OF_ONE(mix, mix(x, call->arguments[1], call->arguments[2]))
OF_ONE(step, call->arguments[1] >= x)
OF_ONE(clamp, call->count > 1 ? clamp(x, call->arguments[1], call->arguments[2]) : clamp(x, 0, 1))

static double call_min(const expression_call *call) {
    double least = call->arguments[0];
    for (size_t i = 1; i < call->count; i++) least = lesser(least, call->arguments[i]);
    return least;
}

static double call_max(const expression_call *call) {
    double most = call->arguments[0];
    for (size_t i = 1; i < call->count; i++) most = greater(most, call->arguments[i]);
    return most;
}

static double call_hypot(const expression_call *call) {
    double sum = 0;
    for (size_t i = 0; i < call->count; i++) sum += call->arguments[i] * call->arguments[i];
    return sqrt(sum);
}

static double call_smoothstep(const expression_call *call) {
    double from = call->arguments[0], to = call->arguments[1], x = call->arguments[2];
    return from == to ? x >= from : smooth_ramp(x, from, to);
}

static double call_random(const expression_call *call) {
    double low = call->count > 1 ? call->arguments[0] : 0;
    return random_between(call->random, low, call->count > 0 ? call->arguments[call->count - 1] : 1);
}

/* Eases between random values at whole positions, along each of the axes that remain. */
static double lattice_value(uint64_t hash, const double *position, size_t axes) {
    if (axes == 0) return (double)(hash >> 11) * 0x1p-53;
    double cell = floor(*position);
    uint64_t index = (uint64_t)(int64_t)clamp(cell, -0x1p62, 0x1p62);
    double before = lattice_value(hash_integer(hash, index), position + 1, axes - 1);
    double after = lattice_value(hash_integer(hash, index + 1), position + 1, axes - 1);
    return mix(before, after, smooth_share(*position - cell));
}

static double call_noise(const expression_call *call) {
    return lattice_value(hash_number(0, call->seed), call->arguments, call->count);
}

enum { MANY = 32 };

const expression_function expression_functions[] = {
    {"abs", "abs(x)", 1, 1, call_abs, false},
    {"acos", "acos(x)", 1, 1, call_acos, false},
    {"asin", "asin(x)", 1, 1, call_asin, false},
    {"atan", "atan(slope) or atan(y, x)", 1, 2, call_atan, false},
    {"atan2", "atan2(y, x)", 2, 2, call_atan, false},
    {"ceil", "ceil(x)", 1, 1, call_ceil, false},
    {"clamp", "clamp(x, low, high)", 3, 3, call_clamp, false},
    {"cos", "cos(degrees)", 1, 1, call_cos, false},
    {"exp", "exp(x)", 1, 1, call_exp, false},
    {"floor", "floor(x)", 1, 1, call_floor, false},
    {"fract", "fract(x)", 1, 1, call_fract, false},
    {"hypot", "hypot(x, y) or hypot(x, y, z)", 2, 3, call_hypot, false},
    {"lerp", "lerp(a, b, share)", 3, 3, call_mix, false},
    {"log", "log(x) or log(x, base)", 1, 2, call_log, false},
    {"max", "max(a, b, ...), of at most 32", 1, MANY, call_max, false},
    {"min", "min(a, b, ...), of at most 32", 1, MANY, call_min, false},
    {"mix", "mix(a, b, share)", 3, 3, call_mix, false},
    {"noise", "noise(x), noise(x, y) or noise(x, y, z)", 1, 3, call_noise, false},
    {"pow", "pow(x, exponent)", 2, 2, call_pow, false},
    {"random", "random(), random(high) or random(low, high)", 0, 2, call_random, true},
    {"round", "round(x)", 1, 1, call_round, false},
    {"saturate", "saturate(x)", 1, 1, call_clamp, false},
    {"sign", "sign(x)", 1, 1, call_sign, false},
    {"sin", "sin(degrees)", 1, 1, call_sin, false},
    {"smoothstep", "smoothstep(from, to, x)", 3, 3, call_smoothstep, false},
    {"sqrt", "sqrt(x)", 1, 1, call_sqrt, false},
    {"step", "step(edge, x)", 2, 2, call_step, false},
    {"tan", "tan(degrees)", 1, 1, call_tan, false},
    {0},
};
