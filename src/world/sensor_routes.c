// Turning routes into enters and exits. It first works out all that will happen and makes room for
// it, and only then touches the state.
#include "world/sensor.h"

// A path of this many points needs no memory.
#define SENSOR_SHORT_PATH 16

// What is left of a route.
typedef struct route_cursor {
    const crm_waypoint *first, *next, *end;
} route_cursor;

static double next_turn(const route_cursor *cursor) {
    return cursor->next < cursor->end ? cursor->next->time : INFINITY;
}

// Where the body is at a time no later than its next turn.
static carom_vec follow_route(route_cursor *cursor, double time) {
    const crm_waypoint *next = cursor->next;
    if (next == cursor->end) {
        return next[-1].origin;
    }
    if (next->time <= time) {
        return cursor->next++->origin;
    }
    if (next == cursor->first) {
        return next->origin;
    }
    return crm_add_scaled(next[-1].origin, crm_sub(next->origin, next[-1].origin),
                          (time - next[-1].time) / (next->time - next[-1].time));
}

// `still` serves as the route of a body that has none.
static route_cursor cursor_of_body(const carom_world *world, const crm_route *routes, uint32_t slot,
                                   crm_waypoint *still) {
    uint32_t place = crm_watched_place(&world->sensing, slot);
    if (!place) {
        *still = (crm_waypoint){0, world->bodies.items[slot].shape.origin};
        return (route_cursor){still, still + 1, still + 1};
    }
    const crm_route *route = &routes[place - 1];
    return (route_cursor){route->points, route->points, route->points + route->count};
}

static bool trace_pair(carom_world *world, const crm_route *routes, uint32_t pair) {
    uint32_t a = crm_rows_lower(&world->sensing.rows, pair);
    uint32_t b = crm_rows_higher(&world->sensing.rows, pair);
    if (!crm_senses(world, a, b)) {
        return true;
    }
    crm_waypoint still[2];
    route_cursor of_a = cursor_of_body(world, routes, a, &still[0]);
    route_cursor of_b = cursor_of_body(world, routes, b, &still[1]);
    crm_passage passage = {.a = world->bodies.items[a].shape,
                           .b = world->bodies.items[b].shape,
                           .start_time = crm_min(next_turn(&of_a), next_turn(&of_b)),
                           .pair = pair,
                           .within = crm_find_stay(world, a, b) != 0};
    passage.a.origin = follow_route(&of_a, passage.start_time);
    passage.b.origin = follow_route(&of_b, passage.start_time);
    while (of_a.next < of_a.end || of_b.next < of_b.end) {
        passage.end_time = crm_min(next_turn(&of_a), next_turn(&of_b));
        passage.a_end = follow_route(&of_a, passage.end_time);
        passage.b_end = follow_route(&of_b, passage.end_time);
        if (!crm_trace_passage(world, &passage)) {
            return false;
        }
    }
    return true;
}

CRM_INLINE carom_bounds route_extent(const carom_shape *shape, const crm_route *route) {
    carom_bounds origins = crm_bounds_at(route->points[0].origin);
    for (uint32_t i = 1; i < route->count; i++) {
        origins = crm_bounds_union(origins, crm_bounds_at(route->points[i].origin));
    }
    carom_bounds local = shape->kind == CAROM_TILES ? shape->data->extent : crm_local_bounds(shape);
    return (carom_bounds){crm_add(origins.min, local.min), crm_add(origins.max, local.max)};
}

bool crm_sense_routes(carom_world *world, const crm_route *routes, size_t count) {
    if (!crm_has_sensors(world) || count == 0) {
        return true;
    }
    if (!crm_watch_begin(world, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = routes[i].slot;
        crm_watch(world, slot, route_extent(&world->bodies.items[slot].shape, &routes[i]));
    }
    if (!crm_find_sensor_pairs(world, NULL)) {
        return false;
    }
    const crm_rows *rows = &world->sensing.rows;
    crm_moments *crossings = &world->sensing.crossings;
    crossings->count = 0;
    unsigned shortages = crm_shortages();
    for (size_t pair = 0; pair < rows->pairs.count; pair++) {
        if (!trace_pair(world, routes, (uint32_t)pair)) {
            return false;
        }
    }
    if (crm_shortages() != shortages) {
        return false;
    }
    if (crossings->count == 0) {
        return true;
    }
    if (!crm_sort_moments(&world->allocator, crossings) ||
        !crm_reserve_notices(world, crossings->count)) {
        return false;
    }
    crm_drop_old_notices(world);
    for (size_t i = 0; i < crossings->count; i++) {
        uint32_t a = crm_rows_lower(rows, crossings->items[i].subject);
        uint32_t b = crm_rows_higher(rows, crossings->items[i].subject);
        if (crossings->items[i].change > 0) {
            crm_begin_stay(world, a, b);
        } else {
            crm_end_stay(world, crm_find_stay(world, a, b));
        }
    }
    return true;
}

bool crm_sense_path(carom_world *world, uint32_t slot, carom_vec start, const carom_vec *path,
                    size_t path_count, carom_vec end) {
    if (!crm_has_sensors(world)) {
        return true;
    }
    crm_waypoint few[SENSOR_SHORT_PATH];
    CRM_LIST(crm_waypoint) points = CRM_LIST_ON(few);
    if (!CRM_RESERVE(&world->allocator, points, path_count + 2)) {
        return false;
    }
    points.items[points.count++] = (crm_waypoint){0, start};
    carom_vec moved = crm_sub(end, start);
    for (size_t i = 0; i < path_count; i++) {
        // The last offset is the end again, but for rounding.
        if (i + 1 < path_count || path[i].x != moved.x || path[i].y != moved.y) {
            points.items[points.count++] = (crm_waypoint){(double)i + 1, crm_add(start, path[i])};
        }
    }
    points.items[points.count++] = (crm_waypoint){(double)path_count + 1, end};
    bool told =
        crm_sense_routes(world, &(crm_route){slot, (uint32_t)points.count, points.items}, 1);
    CRM_LIST_FREE(&world->allocator, points);
    return told;
}
