/* Memory that is freed all at once, and lists that grow in it. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/context.h"

typedef struct arena {
    context *context; /* takes the errors; NULL once the arena has outlived its call */
    mw_allocator allocator;
    struct arena_block *blocks;
    size_t used, capacity; /* of the first block */
} arena;

arena arena_make(context *context);

/* The arena may be stored in its own memory. */
void arena_free(arena *arena);

/* Lets the arena outlive its call. It can then only be freed. */
void arena_detach(arena *arena);

/* Aligned to 16 bytes and never NULL on success, even for no elements. NULL means that an error is recorded. */
void *arena_allocate(arena *arena, size_t count, size_t size); /* zeroed */
void *arena_allocate_raw(arena *arena, size_t count, size_t size);
void *arena_copy(arena *arena, const void *items, size_t count, size_t size);

/* Takes room for the next `bytes` or so in one block. malloc keeps a freed block for the next level, where it gives
 * many small ones back to the system, which must then map and clear each page again. */
bool arena_reserve(arena *arena, size_t bytes);

/* Points `pointer` at `count` new elements, and is true on success: TRY(ALLOCATE(arena, nodes, count)). */
#define ALLOCATE(arena, pointer, count) (((pointer) = arena_allocate((arena), (count), sizeof *(pointer))) != NULL)
#define ALLOCATE_RAW(arena, pointer, count)                                                                        \
    (((pointer) = arena_allocate_raw((arena), (count), sizeof *(pointer))) != NULL)

/* A growing array. All zeros is an empty one. Growth moves the items, so hold indices and not pointers. */
#define LIST(type)                                                                                                 \
    struct {                                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                              \
        size_t count, capacity;                                                                                    \
    }

/* `items` is the address of the list's pointer. */
bool list_grow(arena *arena, void *items, size_t *capacity, size_t count, size_t wanted, size_t size);

/* Both are true on success. They evaluate `list` several times. */
#define LIST_RESERVE(arena, list, wanted)                                                                          \
    ((wanted) <= (list).capacity ||                                                                                \
     list_grow((arena), &(list).items, &(list).capacity, (list).count, (wanted), sizeof *(list).items))
#define LIST_PUSH(arena, list, ...)                                                                                \
    (LIST_RESERVE(arena, list, (list).count + 1) && ((list).items[(list).count] = (__VA_ARGS__), ++(list).count))

#endif
