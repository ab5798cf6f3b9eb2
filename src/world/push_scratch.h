// The working memory of a push, which a world keeps so that a warm frame allocates nothing.
#ifndef CRM_WORLD_PUSH_SCRATCH_H
#define CRM_WORLD_PUSH_SCRATCH_H

#include "base/memory.h"

#include <carom/push.h>

// A body that the push has moved, or may.
typedef struct crm_moved {
    uint32_t slot;
    uint32_t turn_count;
    carom_vec placed; // its origin before the push
    carom_vec start;  // the same, but the true one of a whole-pixel character
    carom_vec residue;
    carom_body carrier;
    carom_body met; // the last body that it ran into, or that shoved it
    bool busy;      // it is being moved further up the stack, so it is a wall to what it shoves
    bool crushed;
} crm_moved;

typedef struct crm_push_turn {
    uint32_t moved; // an index into `moved`
    carom_vec origin;
} crm_push_turn;

// A body found near another, and where it stood then.
typedef struct crm_bystander {
    uint32_t slot;
    carom_vec origin;
    double lead; // how far ahead it is, while they are sorted
} crm_bystander;

typedef struct crm_push_scratch {
    CRM_LIST(crm_moved) moved;
    CRM_LIST(uint32_t) places; // by slot: an index into `moved`, if that entry has this slot
    CRM_LIST(crm_push_turn) turns;
    CRM_LIST(crm_bystander) bystanders; // a stack
    CRM_LIST(struct crm_route) routes;
    CRM_LIST(struct crm_waypoint) waypoints;
    CRM_LIST(carom_push_hit) hits;
    CRM_LIST(carom_crush) crushed;
} crm_push_scratch;

void crm_free_push_scratch(const carom_allocator *allocator, crm_push_scratch *scratch);

#endif
