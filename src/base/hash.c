#include "base/hash.h"

#include <string.h>

uint64_t hash_number(uint64_t hash, double value) {
    uint64_t bits;
    value += 0.0; /* -0 and 0 are one value */
    memcpy(&bits, &value, sizeof bits);
    return hash_integer(hash, bits);
}

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) word |= (uint64_t)bytes[i] << 8 * i;
    return word;
}

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    const uint8_t *bytes = data;
    hash = hash_integer(hash, size);
    for (; size >= 8; size -= 8, bytes += 8) hash = hash_integer(hash, little_endian(bytes, 8));
    return hash_integer(hash, little_endian(bytes, size));
}

uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text));
}

typedef struct table_slot {
    uint64_t key;
    uint32_t value;
    bool is_used;
} table_slot;

static table_slot *find_slot(const table *table, uint64_t key) {
    size_t mask = table->capacity - 1, at = (size_t)hash_integer(0, key) & mask;
    while (table->slots[at].is_used && table->slots[at].key != key) at = (at + 1) & mask;
    return &table->slots[at];
}

uint32_t table_get(const table *table, uint64_t key) {
    if (table->count == 0) return TABLE_NONE;
    const table_slot *slot = find_slot(table, key);
    return slot->is_used ? slot->value : TABLE_NONE;
}

static table_slot *claim_slot(arena *arena, table *table, uint64_t key, uint32_t value) {
    if (2 * (table->count + 1) > table->capacity) {
        struct table grown = {.count = table->count, .capacity = table->capacity ? table->capacity * 4 : 64};
        if (!ALLOCATE(arena, grown.slots, grown.capacity)) return NULL;
        for (size_t i = 0; i < table->capacity; i++)
            if (table->slots[i].is_used) *find_slot(&grown, table->slots[i].key) = table->slots[i];
        *table = grown;
    }
    table_slot *slot = find_slot(table, key);
    if (!slot->is_used) {
        *slot = (table_slot){key, value, true};
        table->count++;
    }
    return slot;
}

bool table_set(arena *arena, table *table, uint64_t key, uint32_t value) {
    table_slot *slot = claim_slot(arena, table, key, value);
    if (slot) slot->value = value;
    return slot != NULL;
}

bool table_intern(arena *arena, table *table, uint64_t key, uint32_t *value) {
    table_slot *slot = claim_slot(arena, table, key, *value);
    if (slot) *value = slot->value;
    return slot != NULL;
}
