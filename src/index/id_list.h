// The ids that a search finds, in the caller's buffer. It counts them all, and keeps the lowest
// that fit, in no order.
#ifndef CRM_INDEX_ID_LIST_H
#define CRM_INDEX_ID_LIST_H

#include "base/compiler.h"

#include <string.h>

typedef struct crm_id_list {
    void *ids; // read and written by memcpy, so the buffer may be of any type
    size_t count, capacity;
} crm_id_list;

CRM_INLINE uint32_t crm_packed_id(const void *ids, size_t index) {
    uint32_t id;
    memcpy(&id, (const char *)ids + index * sizeof id, sizeof id);
    return id;
}

CRM_INLINE void crm_pack_id(void *ids, size_t index, uint32_t id) {
    memcpy((char *)ids + index * sizeof id, &id, sizeof id);
}

// The slow half of the next call.
void crm_keep_lowest_ids(const crm_id_list *list, uint32_t id);

CRM_INLINE void crm_keep_id(crm_id_list *list, uint32_t id) {
    if (list->count < list->capacity) {
        crm_pack_id(list->ids, list->count, id);
    } else if (list->capacity) {
        crm_keep_lowest_ids(list, id);
    }
    list->count++;
}

CRM_INLINE size_t crm_ids_kept(const crm_id_list *list) {
    return list->count < list->capacity ? list->count : list->capacity;
}

#endif
