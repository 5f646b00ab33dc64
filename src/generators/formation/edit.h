/* What the parts of a formation's edits share. */
#ifndef FORMATION_EDIT_H
#define FORMATION_EDIT_H

#include "generators/edit.h"
#include "generators/formation/steps/steps.h"

typedef struct editor {
    level *level;
    const level *old;
    const edit *edit;
    context *context;
    arena *scratch;
    const formation *formation;
    formation_plan *plan; /* starts as a copy of the old one */
    bool *is_named;       /* by the edit, for each of its objects */
    bool is_stretch;
    stretch stretch;
} editor;

/* Both run the steps again, and take from that run what the edit calls for. */
bool edit_reroll(editor *editor);
bool edit_settings(editor *editor);

static inline bool stretch_holds(const stretch *stretch, const object *object) {
    return stretch->from <= object_distance(object) && object_distance(object) <= stretch->to;
}

#endif
