// Allocation through the user's allocator, and growing lists. Failures record the error.
#ifndef CRM_BASE_MEMORY_H
#define CRM_BASE_MEMORY_H

#include "base/compiler.h"

#include <carom/base.h>

bool crm_check_allocator(const carom_allocator *allocator);

// Uninitialized room for `count` items, or NULL.
void *crm_allocate(const carom_allocator *allocator, size_t count, size_t item_size);
void *crm_allocate_zeroed(const carom_allocator *allocator, size_t count, size_t item_size);
void crm_free(const carom_allocator *allocator, void *memory, size_t count, size_t item_size);

// A growing list, empty when zeroed. `borrowed` marks items that it must not free.
#define CRM_LIST(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
        bool borrowed;                                                                             \
    }

// Starts a list on a local array, so that it allocates only if it outgrows that.
#define CRM_LIST_ON(array)                                                                         \
    { (array), 0, sizeof(array) / sizeof *(array), true }

// Makes room for `wanted` items in all. False leaves the list as it was.
#define CRM_RESERVE(allocator, list, wanted)                                                       \
    ((wanted) <= (list).capacity ||                                                                \
     crm_grow((allocator), &(list).items, &(list).capacity, &(list).borrowed, (list).count,        \
              (wanted), sizeof *(list).items))

#define CRM_PUSH(allocator, list, ...)                                                             \
    (CRM_RESERVE(allocator, list, (list).count + 1) &&                                             \
     ((list).items[(list).count] = (__VA_ARGS__), (list).count++, true))

#define CRM_LIST_FREE(allocator, list)                                                             \
    crm_free((allocator), (list).borrowed ? NULL : (list).items, (list).capacity,                  \
             sizeof *(list).items)

// For CRM_RESERVE. `items` is the address of the list's pointer.
bool crm_grow(const carom_allocator *allocator, void *items, size_t *capacity, bool *borrowed,
              size_t count, size_t wanted, size_t item_size);

#endif
