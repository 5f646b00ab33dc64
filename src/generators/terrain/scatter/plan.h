/* What a terrain's plan says of its things. The scattered ones are not listed: only what edits did to them. */
#ifndef SCATTER_PLAN_H
#define SCATTER_PLAN_H

#include "generators/edit.h"

typedef struct thing_id {
    char text[40];
} thing_id;

typedef struct thing {
    thing_id id;
    double x, z;
    double turn, scale; /* degrees, and a factor */
    uint32_t entry;
    uint32_t draw;  /* if it is scattered: 0, or 1 plus the index of a patch with the seed that drew it */
    bool is_pinned; /* if it is placed */
} thing;

typedef LIST(thing) thing_list;

/* A rectangle that was emptied. Later rerolls fill it again. */
typedef struct clearing {
    area area;
    uint32_t patch_count; /* at the time */
} clearing;

typedef struct scatter_plan {
    thing_list placed;      /* by hand; they push scattered things aside */
    LIST(thing_id) removed; /* scattered things that are gone, or have become placed ones */
    LIST(clearing) clearings;
    uint32_t added; /* how many ever were, so that no id is used twice */
} scatter_plan;

void scatter_write_plan(const scatter_plan *plan, json_writer *writer);

/* `source` is the terrain's plan. */
bool scatter_read_plan(level *level, const document *source, scatter_plan *plan);

uint64_t scatter_hash_plan(uint64_t hash, const scatter_plan *plan);

#endif
