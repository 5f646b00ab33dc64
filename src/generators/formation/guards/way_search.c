/* The cheapest path down a lattice that follows the middle of the formation, which is then smoothed. A step goes
 * one station down and at most one cell aside, so every path is within the steering rate. The costs only guide it:
 * the guard then removes exactly what is too near. */
#include "generators/formation/guards/guards.h"

enum { MOST_STATIONS = 8000, MOST_REACH = 20 /* cells from the middle */, SMOOTHING_PASSES = 12 };

/* Costs: at a station for each object in the way or nearly so, for each step aside, and for each metre spent at the
 * formation's edge or outside it. Going round the outside would remove nothing, and be no level at all. */
#define BLOCKED 100.0
#define NEARLY_BLOCKED 30.0
#define FIXED_BLOCKED 1e7
#define ASIDE 0.5
#define AT_EDGE 1.0
#define OUTSIDE 1e4

#define SURROUNDINGS 15.0 /* metres above and below, whose objects give the middle */
#define SMOOTH_SPACING 2.0

typedef struct station {
    vec3 middle;
    double radius;
    int64_t x, z; /* the cell in the middle of its window */
} station;

typedef struct search {
    arena *arena;
    const formation *formation;
    const object_list *objects;
    double clearance, cell, step;
    int64_t reach, side; /* of a station's window, in cells */
    size_t count;
    station *stations;
    float *costs;   /* a window for each station */
    uint8_t *moves; /* likewise: which of the nine led there */
} search;

static size_t station_at(const search *search, double distance) {
    return (size_t)clamp(round(distance / search->step), 0, (double)search->count - 1);
}

static bool is_axis_open(const search *search, const way *axis) {
    for (size_t i = 0; i < search->objects->count; i++) {
        placed_hull placed = object_hull(search->formation, &search->objects->items[i]);
        TRY(way_distance(axis, &placed, search->clearance) >= search->clearance);
    }
    return true;
}

/* Chooses the lattice; it has no stations if the player cannot steer as far as one cell. */
static void choose_lattice(search *search) {
    const formation_options *options = search->formation->options;
    double slope = 0.999 * options->steering / options->speed, length = search->formation->length;
    search->cell = greater(search->clearance / 2, 0.25);
    double steps = floor(length * slope / (search->cell * sqrt(2)));
    if (steps < 1) return;
    search->count = (size_t)lesser(lesser(steps, ceil(length)), MOST_STATIONS) + 1;
    search->step = length / (double)(search->count - 1);
}

static bool find_middles(search *search) {
    box3 *boxes;
    TRY(ALLOCATE_RAW(search->arena, boxes, search->count) &&
        ALLOCATE(search->arena, search->stations, search->count));
    double size = 0, widest = 0, across = 0;
    for (size_t i = 0; i < search->count; i++) boxes[i] = BOX3_EMPTY;
    for (size_t i = 0; i < search->objects->count; i++) {
        const object *object = &search->objects->items[i];
        box3 *box = &boxes[station_at(search, object_distance(object))];
        *box = box3_with(*box, object->position);
        across = greater(across, vec3_length((vec3){object->position.x, 0, object->position.z}));
        size += object_size(search->formation, object) / (double)search->objects->count;
    }
    /* A column has no inside, and a narrow formation too little, so there the way may keep beside it. */
    double least_radius = lesser(size, 4 * search->clearance) + search->clearance + 2 * search->cell;
    size_t span = (size_t)ceil(SURROUNDINGS / search->step);
    station last = {.radius = least_radius};
    for (size_t i = 0; i < search->count; i++) {
        box3 box = BOX3_EMPTY;
        for (size_t k = i > span ? i - span : 0; k <= i + span && k < search->count; k++)
            box = box3_join(box, boxes[k]);
        if (box.low.x <= box.high.x) {
            last.middle = box3_centre(box);
            double radius = greater(box3_size(box).x, box3_size(box).z) / 2;
            bool has_inside = radius > size && across > search->clearance + size / 2;
            last.radius = greater(radius, has_inside ? search->cell : least_radius);
        }
        if (i > 0) {
            last.x += (int64_t)clamp(round(last.middle.x / search->cell) - (double)last.x, -1, 1);
            last.z += (int64_t)clamp(round(last.middle.z / search->cell) - (double)last.z, -1, 1);
        }
        search->stations[i] = last;
        widest = greater(widest, last.radius);
    }
    search->reach = (int64_t)lesser(ceil(widest / search->cell) + 1, MOST_REACH);
    search->side = 2 * search->reach + 1;
    return true;
}

