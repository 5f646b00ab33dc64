/* A piece's dials: what each does, whether the rims go with their sockets, and whether the mesh folds. */
#include "generators/modules/check/model.h"

#include "base/random.h"

enum { BLENDS_TRIED = 16, HALVINGS = 6 };

/* A rim vertex may give this share of its weight away without a word. */
#define HARMLESS_WEIGHT 0.002

static int32_t dial_count(const examination *exam) {
    return (int32_t)exam->piece->rig.dials.count;
}

static double full(const examination *exam, int32_t dial) {
    return exam->piece->dial_ranges[dial].high;
}

/* Where the socket is as seen from the first one, if that stood as it does at rest. */
static affine seen_from_first(const examination *exam, size_t socket) {
    affine undo = affine_inverse_rigid(&exam->pose.sockets[0]);
    affine back = affine_multiply(&exam->piece->sockets.items[0].rest, &undo);
    return affine_multiply(&back, &exam->pose.sockets[socket]);
}

static double angle_between(const affine *a, const affine *b) {
    return arc_cosine((vec3_dot(a->x, b->x) + vec3_dot(a->y, b->y) + vec3_dot(a->z, b->z) - 1) / 2) / DEGREE;
}

static bool describe_dial(examination *exam, int32_t dial) {
    const piece *piece = exam->piece;
    const char *name = piece->rig.dials.items[dial];
    double moved = 0, turn = 0, shift = 0;
    memset(exam->dials, 0, piece->rig.dials.count * sizeof *exam->dials);
    exam->dials[dial] = 1;
    examination_pose(exam);
    for (size_t i = 0; i < exam->visible.shape->point_count; i++)
        moved = greater(moved, vec3_distance(float4_to_vec3(exam->visible.points[i]),
                                             float4_to_vec3(exam->visible.shape->rest[i])));
    for (size_t s = 1; s < piece->sockets.count; s++) {
        affine frame = seen_from_first(exam, s);
        turn = greater(turn, angle_between(&frame, &piece->sockets.items[s].rest));
        shift = greater(shift, vec3_distance(frame.origin, piece->sockets.items[s].rest.origin));
    }
    char effect[128] = "";
    if (turn >= 0.05)
        text_append(effect, sizeof effect, "turns a socket by %s degrees",
                    number_rounded(round(turn * 10) / 10).text);
    else if (shift > 1e-3 * exam->size)
        text_append(effect, sizeof effect, "moves a socket by %s m", phrase_length(shift).text);
    else
        text_append(effect, sizeof effect, "moves the mesh by up to %s m", phrase_length(moved).text);
    return examination_find(exam, MW_SEVERITY_NOTE, "dial", (vec3){0}, "\"%s\" %s", name, effect);
}

static bool follows_morph(const examination *exam, const kit_socket *socket) {
    for (size_t i = 0; i < socket->terms.count; i++)
        if (socket->terms.items[i].morph >= 0 && exam->pose.morph_weights[socket->terms.items[i].morph] != 0)
            return true;
    return false;
}

/* The socket's own node, or -1 if it has none, or a name that does not tell which. */
static int32_t node_of(const rig *rig, const kit_socket *socket) {
    int32_t found = -1;
    for (int32_t i = 0; i < (int32_t)rig->node_count; i++) {
        if (strcmp(rig->nodes[i].name, socket->name) != 0) continue;
        if (found >= 0) return -1;
        found = i;
    }
    return found;
}

/* The node that has the largest share of the rim, and how many have one. */
static const char *rim_holder(const rig *rig, const kit_socket *socket, size_t *count) {
    const frame_term *best = socket->terms.items;
    *count = 0;
    for (const frame_term *term = best; term < socket->terms.items + socket->terms.count; term++) {
        *count += term->morph < 0;
        if (term->weights[0] > best->weights[0]) best = term;
    }
    return rig->nodes[rig->slots.items[best->slot].node].name;
}

