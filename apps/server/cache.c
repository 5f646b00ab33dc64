#include "cache.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WEIGHT = 256 << 20 }; /* but the newest entry always stays */

entry *entry_make(const char *key, size_t key_size, const entry *parent) {
    entry *entry = calloc(1, sizeof *entry);
    if (!entry) return NULL;
    entry->references = 1;
    entry->files = parent ? json_copy(parent->files) : json_object();
    entry->warnings = parent ? json_copy(parent->warnings) : json_array();
    if (entry->files && entry->warnings && buffer_add(&entry->key, key, key_size)) return entry;
    entry_release(entry);
    return NULL;
}

void entry_release(entry *entry) {
    if (!entry || atomic_fetch_sub(&entry->references, 1) != 1) return;
    mw_level_free(entry->level);
    mw_recipe_free(entry->recipe);
    json_decref(entry->files);
    json_decref(entry->warnings);
    buffer_free(&entry->key);
    free(entry);
}

void cache_init(cache *cache) {
    cache->count = 0;
    pthread_mutex_init(&cache->lock, NULL);
}

void cache_free(cache *cache) {
    while (cache->count > 0) entry_release(cache->entries[--cache->count]);
    pthread_mutex_destroy(&cache->lock);
}

static bool is_fresh(const entry *entry, const folder *folder) {
    const char *path;
    json_t *known;
    json_object_foreach(entry->files, path, known) {
        TRY(strcmp(folder_version(folder, path).text, json_string_value(known)) == 0);
    }
    return true;
}

static entry *take_match(cache *cache, const char *key, size_t key_size, const uint32_t *parts) {
    for (size_t i = 0; i < cache->count; i++) {
        entry *entry = cache->entries[i];
        if (entry->key.size != key_size || (parts && entry->parts != *parts) ||
            memcmp(entry->key.data, key, key_size) != 0)
            continue;
        memmove(cache->entries + i, cache->entries + i + 1, (--cache->count - i) * sizeof *cache->entries);
        return entry;
    }
    return NULL;
}

static void put_first(cache *cache, entry *entry) {
    memmove(cache->entries + 1, cache->entries, cache->count++ * sizeof *cache->entries);
    cache->entries[0] = entry;
    atomic_fetch_add(&entry->references, 1);
}

entry *cache_find(cache *cache, const folder *folder, const char *key, size_t key_size, const uint32_t *parts) {
    pthread_mutex_lock(&cache->lock);
    entry *entry;
    while ((entry = take_match(cache, key, key_size, parts)) && !is_fresh(entry, folder)) entry_release(entry);
    if (entry) put_first(cache, entry);
    pthread_mutex_unlock(&cache->lock);
    return entry;
}

void cache_add(cache *cache, entry *entry) {
    struct entry *dropped[CACHE_ENTRIES + 1];
    size_t kept = 1, dropped_count = 0;
    pthread_mutex_lock(&cache->lock);
    dropped[dropped_count++] = take_match(cache, entry->key.data, entry->key.size, &entry->parts);
    put_first(cache, entry);
    for (size_t weight = entry->weight; kept < cache->count && kept < CACHE_ENTRIES; kept++)
        if ((weight += cache->entries[kept]->weight) > MOST_WEIGHT) break;
    while (cache->count > kept) dropped[dropped_count++] = cache->entries[--cache->count];
    pthread_mutex_unlock(&cache->lock);
    while (dropped_count > 0) entry_release(dropped[--dropped_count]);
}
