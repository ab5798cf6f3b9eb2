// How motion, and every other change to a body, is told to the sensors.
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
    return (world->sensor_count | world->stays.count) != 0;
}

// Raises, in time order, the events of bodies that all move at once while the rest stand still.
// Give one route for each body that moved, sensor or not: this finds who met whom. It does not move
// them, and they may be placed before or after. If memory runs out it returns false and has changed
// nothing, so make it the last thing that can fail.
bool crm_sense_routes(carom_world *world, const crm_route *routes, size_t count);

// The same for one body, which went from `start` by way of each `start + path[i]` to `end`.
bool crm_sense_path(carom_world *world, uint32_t slot, carom_vec start, const carom_vec *path,
                    size_t path_count, carom_vec end);

// A change with no path (a teleport, a new shape, new options) is told in steps, so that all that
// can fail comes before it: begin, watch each body, get ready, change them all, finish. A world
// without sensors needs none of them.
bool crm_watch_begin(carom_world *world, size_t count);

// `extent` holds the body as it will be. Of a body that is watched twice, the later counts.
CRM_INLINE void crm_watch(carom_world *world, uint32_t slot, carom_bounds extent) {
    crm_sensor_scratch *scratch = &world->sensing;
    scratch->reaches.items[scratch->watched.count] = crm_rect_around(extent);
    scratch->watched.items[scratch->watched.count++] = slot;
}

// The same for a body that keeps its shape, and will stand at `origin`.
CRM_INLINE void crm_watch_teleport(carom_world *world, uint32_t slot, carom_vec origin,
                                   carom_bounds extent) {
    world->sensing.origins.items[world->sensing.watched.count] = origin;
    crm_watch(world, slot, extent);
}

// `shapes` has the one that each watched body will have; NULL for teleports. `def` has the options
// that they all will have, and they may then be yet to be added; NULL if they keep theirs.
bool crm_watch_ready(carom_world *world, const carom_shape *shapes, const carom_body_def *def);

void crm_raise_watched(carom_world *world);

CRM_INLINE void crm_watch_finish(carom_world *world) {
    if (crm_has_sensors(world)) {
        crm_raise_watched(world);
    }
}

// The first three steps for bodies that are to have these shapes.
bool crm_watch_shapes(carom_world *world, const carom_body *bodies, size_t count,
                      const carom_shape *shapes);

// An edit of a body's cells has steps of its own: watch the area, edit, show the result, finish.
// Showing it can fail only if `*risky` was set, and then the edit must be made on a copy.
bool crm_watch_area(carom_world *world, uint32_t slot, carom_bounds area, bool *risky);
bool crm_watch_edited(carom_world *world, const carom_shape *edited);

// Raises the exits of a body that is about to be removed. It never fails.
void crm_end_stays_of(carom_world *world, uint32_t slot);

void crm_free_sensing(carom_world *world);

#endif
