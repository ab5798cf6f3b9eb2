// Who is in which sensor, and the events that wait to be read.
#include "world/sensor.h"

CRM_INLINE crm_stay *stay_at(const carom_world *world, uint32_t place) {
    return &world->stays.items[place - 1];
}

// Walks both chains side by side, so that a crowded sensor costs nothing to a body in few.
uint32_t crm_find_stay(const carom_world *world, uint32_t a, uint32_t b) {
    uint32_t of_a = world->bodies.items[a].stay;
    uint32_t of_b = world->bodies.items[b].stay;
    while (of_a && of_b) {
        if (crm_stay_partner(stay_at(world, of_a), a) == b) {
            return of_a;
        }
        if (crm_stay_partner(stay_at(world, of_b), b) == a) {
            return of_b;
        }
        of_a = crm_older_stay(stay_at(world, of_a), a);
        of_b = crm_older_stay(stay_at(world, of_b), b);
    }
    return 0;
}

bool crm_reserve_notices(carom_world *world, size_t count) {
    size_t stays = world->stays.count + count;
    if (stays >= UINT32_MAX / 4) {
        return carom_set_error(CAROM_ERROR_LIMIT, "%zu bodies in sensors are more than 2^30",
                               stays);
    }
    return CRM_RESERVE(&world->allocator, world->stays, stays) &&
           CRM_RESERVE(&world->allocator, world->notices, world->notices.count + count + stays);
}

static void post_notice(carom_world *world, const crm_stay *stay, bool entered) {
    uint32_t sensor = stay->slots[CRM_SENSOR_END];
    uint32_t body = stay->slots[CRM_VISITOR_END];
    world->notices.items[world->notices.count++] =
        (crm_notice){{crm_world_handle(world, sensor), crm_world_handle(world, body),
                      world->bodies.items[sensor].user, world->bodies.items[body].user, entered},
                     stay->serial};
}

// Points the two neighbours of a stay in one of its chains at other places.
static void relink_stay(carom_world *world, const crm_stay *stay, int end, uint32_t older,
                        uint32_t newer) {
    uint32_t slot = stay->slots[end];
    if (stay->newer[end]) {
        crm_stay *next = stay_at(world, stay->newer[end]);
        next->older[next->slots[CRM_VISITOR_END] == slot] = older;
    } else {
        world->bodies.items[slot].stay = older;
    }
    if (stay->older[end]) {
        crm_stay *next = stay_at(world, stay->older[end]);
        next->newer[next->slots[CRM_VISITOR_END] == slot] = newer;
    }
}

static void put_stay(carom_world *world, const crm_stay *stay, uint32_t place) {
    *stay_at(world, place) = *stay;
    relink_stay(world, stay, CRM_SENSOR_END, place, place);
    relink_stay(world, stay, CRM_VISITOR_END, place, place);
}

void crm_begin_stay(carom_world *world, uint32_t a, uint32_t b) {
    const crm_body *bodies = world->bodies.items;
    uint32_t sensor = bodies[a].flags & CRM_BODY_SENSOR ? a : b;
    uint32_t body = a ^ b ^ sensor;
    crm_stay stay = {.slots = {sensor, body},
                     .older = {bodies[sensor].stay, bodies[body].stay},
                     .serial = world->stays_begun++};
    put_stay(world, &stay, (uint32_t)++world->stays.count);
    post_notice(world, &stay, true);
}

void crm_end_stay(carom_world *world, uint32_t place) {
    const crm_stay *stay = stay_at(world, place);
    post_notice(world, stay, false);
    world->unread_pairs += stay->serial >= world->stays_read;
    for (int end = 0; end < 2; end++) {
        relink_stay(world, stay, end, stay->older[end], stay->newer[end]);
    }
    if (place <= --world->stays.count) {
        put_stay(world, &world->stays.items[world->stays.count], place);
    }
}

void crm_end_stays_of(carom_world *world, uint32_t slot) {
    while (world->bodies.items[slot].stay) {
        crm_end_stay(world, world->bodies.items[slot].stay);
    }
}

