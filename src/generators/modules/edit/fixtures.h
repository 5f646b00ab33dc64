/* Props and markers in an edit. Changes to them are noted in the editor's first plan, and take effect when they are
 * carried over to its latest. */
#ifndef MODULES_EDIT_FIXTURES_H
#define MODULES_EDIT_FIXTURES_H

#include "generators/modules/edit/snap.h"

/* The first plan's list, which is the editor's own copy. */
typedef struct fixture_span {
    fixture *items;
    size_t count;
} fixture_span;

fixture_span fixtures_of(const editor *editor, fixture_kind kind);

/* Such as "p3" or "enemy_7". */
label fixture_id(const kit *kit, fixture_kind kind, const fixture *fixture);

/* Takes it out. Unless `is_for_good`, another is placed for it. */
bool fixtures_drop(editor *editor, fixture_kind kind, size_t index, bool is_for_good);

/* Both take the place from the edit's value. */
bool fixtures_move(editor *editor, fixture_kind kind, size_t index, const edit *edit, int32_t host);
bool fixtures_add(editor *editor, fixture_kind kind, uint32_t entry, const edit *edit, int32_t host);

/* Gives the latest plan those that still have their places, and new ones for the rest. */
bool fixtures_carry(editor *editor, const lineage *lineage, bool has_new_agent);

#endif
