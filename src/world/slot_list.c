#include "world/slot_list.h"

// Up to this many slots are ranked against each other, which takes no branches.
#define FEW_SLOTS 64

CRM_INLINE uint32_t packed_slot(const void *slots, size_t index) {
    uint32_t slot;
    memcpy(&slot, (const char *)slots + index * sizeof slot, sizeof slot);
    return slot;
}

// Puts `slot` at or below `hole` in a heap that has its highest slot on top.
static void sink_slot(void *slots, size_t count, size_t hole, uint32_t slot) {
    for (size_t child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
        if (child + 1 < count) {
            child += packed_slot(slots, child + 1) > packed_slot(slots, child);
        }
        if (packed_slot(slots, child) < slot) {
            break;
        }
        crm_pack_slot(slots, hole, packed_slot(slots, child));
        hole = child;
    }
    crm_pack_slot(slots, hole, slot);
}

// Once the buffer is full it becomes a heap, where a lower slot pushes out the highest.
CRM_NOINLINE void crm_keep_lowest_slots(const crm_slot_list *list, uint32_t slot) {
    if (list->count == list->capacity) {
        for (size_t i = list->capacity / 2; i-- > 0;) {
            sink_slot(list->bodies, list->capacity, i, packed_slot(list->bodies, i));
        }
    }
    if (slot < packed_slot(list->bodies, 0)) {
        sink_slot(list->bodies, list->capacity, 0, slot);
    }
}

CRM_INLINE carom_body handle_by_stamp(const carom_world *world, uint32_t slot) {
    uint32_t stamp = world->broad->stamps[slot];
    return stamp ? crm_handle_of(stamp, slot) : crm_world_handle(world, slot);
}

// `width` is a constant, from `count` up to FEW_SLOTS.
CRM_INLINE void order_few_slots(const carom_world *world, carom_body *bodies, size_t count,
                                size_t width) {
    int32_t slots[FEW_SLOTS];
    for (size_t i = 0; i < width; i++) {
        slots[i] = INT32_MAX;
    }
    for (size_t i = 0; i < count; i++) {
        slots[i] = (int32_t)packed_slot(bodies, i);
    }
    for (size_t i = 0; i < count; i++) {
        int32_t rank = 0;
        for (size_t j = 0; j < width; j++) {
            rank += slots[j] < slots[i];
        }
        bodies[rank] = handle_by_stamp(world, (uint32_t)slots[i]);
    }
}

// A radix sort, a byte at a time.
static void order_many_slots(const carom_world *world, carom_body *bodies, size_t count) {
    char *from = (char *)bodies;
    char *to = from + count * sizeof(uint32_t);
    for (unsigned shift = 0; (world->bodies.count - 1) >> shift; shift += 8) {
        uint32_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(packed_slot(from, i) >> shift & 255) + 1]++;
        }
        for (size_t digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t i = 0; i < count; i++) {
            uint32_t slot = packed_slot(from, i);
            crm_pack_slot(to, starts[slot >> shift & 255]++, slot);
        }
        char *sorted = to;
        to = from;
        from = sorted;
    }
    // Widening starts at the end that is clear of the slots still to be read.
    for (size_t step = 0; step < count; step++) {
        size_t i = from < to ? count - 1 - step : step;
        bodies[i] = handle_by_stamp(world, packed_slot(from, i));
    }
}

void crm_slots_to_handles(const carom_world *world, const crm_slot_list *list) {
    carom_body *bodies = list->bodies;
    size_t kept = list->count < list->capacity ? list->count : list->capacity;
    if (kept <= 3) {
        order_few_slots(world, bodies, kept, 3);
    } else if (kept <= FEW_SLOTS / 2) {
        order_few_slots(world, bodies, kept, FEW_SLOTS / 2);
    } else if (kept <= FEW_SLOTS) {
        order_few_slots(world, bodies, kept, FEW_SLOTS);
    } else {
        order_many_slots(world, bodies, kept);
    }
}
