/* Edits of a terrain's plan. */
#include "generators/terrain/constraints/constraints.h"
#include "generators/terrain/lattice.h"
#include "generators/terrain/scatter/scatter.h"

#include "base/text.h"

#include <string.h>

typedef struct editor {
    level *edited;
    const level *old;
    const edit *edit;
    context *context;
    terrain_plan *plan;
    land land;
} editor;

static bool copy_areas(arena *arena, const terrain_plan *from, terrain_plan *to) {
    for (size_t i = 0; i < from->patches.count; i++) TRY(LIST_PUSH(arena, to->patches, from->patches.items[i]));
    for (size_t i = 0; i < from->pinned_areas.count; i++)
        TRY(LIST_PUSH(arena, to->pinned_areas, from->pinned_areas.items[i]));
    return true;
}

static bool find_point(const editor *editor, uint64_t column, uint64_t row, size_t *index) {
    const knots *knots = editor->land.terrain->knots;
    if (column > (uint64_t)knots[0].count || row > (uint64_t)knots[2].count)
        return fail(editor->context, MW_ERROR_USAGE, "the lattice's points are p0_0 to p%d_%d", knots[0].count,
                    knots[2].count);
    *index = (size_t)row * lattice_columns(editor->land.terrain) + (size_t)column;
    return true;
}

/* A chunk must still meet its neighbours, which know nothing of the edit. */
static bool is_clear_of_border(const land *land, size_t index) {
    double beyond = land->terrain->scatter_reach;
    area whole = land_area(land),
         touched = area_grown(lattice_influence(land, index, land->terrain->reach + 0.5), beyond, beyond);
    return !land->options->is_unbounded ||
           (area_holds(whole, touched.x0, touched.z0) && area_holds(whole, touched.x1, touched.z1));
}

static double border_steps(const terrain *terrain) {
    double step = lesser(terrain->knots[0].widest, terrain->knots[2].widest);
    return ceil(terrain->reach + 0.5 + terrain->scatter_reach / step);
}

/* A pinned rectangle keeps its heights and its things, and so needs every point that bears on them. */
static bool is_held(const land *land, size_t index) {
    double beyond = land->terrain->scatter_reach;
    area touched = area_grown(lattice_influence(land, index, land->terrain->reach), beyond, beyond);
    for (size_t i = 0; i < land->plan->pinned_areas.count; i++)
        if (area_overlaps(land->plan->pinned_areas.items[i], touched)) return true;
    return land->plan->is_pinned[index];
}

static void redraw(const editor *editor, size_t index) {
    int64_t column, row;
    lattice_knots(&editor->land, index, &column, &row);
    editor->plan->points[index] = lattice_redraw(editor->land.terrain, editor->edit->seed, column, row);
}

/* Counts the points of the rectangle whose reach beyond it is at most that many steps, and redraws those that it
 * may. */
static size_t redraw_within(const editor *editor, area area, double reach, size_t *redrawn) {
    const land *land = &editor->land;
    size_t count = 0;
    for (size_t i = 0; i < lattice_size(land->terrain); i++) {
        struct area inner = lattice_influence(land, i, greater(land->terrain->reach - reach, 0));
        if (!area_holds(area, inner.x0, inner.z0) || !area_holds(area, inner.x1, inner.z1)) continue;
        count++;
        if (is_held(land, i) || !is_clear_of_border(land, i)) continue;
        redraw(editor, i);
        ++*redrawn;
    }
    return count;
}

static bool check_on_land(const editor *editor) {
    area whole = land_area(&editor->land);
    return area_overlaps(editor->edit->area, whole) ||
           fail(editor->context, MW_ERROR_USAGE, "the land spans x %s to %s and z %s to %s",
                number_text(whole.x0).text, number_text(whole.x1).text, number_text(whole.z0).text,
                number_text(whole.z1).text);
}

