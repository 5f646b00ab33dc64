#include "generators/city/town/lots.h"

#include "base/text.h"
#include "generators/city/town/designs.h"
#include "generators/terrain/build.h"

#define GAP 0.06         /* between a lot and whatever is beside it; more than rounding moves either */
#define STEP 1.5         /* along a street, past an obstacle */
#define OVERRUN 3.0      /* of a lot beyond its street's end */
#define MOST_EARTHWORK 7 /* metres of cut or fill at a lot's rim */
#define FREEBOARD 0.4    /* of dry land over the sea */
#define SMALLEST_PARK 22.0
#define SMALL_TOWN 100.0 /* streets; a town with fewer has no centre of towers */

enum { ZONE_BINS = 1024, TRIES = 10, SOUNDINGS = 4 };

/* One side of a street. */
typedef struct frontage {
    const paved_street *street;
    int side;
    double zone;
} frontage;

static frontage frontage_of(const surveyor *surveyor, size_t index) {
    return (frontage){&surveyor->paving.streets[index / 2], (int)(index % 2), surveyor->zones[index / 2]};
}

static double to_millimetres(double value) {
    return round(value * 1000) / 1000 + 0.0;
}

/* A rank and not a distance, so that a town of any outline has the same share of each kind of building. */
static bool find_zones(surveyor *surveyor) {
    const paving *paving = &surveyor->paving;
    size_t count = paving->roads->street_count, below[ZONE_BINS + 1] = {0};
    vec3 centre = {0, 0, 0}, *middles;
    TRY(ALLOCATE_RAW(surveyor->scratch, surveyor->zones, count) && ALLOCATE_RAW(surveyor->scratch, middles, count));
    for (size_t i = 0; i < count; i++) {
        middles[i] = street_at(&paving->streets[i], paving->streets[i].length / 2).at;
        centre = vec3_add_scaled(centre, middles[i], 1.0 / (double)count);
    }
    double reach = vec3_length(box3_size(paving->bounds)) + 1;
    for (size_t i = 0; i < count; i++) {
        surveyor->zones[i] = floor(vec3_distance(middles[i], centre) / reach * ZONE_BINS);
        below[(size_t)surveyor->zones[i] + 1]++;
    }
    for (size_t bin = 1; bin <= ZONE_BINS; bin++) below[bin] += below[bin - 1];
    bool has_designs = surveyor->site->options->buildings.count == 0;
    double innermost = has_designs ? 0.3 * greater(1 - (double)count / SMALL_TOWN, 0) : 0;
    for (size_t i = 0; i < count; i++)
        surveyor->zones[i] = mix(innermost, 1, (double)below[(size_t)surveyor->zones[i]] / (double)count);
    return true;
}

bool surveyor_make(arena *arena, struct arena *scratch, const town_site *site, town_plan *plan, uint64_t seed,
                   surveyor *surveyor) {
    const catalogue *catalogue = site->catalogue;
    *surveyor = (struct surveyor){.arena = arena,
                                  .scratch = scratch,
                                  .site = site,
                                  .plan = plan,
                                  .taken = footprint_set_make(scratch),
                                  .district = {-INFINITY, -INFINITY, INFINITY, INFINITY},
                                  .seed = seed,
                                  .random = random_make(seed, "lots", 0),
                                  .dealt = catalogue->deck.count,
                                  .smallest = {INFINITY, 0, INFINITY}};
    for (size_t i = 0; i < catalogue->deck.count; i++) {
        vec3 size = catalogue->buildings.items[catalogue->deck.items[i]].size;
        surveyor->smallest = (vec3){lesser(surveyor->smallest.x, size.x), 0, lesser(surveyor->smallest.z, size.z)};
    }
    surveyor->deck = arena_copy(scratch, catalogue->deck.items, catalogue->deck.count, sizeof(uint32_t));
    return surveyor->deck && paving_make(scratch, site->roads, &surveyor->paving) &&
           paving_occupy(&surveyor->paving, &surveyor->taken) && find_zones(surveyor);
}

bool surveyor_take(surveyor *surveyor, const lot *lot) {
    footprint shape = lot_footprint(lot, 0);
    return footprint_set_add(&surveyor->taken, &shape);
}

static bool is_good_land(const mw_height_field *land, const footprint *shape) {
    const vec3 *corners = shape->corners;
    double least = land->sea_level > 0 ? land->sea_level + FREEBOARD : -INFINITY;
    area whole = {land->origin[0], land->origin[2], land->origin[0] + land->size[0],
                  land->origin[2] + land->size[2]};
    for (int i = 0; i < SOUNDINGS * SOUNDINGS; i++) {
        int row = i / SOUNDINGS;
        double across = (i % SOUNDINGS) / (SOUNDINGS - 1.0);
        vec3 at = vec3_mix(vec3_mix(corners[0], corners[1], across), vec3_mix(corners[3], corners[2], across),
                           row / (SOUNDINGS - 1.0));
        double height = field_height(land, at.x, at.z);
        if (!area_holds(whole, at.x, at.z) || lesser(height, at.y) < least || fabs(height - at.y) > MOST_EARTHWORK)
            return false;
    }
    return true;
}

