/* Finds a piece's sockets: those named as such in the model, and those that the recipe gives. */
#include "generators/modules/kit/draft.h"

#include "base/text.h"

static const char *lower_copy(arena *arena, const char *text, size_t length) {
    char *copy = text_copy_span(arena, text, length);
    for (size_t i = 0; copy && i < length; i++) copy[i] = text_lower(copy[i]);
    return copy;
}

static bool is_socket_name(const char *name) {
    return name_is(name, "socket") || text_starts_loosely(name, "socket_");
}

bool node_is_socket(const model_node *node) {
    return is_socket_name(node->name) && (node->is_joint || node->mesh < 0);
}

static const char *type_from_name(arena *arena, const char *name) {
    size_t length = name_length(name), start = strlen("socket_");
    return is_socket_name(name) && length > start ? lower_copy(arena, name + start, length - start) : "default";
}

/* Where a socket is, before it is made a frame. */
typedef struct sighting {
    const char *name;
    int32_t node;
    vec3 at, out, up;
} sighting;

static sighting sight_node(const rig *rig, int32_t index) {
    const rig_node *node = &rig->nodes[index];
    const affine *rest = &node->rest;
    return (sighting){node->name, index, rest->origin, node->is_joint ? rest->y : frame_out(rest),
                      node->is_joint ? rest->z : rest->y};
}

/* Returns the socket, which is a new one unless the node has one already. */
static kit_socket *add_socket(draft *draft, sighting seen) {
    piece *piece = draft->piece;
    context *context = draft->arena->context;
    size_t index = 0;
    while (index < piece->sockets.count && (seen.node < 0 || draft->socket_nodes[index] != seen.node)) index++;
    if (index == MAX_SOCKETS) {
        context_record(context, MW_ERROR_INPUT, "%s: has more than %d sockets; split it into several pieces",
                       draft->model.path, MAX_SOCKETS);
        return NULL;
    }
    if (!(vec3_length(vec3_cross(vec3_normalize(seen.out), vec3_normalize(seen.up))) > 1e-6) ||
        !(vec3_length(seen.at) < 1e9)) {
        context_record(context, MW_ERROR_INPUT,
                       "%s: socket \"%s\" has no direction: its scale is zero, or its up is along its out",
                       draft->model.path, seen.name);
        return NULL;
    }
    kit_socket socket = {.name = seen.name, .type = type_from_name(draft->arena, seen.name), .profile = -1};
    if (!socket.type || (index == piece->sockets.count && !LIST_PUSH(draft->arena, piece->sockets, socket)))
        return NULL;
    draft->socket_nodes[index] = seen.node;
    piece->sockets.items[index].rest = affine_facing(seen.at, seen.out, seen.up);
    return &piece->sockets.items[index];
}

static bool find_node(const draft *draft, const socket_options *given, sighting *seen) {
    const rig *rig = &draft->piece->rig;
    suggestion suggestion = {.word = given->node};
    int32_t found = -1;
    for (int32_t i = (int32_t)rig->node_count - 1; i > 0; i--) {
        const char *name = rig->nodes[i].name;
        if (strcmp(name, given->node) == 0 || (found < 0 && text_equals_loosely(name, given->node))) found = i;
        suggestion_offer(&suggestion, name);
    }
    if (found < 0)
        return fail_at(draft->arena->context, option_place(given->source, "node"), "%s has no node \"%s\"%s%s%s",
                       draft->model.path, given->node, suggestion.best ? "; did you mean \"" : "",
                       suggestion.best ? suggestion.best : "", suggestion.best ? "\"?" : "");
    *seen = sight_node(rig, found);
    return true;
}

/* A wide corner tile meets a side with only its road, which is off the middle. Anything else stays at `middle`. */
static vec3 onto_opening(const draft *draft, vec3 middle, vec3 out) {
    const draft_surface *visible = draft->surfaces;
    vec3 across = {out.z, 0, -out.x};
    range reach = {INFINITY, -INFINITY};
    for (size_t i = 0; i < visible->skin.vertex_count; i++) {
        vec3 offset = vec3_subtract(visible->rest[i], middle);
        if (fabs(vec3_dot(offset, out)) > PLANE_TOLERANCE) continue;
        reach = (range){lesser(reach.low, vec3_dot(offset, across)), greater(reach.high, vec3_dot(offset, across))};
    }
    double side = fabs(vec3_dot(box3_size(draft->piece->bounds), across));
    bool spans_middle = reach.low < -PLANE_TOLERANCE && reach.high > PLANE_TOLERANCE;
    if (spans_middle || reach.high - reach.low < side / 10) return middle;
    return vec3_add_scaled(middle, across, (reach.low + reach.high) / 2);
}

/* On an upright side it is at the foot, so that tiles of different heights stand on one ground. */
static sighting sight_side(const draft *draft, int32_t side) {
    box3 bounds = draft->piece->bounds;
    double sign = side % 2 ? -1 : 1;
    vec3 out = {side / 2 == 0 ? sign : 0, side / 2 == 1 ? sign : 0, side / 2 == 2 ? sign : 0};
    vec3 at = vec3_add_scaled(box3_centre(bounds), out, fabs(vec3_dot(box3_size(bounds), out)) / 2);
    if (out.y == 0) at = onto_opening(draft, (vec3){at.x, bounds.low.y, at.z}, out);
    return (sighting){.node = -1, .at = at, .out = out};
}

static bool add_given(draft *draft, const socket_options *given, size_t index) {
    sighting seen = {.node = -1, .at = affine_point(&draft->piece->rig.nodes[0].rest, given->at)};
    if (given->node) TRY(find_node(draft, given, &seen));
    if (IS_GIVEN(given, "side")) seen = sight_side(draft, given->side);
    if (IS_GIVEN(given, "out")) seen.out = given->out;
    if (!given->node) {
        seen.up = fabs(vec3_normalize(seen.out).y) > 0.999 ? (vec3){0, 0, -1} : (vec3){0, 1, 0};
        TRY(seen.name = text_format(draft->arena, "socket.%03zu", index + 1));
    }
    if (IS_GIVEN(given, "up")) seen.up = given->up;
    kit_socket *socket = add_socket(draft, seen);
    TRY(socket);
    if (given->type) socket->type = lower_copy(draft->arena, given->type, strlen(given->type));
    return socket->type != NULL;
}

bool sockets_find(draft *draft) {
    piece *piece = draft->piece;
    for (int32_t i = 0; i < (int32_t)draft->model.node_count; i++) {
        if (node_is_socket(&draft->model.nodes[i])) TRY(add_socket(draft, sight_node(&piece->rig, i + 1)));
    }
    for (size_t i = 0; i < piece->options->sockets.count; i++)
        TRY(add_given(draft, &piece->options->sockets.items[i], i));
    if (piece->sockets.count > 0) return true;
    return fail(draft->arena->context, MW_ERROR_INPUT,
                "%s: has no socket. Name a bone or an empty \"socket\", or give the piece \"sockets\" in the "
                "recipe (or \"rig\", if it is a straight). Blender's \"deformation bones only\" export drops "
                "socket bones: turn it off",
                draft->model.path);
}
