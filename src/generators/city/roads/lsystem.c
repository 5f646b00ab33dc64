/* L-systems: their rules, and the turtle that walks what those make. */
#include "generators/city/roads/draft.h"

#include <string.h>

enum { SYMBOL_COUNT = 128, MOST_SUCCESSORS = 64 };

#define USUAL_SNAP 0.45 /* blocks */
#define DRAWING_COMMANDS "FG="

typedef struct lsystem {
    const production_options *rules[SYMBOL_COUNT];
    const char *commands[SYMBOL_COUNT]; /* NULL if the symbol is its own */
} lsystem;

static bool check_symbols(context *context, const document *place, const char *text) {
    int depth = 0;
    for (const char *at = text; *at && depth >= 0; at++) {
        if ((unsigned char)*at >= SYMBOL_COUNT) return fail_at(context, place, "a symbol is one ASCII character");
        depth += (*at == '[') - (*at == ']');
    }
    return depth == 0 ||
           fail_at(context, place, "the brackets of \"%.80s\" do not pair up; each [ needs a ] after it", text);
}

static bool read_symbol(context *context, const document *entry, int *symbol) {
    *symbol = (unsigned char)entry->key[0];
    if (*symbol > ' ' && *symbol < SYMBOL_COUNT && !entry->key[1] && *symbol != '[' && *symbol != ']') return true;
    return fail_at_key(context, entry,
                       "\"%.80s\" is not a symbol, which is one ASCII character other than a bracket", entry->key);
}

/* The most that each symbol can become in one more round, where `sizes` is what each counts for after that. */
static void grow(const lsystem *system, double *sizes) {
    double next[SYMBOL_COUNT];
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        const production_options *rule = system->rules[symbol];
        next[symbol] = rule ? 0 : sizes[symbol];
        for (size_t i = 0; rule && i < rule->successors.count; i++) {
            double size = 0;
            for (const char *at = rule->successors.items[i].symbols; *at; at++) size += sizes[(int)*at];
            next[symbol] = greater(next[symbol], lesser(size, 1e18));
        }
    }
    memcpy(sizes, next, sizeof next);
}

static double size_of(const char *text, const double *sizes) {
    double size = 0;
    for (; *text; text++) size += sizes[(int)*text];
    return size;
}

static bool check_growth(context *context, const lsystem *system, const lsystem_options *options) {
    double sizes[SYMBOL_COUNT];
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++)
        sizes[symbol] = system->commands[symbol] ? (double)strlen(system->commands[symbol]) : symbol > ' ';
    for (int32_t round = 0; round <= options->iterations; round++, grow(system, sizes))
        if (size_of(options->axiom, sizes) > options->limit)
            return fail_at(
                context, option_place(options->source, "iterations"),
                "the L-system could grow to %llu symbols in %d of its %d iterations, and the limit is %d; lower "
                "\"iterations\" or raise \"limit\"",
                (unsigned long long)lesser(size_of(options->axiom, sizes), 1e18), round, options->iterations,
                options->limit);
    return true;
}

static bool mentions(const lsystem *system, const lsystem_options *options, const char *symbols) {
    bool is_mentioned = strpbrk(options->axiom, symbols) != NULL;
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
        for (size_t i = 0; system->rules[symbol] && i < system->rules[symbol]->successors.count; i++)
            is_mentioned |= strpbrk(system->rules[symbol]->successors.items[i].symbols, symbols) != NULL;
        is_mentioned |= system->commands[symbol] && strpbrk(system->commands[symbol], symbols);
    }
    return is_mentioned;
}

