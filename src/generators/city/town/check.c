/* Judges the town by what was built: a building is the oriented box round its mesh, and a road is its triangles. */
#include "generators/city/town/town.h"

#include "base/text.h"
#include "generators/city/town/footprint.h"
#include "generators/terrain/build.h"
#include "level/level.h"

#include <string.h>

#define FRONT_YARD 12.0 /* the furthest that a building stands from its street */
#define TOLERANCE 0.02

enum { MOST_FAULTS = 20 };

typedef struct suspect {
    const mw_piece *piece;
    bool has_street, is_reported;
} suspect;

typedef struct inspector {
    const mw_level *level;
    report *report;
    arena *scratch;
    footprint_set boxes, yards; /* of the same suspects */
    LIST(suspect) suspects;
    box3 *bounds; /* of each mesh, once it is needed */
    size_t faults;
} inspector;

#define FAULT(inspector, ...)                                                                                      \
    ((inspector)->faults++ >= MOST_FAULTS || report_fault((inspector)->report, __VA_ARGS__))

static bool is_kind(const mw_piece *piece, const char *kind) {
    return piece->mesh >= 0 && strcmp(piece->kind, kind) == 0;
}

static bool check_footing(inspector *inspector, const mw_piece *piece, const footprint *box) {
    const mw_height_field *field = inspector->level->height_field;
    for (int i = 0; field && field->heights && i < 4; i++) {
        vec3 corner = box->corners[i];
        double ground = field_height(field, corner.x, corner.z);
        if (field->sea_level > 0 && corner.y < field->sea_level)
            return FAULT(inspector, "buildings", piece->id, corner, "%s stands in the water", piece->id);
        if (ground > corner.y + TOLERANCE)
            return FAULT(inspector, "buildings", piece->id, corner, "%s is buried %s m deep", piece->id,
                         number_rounded(ground - corner.y).text);
    }
    return true;
}

/* A model that was turned is boxed square to its street, as its lot is. */
static bool add_building(inspector *inspector, const mw_piece *piece) {
    affine turn =
        affine_rigid((vec3){0, 0, 0}, quat_from_vector((vec3){0, piece_number(piece, "turn") * DEGREE, 0}));
    affine placement = transform_to_affine(&piece->transform), back = affine_inverse_rigid(&turn);
    box3 *bounds = &inspector->bounds[piece->mesh];
    if (bounds->low.x == bounds->high.x) *bounds = mesh_bounds(&inspector->level->meshes[piece->mesh], &turn);
    placement = affine_multiply(&placement, &back);
    vec3 gate = {box3_centre(*bounds).x, 0, bounds->high.z};
    footprint box = footprint_of_box(&placement, *bounds),
              yard = footprint_of_box(&placement,
                                      (box3){{gate.x - 1, 0, gate.z}, {gate.x + 1, 0, gate.z + FRONT_YARD}});
    int64_t other = footprint_set_find(&inspector->boxes, &box);
    if (other >= 0)
        TRY(FAULT(inspector, "buildings", piece->id, placement.origin, "%s touches the building %s", piece->id,
                  inspector->suspects.items[other].piece->id));
    return check_footing(inspector, piece, &box) && footprint_set_add(&inspector->boxes, &box) &&
           footprint_set_add(&inspector->yards, &yard) &&
           LIST_PUSH(inspector->scratch, inspector->suspects, (suspect){.piece = piece});
}

/* The grids' searches are those of the whole road. */
static bool check_triangle(inspector *inspector, const mw_piece *road, const footprint *triangle) {
    box3 bounds = footprint_bounds(triangle);
    for (int pass = 0; pass < 2; pass++) {
        const footprint_set *set = pass ? &inspector->yards : &inspector->boxes;
        for (size_t i = 0; i < set->grid.found.count; i++) {
            uint32_t index = set->grid.found.items[i];
            suspect *suspect = &inspector->suspects.items[index];
            bool *is_settled = pass ? &suspect->has_street : &suspect->is_reported;
            if (*is_settled || !box3_overlaps(bounds, set->grid.items.items[index].box) ||
                !footprints_touch(&set->shapes.items[index], triangle))
                continue;
            *is_settled = true;
            if (pass == 0)
                TRY(FAULT(inspector, "buildings", suspect->piece->id, triangle->corners[0],
                          "%s touches the road %s", suspect->piece->id, road->id));
        }
    }
    return true;
}

