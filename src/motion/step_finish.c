// The end of a step. All that can fail comes first, and then the world is changed.
#include "index/sort.h"
#include "motion/step_near.h"

bool crm_sort_slots(crm_stepper *stepper, crm_indexes *slots) {
    size_t count = slots->count;
    if (count < 2) {
        return true;
    }
    if (!CRM_RESERVE(stepper->allocator, stepper->keys, 2 * count)) {
        return false;
    }
    uint64_t *keys = stepper->keys.items;
    for (size_t i = 0; i < count; i++) {
        keys[i] = slots->items[i];
    }
    keys = crm_sort_keys(keys, keys + count, count, 0, crm_bit_count(stepper->world->bodies.count));
    for (size_t i = 0; i < count; i++) {
        slots->items[i] = (uint32_t)keys[i];
    }
    return true;
}

// Lists the sleepers that were hit, in the order of their slots.
static bool list_the_roused(crm_stepper *stepper) {
    crm_indexes *roused = &stepper->roused;
    roused->count = 0;
    for (size_t i = stepper->awake_count; i < stepper->movers.count; i++) {
        const crm_mover *mover = &stepper->movers.items[i];
        if (mover->changed_at && !CRM_STEP_PUSH(stepper, roused, mover->slot)) {
            return false;
        }
    }
    if (!crm_sort_slots(stepper, roused)) {
        return false;
    }
    for (size_t i = 0; i < roused->count; i++) {
        roused->items[i] = crm_mover_of(stepper, roused->items[i]);
    }
    return true;
}

// Falling for long enough, or a blow from something heavy, could take a velocity out of range.
CRM_INLINE carom_vec velocity_in_range(carom_vec velocity) {
    double most = crm_max(fabs(velocity.x), fabs(velocity.y));
    if (CRM_UNLIKELY(most > CAROM_MAX_NUMBER)) {
        return crm_scale(crm_vec(velocity.x / most, velocity.y / most), CAROM_MAX_NUMBER);
    }
    return velocity;
}

// Bodies that may sleep are listed as found.
static void place_sensors(crm_stepper *stepper) {
    carom_world *world = stepper->world;
    for (size_t i = 0; i < stepper->flown.count; i++) {
        const crm_flown *flown = &stepper->flown.items[i];
        world->projectiles.items[flown->projectile].velocity = velocity_in_range(flown->velocity);
    }
    for (size_t i = 0; i < stepper->sensors.count; i++) {
        const crm_route *route = &stepper->routes.items[i];
        carom_vec end = route->points[route->count - 1].origin;
        crm_world_place(world, route->slot, end);
        if (CRM_UNLIKELY(crm_stays_put(&world->projectiles.items[stepper->sensors.items[i]]))) {
            stepper->found.items[stepper->found.count++] = route->slot;
        }
    }
}

CRM_INLINE void place_mover(crm_stepper *stepper, crm_mover *mover) {
    crm_projectile *projectile = mover->projectile;
    carom_world *world = stepper->world;
    crm_body *body = crm_mover_body(stepper, mover);
    crm_follow_leg(mover, stepper->seconds);
    projectile->velocity = velocity_in_range(mover->velocity);
    if (!crm_is_zero(crm_sub(mover->origin, body->shape.origin))) {
        body->flags &= ~(uint32_t)CRM_BODY_BEARS; // all that it bore is listed as woken
        crm_world_place(world, mover->slot, mover->origin);
    }
    if (CRM_UNLIKELY(mover->flags & CRM_MOVER_WAITING)) {
        stepper->waiting.items[stepper->waiting.count++] = crm_world_handle(world, mover->slot);
    }
    // One that was shifted may still be embedded.
    if (CRM_UNLIKELY(crm_is_zero(mover->velocity)) && !(mover->flags & CRM_MOVER_SHIFTED) &&
        ((mover->flags & CRM_MOVER_PROPPED) || crm_stays_put(projectile))) {
        stepper->found.items[stepper->found.count++] = mover->slot;
    }
}

static void place_movers(crm_stepper *stepper) {
    crm_mover *movers = stepper->movers.items;
    for (size_t i = 0, count = stepper->awake_count; i < count; i++) {
        place_mover(stepper, &movers[i]);
    }
    for (size_t i = 0; i < stepper->roused.count; i++) {
        crm_mover *mover = &movers[stepper->roused.items[i]];
        mover->projectile = crm_make_projectile(stepper->world, mover->slot); // waking moves it
        place_mover(stepper, mover);
    }
}

bool crm_finish_step(crm_stepper *stepper) {
    carom_world *world = stepper->world;
    stepper->found.count = 0;
    if (!list_the_roused(stepper) || !crm_list_the_unsupported(stepper) ||
        !CRM_RESERVE(stepper->allocator, stepper->found,
                     crm_count_movers_in_play(stepper) + stepper->sensors.count) ||
        !CRM_RESERVE(stepper->allocator, stepper->waiting, stepper->waiting_count) ||
        (stepper->tracing && !crm_tell_sensors(stepper))) {
        return false;
    }
    world->disturbances.count = 0;
    world->wakefulness.support_lost = false;
    for (size_t i = 0; i < stepper->supports.count; i++) {
        world->bodies.items[stepper->supports.items[i].bearer_slot].flags |= CRM_BODY_BEARS;
    }
    stepper->found.count = 0;
    place_sensors(stepper);
    place_movers(stepper);
    crm_broad_next_frame(world->broad);
    for (size_t i = 0; i < stepper->found.count; i++) {
        crm_put_to_sleep(world, stepper->found.items[i]);
    }
    for (size_t i = 0; i < stepper->woken.count; i++) {
        crm_wake(world, stepper->woken.items[i]);
    }
    return true;
}
