/* Makes each socket follow its rim, whether bones or morphs move that. The posed frame is the least-squares fit to
 * the posed rim. That is linear in the slots' matrices, so its sums are taken here, once. */
#include "generators/modules/kit/draft.h"

/* A rim that gives this much of its weight to one bone is meant to belong to it. */
#define DOMINANT_SHARE 0.75

typedef struct sample {
    vec3 local;     /* in the socket's plane */
    int32_t vertex; /* whose weights and morphs move it, or -1 for the dominant slot alone */
} sample;

typedef struct fit {
    draft *draft;
    kit_socket *socket;
    LIST(sample) samples;
    int32_t dominant; /* slot, or -1 */
} fit;

static bool add_to_term(const fit *fit, uint32_t slot, int32_t morph, vec3 point, const double shares[3]) {
    kit_socket *socket = fit->socket;
    size_t i = 0;
    while (i < socket->terms.count &&
           (socket->terms.items[i].slot != slot || socket->terms.items[i].morph != morph))
        i++;
    if (i == socket->terms.count)
        TRY(LIST_PUSH(fit->draft->arena, socket->terms, (frame_term){.slot = slot, .morph = morph}));
    frame_term *term = &socket->terms.items[i];
    for (int k = 0; k < 3; k++) {
        term->points[k] = vec3_add_scaled(term->points[k], point, shares[k]);
        if (morph < 0) term->weights[k] += shares[k];
    }
    return true;
}

static const skin_offset *find_offset(const skin_morph *morph, uint32_t vertex) {
    size_t low = 0, high = morph->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (morph->items[middle].vertex < vertex)
            low = middle + 1;
        else
            high = middle;
    }
    return low < morph->count && morph->items[low].vertex == vertex ? &morph->items[low] : NULL;
}

static bool add_influence(const fit *fit, sample sample, uint32_t slot, double weight, vec3 coefficients) {
    const skin *skin = &fit->draft->surfaces[0].skin;
    affine rest = rig_slot_rest(&fit->draft->piece->rig, slot), undo;
    if (!affine_inverse(&rest, &undo))
        return fail(fit->draft->arena->context, MW_ERROR_INPUT, "%s: what holds socket \"%s\" is scaled to nothing",
                    fit->draft->model.path, fit->socket->name);
    double shares[3];
    vec3_to_doubles(vec3_scale(coefficients, weight), shares);
    TRY(add_to_term(fit, slot, -1, affine_point(&undo, affine_point(&fit->socket->rest, sample.local)), shares));
    for (size_t m = 0; sample.vertex >= 0 && m < skin->morph_count; m++) {
        const skin_offset *offset = find_offset(&skin->morphs[m], (uint32_t)sample.vertex);
        if (offset) TRY(add_to_term(fit, slot, (int32_t)m, float4_to_vec3(offset->position), shares));
    }
    return true;
}

static bool add_sample(const fit *fit, sample sample, vec3 coefficients) {
    if (fit->dominant >= 0) return add_influence(fit, sample, (uint32_t)fit->dominant, 1, coefficients);
    const skin *skin = &fit->draft->surfaces[0].skin;
    skin_group group = skin->groups.items[skin->group_of[sample.vertex]];
    const skin_influence *influences = skin->influences.items + group.first;
    double total = 0;
    for (uint32_t i = 0; i < group.count; i++) total += influences[i].weight;
    for (uint32_t i = 0; i < group.count; i++)
        TRY(add_influence(fit, sample, influences[i].slot, influences[i].weight / total, coefficients));
    return true;
}

typedef struct spread {
    vec3 mean;
    double xx, xy, yy;
} spread;

static spread spread_of(const fit *fit) {
    spread spread = {0};
    for (size_t i = 0; i < fit->samples.count; i++)
        spread.mean = vec3_add_scaled(spread.mean, fit->samples.items[i].local, 1 / (double)fit->samples.count);
    for (size_t i = 0; i < fit->samples.count; i++) {
        vec3 at = vec3_subtract(fit->samples.items[i].local, spread.mean);
        spread.xx += at.x * at.x, spread.xy += at.x * at.y, spread.yy += at.y * at.y;
    }
    return spread;
}

