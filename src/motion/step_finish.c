// The end of a step: the flight of the sensors, everyone's routes, and then the change to the
// world.
#include "index/sort.h"
#include "motion/stepper.h"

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

// Follows the legs of a sensor that is pulled or nears the edge, and returns its last velocity.
CRM_NOINLINE static carom_vec fly_curved(crm_stepper *stepper, crm_projectile *projectile) {
    crm_mover mover;
    crm_start_mover(&mover, &stepper->world->bodies.items[projectile->slot], projectile);
    do {
        crm_plan_leg(&mover, stepper->seconds);
        crm_follow_leg(&mover, mover.end);
    } while (CRM_STEP_PUSH(stepper, waypoints, (crm_waypoint){mover.end, mover.origin}) &&
             mover.end < stepper->seconds && !(mover.flags & CRM_MOVER_LEAVING));
    return mover.velocity;
}

// Sensors pass through everything, so each needs only its route.
static bool fly_sensors(crm_stepper *stepper) {
    const carom_world *world = stepper->world;
    size_t count = stepper->sensors.count;
    if (!CRM_RESERVE(stepper->allocator, stepper->routes, count + stepper->movers.count) ||
        !CRM_RESERVE(stepper->allocator, stepper->waypoints, 2 * count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        crm_projectile *projectile = &world->projectiles.items[stepper->sensors.items[i]];
        const crm_body *body = &world->bodies.items[projectile->slot];
        size_t first = stepper->waypoints.count;
        if (!CRM_RESERVE(stepper->allocator, stepper->waypoints, first + 2)) {
            return false;
        }
        carom_vec end = crm_add_scaled(body->shape.origin, projectile->velocity, stepper->seconds);
        stepper->waypoints.items[first] = (crm_waypoint){0, body->shape.origin};
        stepper->waypoints.items[first + 1] = (crm_waypoint){stepper->seconds, end};
        stepper->waypoints.count += 2;
        if (CRM_UNLIKELY(crm_is_pulled(projectile) || !(body->flags & CRM_BODY_SIMPLE) ||
                         crm_manhattan(end) > 2 * CRM_SIMPLE_RANGE)) {
            stepper->waypoints.count--;
            crm_flown flown = {fly_curved(stepper, projectile), stepper->sensors.items[i]};
            (void)CRM_STEP_PUSH(stepper, flown, flown);
        }
        stepper->routes.items[i] =
            (crm_route){projectile->slot, (uint32_t)(stepper->waypoints.count - first), NULL};
    }
    stepper->routes.count = count;
    return !stepper->failed;
}

// Sorts the footprints by mover, between where each began and ended. A mover's `member` counts its
// points, and then is where the next goes.
static bool route_movers(crm_stepper *stepper) {
    crm_mover *movers = stepper->movers.items;
    size_t total =
        stepper->waypoints.count + stepper->footprints.count + 2 * crm_player_count(stepper);
    if (total >= CRM_NOBODY) {
        return carom_set_error(CAROM_ERROR_LIMIT, "the step has %zu turns, over 2^32", total);
    }
    if (!CRM_RESERVE(stepper->allocator, stepper->waypoints, total)) {
        return false;
    }
    for (size_t i = 0; i < stepper->footprints.count; i++) {
        movers[stepper->footprints.items[i].mover].member++;
    }
    crm_waypoint *points = stepper->waypoints.items;
    for (size_t i = 0; i < crm_player_count(stepper); i++) {
        crm_mover *mover = &movers[crm_player(stepper, i)];
        uint32_t first = (uint32_t)stepper->waypoints.count;
        uint32_t count = mover->member + 2;
        points[first] = (crm_waypoint){0, crm_mover_body(stepper, mover)->shape.origin};
        points[first + count - 1] =
            (crm_waypoint){stepper->seconds, crm_mover_origin(mover, stepper->seconds)};
        stepper->routes.items[stepper->routes.count++] = (crm_route){mover->slot, count, NULL};
        stepper->waypoints.count += count;
        mover->member = first + 1;
    }
    for (size_t i = 0; i < stepper->footprints.count; i++) {
        const crm_footprint *footprint = &stepper->footprints.items[i];
        points[movers[footprint->mover].member++] = footprint->point;
    }
    return true;
}

static bool tell_sensors(crm_stepper *stepper) {
    if (!fly_sensors(stepper) || !route_movers(stepper)) {
        return false;
    }
    const crm_waypoint *points = stepper->waypoints.items;
    for (size_t i = 0; i < stepper->routes.count; i++) {
        stepper->routes.items[i].points = points;
        points += stepper->routes.items[i].count;
    }
    return crm_sense_routes(stepper->world, stepper->routes.items, stepper->routes.count);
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
                     crm_player_count(stepper) + stepper->sensors.count) ||
        !CRM_RESERVE(stepper->allocator, stepper->waiting, stepper->waiting_count) ||
        (stepper->tracing && !tell_sensors(stepper))) {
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
