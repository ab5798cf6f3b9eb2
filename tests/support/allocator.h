// An allocator that counts, and fails on request.
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <carom/base.h>

#include <stdlib.h>

typedef struct test_heap {
    size_t allocations; // asked for so far
    size_t bytes;       // held now
    size_t fail_at;     // the allocation that fails, counted from 1; 0 for none
    size_t peak;        // the most bytes held at once
} test_heap;

static inline void *test_heap_allocate(size_t size, void *user) {
    test_heap *heap = user;
    if (++heap->allocations == heap->fail_at) {
        return NULL;
    }
    heap->bytes += size;
    heap->peak = heap->bytes > heap->peak ? heap->bytes : heap->peak;
    return malloc(size);
}

static inline void test_heap_release(void *memory, size_t size, void *user) {
    ((test_heap *)user)->bytes -= size;
    free(memory);
}

static inline carom_allocator test_allocator(test_heap *heap) {
    return (carom_allocator){test_heap_allocate, test_heap_release, heap};
}

#endif
