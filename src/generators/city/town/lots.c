#include "generators/city/town/lots.h"

#include "base/text.h"
#include "generators/city/town/designs.h"
#include "generators/terrain/build.h"
#include "level/roads.h"

#define GAP 0.06         /* between a lot and whatever is beside it; more than rounding moves either */
#define STEP 1.5         /* along a street, past an obstacle */
#define OVERRUN 12.0     /* of a lot beyond its street's end, beside a junction */
#define MOST_EARTHWORK 7 /* metres of cut or fill at a lot's rim */
#define FREEBOARD 0.4    /* of dry land over the sea */
#define MASONRY 1.4      /* how far a portal, a wall or a post stands out from the paving */
#define SMALLEST_PARK 22.0
#define SMALL_TOWN 7000.0 /* metres of street; the less a town has, the lower its centre */
#define ZONE_STEP 20.0

enum { TRIES = 10, SOUNDINGS = 4 };

/* One side of a street. */
typedef struct frontage {
    const paved_street *street;
    int side;
    double zone; /* where the next lot is cut */
} frontage;

static frontage frontage_of(const surveyor *surveyor, size_t index) {
    return (frontage){&surveyor->paving.streets[index / 2], (int)(index % 2), 0};
}

static double to_millimetres(double value) {
    return round(value * 1000) / 1000 + 0.0;
}

static size_t zone_bin(const surveyor *surveyor, vec3 point) {
    double reach = vec3_length(box3_size(surveyor->paving.bounds)) + 1;
    return (size_t)lesser(vec3_length(levelled(vec3_subtract(point, surveyor->centre))) / reach * ZONE_BINS,
                          ZONE_BINS);
}

static double zone_at(const surveyor *surveyor, const frontage *frontage, double along) {
    return surveyor->zones[zone_bin(surveyor, street_at(frontage->street, along).at)];
}

/* A share of the streets and not a distance, so that a town of any outline has as much of each kind of building. */
static void find_zones(surveyor *surveyor) {
    const paving *paving = &surveyor->paving;
    double total = 0, below = 0, *zones = surveyor->zones;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < paving->roads->street_count; i++) {
            const paved_street *street = &paving->streets[i];
            int steps = (int)ceil(street->length / ZONE_STEP);
            for (int step = 0; step < steps; step++) {
                vec3 at = street_at(street, street->length * (step + 0.5) / steps).at;
                if (pass == 0)
                    surveyor->centre = vec3_mix(surveyor->centre, at, 1 / ++total);
                else
                    zones[zone_bin(surveyor, at)]++;
            }
        }
    }
    bool has_designs = surveyor->site->options->buildings.count == 0;
    double innermost = has_designs ? 0.3 * greater(1 - total * ZONE_STEP / SMALL_TOWN, 0) : 0;
    for (size_t bin = 0; bin <= ZONE_BINS; bin++) {
        double here = zones[bin];
        zones[bin] = mix(innermost, 1, below / total);
        below += here;
    }
}

static bool add_structure(void *set, const footprint *patch, mw_structure structure) {
    return structure == MW_ON_GROUND || footprint_set_add(set, patch);
}

bool surveyor_make(arena *arena, struct arena *scratch, const town_site *site, town_plan *plan, uint64_t seed,
                   surveyor *surveyor) {
    const catalogue *catalogue = site->catalogue;
    *surveyor = (struct surveyor){.arena = arena,
                                  .scratch = scratch,
                                  .site = site,
                                  .plan = plan,
                                  .taken = footprint_set_make(scratch),
                                  .structures = footprint_set_make(scratch),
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
    TRY(surveyor->deck && paving_make(scratch, site->roads, &surveyor->paving) &&
        paving_occupy(&surveyor->paving, &surveyor->taken));
    if (site->land) TRY(paving_visit(&surveyor->paving, add_structure, &surveyor->structures));
    surveyor->paved_count = surveyor->taken.shapes.count;
    find_zones(surveyor);
    return true;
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
    footprint shape = lot_footprint(lot, GAP / 3), surroundings = lot_footprint(lot, MASONRY);
    return footprint_set_find(&surveyor->taken, &shape) < 0 &&
           (!surveyor->site->land || (is_good_land(surveyor->site->land, &shape) &&
                                      footprint_set_find(&surveyor->structures, &surroundings) < 0));
}

bool surveyor_finds_street(surveyor *surveyor, const lot *lot, double reach) {
    affine frame = lot_frame(lot);
    footprint gate = footprint_of_box(&frame, (box3){{-0.5, 0, lot->depth / 2}, {0.5, 0, lot->depth / 2 + reach}});
    int64_t found = footprint_set_find(&surveyor->taken, &gate);
    return found >= 0 && (size_t)found < surveyor->paved_count;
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
    if (bulge > 1e-3) bulge = 1.2 * bulge + 0.1;
    vec3 centre = vec3_add_scaled(gate, front, -(lot->depth / 2 + bulge + GAP));
    lot->centre = (vec3){to_millimetres(centre.x), to_millimetres(centre.y + surveyor->site->roads->kerb_height),
                         to_millimetres(centre.z)};
    lot->heading = to_millimetres(arc_tangent(front.x, front.z) / DEGREE);
    bool is_on_street = middle.along >= 0 && middle.along <= street->length;
    return surveyor_allows(surveyor, lot) && (is_on_street || surveyor_finds_street(surveyor, lot, 1));
}

static bool is_in_district(const surveyor *surveyor, const lot *lot) {
    for (size_t i = 0; i < surveyor->site->pinned_count; i++)
        if (area_holds(surveyor->site->pinned_areas[i], lot->centre.x, lot->centre.z)) return false;
    vec3 home = lot_home(surveyor->site->catalogue, lot);
    return area_holds(surveyor->district, home.x, home.z);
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
    double stray = random_between(&surveyor->random, 0.8, 1.2);
    lot probe = {.width = surveyor->smallest.x, .depth = surveyor->smallest.z + 4}, lot;

    double along = -OVERRUN;
    while (along + probe.width < frontage.street->length + OVERRUN) {
        frontage.zone = lesser(zone_at(surveyor, &frontage, along + probe.width) * stray, 1);
        double chance = mix(density.high, density.low, frontage.zone * frontage.zone);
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
        park.width = floor(lesser(length + 6, block) * (1 - 0.1 * narrower));
        park.depth = floor(lesser(block, 1.2 * park.width));
        while (park.depth >= SMALLEST_PARK && park.width * park.depth > best.width * best.depth) {
            if (find_place(surveyor, frontage, (length - park.width) / 2, &park)) best = park;
            park.depth -= 2;
        }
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
        double blocks = (frontage.street->length + 2 * OVERRUN) / surveyor->site->block / 4;
        if (random_unit(&surveyor->random) < options->parks * blocks && is_wanted(surveyor, &frontage))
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
    for (size_t i = 0; count > 0 && i < 2 * count; i++) {
        frontage frontage = frontage_of(surveyor, (first + i) % count);
        frontage.zone = zone_at(surveyor, &frontage, frontage.street->length / 2);
        if (frontage.street->is_ring || !suits(model, frontage.zone, i < count ? 0 : 4)) continue;
        lot lot = lot_for(catalogue, index, i < count ? frontage.zone : 0);
        /* From the middle outwards, as that is where the zone was taken. */
        double room = frontage.street->length - lot.width;
        for (int step = 0; step * STEP <= room + OVERRUN; step++)
            if (find_place(surveyor, &frontage, (room + (step % 2 ? step : -step) * STEP) / 2, &lot))
                return add_lot(surveyor, &lot);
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
