#include "generators/terrain/knots.h"

#include "base/text.h"

enum { DEFAULT_CUBOIDS = 16 };

static bool refuse_count(context *context, const document *source, double size) {
    return fail_at(context, source, "cuts %s m into more than %d cuboids; make the step at least %s",
                   number_rounded(size).text, MOST_CUBOIDS, number_rounded(size / MOST_CUBOIDS).text);
}

/* The widths repeat. What is left at the end is a cuboid of its own, or widens the last if it is a sliver. */
static bool cut_unevenly(arena *arena, const document *source, const number_list *widths, knots *knots) {
    double *at;
    TRY(ALLOCATE(arena, at, MOST_CUBOIDS + 1));
    for (knots->count = 0;
         knots->count == 0 || knots->size - at[knots->count] > widths->items[knots->count % widths->count] / 2;
         knots->count++) {
        if (knots->count == MOST_CUBOIDS) return refuse_count(arena->context, source, knots->size);
        at[knots->count + 1] = at[knots->count] + widths->items[knots->count % widths->count];
    }
    at[knots->count] = knots->size;
    knots->at = at;
    for (int32_t i = 0; i < knots->count; i++) knots->widest = greater(knots->widest, at[i + 1] - at[i]);
    return true;
}

bool knots_make(arena *arena, const document *source, const number_list *widths, double size, knots *knots) {
    *knots = (struct knots){.count = DEFAULT_CUBOIDS, .size = size};
    for (size_t i = 0; widths && i < widths->count; i++)
        if (widths->items[i] > size)
            return fail_at(arena->context, source, "a step of %s m is larger than the size of %s m along that axis",
                           number_rounded(widths->items[i]).text, number_rounded(size).text);
    if (widths && widths->count > 1) return cut_unevenly(arena, source, widths, knots);
    if (widths && size / widths->items[0] >= MOST_CUBOIDS + 0.5) return refuse_count(arena->context, source, size);
    if (widths) knots->count = (int32_t)(size / widths->items[0] + 0.5);
    knots->widest = size / knots->count;
    return true;
}

double knots_position(const knots *knots, int64_t index) {
    const double *at = knots->at;
    if (!at) return (double)index * knots->size / knots->count;
    if (index < 0) return (double)index * at[1];
    return index <= knots->count
               ? at[index]
               : knots->size + (double)(index - knots->count) * (knots->size - at[knots->count - 1]);
}

int32_t knots_cuboid(const knots *knots, double position) {
    int32_t low = 0, high = knots->count - 1;
    while (low < high) {
        int32_t middle = (low + high + 1) / 2;
        if (knots_position(knots, middle) <= position)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

int32_t knots_nearest(const knots *knots, double position) {
    int32_t cuboid = knots_cuboid(knots, position);
    return cuboid + (position - knots_position(knots, cuboid) > knots_position(knots, cuboid + 1) - position);
}

double knots_index(const knots *knots, double position) {
    if (!knots->at) return position * knots->count / knots->size;
    int32_t i = knots_cuboid(knots, position);
    double low = knots_position(knots, i);
    return i + (position - low) / (knots_position(knots, i + 1) - low);
}

double knots_smooth_position(const knots *knots, double index) {
    if (!knots->at) return index * knots->size / knots->count;
    int64_t i = (int64_t)floor(index);
    double t = index - (double)i, u = 1 - t;
    return (u * u * u * knots_position(knots, i - 1) + (t * t * (3 * t - 6) + 4) * knots_position(knots, i) +
            (u * u * (3 * u - 6) + 4) * knots_position(knots, i + 1) + t * t * t * knots_position(knots, i + 2)) /
           6;
}

/* By bisection: it is asked once a row or column, and the two indices are less than two apart. */
double knots_smooth_index(const knots *knots, double position) {
    enum { HALVINGS = 32 };
    double index = knots_index(knots, position), reach = 1;
    for (int i = 0; knots->at && i < HALVINGS; i++) {
        index += knots_smooth_position(knots, index) < position ? reach : -reach;
        reach /= 2;
    }
    return index;
}