static size_t node_index(const search *search, size_t station, int64_t column, int64_t row) {
    return (size_t)(((int64_t)station * search->side + row) * search->side + column);
}

static vec3 node_place(const search *search, size_t index, int64_t column, int64_t row) {
    const station *station = &search->stations[index];
    return (vec3){(double)(station->x + column - search->reach) * search->cell, -(double)index * search->step + 0.0,
                  (double)(station->z + row - search->reach) * search->cell};
}

static double box_distance(const turned_box *box, vec3 point) {
    vec3 at = frame_local(&box->frame, point), low = box->box.low, high = box->box.high;
    return vec3_distance(
        at, (vec3){clamp(at.x, low.x, high.x), clamp(at.y, low.y, high.y), clamp(at.z, low.z, high.z)});
}

/* The first and the last of a window's columns or rows that lie between two coordinates. */
static void cells_between(const search *search, int64_t middle, double low, double high, int64_t span[2]) {
    double first = (double)(middle - search->reach), side = (double)search->side;
    span[0] = (int64_t)clamp(ceil(low / search->cell) - first, 0, side);
    span[1] = (int64_t)clamp(floor(high / search->cell) - first, -1, side - 1);
}

/* Progress goes by the cells that are `tested`, as one vast object can cover them all. */
static bool add_obstacle(search *search, const object *object, size_t *tested) {
    const double done = (double)(object - search->objects->items) / (double)search->objects->count;
    placed_hull placed = object_hull(search->formation, object);
    turned_box box = hull_turned_box(&placed);
    double margin = search->cell, limit = search->clearance + margin, half = search->step / 2;
    box3 bounds = box3_grown(hull_bounds(&placed), limit);
    /* The way may pass through a wide one, such as a hoop, or beside a long one that slants. For others the box
     * will do. */
    vec3 size = box3_size(box.box);
    int wide_sides =
        (size.x > 2 * search->clearance) + (size.y > 2 * search->clearance) + (size.z > 2 * search->clearance);
    bool is_large = wide_sides >= 2 || vec3_length(size) > 6 * search->clearance;
    for (size_t s = station_at(search, -bounds.high.y); s <= station_at(search, -bounds.low.y); s++) {
        int64_t columns[2], rows[2];
        cells_between(search, search->stations[s].x, bounds.low.x, bounds.high.x, columns);
        cells_between(search, search->stations[s].z, bounds.low.z, bounds.high.z, rows);
        for (int64_t row = rows[0]; row <= rows[1]; row++) {
            for (int64_t column = columns[0]; column <= columns[1]; column++) {
                if (++*tested % 16384 == 0) TRY(progress(search->arena->context, "surveying", done));
                vec3 at = node_place(search, s, column, row);
                vec3 top = {at.x, at.y + half, at.z}, bottom = {at.x, at.y - half, at.z};
                at.y = clamp(box3_centre(bounds).y, bottom.y, top.y);
                double gap = (is_large ? hull_distance(&placed, top, bottom, limit) : box_distance(&box, at)) -
                             search->clearance;
                double cost = gap < 0 ? BLOCKED : NEARLY_BLOCKED * greater(1 - gap / margin, 0);
                search->costs[node_index(search, s, column, row)] +=
                    (float)(object->is_fixed ? cost * FIXED_BLOCKED : cost);
            }
        }
    }
    return true;
}

static double cost_of_straying(const search *search, size_t index, vec3 place) {
    const station *station = &search->stations[index];
    double x = place.x - station->middle.x, z = place.z - station->middle.z;
    double share = (x * x + z * z) / (station->radius * station->radius);
    return search->step * share * (share > 1 ? OUTSIDE : AT_EDGE);
}

static void descend(search *search, size_t s, const double *above, double *totals) {
    int64_t shift_x = search->stations[s].x - search->stations[s - 1].x, side = search->side;
    int64_t shift_z = search->stations[s].z - search->stations[s - 1].z;
    for (int64_t node = 0; node < side * side; node++) {
        int64_t column = node % side, row = node / side;
        size_t index = node_index(search, s, column, row);
        double best = INFINITY;
        for (int move = 0; move < 9; move++) {
            int dx = move % 3 - 1, dz = move / 3 - 1;
            int64_t x = column + shift_x - dx, z = row + shift_z - dz;
            if (x < 0 || z < 0 || x >= side || z >= side) continue;
            double total = above[z * side + x] + ASIDE * (dx * dx + dz * dz);
            if (total < best) best = total, search->moves[index] = (uint8_t)move;
        }
        totals[node] =
            best + search->costs[index] + cost_of_straying(search, s, node_place(search, s, column, row));
    }
}

