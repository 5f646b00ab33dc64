#include "generators/judging.h"

#include "base/os.h"
#include "base/text.h"
#include "generators/tasting.h"

#include <string.h>

#define QUOTED(text) #text
#define DIGITS(number) QUOTED(number)
#define DEFAULT_ATTEMPTS 200

enum { METRICS_ON_THE_STACK = 64 };

/* clang-format off */
#define FIELD(name) offsetof(judging_options, name)
static const option judging_list[] = {
    {"require", OPTION_LIST, FIELD(require), "Conditions on the metrics, such as \"loops >= 2\". Further seeds are "
     "tried until a level meets them all.", .high = 100, LIST_OF(const char *, .type = OPTION_TEXT)},
    {"attempts", OPTION_INTEGER, FIELD(attempts), "The most seeds that are tried for that. Default: "
     DIGITS(DEFAULT_ATTEMPTS) ".", .low = 1, .high = 1e6},
    {"taste", OPTION_FILE, FIELD(taste), .help = "A file from \"mapwright learn\". It gives the metric \"taste\", "
     "from 0 (bad) to 1 (good)."},
    {"score", OPTION_TEXT, FIELD(score), .help = "An expression of the metrics. It becomes the metric \"score\", "
     "which a search maximizes by default."},
    {"vary", OPTION_ANY, FIELD(vary), .help = "Options that a search may change: a list of their paths, or a map from "
     "each to [low, high] or to a list of values."},
};
const option_table judging_option_table = TABLE("every recipe", judging_list, false);
/* clang-format on */

static size_t offset_of_judging(const generator *generator) {
    return (generator->options_size + 15) / 16 * 16;
}

bool judging_join_options(arena *arena, const generator *generator, option_table *joined, size_t *size) {
    const option_table *own = generator->options;
    option *options;
    TRY(ALLOCATE(arena, options, own->count + judging_option_table.count));
    memcpy(options, own->options, own->count * sizeof *options);
    *joined = (option_table){own->noun, options, own->count, own->has_short_form};
    for (size_t i = 0; i < judging_option_table.count; i++) {
        options[joined->count] = judging_option_table.options[i];
        options[joined->count++].offset += offset_of_judging(generator);
    }
    *size = offset_of_judging(generator) + sizeof(judging_options);
    return true;
}

const expression *metric_expression_parse(arena *arena, const mw_recipe *recipe, const char *text) {
    return expression_parse(arena, text,
                            (expression_names){recipe->metric_names.items, recipe->metric_names.count});
}

static const document *place_of_condition(const judging_options *options, size_t index) {
    const document *list = option_place(options->source, "require");
    return list->kind == DOCUMENT_LIST ? list->children.items[index] : list;
}

static bool located(context *context, const document *place) {
    if (context->error.status == MW_ERROR_INPUT) document_locate(context, place, false);
    return false;
}

/* YAML reads [max(a, b) > 1] as two items. */
static bool refuse_condition(context *context, const judging_options *options, size_t index) {
    const char *text = options->require.items[index];
    int open = 0;
    for (; *text; text++) open += (*text == '(') - (*text == ')');
    if (open > 0 && index + 1 < options->require.count && context->error.status == MW_ERROR_INPUT)
        text_append(context->error.message, sizeof context->error.message,
                    ". In a list in brackets, put quotes round a condition that has a comma");
    return located(context, place_of_condition(options, index));
}

bool judging_prepare(mw_recipe *recipe) {
    arena *arena = &recipe->arena;
    judging_options *options = (void *)((char *)recipe->options + offset_of_judging(recipe->generator));
    judging *judging;
    options->source = *(const document *const *)recipe->options;
    TRY(ALLOCATE(arena, judging, 1) && ALLOCATE(arena, judging->conditions, options->require.count));
    judging->options = options;
    recipe->judging = judging;
    TRY(variation_read(recipe, options->vary.source, &judging->varied));
    if (options->taste) {
        judging->taste = recipe_load_taste(recipe, options->taste);
        judging->taste_metric = recipe->metric_names.count;
        if (!judging->taste) document_locate(arena->context, option_place(options->source, "taste"), false);
        TRY(judging->taste && LIST_PUSH(arena, recipe->metric_names, "taste"));
    }
    if (options->score) {
        judging->score = metric_expression_parse(arena, recipe, options->score);
        judging->score_metric = recipe->metric_names.count;
        if (!judging->score) return located(arena->context, option_place(options->source, "score"));
        TRY(LIST_PUSH(arena, recipe->metric_names, "score"));
    }
    for (size_t i = 0; i < options->require.count; i++) {
        judging->conditions[i] = metric_expression_parse(arena, recipe, options->require.items[i]);
        if (!judging->conditions[i]) return refuse_condition(arena->context, options, i);
    }
    return true;
}

bool judging_is_needed(const mw_recipe *recipe) {
    return recipe->judging->score || recipe->judging->taste || recipe->judging->options->require.count > 0;
}

