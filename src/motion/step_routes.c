// What the sensors are told of a step: the route of each body that moved, their own included.
#include "motion/stepper.h"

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
    size_t total = stepper->waypoints.count + stepper->footprints.count +
                   2 * crm_count_movers_in_play(stepper);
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
    for (size_t i = 0; i < crm_count_movers_in_play(stepper); i++) {
        crm_mover *mover = &movers[crm_mover_in_play(stepper, i)];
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

bool crm_tell_sensors(crm_stepper *stepper) {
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
