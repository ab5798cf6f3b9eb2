#include "world/sensing.h"

void crm_drop_pace(carom_world *world, uint32_t slot) {
    uint32_t place = world->bodies.items[slot].paced;
    if (place) {
        crm_paced last = world->paced.items[--world->paced.count];
        world->paced.items[place - 1] = last;
        world->bodies.items[last.slot].paced = place;
        world->bodies.items[slot].paced = 0;
    }
}

void crm_free_pacing(carom_world *world) {
    CRM_LIST_FREE(&world->allocator, world->pacing.runners);
    CRM_LIST_FREE(&world->allocator, world->pacing.queue);
    CRM_LIST_FREE(&world->allocator, world->pacing.pixels);
    CRM_LIST_FREE(&world->allocator, world->pacing.waypoints);
    CRM_LIST_FREE(&world->allocator, world->pacing.routes);
    CRM_LIST_FREE(&world->allocator, world->pacing.hits);
}
