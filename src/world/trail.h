// The trails of a world. Noting a point or a hit never fails, and skips a body that keeps no trail.
#ifndef CRM_WORLD_TRAIL_H
#define CRM_WORLD_TRAIL_H

#include <carom/step.h>
#include <carom/trail.h>

typedef struct crm_kept_trail {
    carom_trail trail;
    uint32_t slot;
} crm_kept_trail;

void crm_trail_point(carom_world *world, uint32_t slot, carom_vec origin);
void crm_trail_hit(carom_world *world, uint32_t slot, const carom_hit *hit);
void crm_trail_step_hit(carom_world *world, const carom_step_hit *hit);
void crm_drop_trail(carom_world *world, uint32_t slot);

// Notes anew where each body's trail is. Call it once the list of trails has been restored.
void crm_find_trails(carom_world *world);

#endif
