/* Props and markers: what is put into a level once its pieces are in place. */
#ifndef MODULES_DRESSING_H
#define MODULES_DRESSING_H

#include "base/hash.h"
#include "generators/modules/dressing/survey.h"

/* Where one entry of the recipe's props or markers may go in one piece of the kit. */
typedef struct spot_list {
    uint32_t *items; /* among the piece's spots */
    size_t count, capacity;
} spot_list;

typedef struct prop_variant {
    piece piece;       /* with no sockets */
    mw_mesh meshes[2]; /* what is drawn, and a collider that may have no primitives */
    const model *source;
} prop_variant;

typedef struct prop {
    const prop_options *options;
    const char *name;
    prop_variant *variants;
    size_t variant_count;
    box3 bounds;      /* of all variants, which share the side that rests on the floor or the wall */
    double height;    /* of its middle, on a wall */
    spot_list *spots; /* for each piece of the kit */
} prop;

/* What no seed changes. */
typedef struct dressing {
    agent agent;
    survey *surveys;          /* for each piece of the kit */
    prop *props;              /* for each of the recipe's */
    spot_list **marker_spots; /* for each of the recipe's markers, then for each piece */
    bool has_landmarks;       /* the level gets markers for its start, goal, keys and gates */
} dressing;

/* Sets the kit's `dressing`, unless the recipe asks for nothing that needs it. Needs the kit's footings. */
bool dressing_prepare(mw_recipe *recipe, kit *kit);

/* Adds the props and the recipe's markers to the level's plan. */
bool dressing_plan(level *level);

/* Keeps those that the plan has, and adds what it lacks of its numbers. The new lists are in `arena`. */
bool dressing_complete(arena *arena, const kit *kit, uint64_t seed, plan *plan);

/* How many pieces of the level model the props and all markers are. */
size_t dressing_piece_count(const kit *kit, const plan *plan);

size_t dressing_mesh_count(const kit *kit);

/* Fills in those pieces. The props' meshes are written to `meshes`, which has room for dressing_mesh_count more
 * and holds `*mesh_count` already. */
bool dressing_build(level *level, arena *scratch, mw_piece *pieces, mw_mesh *meshes, size_t *mesh_count);

/* Whether an "in" option allows the piece. */
bool hosts_include(host_names hosts, const piece *piece);

static inline size_t prop_variant_index(const kit *kit, const fixture *prop) {
    return hash_integer(0, prop->id) % kit->dressing->props[prop->entry].variant_count;
}

static inline turned_box prop_box(const kit *kit, const fixture *prop) {
    return (turned_box){affine_rigid(prop->position, prop->rotation), kit->dressing->props[prop->entry].bounds};
}

#endif