/* A rim that is a line or a point cannot tell how it is turned, so copies of it are set beside it. */
static bool widen(fit *fit) {
    for (int pass = 0; pass < 2; pass++) {
        spread spread = spread_of(fit);
        double total = spread.xx + spread.yy;
        if (spread.xx * spread.yy - spread.xy * spread.xy > 1e-4 * total * total + 1e-24) break;
        vec3 aside = spread.xx >= spread.yy ? (vec3){0, 1, 0} : (vec3){1, 0, 0};
        for (size_t i = 0, count = fit->samples.count; i < count; i++) {
            sample copy = {vec3_add(fit->samples.items[i].local, aside), fit->samples.items[i].vertex};
            TRY(LIST_PUSH(fit->draft->scratch, fit->samples, copy));
        }
    }
    return true;
}

static double weight_on(const skin *skin, int32_t vertex, uint32_t slot) {
    skin_group group = skin->groups.items[skin->group_of[vertex]];
    double weight = 0;
    for (uint32_t i = group.first; i < group.first + group.count; i++)
        if (skin->influences.items[i].slot == slot) weight += skin->influences.items[i].weight;
    return weight;
}

static void find_dominant(fit *fit) {
    const skin *skin = &fit->draft->surfaces[0].skin;
    for (uint32_t slot = 0; slot < fit->draft->piece->rig.slots.count; slot++) {
        double total = 0, least = 1;
        for (size_t i = 0; i < fit->samples.count; i++) {
            double weight = weight_on(skin, fit->samples.items[i].vertex, slot);
            total += weight, least = lesser(least, weight);
        }
        if (total < DOMINANT_SHARE * (double)fit->samples.count) continue;
        fit->dominant = (int32_t)slot;
        fit->socket->stray_weight = 1 - least;
    }
}

/* A socket in the air goes with its node, or else with the nearest vertex. */
static bool sample_without_rim(fit *fit, int32_t node) {
    const draft_surface *surface = fit->draft->surfaces;
    sample sample = {.vertex = node < 0 ? 0 : -1};
    vec3 at = fit->socket->rest.origin;
    uint32_t slot;
    for (int32_t i = 0; node < 0 && i < (int32_t)surface->skin.vertex_count; i++)
        if (vec3_distance(surface->rest[i], at) < vec3_distance(surface->rest[sample.vertex], at))
            sample.vertex = i;
    if (node >= 0) {
        TRY(rig_add_slot(fit->draft->arena, &fit->draft->piece->rig, (uint32_t)node, &AFFINE_IDENTITY, &slot));
        fit->dominant = (int32_t)slot;
    }
    return LIST_PUSH(fit->draft->scratch, fit->samples, sample);
}

static bool fit_socket(draft *draft, int32_t index) {
    const draft_surface *surface = draft->surfaces;
    fit fit = {.draft = draft, .socket = &draft->piece->sockets.items[index], .dominant = -1};
    /* A doorway's own edge decides, and not what else ends in it. */
    for (size_t i = 0; i < fit.socket->outline.count; i += 2) {
        int32_t vertex = (int32_t)fit.socket->outline.items[i];
        if (surface->vertices[vertex].socket == index)
            TRY(LIST_PUSH(draft->scratch, fit.samples, (sample){surface->vertices[vertex].local, vertex}));
    }
    for (int32_t i = 0; fit.socket->outline.count == 0 && i < (int32_t)surface->skin.vertex_count; i++)
        if (surface->vertices[i].socket == index && surface->topology.welded[i] == (uint32_t)i)
            TRY(LIST_PUSH(draft->scratch, fit.samples, (sample){surface->vertices[i].local, i}));
    if (fit.samples.count > 0)
        find_dominant(&fit);
    else
        TRY(sample_without_rim(&fit, draft->socket_nodes[index]));
    TRY(widen(&fit));

    spread spread = spread_of(&fit);
    double determinant = spread.xx * spread.yy - spread.xy * spread.xy;
    for (size_t i = 0; i < fit.samples.count; i++) {
        vec3 at = vec3_subtract(fit.samples.items[i].local, spread.mean);
        double x = (spread.yy * at.x - spread.xy * at.y) / determinant;
        double y = (spread.xx * at.y - spread.xy * at.x) / determinant;
        double origin = 1 / (double)fit.samples.count - spread.mean.x * x - spread.mean.y * y;
        TRY(add_sample(&fit, fit.samples.items[i], (vec3){origin, x, y}));
    }
    return true;
}

bool frames_fit(draft *draft) {
    for (int32_t s = 0; s < (int32_t)draft->piece->sockets.count; s++) TRY(fit_socket(draft, s));
    return true;
}
