/* A level with roads, drawn as a street map. */
#ifndef FORMATS_PICTURE_STREET_MAP_H
#define FORMATS_PICTURE_STREET_MAP_H

#include "formats/picture/canvas.h"

#include <mapwright/level.h>

enum { MAP_STREET = 0xffffff, MAP_AVENUE = 0xffd98a, MAP_BRIDGE = 0x4a4540, MAP_TUNNEL = 0x857d72 };

typedef struct street_map {
    const mw_level *level;
    canvas canvas;
    vec3 origin;       /* the world at the canvas's top left */
    double scale;      /* pixels in a metre */
    int32_t left, top; /* of the canvas in the picture */
} street_map;

static inline vec2 street_map_place(const street_map *map, vec3 point) {
    return (vec2){(point.x - map->origin.x) * map->scale, (point.z - map->origin.z) * map->scale};
}

void street_map_draw_roads(const street_map *map);

#endif
