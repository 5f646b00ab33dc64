/* Measures each kind of rule in a survey's heights. */
#include "generators/terrain/constraints/walk.h"

#include "base/text.h"

#define SAY(verdict, ...) text_append((verdict).text, sizeof(verdict).text, __VA_ARGS__)

static number_string rounded(double value) {
    return number_text(floor(value * 1000 + 0.5) / 1000);
}

/* What a float can tell apart at the top of the volume, and never less than a millimetre. */
static double tolerance(const survey *survey) {
    return greater(1e-3, survey->land.options->size.y * 2e-7);
}

static verdict judge_spot(survey *survey, const spot_options *spot) {
    verdict verdict = {.place = place_of(spot->at)};
    verdict.place.y = survey_height(survey, verdict.place.x, verdict.place.z);
    verdict.holds = fabs(verdict.place.y - spot->height) <= tolerance(survey);
    SAY(verdict, "the ground at %s is %s m high", place_text(verdict.place).text, rounded(verdict.place.y).text);
    if (!verdict.holds) SAY(verdict, " and should be %s m", rounded(spot->height).text);
    return verdict;
}

static verdict judge_pad(survey *survey, const pad_options *pad) {
    const terrain *terrain = survey->land.terrain;
    shape_node node;
    shape outline = pad_outline(pad, &node);
    verdict verdict = {.place = place_of(pad->at)};
    double lowest = verdict.place.y = survey_height(survey, node.x, node.z), highest = lowest;
    cell first = survey_cell(survey, outline.bounds.x0, outline.bounds.z0),
         last = survey_cell(survey, outline.bounds.x1, outline.bounds.z1);
    for (int64_t j = first.z; j <= last.z + 1; j++) {
        for (int64_t i = first.x; i <= last.x + 1; i++) {
            double x = (double)i * terrain->spacing_x, z = (double)j * terrain->spacing_z;
            if (stretch_foot(&outline, 0, x, z).distance > cell_diagonal(terrain) * 0.99) continue;
            double y = survey_height(survey, x, z);
            lowest = lesser(lowest, y), highest = greater(highest, y);
        }
    }
    bool is_flat = highest - lowest <= tolerance(survey),
         is_right = !IS_GIVEN(pad, "height") || fabs(lowest - pad->height) <= tolerance(survey);
    verdict.holds = is_flat && is_right;
    SAY(verdict, "the pad at %s is ", place_text(verdict.place).text);
    if (is_flat)
        SAY(verdict, "flat to %s m, at a height of %s m", rounded(highest - lowest).text, rounded(lowest).text);
    else
        SAY(verdict, "not flat: it runs from %s to %s m", rounded(lowest).text, rounded(highest).text);
    if (!is_right) SAY(verdict, " and should be at %s m", rounded(pad->height).text);
    return verdict;
}

sight_line sight_line_of(survey *survey, const sight_options *sight) {
    const terrain *terrain = survey->land.terrain;
    double near = sight->eyes.items[0], far = sight->eyes.items[sight->eyes.count - 1];
    sight_line line = {place_of(sight->from), place_of(sight->to), lesser(0.1, lesser(near, far) / 4), 0};
    line.from.y = greater(survey_height(survey, line.from.x, line.from.z), terrain->sea_level) + near;
    line.to.y = greater(survey_height(survey, line.to.x, line.to.z), terrain->sea_level) + far;
    line.steps = 1 + (size_t)(8 * flat_length((line.to.x - line.from.x) / terrain->spacing_x,
                                              (line.to.z - line.from.z) / terrain->spacing_z));
    return line;
}

static verdict judge_sight(survey *survey, const sight_options *sight) {
    sight_line line = sight_line_of(survey, sight);
    verdict verdict = {0};
    double least = INFINITY;
    for (size_t i = 0; i <= line.steps; i++) {
        vec3 at = vec3_mix(line.from, line.to, (double)i / (double)line.steps);
        double room = at.y - survey_height(survey, at.x, at.z);
        if (room < least) least = room, verdict.place = at;
    }
    verdict.holds = least >= line.room;
    SAY(verdict, "the line of sight passes %s m %s the ground at %s", rounded(fabs(least)).text,
        least < 0 ? "under" : "above", place_text(verdict.place).text);
    if (!verdict.holds) SAY(verdict, " and should be %s m above it", rounded(line.room).text);
    return verdict;
}

/* The most of something along a road, and where. */
typedef struct extreme {
    double value;
    vec3 place;
    size_t node;
} extreme;

enum { GRADE, CROSS_FALL, EARTHWORKS, WATER, MEASURE_COUNT };

static double measure_road(survey *survey, const shape *road, extreme extremes[MEASURE_COUNT]) {
    const terrain *terrain = survey->land.terrain;
    double length = 0, aside = road->radius - cell_diagonal(terrain) / 2;
    for (size_t n = 0; n + 1 < road->node_count && !survey->has_failed; n++) {
        vec3 a = node_place(&road->nodes[n]), b = node_place(&road->nodes[n + 1]);
        double run = flat_distance(a, b), before = survey_height(survey, a.x, a.z);
        size_t steps = (size_t)ceil(lesser(run / lesser(terrain->spacing_x, terrain->spacing_z), 1e5));
        for (size_t i = 1; i <= steps; i++) {
            vec3 at = vec3_mix(a, b, (double)i / (double)steps);
            at.y = survey_height(survey, at.x, at.z);
            double values[MEASURE_COUNT] = {fabs(at.y - before) * (double)steps / run, 0,
                                            fabs(at.y - survey_bare_height(survey, at.x, at.z)),
                                            terrain->sea_level - at.y};
            for (int side = -1; aside > 0 && side <= 1; side += 2) {
                double by = side * aside / run,
                       y = survey_height(survey, at.x + (a.z - b.z) * by, at.z + (b.x - a.x) * by);
                values[CROSS_FALL] = greater(values[CROSS_FALL], fabs(y - at.y) / aside);
            }
            for (int k = 0; k < MEASURE_COUNT; k++)
                if (values[k] > extremes[k].value) extremes[k] = (extreme){values[k], at, n};
            before = at.y;
        }
        length += run;
    }
    return length;
}

