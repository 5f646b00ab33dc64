#include "formats/picture/hollow.h"

/* Sums over triangles, as seen from a point. */
typedef struct shell {
    double area;
    vec3 moment;   /* area times position */
    vec3 opening;  /* area times normal, which cancels out on a closed surface */
    double volume; /* positive where faces turn towards the point */
} shell;

static void add_triangles(shell *sum, const mw_primitive *primitive, vec3 from) {
    for (size_t i = 0; primitive->topology == MW_TRIANGLES && i + 2 < primitive->index_count; i += 3) {
        vec3 corners[3], middle = {0, 0, 0};
        for (size_t k = 0; k < 3; k++) {
            corners[k] = vec3_from_floats(primitive->positions + 3 * (size_t)primitive->indices[i + k]);
            middle = vec3_add_scaled(middle, corners[k], 1.0 / 3);
        }
        vec3 front = vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
        double area = vec3_length(front) / 2;
        sum->area += area;
        sum->moment = vec3_add_scaled(sum->moment, middle, area);
        sum->opening = vec3_add_scaled(sum->opening, front, 0.5);
        sum->volume += vec3_dot(front, vec3_subtract(from, middle)) / 6;
    }
}

hollow hollow_of(const mw_mesh *mesh) {
    shell sum = {0};
    for (size_t i = 0; i < mesh->primitive_count; i++) add_triangles(&sum, &mesh->primitives[i], (vec3){0, 0, 0});
    if (!(sum.area > 0)) return (hollow){{0, 0, 0}, 0};
    vec3 centre = vec3_scale(sum.moment, 1 / sum.area);
    double volume = sum.volume + vec3_dot(sum.opening, centre) / 3;

    /* A sphere has a roundness of 0.094 and a tunnel of 0.03 or so; crumpled sheets have next to none. A valley or
     * a curved leaf is too open. */
    double roundness = volume / (sum.area * sqrt(sum.area));
    bool is_hollow = roundness > 0.005 && vec3_length(sum.opening) < 0.7 * sum.area;
    return (hollow){centre, is_hollow ? volume : 0};
}

bool hollow_is_lined_by(const hollow *hollow, const mw_primitive *primitive) {
    if (hollow->volume <= 0) return false;
    shell sum = {0};
    add_triangles(&sum, primitive, hollow->centre);
    return sum.volume > 0.05 * hollow->volume;
}
