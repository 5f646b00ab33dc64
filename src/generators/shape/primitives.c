/* Closed surfaces whose vertices lie on the true form. */
#include "generators/shape/forms.h"

#include "base/hash.h"

enum { LONGEST_OUTLINE = 1024 };

/* In the plane of a radius (x) and the axis (y), counter-clockwise round the inside. */
typedef struct outline {
    vec3 points[LONGEST_OUTLINE];
    uint32_t count;
} outline;

/* Exact on the axes, so that forms which should touch do. */
static vec3 on_circle(uint32_t step, uint32_t steps) {
    static const vec3 quarters[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
    double quarter = 4.0 * step / steps;
    vec3 point = quarters[(uint32_t)quarter % 4];
    if (quarter != floor(quarter)) sine_cosine(2 * PI * step / steps, &point.y, &point.x);
    return point;
}

static void outline_add(outline *outline, vec3 point) {
    if (outline->count == 0 || vec3_distance(outline->points[outline->count - 1], point) > 0)
        outline->points[outline->count++] = point;
}

static bool add_quad(sculpture *sculpture, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    return sculpture_add_triangle(sculpture, a, b, c, 0) && sculpture_add_triangle(sculpture, a, c, d, 0);
}

/* A point on the axis becomes one vertex. An outline that starts there is left open. */
static bool revolve(sculpture *sculpture, const outline *outline, uint32_t segments) {
    uint32_t firsts[LONGEST_OUTLINE], counts[LONGEST_OUTLINE];
    for (uint32_t i = 0; i < outline->count; i++) {
        vec3 point = outline->points[i];
        firsts[i] = (uint32_t)sculpture->positions.count, counts[i] = point.x > 0 ? segments : 1;
        for (uint32_t s = 0; s < counts[i]; s++) {
            vec3 way = on_circle(s, segments);
            TRY(LIST_PUSH(sculpture->arena, sculpture->positions,
                          (vec3){point.x * way.x, point.y, -point.x * way.y}));
        }
    }
    for (uint32_t i = 0; i + (outline->points[0].x > 0 ? 0 : 1) < outline->count; i++) {
        uint32_t next = (i + 1) % outline->count;
        for (uint32_t s = 0; s < segments; s++)
            TRY(add_quad(sculpture, firsts[i] + s % counts[i], firsts[i] + (s + 1) % counts[i],
                         firsts[next] + (s + 1) % counts[next], firsts[next] + s % counts[next]));
    }
    return true;
}

bool primitive_cylinder(sculpture *sculpture, double radius, double length, double round, uint32_t segments) {
    outline outline = {.count = 0};
    uint32_t steps = (segments + 3) / 4;
    round = lesser(round, lesser(radius, length / 2));
    outline_add(&outline, (vec3){0, -length / 2, 0});
    for (uint32_t end = 0; end < 2; end++) {
        vec3 centre = {radius - round, end ? length / 2 - round : round - length / 2, 0};
        for (uint32_t i = 0; i <= steps; i++) {
            vec3 point = vec3_add_scaled(centre, on_circle((3 + end) * steps + i, 4 * steps), round);
            if (i == end * steps) point.y = end ? length / 2 : -length / 2;
            outline_add(&outline, point);
        }
    }
    outline_add(&outline, (vec3){0, length / 2, 0});
    return revolve(sculpture, &outline, segments);
}

bool primitive_cone(sculpture *sculpture, double radius, double top, double length, uint32_t segments) {
    outline outline = {{{0, -length / 2, 0}, {radius, -length / 2, 0}, {top, length / 2, 0}}, 3};
    outline_add(&outline, (vec3){0, length / 2, 0});
    return revolve(sculpture, &outline, segments);
}

bool primitive_torus(sculpture *sculpture, double radius, double tube, uint32_t segments) {
    outline outline = {.count = 0};
    uint32_t steps = 4 * ((segments + 5) / 6);
    for (uint32_t i = 0; i < steps; i++)
        outline_add(&outline, vec3_add_scaled((vec3){radius, 0, 0}, on_circle(i, steps), tube));
    return revolve(sculpture, &outline, segments);
}

/* Faces that meet name a shared vertex by the same key. */
static bool vertex_of(sculpture *sculpture, table *known, uint64_t key, vec3 position, uint32_t *vertex) {
    *vertex = (uint32_t)sculpture->positions.count;
    TRY(table_intern(sculpture->arena, known, key, vertex));
    return *vertex < sculpture->positions.count || LIST_PUSH(sculpture->arena, sculpture->positions, position);
}

#define GOLDEN 1.6180339887498949

static const vec3 icosahedron_corners[12] = {{-1, GOLDEN, 0}, {1, GOLDEN, 0}, {-1, -GOLDEN, 0}, {1, -GOLDEN, 0},
                                             {0, -1, GOLDEN}, {0, 1, GOLDEN}, {0, -1, -GOLDEN}, {0, 1, -GOLDEN},
                                             {GOLDEN, 0, -1}, {GOLDEN, 0, 1}, {-GOLDEN, 0, -1}, {-GOLDEN, 0, 1}};

static const uint8_t icosahedron_faces[20][3] = {{0, 11, 5}, {0, 5, 1},  {0, 1, 7},   {0, 7, 10}, {0, 10, 11},
                                                 {1, 5, 9},  {5, 11, 4}, {11, 10, 2}, {10, 7, 6}, {7, 1, 8},
                                                 {3, 9, 4},  {3, 4, 2},  {3, 2, 6},   {3, 6, 8},  {3, 8, 9},
                                                 {4, 9, 5},  {2, 4, 11}, {6, 2, 10},  {8, 6, 7},  {9, 8, 1}};

typedef struct globe {
    sculpture *sculpture;
    table known;
    double radius;
    uint32_t steps; /* along an edge of the icosahedron */
} globe;

static bool globe_vertex(globe *globe, const uint8_t face[3], uint32_t i, uint32_t j, uint32_t *vertex) {
    uint32_t weights[3] = {globe->steps - i - j, i, j};
    uint64_t key = 0;
    vec3 sum = {0, 0, 0};
    for (int k = 0; k < 3; k++) {
        if (weights[k] > 0) key += hash_integer(0, (uint64_t)face[k] << 32 | weights[k]);
        sum = vec3_add_scaled(sum, icosahedron_corners[face[k]], weights[k]);
    }
    double length = vec3_length(sum);
    vec3 unit = {sum.x / length, sum.y / length, sum.z / length};
    return vertex_of(globe->sculpture, &globe->known, key, vec3_scale(unit, globe->radius), vertex);
}

/* A divided icosahedron has no poles to pinch under noise, and holds more volume for its triangles. */
bool primitive_sphere(sculpture *sculpture, double radius, uint32_t segments) {
    globe globe = {.sculpture = sculpture, .radius = radius, .steps = (segments + 2) / 4};
    for (size_t f = 0; f < COUNT_OF(icosahedron_faces); f++) {
        const uint8_t *face = icosahedron_faces[f];
        for (uint32_t i = 0; i < globe.steps; i++) {
            for (uint32_t j = 0; i + j < globe.steps; j++) {
                uint32_t a, b, c, d;
                TRY(globe_vertex(&globe, face, i, j, &a) && globe_vertex(&globe, face, i + 1, j, &b) &&
                    globe_vertex(&globe, face, i, j + 1, &c) && sculpture_add_triangle(sculpture, a, b, c, 0));
                if (i + j + 1 == globe.steps) continue;
                TRY(globe_vertex(&globe, face, i + 1, j + 1, &d) && sculpture_add_triangle(sculpture, b, d, c, 0));
            }
        }
    }
    return true;
}

/* A grid over each side of the box, with `steps` lines in each rounded border and none between those. */
typedef struct crate {
    sculpture *sculpture;
    table known;
    vec3 core; /* half the size, less the rounding */
    double round;
    uint32_t steps, last; /* the index of the last line */
} crate;

static bool crate_vertex(crate *crate, const uint32_t lines[3], uint32_t *vertex) {
    double place[3], way[3];
    for (int axis = 0; axis < 3; axis++) {
        bool is_high = lines[axis] > crate->steps;
        uint32_t step = is_high ? lines[axis] - crate->steps - 1 : crate->steps - lines[axis];
        vec3 lean = on_circle(step, 8 * (crate->steps > 0 ? crate->steps : 1));
        place[axis] = (is_high ? 1 : -1) * vec3_axis(crate->core, axis);
        way[axis] = (is_high ? 1 : -1) * lean.y / lean.x;
    }
    vec3 position = vec3_add_scaled(vec3_from_doubles(place), vec3_normalize(vec3_from_doubles(way)), crate->round);
    return vertex_of(crate->sculpture, &crate->known, (uint64_t)lines[0] << 32 | lines[1] << 16 | lines[2],
                     position, vertex);
}

static bool crate_cell(crate *crate, int axis, bool is_high, uint32_t i, uint32_t j) {
    uint32_t vertices[4], lines[3];
    for (uint32_t k = 0; k < 4; k++) {
        lines[axis] = is_high ? crate->last : 0;
        lines[(axis + 1) % 3] = i + (k == 1 || k == 2), lines[(axis + 2) % 3] = j + (k >= 2);
        TRY(crate_vertex(crate, lines, &vertices[is_high ? k : 3 - k]));
    }
    return add_quad(crate->sculpture, vertices[0], vertices[1], vertices[2], vertices[3]);
}

bool primitive_box(sculpture *sculpture, vec3 size, double round, uint32_t segments) {
    /* A strip of each side stays flat, so that no two lines of the grid fall together. */
    round = lesser(round, 0.49 * lesser(size.x, lesser(size.y, size.z)));
    uint32_t steps = round > 0 ? (segments + 7) / 8 : 0;
    crate crate = {.sculpture = sculpture,
                   .core = {size.x / 2 - round, size.y / 2 - round, size.z / 2 - round},
                   .round = round,
                   .steps = steps,
                   .last = 2 * steps + 1};
    for (int side = 0; side < 6; side++)
        for (uint32_t i = 0; i < crate.last; i++)
            for (uint32_t j = 0; j < crate.last; j++) TRY(crate_cell(&crate, side / 2, side % 2, i, j));
    return true;
}
