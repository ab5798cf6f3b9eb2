// What is foreseen to happen in a step, soonest first. The step is cut into equal spells. Events of
// the present spell are in a heap; later ones wait unordered, and most are void before they are
// due.
#ifndef CRM_MOTION_STEP_QUEUE_H
#define CRM_MOTION_STEP_QUEUE_H

#include "base/memory.h"

// An event's `detail`, from the first of the sightings on, is that one's place plus this.
enum {
    CRM_EVENT_TURN,    // a leg ends
    CRM_EVENT_HORIZON, // a mover reaches the end of its region
    CRM_EVENT_CIRCLES, // a hit that is quicker to work out again than to keep
    CRM_EVENT_SIGHTINGS,
};

typedef struct crm_event {
    double time;
    uint32_t a, b;           // movers
    uint32_t a_slot, b_slot; // these break ties
    uint32_t clock;
    uint32_t detail;
} crm_event;

typedef struct crm_later_event {
    crm_event event;
    uint32_t next; // of its spell, plus one
} crm_later_event;

typedef struct crm_queue {
    CRM_LIST(crm_event) heap;
    CRM_LIST(crm_later_event) later;
    CRM_LIST(uint32_t) spells; // the first event of each, plus one
    double per_second;
    size_t spell;
} crm_queue;

// At one time, what is no hit comes first.
CRM_INLINE bool crm_event_precedes(const crm_event *a, const crm_event *b) {
    if (CRM_UNLIKELY(a->time == b->time)) {
        if ((a->detail < CRM_EVENT_CIRCLES) != (b->detail < CRM_EVENT_CIRCLES)) {
            return a->detail < b->detail;
        }
        return a->a_slot != b->a_slot   ? a->a_slot < b->a_slot
               : a->b_slot != b->b_slot ? a->b_slot < b->b_slot
                                        : a->detail < b->detail;
    }
    return a->time < b->time;
}

// Fills a hole in the heap with an event that belongs there or above.
CRM_INLINE void crm_queue_raise(crm_event *items, size_t hole, const crm_event *event) {
    while (hole > 0 && crm_event_precedes(event, &items[(hole - 1) / 2])) {
        items[hole] = items[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    items[hole] = *event;
}

CRM_INLINE bool crm_queue_admit(const carom_allocator *allocator, crm_queue *queue,
                                const crm_event *event) {
    if (!CRM_RESERVE(allocator, queue->heap, queue->heap.count + 1)) {
        return false;
    }
    crm_queue_raise(queue->heap.items, queue->heap.count++, event);
    return true;
}

CRM_INLINE bool crm_queue_push(const carom_allocator *allocator, crm_queue *queue,
                               const crm_event *event) {
    size_t spell = (size_t)(int64_t)(event->time * queue->per_second);
    spell = spell < queue->spells.count ? spell : queue->spells.count - 1;
    if (CRM_UNLIKELY(spell <= queue->spell)) {
        return crm_queue_admit(allocator, queue, event);
    }
    if (!CRM_PUSH(allocator, queue->later, (crm_later_event){*event, queue->spells.items[spell]})) {
        return false;
    }
    queue->spells.items[spell] = (uint32_t)queue->later.count;
    return true;
}

// Drops the first event. The hole sinks to the bottom, which takes no unpredictable branch.
CRM_INLINE void crm_queue_pop(crm_queue *queue) {
    crm_event *items = queue->heap.items;
    size_t count = --queue->heap.count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += (child + 1 < count) & crm_event_precedes(&items[child + 1], &items[child]);
        items[hole] = items[child];
        hole = child;
    }
    crm_event last = items[count];
    crm_queue_raise(items, hole, &last);
}

#endif
