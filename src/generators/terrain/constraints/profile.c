/* Gives a course the heights that lie nearest to the ground within its grade. */
#include "generators/terrain/constraints/way.h"

typedef struct station {
    double ground, y;
    double low, high;   /* that leave a way on to both ends */
    double over, under; /* the nearest lines within the grade that stay above and below the ground */
    double rise;        /* the most from the station before */
} station;

static double curvature_at(const line *course, size_t i) {
    if (i == 0 || i + 1 >= course->count) return 0;
    vec3 a = vec3_subtract(course->items[i], course->items[i - 1]),
         b = vec3_subtract(course->items[i + 1], course->items[i]);
    return fabs(arc_tangent(a.x * b.z - a.z * b.x, a.x * b.x + a.z * b.z)) / greater(flat_length(a.x, a.z), 1e-9);
}

static void survey_stations(const way *way, const line *course, station *stations) {
    bool was_fixed = false;
    for (size_t i = 0; i < course->count; i++) {
        vec3 at = course->items[i];
        station *station = &stations[i];
        leeway leeway = way_leeway(way, at.x, at.z);
        station->ground =
            (way->form.kind == SHAPE_ROAD ? survey_bare_height : survey_height)(way->survey, at.x, at.z);
        station->over = station->under = station->ground;
        station->low = greater(leeway.low, station->ground - 0.95 * way->earthworks);
        station->high = lesser(leeway.high, station->ground + 0.95 * way->earthworks);
        if ((i == 0 && !way->is_loose[0]) || (i + 1 == course->count && !way->is_loose[1]))
            station->low = station->high = at.y;
        /* Some of the grade is kept back for what the samples make of it. */
        double share =
            leeway.is_fixed && was_fixed
                ? 0.99
                : 0.95 * way_bend_share(way, greater(curvature_at(course, i), curvature_at(course, i - (i > 0))));
        station->rise = way->grade * share * flat_distance(at, course->items[i - (i > 0)]);
        was_fixed = leeway.is_fixed;
    }
}

static void bound_by(station *station, const struct station *neighbour, double rise) {
    station->low = greater(station->low, neighbour->low - rise),
    station->high = lesser(station->high, neighbour->high + rise);
    station->over = greater(station->over, neighbour->over - rise);
    station->under = lesser(station->under, neighbour->under + rise);
}

/* Returns the first station that no height suits, or `count`. */
static size_t spread_bounds(station *stations, size_t count) {
    for (size_t i = 1; i < count; i++) {
        bound_by(&stations[i], &stations[i - 1], stations[i].rise);
        if (stations[i].low > stations[i].high + 1e-6) return i;
    }
    for (size_t i = count - 1; i-- > 0;) bound_by(&stations[i], &stations[i + 1], stations[i + 1].rise);
    return count;
}

static void settle_heights(station *stations, size_t count, int passes) {
    for (station *at = stations; at < stations + count; at++)
        at->y = clamp((at->over + at->under) / 2, at->low, at->high);
    for (int pass = 0; pass < passes; pass++) {
        double before = stations[0].y;
        for (station *at = stations + 1; at + 1 < stations + count; at++) {
            double own = at->y;
            at->y = clamp((before + at[1].y + 2 * own) / 4, at->low, at->high);
            before = own;
        }
    }
    for (station *at = stations + 1; at < stations + count; at++)
        at->y = clamp(at->y, at[-1].y - at->rise, at[-1].y + at->rise);
}

/* Wide enough for the cut or fill nearby, and for what an edit of the land may add to it. */
static double reach_at(const way *way, const station *stations, size_t count, size_t at) {
    enum { NEARBY = 6 };
    const knots *knots = way->survey->land.terrain->knots;
    double depth = 0, spare = way->form.kind == SHAPE_ROAD ? way->earthworks / way->form.bank : 0;
    for (size_t i = at > NEARBY ? at - NEARBY : 0; i < count && i <= at + NEARBY; i++)
        depth = greater(depth, fabs(stations[i].y - stations[i].ground));
    return 3 * way_half_width(way) +
           lesser(2 * depth / way->form.bank + spare / 2, lesser(knots[0].widest, knots[2].widest));
}

bool way_fit(const way *way, const chart *chart, line *course, shape *shape, outcome *outcome) {
    double spacing = chart->window.spacing_x, gap = greater(0.7 * way_half_width(way), spacing / 4);
    station *stations;
    TRY(line_respace(way->arena, course, gap));
    line_smooth(course, (int)(2 * (spacing / gap) * (spacing / gap)));
    TRY(line_respace(way->arena, course, gap) && ALLOCATE(way->arena, stations, course->count));
    survey_stations(way, course, stations);
    size_t count = course->count, stuck = spread_bounds(stations, count);
    *outcome = (struct outcome){stuck == count, course->items[stuck == count ? 0 : stuck]};
    if (!outcome->is_found) return !way->survey->has_failed;
    settle_heights(stations, count, way->form.kind == SHAPE_ROAD ? 24 : 1);
    *shape = way->form, shape->node_count = count;
    TRY(ALLOCATE(way->arena, shape->nodes, count));
    for (size_t i = 0; i < count; i++)
        shape->nodes[i] = (shape_node){course->items[i].x, stations[i].y, course->items[i].z,
                                       reach_at(way, stations, count, i), 1};
    return !way->survey->has_failed;
}
