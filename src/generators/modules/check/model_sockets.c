/* A piece's sockets at rest: on their rims, facing out, and able to join each other. */
#include "generators/modules/check/model.h"

#include "generators/modules/kit/draft.h"
#include "generators/modules/navigation/footing.h"

/* A hole in the mesh: open edges that hang together. */
typedef struct opening {
    box3 box;
    vec3 area; /* the normal, twice the area long */
    bool is_taken, is_uneven;
} opening;

typedef struct survey {
    const vec3 *points;
    size_t count;
    opening *openings; /* by their lowest point; the others' boxes are empty */
} survey;

static bool has_rim(const kit_socket *socket) {
    return socket->rim.low.x <= socket->rim.high.x;
}

/* A flat part's border, such as a banner's, is no hole: some point of the part must be off its plane. */
static void judge_flatness(survey *survey, const topology *topology, uint32_t *loops, const bool *is_deep) {
    for (uint32_t i = 0; i < topology->open_edges.count; i++) {
        uint32_t point = topology->open_edges.items[i].from;
        opening *opening = &survey->openings[sets_find(loops, point)];
        double depth = vec3_dot(vec3_subtract(survey->points[point], box3_centre(opening->box)),
                                vec3_normalize(opening->area));
        opening->is_uneven |=
            fabs(depth) > 0.05 * vec3_length(box3_size(opening->box)) || !is_deep[topology->components[point]];
    }
}

/* Marks the parts whose faces do not all look one way. */
static bool *find_deep_parts(arena *arena, const shape *shape, const topology *topology) {
    bool *is_deep;
    vec3 *normals;
    if (!ALLOCATE(arena, is_deep, shape->point_count) || !ALLOCATE(arena, normals, shape->point_count)) return NULL;
    for (size_t t = 0; t < shape->tree.triangle_count; t++) {
        uint32_t part = topology->components[shape->tree.triangles[t].at[0]];
        triangle face = corners_triangle(shape->tree.triangles[t], shape->rest);
        vec3 normal = vec3_normalize(triangle_normal(&face));
        if (vec3_length(normals[part]) == 0) normals[part] = normal;
        is_deep[part] |= vec3_length(vec3_cross(normal, normals[part])) > 0.5;
    }
    return is_deep;
}

static bool survey_openings(const examination *exam, survey *survey) {
    const shape *shape = &exam->piece->visible.hull.shape;
    size_t count = shape->point_count;
    vec3 *points;
    uint32_t *loops;
    bool *is_deep;
    topology topology;
    TRY(ALLOCATE(exam->arena, points, count) && ALLOCATE(exam->arena, loops, count) &&
        ALLOCATE(exam->arena, survey->openings, count));
    for (uint32_t i = 0; i < count; i++)
        points[i] = float4_to_vec3(shape->rest[i]), loops[i] = i, survey->openings[i].box = BOX3_EMPTY;
    survey->points = points, survey->count = count;
    TRY(topology_find(exam->arena, points, count, shape->tree.triangles, shape->tree.triangle_count,
                      clamp(exam->size * 1e-5, 1e-7, 5e-5), &topology) &&
        (is_deep = find_deep_parts(exam->arena, shape, &topology)));
    const mesh_edge *edges = topology.open_edges.items;
    for (size_t i = 0; i < topology.open_edges.count; i++) sets_join(loops, edges[i].from, edges[i].to);
    for (size_t i = 0; i < topology.open_edges.count; i++) {
        opening *opening = &survey->openings[sets_find(loops, edges[i].from)];
        opening->box = box3_with(opening->box, points[edges[i].from]);
        opening->area = vec3_add(opening->area, vec3_cross(points[edges[i].from], points[edges[i].to]));
        for (size_t s = 0; s < exam->piece->sockets.count; s++)
            opening->is_taken |=
                shape->marks[edges[i].from] >> s & 1 && exam->piece->sockets.items[s].outline.count > 0;
    }
    judge_flatness(survey, &topology, loops, is_deep);
    return true;
}

/* The piece in the socket's space. */
static box3 reach_from(const survey *survey, const kit_socket *socket) {
    affine to_local = affine_inverse_rigid(&socket->rest);
    box3 box = BOX3_EMPTY;
    for (size_t i = 0; i < survey->count; i++) box = box3_with(box, affine_point(&to_local, survey->points[i]));
    return box;
}

