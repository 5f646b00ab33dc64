/* A boolean leaves a vertex wherever an edge crossed a face, also in the middle of a straight seam. Later nodes may
 * bend the seam there, but in a finished shape such a vertex costs triangles and shades its facet flat. */
#include "generators/shape/forms.h"

#include "geometry/solid/surface.h"

enum { MOST_ROUNDS = 4, LARGEST_FAN = 32 };

/* Of the solid's size: how far the surface may move, and the least height of a new triangle. */
#define FLATNESS 2e-6
#define THINNEST 1e-4

/* Whether the surface and the borders of its paints stay where they are if the side's start moves to its end. */
static bool is_needless(surface *mesh, uint32_t side, double size) {
    vec3 from = surface_point(mesh, side), to = surface_point(mesh, side_next(side)),
         along = surface_along(mesh, side);
    uint32_t last = side_next(mesh->twins.items[side]), count = 0;
    for (uint32_t at = surface_turn(mesh, side); at != side; at = surface_turn(mesh, at)) {
        vec3 b = surface_point(mesh, side_next(at)), c = surface_point(mesh, side_previous(at));
        bool is_border = mesh->paints.items[at / 3] != mesh->paints.items[mesh->twins.items[at] / 3];
        TRY(++count < LARGEST_FAN);
        TRY(!is_border ||
            vec3_length(vec3_cross(along, vec3_subtract(b, from))) <= FLATNESS * size * vec3_distance(b, to));
        if (at == last) continue;
        vec3 up = vec3_normalize(surface_normal(mesh, at)),
             after = vec3_cross(vec3_subtract(b, to), vec3_subtract(c, b));
        double longest = greater(vec3_distance(b, c), greater(vec3_distance(b, to), vec3_distance(c, to)));
        TRY(fabs(vec3_dot(up, along)) <= FLATNESS * size && vec3_dot(up, after) > THINNEST * size * longest);
    }
    return surface_can_collapse(mesh, side);
}

static bool remove_vertex(surface *mesh, uint32_t vertex, const bool *is_inner, double size) {
    uint32_t side = mesh->leaving.items[vertex];
    do {
        if (is_inner[surface_end(mesh, side)] && is_needless(mesh, side, size)) {
            surface_collapse(mesh, side);
            return true;
        }
    } while ((side = surface_turn(mesh, side)) != mesh->leaving.items[vertex]);
    return false;
}

bool solid_prune(arena *arena, const solid *input, solid *result) {
    double size = vec3_length(box3_size(solid_bounds(input)));
    surface mesh;
    bool *is_inner, has_changed = true;
    TRY(surface_make(arena, input, &mesh) && ALLOCATE(arena, is_inner, input->vertex_count) &&
        vertices_find_inner(arena->context, input, mesh.twins.items, is_inner));
    for (int round = 0; round < MOST_ROUNDS && has_changed; round++) {
        has_changed = false;
        for (uint32_t vertex = 0; vertex < input->vertex_count; vertex++)
            if (is_inner[vertex] && remove_vertex(&mesh, vertex, is_inner, size))
                is_inner[vertex] = false, has_changed = true;
    }
    return surface_to_solid(arena, &mesh, result);
}
