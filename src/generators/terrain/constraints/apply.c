/* Shapes become heights in two rounds. First each in turn cuts and fills its banks. Then the level parts are laid
 * over all of those, so that no bank can spoil one. */
#include "generators/terrain/constraints/apply.h"

#include "generators/terrain/constraints/nearness.h"

typedef struct canvas {
    const terrain *terrain;
    const window *window;
    float *heights;
    float *first, *second, *third; /* what one shape's stretches have gathered for each sample */
} canvas;

static double farthest(const terrain *terrain, const shape *shape, double reach) {
    return shape_margin(terrain, shape) + greater(reach, cell_diagonal(terrain));
}

/* All that the stretch changes. */
static area stretch_influence(const terrain *terrain, const shape *shape, size_t index) {
    const shape_node *a = &shape->nodes[index], *b = a + (shape->node_count > 1);
    double by = farthest(terrain, shape, greater(a->reach, b->reach));
    return shape->kind == SHAPE_TRAIL ? AREA_EMPTY : area_grown(stretch_bounds(shape, index), by, by);
}

/* The part of the window that the shape may change. */
static window_part part_under(const terrain *terrain, const shape *shape, const window *window) {
    double by = farthest(terrain, shape, shape->reach);
    area ground = window_area(window), touched = AREA_EMPTY;
    if (!area_overlaps(area_grown(shape->bounds, by, by), ground)) return (window_part){0};
    for (size_t i = 0; i < shape_stretches(shape); i++) {
        area influence = stretch_influence(terrain, shape, i);
        if (area_overlaps(influence, ground)) touched = area_join(touched, influence);
    }
    return window_part_in(window, touched);
}

static void set_part(const canvas *canvas, window_part part, float *values, float value) {
    for (size_t j = part.first_z; j < part.end_z; j++)
        for (size_t i = part.first_x; i < part.end_x; i++) values[j * canvas->window->count_x + i] = value;
}

/* From 1 at 0 to 0 at 1, level at both. */
static double fade(double share) {
    return 1 - smooth_share(share);
}

/* The greater of the value and 0, with the corner rounded off. */
static double softly_positive(double value, double rounding) {
    return value >= rounding    ? value
           : value <= -rounding ? 0
                                : (value + rounding) * (value + rounding) / (4 * rounding);
}

/* A notch is straight, and may be steeper than its banks. If each stretch cut round its ends, it would be ribbed.
 */
static bool is_another_nearer(const shape *notch, size_t stretch, double x, double z) {
    const shape_node *a = &notch->nodes[stretch], *b = a + 1;
    double along_x = b->x - a->x, along_z = b->z - a->z;
    double t = ((x - a->x) * along_x + (z - a->z) * along_z) / (along_x * along_x + along_z * along_z + 1e-30);
    return (t < -0.01 && stretch > 0) || (t > 1.01 && stretch + 2 < notch->node_count);
}

/* Keeps the deepest cut in `first` and the highest fill in `second`. */
static void gather_banks(const canvas *canvas, const shape *shape, size_t stretch) {
    const window *window = canvas->window;
    window_part part = window_part_in(window, stretch_influence(canvas->terrain, shape, stretch));
    double margin = shape_margin(canvas->terrain, shape);
    for (size_t j = part.first_z; j < part.end_z; j++) {
        for (size_t i = part.first_x, at = j * window->count_x + i; i < part.end_x; i++, at++) {
            double x = window_x(window, i), z = window_z(window, j);
            if (shape->kind == SHAPE_NOTCH && is_another_nearer(shape, stretch, x, z)) continue;
            foot foot = stretch_foot(shape, stretch, x, z);
            double out = greater(foot.distance - margin, 0), above = canvas->heights[at] - foot.y;
            /* The further out a bank meets the ground, the rounder its brow. */
            double rounding = 0.4 * shape->bank * out + 1e-9;
            if (out > foot.reach || fabs(above) + rounding < shape->bank * (out - 0.05 * foot.reach)) continue;
            double rise = shape->bank * out * out / (out + 0.05 * foot.reach + 1e-9);
            double share = foot.strength * fade(1.25 * out / (foot.reach + 1e-9) - 0.25);
            canvas->first[at] = (float)greater(canvas->first[at], share * softly_positive(above - rise, rounding));
            canvas->second[at] =
                (float)greater(canvas->second[at], share * softly_positive(-above - rise, rounding));
        }
    }
}