static bool evaluate(context *context, const expression *expression, const level *level, double *value,
                     double *gap) {
    double few[METRICS_ON_THE_STACK] = {0};
    size_t count = level->model.metric_count;
    double *values = count <= COUNT_OF(few) ? few : context_allocate(context, count * sizeof *values);
    TRY(values);
    for (size_t i = 0; i < count; i++) values[i] = level->metrics[i].number;
    bool has_value = expression_test(context, expression, values, value, gap);
    if (values != few) context_release(context, values, count * sizeof *values);
    if (!has_value) context_prefix(context, "for seed %llu, ", (unsigned long long)level->model.seed);
    return has_value;
}

bool metric_expression_evaluate(context *context, const expression *expression, const level *level, double *value) {
    double gap;
    return evaluate(context, expression, level, value, &gap);
}

bool level_judge(level *level) {
    const judging *judging = level->recipe->judging;
    context *context = level->arena.context;
    if (judging->taste) TRY(level_taste(level, judging->taste, &level->metrics[judging->taste_metric].number));
    return !judging->score ||
           metric_expression_evaluate(context, judging->score, level,
                                      &level->metrics[judging->score_metric].number) ||
           located(context, option_place(judging->options->source, "score"));
}

bool level_shortfall(context *context, const level *level, double *shortfall) {
    const judging *judging = level->recipe->judging;
    *shortfall = 0;
    for (size_t i = 0; i < judging->options->require.count; i++) {
        double holds, gap;
        if (!evaluate(context, judging->conditions[i], level, &holds, &gap))
            return located(context, place_of_condition(judging->options, i));
        if (holds == 0) *shortfall += 1 + gap / (1 + gap);
    }
    return true;
}

miss_text level_misses(context *context, const level *level) {
    const judging *judging = level->recipe->judging;
    miss_text misses = {""};
    for (size_t i = 0; i < judging->options->require.count; i++) {
        double holds;
        if (!metric_expression_evaluate(context, judging->conditions[i], level, &holds) || holds != 0) continue;
        text_append(misses.text, sizeof misses.text, "%s\"%.120s\"", *misses.text ? " and " : "",
                    judging->options->require.items[i]);
        const char *lead = " with ";
        for (size_t k = 0; k < level->model.metric_count; k++) {
            if (!expression_uses(judging->conditions[i], k)) continue;
            text_append(misses.text, sizeof misses.text, "%s%s %s", lead, level->metrics[k].name,
                        number_rounded(level->metrics[k].number).text);
            lead = ", ";
        }
    }
    text_make_printable(misses.text);
    return misses;
}

/* Short enough for any JSON reader, and for a person to type. */
static uint64_t derived_seed(uint64_t seed, int32_t attempt) {
    return attempt == 0 ? seed : hash_integer(hash_text(seed, "require"), (uint64_t)attempt) >> 16;
}

typedef struct closest {
    double shortfall;
    uint64_t seed;
    miss_text misses;
    mw_error refusal; /* the last, of a seed that gave no level */
} closest;

static bool refuse(context *context, const mw_recipe *recipe, const closest *closest, int32_t attempts) {
    if (closest->shortfall == INFINITY) return fail(context, MW_ERROR_RULES, "%s", closest->refusal.message);
    return fail(context, MW_ERROR_RULES,
                "%s: none of %d seeds met \"require\". The closest, seed %llu, misses %s. Loosen that, raise "
                "\"attempts\", or use search",
                recipe->path, attempts, (unsigned long long)closest->seed, closest->misses.text);
}

level *level_generate_required(context *context, const mw_recipe *recipe, uint64_t seed) {
    enum { MOST_REFUSALS_IN_A_ROW = 10 }; /* from the first seed on: the recipe itself is then at fault */
    const judging_options *options = recipe->judging->options;
    int32_t attempts = options->attempts > 0 ? options->attempts : DEFAULT_ATTEMPTS;
    closest closest = {.shortfall = INFINITY};
    double start = os_seconds(), shortfall;
    for (int32_t attempt = 0; attempt < attempts; attempt++) {
        if (closest.shortfall == INFINITY && attempt == MOST_REFUSALS_IN_A_ROW) break;
        level *level = level_generate_once(context, recipe, derived_seed(seed, attempt));
        if (!level && context->error.status == MW_ERROR_RULES) {
            closest.refusal = context->error;
            context_clear(context);
            continue;
        }
        bool is_judged = level && level_shortfall(context, level, &shortfall) &&
                         progress(context, "trying seeds", (double)attempt / attempts);
        if (is_judged && shortfall == 0) {
            level->model.plan_seconds = os_seconds() - start - level->model.build_seconds;
            return level;
        }
        if (is_judged && shortfall < closest.shortfall)
            closest = (struct closest){shortfall, level->model.seed, .misses = level_misses(context, level)};
        level_free(level);
        if (!is_judged) return NULL;
    }
    refuse(context, recipe, &closest, attempts);
    return NULL;
}
