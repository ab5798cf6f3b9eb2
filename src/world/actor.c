#include "world/world.h"

bool crm_reserve_actors(carom_world *world, size_t extra) {
    return CRM_RESERVE(&world->allocator, world->actors, world->actors.count + extra);
}

crm_actor *crm_make_actor(carom_world *world, uint32_t slot) {
    crm_body *body = &world->bodies.items[slot];
    if (!body->actor) {
        world->actors.items[world->actors.count++] = (crm_actor){.slot = slot};
        body->actor = (uint32_t)world->actors.count;
    }
    return crm_actor_of(world, slot);
}

void crm_drop_actor(carom_world *world, uint32_t slot) {
    crm_actor *actor = crm_actor_of(world, slot);
    if (actor) {
        *actor = world->actors.items[--world->actors.count];
        world->bodies.items[actor->slot].actor = world->bodies.items[slot].actor;
        world->bodies.items[slot].actor = 0;
    }
}
