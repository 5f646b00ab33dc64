/* Markers as pins, with a colour and a symbol for each type. */
#ifndef FORMATS_PICTURE_PINS_H
#define FORMATS_PICTURE_PINS_H

#include "formats/picture/camera.h"
#include "formats/picture/overlay.h"

enum { MOST_PIN_STYLES = 12 };

typedef struct pin_style {
    const char *type;   /* NULL for the one that all further types share */
    uint32_t colour;    /* 0xRRGGBB */
    const char *symbol; /* a font path from 00 to 88, or NULL */
} pin_style;

typedef struct pin_styles {
    pin_style items[MOST_PIN_STYLES];
    size_t count;
} pin_styles;

/* Those of the types that the scene has. */
pin_styles pin_styles_of(const scene *scene);

bool pins_add_head(overlay *overlay, const scene *scene, const pin_style *style, vec2 centre, double radius);

/* Nothing hides a pin but another: a goal under a roof must still be found. */
bool pins_add(overlay *overlay, const scene *scene, const camera *camera);

#endif
