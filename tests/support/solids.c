#include "support/solids.h"

#include "geometry/topology.h"
#include "geometry/triangle.h"
#include "support/support.h"

#include <stdlib.h>

typedef struct draft {
    vec3 *positions;
    uint32_t *indices, *paints;
    size_t vertex_count, triangle_count;
} draft;

static draft draft_make(arena *arena, size_t vertex_count, size_t triangle_count) {
    draft made = {0};
    if (!ALLOCATE(arena, made.positions, vertex_count) || !ALLOCATE(arena, made.indices, 3 * triangle_count) ||
        !ALLOCATE(arena, made.paints, triangle_count))
        abort();
    return made;
}

static void add_triangle(draft *made, uint32_t a, uint32_t b, uint32_t c) {
    if (a == b || b == c || c == a) return;
    uint32_t *at = &made->indices[3 * made->triangle_count++];
    at[0] = a, at[1] = b, at[2] = c;
}

static solid finished(draft made) {
    return (solid){made.positions, made.vertex_count, made.indices, made.paints, made.triangle_count};
}

solid solids_box(arena *arena, vec3 low, vec3 high) {
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    draft made = draft_make(arena, 8, 12);
    for (int k = 0; k < 8; k++)
        made.positions[made.vertex_count++] =
            (vec3){k & 1 ? high.x : low.x, k & 2 ? high.y : low.y, k & 4 ? high.z : low.z};
    for (int k = 0; k < 6; k++) {
        add_triangle(&made, faces[k][0], faces[k][1], faces[k][2]);
        add_triangle(&made, faces[k][0], faces[k][2], faces[k][3]);
    }
    return finished(made);
}

/* The outline runs upward, with the radius as x. One that does not start on the axis is a loop. */
static solid lathe(arena *arena, const vec3 *outline, uint32_t count, uint32_t segments) {
    if (count == 0 || segments == 0) abort();
    draft made = draft_make(arena, count * segments, 2 * count * segments);
    uint32_t *numbers;
    assert_true(ALLOCATE(arena, numbers, count * segments));
    for (uint32_t i = 0; i < count * segments; i++) {
        vec3 at = outline[i / segments];
        double angle = 2 * PI * (i % segments) / segments;
        if (at.x != 0 || i % segments == 0)
            made.positions[made.vertex_count++] = (vec3){at.x * sine(angle), at.y, at.x * cosine(angle)};
        numbers[i] = (uint32_t)made.vertex_count - 1;
    }
    for (uint32_t row = 0; row < count - (outline[0].x == 0); row++) {
        const uint32_t *low = &numbers[row * segments], *high = &numbers[(row + 1) % count * segments];
        for (uint32_t k = 0; k < segments; k++) {
            add_triangle(&made, low[k], low[(k + 1) % segments], high[(k + 1) % segments]);
            add_triangle(&made, low[k], high[(k + 1) % segments], high[k]);
        }
    }
    return finished(made);
}

solid solids_sphere(arena *arena, double radius, uint32_t segments) {
    uint32_t rows = segments / 2;
    vec3 *outline;
    assert_true(ALLOCATE(arena, outline, rows + 1));
    for (uint32_t i = 0; i <= rows; i++)
        outline[i] = (vec3){i % rows ? radius * sine(PI * i / rows) : 0, -radius * cosine(PI * i / rows), 0};
    return lathe(arena, outline, rows + 1, segments);
}

solid solids_cylinder(arena *arena, double radius, double length, uint32_t segments) {
    vec3 outline[] = {{0, -length / 2, 0}, {radius, -length / 2, 0}, {radius, length / 2, 0}, {0, length / 2, 0}};
    return lathe(arena, outline, 4, segments);
}

solid solids_cone(arena *arena, double radius, double length, uint32_t segments) {
    vec3 outline[] = {{0, -length / 2, 0}, {radius, -length / 2, 0}, {0, length / 2, 0}};
    return lathe(arena, outline, 3, segments);
}