bool lsystem_prepare(arena *arena, city *city) {
    context *context = arena->context;
    const lsystem_options *options = &city->options->lsystem;
    lsystem *system;
    int symbol;
    if (!options->source)
        return fail_at(context, option_place(city->options->source, "roads"),
                       "\"roads: lsystem\" needs its rules, as in \"lsystem: {axiom: A, rules: {A: AB, B: BA}}\"");
    TRY(ALLOCATE(arena, system, 1) &&
        check_symbols(context, option_place(options->source, "axiom"), options->axiom));
    for (const production_options *rule = options->rules.items; rule < options->rules.items + options->rules.count;
         rule++) {
        TRY(read_symbol(context, rule->source, &symbol));
        system->rules[symbol] = rule;
        for (size_t i = 0; i < rule->successors.count; i++)
            TRY(check_symbols(context, rule->successors.items[i].source, rule->successors.items[i].symbols));
    }
    for (const symbol_options *own = options->draw.items; own < options->draw.items + options->draw.count; own++) {
        TRY(read_symbol(context, own->source, &symbol) && check_symbols(context, own->source, own->commands));
        system->commands[symbol] = own->commands;
    }
    /* The textbook's letters say nothing of a turtle. */
    if (options->draw.count == 0 && !mentions(system, options, DRAWING_COMMANDS))
        system->commands['A'] = "F[+F]F[-F]", system->commands['B'] = "+FF";
    if (!mentions(system, options, DRAWING_COMMANDS) ||
        (options->draw.count == 0 && !mentions(system, options, "AB") && system->commands['A']))
        return fail_at(context, options->source,
                       "no symbol of the L-system draws a street; use F, or say what each does in \"draw\"");
    city->lsystem = system;
    return check_growth(context, system, options);
}

typedef LIST(char) word;

static bool append(arena *arena, word *word, const char *text) {
    for (; *text; text++)
        if (*text > ' ') TRY(LIST_PUSH(arena, *word, *text));
    return true;
}

/* Most of a word is symbols that have no rule. Copies those from `*at` on, and steps past them. */
static bool copy_constants(const drafter *drafter, const word *from, size_t *at, word *to) {
    const production_options *const *rules = drafter->city->lsystem->rules;
    size_t end = *at;
    while (end < from->count && !rules[(int)from->items[end]]) end++;
    if (end == *at) return true;
    TRY(LIST_RESERVE(drafter->scratch, *to, to->count + end - *at));
    memcpy(to->items + to->count, from->items + *at, end - *at);
    to->count += end - *at, *at = end;
    return true;
}

static bool expand(const drafter *drafter, word *result) {
    const lsystem_options *options = &drafter->city->options->lsystem;
    random_stream random = random_make(drafter->seed, "rules", 0);
    word spare = {0};
    TRY(append(drafter->scratch, result, options->axiom));
    for (int32_t round = 0; round < options->iterations; round++) {
        word before = *result;
        *result = spare, result->count = 0;
        TRY(progress(drafter->scratch->context, "applying rules", (double)round / options->iterations));
        for (size_t i = 0; i < before.count; i++) {
            TRY(copy_constants(drafter, &before, &i, result));
            if (i == before.count) break;
            const production_options *rule = drafter->city->lsystem->rules[(int)before.items[i]];
            double weights[MOST_SUCCESSORS];
            for (size_t k = 0; k < rule->successors.count; k++) weights[k] = rule->successors.items[k].weight;
            int32_t chosen =
                rule->successors.count > 1 ? random_weighted(&random, weights, rule->successors.count) : 0;
            TRY(append(drafter->scratch, result, rule->successors.items[chosen].symbols));
        }
        spare = before;
    }
    return true;
}

typedef struct turtle_pose {
    vec3 place;
    double heading; /* degrees to the left of +X */
} turtle_pose;

typedef struct turtle {
    const drafter *drafter;
    turtle_pose pose;
    LIST(turtle_pose) stack;
    LIST(stroke) strokes;
    random_stream random;
} turtle;

static bool step(turtle *turtle, char command) {
    const city_options *options = turtle->drafter->city->options;
    stroke stroke = {turtle->pose.place, .lanes = command == '=' ? (uint8_t)options->avenue_lanes : 1};
    double sine, cosine;
    sine_cosine(turtle->pose.heading * DEGREE, &sine, &cosine);
    /* To the millimetre, so that right angles give straight streets. */
    vec3 move = {round(1000 * options->block * cosine) / 1000, 0, round(-1000 * options->block * sine) / 1000};
    stroke.to = turtle->pose.place = vec3_add(stroke.from, move);
    return command == 'f' || LIST_PUSH(turtle->drafter->scratch, turtle->strokes, stroke);
}

