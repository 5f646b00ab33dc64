/* The edits of a level's pieces. Each leaves its result as the editor's latest plan, or fails with the reason. */
#ifndef MODULES_VERBS_H
#define MODULES_VERBS_H

#include "generators/modules/edit/editor.h"

/* ---- reroll.c ---- */

bool reroll_piece(editor *editor, uint32_t index);
bool reroll_area(editor *editor, const area *area);

/* Draws a stretch of the spine round that piece again, and concludes. */
block reroll_stretch(editor *editor, uint32_t index);

/* ---- relay.c ---- */

/* Gives the placement another piece of the kit, or the same, with these dials. */
bool relay_piece(editor *editor, uint32_t index, uint32_t piece, const double *dials);

/* ---- by_hand.c ---- */

bool dial_piece(editor *editor, uint32_t index, const char *dial, double value);
bool swap_piece(editor *editor, uint32_t index, uint32_t piece);

/* `socket` is an index or a name, or NULL for the only one that is free. */
bool attach_piece(editor *editor, uint32_t piece, uint32_t index, const char *socket);

/* Takes out the pieces that are marked as gone, and what they cut off. */
bool remove_pieces(editor *editor);

/* ---- settings.c ---- */

/* Opens the editor itself, as the old plan belongs to another kit. `settings` are the edits of the run. */
bool apply_settings(editor *editor, level *edited, const level *old, const edit *settings);

#endif
