/* Sockets run along both sides of each street, and each kind of furniture takes the free ones that are nearest to
 * its spacing. Signals stand by their stop lines. */
#include "generators/city/town/works.h"

#include "base/text.h"
#include "level/level.h"

#define SOCKET_SPACING 3.0
#define CLEAR_END 7.0 /* of a street, for its crossing and signal */

typedef struct furnisher {
    works *works;
    shared_meshes *models; /* MODELS_MOST_VARIANTS for each entry */

    LIST(mw_socket) sockets; /* of one street */
    size_t street;
    random_stream random;
} furnisher;

static affine turned(vec3 position, double heading) {
    return affine_rigid(position, quat_from_vector(vec3_scale(UP, heading)));
}

bool prop_place(works *works, prop prop, const char *id, vec3 position, double heading, double scale) {
    affine placement = turned(position, heading);
    shared_meshes *meshes = &works->props[prop];
    mw_piece *piece = works_add_piece(works, id, "prop", &placement);
    TRY(piece && works_set_properties(works, piece, &(mw_value){"type", 0, props[prop].type}, 1));
    for (int i = 0; i < 3; i++) piece->transform.scale[i] = scale;
    if (!wants_meshes(works)) return true;
    if (!meshes->is_listed) {
        prop_draw(&works->sketch, prop);
        TRY(works_finish_model(works, props[prop].name, props[prop].solid, meshes));
    }
    piece->mesh = meshes->indices[0], piece->collider = meshes->indices[1];
    return true;
}

static bool place_model(furnisher *furnisher, size_t entry, const char *id, vec3 position, double heading) {
    works *works = furnisher->works;
    const furnishing *item = &works->site->catalogue->furniture.items[entry];
    if (item->models.count == 0) return prop_place(works, item->prop, id, position, heading, 1);
    uint32_t variant = random_below(&furnisher->random, (uint32_t)item->models.count);
    shared_meshes *meshes = &furnisher->models[entry * MODELS_MOST_VARIANTS + variant];
    affine placement = turned(position, heading + item->turn * DEGREE);
    mw_piece *piece = works_add_piece(works, id, "prop", &placement);
    TRY(piece && works_set_properties(works, piece, &(mw_value){"type", 0, item->type}, 1));
    if (!meshes->is_listed) TRY(works_list(works, item->models.items[variant].meshes, meshes->indices));
    meshes->is_listed = true;
    piece->name = item->models.name, piece->mesh = meshes->indices[0], piece->collider = meshes->indices[1];
    return models_add_stats(works->arena, item->models.items[variant].source, piece);
}

static bool fill_socket(furnisher *furnisher, size_t entry, int side, double along) {
    works *works = furnisher->works;
    const paved_street *street = &works->paving.streets[furnisher->street];
    const furnishing *item = &works->site->catalogue->furniture.items[entry];
    station station = street_at(street, along);
    double inset = lesser(0.6, 0.7 * (street->edges[1] - street->kerbs[1]));
    bool is_lamp = item->models.count == 0 && item->prop == PROP_LAMP;
    if (station.structure == MW_TUNNEL || (station.structure == MW_BRIDGE && !is_lamp)) return true;
    vec3 front = vec3_scale(station.right, side ? -1 : 1),
         position = lifted(station_point(&station, street->kerbs[side] + (side ? inset : -inset)),
                           works->site->roads->kerb_height);
    const char *id = text_format(works->arena, "road%zu.%zu",
                                 works_number(works, NUMBERED_STREET, furnisher->street), furnisher->sockets.count);
    affine socket = affine_facing(vec3_subtract(position, street->stations[0].at), front, UP);
    return place_model(furnisher, entry, id, position, arc_tangent(front.x, front.z)) &&
           LIST_PUSH(works->scratch, furnisher->sockets,
                     (mw_socket){id, item->type, transform_rigid(socket.origin, affine_rotation(&socket)), -1, -1});
}

static bool furnish_side(furnisher *furnisher, int side) {
    works *works = furnisher->works;
    const catalogue *catalogue = works->site->catalogue;
    double room = works->paving.streets[furnisher->street].length - 2 * CLEAR_END;
    if (room < 0) return true;
    size_t count = (size_t)(room / SOCKET_SPACING) + 1;
    bool *is_taken;
    TRY(ALLOCATE(works->scratch, is_taken, count));
    for (size_t entry = 0; entry < catalogue->furniture.count; entry++) {
        double share = (room + 2 * CLEAR_END) / catalogue->furniture.items[entry].spacing;
        size_t wanted = (size_t)(share + random_unit(&furnisher->random));
        for (size_t i = 0; i < wanted; i++) {
            /* The two sides are staggered. */
            size_t socket = (size_t)(((double)i + (side ? 0.3 : 0.7)) / (double)wanted * (double)count);
            for (int tries = 0; tries < 4 && is_taken[socket]; tries++) socket = (socket + 1) % count;
            if (random_unit(&furnisher->random) >= works->site->options->furnishing || is_taken[socket]) continue;
            is_taken[socket] = true;
            TRY(fill_socket(furnisher, entry, side, CLEAR_END + room * ((double)socket + 0.5) / (double)count));
        }
    }
    return true;
}

static bool furnish_street(furnisher *furnisher) {
    works *works = furnisher->works;
    const paved_street *street = &works->paving.streets[furnisher->street];
    vec3 start = street->stations[0].at;
    /* By its place and not its number, which an edit elsewhere may change. */
    furnisher->random =
        random_make(works->level->model.seed, "furniture", hash_number(hash_number(0, start.x), start.z));
    furnisher->sockets.count = 0;
    if (street->is_ring) return true;
    TRY(furnish_side(furnisher, 0) && furnish_side(furnisher, 1));
    if (!(works->parts & MW_PART_CHUNKS) || furnisher->sockets.count == 0) return true;
    mw_piece *piece = &works->pieces.items[works->first_street + furnisher->street];
    piece->socket_count = furnisher->sockets.count;
    piece->sockets = arena_copy(works->arena, furnisher->sockets.items, piece->socket_count, sizeof(mw_socket));
    return piece->sockets != NULL;
}

static bool add_signal(works *works, size_t index) {
    const mw_signal *signal = &works->site->roads->signals[index];
    const paved_street *street = &works->paving.streets[signal->arm.road];
    station station = street_at(street, signal->arm.end * street->length);
    vec3 front = vec3_scale(station_forward(&station), signal->arm.end ? -1 : 1);
    if (station.structure == MW_TUNNEL) return true;
    return prop_place(works, PROP_SIGNAL,
                      text_format(works->arena, "signal%zu", works_number(works, NUMBERED_SIGNAL, index)),
                      vec3_from_doubles(signal->position), arc_tangent(front.x, front.z), 1);
}

bool furniture_build(works *works) {
    furnisher furnisher = {.works = works};
    TRY(ALLOCATE(works->scratch, furnisher.models, works->site->catalogue->furniture.count * MODELS_MOST_VARIANTS));
    for (; furnisher.street < works->site->roads->street_count; furnisher.street++) TRY(furnish_street(&furnisher));
    for (size_t i = 0; i < works->site->roads->signal_count; i++) TRY(add_signal(works, i));
    return true;
}
