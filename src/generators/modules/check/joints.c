/* Each socket: closed, upright, and without a seam. */
#include "generators/modules/check/inspection.h"

#include "base/text.h"
#include "generators/modules/planner/fitting.h"
#include "generators/modules/rules.h"
#include "level/level.h"

/* Degrees. */
#define ROLL_TOLERANCE 0.01

typedef struct rim {
    const mw_mesh *mesh;
    affine placement;
    const kit_socket *socket;
} rim;

static rim rim_of(const inspection *inspection, size_t index, size_t socket) {
    const mw_piece *built = &inspection->level->pieces[index];
    return (rim){&inspection->level->meshes[built->mesh], transform_to_affine(&built->transform),
                 &inspection_piece(inspection, index)->sockets.items[socket]};
}

static vec3 rim_point(const rim *rim, size_t i) {
    return affine_point(&rim->placement, mesh_vertex(rim->mesh, rim->socket->outline.items[i]));
}

/* The furthest that a corner of one rim is from the edges of the other. */
static bool rim_gap(inspection *inspection, const rim *own, const rim *other, double *gap, vec3 *place) {
    inspection->outline.count = 0;
    for (size_t k = 0; k < other->socket->outline.count; k++)
        TRY(LIST_PUSH(inspection->arena, inspection->outline, rim_point(other, k)));
    const vec3 *ends = inspection->outline.items;
    for (size_t i = 0; i < own->socket->outline.count; i += 2) {
        vec3 point = rim_point(own, i);
        double nearest = INFINITY;
        for (size_t k = 0; k < inspection->outline.count && nearest > *gap; k += 2)
            nearest = lesser(nearest, vec3_distance(segment_nearest(ends[k], ends[k + 1], point), point));
        if (nearest > *gap) *gap = nearest, *place = point;
    }
    return true;
}

static bool inspect_seam(inspection *inspection, size_t index, size_t s) {
    const modules_options *options = inspection->kit->options;
    const mw_socket *socket = &inspection->level->pieces[index].sockets[s];
    size_t mate = (size_t)socket->piece, mate_socket = (size_t)socket->socket;
    rim own = rim_of(inspection, index, s), other = rim_of(inspection, mate, mate_socket);
    affine frame = inspection_socket(inspection, index, s),
           wanted = inspection_socket(inspection, mate, mate_socket);
    wanted = frame_mate(&wanted, options->gap);
    vec3 place = frame.origin;
    double gap = greater(vec3_distance(frame.origin, wanted.origin),
                         greater(vec3_distance(frame.x, wanted.x), vec3_distance(frame.y, wanted.y)));
    bool must_match = options->gap == 0 && !options->has_loose_rims;
    bool has_outlines = own.socket->outline.count > 0 && other.socket->outline.count > 0;
    inspection->joints++;
    inspection->matched_rims += must_match && has_outlines;
    if (must_match && has_outlines)
        TRY(rim_gap(inspection, &own, &other, &gap, &place) && rim_gap(inspection, &other, &own, &gap, &place));
    piece_label first = inspection_label(inspection, index), second = inspection_label(inspection, mate);
    if (!kit_types_join(options, own.socket->type, other.socket->type))
        TRY(inspection_fault(inspection, "socket_type", index, place,
                             "%s and %s join a \"%s\" socket to a \"%s\" one", first.text, second.text,
                             own.socket->type, other.socket->type));
    if (must_match && !has_outlines &&
        !(socket_covers(own.socket, other.socket, CHECKING_COVER_SLACK) &&
          socket_covers(other.socket, own.socket, CHECKING_COVER_SLACK)))
        TRY(inspection_fault(inspection, "seam", index, place,
                             "%s and %s leave a hole, as one's doorway is larger than the other's rim", first.text,
                             second.text));
    inspection->widest_seam = greater(inspection->widest_seam, gap);
    /* Vertices are floats, which are coarser in a very large piece. */
    double rounding = 4e-7 * vec3_distance(frame.origin, own.placement.origin);
    return gap <= greater(SEAM_TOLERANCE, rounding) ||
           inspection_fault(inspection, "seam", index, place, "the rims of %s and %s are %s mm apart", first.text,
                            second.text, number_rounded(gap * 1000).text);
}

static bool inspect_uprightness(inspection *inspection, size_t index) {
    const piece *piece = inspection_piece(inspection, index);
    affine placement = transform_to_affine(&inspection->level->pieces[index].transform);
    double lean = arc_cosine(placement.y.y) / DEGREE;
    if (piece->stands_level && lean > 2 * allowed_lean(inspection->kit) / DEGREE)
        TRY(inspection_fault(inspection, "lean", index, placement.origin,
                             "%s should stand level, and leans by %s degrees",
                             inspection_label(inspection, index).text, number_rounded(lean).text));
    for (size_t s = 0; s < piece->sockets.count; s++) {
        affine frame = inspection_socket(inspection, index, s);
        double roll = fabs(frame_roll(&frame));
        if (!piece->sockets.items[s].is_vertical && fabs(frame.z.y) < 0.9 &&
            roll > inspection->kit->options->banking + ROLL_TOLERANCE)
            TRY(inspection_fault(inspection, "roll", index, frame.origin,
                                 "socket %zu of %s is rolled by %s degrees", s,
                                 inspection_label(inspection, index).text, number_rounded(roll).text));
    }
    return true;
}

bool inspect_joints(inspection *inspection, size_t index) {
    const mw_piece *built = &inspection->level->pieces[index];
    const piece *piece = inspection_piece(inspection, index);
    for (size_t s = 0; s < built->socket_count; s++) {
        int32_t mate = built->sockets[s].piece;
        if (mate < 0 && inspection->kit->kinds.items[piece->sockets.items[s].kind].closing_cost != 0)
            TRY(inspection_fault(inspection, "open_socket", index, inspection_socket(inspection, index, s).origin,
                                 "socket %zu of %s has no cap", s, inspection_label(inspection, index).text));
        inspection->open_sockets += mate < 0;
        bool was_tested = mate >= 0 && inspection_is_settled(inspection, index) &&
                          inspection_is_settled(inspection, (size_t)mate);
        if (mate >= 0 && (size_t)mate < index && !was_tested) TRY(inspect_seam(inspection, index, s));
    }
    return inspection->kit->options->gravity != GRAVITY_DOWN || inspect_uprightness(inspection, index);
}
