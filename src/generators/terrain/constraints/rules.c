#include "generators/terrain/constraints/rules.h"

#include "base/text.h"
#include "generators/terrain/constraints/constraints.h"

#include <string.h>

typedef OPTION_ITEMS(char) item_list;

static item_list items_of(const terrain_options *options, rule_kind kind) {
    item_list list;
    memcpy(&list, (const char *)&options->constraints + constraint_option_table.options[kind].offset, sizeof list);
    return list;
}

size_t rule_count(const terrain_options *options, rule_kind kind) {
    return items_of(options, kind).count;
}

bool rule_next(const terrain_options *options, rule *rule) {
    while (rule->kind < RULE_KIND_COUNT && rule->index >= rule_count(options, rule->kind))
        rule->kind++, rule->index = 0;
    return rule->kind < RULE_KIND_COUNT;
}

const void *rule_options(const terrain_options *options, rule rule) {
    return items_of(options, rule.kind).items + rule.index * constraint_option_table.options[rule.kind].item_size;
}

rule_name rule_name_of(rule rule) {
    rule_name name = {""};
    text_append(name.text, sizeof name.text, "constraints.%s.%u", constraint_option_table.options[rule.kind].name,
                rule.index);
    return name;
}

rule rule_of_shape(const shape *shape) {
    static const rule_kind kinds[SHAPE_KIND_COUNT] = {
        [SHAPE_SPOT] = RULE_SPOT, [SHAPE_SWELL] = RULE_SPOT, [SHAPE_PAD] = RULE_PAD,   [SHAPE_NOTCH] = RULE_SIGHT,
        [SHAPE_ROAD] = RULE_ROAD, [SHAPE_PATH] = RULE_WALK,  [SHAPE_TRAIL] = RULE_WALK};
    return (rule){kinds[shape->kind], shape->rule};
}

shape *rule_shape(const shape_list *shapes, shape_kind kind, uint32_t index) {
    for (size_t i = 0; i < shapes->count; i++)
        if (shapes->items[i].kind == kind && shapes->items[i].rule == index) return &shapes->items[i];
    return NULL;
}

place_string place_text(vec3 place) {
    place_string string = {""};
    text_append(string.text, sizeof string.text, "%s, %s", number_text(floor(place.x * 10 + 0.5) / 10).text,
                number_text(floor(place.z * 10 + 0.5) / 10).text);
    return string;
}

shape pad_outline(const pad_options *pad, shape_node *node) {
    *node = (shape_node){pad->at.items[0], pad->height, pad->at.items[1], 0, 1};
    shape shape = {
        .kind = SHAPE_PAD, .radius = pad->radius, .bank = rise_of(pad->bank), .nodes = node, .node_count = 1};
    if (pad->size.count > 0)
        shape.half_x = pad->size.items[0] / 2, shape.half_z = pad->size.items[pad->size.count - 1] / 2,
        shape.turn = pad->turn;
    shape_settle(&shape);
    return shape;
}

static area area_of_place(number_pair place) {
    return (area){place.items[0], place.items[1], place.items[0], place.items[1]};
}

area rule_places(const terrain_options *options, rule rule) {
    const constraint_options *all = &options->constraints;
    uint32_t i = rule.index;
    shape_node node;
    if (rule.kind == RULE_SPOT) return area_of_place(all->spots.items[i].at);
    if (rule.kind == RULE_PAD) return pad_outline(&all->pads.items[i], &node).bounds;
    if (rule.kind == RULE_SIGHT)
        return area_join(area_of_place(all->sights.items[i].from), area_of_place(all->sights.items[i].to));
    if (rule.kind == RULE_ROAD)
        return area_join(area_of_place(all->roads.items[i].from), area_of_place(all->roads.items[i].to));
    area places = AREA_EMPTY;
    for (size_t k = 0; k < all->walks.items[i].points.count; k++)
        places = area_join(places, area_of_place(all->walks.items[i].points.items[k]));
    return places;
}

static bool line_crosses(vec3 from, vec3 to, area area) {
    double across_x = from.z - to.z, across_z = to.x - from.x;
    double x0 = (area.x0 - from.x) * across_x, x1 = (area.x1 - from.x) * across_x;
    double z0 = (area.z0 - from.z) * across_z, z1 = (area.z1 - from.z) * across_z;
    return !(lesser(x0, x1) + lesser(z0, z1) > 0 || greater(x0, x1) + greater(z0, z1) < 0);
}

