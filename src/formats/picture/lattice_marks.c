#include "formats/picture/lattice_marks.h"

#include "base/text.h"
#include "formats/picture/font.h"

enum { DARK = 0x10141f, LIGHT = 0xffffff, CLOSEST_MARKS = 5 /* pixels */ };

typedef struct marks {
    overlay *overlay;
    const scene *scene;
    const camera *camera;
    const mw_height_field *field;
    double letter, gap; /* a digit's height, and the mean distance between points, in pixels */
    vec3 dark, light;
} marks;

static vec2 place_of(const marks *marks, uint32_t column, uint32_t row) {
    vec3 point =
        vec3_from_doubles(marks->field->lattice + 3 * ((size_t)row * marks->field->lattice_columns + column));
    point = vec3_scale(vec3_subtract(point, marks->scene->centre), 1 / marks->scene->metres);
    vec3 place = camera_project(marks->camera, point);
    return (vec2){place.x, place.y};
}

static double distance_between(vec2 a, vec2 b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* On a dark rim, so that it can be read on any ground. */
static bool add_label(const marks *marks, vec2 centre, double letter, const char *text) {
    vec2 corner = {centre.x - font_width(text, letter) / 2, centre.y - letter / 2};
    return font_add_text(marks->overlay, (pen){marks->dark, letter / 2.6}, corner, letter, text) &&
           font_add_text(marks->overlay, (pen){marks->light, greater(letter / 8, 1.05)}, corner, letter, text);
}

static bool add_net(const marks *marks) {
    const mw_height_field *field = marks->field;
    pen edge = {marks->dark, clamp(marks->gap / 70, 0.6, 3)};
    for (uint32_t row = 0; row < field->lattice_rows; row++) {
        for (uint32_t column = 0; column < field->lattice_columns; column++) {
            vec2 place = place_of(marks, column, row);
            if (column > 0) TRY(overlay_add_line(marks->overlay, edge, place, place_of(marks, column - 1, row)));
            if (row > 0) TRY(overlay_add_line(marks->overlay, edge, place, place_of(marks, column, row - 1)));
        }
    }
    return true;
}

/* Where there is room, each point has its own name, as an edit spells it without the "p". */
static bool add_point(const marks *marks, uint32_t column, uint32_t row) {
    double width = lesser(marks->gap / 4, 0.6 * marks->letter), letter = greater(0.65 * marks->letter, 7);
    vec2 place = place_of(marks, column, row);
    TRY(overlay_add_dot(marks->overlay, (pen){marks->dark, 1.5 * width}, place) &&
        overlay_add_dot(marks->overlay, (pen){marks->light, width}, place));
    if (marks->gap < 6.5 * letter || column == 0 || row == 0) return true;
    char text[24] = "";
    text_append(text, sizeof text, "%u_%u", column, row);
    double below = row + 1 < marks->field->lattice_rows ? 1.4 : -1.4; /* the legend lies under the last row */
    return add_label(marks, (vec2){place.x, place.y + below * letter}, letter, text);
}

/* Beyond the first row for columns, and beyond the first column for rows. */
static bool add_numbers(const marks *marks, bool is_across) {
    uint32_t count = is_across ? marks->field->lattice_columns : marks->field->lattice_rows;
    uint32_t every = marks->gap >= 3 * marks->letter ? 1 : 5 * (uint32_t)ceil(0.7 * marks->letter / marks->gap);
    for (uint32_t i = 0; i < count; i += every) {
        vec2 place = place_of(marks, is_across ? i : 0, is_across ? 0 : i);
        vec2 inner = place_of(marks, is_across ? i : marks->field->lattice_columns - 1,
                              is_across ? marks->field->lattice_rows - 1 : i);
        double out = 1.8 * marks->letter / greater(distance_between(place, inner), 1);
        place = (vec2){mix(place.x, inner.x, -out), mix(place.y, inner.y, -out)};
        TRY(add_label(marks, place, marks->letter, number_text(i).text));
    }
    return true;
}

bool lattice_marks_add(overlay *overlay, const scene *scene, const camera *camera, const mw_height_field *field) {
    marks marks = {.overlay = overlay,
                   .scene = scene,
                   .camera = camera,
                   .field = field,
                   .letter = round(greater(greater(camera->width, camera->height) / 115, 7)),
                   .dark = colour_from_hex(&scene->colours, DARK),
                   .light = colour_from_hex(&scene->colours, LIGHT)};
    double step = lesser(field->size[0] / (field->lattice_columns - 1), field->size[2] / (field->lattice_rows - 1));
    marks.gap = greater(step * camera->scale / scene->metres, 1e-3);
    if (marks.gap >= CLOSEST_MARKS) {
        TRY(add_net(&marks));
        for (uint32_t i = 0; i < field->lattice_columns * field->lattice_rows; i++)
            TRY(add_point(&marks, i % field->lattice_columns, i / field->lattice_columns));
    }
    return add_numbers(&marks, true) && add_numbers(&marks, false);
}