static bool stay_goes_on(const carom_world *world, const crm_notice *notice) {
    uint32_t place = crm_find_stay(world, crm_body_slot(notice->event.sensor),
                                   crm_body_slot(notice->event.body));
    return place && stay_at(world, place)->serial == notice->serial;
}

void crm_drop_old_notices(carom_world *world) {
    if (world->unread_pairs <= CAROM_MAX_UNREAD_PAIRS) {
        return;
    }
    // Enters come in the order of their serials, and each before its exit.
    uint64_t dropped_below = 0;
    size_t kept = 0;
    for (size_t i = 0; i < world->notices.count; i++) {
        const crm_notice *notice = &world->notices.items[i];
        if (notice->event.entered && world->unread_pairs > CAROM_MAX_UNREAD_PAIRS / 2 &&
            !stay_goes_on(world, notice)) {
            dropped_below = notice->serial + 1;
            world->unread_pairs--;
            world->dropped_pairs++;
        } else if (notice->event.entered || notice->serial < world->stays_read ||
                   notice->serial >= dropped_below) {
            world->notices.items[kept++] = *notice;
        }
    }
    world->notices.count = kept;
}

carom_sensor_events carom_world_sensor_events(carom_world *world) {
    if (!crm_check_pointer("world", world) ||
        !CRM_RESERVE(&world->allocator, world->sensing.read, world->notices.count)) {
        return (carom_sensor_events){.status = crm_last_status()};
    }
    carom_sensor_events events = {world->sensing.read.items, world->notices.count,
                                  world->dropped_pairs, CAROM_OK};
    for (size_t i = 0; i < events.count; i++) {
        world->sensing.read.items[i] = world->notices.items[i].event;
    }
    world->notices.count = 0;
    world->unread_pairs = world->dropped_pairs = 0;
    world->stays_read = world->stays_begun;
    return events;
}

size_t carom_world_unread_sensor_events(const carom_world *world, carom_sensor_event *events,
                                        size_t capacity) {
    if (!crm_check_pointer("world", world) || !crm_check_array("events", events, capacity)) {
        return 0;
    }
    for (size_t i = 0; i < world->notices.count && i < capacity; i++) {
        events[i] = world->notices.items[i].event;
    }
    return world->notices.count;
}

static bool check_is_sensor(const carom_world *world, carom_body sensor) {
    const crm_body *found = crm_world_body(world, sensor);
    return found && ((found->flags & CRM_BODY_SENSOR) ||
                     carom_set_error(CAROM_ERROR_ARGUMENT, "sensor is a body that is no sensor"));
}

static size_t list_stay_partners(const carom_world *world, uint32_t slot, carom_body *partners,
                                 size_t capacity) {
    size_t count = 0;
    uint32_t newest = world->bodies.items[slot].stay;
    for (uint32_t place = newest; place; place = crm_older_stay(stay_at(world, place), slot)) {
        count++;
    }
    size_t index = count;
    for (uint32_t place = newest; place && capacity;
         place = crm_older_stay(stay_at(world, place), slot)) {
        if (--index < capacity) {
            partners[index] =
                crm_world_handle(world, crm_stay_partner(stay_at(world, place), slot));
        }
    }
    return count;
}

size_t carom_sensor_bodies(const carom_world *world, carom_body sensor, carom_body *bodies,
                           size_t capacity) {
    return check_is_sensor(world, sensor) && crm_check_array("bodies", bodies, capacity)
               ? list_stay_partners(world, crm_body_slot(sensor), bodies, capacity)
               : 0;
}

size_t carom_body_sensors(const carom_world *world, carom_body body, carom_body *sensors,
                          size_t capacity) {
    const crm_body *found = crm_world_body(world, body);
    return found && crm_check_array("sensors", sensors, capacity) &&
                   !(found->flags & CRM_BODY_SENSOR)
               ? list_stay_partners(world, crm_body_slot(body), sensors, capacity)
               : 0;
}

bool carom_sensor_holds(const carom_world *world, carom_body sensor, carom_body body) {
    return check_is_sensor(world, sensor) && crm_world_body(world, body) &&
           crm_find_stay(world, crm_body_slot(sensor), crm_body_slot(body));
}
