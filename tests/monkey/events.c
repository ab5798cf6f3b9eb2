// Follows the sensor events, and holds them against the world.
#include "monkey/monkey.h"

static bool is_open(const stays *known, carom_body sensor, carom_body body) {
    uint32_t index = carom_body_index(body);
    return known->open[carom_body_index(sensor)][index / 8] >> index % 8 & 1;
}

static void follow_event(stays *known, const carom_sensor_event *event) {
    uint32_t sensor = carom_body_index(event->sensor);
    uint32_t body = carom_body_index(event->body);
    REQUIRE(is_open(known, event->sensor, event->body) != event->entered);
    REQUIRE(event->entered ||
            (known->bodies[sensor] == event->sensor && known->bodies[body] == event->body));
    known->bodies[sensor] = event->sensor;
    known->bodies[body] = event->body;
    known->open[sensor][body / 8] ^= (uint8_t)(1U << body % 8);
    known->count = event->entered ? known->count + 1 : known->count - 1;
}

// Returns how many bodies are in it.
static size_t check_sensor(const monkey *m, const census *all, size_t i) {
    size_t count = 0;
    for (size_t k = 0; k < all->count; k++) {
        bool holds = is_open(&m->stays, all->bodies[i], all->bodies[k]);
        count += holds;
        if (holds || census_near(all, i, k)) {
            carom_shape sensor = all->shapes[i];
            carom_shape body = all->shapes[k];
            bool senses = census_senses(all, i, k);
            REQUIRE(carom_sensor_holds(m->world, all->bodies[i], all->bodies[k]) == holds);
            REQUIRE_OF(sensor, body,
                       holds ? senses && reference_gap(sensor, body, true, 1) <= CAROM_SLOP
                             : !senses || !surely_overlap(sensor, body, true));
        }
    }
    REQUIRE(carom_sensor_bodies(m->world, all->bodies[i], NULL, 0) == count);
    return count;
}

static void check_stays(const monkey *m) {
    census *all = take_census(m);
    size_t visitors = 0;
    size_t visited = 0;
    for (size_t i = 0; i < all->count; i++) {
        carom_body few[2];
        visitors += all->defs[i].sensor ? check_sensor(m, all, i) : 0;
        visited += carom_body_sensors(m->world, all->bodies[i], few, COUNT(few));
    }
    REQUIRE(visitors == m->stays.count && visited == visitors);
    release_census(all);
}

void read_events(monkey *m) {
    size_t waiting = carom_world_unread_sensor_events(m->world, NULL, 0);
    carom_sensor_events events = carom_world_sensor_events(m->world);
    if (!answered_with(m, events.status)) {
        return;
    }
    REQUIRE(events.count == waiting);
    for (size_t i = 0; i < events.count; i++) {
        follow_event(&m->stays, &events.items[i]);
        note(m, events.items[i].sensor);
        note(m, events.items[i].body);
    }
    if (m->rules.checked) {
        check_stays(m);
    }
}

bool entered_since(const monkey *m, size_t waiting, carom_body sensor, carom_body body) {
    size_t count = carom_world_unread_sensor_events(m->world, NULL, 0);
    carom_sensor_event *events = calloc(count + 1, sizeof *events);
    carom_world_unread_sensor_events(m->world, events, count);
    // Past the cap, older events may have gone.
    bool found = waiting > 2 * CAROM_MAX_UNREAD_PAIRS;
    for (size_t i = waiting; i < count && !found; i++) {
        found = events[i].entered && events[i].sensor == sensor && events[i].body == body;
    }
    free(events);
    return found;
}
