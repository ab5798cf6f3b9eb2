#include "index/id_list.h"

// Puts `id` at or below `hole` in a heap that has its highest id on top.
static void sink_id(void *ids, size_t count, size_t hole, uint32_t id) {
    for (size_t child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
        if (child + 1 < count) {
            child += crm_packed_id(ids, child + 1) > crm_packed_id(ids, child);
        }
        if (crm_packed_id(ids, child) < id) {
            break;
        }
        crm_pack_id(ids, hole, crm_packed_id(ids, child));
        hole = child;
    }
    crm_pack_id(ids, hole, id);
}

// Once the buffer is full it becomes a heap, where a lower id pushes out the highest.
void crm_keep_lowest_ids(const crm_id_list *list, uint32_t id) {
    if (list->count == list->capacity) {
        for (size_t i = list->capacity / 2; i-- > 0;) {
            sink_id(list->ids, list->capacity, i, crm_packed_id(list->ids, i));
        }
    }
    if (id < crm_packed_id(list->ids, 0)) {
        sink_id(list->ids, list->capacity, 0, id);
    }
}
