/* What the ground at a place means for an entry. */
#include "generators/terrain/scatter/strokes.h"

#include "generators/terrain/constraints/nearness.h"
#include "generators/terrain/paint.h"

enum { BLOCK_SIDE = SITE_BLOCK + 2, SLOTS = 16 /* along a side */ };

/* Heights that the level lacks are worked out a block at a time, as one eroded sample costs about as much. */
typedef struct height_block {
    window window;
    float heights[BLOCK_SIDE * BLOCK_SIDE];
} height_block;

/* The cell along one axis, counted from the origin of the world, so that every chunk finds the same one. */
static int64_t find_cell(const land *land, double at, double spacing, uint32_t samples, double *share) {
    double cell = floor(at / spacing);
    if (!land->options->is_unbounded) cell = clamp(cell, 0, samples - 2);
    *share = at / spacing - cell;
    return (int64_t)cell;
}

bool site_open(site *site) {
    return (site->blocks = arena_allocate(site->arena, (size_t)SLOTS * SLOTS, sizeof(height_block *))) != NULL;
}

/* The block in which the samples start. NULL on failure. */
static const height_block *find_block(const site *site, window samples) {
    uint64_t column = (uint64_t)samples.first_x / SITE_BLOCK, row = (uint64_t)samples.first_z / SITE_BLOCK;
    height_block **slot = &site->blocks[row % SLOTS * SLOTS + column % SLOTS];
    samples.first_x -= (int64_t)((uint64_t)samples.first_x % SITE_BLOCK);
    samples.first_z -= (int64_t)((uint64_t)samples.first_z % SITE_BLOCK);
    samples.count_x = samples.count_z = BLOCK_SIDE;
    if (*slot && (*slot)->window.first_x == samples.first_x && (*slot)->window.first_z == samples.first_z)
        return *slot;
    if (!*slot && !ALLOCATE_RAW(site->arena, *slot, 1)) return NULL;
    (*slot)->window = samples;
    return field_fill(&site->land, &samples, STAGE_SCATTER, site->workspace, (*slot)->heights) ? *slot : NULL;
}

static bool window_holds(const window *outer, const window *inner) {
    return outer->first_x <= inner->first_x && outer->first_z <= inner->first_z &&
           (uint64_t)(inner->first_x - outer->first_x) + inner->count_x <= outer->count_x &&
           (uint64_t)(inner->first_z - outer->first_z) + inner->count_z <= outer->count_z;
}

/* Of at most 3 x 3 samples. */
static bool find_heights(const site *site, const window *samples, float *heights) {
    window source = field_window(&site->land);
    const float *values = site->field ? site->field->heights : NULL;
    if (!values || !window_holds(&source, samples)) {
        const height_block *block = find_block(site, *samples);
        TRY(block);
        source = block->window, values = block->heights;
    }
    values +=
        (size_t)(samples->first_z - source.first_z) * source.count_x + (size_t)(samples->first_x - source.first_x);
    for (size_t j = 0; j < samples->count_z; j++)
        for (size_t i = 0; i < samples->count_x; i++) *heights++ = values[j * source.count_x + i];
    return true;
}

bool site_footing(const site *site, double x, double z, footing *footing) {
    const terrain *terrain = site->land.terrain;
    window cell = {.count_x = 2, .count_z = 2, .spacing_x = terrain->spacing_x, .spacing_z = terrain->spacing_z};
    double u, v;
    float corners[4] = {0};
    cell.first_x = find_cell(&site->land, x, cell.spacing_x, terrain->columns, &u);
    cell.first_z = find_cell(&site->land, z, cell.spacing_z, terrain->rows, &v);
    TRY(find_heights(site, &cell, corners));
    double first = corners[0], last = corners[3];
    double across = u >= v ? corners[1] - first : last - corners[2],
           down = u >= v ? last - corners[1] : corners[2] - first;
    *footing = (struct footing){first + u * across + v * down, across / cell.spacing_x, down / cell.spacing_z};
    return true;
}

