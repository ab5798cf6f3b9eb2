// Sensors' events, and the removed bodies that are kept for them.
#include "world.h"

static int compare_handles(const void *left, const void *right) {
    carom_body p = ((const py_member *)left)->handle, q = ((const py_member *)right)->handle;
    return (p > q) - (p < q);
}

static void sort_departed(py_world *world) {
    if (world->departed.count > 1) {
        qsort(world->departed.items, world->departed.count, sizeof(py_member), compare_handles);
    }
}

// They must have been sorted.
static py_member *find_departed(py_world *world, carom_body handle) {
    return world->departed.count
               ? bsearch(&(py_member){handle}, world->departed.items, world->departed.count,
                         sizeof(py_member), compare_handles)
               : NULL;
}

// Moves a departed body to `kept`. Its handle stays behind, so that the rest can still be found.
static void keep_departed(py_world *world, carom_body handle, py_roster *kept) {
    py_member *member = find_departed(world, handle);
    if (member && member->serial) {
        kept->items[kept->count++] = *member;
        *member = (py_member){handle};
    }
}

void py_release_departed(py_world *world) {
    size_t unread = carom_world_unread_sensor_events(world->world, NULL, 0);
    if (unread == 0) {
        py_roster_clear(&world->departed);
        return;
    }
    if (world->departed.count <= world->departed_limit) {
        return;
    }
    // The game is not reading its events. Without memory, a later removal tries again.
    py_roster kept = {0};
    carom_sensor_event *events = PyMem_New(carom_sensor_event, unread);
    if (events && py_roster_reserve(&kept, world->departed.count)) {
        carom_world_unread_sensor_events(world->world, events, unread);
        sort_departed(world);
        for (size_t i = 0; i < unread; i++) {
            keep_departed(world, events[i].sensor, &kept);
            keep_departed(world, events[i].body, &kept);
        }
        world->departed_limit = 2 * kept.count + unread / 8; // spreads the cost of this pass
        py_roster_replace(&world->departed, kept);
    }
    PyErr_Clear();
    PyMem_Free(events);
}

static PyObject *body_of_event(py_world *world, carom_body handle) {
    py_member *member = find_departed(world, handle);
    return member ? py_body_of_member(world, member) : py_box_body(world, &handle);
}

RECORD(SensorEvent, carom_sensor_event, FIELD(carom_sensor_event, entered, flag),
       {"sensor", py_box_first}, {"body", py_box_second});

static PyObject *box_sensor_event(void *world, const void *value) {
    const carom_sensor_event *event = value;
    return py_record_new(&py_SensorEvent_record, event, body_of_event(world, event->sensor),
                         body_of_event(world, event->body));
}

METHOD(World, sensor_events) {
    carom_sensor_events events = carom_world_sensor_events(self->world);
    if (events.status) {
        return py_raise();
    }
    sort_departed(self);
    PyObject *list = PY_LIST_OF(box_sensor_event, self, events.items, events.count);
    self->dropped_events = events.dropped;
    self->departed_limit = 0;
    py_roster_clear(&self->departed);
    return list;
}

static size_t fill_visitors(void *world, const void *sensor, void *items, size_t capacity) {
    return carom_sensor_bodies(py_c_world(world), ((const py_body *)sensor)->handle, items,
                               capacity);
}

METHOD(Body, bodies) {
    return py_check_body(self)
               ? py_list_answers(self->world, fill_visitors, self, py_box_body, sizeof(carom_body))
               : NULL;
}

static size_t fill_sensors(void *world, const void *body, void *items, size_t capacity) {
    return carom_body_sensors(py_c_world(world), ((const py_body *)body)->handle, items, capacity);
}

METHOD(Body, sensors) {
    return py_check_body(self)
               ? py_list_answers(self->world, fill_sensors, self, py_box_body, sizeof(carom_body))
               : NULL;
}

METHOD(Body, holds) {
    carom_body visitor = 0;
    return py_check_body(self) && py_to_body(self->world, &a->body, &visitor)
               ? py_answer(carom_sensor_holds(self->world->world, self->handle, visitor))
               : NULL;
}
