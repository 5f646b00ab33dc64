/* Edits act on a level's plan. They are parsed and sequenced here, and each generator carries them out. */
#ifndef GENERATORS_EDIT_H
#define GENERATORS_EDIT_H

#include "base/random.h"
#include "generators/generator.h"

typedef enum edit_verb {
    EDIT_REROLL, /* a target or an area */
    EDIT_PIN,    /* likewise */
    EDIT_UNPIN,
    EDIT_MOVE,   /* a target, to `numbers` */
    EDIT_REMOVE, /* a target or an area */
    EDIT_ADD,    /* the thing that `target` names, at `value` or its `numbers` */
    EDIT_SWAP,   /* a target, for the thing that `value` names */
    EDIT_DIAL,   /* the dial `part` of a target, to one of `numbers` */
    EDIT_SET     /* the edited level has a recipe with other options */
} edit_verb;

/* A rectangle on the ground, edges included. */
typedef struct area {
    double x0, z0, x1, z1;
} area;

typedef struct edit {
    edit_verb verb;
    const char *target; /* NULL if the edit is of an area */
    const char *part, *value;
    const char *spelling; /* of the whole edit, the same however it was typed */
    area area;
    double numbers[4];
    size_t number_count; /* 0 if `value` is no list of numbers */
    size_t run;          /* for EDIT_SET: how many settings, from this one on, are made together */
    bool is_followed;    /* by another of the same verb, which may be left to verify both */
    uint64_t seed;       /* for whatever it draws */
} edit;

/* Returns the edited level, or NULL. `donor` is NULL, or else the old level again, whose bulk may then be taken
 * over: it is unchanged on failure, and on success is only fit to be freed. */
level *level_edit(context *context, const level *old, level *donor, const char *const *edits, size_t count,
                  uint64_t seed);

/* The same as far as the plan, whatever "require" says. The result is not built, and the old level is only read. */
level *level_edit_plan(context *context, const level *old, const char *const *edits, size_t count, uint64_t seed);

/* For EDIT_SET: whether the recipes differ in any of these top-level options, which end in NULL. */
bool edit_changes(const level *edited, const level *old, const char *const *names);

/* For EDIT_SET: the same for all options but these. */
bool edit_changes_others(const level *edited, const level *old, const char *const *names);

/* Checks the level's plan, which need not be built, and fails with MW_ERROR_RULES at the first fault. */
bool edit_verify(const level *edited);

/* Reads an id such as "p3_12" that starts with `letter`. */
bool edit_parse_grid_id(const char *id, char letter, uint64_t *column, uint64_t *row);

/* Four numbers, X0, Z0, X1, Z1, with the corners in any order. */
static inline area area_of_numbers(const double *n) {
    return (area){lesser(n[0], n[2]), lesser(n[1], n[3]), greater(n[0], n[2]), greater(n[1], n[3])};
}

static inline bool area_holds(area area, double x, double z) {
    return area.x0 <= x && x <= area.x1 && area.z0 <= z && z <= area.z1;
}

static inline area area_grown(area from, double by_x, double by_z) {
    return (area){from.x0 - by_x, from.z0 - by_z, from.x1 + by_x, from.z1 + by_z};
}

#define AREA_EMPTY ((area){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline area area_join(area a, area b) {
    return (area){lesser(a.x0, b.x0), lesser(a.z0, b.z0), greater(a.x1, b.x1), greater(a.z1, b.z1)};
}

static inline area area_common(area a, area b) {
    return (area){greater(a.x0, b.x0), greater(a.z0, b.z0), lesser(a.x1, b.x1), lesser(a.z1, b.z1)};
}

static inline bool area_overlaps(area a, area b) {
    return a.x0 <= b.x1 && b.x0 <= a.x1 && a.z0 <= b.z1 && b.z0 <= a.z1;
}

#endif
