/* Verifies the level's pieces against their entries, without the pattern that placed them. */
#include "generators/terrain/scatter/scatter.h"
#include "generators/terrain/scatter/things.h"

#include "base/text.h"
#include "geometry/grid.h"

#include <string.h>

#define TOLERANCE 1e-6 /* metres */

enum { MOST_FAULTS = 20 };

typedef struct inspector {
    site site;
    report *report;
    thing_list things; /* so far; `is_pinned` marks those that were placed by hand */
    grid grid;
    size_t faults;
} inspector;

#define fault(inspector, rule, piece, ...)                                                                         \
    ((inspector)->faults++, report_fault((inspector)->report, rule, (piece)->id,                                   \
                                         vec3_from_doubles((piece)->transform.position), __VA_ARGS__))

static bool check_contact(inspector *inspector, const mw_piece *piece, const thing *thing) {
    const site *site = &inspector->site;
    if (!area_holds(land_area(&site->land), thing->x, thing->z))
        return fault(inspector, "ground", piece, "%s is off the land", piece->id);
    double gap = piece->transform.position[1] + site->land.terrain->species[thing->entry].options->sink -
                 field_height(site->field, thing->x, thing->z);
    return fabs(gap) <= TOLERANCE || fault(inspector, "ground", piece, "%s is %s m too %s for the ground",
                                           piece->id, number_rounded(fabs(gap)).text, gap > 0 ? "high" : "low");
}

static bool check_rules(inspector *inspector, const mw_piece *piece, const thing *thing) {
    const site *site = &inspector->site;
    const species *species = &site->land.terrain->species[thing->entry];
    range scale = species->options->scale;
    const char *broken;
    TRY(site_judge(site, thing, &broken));
    if (!broken && site_weight(&site->land, thing->entry, thing->x, thing->z) == 0) broken = "density";
    if (!broken && (thing->scale < scale.low || thing->scale > scale.high)) broken = "scale";
    return !broken || fault(inspector, "scatter", piece, "%s breaks the \"%s\" of its entry, %s", piece->id, broken,
                            species->name);
}

/* Two things that were both placed by hand may stand as near as their designer likes. */
static bool check_spacing(inspector *inspector, const mw_piece *piece, const thing *thing) {
    const species *all = inspector->site.land.terrain->species, *own = &all[thing->entry];
    grid *grid = &inspector->grid;
    double reach = greater(greater(own->options->spacing / 2, own->options->apart), own->radius * thing->scale);
    box3 box = box_about(thing->x, thing->z, reach);
    grid_search(grid, box);
    for (size_t i = 0; i < grid->found.count; i++) {
        const struct thing *other = &inspector->things.items[grid->found.items[i]];
        if ((thing->is_pinned && other->is_pinned) || !things_are_too_near(all, thing, other)) continue;
        TRY(fault(inspector, "spacing", piece, "%s is %s m from %s, and must be %s m from it", piece->id,
                  number_rounded(vec3_length((vec3){thing->x - other->x, 0, thing->z - other->z})).text,
                  other->id.text, number_rounded(things_distance_needed(all, thing, other)).text));
        break;
    }
    return grid_add(grid, box) && LIST_PUSH(inspector->site.arena, inspector->things, *thing);
}

static bool check_piece(inspector *inspector, const mw_piece *piece) {
    const mw_value *entry = mw_value_find(piece->properties, piece->property_count, "entry"),
                   *placed = mw_value_find(piece->properties, piece->property_count, "placed");
    if (strcmp(piece->kind, "prop") != 0 || !entry || !placed) return true;
    const mw_transform *at = &piece->transform;
    thing thing = {.x = at->position[0],
                   .z = at->position[2],
                   .scale = at->scale[0],
                   .entry = (uint32_t)entry->number,
                   .is_pinned = placed->number > 0};
    text_append(thing.id.text, sizeof thing.id.text, "%s", piece->id);
    return check_contact(inspector, piece, &thing) && (thing.is_pinned || check_rules(inspector, piece, &thing)) &&
           check_spacing(inspector, piece, &thing);
}

static bool note_counts(const inspector *inspector) {
    const land *land = &inspector->site.land;
    size_t counts[MOST_SCATTER_ENTRIES] = {0};
    for (size_t i = 0; i < inspector->things.count; i++) counts[inspector->things.items[i].entry]++;
    for (size_t i = 0; i < species_count(land); i++)
        if (counts[i] == 0 && land->terrain->species[i].is_scattered && !land->options->is_unbounded)
            TRY(report_warning(inspector->report, "scatter",
                               "entry %zu, %s, has no things; loosen its rules, or list it earlier", i,
                               land->terrain->species[i].name));
    return report_note(inspector->report, "scatter",
                       "all %zu things stand on the ground, at their distances and where their rules allow",
                       inspector->things.count);
}

bool scatter_check(const level *level, report *report) {
    workspace workspace = {.arena = arena_make(report->arena.context)};
    land land = land_of(level);
    double cell = INFINITY;
    if (species_count(&land) == 0) return true;
    for (size_t i = 0; i < species_count(&land); i++)
        cell = lesser(cell, 4 * land.terrain->species[i].options->spacing);
    inspector inspector = {{land, level->model.height_field, &workspace, &workspace.arena, NULL},
                           report,
                           .grid = grid_make(&workspace.arena, cell)};
    bool is_checked = site_open(&inspector.site);
    for (size_t i = 0; is_checked && i < level->model.piece_count && inspector.faults < MOST_FAULTS; i++)
        is_checked = check_piece(&inspector, &level->model.pieces[i]);
    is_checked = is_checked && (inspector.faults > 0 || note_counts(&inspector));
    arena_free(&workspace.arena);
    return is_checked;
}