static bool check_road(inspector *inspector, const mw_piece *road) {
    const mw_mesh *mesh = &inspector->level->meshes[road->mesh];
    const mw_height_field *field = inspector->level->height_field;
    affine placement = transform_to_affine(&road->transform);
    box3 bounds = mesh_bounds(mesh, &placement);
    bool is_in_the_open = field && field->heights && piece_number(road, "tunnel") == 0;
    bounds.low.y = bounds.high.y = 0;
    grid_search(&inspector->boxes.grid, bounds), grid_search(&inspector->yards.grid, bounds);
    for (const mw_primitive *part = mesh->primitives; part < mesh->primitives + mesh->primitive_count; part++) {
        for (const uint32_t *index = part->indices; index < part->indices + part->index_count; index += 3) {
            footprint triangle;
            if (part->normals && part->normals[3 * (size_t)index[0] + 1] < 0.5f) continue;
            for (int i = 0; i < 3; i++)
                triangle.corners[i] =
                    affine_point(&placement, vec3_from_floats(part->positions + 3 * (size_t)index[i]));
            triangle.corners[3] = triangle.corners[2];
            TRY(check_triangle(inspector, road, &triangle));
            vec3 middle =
                vec3_mix(vec3_mix(triangle.corners[0], triangle.corners[1], 0.5), triangle.corners[2], 1.0 / 3);
            if (!is_in_the_open || field_height(field, middle.x, middle.z) <= middle.y + TOLERANCE) continue;
            is_in_the_open = false;
            TRY(FAULT(inspector, "ground", road->id, middle, "the ground comes up through the road %s", road->id));
        }
    }
    return true;
}

/* A building that an edit has left without its street is no fault, as the edit promised to keep it. */
static bool check_fronts(inspector *inspector) {
    for (size_t i = 0; i < inspector->suspects.count; i++) {
        const mw_piece *piece = inspector->suspects.items[i].piece;
        if (!inspector->suspects.items[i].has_street && piece_number(piece, "stranded") == 0)
            TRY(FAULT(inspector, "buildings", piece->id, vec3_from_doubles(piece->transform.position),
                      "%s faces no street within %d m", piece->id, (int)FRONT_YARD));
    }
    return true;
}

static bool inspect(inspector *inspector) {
    const mw_level *level = inspector->level;
    TRY(ALLOCATE(inspector->scratch, inspector->bounds, level->mesh_count));
    for (size_t i = 0; i < level->piece_count; i++)
        if (is_kind(&level->pieces[i], "building")) TRY(add_building(inspector, &level->pieces[i]));
    for (size_t i = 0; i < level->piece_count; i++) {
        if (i % 4096 == 0)
            TRY(progress(inspector->scratch->context, "checking the town", (double)i / (double)level->piece_count));
        if (is_kind(&level->pieces[i], "road")) TRY(check_road(inspector, &level->pieces[i]));
    }
    TRY(check_fronts(inspector));
    return inspector->faults > 0 ||
           report_note(inspector->report, "buildings", "%zu buildings touch no road, sidewalk or other building",
                       inspector->suspects.count);
}

bool town_check(const mw_level *level, report *report) {
    arena scratch = arena_make(report->arena.context);
    inspector inspector = {.level = level,
                           .report = report,
                           .scratch = &scratch,
                           .boxes = footprint_set_make(&scratch),
                           .yards = footprint_set_make(&scratch)};
    bool is_checked = inspect(&inspector);
    arena_free(&scratch);
    return is_checked;
}
