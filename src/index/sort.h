// A radix sort of 64-bit keys, for the edges in a row and for pairs of ids.
#ifndef CRM_INDEX_SORT_H
#define CRM_INDEX_SORT_H

#include "base/duo.h"

#include <stddef.h>

// How many bits it takes to write the value.
CRM_INLINE int crm_bit_count(uint64_t value) {
    int bits = 0;
    for (; value > 15; value >>= 4) {
        bits += 4;
    }
    return bits + (value > 0) + (value > 1) + (value > 3) + (value > 7);
}

#define CRM_WIDEST_DIGIT 12 // its counters fit the first cache and the stack

// Past a few counters for each key, one more pass is cheaper than a wider digit.
CRM_INLINE int crm_widest_digit(size_t count) {
    int widest = crm_bit_count(count) + 2;
    return widest < CRM_WIDEST_DIGIT ? widest : CRM_WIDEST_DIGIT;
}

// Replaces each count by the sum of those before it. `length` is a multiple of four.
CRM_INLINE void crm_counts_to_starts(uint32_t *counts, size_t length) {
#if defined(__SSE2__) || defined(_M_X64)
    __m128i total = _mm_setzero_si128();
    for (size_t i = 0; i < length; i += 4) {
        __m128i own = _mm_loadu_si128((const __m128i *)(void *)(counts + i));
        __m128i sums = _mm_add_epi32(own, _mm_slli_si128(own, 4));
        sums = _mm_add_epi32(sums, _mm_slli_si128(sums, 8));
        _mm_storeu_si128((__m128i *)(void *)(counts + i),
                         _mm_add_epi32(total, _mm_sub_epi32(sums, own)));
        total = _mm_add_epi32(total, _mm_shuffle_epi32(sums, 0xFF));
    }
#else
    uint32_t total = 0;
    for (size_t i = 0; i < length; i++) {
        uint32_t count = counts[i];
        counts[i] = total;
        total += count;
    }
#endif
}

// Sorts by the `bits` bits from `low_bit` up, above which all are zero. `spare` is as long as
// `keys`, under 2^32, and the result is whichever of the two it returns.
uint64_t *crm_sort_keys(uint64_t *keys, uint64_t *spare, size_t count, int low_bit, int bits);

#endif
