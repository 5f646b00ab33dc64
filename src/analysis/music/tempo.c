/* The tempo, from how much the attacks resemble themselves a little later.
 *
 * A true beat is echoed at its parts and at whole bars, so each tempo is scored over a ladder of lags, for each
 * common metre. That settles three against two. Half against double is a matter of habit, and is settled after. */
#include "analysis/music/stages.h"

enum { SLOWEST = 67, FASTEST = 200, LAG_COUNT = 12 * SLICES_A_SECOND + 2, RUNG_COUNT = 5 };

/* Tempos are brought into the octave from here, unless the music plainly says otherwise. */
static const double usual_slowest = 86;

static const struct metre {
    double rungs[RUNG_COUNT]; /* in beats */
    double weight;
} metres[] = {
    {{1.0 / 2, 1, 2, 4, 8}, 1},     /* straight */
    {{1.0 / 3, 1, 2, 4, 8}, 0.95},  /* swung, or six-eight */
    {{1.0 / 2, 1, 3, 6, 12}, 0.95}, /* a waltz */
    {{1.0 / 3, 1, 3, 6, 12}, 0.9},
};

/* Correlations from -1 to 1, by lag in slices. */
typedef struct echoes {
    double at[LAG_COUNT];
    size_t count;
} echoes;

/* Blurred, so that a lag between two slices, or loose playing, still matches. */
static void blur(const float *values, size_t count, float *blurred) {
    static const float weights[] = {1, 3, 4, 3, 1};
    for (size_t i = 0; i < count; i++) {
        blurred[i] = 0;
        for (size_t k = 0; k < COUNT_OF(weights); k++)
            if (i + k >= 2 && i + k - 2 < count) blurred[i] += weights[k] * values[i + k - 2];
    }
}

/* Takes away the mean of the second around each slice, or a loud passage would echo itself at every lag. Then evens
 * out loud and quiet passages, so that one crash does not outvote a minute of ticks. */
static void level_out(const float *values, size_t count, float *levelled) {
    enum { REACH = SLICES_A_SECOND };
    double sum = 0, whole = 0;
    for (size_t i = 0; i < count; i++) whole += values[i];
    for (size_t i = 0, first = 0, end = 0; i < count; i++) {
        for (; end < count && end <= i + REACH; end++) sum += values[end];
        for (; first + REACH < i; first++) sum -= values[first];
        double mean = sum / (double)(end - first);
        levelled[i] = whole > 0 ? (float)((values[i] - mean) / (mean + whole / (double)count)) : 0;
    }
}

/* Sixteen sums side by side, which compilers keep in vector registers. */
static double dot_product(const float *a, const float *b, size_t count) {
    enum { LANES = 16 };
    float sums[LANES] = {0};
    double total = 0;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++) sums[lane] += a[i + lane] * b[i + lane];
    for (; i < count; i++) total += a[i] * b[i];
    for (size_t lane = 0; lane < LANES; lane++) total += sums[lane];
    return total;
}

/* Each range has a say by how much happens in it. */
static bool find_echoes(arena *scratch, const attacks *attacks, echoes *result) {
    size_t count = attacks->count;
    float *blurred, *levelled;
    double weights = 0;
    TRY(ALLOCATE(scratch, blurred, count) && ALLOCATE(scratch, levelled, count));
    result->count = (size_t)lesser(LAG_COUNT, 0.7 * (double)count);
    for (int range = 0; range < RANGE_COUNT; range++) {
        blur(attacks->in_range[range], count, blurred);
        level_out(blurred, count, levelled);
        double weight = 0, energy = dot_product(levelled, levelled, count) / (double)count;
        for (size_t i = 0; i < count; i++) weight += blurred[i];
        weight = sqrt(weight);
        weights += weight;
        for (size_t lag = 0; energy > 0 && lag < result->count; lag++)
            result->at[lag] +=
                weight * dot_product(levelled, levelled + lag, count - lag) / (double)(count - lag) / energy;
        TRY(progress(scratch->context, "listening", 1));
    }
    for (size_t lag = 0; weights > 0 && lag < result->count; lag++) result->at[lag] /= weights;
    return true;
}

/* Through the three nearest lags. What the track is too short to show counts as nothing. */
static double echo_at(const echoes *echoes, double tempo, double beats) {
    double lag = beats * 60 * SLICES_A_SECOND / tempo;
    size_t nearest = (size_t)(lag + 0.5);
    if (nearest < 1 || nearest + 1 >= echoes->count) return 0;
    const double *at = &echoes->at[nearest];
    double offset = lag - (double)nearest;
    return at[0] + offset * (at[1] - at[-1]) / 2 + offset * offset * (at[1] - 2 * at[0] + at[-1]) / 2;
}

static double score_of(const echoes *echoes, double tempo) {
    double best = 0;
    for (const struct metre *metre = metres; metre < metres + COUNT_OF(metres); metre++) {
        double sum = 0;
        for (int rung = 0; rung < RUNG_COUNT; rung++) sum += echo_at(echoes, tempo, metre->rungs[rung]);
        best = greater(best, metre->weight * sum / RUNG_COUNT);
    }
    return best;
}

/* People tap near 120 a minute, if the music lets them. */
static double preference_for(double tempo) {
    double octaves = logarithm(tempo / 120) / logarithm(2);
    return exponential(-0.12 * octaves * octaves);
}

/* Leaves the usual octave only for a slow pulse with nothing between its beats, or a fast one whose beats are all
 * alike. */
static double choose_octave(const echoes *echoes, double tempo) {
    while (tempo < usual_slowest) tempo *= 2;
    while (tempo >= 2 * usual_slowest) tempo /= 2;
    double half = echo_at(echoes, tempo, 0.5), one = echo_at(echoes, tempo, 1), two = echo_at(echoes, tempo, 2);
    if (tempo > 161 && one < 0.25 * two) return tempo / 2;
    if (tempo >= 100 && greater(one, half) < 0.02 * two) return tempo / 2;
    if (tempo < 88 && half > 0.5 * one) return tempo * 2;
    double bar = greater(greater(one, two), greater(echo_at(echoes, tempo, 3), echo_at(echoes, tempo, 4)));
    bool is_even = half > 0.95 * bar && echo_at(echoes, tempo, 0.25) < 0.1 * bar;
    return is_even && 2 * tempo <= FASTEST ? tempo * 2 : tempo;
}

bool music_find_tempo(arena *scratch, const attacks *attacks, double *tempo) {
    enum { STEPS_A_BEAT = 20 };
    echoes *echoes;
    TRY(ALLOCATE(scratch, echoes, 1) && find_echoes(scratch, attacks, echoes));
    double best = 0, chosen = SLOWEST;
    for (int step = SLOWEST * STEPS_A_BEAT; step <= FASTEST * STEPS_A_BEAT; step++) {
        double candidate = (double)step / STEPS_A_BEAT,
               score = score_of(echoes, candidate) * preference_for(candidate);
        if (score > best) best = score, chosen = candidate;
    }
    /* Noise scores by chance, and the less the longer it is. */
    double chance = 0.01 + 3.2 / sqrt((double)attacks->count);
    *tempo = best > chance ? choose_octave(echoes, chosen) : 0;
    return true;
}
