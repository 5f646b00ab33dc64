/* Edits of things. One that is pinned, moved, swapped or rerolled becomes a placed thing with the same id. */
#include "generators/terrain/scatter/scatter.h"
#include "generators/terrain/scatter/things.h"

#include "base/text.h"

#include <string.h>

typedef struct editor {
    const edit *edit;
    arena *arena; /* the edited level's */
    context *context;
    scatter_plan *plan;
    site site;
} editor;

/* The entry of that name, or else their count. "chest" also names chest.gltf.glb. */
static uint32_t entry_named(const terrain *terrain, const char *name) {
    uint32_t entry = 0;
    for (size_t length = strlen(name); entry < terrain->options->scatter.count; entry++) {
        const char *own = terrain->species[entry].name;
        if (text_starts_loosely(own, name) && (own[length] == '\0' || own[length] == '.')) break;
    }
    return entry;
}

/* A placed thing stays with its model when a setting moves the entries about. */
static bool carry_thing(level *edited, const level *old, thing *thing) {
    land now = land_of(edited);
    const char *name = land_of(old).terrain->species[thing->entry].name;
    size_t count = now.options->scatter.count;
    if (thing->entry >= count || strcmp(now.terrain->species[thing->entry].name, name) != 0)
        thing->entry = entry_named(now.terrain, name);
    if (thing->entry == count)
        return fail(edited->arena.context, MW_ERROR_RULES,
                    "%s was placed by hand, and no entry would have its model, %s. Swap or remove it first.",
                    thing->id.text, name);
    return area_holds(land_area(&now), thing->x, thing->z) ||
           fail(edited->arena.context, MW_ERROR_RULES,
                "%s was placed by hand, and would be off the land. Move or remove it first.", thing->id.text);
}

bool scatter_carry_over(level *edited, const level *old, terrain_plan *plan) {
    const scatter_plan *from = &land_of(old).plan->things;
    scatter_plan *to = &plan->things;
    arena *arena = &edited->arena;
    to->added = from->added;
    for (size_t i = 0; i < from->placed.count; i++)
        TRY(LIST_PUSH(arena, to->placed, from->placed.items[i]) && carry_thing(edited, old, &to->placed.items[i]));
    for (size_t i = 0; i < from->removed.count; i++) TRY(LIST_PUSH(arena, to->removed, from->removed.items[i]));
    for (size_t i = 0; i < from->clearings.count; i++)
        TRY(LIST_PUSH(arena, to->clearings, from->clearings.items[i]));
    return true;
}

static void drop_placed(scatter_plan *plan, area area, bool even_if_pinned) {
    size_t kept = 0;
    for (size_t i = 0; i < plan->placed.count; i++) {
        const thing *thing = &plan->placed.items[i];
        if (!area_holds(area, thing->x, thing->z) || (thing->is_pinned && !even_if_pinned))
            plan->placed.items[kept++] = *thing;
    }
    plan->placed.count = kept;
}

/* Cuts a hole in the patches from `first` on. Each that it meets gives way to the strips round the hole. */
static bool cut_hole(arena *arena, terrain_plan *plan, size_t first, area hole) {
    for (size_t i = plan->patches.count; i-- > first;) {
        patch whole = plan->patches.items[i];
        area all = whole.area, cut = area_common(all, hole);
        if (!area_overlaps(all, hole)) continue;
        const area strips[] = {{all.x0, all.z0, all.x1, cut.z0},
                               {all.x0, cut.z1, all.x1, all.z1},
                               {all.x0, cut.z0, cut.x0, cut.z1},
                               {cut.x1, cut.z0, all.x1, cut.z1}};
        plan->patches.items[i] = plan->patches.items[--plan->patches.count];
        for (size_t s = 0; s < COUNT_OF(strips); s++)
            if (strips[s].x0 < strips[s].x1 && strips[s].z0 < strips[s].z1)
                TRY(LIST_PUSH(arena, plan->patches, (patch){strips[s], whole.seed}));
    }
    return true;
}

