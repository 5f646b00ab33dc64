/* The town's own trees and street furniture. Each stands on the origin, with its front, the road's side, to +Z. */
#ifndef CITY_TOWN_PROPS_H
#define CITY_TOWN_PROPS_H

#include "generators/city/town/sketch.h"

typedef enum prop {
    PROP_LAMP,
    PROP_BENCH,
    PROP_BIN,
    PROP_STREET_TREE,
    PROP_SIGNAL, /* its lights face +Z, and its arm reaches along -X */
    PROP_FOUNTAIN,
    PROP_OAK,
    PROP_LIME,
    PROP_PINE,
    PROP_CHERRY,
    PROP_COUNT
} prop;

typedef struct prop_facts {
    const char *name, *type;
    box3 solid; /* what a car would hit */
} prop_facts;

extern const prop_facts props[PROP_COUNT];

void prop_draw(sketch *sketch, prop prop);

#endif
