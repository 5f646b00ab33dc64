#include "generators/terrain/relief.h"

#include "geometry/noise.h"

/* A place, as a type sees it. */
typedef struct spot {
    const relief *relief;
    uint64_t seed;
    double x, z;
    double u, v;          /* from -1 to 1 across the type's rectangle */
    double along, across; /* the same, turned to its direction */
} spot;

/* From about -1 to 1. `stream` tells apart the noises of one type. */
static double wobble(const spot *spot, noise_kind kind, uint64_t stream, double wavelengths, int32_t octaves) {
    noise noise = {kind, hash_integer(spot->seed, stream), spot->relief->wavelength * wavelengths, octaves, 0.5, 2,
                   0};
    return noise_at(&noise, spot->x, spot->z);
}

/* From 0 in the glens to 1 on the ridges that run out from the middle of the type's rectangle. */
static double spurs(const spot *spot, double distance) {
    struct spot round = *spot;
    double radius = spot->relief->wavelength * (0.62 + 0.3 * distance) / greater(distance, 1e-9);
    round.x = spot->u * radius, round.z = spot->v * radius;
    return smooth_share(0.5 + 0.9 * wobble(&round, NOISE_GRADIENT, 3, 0.62, 1));
}

/* A peak in the middle, whose spurs run down to low ground. They and noise on the distance make the bays and the
 * headlands. */
static double island(const spot *spot) {
    double u = spot->u, v = spot->v, distance = mix(sqrt(u * u + v * v), greater(fabs(u), fabs(v)), 0.2);
    double spur = spurs(spot, distance), crests = clamp(0.5 + 0.7 * wobble(spot, NOISE_RIDGED, 2, 0.8, 2), 0, 1);
    double inland = 1 - distance * (1.17 - 0.24 * spur + 0.45 * wobble(spot, NOISE_GRADIENT, 1, 0.9, 2));
    double core = greater(1 - distance / mix(0.5, 0.95, spur), 0);
    double height = 0.17 * smooth_share(inland / 0.36) +
                    smooth_share(inland / 0.5) * (0.78 * core * (0.45 + 0.55 * core) + 0.3 * crests * crests);
    return height * smooth_share((1 - greater(fabs(u), fabs(v))) / 0.2);
}

/* Squared, so that the valleys have floors and the ranges steep sides. */
static double mountains(const spot *spot) {
    double crests = greater(0.64 + 0.62 * wobble(spot, NOISE_RIDGED, 1, 1.2, 2), 0);
    return crests * crests * (1 + 0.4 * wobble(spot, NOISE_GRADIENT, 2, 2.5, 1));
}

static double valley(const spot *spot) {
    struct spot line = *spot;
    line.x = spot->along * (spot->relief->area.x1 - spot->relief->area.x0) / 2,
    line.z = 0.37 * spot->relief->wavelength;
    double side = fabs(spot->across + 0.5 * wobble(&line, NOISE_GRADIENT, 1, 1.6, 1));
    return 0.03 * (1 + spot->along) +
           smooth_share((side + 0.05) / 0.75) * (0.64 + 0.42 * wobble(spot, NOISE_RIDGED, 2, 0.9, 2));
}

static double crater(const spot *spot) {
    double distance =
        sqrt(spot->u * spot->u + spot->v * spot->v) * (1 + 0.12 * wobble(spot, NOISE_GRADIENT, 1, 1, 1));
    double rim = 0.88 + 0.25 * wobble(spot, NOISE_RIDGED, 2, 0.7, 1),
           outside = 1 - smooth_share((distance - 0.5) / 0.6);
    return distance < 0.55 ? rim * smooth_share((distance - 0.2) / 0.35) : mix(0.22, rim, outside * outside);
}

/* From 0 to 1 within the type's heights. */
static double share_of(const spot *spot) {
    switch (spot->relief->type) {
    case TYPE_ISLAND:
        return island(spot);
    case TYPE_RISING:
        return (1 + spot->along) / 2;
    case TYPE_MOUNTAINS:
        return mountains(spot);
    case TYPE_VALLEY:
        return valley(spot);
    case TYPE_CRATER:
        return crater(spot);
    case TYPE_NOISE:
        return 0.5 + 0.5 * wobble(spot, NOISE_GRADIENT, 1, 1, 2);
    default:
        return 0.5;
    }
}

double relief_heightmap(const terrain *terrain, double x, double z) {
    range heights = terrain->reliefs->heights;
    return mix(heights.low, heights.high,
               raster_sample(&terrain->heightmap, x / terrain->options->size.x, z / terrain->options->size.z));
}

static wish wish_of(const terrain *terrain, const relief *relief, uint64_t seed, double x, double z) {
    if (relief->type == TYPE_HEIGHTMAP) return (wish){relief_heightmap(terrain, x, z), 1};
    area area = relief->area;
    double width = area.x1 - area.x0, length = area.z1 - area.z0, sine, cosine;
    spot spot = {relief, seed, x, z, 2 * (x - area.x0) / width - 1, 2 * (z - area.z0) / length - 1, 0, 0};
    sine_cosine(relief->direction, &sine, &cosine);
    spot.along = (spot.u * width * cosine + spot.v * length * sine) / (fabs(width * cosine) + fabs(length * sine));
    spot.across = (spot.v * length * cosine - spot.u * width * sine) / (fabs(length * cosine) + fabs(width * sine));
    return (wish){mix(relief->heights.low, relief->heights.high, clamp(share_of(&spot), 0, 1)),
                  relief->type == TYPE_NOISE};
}

wish relief_wish(const terrain *terrain, uint64_t seed, double x, double z) {
    wish sum = wish_of(terrain, terrain->reliefs, hash_text(seed, "relief"), x, z);
    area whole = terrain->reliefs->area;
    bool is_bounded = !terrain->options->is_unbounded;
    for (size_t i = 1; i < terrain->relief_count; i++) {
        const relief *region = &terrain->reliefs[i];
        area area = region->area;
        /* A region that reaches the edge of the land has nothing to blend with there. */
        double inside = lesser(is_bounded && area.x0 <= whole.x0 ? INFINITY : x - area.x0,
                               is_bounded && area.x1 >= whole.x1 ? INFINITY : area.x1 - x);
        inside = lesser(inside, lesser(is_bounded && area.z0 <= whole.z0 ? INFINITY : z - area.z0,
                                       is_bounded && area.z1 >= whole.z1 ? INFINITY : area.z1 - z));
        double share = smooth_share(0.5 + (inside + 1e-6) / (region->blend + 1e-9));
        if (share == 0) continue;
        wish own = wish_of(terrain, region, hash_integer(seed, i), x, z);
        sum = (wish){mix(sum.height, own.height, share), mix(sum.freedom, own.freedom, share)};
    }
    return sum;
}