static void make_banks(const canvas *canvas, const shape *shape, window_part part) {
    set_part(canvas, part, canvas->first, 0), set_part(canvas, part, canvas->second, 0);
    for (size_t i = 0; i < shape_stretches(shape); i++) gather_banks(canvas, shape, i);
    for (size_t j = part.first_z; j < part.end_z; j++)
        for (size_t i = part.first_x, at = j * canvas->window->count_x + i; i < part.end_x; i++, at++)
            canvas->heights[at] += (shape->kind == SHAPE_NOTCH ? 0 : canvas->second[at]) - canvas->first[at];
}

static void swell(const canvas *canvas, const shape *shape, window_part part) {
    const window *window = canvas->window;
    for (size_t j = part.first_z; j < part.end_z; j++) {
        for (size_t i = part.first_x; i < part.end_x; i++) {
            foot foot = stretch_foot(shape, 0, window_x(window, i), window_z(window, j));
            canvas->heights[j * window->count_x + i] += (float)(foot.y * fade(foot.distance / (foot.reach + 1e-9)));
        }
    }
}

/* Each sample takes the height of the nearest stretch: `first` is how near, `second` the height, `third` its share.
 */
static void lay_level_part(const canvas *canvas, const shape *shape, window_part whole) {
    const window *window = canvas->window;
    double margin = shape_margin(canvas->terrain, shape), feather = cell_diagonal(canvas->terrain);
    set_part(canvas, whole, canvas->first, INFINITY), set_part(canvas, whole, canvas->third, 0);
    for (size_t s = 0; s < shape_stretches(shape); s++) {
        window_part part =
            window_part_in(window, area_grown(stretch_bounds(shape, s), margin + feather, margin + feather));
        for (size_t j = part.first_z; j < part.end_z; j++) {
            for (size_t i = part.first_x, at = j * window->count_x + i; i < part.end_x; i++, at++) {
                foot foot = stretch_foot(shape, s, window_x(window, i), window_z(window, j));
                if ((float)foot.distance >= canvas->first[at]) continue;
                canvas->first[at] = (float)foot.distance, canvas->second[at] = (float)foot.y;
                canvas->third[at] = (float)(foot.strength * fade((foot.distance - margin) / feather));
            }
        }
    }
    for (size_t j = whole.first_z; j < whole.end_z; j++)
        for (size_t i = whole.first_x, at = j * window->count_x + i; i < whole.end_x; i++, at++)
            if (canvas->third[at] > 0)
                canvas->heights[at] = (float)mix(canvas->heights[at], canvas->second[at], canvas->third[at]);
}

static bool apply(canvas *canvas, const shape_list *shapes, bool has_ways, workspace *workspace) {
    /* Where level parts overlap, the later kind here wins, and within a kind the earlier shape. */
    static const shape_kind layers[] = {SHAPE_PATH, SHAPE_ROAD, SHAPE_PAD, SHAPE_SPOT};
    size_t count = canvas->window->count_x * canvas->window->count_z;
    window_part *parts;
    TRY(TAKE(workspace, parts, shapes->count));
    for (size_t i = 0; i < shapes->count; i++) {
        const shape *shape = &shapes->items[i];
        bool is_left_out = !has_ways && (shape->kind == SHAPE_ROAD || shape->kind == SHAPE_PATH);
        parts[i] = is_left_out ? (window_part){0} : part_under(canvas->terrain, shape, canvas->window);
        if (parts[i].end_x == 0) continue;
        if (!canvas->first)
            TRY(TAKE(workspace, canvas->first, count) && TAKE(workspace, canvas->second, count) &&
                TAKE(workspace, canvas->third, count));
        if (shape->kind == SHAPE_SWELL)
            swell(canvas, shape, parts[i]);
        else if (shape->kind != SHAPE_SPOT)
            make_banks(canvas, shape, parts[i]);
    }
    if (!canvas->first) return true;
    for (size_t layer = 0; layer < COUNT_OF(layers); layer++)
        for (size_t i = shapes->count; i-- > 0;)
            if (shapes->items[i].kind == layers[layer] && parts[i].end_x > 0)
                lay_level_part(canvas, &shapes->items[i], parts[i]);
    float top = (float)canvas->terrain->options->size.y;
    for (size_t i = 0; i < count; i++) canvas->heights[i] = (float)clamp(canvas->heights[i], 0, top);
    return true;
}

