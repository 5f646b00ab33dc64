/* A* over a chart. A step carries the way's own height, which changes by no more than the grade allows, and pays
 * for its distance from the ground. So where the land is too steep, going round or turning back and forth is
 * cheaper than digging. Steps that reach a place with the same heading, at about the same height, compete. */
#include "base/queue.h"
#include "generators/terrain/constraints/way.h"

#include <stdlib.h>

enum { HEADINGS = 16, ROAD_TURN = 2, PATH_TURN = 3, MEMORY = 28 };
#define NO_STEP UINT32_MAX

static const int heading_x[HEADINGS] = {1, 2, 1, 1, 0, -1, -1, -2, -1, -2, -1, -1, 0, 1, 1, 2};
static const int heading_z[HEADINGS] = {0, 1, 1, 2, 1, 2, 1, 1, 0, -1, -1, -2, -1, -2, -1, -1};

typedef struct step {
    uint32_t before;
    float y, cost;
    int16_t column, row;
    uint8_t heading;
} step;

typedef struct search {
    const way *way;
    const chart *chart;
    double grade, earthworks;
    double lengths[HEADINGS];
    double rises[HEADINGS][PATH_TURN + 1]; /* the most, by how sharply the step turns */
    bool is_road;
    float *best; /* for each state: 0, the least estimate that has been queued, or -1 once it is settled */
    LIST(step) steps;
    queue queue;
} search;

static size_t index_of(const search *search, const step *step) {
    return (size_t)step->row * search->chart->window.count_x + (size_t)step->column;
}

/* A path turns so tightly that one heading a place is enough. */
static float *state_of(const search *search, const step *step) {
    const chart *chart = search->chart;
    size_t index = index_of(search, step);
    double share = (1 + (step->y - chart->ground[index]) / search->earthworks) / 2 - 1e-6;
    size_t layer = (size_t)clamp(share * (double)chart->layers, 0, (double)chart->layers - 1);
    return &search->best[chart->layers * (search->is_road ? index * HEADINGS + step->heading : index) + layer];
}

static vec3 place_of_step(const search *search, const step *step) {
    const window *window = &search->chart->window;
    return (vec3){window_x(window, (size_t)step->column), step->y, window_z(window, (size_t)step->row)};
}

static double length_to_go(const search *search, const step *step) {
    vec3 goal = search->way->ends[1];
    return greater(flat_distance(place_of_step(search, step), goal), fabs(goal.y - step->y) / search->grade);
}

static bool offer(search *search, step step) {
    /* More than the least that a metre can cost: a slightly dearer road, for a far shorter search. */
    float estimate = (float)(1 + step.cost + (search->is_road ? 1.6 * length_to_go(search, &step) : 0));
    float *best = state_of(search, &step);
    if (*best != 0 && *best <= estimate) return true;
    *best = estimate;
    return queue_push(search->way->arena, &search->queue, estimate, (uint32_t)search->steps.count) &&
           LIST_PUSH(search->way->arena, search->steps, step);
}

static bool is_along(vec3 wanted, int heading) {
    vec3 along = vec3_normalize((vec3){heading_x[heading], 0, heading_z[heading]});
    return vec3_dot(wanted, along) >= 0.75 * flat_length(wanted.x, wanted.z);
}

static bool advance(search *search, uint32_t from, int turn) {
    const chart *chart = search->chart;
    step last = search->steps.items[from];
    int heading = (last.heading + turn + HEADINGS) % HEADINGS;
    step next = {from,
                 0,
                 0,
                 (int16_t)(last.column + heading_x[heading]),
                 (int16_t)(last.row + heading_z[heading]),
                 (uint8_t)heading};
    if ((size_t)next.column >= chart->window.count_x || (size_t)next.row >= chart->window.count_z) return true;
    size_t index = index_of(search, &next);
    double ground = chart->ground[index], rise = search->rises[heading][abs(turn)],
           length = search->lengths[heading];
    double low = greater(greater(chart->low[index], last.y - rise), ground - search->earthworks);
    double high = lesser(lesser(chart->high[index], last.y + rise), ground + search->earthworks);
    if (low > high) return true;
    /* Keep to the ground, or make for the height of the goal. */
    double choices[2] = {clamp(ground, low, high), clamp(search->way->ends[1].y, low, high)};
    for (int i = 0; i < 2 && (i == 0 || choices[0] != choices[1]); i++) {
        double depth = (choices[i] - ground) / (0.4 * way_half_width(search->way) + 0.05 * search->earthworks);
        next.y = (float)choices[i];
        next.cost = (float)(last.cost + length * (chart->toll[index] + depth * depth) +
                            (search->is_road ? 0.7 : 0.15) * turn * turn * chart->window.spacing_x);
        TRY(offer(search, next));
    }
    return true;
}

