/* Triangle meshes with shared vertices, and the operations that need to know which triangles are neighbours.
 *
 * No operation changes its input. Each puts its result in the arena, frees its own scratch memory, and gives the
 * same bits on every machine. */
#ifndef GEOMETRY_SOLID_H
#define GEOMETRY_SOLID_H

#include "base/arena.h"
#include "base/maths.h"

typedef struct solid {
    const vec3 *positions;
    size_t vertex_count;
    const uint32_t *indices; /* three a triangle, counter-clockwise from outside */
    const uint32_t *paints;  /* one a triangle: the caller's own number, which the pieces of a triangle inherit */
    size_t triangle_count;
} solid;

typedef struct solid_facts {
    bool is_closed;    /* each edge has two triangles that run opposite ways, and each vertex one fan of them */
    size_t part_count; /* connected surfaces */
    double volume, area;
    box3 bounds;
} solid_facts;

bool solid_examine(context *context, const solid *solid, solid_facts *facts);

typedef enum solid_operation { SOLID_UNION, SOLID_DIFFERENCE, SOLID_INTERSECTION } solid_operation;

/* The first input with, less, or within all the others. Each is closed, but its parts may overlap one another, as
 * the copies of a ring do. The result is closed, also where inputs touch or share a plane, and stays so when its
 * positions are rounded to floats and equal ones are welded. It may be empty, and it loses detail finer than about
 * 1e-5 of its size. Where a union has faces in one plane, the later input's paint shows. Fails with MW_ERROR_LIMIT
 * rather than make more than `most_triangles`. */
bool solid_combine(arena *arena, solid_operation operation, const solid *inputs, size_t count,
                   size_t most_triangles, solid *result);

/* Makes a closed solid as fit for rounding and welding as the results of solid_combine are, which slicing,
 * squeezing or subdividing may have undone. Detail finer than about 0.04 mm is lost, but none above 1e-4 of the
 * size, and any below 4e-6 of it. An open one is just copied. */
bool solid_tidy(arena *arena, const solid *input, solid *result);

/* One level of Loop subdivision, which makes four triangles of each. */
bool solid_subdivide(arena *arena, const solid *input, solid *result);

/* Splits edges until none is longer, without moving the surface, so that it can be bent. */
bool solid_refine(arena *arena, const solid *input, double longest_edge, size_t most_triangles, solid *result);

/* Evens out bumps with little loss of volume. `strength` is from 0 to 1. */
bool solid_smooth(arena *arena, const solid *input, uint32_t passes, double strength, solid *result);

/* Collapses edges until about `triangle_count` are left. A closed solid stays closed, and paints keep their
 * borders. */
bool solid_simplify(arena *arena, const solid *input, size_t triangle_count, solid *result);

/* Collapses shorter edges, where that hardly moves the surface. A third of the triangles or more are left. */
bool solid_even_out(arena *arena, const solid *input, double shortest_edge, solid *result);

#endif
