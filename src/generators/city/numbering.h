/* The numbers in the ids of a city's streets, junctions, signals and roundabout islands. They are the indices in
 * the network until an edit changes that; then whatever is still in its place keeps its number. */
#ifndef CITY_NUMBERING_H
#define CITY_NUMBERING_H

#include "generators/generator.h"

typedef enum numbered {
    NUMBERED_STREET,
    NUMBERED_JUNCTION,
    NUMBERED_SIGNAL,
    NUMBERED_ISLAND,
    NUMBERED_KINDS
} numbered;

typedef struct numbering {
    LIST(uint32_t) numbers[NUMBERED_KINDS]; /* by index; beyond a list, they count on from `next` */
    uint32_t next[NUMBERED_KINDS];          /* above all that were ever used */
} numbering;

static inline size_t numbering_at(const numbering *numbering, numbered kind, size_t index) {
    size_t listed = numbering->numbers[kind].count;
    return index < listed ? numbering->numbers[kind].items[index] : numbering->next[kind] + index - listed;
}

/* Fills the empty numbering of the edited level's plan. */
bool numbering_carry_over(level *edited, const level *old);

/* A member of the city's plan, which is left out if it is empty. */
void numbering_write(const numbering *numbering, json_writer *writer);
bool numbering_read(arena *arena, const document *plan, numbering *numbering);

#endif
