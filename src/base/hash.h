/* A fast 64-bit hash that is the same on every machine, and a table keyed by it. Not for security. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/arena.h"

/* Each takes the hash so far (start from 0) and returns it with the value mixed in. */
static inline uint64_t hash_integer(uint64_t hash, uint64_t value) {
    uint64_t mixed = (hash ^ value) + (hash << 6) + 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebu;
    return mixed ^ mixed >> 31;
}

uint64_t hash_number(uint64_t hash, double value);
uint64_t hash_bytes(uint64_t hash, const void *data, size_t size);
uint64_t hash_text(uint64_t hash, const char *text);

/* From 64-bit keys (hashes, addresses, packed pairs) to indices. All zeros is an empty table. */
typedef struct table {
    struct table_slot *slots;
    size_t count, capacity;
} table;

#define TABLE_NONE UINT32_MAX

/* The key's value, or TABLE_NONE. */
uint32_t table_get(const table *table, uint64_t key);
bool table_set(arena *arena, table *table, uint64_t key, uint32_t value);

/* Sets `*value` to the key's value, first storing `*value` as that if the key is new. */
bool table_intern(arena *arena, table *table, uint64_t key, uint32_t *value);

#endif
