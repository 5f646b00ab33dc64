#include "base/arena.h"

#include <string.h>

/* Under AddressSanitizer every allocation gets a block of its own, so that overruns are caught. */
#if defined(__SANITIZE_ADDRESS__)
#define SHARES_BLOCKS 0
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SHARES_BLOCKS 0
#endif
#endif
#ifndef SHARES_BLOCKS
#define SHARES_BLOCKS 1
#endif

enum { ALIGNMENT = 16, FIRST_BLOCK = 8 << 10, LARGEST_BLOCK = 1 << 20, LARGEST_RESERVE = 30 << 20 };

typedef struct arena_block {
    struct arena_block *next;
    size_t size;
} arena_block;

arena arena_make(context *context) {
    return (arena){.context = context, .allocator = context->call.allocator};
}

void arena_free(arena *arena) {
    struct arena gone = *arena;
    arena->blocks = NULL;
    arena->used = arena->capacity = 0;
    for (arena_block *block = gone.blocks, *next; block; block = next) {
        next = block->next;
        if (gone.context)
            context_release(gone.context, block, block->size);
        else
            gone.allocator.release(gone.allocator.user, block, block->size);
    }
}

void arena_detach(arena *arena) {
    arena->context = NULL;
}

static char *block_start(arena_block *block) {
    char *after = (char *)(block + 1);
    return after + (ALIGNMENT - (uintptr_t)after % ALIGNMENT) % ALIGNMENT;
}

static arena_block *block_make(arena *arena, size_t capacity) {
    size_t size = sizeof(arena_block) + capacity + (SHARES_BLOCKS || sizeof(void *) < 8 ? ALIGNMENT : 0);
    arena_block *block = context_allocate(arena->context, size);
    if (block) *block = (arena_block){NULL, size};
    return block;
}

/* A large request goes behind the first block, whose free space stays in use. */
static void *allocate_alone(arena *arena, size_t bytes) {
    arena_block *block = block_make(arena, bytes);
    if (!block) return NULL;
    arena_block **link = arena->blocks ? &arena->blocks->next : &arena->blocks;
    block->next = *link;
    *link = block;
    return block_start(block);
}

static bool start_block(arena *arena, size_t capacity) {
    arena_block *block = block_make(arena, capacity);
    TRY(block);
    block->next = arena->blocks;
    arena->blocks = block;
    arena->used = 0;
    arena->capacity = capacity;
    return true;
}

bool arena_reserve(arena *arena, size_t bytes) {
    if (!SHARES_BLOCKS || bytes <= LARGEST_BLOCK) return true;
    return start_block(arena, bytes < LARGEST_RESERVE ? bytes : LARGEST_RESERVE);
}

void *arena_allocate_raw(arena *arena, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        context_record(arena->context, MW_ERROR_LIMIT, "%zu items of %zu bytes are more than memory can hold",
                       count, size);
        return NULL;
    }
    size_t bytes = count * size;
    if (!SHARES_BLOCKS) return allocate_alone(arena, bytes);

    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->blocks || bytes > arena->capacity - arena->used) {
        if (bytes > LARGEST_BLOCK / 8) return allocate_alone(arena, bytes);
        size_t capacity = arena->capacity ? arena->capacity * 2 : FIRST_BLOCK;
        if (capacity > LARGEST_BLOCK) capacity = LARGEST_BLOCK;
        if (!start_block(arena, capacity < bytes ? bytes : capacity)) return NULL;
    }
    char *memory = block_start(arena->blocks) + arena->used;
    arena->used += bytes;
    return memory;
}

void *arena_allocate(arena *arena, size_t count, size_t size) {
    void *memory = arena_allocate_raw(arena, count, size);
    if (memory) memset(memory, 0, count * size);
    return memory;
}

void *arena_copy(arena *arena, const void *items, size_t count, size_t size) {
    void *memory = arena_allocate_raw(arena, count, size);
    if (memory && count > 0) memcpy(memory, items, count * size);
    return memory;
}

bool list_grow(arena *arena, void *items, size_t *capacity, size_t count, size_t wanted, size_t size) {
    size_t grown = *capacity < 4 ? 8 : *capacity * 2;
    if (grown < wanted) grown = wanted;
    void *old, *memory = arena_allocate_raw(arena, grown, size);
    TRY(memory);
    memcpy(&old, items, sizeof old);
    if (count > 0) memcpy(memory, old, count * size);
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}
