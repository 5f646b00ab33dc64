/* Verifies a terrain from its built heights. */
#include "generators/terrain/build.h"
#include "generators/terrain/constraints/constraints.h"
#include "generators/terrain/scatter/scatter.h"

#include "base/text.h"

static bool check_heights(const mw_height_field *field, report *report) {
    for (size_t i = 0; i < (size_t)field->columns * field->rows; i++) {
        if (field->heights[i] >= 0 && field->heights[i] <= (float)field->size[1]) continue;
        return report_fault(report, "volume", NULL, (vec3){0},
                            "the height in column %zu of row %zu is outside the volume", i % field->columns,
                            i / field->columns);
    }
    return report_note(report, "volume", "all %u x %u heights are within 0 and %s m", field->columns, field->rows,
                       number_rounded(field->size[1]).text);
}

bool terrain_check(const level *level, report *report) {
    return check_heights(level->model.height_field, report) && constraints_check(level, report) &&
           scatter_check(level, report);
}
