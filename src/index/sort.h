// A radix sort of 64-bit keys, for the edges in a row and for pairs of ids.
#ifndef CRM_INDEX_SORT_H
#define CRM_INDEX_SORT_H

#include "base/compiler.h"

#include <stddef.h>

// How many bits it takes to write the value.
CRM_INLINE int crm_bit_count(uint64_t value) {
    int bits = 0;
    for (; value > 15; value >>= 4) {
        bits += 4;
    }
    return bits + (value > 0) + (value > 1) + (value > 3) + (value > 7);
}

// Sorts by the `bits` bits from `low_bit` up, above which all are zero. `spare` is as long as
// `keys`, under 2^32, and the result is whichever of the two it returns.
uint64_t *crm_sort_keys(uint64_t *keys, uint64_t *spare, size_t count, int low_bit, int bits);

#endif