static verdict judge_road(survey *survey, const road_options *options, const shape *road) {
    const terrain_options *all = survey->land.options;
    verdict verdict = {.place = place_of(options->from)};
    if (!road || flat_distance(node_place(road->nodes), verdict.place) > 0.01 ||
        flat_distance(node_place(&road->nodes[road->node_count - 1]), place_of(options->to)) > 0.01) {
        SAY(verdict, "no road runs from %s to %s", place_text(verdict.place).text,
            place_text(place_of(options->to)).text);
        return verdict;
    }
    /* Where roads meet, the grade of one is the cross-fall of the other. */
    double steepest = 0;
    for (size_t i = 0; i < all->constraints.roads.count; i++)
        steepest = greater(steepest, all->constraints.roads.items[i].grade / 100);
    extreme found[MEASURE_COUNT] = {[WATER] = {.value = -INFINITY}};
    double length = measure_road(survey, road, found), grade = 100 * found[GRADE].value;
    int fault = MEASURE_COUNT;
    if (survey->land.terrain->sea_level > 0 && found[WATER].value >= 0)
        fault = WATER, SAY(verdict, "the road is %s m under the sea", rounded(found[WATER].value).text);
    else if (grade > options->grade)
        fault = GRADE, SAY(verdict, "the road's grade, which may be %s%%, is %s%%", rounded(options->grade).text,
                           number_rounded(grade).text);
    else if (found[CROSS_FALL].value > 0.1 + 1.5 * steepest)
        fault = CROSS_FALL,
        SAY(verdict, "the road tilts sideways by %s%%", number_rounded(100 * found[CROSS_FALL].value).text);
    else if (found[EARTHWORKS].value > options->earthworks)
        fault = EARTHWORKS, SAY(verdict, "the road's earthworks, which may be %s m, are %s m",
                                rounded(options->earthworks).text, number_rounded(found[EARTHWORKS].value).text);
    verdict.holds = fault == MEASURE_COUNT;
    if (verdict.holds) {
        SAY(verdict, "the road is %s m long and dry, with a grade of at most %s%% and earthworks of at most %s m",
            number_rounded(length).text, number_rounded(grade).text, rounded(found[EARTHWORKS].value).text);
    } else {
        verdict.place = found[fault].place, verdict.part = found[fault].node;
        SAY(verdict, " at %s", place_text(verdict.place).text);
    }
    return verdict;
}

static verdict judge_walk(survey *survey, rule rule) {
    const walk_options *options = rule_options(survey->land.options, rule);
    number_string slope = number_rounded(survey->land.options->walkable_slope);
    verdict verdict = {0};
    for (verdict.part = 1; verdict.part < options->points.count; verdict.part++) {
        vec3 from = place_of(options->points.items[verdict.part - 1]);
        verdict.place = place_of(options->points.items[verdict.part]);
        walk walk = walk_between(survey, walk_ground(&survey->land, rule), from, verdict.place);
        if (walk.has_arrived) continue;
        SAY(verdict, "a walk from %s on dry slopes of up to %s degrees ends %s m short of %s",
            place_text(from).text, slope.text, number_rounded(walk.nearest).text, place_text(verdict.place).text);
        return verdict;
    }
    verdict.holds = true;
    SAY(verdict, "all %zu points can be walked between, on dry slopes of up to %s degrees", options->points.count,
        slope.text);
    return verdict;
}

verdict rule_judge(survey *survey, rule rule) {
    const void *options = rule_options(survey->land.options, rule);
    switch (rule.kind) {
    case RULE_SPOT:
        return judge_spot(survey, options);
    case RULE_PAD:
        return judge_pad(survey, options);
    case RULE_SIGHT:
        return judge_sight(survey, options);
    case RULE_ROAD:
        return judge_road(survey, options, rule_shape(&survey->land.plan->shapes, SHAPE_ROAD, rule.index));
    default:
        return judge_walk(survey, rule);
    }
}

static bool report_rules(survey *survey, report *report) {
    static const char *const words[RULE_KIND_COUNT] = {"height", "pad", "sight", "road", "reachable"};
    const land *land = &survey->land;
    for (rule rule = {0}; rule_next(land->options, &rule); rule.index++) {
        if (land->options->is_unbounded && !rule_is_near(land, rule, land_area(land))) continue;
        verdict verdict = rule_judge(survey, rule);
        rule_name name = rule_name_of(rule);
        const char *id = text_copy(&report->arena, name.text);
        TRY(id && !survey->has_failed);
        TRY(verdict.holds ? report_note(report, words[rule.kind], "%s: %s", id, verdict.text)
                          : report_fault(report, words[rule.kind], id, verdict.place,
                                         "%s: %s; generate the level again from its recipe", id, verdict.text));
    }
    return true;
}

bool constraints_check(const level *level, report *report) {
    land land = land_of(level);
    if (land.options->until < STAGE_CONSTRAINTS) return true;
    survey survey = survey_open(report->arena.context, &land);
    survey.built = level->model.height_field;
    bool is_run = report_rules(&survey, report);
    survey_close(&survey);
    return is_run;
}
