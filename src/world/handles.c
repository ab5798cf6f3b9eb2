#include "world/handles.h"

// Up to this many slots are ranked against each other, which takes no branches.
#define FEW_SLOTS 64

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
        slots[i] = (int32_t)crm_packed_id(bodies, i);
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
    for (unsigned shift = 0; (uint64_t)(world->bodies.count - 1) >> shift; shift += 8) {
        uint32_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(crm_packed_id(from, i) >> shift & 255) + 1]++;
        }
        for (size_t digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t i = 0; i < count; i++) {
            uint32_t slot = crm_packed_id(from, i);
            crm_pack_id(to, starts[slot >> shift & 255]++, slot);
        }
        char *sorted = to;
        to = from;
        from = sorted;
    }
    // Widening starts at the end that is clear of the slots still to be read.
    for (size_t step = 0; step < count; step++) {
        size_t i = from < to ? count - 1 - step : step;
        bodies[i] = handle_by_stamp(world, crm_packed_id(from, i));
    }
}

void crm_slots_to_handles(const carom_world *world, const crm_id_list *list) {
    carom_body *bodies = list->ids;
    size_t kept = crm_ids_kept(list);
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
