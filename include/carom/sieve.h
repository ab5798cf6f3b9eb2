// Many boxes against many others, once: for boxes that are read afresh each time, so that keeping
// an index would not pay. A sieve is quicker to make.
//
//     carom_sieve *sieve = carom_sieve_new(enemies, enemy_count, NULL);
//     size_t hits = carom_sieve_query(sieve, bullet, found, capacity);
#ifndef CAROM_SIEVE_H
#define CAROM_SIEVE_H

#include <carom/base.h>

typedef struct carom_sieve carom_sieve;

// It borrows the boxes, which must not change while it lives. They may be infinite. `allocator` may
// be NULL.
CAROM_API carom_sieve *carom_sieve_new(const carom_bounds *boxes, size_t count,
                                       const carom_allocator *allocator);
CAROM_API void carom_sieve_free(carom_sieve *sieve);

// Writes the lowest indices of the boxes that share any point with a region, edges included, and
// returns how many there are in all. Many threads may ask at once.
CAROM_API size_t carom_sieve_query(const carom_sieve *sieve, carom_bounds region, uint32_t *indices,
                                   size_t capacity);

#endif
