// The pacer alone, and the paces of bodies.
#include "motion/absolute_pacer.h"

#include "world/world.h"

carom_cell carom_pacer_advance(carom_pacer *pacer, double *seconds) {
    if (!crm_check_pointer("pacer", pacer) || !crm_check_pointer("seconds", seconds) ||
        !crm_check_vec("pacer.speed", pacer->speed) ||
        !crm_check_vec("pacer.fraction", pacer->fraction) || !crm_check_size("seconds", *seconds)) {
        return (carom_cell){0, 0};
    }
    return crm_pacer_next(pacer, seconds);
}

carom_vec carom_body_pace(const carom_world *world, carom_body body) {
    const crm_body *found = crm_world_body(world, body);
    return found && found->paced ? world->paced.items[found->paced - 1].pacer.speed : crm_vec(0, 0);
}

bool carom_body_set_pace(carom_world *world, carom_body body, carom_vec speed) {
    crm_body *found = crm_world_body(world, body);
    if (!found || !crm_check_vec("speed", speed)) {
        return false;
    }
    if (crm_is_zero(speed)) {
        crm_drop_pace(world, crm_body_slot(body));
        return true;
    }
    if (!found->paced) {
        if (!CRM_PUSH(&world->allocator, world->paced, (crm_paced){.slot = crm_body_slot(body)})) {
            return false;
        }
        found->paced = (uint32_t)world->paced.count;
    }
    world->paced.items[found->paced - 1].pacer.speed = speed;
    return true;
}