static bool is_within(range range, double value) {
    return range.low <= value && value <= range.high;
}

static const char *judge_footing(const terrain *terrain, const scatter_options *options, const footing *footing) {
    if (terrain->sea_level > 0 && footing->height <= terrain->sea_level && !options->may_be_under_sea)
        return "under_sea";
    if (!is_within(options->height, footing->height) && IS_GIVEN(options, "height")) return "height";
    double rise = sqrt(footing->rise_x * footing->rise_x + footing->rise_z * footing->rise_z);
    return is_within(options->slope, arc_tangent(rise, 1) / DEGREE) ? NULL : "slope";
}

static const char *judge_roads(const land *land, const species *species, const thing *thing) {
    const scatter_options *options = species->options;
    double least = IS_GIVEN(options, "off_roads") ? options->off_roads : species->radius * thing->scale;
    double limit = greater(greater(least, options->near_roads), 0) + 1;
    double road = nearness_at(land, NEAR_ROAD, thing->x, thing->z, limit);
    if (road < least || nearness_at(land, NEAR_PAD, thing->x, thing->z, limit) < least) return "off_roads";
    return road > options->near_roads && IS_GIVEN(options, "near_roads") ? "near_roads" : NULL;
}

/* By the paint of the nearest sample, which is worked out here as the level may have no weights. */
static bool judge_layers(const site *site, const species *species, const thing *thing, const char **broken) {
    const terrain *terrain = site->land.terrain;
    window sample = {(int64_t)floor(thing->x / terrain->spacing_x + 0.5),
                     (int64_t)floor(thing->z / terrain->spacing_z + 0.5),
                     1,
                     1,
                     terrain->spacing_x,
                     terrain->spacing_z};
    window ring = window_grown(sample, 1);
    float heights[9];
    uint8_t weights[MOST_LAYERS];
    unsigned sum = 0;
    TRY(find_heights(site, &ring, heights) &&
        paint_fill(&site->land, &sample, &heights[4], 3, site->workspace, &(canvas){weights, NULL, 1}));
    for (size_t i = 0; i < species->options->layers.count; i++) {
        sum += weights[species->layers[i]];
        weights[species->layers[i]] = 0; /* it may be named twice */
    }
    *broken = 2 * sum > UINT8_MAX ? NULL : "layer";
    return true;
}

bool site_judge(const site *site, const thing *thing, const char **broken) {
    const species *species = &site->land.terrain->species[thing->entry];
    footing footing;
    TRY(site_footing(site, thing->x, thing->z, &footing));
    *broken = judge_footing(site->land.terrain, species->options, &footing);
    if (!*broken) *broken = judge_roads(&site->land, species, thing);
    return *broken || species->options->layers.count == 0 || judge_layers(site, species, thing, broken);
}

/* The noise is about normal, with a deviation of 0.35, and the cubic is near that distribution's share below. */
static double clump_weight(const land *land, uint32_t entry, const clump_options *clumps, double x, double z) {
    const double edge = 0.15;
    noise noise = {NOISE_GRADIENT, random_make(land->seed, "clumps", entry).key, clumps->wavelength, 3, 0.5, 2, 0};
    double rank = smooth_share(noise_at(&noise, x, z) / 1.5 + 0.5);
    return clamp((clumps->cover * (1 + edge) - rank) / edge, 0, 1);
}

double site_weight(const land *land, uint32_t entry, double x, double z) {
    const species *species = &land->terrain->species[entry];
    const scatter_options *options = species->options;
    double weight = options->density;
    if (species->image.values)
        weight *= raster_sample(&species->image, x / land->options->size.x, z / land->options->size.z);
    if (options->clumps.source && weight > 0) weight *= clump_weight(land, entry, &options->clumps, x, z);
    return strokes_apply(species, weight, x, z);
}
