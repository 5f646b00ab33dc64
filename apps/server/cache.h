/* Recipes or levels that are kept for later requests, for as long as the files that they came from stay the same.
 * Any thread may use a cache. */
#ifndef SERVER_CACHE_H
#define SERVER_CACHE_H

#include "exchange.h"
#include "folder.h"

#include <stdatomic.h>

/* Read-only once it is in a cache. */
typedef struct entry {
    buffer key;
    json_t *files;    /* the version of each path that was asked for, found or not */
    json_t *warnings; /* texts */
    mw_recipe *recipe;
    mw_level *level;
    uint32_t parts;  /* that the level was asked to have */
    trouble trouble; /* why there is neither a recipe nor a level */
    size_t weight;   /* roughly the bytes that it holds */
    atomic_int references;
} entry;

enum { CACHE_ENTRIES = 16 };

typedef struct cache {
    pthread_mutex_t lock;
    entry *entries[CACHE_ENTRIES + 1]; /* the last used first */
    size_t count;
} cache;

/* With one reference, and the files and warnings of `parent` unless that is NULL. NULL if memory runs out. */
entry *entry_make(const char *key, size_t key_size, const entry *parent);
void entry_release(entry *entry);

void cache_init(cache *cache);
void cache_free(cache *cache);

/* A new reference to an entry whose files are unchanged, or NULL. `parts` is NULL if any will do. */
entry *cache_find(cache *cache, const folder *folder, const char *key, size_t key_size, const uint32_t *parts);

/* Takes a reference of its own, and lets go of what was used longest ago. */
void cache_add(cache *cache, entry *entry);

#endif