static bool reroll_area(const editor *editor) {
    const land *land = &editor->land;
    area whole = land_area(land), area = editor->edit->area;
    size_t redrawn = 0;
    TRY(check_on_land(editor));
    /* Past the edge of a bounded land there is nothing to keep. */
    struct area open = area;
    if (!land->options->is_unbounded)
        open = (struct area){area.x0 <= whole.x0 ? -INFINITY : area.x0, area.z0 <= whole.z0 ? -INFINITY : area.z0,
                             area.x1 >= whole.x1 ? INFINITY : area.x1, area.z1 >= whole.z1 ? INFINITY : area.z1};
    /* Things bear on each other, and so carry a change further than the heights do. */
    double step = lesser(land->terrain->knots[0].widest, land->terrain->knots[2].widest),
           spare = PROMISED_REACH - land->terrain->scatter_reach / step, inset = lesser(spare, 0) * step;
    size_t count = redraw_within(editor, open, spare, &redrawn), patches = editor->plan->patches.count;
    /* Within 53 bits, which every JSON reader keeps. */
    TRY(scatter_reroll(editor->edited, editor->plan, area_common(area_grown(open, inset, inset), area),
                       editor->edit->seed >> 12));
    if (redrawn == 0 && species_count(land) > 0 && editor->plan->patches.count > patches) {
        warn(editor->context, "only the things are rerolled, as the rectangle %s",
             count == 0 ? "is too small for its heights to change" : "has no lattice point that is free to change");
        return true;
    }
    double widest = greater(land->terrain->knots[0].widest, land->terrain->knots[2].widest);
    if (count == 0)
        return fail(editor->context, MW_ERROR_RULES,
                    "it holds no lattice point whose change would stay within %d steps of it. Make it at least %s "
                    "m across.",
                    PROMISED_REACH,
                    number_text(ceil(widest * (1 + 2 * greater(land->terrain->reach - spare, 0)))).text);
    if (redrawn == 0)
        return fail(editor->context, MW_ERROR_RULES,
                    "each of its %zu lattice points is pinned, or bears on pinned ground%s.", count,
                    land->options->is_unbounded ? " or on the chunk's border" : "");
    return true;
}

static bool unpin_area(const editor *editor) {
    terrain_plan *plan = editor->plan;
    area area = editor->edit->area;
    size_t kept = 0;
    for (size_t i = 0; i < plan->pinned_areas.count; i++)
        if (!area_overlaps(plan->pinned_areas.items[i], area))
            plan->pinned_areas.items[kept++] = plan->pinned_areas.items[i];
    plan->pinned_areas.count = kept;
    for (size_t i = 0; i < lattice_size(editor->land.terrain); i++)
        plan->is_pinned[i] &= !area_holds(area, plan->points[i].x, plan->points[i].z);
    for (size_t i = 0; i < plan->things.placed.count; i++) {
        thing *thing = &plan->things.placed.items[i];
        thing->is_pinned &= !area_holds(area, thing->x, thing->z);
    }
    return true;
}

static bool move_point(const editor *editor, size_t index) {
    const edit *edit = editor->edit;
    const land *land = &editor->land;
    area whole = land_area(land);
    vec3 point = editor->plan->points[index];
    if (edit->number_count != 1 && edit->number_count != 3)
        return fail(editor->context, MW_ERROR_USAGE, "a lattice point takes X,Y,Z, or its height alone");
    point = edit->number_count == 1 ? (vec3){point.x, edit->numbers[0], point.z} : vec3_from_doubles(edit->numbers);
    if (!lattice_admits(editor->context, land->terrain, whole, point)) {
        editor->context->error.status = MW_ERROR_USAGE;
        return false;
    }
    size_t nearest = lattice_nearest(land->terrain, point.x - whole.x0, point.z - whole.z0),
           columns = lattice_columns(land->terrain);
    if (nearest != index)
        return fail(
            editor->context, MW_ERROR_RULES,
            "a point stays within half a step of its column. That place belongs to p%zu_%zu: move that one.",
            nearest % columns, nearest / columns);
    editor->plan->points[index] = point;
    return true;
}

static bool edit_point(const editor *editor, size_t index) {
    edit_verb verb = editor->edit->verb;
    if (verb == EDIT_PIN || verb == EDIT_UNPIN) {
        editor->plan->is_pinned[index] = verb == EDIT_PIN;
        return true;
    }
    if (verb != EDIT_MOVE && verb != EDIT_REROLL)
        return fail(editor->context, MW_ERROR_USAGE, "a lattice point can only be moved, rerolled or pinned");
    if (!is_clear_of_border(&editor->land, index))
        return fail(editor->context, MW_ERROR_RULES,
                    "the chunk would no longer meet its neighbour. Only points at least %s steps from every border "
                    "can change; choose one, or use larger chunks.",
                    number_text(border_steps(editor->land.terrain)).text);
    if (verb == EDIT_MOVE) return move_point(editor, index);
    if (is_held(&editor->land, index))
        return fail(editor->context, MW_ERROR_RULES, "it is pinned, or bears on pinned ground. Unpin it first.");
    redraw(editor, index);
    return true;
}

/* Whether an edit has pinned anything: the recipe's own points go into any lattice. */
static bool has_pins(const land *land) {
    size_t count = 0;
    for (size_t i = 0; i < lattice_size(land->terrain); i++) count += land->plan->is_pinned[i];
    for (size_t i = 0; i < land->options->points.count; i++) {
        vec3 point = land->options->points.items[i];
        count -= land->plan->is_pinned[lattice_nearest(land->terrain, point.x, point.z)];
    }
    return land->plan->pinned_areas.count > 0 || count > 0;
}

