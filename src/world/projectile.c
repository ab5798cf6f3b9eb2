// The list of projectiles: who is in it, and who is awake.
#include "world/world.h"

// Lighter bodies than this would overflow the arithmetic of a hit.
#define LEAST_MASS (1 / CAROM_MAX_NUMBER)

bool crm_check_motion(const carom_body_def *def) {
    double restitution = crm_number_or(def->restitution, 1);
    if (!crm_check_vec("def.velocity", def->velocity) ||
        !crm_check_vec("def.acceleration", def->acceleration) ||
        !crm_check_size("def.mass", def->mass) || !crm_check_size("def.friction", def->friction)) {
        return false;
    }
    if (!(restitution >= 0 && restitution <= 1)) {
        return carom_set_error(CAROM_ERROR_ARGUMENT, "def.restitution is %g, not from 0 to 1",
                               restitution);
    }
    if (def->mass != 0 && def->mass < LEAST_MASS) {
        return carom_set_error(CAROM_ERROR_ARGUMENT, "def.mass is %g, under 2^-24", def->mass);
    }
    return (unsigned)def->on_hit <= CAROM_BOUNCE ||
           carom_set_error(CAROM_ERROR_ARGUMENT, "def.on_hit is %d, not a carom_on_hit",
                           (int)def->on_hit);
}

// A restitution alone describes a wall, and is kept in its actor.
static bool asks_for_projectile(const carom_body_def *def) {
    return def->on_hit == CAROM_BOUNCE || !crm_is_zero(def->velocity) ||
           !crm_is_zero(def->acceleration) || def->friction != 0 ||
           (def->mass != 0 && def->mass != 1);
}

// Room for them is kept, since a removal cannot fail. Any more are merged, which may wake every
// sleeper, but by then that is only a few for each.
static size_t most_disturbances(size_t projectiles) {
    return 16 + projectiles / 8;
}

bool crm_reserve_projectiles(carom_world *world, size_t extra) {
    size_t count = world->projectiles.count + extra;
    return !extra ||
           (CRM_RESERVE(&world->allocator, world->disturbances, most_disturbances(count)) &&
            CRM_RESERVE(&world->allocator, world->projectiles, count));
}

bool crm_reserve_motion(carom_world *world, const carom_body_def *def, size_t count) {
    if (asks_for_projectile(def)) {
        return crm_reserve_projectiles(world, count);
    }
    return crm_number_or(def->restitution, 1) == 1 || crm_reserve_actors(world, count);
}

double crm_restitution_of(const carom_world *world, uint32_t slot) {
    const crm_projectile *projectile = crm_projectile_of(world, slot);
    const crm_actor *actor = crm_actor_of(world, slot);
    if (projectile) {
        return projectile->restitution;
    }
    return actor ? crm_number_or(actor->restitution, 1) : 1;
}

void crm_set_motion(carom_world *world, uint32_t slot, const carom_body_def *def) {
    bool character = world->bodies.items[slot].flags & CRM_BODY_CHARACTER;
    double restitution = crm_number_or(def->restitution, 1) + 0.0;
    world->bodies.items[slot].flags &= ~(uint32_t)CRM_BODY_BOUNCES;
    if (asks_for_projectile(def) && !character) {
        world->bodies.items[slot].flags |= def->on_hit == CAROM_BOUNCE ? CRM_BODY_BOUNCES : 0U;
        *crm_make_projectile(world, slot) = (crm_projectile){
            .velocity = def->velocity,
            .acceleration = def->acceleration,
            .restitution = restitution,
            .mass = def->mass != 0 ? def->mass : 1,
            .friction = def->friction,
            .slot = slot,
        };
        return;
    }
    crm_drop_projectile(world, slot);
    if (character || restitution != crm_restitution_of(world, slot)) {
        crm_actor *actor = crm_make_actor(world, slot);
        actor->restitution = (carom_optional_number)CAROM_SET(restitution);
        actor->velocity = def->velocity;
    }
}

