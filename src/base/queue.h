/* Gives back the item with the least key first. Equal keys come in the same order on every machine. */
#ifndef BASE_QUEUE_H
#define BASE_QUEUE_H

#include "base/arena.h"

typedef struct queued {
    float key;
    uint32_t item;
} queued;

typedef LIST(queued) queue;

static inline bool queue_push(arena *arena, queue *queue, float key, uint32_t item) {
    TRY(LIST_RESERVE(arena, *queue, queue->count + 1));
    size_t at = queue->count++;
    for (; at > 0 && key < queue->items[(at - 1) / 2].key; at = (at - 1) / 2)
        queue->items[at] = queue->items[(at - 1) / 2];
    queue->items[at] = (queued){key, item};
    return true;
}

/* The queue is not empty. */
static inline uint32_t queue_pop(queue *queue) {
    queued *items = queue->items, first = items[0], last = items[--queue->count];
    size_t at = 0;
    for (size_t child = 1; child < queue->count; at = child, child = 2 * at + 1) {
        child += child + 1 < queue->count && items[child + 1].key < items[child].key;
        if (last.key <= items[child].key) break;
        items[at] = items[child];
    }
    items[at] = last;
    return first.item;
}

#endif
