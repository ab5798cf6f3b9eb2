// Waking the sleepers whose surroundings have changed since the last step.
#include "motion/stepper.h"

typedef struct sleeper_search {
    crm_stepper *stepper;
    crm_rect area;
    bool pulled_only;
} sleeper_search;

static bool list_sleeper(void *context, uint32_t slot) {
    const sleeper_search *search = context;
    crm_stepper *stepper = search->stepper;
    const carom_world *world = stepper->world;
    uint32_t flags = world->bodies.items[slot].flags;
    if ((flags & (CRM_BODY_ASLEEP | CRM_BODY_SENSOR)) != CRM_BODY_ASLEEP ||
        !crm_rects_cross(search->area, world->broad->store.rects[slot])) {
        return true;
    }
    // What nothing pulls has no support to lose, and cares only for a wall put on top of it.
    const crm_projectile *projectile = crm_projectile_of(world, slot);
    bool pulled = !crm_is_zero(projectile->acceleration);
    return !(pulled || ((flags & CRM_BODY_BOUNCES) && !search->pulled_only)) ||
           CRM_STEP_PUSH(stepper, found, slot);
}

static void list_sleepers_near(crm_stepper *stepper, carom_bounds where, bool pulled_only) {
    crm_reach reach = crm_reach_of(crm_bounds_grown(where, CRM_MARGIN));
    sleeper_search search = {stepper, crm_rect_around(reach.box), pulled_only};
    crm_search_still(stepper, &reach, UINT64_MAX, list_sleeper, &search);
}

// They wake in the order of their slots, so the index has no say in the order of the projectiles.
bool crm_wake_the_disturbed(crm_stepper *stepper) {
    carom_world *world = stepper->world;
    const crm_wakefulness *state = &world->wakefulness;
    crm_match_kinds(stepper);
    stepper->found.count = 0;
    for (uint32_t i = 0; i < state->disturbance_count; i++) {
        list_sleepers_near(stepper, state->disturbances[i], false);
    }
    // The flag is put back below. Meanwhile it keeps a sleeper from being listed again.
    size_t kept = 0;
    for (size_t i = 0; i < stepper->found.count; i++) {
        uint32_t slot = stepper->found.items[i];
        crm_body *body = &world->bodies.items[slot];
        if (body->flags & CRM_BODY_ASLEEP) {
            body->flags &= ~(uint32_t)CRM_BODY_ASLEEP;
            stepper->found.items[kept++] = slot;
            if (body->flags & CRM_BODY_BEARS) {
                list_sleepers_near(stepper, crm_shape_extent(&body->shape), true);
            }
        }
    }
    stepper->found.count = kept;
    for (size_t i = 0; i < kept; i++) {
        world->bodies.items[stepper->found.items[i]].flags |= CRM_BODY_ASLEEP;
    }
    if (stepper->failed || !crm_sort_slots(stepper, &stepper->found) ||
        !CRM_RESERVE(stepper->allocator, stepper->beds, kept)) {
        return false;
    }
    for (size_t i = 0; i < kept; i++) {
        uint32_t slot = stepper->found.items[i];
        stepper->beds.items[stepper->beds.count++] = world->bodies.items[slot].projectile - 1;
        crm_wake(world, slot);
    }
    return true;
}

void crm_undo_waking(crm_stepper *stepper) {
    while (stepper->beds.count) {
        crm_undo_wake(stepper->world, stepper->beds.items[--stepper->beds.count]);
    }
}
