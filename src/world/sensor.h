// What the parts of sensing share: stays, the search for pairs, and the geometry of crossing.
#ifndef CRM_WORLD_SENSOR_H
#define CRM_WORLD_SENSOR_H

#include "world/selection.h"
#include "world/sensing.h"

// Whether one of two bodies is a sensor that the other can enter.
CRM_INLINE bool crm_senses(const carom_world *world, uint32_t a, uint32_t b) {
    const crm_body *bodies = world->bodies.items;
    crm_selection partners = crm_partners_of(world, crm_world_handle(world, a));
    return ((bodies[a].flags ^ bodies[b].flags) & CRM_BODY_SENSOR) &&
           crm_selects(&partners, world, b);
}

// The place of two bodies' stay, plus one; 0 if neither is in the other.
uint32_t crm_find_stay(const carom_world *world, uint32_t a, uint32_t b);

// Makes room for this many enters and exits, and for the exit of every enter, so that removing a
// body needs no memory.
bool crm_reserve_notices(carom_world *world, size_t count);

// These raise the event. One of `a` and `b` is a sensor.
void crm_begin_stay(carom_world *world, uint32_t a, uint32_t b);
void crm_end_stay(carom_world *world, uint32_t place);

// Keeps to CAROM_MAX_UNREAD_PAIRS.
void crm_drop_old_notices(carom_world *world);

CRM_INLINE uint32_t crm_older_stay(const crm_stay *stay, uint32_t slot) {
    return stay->older[stay->slots[CRM_VISITOR_END] == slot];
}

CRM_INLINE uint32_t crm_stay_partner(const crm_stay *stay, uint32_t slot) {
    return stay->slots[stay->slots[CRM_SENSOR_END] == slot];
}

// Lists in the scratch rows, each once and in order, the pairs with a watched body that have a stay
// or are near enough to begin one. Marks the watched bodies. `role` is the one that they are all
// about to get, or NULL.
bool crm_find_sensor_pairs(carom_world *world, const crm_broad_role *role);

// The same, but a stay counts only if it is near.
bool crm_find_near_sensor_pairs(carom_world *world);

// After either: a body's place among the watched, plus one; 0 if it is not among them.
CRM_INLINE uint32_t crm_watched_place(const crm_sensor_scratch *scratch, uint32_t slot) {
    uint32_t place = scratch->marks.items[slot];
    return place && place <= scratch->watched.count && scratch->watched.items[place - 1] == slot
               ? place
               : 0;
}

// Only these can lie on a seam, and only the search for a seam needs memory.
CRM_INLINE bool crm_may_have_flat_part(const carom_shape *shape) {
    return !crm_is_convex(shape) || crm_is_flat(shape);
}

// Whether one shape is in the other where they stand. What is too thin to overlap can be entered
// only by crossing, but then holds on until the two part.
bool crm_is_within(const carom_shape *a, const carom_shape *b, bool was_within);

// A stretch of time in which two shapes both go straight and evenly.
typedef struct crm_passage {
    carom_shape a, b; // at the start
    carom_vec a_end, b_end;
    double start_time, end_time;
    uint32_t pair; // the subject of its crossings
    bool within;
} crm_passage;

// Adds to the scratch crossings each time at which `within` changes, and brings the passage to its
// end. False if memory ran out.
bool crm_trace_passage(carom_world *world, crm_passage *passage);

// Keeps the order of equal moments.
bool crm_sort_moments(const carom_allocator *allocator, crm_moments *moments);

#endif
