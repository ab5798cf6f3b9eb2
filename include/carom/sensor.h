// Sensors: bodies that block nothing and tell what enters and leaves them. Make one by adding any
// shape with `.sensor = true`.
#ifndef CAROM_SENSOR_H
#define CAROM_SENSOR_H

#include <carom/world.h>

// Either body may have been removed since; the user pointers are those that they had at the time.
typedef struct carom_sensor_event {
    carom_body sensor, body;
    void *sensor_user, *body_user;
    bool entered; // otherwise it left
} carom_sensor_event;

// An enter and its exit that are both unread make a finished pair. When more than this many wait,
// the next call that raises events first drops the oldest, down to half as many.
#define CAROM_MAX_UNREAD_PAIRS 65536U

typedef struct carom_sensor_events {
    const carom_sensor_event *items; // lasts until the next carom_world_sensor_events
    size_t count;
    uint64_t dropped; // finished pairs that are missing from the list
    carom_status status;
} carom_sensor_events;

// All that has happened since the last call, in order. Motion raises events along its whole path,
// whichever side moved. Adding, teleporting, reshaping, editing, changing options and removing
// raise them too, so that every enter has exactly one exit. A failed call loses nothing.
//
//     carom_sensor_events events = carom_world_sensor_events(world);
//     for (size_t i = 0; i < events.count; i++) {
//         if (events.items[i].entered) carom_body_remove(world, events.items[i].sensor);
//     }
CAROM_API carom_sensor_events carom_world_sensor_events(carom_world *world);

// Writes the first of the events that wait, without reading them, and returns how many wait: to
// learn whether any will still name a removed body, before its user data is freed.
CAROM_API size_t carom_world_unread_sensor_events(const carom_world *world,
                                                  carom_sensor_event *events, size_t capacity);

// The bodies that are in a sensor now, and the sensors that a body is in. Each writes the first
// `capacity` in the order of their enter events, and returns how many there are.
CAROM_API size_t carom_sensor_bodies(const carom_world *world, carom_body sensor,
                                     carom_body *bodies, size_t capacity);
CAROM_API size_t carom_body_sensors(const carom_world *world, carom_body body, carom_body *sensors,
                                    size_t capacity);

// Whether the body has entered the sensor and not left it.
CAROM_API bool carom_sensor_holds(const carom_world *world, carom_body sensor, carom_body body);

#endif
