// Turning changes and routes into enters and exits. Each first works out all that will happen and
// makes room for it, and only then touches the state.
#include "world/sensor.h"

#include <string.h>

// A path of this many points needs no memory.
#define SENSOR_SHORT_PATH 16

static bool senses(const carom_world *world, uint32_t a, uint32_t b) {
    const crm_body *bodies = world->bodies.items;
    crm_selection partners = crm_partners_of(world, crm_world_handle(world, a));
    return ((bodies[a].flags ^ bodies[b].flags) & CRM_BODY_SENSOR) &&
           crm_selects(&partners, world, b);
}

bool crm_watch_ready(carom_world *world) {
    return crm_find_sensor_pairs(world, NULL) &&
           crm_reserve_notices(world, world->sensing.rows.pairs.count);
}

bool crm_watch_ready_as(carom_world *world, const carom_body_def *def) {
    crm_broad_role role = {crm_bits_or(def->layer, CAROM_DEFAULT_LAYER),
                           crm_bits_or(def->hits, CAROM_ALL_LAYERS), def->fixed,
                           def->sensor ? CRM_SIDE_SENSOR : CRM_SIDE_SOLID};
    return crm_find_sensor_pairs(world, &role) &&
           crm_reserve_notices(world, world->sensing.rows.pairs.count);
}

bool crm_watch_shapes(carom_world *world, const carom_body *bodies, size_t count,
                      const carom_shape *shapes) {
    if (!crm_has_sensors(world)) {
        return true;
    }
    if (!crm_watch_begin(world, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        crm_watch(world, crm_body_slot(bodies[i]), crm_shape_extent(&shapes[i]));
    }
    return crm_watch_ready(world);
}

void crm_raise_watched(carom_world *world) {
    const crm_rows *rows = &world->sensing.rows;
    const crm_body *bodies = world->bodies.items;
    bool raised = false;
    // All exits come first: a body leaves one place before it arrives at the next.
    for (int entering = 0; entering < 2; entering++) {
        for (size_t i = 0; i < rows->pairs.count; i++) {
            uint32_t a = crm_rows_lower(rows, i);
            uint32_t b = crm_rows_higher(rows, i);
            uint32_t stay = crm_find_stay(world, a, b);
            if ((stay == 0) != entering) {
                continue;
            }
            bool within =
                senses(world, a, b) && crm_is_within(&bodies[a].shape, &bodies[b].shape, stay);
            if (within != entering) {
                continue;
            }
            if (!raised) {
                crm_drop_old_notices(world);
                raised = true;
            }
            if (entering) {
                crm_begin_stay(world, a, b);
            } else {
                crm_end_stay(world, stay);
            }
        }
    }
}

bool crm_sort_moments(const carom_allocator *allocator, crm_moments *moments) {
    size_t count = moments->count;
    if (!CRM_RESERVE(allocator, *moments, 2 * count)) {
        return false;
    }
    crm_moment *items = moments->items;
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t middle = width; middle < count; middle += 2 * width) {
            // The first run goes to the spare half, and is merged back with the second.
            crm_moment *first = items + count;
            crm_moment *out = items + middle - width;
            memcpy(first, out, width * sizeof *out);
            size_t end = middle + width < count ? middle + width : count;
            for (size_t i = 0, j = middle; i < width;) {
                *out++ = j < end && items[j].at < first[i].at ? items[j++] : first[i++];
            }
        }
    }
    return true;
}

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
    if (!senses(world, a, b)) {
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
    for (size_t pair = 0; pair < rows->pairs.count; pair++) {
        if (!trace_pair(world, routes, (uint32_t)pair)) {
            return false;
        }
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
