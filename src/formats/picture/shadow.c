#include "formats/picture/shadow.h"

enum { SMALLEST_MAP = 256, LARGEST_MAP = 4096, FILTER_SIDE = 4 };

bool shadow_map_make(arena *arena, const scene *scene, const camera *view, vec3 to_sun, shadow_map *result) {
    double side = clamp(1.25 * greater(view->width, view->height), SMALLEST_MAP, LARGEST_MAP);
    result->sun = camera_from(to_sun);
    camera_frame(&result->sun, scene, &(framing){(int32_t)side, 2 * FILTER_SIDE, 0, 8});
    raster_pass pass = {scene, result->sun, BACKS_CULLED, view->back, 1, NULL};
    return raster_draw_whole(arena, pass, "casting shadows", false, &result->raster);
}

/* The weights of a cubic B-spline, which hide the map's grid. Returns the first texel. */
static int32_t filter(double coordinate, int32_t size, float weights[FILTER_SIDE]) {
    double place = clamp(coordinate - 1.5, 0, size - FILTER_SIDE);
    int32_t first = (int32_t)place;
    float t = (float)(place - first), s = 1 - t;
    weights[0] = s * s * s * (1.0f / 6);
    weights[1] = 2.0f / 3 - t * t * (1 - t / 2);
    weights[2] = 2.0f / 3 - s * s * (1 - s / 2);
    weights[3] = t * t * t * (1.0f / 6);
    return first;
}

double shadow_map_light(const shadow_map *map, vec3 point, vec3 normal) {
    const camera *sun = &map->sun;
    double texel = 1 / sun->scale;
    vec3 place = camera_project(sun, vec3_add_scaled(point, normal, 0.6 * texel));

    /* Each texel is compared with the face's own plane there, so that a slanting face does not shade itself. */
    double steepness = texel / greater(vec3_dot(normal, sun->back), 0.2);
    float across = (float)(-vec3_dot(normal, sun->right) * steepness);
    float down = (float)(vec3_dot(normal, sun->up) * steepness);
    float columns[FILTER_SIDE], rows[FILTER_SIDE], light = 0;
    int32_t left = filter(place.x, map->raster.width, columns), top = filter(place.y, map->raster.height, rows);
    float plane = (float)(place.z + 0.5 * texel + across * (left + 0.5 - place.x) + down * (top + 0.5 - place.y));
    for (int y = 0; y < FILTER_SIDE; y++) {
        const float *nearness = map->raster.nearness + (size_t)(top + y) * map->raster.width + left;
        float row = 0;
        for (int x = 0; x < FILTER_SIDE; x++) row += columns[x] * (float)(nearness[x] <= plane + across * (float)x);
        light += row * rows[y];
        plane += down;
    }
    return light;
}
