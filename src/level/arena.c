// Memory for a load: arenas, and lists that grow in them.
#include "loader.h"

#include <string.h>

#define BLOCK_SIZE 32768
#define ALIGNMENT 8 // nothing here is wider than a double or a pointer

typedef struct arena_block {
    struct arena_block *next;
    size_t size;
} arena_block;

static char *add_block(level_loader *loader, level_arena *arena, size_t bytes) {
    size_t size = sizeof(arena_block) + bytes;
    arena_block *block = arena->allocator.allocate(size, arena->allocator.user);
    if (!block) {
        crl_out_of_memory(loader);
        return NULL;
    }
    *block = (arena_block){arena->blocks, size};
    arena->blocks = block;
    return (char *)(block + 1);
}

void *crl_reserve(level_loader *loader, level_arena *arena, size_t count, size_t size) {
    if (loader->failed) {
        return NULL;
    }
    if (count > SIZE_MAX / 2 / size) {
        crl_out_of_memory(loader);
        return NULL;
    }
    size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
#ifdef CRL_SEPARATE_BLOCKS
    // Lets a sanitizer see the end of every allocation.
    return add_block(loader, arena, count * size);
#endif
    if (bytes > BLOCK_SIZE / 8) {
        return add_block(loader, arena, bytes);
    }
    if (!arena->next || bytes > arena->left) {
        char *block = add_block(loader, arena, BLOCK_SIZE);
        if (!block) {
            return NULL;
        }
        arena->next = block;
        arena->left = BLOCK_SIZE;
    }
    arena->next += bytes;
    arena->left -= bytes;
    return arena->next - bytes;
}

static void *zeroed(level_loader *loader, level_arena *arena, size_t count, size_t size) {
    void *memory = crl_reserve(loader, arena, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *crl_keep(level_loader *loader, size_t count, size_t size) {
    return zeroed(loader, loader->kept, count, size);
}

void *crl_scratch(level_loader *loader, size_t count, size_t size) {
    return zeroed(loader, &loader->scratch, count, size);
}

void *crl_keep_copy(level_loader *loader, const void *items, size_t count, size_t size) {
    void *copy = crl_reserve(loader, loader->kept, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

const char *crl_copy_text(level_loader *loader, level_arena *arena, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = size > 1 ? crl_reserve(loader, arena, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

void *crl_grow(level_loader *loader, void *items, size_t needed, size_t *capacity, size_t size) {
    if (needed <= *capacity) {
        return items;
    }
    size_t larger = needed + *capacity;
    void *grown = crl_scratch(loader, larger, size);
    if (!grown) {
        return items;
    }
    if (items) {
        memcpy(grown, items, *capacity * size);
    }
    *capacity = larger;
    return grown;
}

void crl_arena_free(level_arena *arena) {
    // The arena itself may live in one of its blocks.
    carom_allocator allocator = arena->allocator;
    for (arena_block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        allocator.release(block, block->size, allocator.user);
    }
}