/* The nearest large, flat hole that no socket has and that this one was plainly meant for, or NULL. */
static const opening *missed_doorway(const survey *survey, const kit_socket *socket) {
    vec3 across = box3_size(reach_from(survey, socket));
    const opening *best = NULL;
    double nearest = INFINITY;
    for (const opening *opening = survey->openings; opening < survey->openings + survey->count; opening++) {
        if (opening->box.low.x > opening->box.high.x || opening->is_taken || opening->is_uneven) continue;
        double size = vec3_length(box3_size(opening->box)),
               distance = vec3_distance(box3_centre(opening->box), socket->rest.origin);
        /* Some small part that is open at the end, as a rail is, in a rim that is sound. */
        double depth = vec3_dot(vec3_subtract(box3_centre(opening->box), socket->rest.origin), socket->rest.z);
        if (has_rim(socket) && fabs(depth) < PLANE_TOLERANCE && size < 0.8 * vec3_length(box3_size(socket->rim)))
            continue;
        if (size > lesser(across.x, across.y) / 3 && size > greater(across.x, across.y) / 8 &&
            distance < lesser(nearest, 1.5 * size) &&
            fabs(vec3_dot(vec3_normalize(opening->area), socket->rest.z)) > 0.7)
            best = opening, nearest = distance;
    }
    return best;
}

static bool examine_seat(const examination *exam, const survey *survey, const kit_socket *socket) {
    vec3 at = socket->rest.origin;
    if (socket->slid > PLANE_TOLERANCE)
        TRY(examination_find(
            exam, MW_SEVERITY_WARNING, "socket_off_rim", at,
            "socket \"%s\" is %s m off the plane of its doorway. It is used as if it were at %s; move it there",
            socket->name, phrase_length(socket->slid).text, phrase_point(exam, at).text));
    if (socket->outline.count > 0 || exam->kit->options->gap > 0) return true;
    const opening *doorway = missed_doorway(survey, socket);
    if (doorway) {
        vec3 normal = vec3_normalize(doorway->area), foot = box3_centre(doorway->box);
        if (vec3_dot(normal, socket->rest.z) > 0) normal = vec3_scale(normal, -1);
        if (!socket->is_vertical) foot.y = doorway->box.low.y;
        return examination_find(exam, MW_SEVERITY_FAULT, "socket_off_rim", at,
                                "socket \"%s\" misses its doorway, so joints there will gape or overlap. Move it "
                                "to %s and point it along %s",
                                socket->name, phrase_point(exam, foot).text, phrase_direction(normal).text);
    }
    double beyond = -reach_from(survey, socket).low.z;
    if (has_rim(socket) || socket->is_inward) return true;
    return examination_find(exam, beyond > 0 ? MW_SEVERITY_FAULT : MW_SEVERITY_WARNING, "socket_off_rim", at,
                            "socket \"%s\" is %s m %s the end of the mesh, so joined pieces will %s. Move it to %s",
                            socket->name, phrase_length(fabs(beyond)).text, beyond > 0 ? "short of" : "beyond",
                            beyond > 0 ? "overlap" : "not touch, which suits only floating pieces",
                            phrase_point(exam, vec3_add_scaled(at, socket->rest.z, -beyond)).text);
}

static phrase phrase_rim(const kit_socket *socket) {
    phrase phrase = {""};
    vec3 size = box3_size(socket->rim);
    if (!has_rim(socket)) return (struct phrase){"no rim"};
    text_append(phrase.text, sizeof phrase.text, "%s of %s x %s m",
                socket->outline.count > 0 ? "a doorway" : "a rim", phrase_length(size.x).text,
                phrase_length(size.y).text);
    if (socket->outline.count > 0)
        text_append(phrase.text, sizeof phrase.text, " with %zu edges", socket->outline.count / 2);
    return phrase;
}

/* `other` is this piece's or an earlier one's. */
static bool report_misfit(const examination *exam, const kit_socket *socket, const piece *owner,
                          const kit_socket *other) {
    vec3 own = box3_centre(socket->rim), theirs = box3_centre(other->rim), size = box3_size(socket->rim);
    double slack = 0.005 * greater(size.x, size.y), aside = own.x + theirs.x, above = own.y - theirs.y;
    bool is_own = owner == exam->piece;
    char remedy[300] = "";
    if (vec3_distance(size, box3_size(other->rim)) <= 2 * slack && greater(fabs(aside), fabs(above)) > slack)
        text_append(remedy, sizeof remedy,
                    "they sit differently in their doorways, by %s m sideways and %s m in height. Put each in the "
                    "middle of its doorway's floor",
                    phrase_length(fabs(aside)).text, phrase_length(fabs(above)).text);
    else
        text_append(remedy, sizeof remedy,
                    "one has %s, the other %s. Copy one rim to the other, or give the sockets different types, as "
                    "in socket_wide",
                    phrase_rim(socket).text, phrase_rim(other).text);
    return examination_find(exam, MW_SEVERITY_FAULT, "rims_differ", socket->rest.origin,
                            "sockets \"%s\" and \"%s\"%s%s may join by their types, but their rims differ: %s",
                            socket->name, other->name, is_own ? "" : " of ", is_own ? "" : owner->name, remedy);
}

