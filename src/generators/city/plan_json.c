/* The plan as it is stored in level.json. */
#include "generators/city/city.h"
#include "generators/terrain/terrain.h"

#define FURTHEST 1e7

static const char *const mark_names[] = {"roundabouts", "signals", "open_junctions"};
static const node_mark marks[] = {NODE_ROUNDABOUT, NODE_SIGNALS, NODE_OPEN};

static void write_graph(const road_graph *graph, json_writer *writer) {
    json_open_array(writer, "nodes");
    for (size_t i = 0; i < graph->nodes.count; i++) {
        vec3 at = graph->nodes.items[i].position;
        json_put_numbers(writer, NULL, (double[]){at.x, at.y, at.z}, 3);
    }
    json_close_array(writer);
    json_open_array(writer, "edges");
    for (size_t i = 0; i < graph->edges.count; i++) {
        const road_edge *edge = &graph->edges.items[i];
        json_put_numbers(writer, NULL,
                         (double[]){edge->nodes[0], edge->nodes[1], edge->lanes[0], edge->lanes[1], edge->bends[0],
                                    edge->bends[1]},
                         6);
    }
    json_close_array(writer);
    for (size_t m = 0; m < COUNT_OF(marks); m++) {
        json_open_array(writer, mark_names[m]);
        for (size_t i = 0; i < graph->nodes.count; i++)
            if (graph->nodes.items[i].marks & marks[m]) json_put_integer(writer, NULL, (int64_t)i);
        json_close_array(writer);
    }
}

void city_write_plan(const level *level, json_writer *writer) {
    const city_plan *plan = level->plan;
    write_graph(&plan->graph, writer);
    json_open_array(writer, "pinned_areas");
    for (size_t i = 0; i < plan->pinned_areas.count; i++) {
        area pinned = plan->pinned_areas.items[i];
        json_put_numbers(writer, NULL, (double[]){pinned.x0, pinned.z0, pinned.x1, pinned.z1}, 4);
    }
    json_close_array(writer);
    town_write(&plan->town, writer);
    numbering_write(&plan->numbering, writer);
    if (plan->terrain) {
        json_open_object(writer, "terrain");
        terrain_write_plan(plan->terrain, writer);
        json_close_object(writer);
    }
}

static bool read_edge(context *context, const document *node, const road_graph *graph, road_edge *edge) {
    double numbers[6];
    TRY(document_numbers(context, node, FURTHEST, numbers, 6));
    for (int end = 0; end < 2; end++) {
        uint32_t lanes;
        TRY(document_index(context, node->children.items[end], graph->nodes.count, &edge->nodes[end]) &&
            document_index(context, node->children.items[2 + end], MOST_LANES + 1, &lanes) &&
            document_number(context, node->children.items[4 + end], -1, 1, &edge->bends[end]));
        edge->lanes[end] = (uint8_t)lanes;
    }
    if (edge->lanes[0] != edge->lanes[1] && edge->lanes[0] + edge->lanes[1] != 1)
        return fail_at(context, node, "must have as many lanes each way, or one lane in all");
    if (edge->lanes[0] + edge->lanes[1] == 0) return fail_at(context, node, "must have a lane");
    return vec3_length(edge_chord(graph, edge)) >= 1 ||
           fail_at(context, node, "must join two nodes that are apart");
}

static bool read_graph(arena *arena, const document *source, road_graph *graph) {
    context *context = arena->context;
    const document *list;
    TRY(document_need(context, source, "nodes", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++) {
        double numbers[3];
        TRY(document_numbers(context, list->children.items[i], FURTHEST, numbers, 3) &&
            LIST_PUSH(arena, graph->nodes, (road_node){.position = vec3_from_doubles(numbers)}));
    }
    TRY(document_need(context, source, "edges", DOCUMENT_LIST, &list));
    if (list->children.count == 0) return fail_at(context, list, "must hold a street");
    for (size_t i = 0; i < list->children.count; i++) {
        road_edge edge = {0};
        TRY(read_edge(context, list->children.items[i], graph, &edge) && LIST_PUSH(arena, graph->edges, edge));
    }
    for (size_t m = 0; m < COUNT_OF(marks); m++) {
        TRY(document_need(context, source, mark_names[m], DOCUMENT_LIST, &list));
        for (size_t i = 0; i < list->children.count; i++) {
            uint32_t node;
            TRY(document_index(context, list->children.items[i], graph->nodes.count, &node));
            graph->nodes.items[node].marks |= marks[m];
        }
    }
    return true;
}

bool city_read_plan(level *level, const document *source) {
    const city *city = level->recipe->prepared;
    context *context = level->arena.context;
    const document *terrain = NULL, *list;
    if (city->terrain) TRY(document_need(context, source, "terrain", DOCUMENT_MAP, &terrain));
    city_plan *plan = city_plan_make(level, terrain);
    TRY(plan && read_graph(&level->arena, source, &plan->graph) &&
        document_need(context, source, "pinned_areas", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++) {
        double numbers[4];
        TRY(document_numbers(context, list->children.items[i], INFINITY, numbers, 4) &&
            LIST_PUSH(&level->arena, plan->pinned_areas, area_of_numbers(numbers)));
    }
    return numbering_read(&level->arena, source, &plan->numbering) &&
           town_read(level, city->catalogue, source, &plan->town);
}
