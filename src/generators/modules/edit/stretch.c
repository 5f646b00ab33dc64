#include "generators/modules/edit/stretch.h"

#include "base/text.h"
#include "generators/modules/planner/chain.h"
#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/fitting.h"

void dials_inherit(const kit *kit, const placement *old, const piece *piece, double *dials) {
    const rig *rig = &kit->pieces[old->piece].rig;
    dials_reset(piece, dials);
    for (size_t d = 0; d < piece->rig.dials.count; d++)
        for (size_t k = 0; k < rig->dials.count; k++)
            if (text_equals_loosely(piece->rig.dials.items[d], rig->dials.items[k]))
                dials[d] = clamp(old->dials[k], piece->dial_ranges[d].low, piece->dial_ranges[d].high);
}

static link *push_as_it_was(editor *editor, chain *chain, leg leg) {
    site *site = editor->site;
    const placement *old = &editor->plan.placements[leg.placement];
    link *link = chain_push(site, chain, (way){.piece = old->piece, .socket = (uint32_t)leg.entry});
    link->exit = (uint32_t)leg.exit;
    memcpy(link->dials, old->dials, link_piece(site, link)->rig.dials.count * sizeof *link->dials);
    fitting_restore(site, old, old->dials);
    if (!chain->is_upright) link->twist = old->twists[leg.exit];
    if (chain->is_upright && site->options->banking > 0) link->roll = -frame_roll(&site->fitting.frames[leg.exit]);
    link_pose(site, link);
    return link;
}

/* Another corridor with the same doorways, which turns as the link does. */
static void redraw_piece(editor *editor, link *link, leg leg) {
    site *site = editor->site;
    const placement *old = &editor->plan.placements[leg.placement];
    const piece *was = link_piece(site, link);
    joint before = old->joints[leg.entry];
    const socket_kind *kind =
        &site->kit->kinds.items[editor_piece(editor, (size_t)before.placement)->sockets.items[before.socket].kind];
    if (was->yaw_axis < 0 || was->sockets.count != 2 || site->counts[old->piece] < was->options->min) return;
    site->brief.along = editor->roles[leg.placement].along;
    choice_weigh_links(site, kind, 0, true);
    int32_t chosen = random_weighted(&site->random, site->weights, kind->ways.count);
    if (chosen < 0) return;
    const piece *piece = &site->kit->pieces[kind->ways.items[chosen].piece];
    if (piece->sockets.count != 2 || piece->sockets.items[0].kind != was->sockets.items[0].kind ||
        piece->sockets.items[1].kind != was->sockets.items[1].kind)
        return;
    double turn = link_turn(link);
    link->way.piece = kind->ways.items[chosen].piece;
    dials_inherit(site->kit, old, piece, link->dials);
    link_pose(site, link);
    link_set_turn(site, link, turn);
}

static void redraw_dials(site *site, link *link, double novelty) {
    const piece *piece = link_piece(site, link);
    for (const axis *axis = piece->axes.items; axis < piece->axes.items + piece->axes.count; axis++) {
        double drawn = random_between(&site->random, axis->range.low, axis->range.high);
        if (axis->tipped && piece->stands_level) continue;
        axis_set(axis,
                 clamp(mix(axis_get(axis, link->dials), drawn, axis->moves_sockets ? novelty : 1), axis->range.low,
                       axis->range.high),
                 link->dials);
    }
    link_pose(site, link);
}

block stretch_lay(editor *editor, const stretch *stretch, uint32_t from, uint32_t to, double novelty) {
    site *site = editor->site;
    chain *chain = chain_begin(site, from, to, stretch->count);
    if (!chain) return BLOCK_ERROR;
    site_reseed(site, "stretch");
    /* Pieces are counted while they are drawn, so that each one's `max` holds for the stretch as a whole. */
    for (size_t i = 0; i < stretch->count; i++)
        site->counts[push_as_it_was(editor, chain, stretch->legs[i])->way.piece]++;
    for (size_t i = 0; i < stretch->count && novelty > 0; i++) {
        link *link = &chain->links[i];
        site->counts[link->way.piece]--;
        redraw_piece(editor, link, stretch->legs[i]);
        site->counts[link->way.piece]++;
        redraw_dials(site, link, novelty);
    }
    for (size_t i = 0; i < stretch->count; i++) site->counts[chain->links[i].way.piece]--;
    chain->links[chain->count - 1].roll = 0; /* the chain has it as its `end_roll` */
    TRY_BLOCK(chain_solve(site, chain));
    return chain_place(site, chain);
}
