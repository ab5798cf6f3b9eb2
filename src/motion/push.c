// Moves a solid that nothing stops. Bodies are placed as they make way, and the push is then either
// made final or taken back.
#include "motion/shove.h"
#include "world/sensing.h"

// All bodies are taken to move at once, so a rider stays in a sensor that moves with it.
static bool sense_push(carom_world *world) {
    crm_push_scratch *scratch = &world->pushing;
    size_t count = scratch->moved.count;
    if (!CRM_RESERVE(&world->allocator, scratch->routes, count) ||
        !CRM_RESERVE(&world->allocator, scratch->waypoints, count + scratch->turns.count)) {
        return false;
    }
    crm_waypoint *points = scratch->waypoints.items;
    for (size_t i = 0; i < count; i++) {
        const crm_moved *moved = &scratch->moved.items[i];
        scratch->routes.items[i] = (crm_route){moved->slot, 1, points};
        *points = (crm_waypoint){0, moved->placed};
        points += 1 + moved->turn_count;
    }
    for (size_t i = 0; i < scratch->turns.count; i++) {
        crm_push_turn turn = scratch->turns.items[i];
        crm_route *route = &scratch->routes.items[turn.moved];
        double time = (double)route->count / scratch->moved.items[turn.moved].turn_count;
        scratch->waypoints
            .items[(size_t)(route->points - scratch->waypoints.items) + route->count++] =
            (crm_waypoint){time, turn.origin};
    }
    return crm_sense_routes(world, scratch->routes.items, count);
}

static bool finish_may_go_ahead(carom_world *world) {
    const crm_push_scratch *scratch = &world->pushing;
    for (size_t i = 0; i < scratch->moved.count; i++) {
        if (!crm_check_shape("a pushed body's end position",
                             &world->bodies.items[scratch->moved.items[i].slot].shape)) {
            return false;
        }
    }
    return crm_reserve_actors(world, 1 + scratch->crushed.count) &&
           (!crm_has_sensors(world) || sense_push(world));
}

static void remember_push(carom_world *world, carom_body solid, carom_vec velocity) {
    const crm_push_scratch *scratch = &world->pushing;
    for (size_t i = 0; i < scratch->moved.count; i++) {
        const crm_moved *moved = &scratch->moved.items[i];
        crm_actor *actor = crm_actor_of(world, moved->slot);
        if (!actor) {
            continue;
        }
        if (!crm_is_zero(crm_sub(actor->request_origin, moved->placed))) {
            actor->request = crm_vec(0, 0);
        }
        actor->request_origin = world->bodies.items[moved->slot].shape.origin;
        actor->fractions.residue = moved->residue;
        actor->carrier = moved->carrier ? moved->carrier : actor->carrier;
        actor->crusher = actor->crusher == solid ? 0 : actor->crusher;
    }
    for (size_t i = 0; i < scratch->crushed.count; i++) {
        crm_actor *actor = crm_make_actor(world, crm_body_slot(scratch->crushed.items[i].body));
        actor->crusher = solid;
        actor->crusher_side = crm_neg(scratch->crushed.items[i].normal);
    }
    crm_actor *actor = crm_make_actor(world, crm_body_slot(solid));
    actor->surface_velocity = velocity;
    actor->pushed_at = world->step_count;
}

// Wakes the bodies that have moved, and what rested on them where they were.
static void disturb_pushed(carom_world *world) {
    for (size_t i = 0; i < world->pushing.moved.count; i++) {
        const crm_moved *moved = &world->pushing.moved.items[i];
        const crm_body *body = &world->bodies.items[moved->slot];
        if (moved->turn_count && (body->flags & (CRM_BODY_ASLEEP | CRM_BODY_BEARS))) {
            carom_vec origin = body->shape.origin;
            crm_try_place(world, moved->slot, moved->placed);
            crm_disturb(world, moved->slot);
            crm_try_place(world, moved->slot, origin);
        }
    }
}

static void trail_push(carom_world *world) {
    const crm_push_scratch *scratch = &world->pushing;
    for (size_t i = 0; world->trails.count && i < scratch->turns.count; i++) {
        crm_push_turn turn = scratch->turns.items[i];
        crm_trail_point(world, scratch->moved.items[turn.moved].slot, turn.origin);
    }
    for (size_t i = 0; world->trails.count && i < scratch->hits.count; i++) {
        crm_trail_hit(world, crm_body_slot(scratch->hits.items[i].body),
                      &scratch->hits.items[i].hit);
    }
}

static bool start_push(carom_world *world) {
    crm_push_scratch *scratch = &world->pushing;
    scratch->moved.count = scratch->turns.count = scratch->bystanders.count = 0;
    scratch->hits.count = scratch->crushed.count = 0;
    if (!CRM_RESERVE(&world->allocator, scratch->places, world->bodies.count)) {
        return false;
    }
    while (scratch->places.count < world->bodies.count) {
        scratch->places.items[scratch->places.count++] = 0;
    }
    return true;
}

carom_push carom_body_push(carom_world *world, carom_body body, carom_vec delta, double seconds) {
    carom_vec velocity =
        seconds > 0 ? crm_vec(delta.x / seconds, delta.y / seconds) : crm_vec(0, 0);
    if (!crm_world_body(world, body) || !crm_check_vec("delta", delta) ||
        !crm_check_size("seconds", seconds) || !crm_check_vec("(delta / seconds)", velocity) ||
        !start_push(world)) {
        return (carom_push){.status = crm_last_status()};
    }
    crm_push_scratch *scratch = &world->pushing;
    crm_pushing pushing = {.world = world, .scratch = scratch, .solid = body};
    unsigned shortages = crm_shortages();
    crm_make_way(&pushing, delta);
    bool done = !pushing.failed && crm_shortages() == shortages && finish_may_go_ahead(world);
    for (size_t i = 0; i < scratch->moved.count && !done; i++) {
        crm_try_place(world, scratch->moved.items[i].slot, scratch->moved.items[i].placed);
    }
    if (!done) {
        return (carom_push){.status = crm_last_status()};
    }
    disturb_pushed(world);
    trail_push(world);
    remember_push(world, body, velocity);
    return (carom_push){scratch->hits.items, scratch->hits.count, scratch->crushed.items,
                        scratch->crushed.count, CAROM_OK};
}
