// What ties snapshots to their world. The world and each of its snapshots hold a reference, so no
// other world can get its address while any of them remains.
#ifndef CRM_WORLD_IDENTITY_H
#define CRM_WORLD_IDENTITY_H

#include "base/memory.h"

typedef struct crm_identity {
    long references;
    carom_allocator allocator;
} crm_identity;

// NULL if memory ran out.
CRM_INLINE crm_identity *crm_identity_new(const carom_allocator *allocator) {
    crm_identity *identity = crm_allocate(allocator, 1, sizeof *identity);
    if (identity) {
        *identity = (crm_identity){1, *allocator};
    }
    return identity;
}

CRM_INLINE crm_identity *crm_identity_retain(crm_identity *identity) {
    crm_atomic_add(&identity->references, 1);
    return identity;
}

CRM_INLINE void crm_identity_release(crm_identity *identity) {
    if (identity && crm_atomic_add(&identity->references, -1) == 0) {
        carom_allocator allocator = identity->allocator;
        crm_free(&allocator, identity, 1, sizeof *identity);
    }
}

#endif
