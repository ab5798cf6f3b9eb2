#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

bool crm_check_allocator(const carom_allocator *allocator) {
    return !allocator->allocate == !allocator->release ||
           carom_set_error(CAROM_ERROR_ARGUMENT,
                           "allocator.%s is NULL: give both functions or none",
                           allocator->allocate ? "release" : "allocate");
}

// Never zero, for which malloc may return NULL.
static size_t byte_count(size_t count, size_t item_size) {
    return count ? count * item_size : 1;
}

// Allocates, or resizes `old`, which is NULL unless the allocator is the C library's.
static void *obtain(const carom_allocator *allocator, void *old, size_t count, size_t item_size) {
    void *memory = NULL;
    if (count <= PTRDIFF_MAX / item_size) {
        size_t size = byte_count(count, item_size);
        memory =
            allocator->allocate ? allocator->allocate(size, allocator->user) : realloc(old, size);
    }
    if (!memory) {
        carom_set_error(CAROM_ERROR_MEMORY, "out of memory for %zu items of %zu bytes", count,
                        item_size);
    }
    return memory;
}

void *crm_allocate(const carom_allocator *allocator, size_t count, size_t item_size) {
    return obtain(allocator, NULL, count, item_size);
}

void *crm_allocate_zeroed(const carom_allocator *allocator, size_t count, size_t item_size) {
    void *memory = crm_allocate(allocator, count, item_size);
    return memory ? memset(memory, 0, count * item_size) : NULL;
}

void crm_free(const carom_allocator *allocator, void *memory, size_t count, size_t item_size) {
    if (memory && allocator->release) {
        allocator->release(memory, byte_count(count, item_size), allocator->user);
    } else {
        free(memory);
    }
}

bool crm_grow(const carom_allocator *allocator, void *items, size_t *capacity, bool *borrowed,
              size_t count, size_t wanted, size_t item_size) {
    // Long lists grow by a quarter, which keeps the waste in a large world to a fifth.
    size_t grown = *capacity + *capacity / (*capacity < 65536 ? 2 : 4) + 8;
    grown = grown > wanted ? grown : wanted;
    void *old;
    memcpy(&old, items, sizeof old);
    // realloc can move a large block without copying it, which spares a frame tens of milliseconds.
    bool in_place = count && !*borrowed && !allocator->allocate;
    void *fresh = obtain(allocator, in_place ? old : NULL, grown, item_size);
    if (!fresh) {
        return false;
    }
    if (!in_place) {
        if (count) {
            memcpy(fresh, old, count * item_size);
        }
        crm_free(allocator, *borrowed ? NULL : old, *capacity, item_size);
    }
    memcpy(items, &fresh, sizeof fresh);
    *capacity = grown;
    *borrowed = false;
    return true;
}