bool surveyor_allows(surveyor *surveyor, const lot *lot) {
    footprint shape = lot_footprint(lot, GAP / 3);
    return footprint_set_find(&surveyor->taken, &shape) < 0 &&
           (!surveyor->site->land || is_good_land(surveyor->site->land, &shape));
}

/* Stands the lot, which has its size, on the chord that starts `along` the street, clear of any bulge. */
static bool find_place(surveyor *surveyor, const frontage *frontage, double along, lot *lot) {
    const paved_street *street = frontage->street;
    if (along + lot->width > street->length + OVERRUN || lot->depth > surveyor->site->block) return false;
    station middle = street_at(street, along + lot->width / 2);
    if (middle.structure != MW_ON_GROUND) return false;
    double edge = street->edges[frontage->side], bulge = 0;
    vec3 front = vec3_scale(middle.right, frontage->side ? -1 : 1), gate = station_point(&middle, edge);
    for (int end = 0; end < 2; end++) {
        station corner = street_at(street, along + end * lot->width);
        bulge = greater(bulge, vec3_dot(vec3_subtract(gate, station_point(&corner, edge)), front));
    }
    if (bulge > 3) return false;
    if (street->count > 2) bulge = 1.2 * bulge + 0.1;
    vec3 centre = vec3_add_scaled(gate, front, -(lot->depth / 2 + bulge + GAP));
    lot->centre = (vec3){to_millimetres(centre.x), to_millimetres(centre.y + surveyor->site->roads->kerb_height),
                         to_millimetres(centre.z)};
    lot->heading = to_millimetres(arc_tangent(front.x, front.z) / DEGREE);
    return surveyor_allows(surveyor, lot);
}

static bool is_in_district(const surveyor *surveyor, const lot *lot) {
    return area_holds(surveyor->district, lot->centre.x, lot->centre.z);
}

static bool add_lot(surveyor *surveyor, lot *lot) {
    lot->number = surveyor->plan->next_number++;
    return surveyor_take(surveyor, lot) && LIST_PUSH(surveyor->arena, surveyor->plan->lots, *lot);
}

static lot lot_for(const catalogue *catalogue, uint32_t index, double zone) {
    const building_model *model = &catalogue->buildings.items[index];
    style style = (enum style)(index / VARIANTS);
    lot lot = {.model = index, .use = zone < 0.5 ? USE_PAVED : USE_GARDEN};
    if (!model->entry) lot.use = style == STYLE_HOUSE ? USE_GARDEN : style == STYLE_TERRACE ? USE_ROW : USE_PAVED;
    const lot_margins *margins = &use_margins[lot.use];
    lot.width = to_millimetres(model->size.x + 2 * margins->side);
    lot.depth = to_millimetres(model->size.z + margins->front + margins->back);
    return lot;
}

static void shuffle(surveyor *surveyor) {
    for (uint32_t i = (uint32_t)surveyor->site->catalogue->deck.count; i > 1; i--) {
        uint32_t other = random_below(&surveyor->random, i), card = surveyor->deck[other];
        surveyor->deck[other] = surveyor->deck[i - 1], surveyor->deck[i - 1] = card;
    }
    surveyor->dealt = 0;
}

static bool suits(const building_model *model, double zone, double tolerance) {
    if (model->entry && IS_GIVEN(model->entry, "zone")) tolerance = 0;
    return model->zone.low - tolerance <= zone && zone <= model->zone.high + tolerance / 4;
}

/* Goes through what is left of the deck, and then through a fresh one with ever less regard for the zone. */
static bool deal(surveyor *surveyor, const frontage *frontage, double along, lot *lot) {
    const catalogue *catalogue = surveyor->site->catalogue;
    static const double tolerances[] = {0, 0, 0.25, 1};
    double narrowest = INFINITY; /* of those that did not fit */
    for (size_t round = 0; round < COUNT_OF(tolerances); round++) {
        if (round == 1) shuffle(surveyor);
        if (round == 3 && !catalogue->buildings.items->entry) break;
        for (size_t i = surveyor->dealt, tries = 0; i < catalogue->deck.count && tries < TRIES; i++) {
            uint32_t card = surveyor->deck[i];
            if (!suits(&catalogue->buildings.items[card], frontage->zone, tolerances[round])) continue;
            *lot = lot_for(catalogue, card, round < 3 ? frontage->zone : 0);
            if (lot->width * lot->depth >= narrowest) continue;
            if (find_place(surveyor, frontage, along, lot)) {
                surveyor->deck[i] = surveyor->deck[surveyor->dealt], surveyor->deck[surveyor->dealt++] = card;
                return true;
            }
            narrowest = lot->width * lot->depth, tries++;
        }
    }
    return false;
}