solid solids_torus(arena *arena, double radius, double thickness, uint32_t segments) {
    vec3 *outline;
    assert_true(ALLOCATE(arena, outline, segments));
    for (uint32_t i = 0; i < segments; i++) {
        double angle = 2 * PI * i / segments;
        outline[i] = (vec3){radius + thickness * cosine(angle), thickness * sine(angle), 0};
    }
    return lathe(arena, outline, segments, segments);
}

solid solids_placed(arena *arena, solid input, affine place) {
    vec3 *positions;
    assert_true(ALLOCATE(arena, positions, input.vertex_count));
    for (size_t i = 0; i < input.vertex_count; i++) positions[i] = affine_point(&place, input.positions[i]);
    input.positions = positions;
    return input;
}

solid solids_moved(arena *arena, solid input, vec3 by) {
    return solids_placed(arena, input, affine_rigid(by, QUAT_IDENTITY));
}

solid solids_painted(arena *arena, solid input, uint32_t paint) {
    uint32_t *paints;
    assert_true(ALLOCATE(arena, paints, input.triangle_count));
    for (size_t i = 0; i < input.triangle_count; i++) paints[i] = paint;
    input.paints = paints;
    return input;
}

solid solids_gathered(arena *arena, const solid *inputs, size_t count) {
    size_t vertex_count = 0, triangle_count = 0;
    for (size_t i = 0; i < count; i++)
        vertex_count += inputs[i].vertex_count, triangle_count += inputs[i].triangle_count;
    draft made = draft_make(arena, vertex_count, triangle_count);
    for (const solid *input = inputs; input < inputs + count; input++) {
        for (size_t i = 0; i < 3 * input->triangle_count; i++)
            made.indices[3 * made.triangle_count + i] = input->indices[i] + (uint32_t)made.vertex_count;
        for (size_t i = 0; i < input->triangle_count; i++) made.paints[made.triangle_count++] = input->paints[i];
        for (size_t i = 0; i < input->vertex_count; i++) made.positions[made.vertex_count++] = input->positions[i];
    }
    return finished(made);
}

double solids_painted_area(arena *arena, solid input, uint32_t paint) {
    double area = 0;
    for (size_t i = 0; i < input.triangle_count; i++) {
        solid one = {input.positions, input.vertex_count, &input.indices[3 * i], NULL, 1};
        if (input.paints[i] == paint) area += solids_facts(arena, one).area;
    }
    return area;
}

solid_facts solids_facts(arena *arena, solid input) {
    solid_facts facts;
    assert_true(solid_examine(arena->context, &input, &facts));
    return facts;
}

const char *solids_fault(arena *arena, solid input) {
    solid_facts facts = solids_facts(arena, input);
    if (!facts.is_closed) return "it is not closed";
    if (input.triangle_count == 0) return NULL;
    double tolerance = 1e-6 * vec3_length(box3_size(facts.bounds));
    vec3 *rounded;
    assert_true(ALLOCATE(arena, rounded, input.vertex_count));
    for (size_t i = 0; i < input.vertex_count; i++) {
        float values[3];
        vec3_to_floats(input.positions[i], values);
        rounded[i] = vec3_from_floats(values);
    }
    topology welding;
    assert_true(topology_find(arena, rounded, input.vertex_count, NULL, 0, tolerance, &welding));
    for (size_t i = 0; i < input.vertex_count; i++)
        if (welding.welded[i] != i) return "two vertices would be welded";
    for (size_t i = 0; i < input.triangle_count; i++) {
        const uint32_t *at = &input.indices[3 * i];
        triangle face = {{rounded[at[0]], rounded[at[1]], rounded[at[2]]}};
        for (int k = 0; k < 3; k++)
            if (vec3_length(triangle_normal(&face)) <=
                0.1 * tolerance * vec3_distance(face.at[k], face.at[(k + 1) % 3]))
                return "a triangle has no area";
    }
    return NULL;
}
