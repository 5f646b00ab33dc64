/* Which things stand where, as a function of the land, the plan and the place. It goes in three steps: an endless
 * pattern of places for each entry; the entry's rules, which thin that out; and last the edits of single things, so
 * that those never shift any other. */
#ifndef SCATTER_THINGS_H
#define SCATTER_THINGS_H

#include "generators/models.h"
#include "generators/terrain/field.h"

/* One entry of `scatter`, prepared. */
typedef struct species {
    const scatter_options *options;
    const char *name;
    baked_variants variants;
    double radius; /* at a scale of 1 */
    raster image;
    area *stroke_areas;        /* what each of its strokes reaches */
    bool is_scattered;         /* its weight may be above 0 somewhere */
    size_t *layers;            /* the indices of those that the entry names */
    double halo;               /* its things bear on those of later entries that are at most this far away */
    mw_value properties[2][2]; /* of its scattered pieces, and of its placed ones */
} species;

enum { SITE_BLOCK = 64 }; /* samples along a side of the heights that are worked out at a time */

/* Where things are looked for. */
typedef struct site {
    land land;
    const mw_height_field *field; /* the level's heights; if NULL, and beyond it, they are worked out */
    workspace *workspace;
    arena *arena;                 /* for scratch memory and results */
    struct height_block **blocks; /* of the heights that were worked out lately */
} site;

/* Gives a site that has the rest its `blocks`. */
bool site_open(site *site);

/* The triangle of the ground at a place. */
typedef struct footing {
    double height;
    double rise_x, rise_z; /* a metre */
} footing;

bool site_footing(const site *site, double x, double z, footing *footing);

/* Sets `broken` to the name of a rule of its entry that forbids the thing its place, or to NULL. */
bool site_judge(const site *site, const thing *thing, const char **broken);

/* The chance, from 0 to 1, that a place which the rules allow is taken. */
double site_weight(const land *land, uint32_t entry, double x, double z);

/* Sets `places` to those of an entry's pattern, with the plan's patches in it, that win their chance. */
bool pattern_find(const site *site, uint32_t entry, area area, thing_list *places);

/* The middle of the cell that a scattered thing's id names; false if the id has not that form. */
bool pattern_locate(const land *land, const char *id, double *x, double *z, double *within);

/* The least distance between two things, seen from above. */
double things_distance_needed(const species *all, const thing *a, const thing *b);

/* The most of that, for a thing of this entry and any other. */
double things_furthest_push(const terrain *terrain, uint32_t entry);

/* About how many places of its pattern an entry goes through for an area. */
double things_places(const land *land, const species *species, area area);

/* Refuses an area whose pattern is too large to go through. */
bool things_afford(const site *site, area area);

/* Sets `count` to a number that the level's scattered things are sure to reach. It is 0 if the patterns have no
 * more than `enough` places, or if finding out would take long. */
bool things_estimate(const site *site, double enough, double *count);

/* Appends the scattered things of the area, as they are before edits of single things, entry after entry. Of its
 * edges, the area includes only the low ones. */
bool things_find(const site *site, area area, thing_list *things);

/* The same for the first `count` entries alone. */
bool things_find_first(const site *site, uint32_t count, area area, thing_list *things);

/* Tells which scattered things the plan's edits have taken away. */
typedef struct sieve sieve;
sieve *sieve_make(arena *arena, const land *land);
bool sieve_keeps(sieve *sieve, const thing *thing);

static inline bool things_are_too_near(const species *all, const thing *a, const thing *b) {
    double x = a->x - b->x, z = a->z - b->z, needed = things_distance_needed(all, a, b);
    return x * x + z * z < needed * needed;
}

static inline box3 box_about(double x, double z, double reach) {
    return (box3){{x - reach, 0, z - reach}, {x + reach, 0, z + reach}};
}

#endif
