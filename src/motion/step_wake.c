// Which sleepers wake: at the start of a step, those whose surroundings the game has changed, and
// at its end, those whose support it has moved. They are listed as `woken`, and wake in the order
// of their slots, so the index has no say in the order of the projectiles.
#include "motion/step_near.h"

typedef struct sleeper_search {
    crm_stepper *stepper;
    crm_rect area;
    bool borne;  // the area is a support's, and only what it may hold up is wanted
    bool on_top; // and of that, only what is further up its own pull
} sleeper_search;

static carom_vec rect_center(crm_rect rect) {
    return crm_vec(((double)rect.left + rect.right) / 2, ((double)rect.top + rect.bottom) / 2);
}

static bool list_sleeper(void *context, uint32_t slot) {
    const sleeper_search *search = context;
    crm_stepper *stepper = search->stepper;
    const carom_world *world = stepper->world;
    uint32_t flags = world->bodies.items[slot].flags;
    crm_rect rect = world->broad->store.rects[slot];
    if ((flags & (CRM_BODY_ASLEEP | CRM_BODY_SENSOR)) != CRM_BODY_ASLEEP ||
        !crm_rects_cross(search->area, rect)) {
        return true;
    }
    // What nothing pulls has no support to lose, and cares only for a wall put on top of it.
    carom_vec pull = crm_projectile_of(world, slot)->acceleration;
    bool wanted = search->on_top
                      ? crm_dot(pull, crm_sub(rect_center(search->area), rect_center(rect))) > 0
                      : !crm_is_zero(pull) || ((flags & CRM_BODY_BOUNCES) && !search->borne);
    return !wanted || CRM_STEP_PUSH(stepper, woken, slot);
}

static void list_sleepers_near(sleeper_search search, carom_bounds where) {
    crm_reach reach = crm_reach_of(crm_bounds_grown(where, CRM_MARGIN));
    search.area = crm_rect_around(reach.box);
    crm_search_still(search.stepper, &reach, UINT64_MAX, list_sleeper, &search);
}

// Adds what stands on those that are listed, and so on, so that a stack falls as one. Any other
// that they hold up wakes once they have moved.
static void list_stacks(crm_stepper *stepper) {
    crm_body *bodies = stepper->world->bodies.items;
    crm_indexes *woken = &stepper->woken;
    size_t kept = 0;
    for (size_t i = 0; i < woken->count; i++) {
        crm_body *body = &bodies[woken->items[i]];
        if (body->flags & CRM_BODY_ASLEEP) {
            body->flags &= ~(uint32_t)CRM_BODY_ASLEEP; // until below, so that it is listed once
            woken->items[kept++] = woken->items[i];
            if (body->flags & CRM_BODY_BEARS) {
                list_sleepers_near((sleeper_search){.stepper = stepper, .on_top = true},
                                   crm_shape_extent(&body->shape));
            }
        }
    }
    woken->count = kept;
    for (size_t i = 0; i < kept; i++) {
        bodies[woken->items[i]].flags |= CRM_BODY_ASLEEP;
    }
}

bool crm_wake_the_disturbed(crm_stepper *stepper) {
    carom_world *world = stepper->world;
    crm_indexes *woken = &stepper->woken;
    if (!world->disturbances.count) {
        return true;
    }
    crm_match_kinds(stepper);
    for (uint32_t i = 0; i < world->disturbances.count; i++) {
        list_sleepers_near((sleeper_search){.stepper = stepper}, world->disturbances.items[i]);
    }
    list_stacks(stepper);
    if (stepper->failed || !crm_sort_slots(stepper, woken) ||
        !CRM_RESERVE(stepper->allocator, stepper->beds, woken->count)) {
        return false;
    }
    for (size_t i = 0; i < woken->count; i++) {
        uint32_t slot = woken->items[i];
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

// How far the step takes a mover.
static double distance_gone(const crm_stepper *stepper, const crm_mover *mover) {
    return crm_manhattan(crm_sub(crm_mover_origin(mover, stepper->seconds),
                                 crm_mover_body(stepper, mover)->shape.origin));
}

// Lists what rests on the movers that were knocked away, or else on those that only crept.
static void list_the_let_down(crm_stepper *stepper, bool knocked) {
    size_t first = stepper->bearing ? 0 : stepper->awake_count;
    for (size_t i = first; i < crm_count_movers_in_play(stepper); i++) {
        const crm_mover *mover = &stepper->movers.items[crm_mover_in_play(stepper, i)];
        const crm_body *body = crm_mover_body(stepper, mover);
        double gone = body->flags & CRM_BODY_BEARS ? distance_gone(stepper, mover) : 0;
        if (gone > 0 && knocked == (gone > 2 * crm_heap_speed(stepper, mover) * stepper->seconds)) {
            list_sleepers_near((sleeper_search){.stepper = stepper, .borne = true},
                               crm_shape_extent(&body->shape));
        }
    }
}

bool crm_list_the_unsupported(crm_stepper *stepper) {
    stepper->woken.count = 0;
    list_the_let_down(stepper, true);
    list_stacks(stepper);
    // In a heap something is always creeping, and the heap would never rest if that woke it all.
    list_the_let_down(stepper, false);
    for (size_t i = 0; i < stepper->supports.count; i++) {
        const crm_support *support = &stepper->supports.items[i];
        if (support->bearer != CRM_NOBODY &&
            distance_gone(stepper, &stepper->movers.items[support->bearer]) > 0) {
            (void)CRM_STEP_PUSH(stepper, woken, support->borne_slot);
        }
    }
    return !stepper->failed && crm_sort_slots(stepper, &stepper->woken);
}
