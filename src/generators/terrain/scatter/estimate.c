/* Counts the things in small windows, to know of a level that is far too large without making it. */
#include "generators/terrain/scatter/things.h"

#include "geometry/poisson.h"

/* What one estimate may cost. */
enum { PLACES_A_WINDOW = 16, MOST_PLACES = 50000, MOST_BLOCKS = 1200 };
enum { FEWEST_PROBES = 6, MOST_PROBES = 32 }; /* windows along a side */
#define GROUND_SHARE 0.5 /* of the level's heights, which a site without a field may work out for itself */

/* Taken off it: standard errors, and windows of bare ground that the others may all have missed. */
enum { SAFE_ERRORS = 5, UNSEEN_WINDOWS = 16 };

static bool count_in(const site *site, uint32_t last, area window, double *count) {
    arena scratch = arena_make(site->arena->context);
    struct site own = *site;
    thing_list things = {0};
    own.arena = &scratch;
    bool is_counted = site_open(&own) && things_find_first(&own, last + 1, window, &things);
    arena_free(&scratch);
    *count = (double)things.count;
    return is_counted;
}

static int affordable_probes(const site *site, uint32_t last, double width, double length) {
    const terrain *terrain = site->land.terrain;
    area whole = land_area(&site->land);
    double x = (whole.x0 + whole.x1) / 2, z = (whole.z0 + whole.z1) / 2, places = PLACES_A_WINDOW;
    for (uint32_t i = 0; i < last; i++)
        places += things_places(&site->land, &terrain->species[i], (area){x, z, x + width, z + length});
    double reach = last > 0 ? 2 * terrain->scatter_reach : 0;
    double blocks = ((width + reach) / terrain->spacing_x / SITE_BLOCK + 1) *
                    ((length + reach) / terrain->spacing_z / SITE_BLOCK + 1);
    double spare = lesser(GROUND_SHARE * terrain->columns * terrain->rows / (SITE_BLOCK * SITE_BLOCK), MOST_BLOCKS);
    double windows = lesser(MOST_PLACES / places, site->field ? INFINITY : spare / blocks);
    return (int)lesser(MOST_PROBES, sqrt(windows));
}

/* Of the entries up to `last`, to which later ones make no difference. One window lies at random in each cell of a
 * grid, so that no regular paint can keep step with them. */
static bool estimate_up_to(const site *site, uint32_t last, double *count) {
    const land *land = &site->land;
    area whole = land_area(land);
    double side = land->terrain->species[last].options->spacing * sqrt(PLACES_A_WINDOW / POISSON_DENSITY);
    double width = lesser(side, (whole.x1 - whole.x0) / MOST_PROBES),
           length = lesser(side, (whole.z1 - whole.z0) / MOST_PROBES);
    double sum = 0, squares = 0;
    int probes = affordable_probes(site, last, width, length);
    if (probes < FEWEST_PROBES) return true;
    random_stream random = random_make(land->seed, "probes", last);
    for (int i = 0; i < probes * probes; i++) {
        int column = i % probes, row = i / probes;
        double x = mix(whole.x0, whole.x1 - width, (column + random_unit(&random)) / probes);
        double z = mix(whole.z0, whole.z1 - length, (row + random_unit(&random)) / probes), found;
        TRY(count_in(site, last, (area){x, z, x + width, z + length}, &found));
        sum += found, squares += found * found;
    }
    double windows = (double)probes * probes, mean = sum / windows;
    double error = sqrt(greater(squares / windows - mean * mean, 0) / windows);
    double least = mean * (1 - UNSEEN_WINDOWS / windows) - SAFE_ERRORS * error;
    *count = greater(*count, least * (whole.x1 - whole.x0) / width * (whole.z1 - whole.z0) / length);
    return true;
}

bool things_estimate(const site *site, double enough, double *count) {
    const land *land = &site->land;
    double places = 0;
    *count = 0;
    for (uint32_t entry = 0; entry < species_count(land) && *count <= enough; entry++) {
        double own = things_places(land, &land->terrain->species[entry], land_area(land));
        places += own;
        /* An entry that adds little to those before it would change no verdict. */
        if (places > enough && own > places / 4) TRY(estimate_up_to(site, entry, count));
    }
    return true;
}
