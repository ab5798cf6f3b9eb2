// What a world keeps for the bodies that step moves. Other bodies pay nothing.
#ifndef CRM_WORLD_PROJECTILE_H
#define CRM_WORLD_PROJECTILE_H

#include "base/memory.h"

#include <carom/world.h>

// Plain data, like the bodies.
typedef struct crm_projectile {
    carom_vec velocity, acceleration;
    double restitution, mass, friction;
    uint32_t slot;
} crm_projectile;

// Where a support has gone or a wall has appeared: the next step wakes the sleepers there.
typedef carom_bounds crm_disturbance;

// Part of a world's state, and plain data.
typedef struct crm_wakefulness {
    // The first `awake` projectiles are those that the next step looks at. The rest are at rest.
    uint32_t awake;
    bool support_lost; // some of the disturbances are where a support has gone
} crm_wakefulness;

bool crm_check_motion(const carom_body_def *def);

bool crm_reserve_projectiles(carom_world *world, size_t extra);
// Makes room for this many bodies to be given a checked def's motion.
bool crm_reserve_motion(carom_world *world, const carom_body_def *def, size_t count);
void crm_set_motion(carom_world *world, uint32_t slot, const carom_body_def *def);
void crm_get_motion(const carom_world *world, uint32_t slot, carom_body_def *def);
double crm_restitution_of(const carom_world *world, uint32_t slot);

// The body's projectile, awake, and made if it has none. The caller has reserved room.
crm_projectile *crm_make_projectile(carom_world *world, uint32_t slot);
void crm_drop_projectile(carom_world *world, uint32_t slot);

// These take a body that has a projectile, and reorder the list.
void crm_wake(carom_world *world, uint32_t slot);
void crm_put_to_sleep(carom_world *world, uint32_t slot);

// Takes back the latest waking, of the projectile that was at `place` in the list.
void crm_undo_wake(carom_world *world, uint32_t place);

// Call it before a body moves or changes: it wakes the body, and in time whatever rests on it.
void crm_disturb(carom_world *world, uint32_t slot);
void crm_note_disturbance(carom_world *world, carom_bounds where);

#endif
