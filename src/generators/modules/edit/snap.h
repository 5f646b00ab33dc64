/* Puts a prop or a marker at a place that the user chose, or that it had, by the dressing's rules. */
#ifndef MODULES_SNAP_H
#define MODULES_SNAP_H

#include "generators/modules/dressing/landmarks.h"
#include "generators/modules/edit/editor.h"

typedef enum fixture_kind { FIXTURE_PROP, FIXTURE_MARKER } fixture_kind;

typedef LIST(fixture) fixture_list;

/* The editor's latest plan, with the props and markers that have their places in it so far. */
typedef struct snapper {
    editor *editor;
    const kit *kit;
    host host;
    posed other;
    vec3 start; /* the start marker */
    fixture_list lists[2];
} snapper;

/* For a kit that has a dressing. */
bool snapper_open(snapper *snapper, editor *editor);

/* Each returns NULL if all is well, and otherwise what is wrong, to follow "it". */

/* Moves the fixture to the floor or the wall of its host that is at `point`. `facing` may be zero. */
const char *snap_to_host(snapper *snapper, fixture_kind kind, fixture *fixture, vec3 point, vec3 facing);

/* The same, in whichever piece is there. Without `has_height` the point may be at any. */
const char *snap_to_level(snapper *snapper, fixture_kind kind, fixture *fixture, vec3 point, bool has_height,
                          vec3 facing);

/* The same, anywhere in its host. */
const char *snap_anywhere(snapper *snapper, fixture_kind kind, fixture *fixture);

const char *snap_vet_host(const snapper *snapper, fixture_kind kind, const fixture *fixture);
const char *snap_vet_distances(const snapper *snapper, const fixture *marker);

/* Whether the prop reaches into that piece. */
bool snap_meets_piece(snapper *snapper, const fixture *prop, uint32_t index);

/* Whether the prop is in a lane or a doorway of its host. */
bool snap_obstructs(snapper *snapper, const fixture *prop);

#endif
