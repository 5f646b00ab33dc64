/* A level while it is being edited. Each step of an edit loads the latest plan into the planner's site, without the
 * pieces that are gone, changes the site, and concludes it into the next plan. Props and markers follow at the end.
 */
#ifndef MODULES_EDITOR_H
#define MODULES_EDITOR_H

#include "generators/edit.h"
#include "generators/modules/navigation/route.h"
#include "generators/modules/planner/site.h"

/* What skinning a placement tells. */
typedef struct extent {
    box3 box;
    uint64_t clean_sockets;
} extent;

/* A placement's part in the level. Parents are those of a breadth-first walk from the start. */
typedef struct role {
    int32_t parent, entry; /* a placement, and the own socket that joins it; -1 for the start */
    int32_t depth, branch, zone;
    int32_t size; /* of the branch that it begins */
    double along;
    bool is_closer;
    bool is_pinned; /* itself, or a prop or a marker in it */
    bool is_held;   /* pinned, or on the way from the spine to a pin */
    bool is_spine;  /* on the main path, a loop, or the way to a loop or a fixed piece */
    bool is_anchor; /* no reroll replaces it */
    bool is_gone;   /* left out when the site is loaded */
    int32_t node;   /* in the site, or -1 */
} role;

typedef struct editor {
    arena *arena; /* scratch */
    context *context;
    const kit *kit;
    uint64_t seed;
    plan first; /* as the edit found it; it holds the props and markers */
    plan plan;  /* the latest */
    extent *extents;
    role *roles;
    uint32_t *order; /* parents before children */
    main_way way;
    const area *within; /* if set, the pieces outside it are anchors */
    site *site;
    int32_t goal; /* the node that takes over as the goal, or -1 */
} editor;

/* ---- editor.c ---- */

/* Begins with a plan whose memory outlasts the editor. */
bool editor_open(editor *editor, const plan *plan);

/* The placement of that id, or -1. */
int32_t editor_find(const editor *editor, uint32_t id);

/* Such as "tunnel m12". */
typedef struct label {
    char text[96];
} label;

label editor_label(const editor *editor, uint32_t index);

/* Fills the site with the pieces that are not gone. Sockets that were free are open, and those that lose their
 * neighbour are bare. */
bool editor_load(editor *editor);

/* Adds the fitting, which is that placement as it was, with no tests. */
bool editor_add_unchanged(editor *editor, uint32_t index);

/* Makes the node the continuation of that placement. */
void editor_adopt(editor *editor, uint32_t index, uint32_t node);

/* Caps the bare sockets, and opens them. */
block editor_close_sockets(editor *editor);

/* Lets that socket of the fitting join an open one that it lands on, if there is one. */
bool editor_join_landed(editor *editor, uint32_t socket);

/* Fails with what blocked a single try: "`subject` would overlap another piece". */
bool editor_refuse(const editor *editor, block outcome, const char *subject);

static inline const piece *editor_piece(const editor *editor, size_t index) {
    return &editor->kit->pieces[editor->plan.placements[index].piece];
}

static inline uint32_t editor_port(const editor *editor, joint at) {
    return editor->site->nodes.items[editor->roles[at.placement].node].first_port + (uint32_t)at.socket;
}

static inline joint editor_joint(const editor *editor, size_t index, int32_t socket) {
    return editor->plan.placements[index].joints[socket];
}

static inline bool editor_is_in(const editor *editor, size_t index, area area) {
    vec3 middle = box3_centre(editor->extents[index].box);
    return area_holds(area, middle.x, middle.z);
}

/* ---- roles.c ---- */

/* Works out `roles`, `order` and `way` for the latest plan. */
bool roles_find(editor *editor);

/* Brings back all that is gone. */
void roles_restore(editor *editor);

/* Whatever hangs on a piece that is gone goes too, unless it is on the spine. */
void roles_drop_branches(editor *editor);

/* ---- conclusion.c ---- */

/* Makes the site the latest plan. Fails if that would lose a pinned piece or a gate. */
bool editor_conclude(editor *editor);

/* How the latest plan descends from the first. */
typedef struct lineage {
    int32_t *successors; /* for each placement of the first: its index in the latest, or -1 */
    bool *is_unchanged;  /* for each placement of the latest */
} lineage;

bool editor_find_lineage(const editor *editor, lineage *lineage);

/* Gives the latest plan that many gates, spread over the joints of the main path that no loop goes round, unless it
 * has too few of those. */
bool editor_place_locks(editor *editor, size_t count, bool *is_placed);

/* Notes in the latest plan where it differs from the recipe's count, loops and main path. */
void editor_record_figures(editor *editor);

#endif
