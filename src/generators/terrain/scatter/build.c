/* Finds the things a plot of ground at a time, and lists them as pieces. An edited level shares the plots that the
 * edit cannot have touched with the level that it came from. */
#include "generators/terrain/scatter/scatter.h"
#include "generators/terrain/scatter/things.h"

#include "base/tasks.h"
#include "base/text.h"
#include "generators/modules/kit/still.h"

#include <string.h>

enum { MOST_PLOTS = 128 /* along a side */, PLOT_SPACINGS = 48 };

typedef struct plot {
    shared shared;
    size_t count;
    thing *things; /* before edits of single things */
    mw_transform *transforms;
} plot;

typedef struct plots {
    uint32_t columns, rows;
    plot **items; /* NULL where a build failed */
} plots;

typedef struct planter {
    builder *builder;
    plots *plots;
    LIST(uint32_t) stale; /* the plots to find anew */
    _Atomic uint64_t count;
    uint64_t most; /* things, past which no edit can bring the level back under its limit */
} planter;

void scatter_release(const terrain_memory *memory, context *context) {
    const plots *plots = memory->plots;
    for (size_t i = 0; plots && i < (size_t)plots->columns * plots->rows; i++)
        shared_release(plots->items[i], context);
}

static bool open_site(const builder *builder, uint32_t worker, arena *arena, site *site) {
    workspace *workspace = &builder->workspaces[worker];
    workspace->arena.context = arena->context, workspace->used = 0;
    *site = (struct site){builder->land, builder->field, workspace, arena, NULL};
    return site_open(site);
}

static area plot_area(const land *land, const plots *plots, size_t index) {
    area whole = land_area(land);
    size_t column = index % plots->columns, row = index / plots->columns;
    double width = (whole.x1 - whole.x0) / plots->columns, length = (whole.z1 - whole.z0) / plots->rows;
    return (area){whole.x0 + (double)column * width, whole.z0 + (double)row * length,
                  column + 1 == plots->columns ? whole.x1 : whole.x0 + (double)(column + 1) * width,
                  row + 1 == plots->rows ? whole.z1 : whole.z0 + (double)(row + 1) * length};
}

static bool stand(const site *site, const thing *thing, mw_transform *transform) {
    const scatter_options *options = site->land.terrain->species[thing->entry].options;
    quat turn = quat_from_vector((vec3){0, thing->turn * DEGREE, 0});
    if (options->tilt > 0) {
        footing footing;
        TRY(site_footing(site, thing->x, thing->z, &footing));
        vec3 axis = {-footing.rise_z, 0, footing.rise_x};
        double rise = vec3_length(axis);
        if (rise > 0)
            turn = quat_multiply(quat_from_vector(vec3_scale(axis, options->tilt * arc_tangent(rise, 1) / rise)),
                                 turn);
    }
    *transform = (mw_transform){{thing->x, field_height(site->field, thing->x, thing->z) - options->sink, thing->z},
                                {turn.x, turn.y, turn.z, turn.w},
                                {thing->scale, thing->scale, thing->scale}};
    return true;
}

static bool refuse(const builder *builder, context *context) {
    context_record(
        context, MW_ERROR_LIMIT,
        "these make more than the %llu pieces that the call allows; widen \"spacing\", lower \"density\" "
        "or raise max_pieces",
        (unsigned long long)context->call.max_pieces);
    document_locate(context, option_place(builder->land.options->source, "scatter"), false);
    return false;
}

static bool fill_plot(const site *site, area area, plot *plot) {
    arena *arena = &plot->shared.arena;
    thing_list things = {0};
    TRY(things_find(site, area, &things));
    plot->count = things.count;
    TRY((plot->things = arena_copy(arena, things.items, things.count, sizeof(thing))) &&
        ALLOCATE_RAW(arena, plot->transforms, things.count));
    for (size_t i = 0; i < things.count; i++) TRY(stand(site, &things.items[i], &plot->transforms[i]));
    return true;
}

static bool plant(context *task, void *user, size_t index, uint32_t worker) {
    planter *planter = user;
    const builder *builder = planter->builder;
    uint32_t at = planter->stale.items[index];
    plot *plot = planter->plots->items[at] = shared_make(task, sizeof *plot);
    TRY(plot);
    arena scratch = arena_make(task);
    site site;
    bool is_filled = open_site(builder, worker, &scratch, &site) &&
                     fill_plot(&site, plot_area(&builder->land, planter->plots, at), plot);
    arena_free(&scratch);
    TRY(is_filled);
    return atomic_fetch_add(&planter->count, plot->count) + plot->count <= planter->most || refuse(builder, task);
}

static uint64_t most_things(const builder *builder) {
    const scatter_plan *edits = &builder->land.plan->things;
    bool is_thinned = edits->placed.count + edits->removed.count + edits->clearings.count > 0;
    return is_thinned ? UINT64_MAX : builder->scratch->context->call.max_pieces;
}

/* So that a level that is far too large is refused at once. */
static bool probe(const builder *builder, const site *site) {
    double most = (double)most_things(builder), count;
    TRY(things_estimate(site, most, &count));
    return count <= most || refuse(builder, builder->scratch->context);
}

static bool has_things(const builder *builder) {
    return (builder->level->model.parts & MW_PART_SCATTER) && species_count(&builder->land) > 0;
}

bool scatter_afford(const builder *builder) {
    site site;
    if (!has_things(builder)) return true;
    TRY(open_site(builder, 0, builder->scratch, &site) && things_afford(&site, land_area(&builder->land)));
    site.field = NULL; /* it has no heights yet */
    return probe(builder, &site);
}

