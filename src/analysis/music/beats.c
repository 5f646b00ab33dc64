/* The beats, by dynamic programming: the chain of slices with the most attack whose gaps stay near the tempo's, so
 * that it follows a player who drifts and carries on through a rest. */
#include "analysis/music/stages.h"

/* What a gap costs, in typical attacks, for each square of its logarithm's error. */
static const double strictness = 400;

static bool measure_strengths(arena *scratch, const attacks *attacks, double **result) {
    double *strengths, square = 0;
    const float *values = attacks->overall;
    TRY(ALLOCATE(scratch, strengths, attacks->count));
    for (size_t i = 0; i < attacks->count; i++) {
        strengths[i] = values[i] + ((i > 0 ? values[i - 1] : 0) + (i + 1 < attacks->count ? values[i + 1] : 0)) / 2;
        square += strengths[i] * strengths[i];
    }
    double typical = sqrt(square / (double)attacks->count);
    for (size_t i = 0; i < attacks->count; i++) strengths[i] /= typical;
    *result = strengths;
    return true;
}

/* A slice's own attack, and some of those half a beat away: of two syncopations, the one that the half beats
 * agree with is the beat. */
static double support_at(const double *strengths, size_t count, size_t i, double period) {
    size_t half = (size_t)(period / 2 + 0.5);
    double between = (i >= half ? strengths[i - half] : 0) + (i + half < count ? strengths[i + half] : 0);
    return strengths[i] + 0.4 * between;
}

/* Sets each slice's gap to the beat before it in the best chain that ends there, or 0, and finds the best end. */
static bool link_beats(arena *scratch, const double *strengths, size_t count, double period, uint16_t *gaps,
                       size_t *last) {
    size_t shortest = (size_t)(0.75 * period), longest = (size_t)(1.35 * period);
    double *totals, *costs;
    TRY(ALLOCATE(scratch, totals, count) && ALLOCATE(scratch, costs, longest + 1));
    for (size_t gap = shortest; gap <= longest; gap++)
        costs[gap] = strictness * raised(logarithm((double)gap / period), 2);
    *last = count - 1;
    for (size_t i = 0; i < count; i++) {
        double best = (double)i < period ? 0 : -INFINITY;
        for (size_t gap = shortest; gap <= longest && gap <= i; gap++) {
            if (totals[i - gap] - costs[gap] <= best) continue;
            best = totals[i - gap] - costs[gap];
            gaps[i] = (uint16_t)gap;
        }
        totals[i] = best + support_at(strengths, count, i, period);
    }
    for (size_t i = count; i-- > 0 && (double)(count - i) <= period;)
        if (totals[i] > totals[*last]) *last = i;
    return true;
}

bool music_find_beats(arena *arena, struct arena *scratch, const attacks *attacks, music *result) {
    if (result->tempo == 0 || result->onsets.count == 0) {
        result->tempo = 0;
        return true;
    }
    double *strengths, *times, period = 60 * SLICES_A_SECOND / result->tempo;
    uint16_t *gaps;
    size_t last, room = 1;
    TRY(measure_strengths(scratch, attacks, &strengths) && ALLOCATE(scratch, gaps, attacks->count));
    TRY(link_beats(scratch, strengths, attacks->count, period, gaps, &last));
    for (size_t i = last; gaps[i] > 0; i -= gaps[i]) room++;
    TRY(ALLOCATE(arena, times, room));
    /* There are no beats in the silence before and after the music. */
    double start = result->onsets.items[0] - 0.05, end = result->onsets.items[result->onsets.count - 1] + 0.05;
    size_t first = room;
    for (size_t i = last, left = room; left-- > 0; i -= gaps[i]) {
        bool is_inside = i > 0 && i + 1 < attacks->count;
        double offset = is_inside ? peak_offset(strengths[i - 1], strengths[i], strengths[i + 1]) : 0;
        double time = music_time_of(result, (double)i + offset);
        if (time >= start && time <= end) times[--first] = time;
    }
    result->beats = (music_times){times + first, room - first};
    result->tempo = round(result->tempo * 100) / 100;
    return true;
}