static bool is_same_point(vec3 a, vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool make_unedited(arena *scratch, const land *land, terrain_plan *plan) {
    size_t count = lattice_size(land->terrain);
    TRY(ALLOCATE(scratch, plan->points, count) && ALLOCATE(scratch, plan->is_pinned, count));
    lattice_draw_all(land, plan);
    return true;
}

/* Takes only the points that the new options decide otherwise than the old, so that edits elsewhere stay. A change
 * to the recipe's own points overrides a pin. */
static void take_differences(const editor *editor, const terrain_plan *was, const terrain_plan *now) {
    land before = land_of(editor->old);
    terrain_plan *plan = editor->plan;
    size_t lost = 0;
    for (size_t i = 0; i < lattice_size(before.terrain); i++) {
        if (is_same_point(was->points[i], now->points[i]) && was->is_pinned[i] == now->is_pinned[i]) continue;
        if (!was->is_pinned[i] && !now->is_pinned[i]) {
            if (is_held(&before, i)) continue;
            lost +=
                !is_same_point(plan->points[i], was->points[i]) && !is_same_point(plan->points[i], now->points[i]);
        }
        plan->points[i] = now->points[i], plan->is_pinned[i] = now->is_pinned[i];
    }
    if (lost > 0)
        warn(editor->context,
             "the setting replaces %zu of the lattice's moved or rerolled points; pin those to keep", lost);
}

static bool redo_lattice(const editor *editor) {
    land before = land_of(editor->old);
    arena scratch = arena_make(editor->context);
    terrain_plan was = {0}, now = {0};
    bool is_made = make_unedited(&scratch, &before, &was) && make_unedited(&scratch, &editor->land, &now);
    if (is_made) take_differences(editor, &was, &now);
    arena_free(&scratch);
    return is_made;
}

static bool cut_anew(const editor *editor) {
    land before = land_of(editor->old);
    if (has_pins(&before))
        return fail(editor->context, MW_ERROR_RULES,
                    "that makes another lattice, in which the pins would be lost. Unpin them first.");
    lattice_draw_all(&editor->land, editor->plan);
    return true;
}

static bool has_same_table(const terrain *a, const terrain *b) {
    return a->table_points.count == b->table_points.count &&
           hash_bytes(0, a->table_points.items, a->table_points.count * sizeof(vec3)) ==
               hash_bytes(0, b->table_points.items, b->table_points.count * sizeof(vec3));
}

static void copy_lattice(const editor *editor) {
    const terrain_plan *from = editor->old->plan;
    size_t count = lattice_size(editor->land.terrain);
    memcpy(editor->plan->points, from->points, count * sizeof *from->points);
    memcpy(editor->plan->is_pinned, from->is_pinned, count * sizeof *from->is_pinned);
}

static bool apply_settings(const editor *editor) {
    static const char *const cuts[] = {"size", "step", "unbounded", NULL};
    static const char *const shaping[] = {"type",    "dispersion", "heights", "direction", "wavelength",
                                          "regions", "heightmap",  "points",  NULL};
    const terrain *terrain = editor->land.terrain;
    if (edit_changes(editor->edited, editor->old, cuts)) return cut_anew(editor);
    copy_lattice(editor);
    if (!has_same_table(terrain, editor->old->recipe->prepared)) lattice_take_table(terrain, editor->plan);
    return !edit_changes(editor->edited, editor->old, shaping) || redo_lattice(editor);
}

static bool apply(const editor *editor) {
    const edit *edit = editor->edit;
    uint64_t column, row;
    size_t index;
    if (edit->verb == EDIT_SET) return apply_settings(editor);
    copy_lattice(editor);
    if (edit->target && edit_parse_grid_id(edit->target, 'p', &column, &row))
        return find_point(editor, column, row, &index) && edit_point(editor, index);
    if (!edit->target && edit->verb == EDIT_REROLL) return reroll_area(editor);
    if (!edit->target && edit->verb == EDIT_PIN)
        return check_on_land(editor) && LIST_PUSH(&editor->edited->arena, editor->plan->pinned_areas, edit->area);
    if (!edit->target && edit->verb == EDIT_UNPIN) return unpin_area(editor);
    return scatter_edit(editor->edited, editor->plan, edit);
}

bool terrain_edit(level *edited, const level *old, const edit *edit) {
    const terrain_plan *before = old->plan;
    terrain_plan *plan = terrain_plan_make(edited, before->chunk);
    TRY(plan && copy_areas(&edited->arena, before, plan) && scatter_carry_over(edited, old, plan));
    editor editor = {edited, old, edit, edited->arena.context, plan, land_of(edited)};
    return apply(&editor) && constraints_edit(edited, plan, old, edit);
}
