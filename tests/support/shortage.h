/* Failing the allocations of some work one after another:
 *
 *     for (shortage shortage = {0}; shortage_next(&shortage);) shortage.status = work(&shortage.call);
 *
 * Each round must give back all of its memory, and end in MW_ERROR_MEMORY if an allocation failed. The last round
 * is the first in which none does, and must end in MW_OK. */
#ifndef TESTS_SHORTAGE_H
#define TESTS_SHORTAGE_H

#include "support/support.h"

typedef struct shortage {
    size_t thinning; /* unless 0, allocation N is followed by N + 1 + N / thinning */
    mw_call call;    /* made afresh for each round */
    mw_status status;
    counting_allocator counter;
} shortage;

bool shortage_next(shortage *shortage);

#endif