/* Against the first doorway in the kit that its type may join, which names each odd one once. */
static bool examine_fit(const examination *exam, const kit_socket *socket) {
    const kit *kit = exam->kit;
    for (const piece *owner = kit->pieces; owner <= exam->piece; owner++) {
        for (const kit_socket *other = owner->sockets.items;
             other < owner->sockets.items + owner->sockets.count && other != socket; other++) {
            if (other->profile < 0 || !kit_types_join(kit->options, socket->type, other->type)) continue;
            return other->profile == socket->profile || kit_sockets_fit(kit, socket, other) ||
                   report_misfit(exam, socket, owner, other);
        }
    }
    return true;
}

static bool is_bare_floor(const kit *kit, const kit_socket *socket) {
    return has_rim(socket) && !socket_has_mouth(socket) && !socket->is_vertical && kit->options->gap == 0 &&
           !kit->options->has_loose_rims;
}

/* Floors join whatever their rims, so nothing else tells of a step in the roadside. A socket that is far from the
 * middle, as at one end of a square's long side, is taken to be meant. */
static bool examine_centring(const examination *exam, const kit_socket *socket) {
    if (!is_bare_floor(exam->kit, socket)) return true;
    double aside = box3_centre(socket->rim).x, width = box3_size(socket->rim).x;
    if (fabs(aside) <= greater(0.01 * width, PLANE_TOLERANCE) || fabs(aside) >= 0.24 * width) return true;
    vec3 at = socket->rest.origin;
    return examination_find(exam, MW_SEVERITY_WARNING, "socket_off_rim", at,
                            "socket \"%s\" is %s m beside the middle of its end, so joined pieces may not line up. "
                            "Move it to %s",
                            socket->name, phrase_length(fabs(aside)).text,
                            phrase_point(exam, vec3_add_scaled(at, socket->rest.x, aside)).text);
}

static double floor_height(const kit *kit, const piece *piece, const kit_socket *socket) {
    return kit->footings[piece - kit->pieces].doorways[socket - piece->sockets.items].foot;
}

/* Against the first floor in the kit that it may join. A "side" is at the foot of a tile and a "rig" on its top. */
static bool examine_step(const examination *exam, const kit_socket *socket) {
    const kit *kit = exam->kit;
    if (!kit->footings || !is_bare_floor(kit, socket) || socket->is_end) return true;
    for (const piece *owner = kit->pieces; owner < exam->piece; owner++) {
        for (const kit_socket *other = owner->sockets.items; other < owner->sockets.items + owner->sockets.count;
             other++) {
            if (!is_bare_floor(kit, other) || other->is_end || !kit_sockets_fit(kit, socket, other)) continue;
            double step = floor_height(kit, exam->piece, socket) - floor_height(kit, owner, other);
            return fabs(step) <= 0.01 * box3_size(socket->rim).x ||
                   examination_find(exam, MW_SEVERITY_WARNING, "rims_differ", socket->rest.origin,
                                    "the floor at socket \"%s\" joins that of %s with a step of %s m. Put both "
                                    "sockets at the height of their floors; in a recipe, with \"at\"",
                                    socket->name, owner->name, phrase_length(fabs(step)).text);
        }
    }
    return true;
}

bool examine_sockets(examination *exam) {
    const kit_socket *first = exam->piece->sockets.items, *end = first + exam->piece->sockets.count;
    survey survey;
    TRY(survey_openings(exam, &survey));
    for (const kit_socket *socket = first; socket < end; socket++)
        TRY(examination_find(exam, MW_SEVERITY_NOTE, "socket", socket->rest.origin,
                             "\"%s\" of type %s, at %s, facing %s, has %s", socket->name, socket->type,
                             phrase_point(exam, socket->rest.origin).text,
                             phrase_direction(frame_out(&socket->rest)).text, phrase_rim(socket).text));
    for (const kit_socket *socket = first; socket < end; socket++) {
        if (socket->is_inward)
            TRY(examination_find(
                exam, MW_SEVERITY_FAULT, "socket_inward", socket->rest.origin,
                "socket \"%s\" points into the piece. Turn it round: in Blender, its +Y leads out and its +Z is up",
                socket->name));
        TRY(examine_seat(exam, &survey, socket) && examine_centring(exam, socket) && examine_fit(exam, socket) &&
            examine_step(exam, socket));
    }
    return true;
}
