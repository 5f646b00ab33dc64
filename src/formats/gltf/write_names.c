#include "formats/gltf/write_names.h"

#include "base/maths.h"
#include "base/text.h"
#include "formats/export.h"

#include <string.h>

/* Of a hull's vertices times its triangles. A larger mesh is no simple collider, and is not tested. */
enum { MOST_HULL_TESTS = 1 << 22 };

/* ---- Godot ---- */

/* Godot looks for its suffixes behind any final digits and underscores. */
static bool ends_in_godot_suffix(const char *name) {
    static const char *const suffixes[] = {"noimp", "col", "convcol", "colonly", "convcolonly", "navmesh",
                                           "rigid", "occ", "occonly", "vehicle", "wheel"};
    size_t end = strlen(name);
    while (end > 0 && strchr("0123456789_", name[end - 1])) end--;
    size_t start = end;
    while (start > 0 && !strchr("-_", name[start - 1])) start--;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (strlen(suffixes[i]) == end - start && text_starts_loosely(name + start, suffixes[i])) return true;
    return false;
}

/* A name that happens to end as "cart_wheel" does would make Godot change the node. */
static const char *inert_in_godot(arena *arena, char *name) {
    return export_plain_name(name) && ends_in_godot_suffix(name) ? text_format(arena, "%s_mesh", name) : name;
}

static const char *godot_suffix(const gltf_layout *layout, const mw_piece *piece) {
    if (layout_piece_mesh(layout, piece) < 0) return NULL;
    if (strcmp(piece->kind, "navmesh") == 0) return "-navmesh";
    if (strcmp(piece->kind, "collider") == 0) return "-colonly";
    bool is_own_collider = strcmp(piece->kind, "terrain") == 0 && piece->collider < 0;
    return is_own_collider && (layout->level->parts & MW_PART_COLLIDERS) ? "-col" : NULL;
}

/* ---- Unreal ---- */

static vec3 corner_of(const mw_primitive *primitive, size_t index) {
    return vec3_from_floats(primitive->positions + 3 * (size_t)primitive->indices[index]);
}

static uint64_t hash_point(uint64_t hash, vec3 point) {
    return hash_number(hash_number(hash_number(hash, point.x + 0.0), point.y + 0.0), point.z + 0.0);
}

static bool lies_behind(const mw_mesh *mesh, vec3 point, vec3 normal) {
    const double tolerance = 1e-3;
    for (const mw_primitive *each = mesh->primitives; each < mesh->primitives + mesh->primitive_count; each++)
        for (size_t i = 0; i < each->vertex_count; i++)
            TRY(vec3_dot(vec3_subtract(vec3_from_floats(each->positions + 3 * i), point), normal) <= tolerance);
    return true;
}

/* Whether the mesh is its own convex hull. It must be closed too, or the hull of a tube would plug it. */
static bool is_hull(const mw_mesh *mesh) {
    const mw_primitive *first = mesh->primitives, *end = first + mesh->primitive_count;
    uint64_t vertices = 0, triangles = 0, unpaired_edges = 0;
    for (const mw_primitive *each = first; each < end; each++) {
        TRY(each->topology == MW_TRIANGLES);
        vertices += each->vertex_count, triangles += each->index_count / 3;
    }
    TRY(vertices * triangles <= MOST_HULL_TESTS);
    for (const mw_primitive *each = first; each < end; each++) {
        for (size_t i = 0; i < each->index_count; i += 3) {
            vec3 corners[] = {corner_of(each, i), corner_of(each, i + 1), corner_of(each, i + 2)};
            vec3 normal = vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
            TRY(lies_behind(mesh, corners[0], vec3_normalize(normal)));
            for (size_t j = 0; j < 3; j++) {
                vec3 from = corners[j], to = corners[(j + 1) % 3];
                unpaired_edges += hash_point(hash_point(0, from), to) - hash_point(hash_point(0, to), from);
            }
        }
    }
    return unpaired_edges == 0;
}

/* Unreal gives a hull to a mesh and not to a node, so the two must only ever appear together. */
static bool find_unreal_hulls(gltf_layout *layout) {
    enum { UNSEEN = -2, SEVERAL = -1 };
    int32_t *partner;
    TRY(ALLOCATE_RAW(layout->arena, partner, layout->meshes.count));
    for (size_t i = 0; i < layout->meshes.count; i++) partner[i] = UNSEEN;
    for (size_t i = 0; i < layout->level->piece_count; i++) {
        const mw_piece *piece = &layout->level->pieces[i];
        int32_t pair[] = {layout_piece_mesh(layout, piece), layout_piece_collider(layout, piece)};
        for (size_t side = 0; side < 2; side++) {
            int32_t own = pair[side], other = pair[1 - side];
            if (own >= 0) partner[own] = partner[own] == UNSEEN || partner[own] == other ? other : SEVERAL;
        }
    }
    for (size_t i = 0; i < layout->meshes.count; i++) {
        layout_mesh *mesh = &layout->meshes.items[i];
        if (mesh->is_visible || partner[i] < 0 || partner[partner[i]] != (int32_t)i) continue;
        const layout_mesh *drawn = &layout->meshes.items[partner[i]];
        if (!drawn->is_visible || !is_hull(mesh->source)) continue;
        mesh->hull_of = drawn->name;
        mesh->name = text_format(layout->arena, "UCX_%s_00", drawn->name);
        TRY(mesh->name);
    }
    return true;
}

/* ---- Any engine ---- */

bool names_give_to_meshes(gltf_layout *layout) {
    arena *arena = layout->arena;
    for (size_t i = 0; i < layout->meshes.count; i++) {
        layout_mesh *mesh = &layout->meshes.items[i];
        const char *name = mesh->source->name ? mesh->source->name : "";
        if (layout->engine == MW_ENGINE_GODOT) name = inert_in_godot(arena, text_copy(arena, name));
        if (layout->engine == MW_ENGINE_UNREAL)
            name =
                export_plain_name(text_format(arena, "%s_%s_%zu", mesh->is_visible ? "SM" : "Collider", name, i));
        mesh->name = name;
        TRY(name);
    }
    return layout->engine != MW_ENGINE_UNREAL || find_unreal_hulls(layout);
}

const char *names_of_piece(const gltf_layout *layout, const mw_piece *piece) {
    char *name = export_piece_name(layout->arena, piece);
    if (layout->engine == MW_ENGINE_UNREAL) return export_plain_name(name);
    if (layout->engine != MW_ENGINE_GODOT || !name) return name;
    const char *suffix = godot_suffix(layout, piece);
    return suffix ? text_format(layout->arena, "%s%s", export_plain_name(name), suffix)
                  : inert_in_godot(layout->arena, name);
}

const char *names_of_collider(const gltf_layout *layout, const mw_piece *piece, size_t node) {
    arena *arena = layout->arena;
    const char *hull_of = layout->meshes.items[layout_piece_collider(layout, piece)].hull_of;
    if (hull_of) return text_format(arena, "UCX_%s_%zu", hull_of, node);
    char *name = export_piece_name(arena, piece);
    if (!name) return NULL;
    if (layout->engine == MW_ENGINE_GODOT)
        return text_format(arena, "%s_collider-colonly", export_plain_name(name));
    if (layout->engine == MW_ENGINE_UNREAL) return text_format(arena, "%s_collider", export_plain_name(name));
    return text_format(arena, "%s.collider", name);
}