/* A chunk's neighbours know nothing of the reroll, so it stops short of them as it does of pinned ground. */
bool scatter_reroll(level *edited, terrain_plan *plan, area area, uint64_t seed) {
    land land = land_of(edited);
    double reach = land.terrain->scatter_reach;
    size_t first = plan->patches.count;
    if (land.options->is_unbounded) area = area_common(area, area_grown(land_area(&land), -reach, -reach));
    if (area.x0 > area.x1 || area.z0 > area.z1) return true;
    TRY(LIST_PUSH(&edited->arena, plan->patches, (patch){area, seed}));
    for (size_t i = 0; i < plan->pinned_areas.count; i++)
        TRY(cut_hole(&edited->arena, plan, first, area_grown(plan->pinned_areas.items[i], reach, reach)));
    for (size_t i = first; i < plan->patches.count; i++)
        drop_placed(&plan->things, plan->patches.items[i].area, false);
    return true;
}

static bool things_about(const editor *editor, double x, double z, double reach, thing_list *things) {
    area area = area_grown((struct area){x, z, x, z}, reach, reach);
    return things_afford(&editor->site, area) && things_find(&editor->site, area, things);
}

/* A chunk has its low edges, and its neighbours the others. */
static bool is_own(const land *land, const thing *thing) {
    area whole = land_area(land);
    return area_holds(whole, thing->x, thing->z) && thing->x < whole.x1 && thing->z < whole.z1;
}

/* Finds the target among the placed things, first making it one if it is a scattered one. */
static bool take_target(const editor *editor, thing **target) {
    const land *land = &editor->site.land;
    const char *id = editor->edit->target;
    scatter_plan *plan = editor->plan;
    thing_list near = {0};
    double x, z, within;
    for (size_t i = 0; i < plan->placed.count; i++)
        if (strcmp((*target = &plan->placed.items[i])->id.text, id) == 0) return true;
    if (pattern_locate(land, id, &x, &z, &within) && area_holds(area_grown(land_area(land), within, within), x, z))
        TRY(things_about(editor, x, z, within, &near));
    sieve *sieve = sieve_make(editor->site.arena, land);
    TRY(sieve);
    for (size_t i = 0; i < near.count; i++) {
        const thing *thing = &near.items[i];
        if (strcmp(thing->id.text, id) != 0 || !is_own(land, thing) || !sieve_keeps(sieve, thing)) continue;
        TRY(LIST_PUSH(editor->arena, plan->removed, thing->id) && LIST_PUSH(editor->arena, plan->placed, *thing));
        *target = &plan->placed.items[plan->placed.count - 1];
        return true;
    }
    return fail(editor->context, MW_ERROR_USAGE,
                "the terrain has no such thing. Its lattice points are called p0_0, p1_0 and so on, and each "
                "scattered thing has its id in the glTF's extras.");
}

/* The things of another chunk cannot be pushed aside. */
static bool fits_chunk(const editor *editor, const thing *thing) {
    const land *land = &editor->site.land;
    thing_list near = {0};
    if (!land->options->is_unbounded) return true;
    TRY(things_about(editor, thing->x, thing->z, things_furthest_push(land->terrain, thing->entry), &near));
    for (size_t i = 0; i < near.count; i++)
        if (!is_own(land, &near.items[i]) && things_are_too_near(land->terrain->species, thing, &near.items[i]))
            return fail(editor->context, MW_ERROR_RULES,
                        "it would be too near %s of the next chunk. Choose a place further from the border.",
                        near.items[i].id.text);
    return true;
}

static bool take_place(const editor *editor, thing *thing) {
    const edit *edit = editor->edit;
    area whole = land_area(&editor->site.land);
    if (edit->number_count != 2 && edit->number_count != 3)
        return fail(editor->context, MW_ERROR_USAGE, "a thing's place is X,Z or X,Y,Z; it lands on the ground");
    thing->x = edit->numbers[0], thing->z = edit->numbers[edit->number_count - 1];
    return area_holds(whole, thing->x, thing->z) ||
           fail(editor->context, MW_ERROR_USAGE, "the land spans x %s to %s and z %s to %s",
                number_text(whole.x0).text, number_text(whole.x1).text, number_text(whole.z0).text,
                number_text(whole.z1).text);
}