/* The socket follows its rim, which repairs a socket that is left behind, but not a rim that is. */
static bool examine_following(examination *exam, size_t index, const char *holder) {
    const rig *rig = &exam->piece->rig;
    const kit_socket *socket = &exam->piece->sockets.items[index];
    int32_t node = node_of(rig, socket);
    affine undo;
    if (node < 0 || !affine_inverse(&rig->nodes[node].rest, &undo)) return true;
    for (int32_t dial = 0; dial < dial_count(exam); dial++) {
        examination_pose_dial(exam, dial, full(exam, dial));
        vec3 wanted = affine_point(&exam->pose.nodes[node], affine_point(&undo, socket->rest.origin));
        vec3 found = exam->pose.sockets[index].origin;
        double apart = vec3_distance(wanted, found);
        if (apart < 0.01 * exam->size || follows_morph(exam, socket)) continue;
        if (vec3_distance(wanted, socket->rest.origin) < vec3_distance(found, socket->rest.origin))
            return examination_find(exam, MW_SEVERITY_WARNING, "socket_left_behind", socket->rest.origin,
                                    "dial \"%s\" moves the rim %s m away from socket \"%s\". The socket is made to "
                                    "follow; parent it to \"%s\"",
                                    rig->dials.items[dial], phrase_length(apart).text, socket->name, holder);
        return examination_find(exam, MW_SEVERITY_FAULT, "rim_weights", socket->rest.origin,
                                "dial \"%s\" moves socket \"%s\" and leaves its rim %s m behind, as that is "
                                "weighted to \"%s\". Give the rim's vertices all their weight on \"%s\"",
                                rig->dials.items[dial], socket->name, phrase_length(apart).text, holder,
                                rig->nodes[rig->nodes[node].parent].name);
    }
    return true;
}

static bool examine_rim(examination *exam, size_t index) {
    const kit_socket *socket = &exam->piece->sockets.items[index];
    size_t holders;
    const char *holder = rim_holder(&exam->piece->rig, socket, &holders);
    if (dial_count(exam) == 0) return true;
    if (socket->stray_weight > HARMLESS_WEIGHT)
        TRY(examination_find(exam, MW_SEVERITY_WARNING, "rim_weights", socket->rest.origin,
                             "rim vertices of socket \"%s\" give up to %s%% of their weight to other bones than "
                             "\"%s\". The rim is kept rigid all the same; give them all their weight on that bone",
                             socket->name, number_rounded(round(socket->stray_weight * 1000) / 10).text, holder));
    else if (holders > 1)
        TRY(examination_find(exam, MW_SEVERITY_WARNING, "rim_weights", socket->rest.origin,
                             "the rim of socket \"%s\" is shared among %zu bones. It is kept rigid, and goes where "
                             "they take it on average; give its vertices all their weight on one",
                             socket->name, holders));
    return examine_following(exam, index, holder);
}

static bool report_fold(examination *exam, int32_t dial, vec3 place) {
    const char *name = exam->piece->rig.dials.items[dial];
    range bracket = exam->piece->dial_ranges[dial];
    vec3 ignored;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (bracket.low + bracket.high) / 2;
        examination_pose_dial(exam, dial, middle);
        *(examination_folds(exam, &ignored) ? &bracket.high : &bracket.low) = middle;
    }
    number_string most =
        number_rounded(greater(floor(bracket.low * 100) / 100, exam->piece->dial_ranges[dial].low));
    return examination_find(exam, MW_SEVERITY_FAULT, "fold", place,
                            "dial \"%s\" folds the mesh through itself beyond %s, and no such pose can be placed. "
                            "Bend it less, or give the piece \"dials: {%s: [%s, %s]}\" in the recipe",
                            name, most.text, name, number_rounded(exam->piece->dial_ranges[dial].low).text,
                            most.text);
}

static bool examine_blends(examination *exam) {
    const piece *piece = exam->piece;
    random_stream random = random_make(0, "blends", 0);
    for (int i = 0; i < BLENDS_TRIED && piece->axes.count > 1; i++) {
        vec3 place;
        for (const axis *axis = piece->axes.items; axis < piece->axes.items + piece->axes.count; axis++)
            axis_set(axis, random_below(&random, 2) ? axis->range.high : axis->range.low, exam->dials);
        examination_pose(exam);
        if (!examination_folds(exam, &place)) continue;
        char names[300] = "";
        for (int32_t dial = 0; dial < dial_count(exam); dial++)
            if (exam->dials[dial] > 0)
                text_append(names, sizeof names, "%s\"%s\"", *names ? ", " : "", piece->rig.dials.items[dial]);
        return examination_find(
            exam, MW_SEVERITY_WARNING, "fold", place,
            "dials %s together fold the mesh near %s. Such poses are passed over, which costs time; bend it less",
            names, phrase_point(exam, place).text);
    }
    return true;
}

bool examine_dials(examination *exam) {
    bool has_fold = false;
    for (int32_t dial = 0; dial < dial_count(exam); dial++) TRY(describe_dial(exam, dial));
    for (size_t s = 0; s < exam->piece->sockets.count; s++) TRY(examine_rim(exam, s));
    for (int32_t dial = 0; dial < dial_count(exam); dial++) {
        vec3 place;
        TRY(progress(exam->arena->context, "trying the dials", (double)dial / dial_count(exam)));
        examination_pose_dial(exam, dial, full(exam, dial));
        if (!examination_folds(exam, &place)) continue;
        has_fold = true;
        TRY(report_fold(exam, dial, place));
    }
    return has_fold || examine_blends(exam);
}
