/* The sun's shadows, from a map of what it sees. */
#ifndef FORMATS_PICTURE_SHADOW_H
#define FORMATS_PICTURE_SHADOW_H

#include "formats/picture/raster.h"

typedef struct shadow_map {
    camera sun;
    raster raster;
} shadow_map;

/* Only the faces that `view` draws cast shadows: a ceiling that is cut away lets the sun in. */
bool shadow_map_make(arena *arena, const scene *scene, const camera *view, vec3 to_sun, shadow_map *result);

/* The share of the sun that reaches a point in scene space, on a face with this unit normal. */
double shadow_map_light(const shadow_map *map, vec3 point, vec3 normal);

#endif