static bool make_plots(builder *builder) {
    const land *land = &builder->land;
    double side = INFINITY;
    plots *plots;
    for (size_t i = 0; i < species_count(land); i++)
        if (land->terrain->species[i].is_scattered)
            side = lesser(side, PLOT_SPACINGS * land->terrain->species[i].options->spacing);
    side = greater(side, 4 * land->terrain->scatter_reach);
    TRY(ALLOCATE(&builder->level->arena, plots, 1));
    plots->columns = (uint32_t)clamp(ceil(land->options->size.x / side), 1, MOST_PLOTS);
    plots->rows = (uint32_t)clamp(ceil(land->options->size.z / side), 1, MOST_PLOTS);
    TRY((plots->items =
             arena_allocate(&builder->level->arena, (size_t)plots->columns * plots->rows, sizeof(plot *))));
    builder->memory->plots = plots;
    return true;
}

/* The earlier level's plots, if they were found by the same rules. */
static const plots *earlier_plots(const builder *builder) {
    static const char *const rules[] = {"scatter", NULL};
    const level *earlier = builder->earlier;
    if (!earlier || edit_changes(builder->level, earlier, rules)) return NULL;
    return ((const terrain_memory *)earlier->memory)->plots;
}

/* Edits only ever add patches. */
static bool is_touched(const builder *builder, area area) {
    const terrain_plan *now = builder->land.plan, *before = builder->earlier->plan;
    double reach = builder->land.terrain->scatter_reach;
    area = area_grown(area, reach, reach);
    for (size_t i = before->patches.count; i < now->patches.count; i++)
        if (area_overlaps(area, now->patches.items[i].area)) return true;
    return area_overlaps(area, builder->changed);
}

static bool find_plots(builder *builder, const site *site) {
    context *context = builder->scratch->context;
    const plots *earlier = earlier_plots(builder);
    planter planter = {builder, builder->memory->plots, .most = most_things(builder)};
    if (!earlier) TRY(things_afford(site, land_area(&builder->land)) && probe(builder, site));
    for (uint32_t i = 0; i < planter.plots->columns * planter.plots->rows; i++) {
        if (earlier && !is_touched(builder, plot_area(&builder->land, planter.plots, i)))
            (planter.plots->items[i] = earlier->items[i])->shared.users++;
        else
            TRY(LIST_PUSH(builder->scratch, planter.stale, i));
    }
    return tasks_run(context, "scattering", planter.stale.count, plant, &planter);
}

/* Of the mesh and the collider of each variant of an entry. */
typedef int32_t (*mesh_indices)[2];

static bool list_meshes(builder *builder, const species *species, mesh_indices *indices) {
    const baked_variants *variants = &species->variants;
    TRY(ALLOCATE(builder->scratch, *indices, variants->count) &&
        LIST_RESERVE(&builder->level->arena, builder->meshes, builder->meshes.count + 2 * variants->count));
    for (size_t i = 0; i < variants->count; i++)
        still_list(variants->items[i].meshes, builder->level->model.parts, builder->meshes.items,
                   &builder->meshes.count, (*indices)[i]);
    return true;
}

/* The variant follows from the id, so a thing keeps its form when it is moved or pinned. */
static bool describe_thing(arena *arena, const species *species, mesh_indices indices, const thing *thing,
                           bool is_placed, mw_piece *piece) {
    size_t count = species->variants.count, variant = count > 1 ? hash_text(0, thing->id.text) % count : 0;
    *piece = (mw_piece){.id = thing->id.text,
                        .kind = "prop",
                        .name = species->name,
                        .mesh = indices[variant][0],
                        .collider = indices[variant][1],
                        .properties = species->properties[is_placed],
                        .property_count = COUNT_OF(species->properties[is_placed])};
    return models_add_stats(arena, species->variants.items[variant].source, piece);
}

static bool list_pieces(builder *builder, const site *site) {
    const plots *plots = builder->memory->plots;
    const species *all = builder->land.terrain->species;
    const thing_list *placed = &builder->land.plan->things.placed;
    arena *arena = &builder->level->arena;
    size_t plot_count = (size_t)plots->columns * plots->rows, room = builder->pieces.count + placed->count;
    mesh_indices meshes[MOST_SCATTER_ENTRIES] = {0};
    sieve *sieve = sieve_make(builder->scratch, &builder->land);
    for (size_t i = 0; i < plot_count; i++) room += plots->items[i]->count;
    TRY(sieve && LIST_RESERVE(arena, builder->pieces, room));
    for (size_t i = 0; i < species_count(&builder->land); i++) TRY(list_meshes(builder, &all[i], &meshes[i]));
    for (size_t p = 0; p < plot_count; p++) {
        const plot *plot = plots->items[p];
        for (size_t i = 0; i < plot->count; i++) {
            const thing *thing = &plot->things[i];
            if (!sieve_keeps(sieve, thing)) continue;
            mw_piece *piece = &builder->pieces.items[builder->pieces.count++];
            TRY(describe_thing(arena, &all[thing->entry], meshes[thing->entry], thing, false, piece));
            piece->transform = plot->transforms[i];
        }
    }
    for (size_t i = 0; i < placed->count; i++) {
        const thing *thing = &placed->items[i];
        mw_piece *piece = &builder->pieces.items[builder->pieces.count++];
        TRY(describe_thing(arena, &all[thing->entry], meshes[thing->entry], thing, true, piece));
        TRY(stand(site, thing, &piece->transform));
    }
    return builder->pieces.count <= arena->context->call.max_pieces || refuse(builder, arena->context);
}

bool scatter_build(builder *builder) {
    if (!has_things(builder)) return true;
    site site;
    TRY(make_plots(builder) && open_site(builder, 0, builder->scratch, &site) && find_plots(builder, &site));
    /* Again, as a task has used the workspace since. */
    return open_site(builder, 0, builder->scratch, &site) && list_pieces(builder, &site);
}