/* A way that came back to itself would need a bridge. */
static bool meets_itself(const search *search, const step *last) {
    double apart = 2.4 * way_half_width(search->way) / search->chart->window.spacing_x;
    double passed = 0;
    const step *step = last;
    for (int i = 0; i < MEMORY && step->before != NO_STEP; i++) {
        passed += search->lengths[step->heading] / search->chart->window.spacing_x;
        step = &search->steps.items[step->before];
        double x = step->column - last->column, z = step->row - last->row;
        if (passed > 2 * apart + 2 && x * x + z * z < greater(apart * apart, 2)) return true;
    }
    return false;
}

static bool begin(search *search) {
    const chart *chart = search->chart;
    size_t width = chart->window.count_x, count = width * chart->window.count_z;
    for (int heading = 0; heading < HEADINGS; heading++) {
        double length = search->lengths[heading] =
            flat_length(heading_x[heading], heading_z[heading]) * chart->window.spacing_x;
        for (int turn = 0; turn <= PATH_TURN; turn++)
            search->rises[heading][turn] =
                search->grade * length * way_bend_share(search->way, turn * 2 * PI / HEADINGS / length);
    }
    TRY(ALLOCATE(search->way->arena, search->best, chart->layers * count * (search->is_road ? HEADINGS : 1)));
    for (size_t i = 0; i < count; i++)
        for (int heading = 0; chart->roles[i] & CHART_START && heading < (search->is_road ? HEADINGS : 1);
             heading++)
            if (is_along(search->way->headings[0], heading))
                TRY(offer(search, (step){NO_STEP, chart->low[i], 0, (int16_t)(i % width), (int16_t)(i / width),
                                         (uint8_t)heading}));
    return true;
}

/* Whether a short straight stretch leads on to the way's end. To hit one place exactly would take luck. */
static bool can_finish(const search *search, const step *step) {
    vec3 left = vec3_subtract(search->way->ends[1], place_of_step(search, step));
    double length = flat_length(left.x, left.z);
    double slack = search->way->is_loose[1] && search->chart->layers > FEW_LAYERS ? search->earthworks / 3 : 0;
    return search->chart->has_one_goal && length < 3 * search->chart->window.spacing_x &&
           fabs(left.y) <= 0.7 * search->grade * length + slack && is_along(left, step->heading);
}

static bool trace_back(const search *search, uint32_t last, line *course) {
    *course = (line){0};
    for (; last != NO_STEP; last = search->steps.items[last].before)
        TRY(LIST_PUSH(search->way->arena, *course, place_of_step(search, &search->steps.items[last])));
    if (course->count == 1) TRY(LIST_PUSH(search->way->arena, *course, course->items[0]));
    for (size_t i = 0, k = course->count - 1; i < k; i++, k--) {
        vec3 first = course->items[i];
        course->items[i] = course->items[k], course->items[k] = first;
    }
    return true;
}

bool chart_search(const way *way, const chart *chart, double caution, line *course, outcome *outcome) {
    search search = {.way = way,
                     .chart = chart,
                     .grade = way->grade * caution,
                     .earthworks = way->earthworks * caution,
                     .is_road = way->form.kind == SHAPE_ROAD};
    double nearest = INFINITY;
    *outcome = (struct outcome){false, way->ends[0]};
    TRY(begin(&search));
    for (size_t settled = 0; search.queue.count > 0;) {
        uint32_t at = queue_pop(&search.queue);
        step step = search.steps.items[at];
        float *state = state_of(&search, &step);
        if (*state < 0) continue;
        *state = meets_itself(&search, &step) ? 0 : -1;
        if (*state == 0) continue;
        bool is_goal = chart->roles[index_of(&search, &step)] & CHART_GOAL;
        outcome->is_found = (is_goal || can_finish(&search, &step)) && is_along(way->headings[1], step.heading);
        if (outcome->is_found)
            return trace_back(&search, at, course) && (is_goal || LIST_PUSH(way->arena, *course, way->ends[1]));
        double left = length_to_go(&search, &step);
        if (left < nearest) nearest = left, outcome->place = place_of_step(&search, &step);
        if (++settled % 65536 == 0) TRY(progress(way->arena->context, "planning", 0.5));
        int sharpest = search.is_road ? ROAD_TURN : PATH_TURN;
        if (search.is_road || step.before != NO_STEP) {
            for (int turn = -sharpest; turn <= sharpest; turn++) TRY(advance(&search, at, turn));
            continue;
        }
        for (int heading = 0; heading < HEADINGS; heading++) {
            search.steps.items[at].heading = (uint8_t)heading;
            TRY(advance(&search, at, 0));
        }
    }
    return true;
}
