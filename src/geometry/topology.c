#include "geometry/topology.h"

#include "base/hash.h"

uint32_t sets_find(uint32_t *sets, uint32_t member) {
    while (sets[member] != member) member = sets[member] = sets[sets[member]];
    return member;
}

void sets_join(uint32_t *sets, uint32_t a, uint32_t b) {
    a = sets_find(sets, a), b = sets_find(sets, b);
    sets[a > b ? a : b] = a > b ? b : a;
}

static uint64_t cell_key(vec3 point, double size) {
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) key = hash_number(key, floor(vec3_axis(point, axis) / size) + 0.0);
    return key;
}

/* Cells are wider than the box round a point, so its corners reach all that may hold its twin. Were they just as
 * wide, rounding could put the corners on both sides of the point's own cell. */
static bool weld(arena *scratch, const vec3 *points, size_t count, double tolerance, uint32_t *welded) {
    table cells = {0};
    uint32_t *next;
    TRY(ALLOCATE(scratch, next, count));
    for (uint32_t i = 0; i < count; i++) {
        box3 near = box3_grown((box3){points[i], points[i]}, tolerance);
        welded[i] = i;
        for (int k = 0; k < 8 && welded[i] == i; k++) {
            vec3 corner = {k & 1 ? near.high.x : near.low.x, k & 2 ? near.high.y : near.low.y,
                           k & 4 ? near.high.z : near.low.z};
            for (uint32_t j = table_get(&cells, cell_key(corner, 4 * tolerance)); j != TABLE_NONE; j = next[j])
                if (box3_contains(near, (box3){points[j], points[j]})) welded[i] = j;
        }
        if (welded[i] != i) continue;
        uint64_t key = cell_key(points[i], 4 * tolerance);
        next[i] = table_get(&cells, key);
        TRY(table_set(scratch, &cells, key, i));
    }
    return true;
}

static uint64_t edge_key(mesh_edge edge) {
    return edge.from < edge.to ? (uint64_t)edge.from << 32 | edge.to : (uint64_t)edge.to << 32 | edge.from;
}

/* False for a triangle that welding has collapsed. */
static bool welded_edge(const topology *topology, const corners *triangles, size_t index, mesh_edge *edge) {
    const uint32_t *at = triangles[index / 3].at, *welded = topology->welded;
    uint32_t third = welded[at[(index + 2) % 3]];
    *edge = (mesh_edge){welded[at[index % 3]], welded[at[(index + 1) % 3]]};
    return edge->from != edge->to && third != edge->from && third != edge->to;
}

static bool connect(arena *arena, struct arena *scratch, const corners *triangles, size_t count,
                    topology *topology) {
    table uses = {0};
    mesh_edge edge;
    for (size_t i = 0; i < 3 * count; i++) {
        if (!welded_edge(topology, triangles, i, &edge)) continue;
        sets_join(topology->components, edge.from, edge.to);
        TRY(table_set(scratch, &uses, edge_key(edge), table_get(&uses, edge_key(edge)) == TABLE_NONE ? 1 : 2));
    }
    for (size_t i = 0; i < 3 * count; i++)
        if (welded_edge(topology, triangles, i, &edge) && table_get(&uses, edge_key(edge)) == 1)
            TRY(LIST_PUSH(arena, topology->open_edges, edge));
    return true;
}

bool topology_find(arena *arena, const vec3 *points, size_t point_count, const corners *triangles,
                   size_t triangle_count, double tolerance, topology *topology) {
    *topology = (struct topology){0};
    TRY(ALLOCATE(arena, topology->welded, point_count) && ALLOCATE(arena, topology->components, point_count));
    struct arena scratch = arena_make(arena->context);
    bool is_done = weld(&scratch, points, point_count, tolerance, topology->welded);
    if (is_done) memcpy(topology->components, topology->welded, point_count * sizeof(uint32_t));
    is_done = is_done && connect(arena, &scratch, triangles, triangle_count, topology);
    for (uint32_t i = 0; is_done && i < point_count; i++)
        topology->components[i] = sets_find(topology->components, i);
    arena_free(&scratch);
    return is_done;
}
