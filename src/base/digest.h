// Folding values into a 64-bit digest that is the same on every machine.
#ifndef CRM_BASE_DIGEST_H
#define CRM_BASE_DIGEST_H

#include "base/vec.h"

#include <string.h>

CRM_INLINE uint64_t crm_digest(uint64_t digest, uint64_t value) {
    // Odd multipliers and shifts lose nothing, so one changed value always changes the result.
    digest = (digest ^ value) * 0x9E3779B97F4A7C15U + 1;
    digest = (digest ^ (digest >> 32)) * 0xD6E8FEB86659FD93U;
    return digest ^ (digest >> 29);
}

CRM_INLINE uint64_t crm_digest_number(uint64_t digest, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return crm_digest(digest, bits);
}

CRM_INLINE uint64_t crm_digest_vec(uint64_t digest, carom_vec value) {
    return crm_digest_number(crm_digest_number(digest, value.x), value.y);
}

#endif
