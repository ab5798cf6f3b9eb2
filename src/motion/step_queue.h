// What is foreseen to happen in a step, soonest first.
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
    uint64_t rank; // breaks ties, by slots; 0 and a slot for what is no hit, so that it comes first
    uint32_t a, b; // movers
    uint32_t clock;
    uint32_t detail;
} crm_event;

typedef CRM_LIST(crm_event) crm_queue;

CRM_INLINE bool crm_event_precedes(const crm_event *a, const crm_event *b) {
    if (CRM_UNLIKELY(a->time == b->time)) {
        return a->rank != b->rank ? a->rank < b->rank : a->detail < b->detail;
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

CRM_INLINE bool crm_queue_push(const carom_allocator *allocator, crm_queue *queue,
                               const crm_event *event) {
    if (!CRM_RESERVE(allocator, *queue, queue->count + 1)) {
        return false;
    }
    crm_queue_raise(queue->items, queue->count++, event);
    return true;
}

// Drops the first event. The hole sinks to the bottom, which takes no unpredictable branch.
CRM_INLINE void crm_queue_pop(crm_queue *queue) {
    crm_event *items = queue->items;
    size_t count = --queue->count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += crm_event_precedes(&items[child + 1], &items[child]);
        if (child == count) {
            break;
        }
        items[hole] = items[child];
        hole = child;
    }
    crm_event last = items[count];
    crm_queue_raise(items, hole, &last);
}

#endif
