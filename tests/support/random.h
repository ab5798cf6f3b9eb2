// Seeded random numbers, the same on every machine. C leaves the order of a call's arguments open,
// so draw each number in a statement of its own wherever the exact sequence matters.
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include "base/digest.h"

typedef struct rng {
    uint64_t state; // start it at any seed
} rng;

static inline uint64_t random_bits(rng *random) {
    return crm_digest(crm_digest(0, ++random->state), 0);
}

// From low up to, but not including, high.
static inline double random_number(rng *random, double low, double high) {
    return low + (high - low) * ((double)(random_bits(random) >> 11) / 9007199254740992.0);
}

// From low to high, both included.
static inline int random_int(rng *random, int low, int high) {
    return low + (int)(random_bits(random) % (uint64_t)(high - low + 1));
}

static inline carom_vec random_vec(rng *random, double low, double high) {
    double x = random_number(random, low, high);
    return (carom_vec){x, random_number(random, low, high)};
}

#endif