static bool obey(turtle *turtle, char command) {
    range angle = turtle->drafter->city->options->lsystem.angle;
    stroke *latest = turtle->strokes.count ? &turtle->strokes.items[turtle->strokes.count - 1] : NULL;
    if (strchr(DRAWING_COMMANDS "f", command)) return step(turtle, command);
    if (command == '[') return LIST_PUSH(turtle->drafter->scratch, turtle->stack, turtle->pose);
    if (command == ']' && turtle->stack.count > 0) turtle->pose = turtle->stack.items[--turtle->stack.count];
    if (command == '@' && latest) latest->ends_in_ring = true;
    if (command == '|') turtle->pose.heading += 180;
    if (command == '+' || command == '-')
        turtle->pose.heading += (command == '+' ? 1 : -1) * random_between(&turtle->random, angle.low, angle.high);
    turtle->pose.heading -= 360 * floor(turtle->pose.heading / 360);
    return true;
}

/* Into the middle of the grid if there is a size, and otherwise to its origin. What then lies outside goes. */
static void move_into_place(turtle *turtle) {
    const drafter *drafter = turtle->drafter;
    const city *city = drafter->city;
    double block = city->options->block;
    stroke *strokes = turtle->strokes.items;
    box3 drawn = BOX3_EMPTY,
         grid = {city->origin, vec3_add_scaled(city->origin, (vec3){city->columns - 1, 0, city->rows - 1}, block)};
    bool is_bounded = city->terrain || city->options->size.count > 0;
    for (size_t i = 0; i < turtle->strokes.count; i++)
        drawn = box3_with(box3_with(drawn, strokes[i].from), strokes[i].to);
    vec3 shift = is_bounded ? vec3_subtract(box3_centre(grid), box3_centre(drawn)) : vec3_scale(drawn.low, -1);
    if (drafter->district && turtle->strokes.count > 0) {
        /* Rules that never vary would draw the same again, so a district gets another part of the drawing. */
        box3 town = graph_bounds(drafter->district->earlier);
        area area =
            area_common(drafter->district->area, (struct area){town.low.x, town.low.z, town.high.x, town.high.z});
        vec3 chosen = strokes[random_below(&turtle->random, (uint32_t)turtle->strokes.count)].from;
        shift = vec3_subtract((vec3){(area.x0 + area.x1) / 2, 0, (area.z0 + area.z1) / 2}, chosen);
    }
    shift = (vec3){city->origin.x + block * ceil((shift.x - city->origin.x) / block - 1e-6), 0,
                   city->origin.z + block * ceil((shift.z - city->origin.z) / block - 1e-6)};
    size_t count = 0;
    for (size_t i = 0; i < turtle->strokes.count; i++) {
        stroke own = strokes[i];
        own.from = vec3_add(own.from, shift), own.to = vec3_add(own.to, shift);
        if (!is_bounded || box3_contains(box3_grown(grid, 1), box3_with((box3){own.from, own.from}, own.to)))
            strokes[count++] = own;
    }
    turtle->strokes.count = count;
}

bool lsystem_draft(drafter *drafter) {
    const city_options *options = drafter->city->options;
    turtle turtle = {drafter, .random = random_make(drafter->seed, "turtle", 0)};
    word word = {0};
    TRY(expand(drafter, &word));
    for (size_t i = 0; i < word.count; i++) {
        const char *commands = drafter->city->lsystem->commands[(int)word.items[i]];
        if (!commands) TRY(obey(&turtle, word.items[i]));
        for (; commands && *commands; commands++) TRY(obey(&turtle, *commands));
    }
    move_into_place(&turtle);
    return strokes_join(drafter, turtle.strokes.items, turtle.strokes.count,
                        IS_GIVEN(&options->lsystem, "snap") ? options->lsystem.snap : USUAL_SNAP * options->block);
}