static bool take_model(const editor *editor, const char *name, thing *thing) {
    const land *land = &editor->site.land;
    char known[400] = "";
    thing->entry = entry_named(land->terrain, name);
    if (thing->entry < species_count(land)) return true;
    for (size_t i = 0; i < species_count(land); i++)
        text_append(known, sizeof known, "%s%s", i > 0 ? ", " : "", land->terrain->species[i].name);
    return fail(editor->context, MW_ERROR_USAGE, "no entry of \"scatter\" has that model; %s%s",
                *known ? "the choice is: " : "add one, and run the terrain to its last stage", known);
}

static void draw_pose(const editor *editor, thing *thing) {
    const scatter_options *options = editor->site.land.terrain->species[thing->entry].options;
    random_stream stream = random_make(editor->edit->seed, "thing", 0);
    thing->turn = random_between(&stream, options->turn.low, options->turn.high);
    thing->scale = random_between(&stream, options->scale.low, options->scale.high);
}

static bool is_placed_id(const scatter_plan *plan, const char *id) {
    for (size_t i = 0; i < plan->placed.count; i++)
        if (strcmp(plan->placed.items[i].id.text, id) == 0) return true;
    return false;
}

static bool add_thing(const editor *editor) {
    thing thing = {.is_pinned = true};
    TRY(take_model(editor, editor->edit->target, &thing) && take_place(editor, &thing));
    draw_pose(editor, &thing);
    do {
        thing.id.text[0] = '\0';
        text_append(thing.id.text, sizeof thing.id.text, "a%u", ++editor->plan->added);
    } while (is_placed_id(editor->plan, thing.id.text));
    return fits_chunk(editor, &thing) && LIST_PUSH(editor->arena, editor->plan->placed, thing);
}

static bool is_on_pinned_ground(const terrain_plan *plan, const thing *thing) {
    for (size_t i = 0; i < plan->pinned_areas.count; i++)
        if (area_holds(plan->pinned_areas.items[i], thing->x, thing->z)) return true;
    return false;
}

static bool edit_thing(const editor *editor, thing *thing) {
    thing_list *placed = &editor->plan->placed;
    edit_verb verb = editor->edit->verb;
    if (verb == EDIT_REMOVE) {
        memmove(thing, thing + 1, (size_t)(placed->items + --placed->count - thing) * sizeof *thing);
        return true;
    }
    if (verb == EDIT_REROLL && (thing->is_pinned || is_on_pinned_ground(editor->site.land.plan, thing)))
        return fail(editor->context, MW_ERROR_RULES, "it is pinned, or stands on pinned ground. Unpin it first.");
    if (verb == EDIT_DIAL) return fail(editor->context, MW_ERROR_USAGE, "a scattered thing has no dials");
    thing->is_pinned = verb != EDIT_UNPIN && verb != EDIT_REROLL;
    if (verb == EDIT_PIN || verb == EDIT_UNPIN) return true;
    if (verb == EDIT_MOVE) TRY(take_place(editor, thing));
    if (verb == EDIT_SWAP) TRY(take_model(editor, editor->edit->value, thing));
    if (verb != EDIT_MOVE) draw_pose(editor, thing);
    return fits_chunk(editor, thing);
}

static bool clear_area(const editor *editor) {
    const land *land = &editor->site.land;
    clearing clearing = {editor->edit->area, (uint32_t)land->plan->patches.count};
    if (species_count(land) == 0 || !area_overlaps(clearing.area, land_area(land)))
        return fail(editor->context, MW_ERROR_USAGE, "nothing is scattered there");
    drop_placed(editor->plan, clearing.area, true);
    return LIST_PUSH(editor->arena, editor->plan->clearings, clearing);
}

static bool apply(const editor *editor) {
    thing *target;
    if (!editor->edit->target) return clear_area(editor);
    if (editor->edit->verb == EDIT_ADD) return add_thing(editor);
    return take_target(editor, &target) && edit_thing(editor, target);
}

bool scatter_edit(level *edited, terrain_plan *plan, const edit *edit) {
    context *context = edited->arena.context;
    workspace workspace = {.arena = arena_make(context)};
    editor editor = {
        edit, &edited->arena, context, &plan->things, {land_of(edited), NULL, &workspace, &workspace.arena, NULL}};
    bool is_applied = site_open(&editor.site) && apply(&editor);
    arena_free(&workspace.arena);
    return is_applied;
}