static bool find_path(search *search, way *path) {
    size_t window = (size_t)(search->side * search->side), best = 0;
    double *totals;
    TRY(ALLOCATE(search->arena, totals, 2 * window) &&
        ALLOCATE(search->arena, search->moves, search->count * window) &&
        ALLOCATE(search->arena, path->points, search->count));
    for (size_t i = 0; i < window; i++) totals[i] = i == window / 2 ? 0 : INFINITY;
    for (size_t s = 1; s < search->count; s++) {
        if (s % 256 == 0)
            TRY(progress(search->arena->context, "finding the way", (double)s / (double)search->count));
        descend(search, s, totals + (s + 1) % 2 * window, totals + s % 2 * window);
    }
    const double *last = totals + (search->count - 1) % 2 * window;
    for (size_t i = 0; i < window; i++)
        if (last[i] < last[best]) best = i;
    int64_t column = (int64_t)best % search->side, row = (int64_t)best / search->side;
    for (size_t s = search->count - 1; s > 0; s--) {
        int move = search->moves[node_index(search, s, column, row)];
        path->points[s] = node_place(search, s, column, row);
        column += search->stations[s].x - search->stations[s - 1].x - (move % 3 - 1);
        row += search->stations[s].z - search->stations[s - 1].z - (move / 3 - 1);
    }
    path->count = search->count;
    path->points[path->count - 1].y = -search->formation->length;
    return true;
}

typedef LIST(placed_hull) hull_list;

static bool is_clear(const search *search, grid *grid, const hull_list *near, const vec3 bend[3]) {
    box3 box = box3_with(box3_with((box3){bend[0], bend[0]}, bend[1]), bend[2]);
    grid_search(grid, box3_grown(box, search->clearance));
    for (size_t i = 0; i < grid->found.count; i++)
        for (int k = 0; k < 2; k++)
            TRY(hull_distance(&near->items[grid->found.items[i]], bend[k], bend[k + 1], search->clearance) >=
                search->clearance);
    return true;
}

/* A point that moves to between its neighbours makes neither segment steeper than the steeper was. */
static bool smooth(const search *search, way *way) {
    grid grid = grid_make(search->arena, 4 * search->clearance + SMOOTH_SPACING);
    hull_list near = {0};
    double limit = search->clearance + 4 * search->cell;
    for (size_t i = 0; i < search->objects->count; i++) {
        placed_hull placed = object_hull(search->formation, &search->objects->items[i]);
        double distance = way_distance(way, &placed, limit);
        if (distance >= search->clearance && distance < limit)
            TRY(grid_add(&grid, hull_bounds(&placed)) && LIST_PUSH(search->arena, near, placed));
    }
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        TRY(progress(search->arena->context, "smoothing the way", (double)pass / SMOOTHING_PASSES));
        for (vec3 *at = way->points + 1; at + 1 < way->points + way->count; at++) {
            vec3 bend[] = {at[-1], vec3_mix(*at, vec3_mix(at[-1], at[1], 0.5), 0.7), at[1]};
            bend[1] = (vec3){bend[1].x + 0.0, at->y, bend[1].z + 0.0};
            if (vec3_distance(bend[1], *at) > 1e-3 && is_clear(search, &grid, &near, bend)) *at = bend[1];
        }
    }
    return true;
}

bool way_search(arena *arena, struct arena *scratch, const formation *formation, const object_list *objects,
                way *way) {
    search search = {scratch, formation, objects, .clearance = formation->options->clearance};
    TRY(way_straight(arena, formation->length, way));
    choose_lattice(&search);
    if (search.count == 0 || is_axis_open(&search, way)) return true;
    TRY(find_middles(&search) &&
        ALLOCATE(scratch, search.costs, search.count * (size_t)(search.side * search.side)));
    for (size_t i = 0, tested = 0; i < objects->count; i++) {
        if (i % 1024 == 0) TRY(progress(scratch->context, "surveying", (double)i / (double)objects->count));
        TRY(add_obstacle(&search, &objects->items[i], &tested));
    }
    struct way path;
    return find_path(&search, &path) && way_divide(arena, &path, SMOOTH_SPACING, way) && smooth(&search, way);
}
