#include "generators/terrain/scatter/strokes.h"

#include "geometry/triangle.h"

/* The share of the radius over which a stroke fades out. */
#define SOFT_EDGE 0.25

static vec3 point_of(const stroke_options *stroke, size_t index) {
    const double *place = stroke->points.items[index].items;
    return (vec3){place[0], 0, place[1]};
}

bool strokes_prepare(arena *arena, species *species) {
    const scatter_options *options = species->options;
    TRY(ALLOCATE(arena, species->stroke_areas, options->strokes.count));
    species->is_scattered = options->density > 0;
    for (size_t i = 0; i < options->strokes.count; i++) {
        const stroke_options *stroke = &options->strokes.items[i];
        area held = {INFINITY, INFINITY, -INFINITY, -INFINITY};
        for (size_t k = 0; k < stroke->points.count; k++) {
            vec3 point = point_of(stroke, k);
            held = (area){lesser(held.x0, point.x), lesser(held.z0, point.z), greater(held.x1, point.x),
                          greater(held.z1, point.z)};
        }
        species->stroke_areas[i] = area_grown(held, stroke->radius, stroke->radius);
        if (stroke->weight > 0) species->is_scattered = true;
    }
    return true;
}

static double distance_from(const stroke_options *stroke, vec3 place) {
    double least = vec3_distance(point_of(stroke, 0), place);
    for (size_t i = 1; i < stroke->points.count; i++) {
        vec3 nearest = segment_nearest(point_of(stroke, i - 1), point_of(stroke, i), place);
        least = lesser(least, vec3_distance(nearest, place));
    }
    return least;
}

double strokes_apply(const species *species, double weight, double x, double z) {
    for (size_t i = 0; i < species->options->strokes.count; i++) {
        if (!area_holds(species->stroke_areas[i], x, z)) continue;
        const stroke_options *stroke = &species->options->strokes.items[i];
        double depth = 1 - distance_from(stroke, (vec3){x, 0, z}) / stroke->radius;
        if (depth > 0)
            weight = depth >= SOFT_EDGE ? stroke->weight : mix(weight, stroke->weight, depth / SOFT_EDGE);
    }
    return weight;
}
