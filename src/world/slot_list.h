// The slots that a query finds, kept in the caller's buffer and then turned into ordered handles.
// A handle is twice as wide as a slot, so the buffer has room for a second copy to sort through.
#ifndef CRM_WORLD_SLOT_LIST_H
#define CRM_WORLD_SLOT_LIST_H

#include "world/world.h"

// It counts every slot, and keeps the lowest that fit.
typedef struct crm_slot_list {
    carom_body *bodies;
    size_t count, capacity;
} crm_slot_list;

// By memcpy, since the buffer's own type is carom_body.
CRM_INLINE void crm_pack_slot(void *slots, size_t index, uint32_t slot) {
    memcpy((char *)slots + index * sizeof slot, &slot, sizeof slot);
}

// The slow half of the next call.
void crm_keep_lowest_slots(const crm_slot_list *list, uint32_t slot);

CRM_INLINE void crm_keep_slot(crm_slot_list *list, uint32_t slot) {
    if (list->count < list->capacity) {
        crm_pack_slot(list->bodies, list->count, slot);
    } else if (list->capacity) {
        crm_keep_lowest_slots(list, slot);
    }
    list->count++;
}

void crm_slots_to_handles(const carom_world *world, const crm_slot_list *list);

#endif