void crm_get_motion(const carom_world *world, uint32_t slot, carom_body_def *def) {
    const crm_projectile *projectile = crm_projectile_of(world, slot);
    def->restitution = (carom_optional_number)CAROM_SET(crm_restitution_of(world, slot));
    def->mass = 1;
    if (projectile) {
        def->velocity = projectile->velocity;
        def->acceleration = projectile->acceleration;
        def->on_hit =
            world->bodies.items[slot].flags & CRM_BODY_BOUNCES ? CAROM_BOUNCE : CAROM_STOP;
        def->mass = projectile->mass;
        def->friction = projectile->friction;
    } else if (world->bodies.items[slot].flags & CRM_BODY_CHARACTER) {
        def->velocity = crm_actor_of(world, slot)->velocity;
    }
}

static void move_projectile_to(carom_world *world, uint32_t slot, uint32_t index) {
    crm_projectile *items = world->projectiles.items;
    uint32_t from = world->bodies.items[slot].projectile - 1;
    crm_projectile other = items[index];
    items[index] = items[from];
    items[from] = other;
    world->bodies.items[other.slot].projectile = from + 1;
    world->bodies.items[slot].projectile = index + 1;
}

void crm_wake(carom_world *world, uint32_t slot) {
    if (!crm_is_awake(world, slot)) {
        move_projectile_to(world, slot, world->wakefulness.awake++);
        world->bodies.items[slot].flags &= ~(uint32_t)CRM_BODY_ASLEEP;
        crm_world_file_body(world, slot);
    }
}

void crm_put_to_sleep(carom_world *world, uint32_t slot) {
    if (crm_is_awake(world, slot)) {
        move_projectile_to(world, slot, --world->wakefulness.awake);
        world->bodies.items[slot].flags |= CRM_BODY_ASLEEP;
        crm_world_file_body(world, slot);
    }
}

void crm_undo_wake(carom_world *world, uint32_t place) {
    uint32_t slot = world->projectiles.items[world->wakefulness.awake - 1].slot;
    crm_put_to_sleep(world, slot);
    move_projectile_to(world, slot, place);
}

crm_projectile *crm_make_projectile(carom_world *world, uint32_t slot) {
    crm_body *body = &world->bodies.items[slot];
    if (!body->projectile) {
        world->projectiles.items[world->projectiles.count++] = (crm_projectile){
            .restitution = crm_restitution_of(world, slot), .mass = 1, .slot = slot};
        body->projectile = (uint32_t)world->projectiles.count;
    }
    crm_wake(world, slot);
    return crm_projectile_of(world, slot);
}

void crm_drop_projectile(carom_world *world, uint32_t slot) {
    if (world->bodies.items[slot].projectile) {
        crm_put_to_sleep(world, slot);
        move_projectile_to(world, slot, (uint32_t)--world->projectiles.count);
        world->bodies.items[slot].projectile = 0;
        world->bodies.items[slot].flags &= ~(uint32_t)CRM_BODY_ASLEEP;
    }
}

void crm_note_disturbance(carom_world *world, carom_bounds where) {
    size_t count = world->disturbances.count;
    if (count < most_disturbances(world->projectiles.count)) {
        world->disturbances.items[world->disturbances.count++] = where;
    } else {
        crm_disturbance *last = &world->disturbances.items[count - 1];
        *last = crm_bounds_union(*last, where);
    }
}

CRM_NOINLINE void crm_disturb(carom_world *world, uint32_t slot) {
    crm_body *body = &world->bodies.items[slot];
    if (body->flags & CRM_BODY_BEARS) {
        body->flags &= ~(uint32_t)CRM_BODY_BEARS;
        world->wakefulness.support_lost = true;
        // An edit may have spent the old shape already, but the index still knows where it stood.
        crm_note_disturbance(world, crm_rect_bounds(world->broad->store.rects[slot]));
    }
    if (body->projectile) {
        crm_wake(world, slot);
    }
}
