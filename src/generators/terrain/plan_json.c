/* The plan as it is stored in level.json. */
#include "generators/terrain/constraints/constraints.h"
#include "generators/terrain/lattice.h"

#include "base/text.h"

#define FURTHEST 2e9

static void write_area(json_writer *writer, const char *key, area area) {
    json_put_numbers(writer, key, (double[]){area.x0, area.z0, area.x1, area.z1}, 4);
}

void terrain_write_plan(const level *level, json_writer *writer) {
    const terrain *terrain = level->recipe->prepared;
    const terrain_plan *plan = level->plan;
    json_put_numbers(writer, "chunk", (double[]){plan->chunk[0], plan->chunk[1]}, 2);
    json_open_array(writer, "lattice");
    for (const vec3 *point = plan->points; point < plan->points + lattice_size(terrain); point++)
        json_put_numbers(writer, NULL, (double[]){point->x, point->y, point->z}, 3);
    json_close_array(writer);
    json_open_array(writer, "pinned_points");
    for (size_t i = 0; i < lattice_size(terrain); i++)
        if (plan->is_pinned[i]) json_put_integer(writer, NULL, (int64_t)i);
    json_close_array(writer);
    json_open_array(writer, "pinned_areas");
    for (size_t i = 0; i < plan->pinned_areas.count; i++) write_area(writer, NULL, plan->pinned_areas.items[i]);
    json_close_array(writer);
    json_open_array(writer, "patches");
    for (size_t i = 0; i < plan->patches.count; i++) {
        json_open_object(writer, NULL);
        write_area(writer, "area", plan->patches.items[i].area);
        json_put_integer(writer, "seed", (int64_t)plan->patches.items[i].seed);
        json_close_object(writer);
    }
    json_close_array(writer);
    constraints_write(&plan->shapes, writer);
    scatter_write_plan(&plan->things, writer);
}

static bool read_area(context *context, const document *node, area *area) {
    double numbers[4];
    TRY(document_numbers(context, node, FURTHEST, numbers, 4));
    *area = area_of_numbers(numbers);
    return true;
}

static bool read_lattice(context *context, const land *land, const document *source, terrain_plan *plan) {
    const terrain *terrain = land->terrain;
    const document *list;
    /* The points along the border of a chunk belong to both sides of it. */
    double beyond = land->options->is_unbounded ? 0.5 : 0;
    area ground = area_grown(land_area(land), beyond * terrain->knots[0].widest, beyond * terrain->knots[2].widest);
    TRY(document_need(context, source, "lattice", DOCUMENT_LIST, &list));
    if (list->children.count != lattice_size(terrain))
        return fail_at(context, list, "has %zu points, and this size and step make a lattice of %zu",
                       list->children.count, lattice_size(terrain));
    for (size_t i = 0; i < list->children.count; i++) {
        double numbers[3];
        TRY(document_numbers(context, list->children.items[i], FURTHEST, numbers, 3));
        plan->points[i] = vec3_from_doubles(numbers);
        if (lattice_admits(context, terrain, area_grown(ground, 1e-6, 1e-6), plan->points[i])) continue;
        document_locate(context, list->children.items[i], false);
        return false;
    }
    TRY(document_need(context, source, "pinned_points", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++) {
        uint32_t index;
        TRY(document_index(context, list->children.items[i], lattice_size(terrain), &index));
        plan->is_pinned[index] = true;
    }
    return true;
}

static bool read_areas(arena *arena, const document *source, terrain_plan *plan) {
    context *context = arena->context;
    const document *list, *node;
    patch patch;
    TRY(document_need(context, source, "pinned_areas", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++)
        TRY(read_area(context, list->children.items[i], &patch.area) &&
            LIST_PUSH(arena, plan->pinned_areas, patch.area));
    TRY(document_need(context, source, "patches", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++) {
        TRY(document_need(context, list->children.items[i], "area", DOCUMENT_LIST, &node) &&
            read_area(context, node, &patch.area));
        TRY(document_need(context, list->children.items[i], "seed", DOCUMENT_SCALAR, &node));
        if (!number_parse_unsigned(node->text, &patch.seed))
            return fail_at(context, node, "must be a whole number, at least 0");
        TRY(LIST_PUSH(arena, plan->patches, patch));
    }
    return true;
}

bool terrain_read_plan(level *level, const document *source) {
    context *context = level->arena.context;
    const document *node;
    double chunk[2];
    TRY(document_need(context, source, "chunk", DOCUMENT_LIST, &node) &&
        document_numbers(context, node, INT32_MAX, chunk, 2));
    if (chunk[0] != floor(chunk[0]) || chunk[1] != floor(chunk[1]))
        return fail_at(context, node, "must be two whole numbers");
    terrain_plan *plan = terrain_plan_make(level, (int32_t[]){(int32_t)chunk[0], (int32_t)chunk[1]});
    TRY(plan);
    land land = land_of(level);
    return read_lattice(context, &land, source, plan) && read_areas(&level->arena, source, plan) &&
           constraints_read(level, source, &plan->shapes) && scatter_read_plan(level, source, &plan->things);
}
