#include "generators/terrain/scatter/things.h"

#include "base/text.h"
#include "geometry/grid.h"
#include "geometry/poisson.h"

/* Places that may be tried for each piece that the call allows. */
enum { PLACES_A_PIECE = 32, FEWEST_PIECES = 1000000 };

double things_distance_needed(const species *all, const thing *a, const thing *b) {
    if (a->entry == b->entry) return all[a->entry].options->spacing;
    return greater(all[a->entry].radius * a->scale + all[b->entry].radius * b->scale,
                   all[a->entry > b->entry ? a->entry : b->entry].options->apart);
}

/* Where an entry's things are needed, for those of the area to be known. */
static area area_needed(const land *land, const species *species, area area) {
    area = area_grown(area, species->halo, species->halo);
    return land->options->is_unbounded ? area : area_common(area, land_area(land));
}

double things_places(const land *land, const species *species, area area) {
    double spacing = species->options->spacing;
    area = area_needed(land, species, area);
    if (!species->is_scattered) return 0;
    return POISSON_DENSITY * (area.x1 - area.x0) * (area.z1 - area.z0) / (spacing * spacing);
}

bool things_afford(const site *site, area area) {
    context *context = site->arena->context;
    double places = 0, most = PLACES_A_PIECE * greater((double)context->call.max_pieces, FEWEST_PIECES);
    for (size_t i = 0; i < species_count(&site->land); i++) {
        const species *species = &site->land.terrain->species[i];
        places += things_places(&site->land, species, area);
        if (places <= most) continue;
        context_record(context, MW_ERROR_LIMIT,
                       "there are about %s places to try, and the call allows %s; widen \"spacing\", or raise "
                       "max_pieces",
                       number_text(floor(places)).text, number_text(most).text);
        document_locate(context, option_place(species->options->source, "spacing"), false);
        return false;
    }
    return true;
}

/* The things of the entries so far, each in the grid with its own circle. */
typedef struct crowd {
    thing_list things;
    grid grid;
} crowd;

static bool is_crowded(const species *all, crowd *crowd, const thing *thing) {
    const species *own = &all[thing->entry];
    grid_search(&crowd->grid,
                box_about(thing->x, thing->z, greater(own->radius * thing->scale, own->options->apart)));
    for (size_t i = 0; i < crowd->grid.found.count; i++)
        if (things_are_too_near(all, thing, &crowd->things.items[crowd->grid.found.items[i]])) return true;
    return false;
}

static bool find_entry(const site *site, uint32_t entry, bool is_last, area area, crowd *crowd,
                       thing_list *things) {
    const species *all = site->land.terrain->species, *own = &all[entry];
    thing_list places;
    size_t kept = 0;
    TRY(pattern_find(site, entry, is_last ? area : area_needed(&site->land, own, area), &places));
    for (size_t i = 0; i < places.count; i++) {
        const thing *thing = &places.items[i];
        const char *broken;
        if (i % 65536 == 65535) TRY(progress(site->arena->context, "scattering", (double)i / (double)places.count));
        TRY(site_judge(site, thing, &broken));
        if (broken || (crowd->things.count > 0 && is_crowded(all, crowd, thing))) continue;
        if (area_holds(area, thing->x, thing->z) && thing->x < area.x1 && thing->z < area.z1)
            TRY(LIST_PUSH(site->arena, *things, *thing));
        places.items[kept++] = *thing;
    }
    for (size_t i = 0; i < kept && own->halo > 0 && !is_last; i++) {
        const thing *thing = &places.items[i];
        TRY(LIST_PUSH(site->arena, crowd->things, *thing) &&
            grid_add(&crowd->grid, box_about(thing->x, thing->z, own->radius * thing->scale)));
    }
    return true;
}

static double usual_distance(const land *land) {
    double distance = 0.1;
    for (size_t i = 0; i < species_count(land); i++) {
        const species *species = &land->terrain->species[i];
        distance =
            greater(distance, greater(2 * species->radius * species->options->scale.high, species->options->apart));
    }
    return distance;
}

bool things_find_first(const site *site, uint32_t count, area area, thing_list *things) {
    crowd crowd = {.grid = grid_make(site->arena, usual_distance(&site->land))};
    for (uint32_t entry = 0; entry < count; entry++)
        TRY(find_entry(site, entry, entry + 1 == count, area, &crowd, things));
    return true;
}

bool things_find(const site *site, area area, thing_list *things) {
    return things_find_first(site, (uint32_t)species_count(&site->land), area, things);
}

struct sieve {
    const species *all;
    const scatter_plan *plan;
    table removed;
    grid placed; /* each with all that it can push */
};

static bool fill_sieve(arena *arena, const land *land, sieve *sieve) {
    const scatter_plan *plan = sieve->plan;
    for (size_t i = 0; i < plan->removed.count; i++)
        TRY(table_set(arena, &sieve->removed, hash_text(0, plan->removed.items[i].text), 0));
    for (size_t i = 0; i < plan->placed.count; i++) {
        const thing *thing = &plan->placed.items[i];
        double push =
            things_furthest_push(land->terrain, thing->entry) + sieve->all[thing->entry].radius * thing->scale;
        TRY(grid_add(&sieve->placed, box_about(thing->x, thing->z, push)) &&
            table_set(arena, &sieve->removed, hash_text(0, thing->id.text), 0));
    }
    return true;
}

sieve *sieve_make(arena *arena, const land *land) {
    sieve *sieve;
    if (!ALLOCATE(arena, sieve, 1)) return NULL;
    double cell = species_count(land) > 0 ? 2 * things_furthest_push(land->terrain, 0) : 1;
    *sieve = (struct sieve){land->terrain->species, &land->plan->things, .placed = grid_make(arena, cell)};
    return fill_sieve(arena, land, sieve) ? sieve : NULL;
}

bool sieve_keeps(sieve *sieve, const thing *thing) {
    const scatter_plan *plan = sieve->plan;
    if (sieve->removed.count > 0 && table_get(&sieve->removed, hash_text(0, thing->id.text)) != TABLE_NONE)
        return false;
    for (size_t i = 0; i < plan->clearings.count; i++)
        if (thing->draw <= plan->clearings.items[i].patch_count &&
            area_holds(plan->clearings.items[i].area, thing->x, thing->z))
            return false;
    if (plan->placed.count == 0) return true;
    grid_search(&sieve->placed, box_about(thing->x, thing->z, 0));
    for (size_t i = 0; i < sieve->placed.found.count; i++)
        if (things_are_too_near(sieve->all, thing, &plan->placed.items[sieve->placed.found.items[i]])) return false;
    return true;
}