bool rule_is_near(const land *land, rule rule, area area) {
    const shape_list *shapes = &land->plan->shapes;
    area = area_grown(area, land->terrain->spacing_x, land->terrain->spacing_z);
    if (rule.kind == RULE_SIGHT) {
        const sight_options *sight = rule_options(land->options, rule);
        return area_overlaps(area, rule_places(land->options, rule)) &&
               line_crosses(place_of(sight->from), place_of(sight->to), area);
    }
    bool has_shape = false;
    for (size_t s = 0; s < shapes->count; s++) {
        const shape *shape = &shapes->items[s];
        if (rule_of_shape(shape).kind != rule.kind || shape->rule != rule.index) continue;
        has_shape = true;
        for (size_t i = 0; area_overlaps(shape->bounds, area) && i < shape_stretches(shape); i++)
            if (area_overlaps(stretch_bounds(shape, i), area)) return true;
    }
    return !has_shape && area_overlaps(area, rule_places(land->options, rule));
}

static bool admit_place(context *context, const terrain *terrain, const document *source, number_pair place) {
    vec3 size = terrain->options->size, at = place_of(place);
    if (terrain->options->is_unbounded || area_holds((area){0, 0, size.x, size.z}, at.x, at.z)) return true;
    return fail_at(context, source, "the place %s, %s is outside the volume, which spans x 0 to %s and z 0 to %s",
                   number_text(at.x).text, number_text(at.z).text, number_text(size.x).text,
                   number_text(size.z).text);
}

static bool admit_point(context *context, const terrain *terrain, const document *source, number_pair at,
                        double height) {
    TRY(admit_place(context, terrain, option_place(source, "at"), at));
    return height <= terrain->options->size.y ||
           fail_at(context, option_place(source, "height"), "is outside the volume, which is %s m high",
                   number_rounded(terrain->options->size.y).text);
}

static bool admit_ends(context *context, const terrain *terrain, const document *source, number_pair from,
                       number_pair to) {
    TRY(admit_place(context, terrain, option_place(source, "from"), from) &&
        admit_place(context, terrain, option_place(source, "to"), to));
    return flat_distance(place_of(from), place_of(to)) >= 1e-3 ||
           fail_at(context, option_place(source, "to"), "is the same place as \"from\"; move one of them");
}

static bool admit_pad(context *context, const terrain *terrain, const pad_options *pad) {
    TRY(admit_point(context, terrain, pad->source, pad->at, pad->height));
    if ((pad->radius > 0) == (pad->size.count > 0))
        return fail_at(context, pad->source, "a pad needs either a \"radius\" or a \"size\"");
    shape_node node;
    area bounds = area_grown(pad_outline(pad, &node).bounds, -1e-6, -1e-6);
    vec3 size = terrain->options->size;
    return terrain->options->is_unbounded ||
           (bounds.x0 >= 0 && bounds.z0 >= 0 && bounds.x1 <= size.x && bounds.z1 <= size.z) ||
           fail_at(context, option_place(pad->source, "at"),
                   "the pad reaches outside the volume, which spans x 0 to %s and z 0 to %s; move it or shrink it",
                   number_text(size.x).text, number_text(size.z).text);
}

static bool admit_road(context *context, const terrain *terrain, const road_options *road) {
    for (const road_options *other = terrain->options->constraints.roads.items; other < road; other++)
        if (road->name && other->name && strcmp(road->name, other->name) == 0)
            return fail_at(context, option_place(road->source, "name"), "an earlier road has this name too");
    return admit_ends(context, terrain, road->source, road->from, road->to);
}

static bool admit_rule(context *context, const terrain *terrain, rule rule) {
    const void *options = rule_options(terrain->options, rule);
    const spot_options *spot = options;
    const sight_options *sight = options;
    const walk_options *walk = options;
    if (rule.kind == RULE_SPOT) return admit_point(context, terrain, spot->source, spot->at, spot->height);
    if (rule.kind == RULE_PAD) return admit_pad(context, terrain, options);
    if (rule.kind == RULE_SIGHT) return admit_ends(context, terrain, sight->source, sight->from, sight->to);
    if (rule.kind == RULE_ROAD) return admit_road(context, terrain, options);
    for (size_t i = 0; i < walk->points.count; i++)
        TRY(admit_place(context, terrain, option_place(walk->source, "points")->children.items[i],
                        walk->points.items[i]));
    return true;
}

bool constraints_validate(context *context, const terrain *terrain) {
    /* Each chunk of an unbounded land solves each rule whole. */
    enum { WIDEST_UNBOUNDED = 4096 };
    for (rule rule = {0}; rule_next(terrain->options, &rule); rule.index++) {
        TRY(admit_rule(context, terrain, rule));
        area places = rule_places(terrain->options, rule);
        double span =
            greater((places.x1 - places.x0) / terrain->spacing_x, (places.z1 - places.z0) / terrain->spacing_z);
        if (terrain->options->is_unbounded && span > WIDEST_UNBOUNDED)
            return fail_at(context, *(const document *const *)rule_options(terrain->options, rule),
                           "spans %s samples, and in an unbounded terrain a constraint may span %d; split it",
                           number_rounded(span).text, WIDEST_UNBOUNDED);
    }
    return true;
}
