// What the rest of the motion code asks about a character.
#ifndef CRM_MOTION_CHARACTER_H
#define CRM_MOTION_CHARACTER_H

#include "world/world.h"

#include <carom/character.h>

// The character behind a handle, or NULL with the error recorded.
crm_actor *crm_character_of(const carom_world *world, carom_body body);

// Fills in the defaults of checked options.
crm_gait crm_gait_of(const carom_character_def *def);

CRM_INLINE bool crm_is_character(const carom_world *world, uint32_t slot) {
    return world->bodies.items[slot].flags & CRM_BODY_CHARACTER;
}

CRM_INLINE carom_vec crm_up_of(const carom_world *world, uint32_t slot) {
    return crm_is_character(world, slot) ? crm_actor_of(world, slot)->gait.up : crm_vec(0, -1);
}

// What a body's last move asked for, unless it has been put somewhere else since.
CRM_INLINE carom_vec crm_standing_request(const carom_world *world, const crm_actor *actor) {
    carom_vec origin = world->bodies.items[actor->slot].shape.origin;
    return crm_is_zero(crm_sub(origin, actor->request_origin)) ? actor->request : crm_vec(0, 0);
}

#endif
