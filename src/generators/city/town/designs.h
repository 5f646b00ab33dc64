/* The town's own buildings: a fixed set of designs, each drawn once and shared by all that are built to it. */
#ifndef CITY_TOWN_DESIGNS_H
#define CITY_TOWN_DESIGNS_H

#include "generators/city/town/sketch.h"

typedef enum style { STYLE_HOUSE, STYLE_TERRACE, STYLE_SHOP, STYLE_APARTMENTS, STYLE_TOWER, STYLE_COUNT } style;

/* Saved levels refer to a design by its style and variant, so later releases only add to them. */
enum { VARIANTS = 16, DESIGN_COUNT = STYLE_COUNT * VARIANTS };

#define STOREY 3.1

extern const char *const style_names[STYLE_COUNT];

typedef struct design {
    style style;
    int variant, floors;
    double width, depth; /* of everything, eaves and balconies included */
    town_paint wall, roof, accent;
} design;

design design_of(uint32_t index);

/* Each stands on y = 0 round the origin, and faces +Z. */
void design_draw(sketch *sketch, const design *design);
void design_draw_house(sketch *sketch, const design *design);
void design_draw_terrace(sketch *sketch, const design *design);

/* The frame on side 0 (the front) to 3 of a box, whose origin is at the foot of the wall's middle and whose +Z
 * points out. Gives the wall's width. */
double design_face_wall(sketch *sketch, box3 body, int side);

#endif
