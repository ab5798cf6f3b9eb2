// Turning the slots that a query has found into handles, in order.
#ifndef CRM_WORLD_HANDLES_H
#define CRM_WORLD_HANDLES_H

#include "index/id_list.h"
#include "world/world.h"

// The list is in a buffer of handles. Those are twice as wide as slots, which leaves room for a
// second copy to sort through.
void crm_slots_to_handles(const carom_world *world, const crm_id_list *list);

#endif
