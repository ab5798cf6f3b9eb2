// How motion tells the sensors where bodies went.
#ifndef CRM_WORLD_SENSING_H
#define CRM_WORLD_SENSING_H

#include "world/world.h"

typedef struct crm_waypoint {
    double time; // in any unit; never less than the one before
    carom_vec origin;
} crm_waypoint;

// A body goes straight and evenly from each point to the next. It stands at the first until that
// one's time, and at the last ever after. The first is where it was before this motion.
typedef struct crm_route {
    uint32_t slot;
    uint32_t count; // at least 1
    const crm_waypoint *points;
} crm_route;

// Without a sensor there is nothing to tell, so routes need not be kept.
CRM_INLINE bool crm_has_sensors(const carom_world *world) {
    return world->sensor_count != 0;
}

// Raises, in time order, the events of bodies that all move at once while the rest stand still.
// Give one route for each body that moved, sensor or not: this finds who met whom. It does not move
// them, and they may be placed before or after. If memory runs out it returns false and has changed
// nothing, so make it the last thing that can fail.
bool crm_sense_routes(carom_world *world, const crm_route *routes, size_t count);

// The same for one body, which went from `start` by way of each `start + path[i]` to `end`.
bool crm_sense_path(carom_world *world, uint32_t slot, carom_vec start, const carom_vec *path,
                    size_t path_count, carom_vec end);

#endif