static bool fill_frontage(surveyor *surveyor, frontage frontage) {
    range density = surveyor->site->options->density;
    double chance = mix(density.high, density.low, frontage.zone * frontage.zone);
    lot probe = {.width = surveyor->smallest.x, .depth = surveyor->smallest.z + 4}, lot;
    frontage.zone = clamp(frontage.zone * random_between(&surveyor->random, 0.8, 1.2), 0, 1);
    for (double along = -OVERRUN; along + probe.width < frontage.street->length + OVERRUN;) {
        if (!find_place(surveyor, &frontage, along, &probe) || !deal(surveyor, &frontage, along, &lot)) {
            along += STEP;
            continue;
        }
        if (random_unit(&surveyor->random) < chance && is_in_district(surveyor, &lot)) TRY(add_lot(surveyor, &lot));
        along += greater(lot.width + GAP, STEP);
    }
    return true;
}

/* As large as fits, which on a grid is a whole block. */
static bool add_park(surveyor *surveyor, const frontage *frontage) {
    double length = frontage->street->length, block = surveyor->site->block;
    lot park = {.use = USE_PARK}, best = park;
    for (int narrower = 0; narrower < 6; narrower++) {
        park.width = floor(lesser(length + 2, block) * (1 - 0.1 * narrower));
        park.depth = floor(lesser(block, 1.2 * park.width));
        for (; park.depth >= SMALLEST_PARK && park.width * park.depth > best.width * best.depth; park.depth -= 2)
            if (find_place(surveyor, frontage, (length - park.width) / 2, &park)) best = park;
    }
    return best.width < SMALLEST_PARK || !is_in_district(surveyor, &best) || add_lot(surveyor, &best);
}

static bool is_wanted(const surveyor *surveyor, const frontage *frontage) {
    vec3 middle = frontage->street->stations[0].at;
    double reach = frontage->street->length + 2 * surveyor->site->block;
    return !frontage->street->is_ring &&
           area_holds(area_grown(surveyor->district, reach, reach), middle.x, middle.z);
}

bool surveyor_fill(surveyor *surveyor) {
    const town_options *options = surveyor->site->options;
    size_t count = 2 * surveyor->site->roads->street_count;
    for (size_t i = 0; i < count; i++) {
        frontage frontage = frontage_of(surveyor, i);
        /* A block has four frontages. */
        if (random_unit(&surveyor->random) < options->parks / 4 && is_wanted(surveyor, &frontage))
            TRY(add_park(surveyor, &frontage));
    }
    for (size_t i = 0; i < count && options->density.high > 0; i++) {
        frontage frontage = frontage_of(surveyor, i);
        if (i % 1024 == 0) TRY(progress(surveyor->scratch->context, "cutting lots", (double)i / (double)count));
        if (is_wanted(surveyor, &frontage)) TRY(fill_frontage(surveyor, frontage));
    }
    return true;
}

/* Before the streets fill up, so that one that is left out really has no place. */
static bool place_once(surveyor *surveyor, uint32_t index) {
    const catalogue *catalogue = surveyor->site->catalogue;
    const building_model *model = &catalogue->buildings.items[index];
    size_t count = 2 * surveyor->site->roads->street_count,
           first = random_below(&surveyor->random, (uint32_t)count);
    for (size_t i = 0; i < 2 * count; i++) {
        frontage frontage = frontage_of(surveyor, (first + i) % count);
        if (frontage.street->is_ring || !suits(model, frontage.zone, i < count ? 0 : 4)) continue;
        lot lot = lot_for(catalogue, index, i < count ? frontage.zone : 0);
        for (int step = 0; step * STEP + lot.width <= frontage.street->length + 2 * OVERRUN; step++)
            if (find_place(surveyor, &frontage, step * STEP - OVERRUN, &lot)) return add_lot(surveyor, &lot);
    }
    warn(surveyor->scratch->context,
         "the building \"%s\" is %s by %s m and fits no lot, so it is left out; lower its \"scale\"%s or enlarge "
         "\"block\"",
         model->name, number_rounded(model->size.x).text, number_rounded(model->size.z).text,
         IS_GIVEN(model->entry, "zone") ? ", widen its \"zone\"" : "");
    return true;
}

static bool lay(surveyor *surveyor) {
    const catalogue *catalogue = surveyor->site->catalogue;
    for (uint32_t i = 0; i < catalogue->buildings.count && surveyor->site->options->density.high > 0; i++) {
        const building_options *entry = catalogue->buildings.items[i].entry;
        if (entry && entry->weight > 0) TRY(place_once(surveyor, i));
    }
    return surveyor_fill(surveyor);
}

bool town_lay(level *level, const town_site *site, town_plan *plan) {
    arena scratch = arena_make(level->arena.context);
    surveyor surveyor;
    *plan = (town_plan){.is_laid = true};
    bool is_laid =
        surveyor_make(&level->arena, &scratch, site, plan, level->model.seed, &surveyor) && lay(&surveyor);
    plan->first_hash = lots_hash(plan);
    arena_free(&scratch);
    return is_laid;
}
