// A hash table in scratch memory, from 64-bit keys to pointers.
#include "loader.h"

typedef struct table_slot {
    uint64_t key;
    void *value;
} table_slot;

static table_slot *probe(const level_table *table, uint64_t key) {
    // Salted with an address, so that a file cannot choose keys that collide. Nothing walks a
    // table, so no result depends on it.
    uint64_t hash = (key ^ (uintptr_t)table->slots) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93U;
    for (size_t i = (size_t)(hash >> 32);; i++) {
        table_slot *slot = &table->slots[i & (table->capacity - 1)];
        if (slot->key == key || !slot->value) {
            return slot;
        }
    }
}

void **crl_table_slot(level_loader *loader, level_table *table, uint64_t key) {
    if (table->count >= table->capacity / 2) {
        level_table larger = {NULL, table->count, table->capacity ? table->capacity * 2 : 8};
        larger.slots = crl_scratch(loader, larger.capacity, sizeof(table_slot));
        if (!larger.slots) {
            return NULL;
        }
        for (size_t i = 0; i < table->capacity; i++) {
            if (table->slots[i].value) {
                *probe(&larger, table->slots[i].key) = table->slots[i];
            }
        }
        *table = larger;
    }
    table_slot *slot = probe(table, key);
    if (!slot->value) {
        slot->key = key;
        table->count++;
    }
    return &slot->value;
}