bool constraints_apply(const terrain *terrain, const shape_list *shapes, const window *window, workspace *workspace,
                       float *heights) {
    return shapes->count == 0 ||
           apply(&(canvas){.terrain = terrain, .window = window, .heights = heights}, shapes, true, workspace);
}

bool constraints_apply_without_ways(const terrain *terrain, const shape_list *shapes, const window *window,
                                    workspace *workspace, float *heights) {
    return shapes->count == 0 ||
           apply(&(canvas){.terrain = terrain, .window = window, .heights = heights}, shapes, false, workspace);
}

static bool are_alike(const shape *a, const shape *b) {
    return a->kind == b->kind && a->radius == b->radius && a->half_x == b->half_x && a->half_z == b->half_z &&
           a->turn == b->turn && a->bank == b->bank && (a->node_count > 1) == (b->node_count > 1);
}

static bool are_same_nodes(const shape_node *a, const shape_node *b) {
    return a->x == b->x && a->y == b->y && a->z == b->z && a->reach == b->reach && a->strength == b->strength;
}

/* Of the stretches of `a` that `b`, which may be NULL, lacks at its start and at its end. */
static area influence_beyond(const terrain *terrain, const shape *a, const shape *b) {
    size_t head = 0, tail = 0, most = !b ? 0 : a->node_count < b->node_count ? a->node_count : b->node_count;
    area changed = AREA_EMPTY;
    while (head < most && are_same_nodes(&a->nodes[head], &b->nodes[head])) head++;
    if (head == a->node_count) return changed;
    while (head + tail < most &&
           are_same_nodes(&a->nodes[a->node_count - 1 - tail], &b->nodes[b->node_count - 1 - tail]))
        tail++;
    for (size_t i = head - (head > 0); i < shape_stretches(a) && i + tail < a->node_count; i++)
        changed = area_join(changed, stretch_influence(terrain, a, i));
    return changed;
}

static bool is_version_of(const shape *a, const shape *b) {
    return a->kind != SHAPE_TRAIL && are_alike(a, b) &&
           (are_same_nodes(a->nodes, b->nodes) ||
            are_same_nodes(&a->nodes[a->node_count - 1], &b->nodes[b->node_count - 1]));
}

/* Shapes are paired in order, as their order bears on the heights too. */
area constraints_changed(const terrain *terrain, const shape_list *now, const shape_list *before) {
    area changed = AREA_EMPTY;
    size_t next = 0;
    for (size_t i = 0; i < now->count; i++) {
        const shape *shape = &now->items[i];
        size_t match = next;
        while (match < before->count && !is_version_of(shape, &before->items[match])) match++;
        const struct shape *old = match < before->count ? &before->items[match] : NULL;
        changed = area_join(changed, influence_beyond(terrain, shape, old));
        for (; old && next <= match; next++)
            changed =
                area_join(changed, influence_beyond(terrain, &before->items[next], next == match ? shape : NULL));
    }
    for (; next < before->count; next++)
        changed = area_join(changed, influence_beyond(terrain, &before->items[next], NULL));
    return changed;
}
