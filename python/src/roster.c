// Which object, and which owner, belongs to each handle of a world.
#include "world.h"

bool py_roster_reserve(py_roster *roster, size_t extra) {
    if (extra <= roster->capacity - roster->count) {
        return true;
    }
    size_t capacity = Py_MAX(roster->count + extra, roster->capacity + roster->capacity / 2);
    py_member *items = roster->items;
    if (!PyMem_Resize(items, py_member, capacity)) {
        return PyErr_NoMemory();
    }
    roster->items = items;
    roster->capacity = capacity;
    return true;
}

int py_roster_traverse(const py_roster *roster, visitproc visit, void *arg) {
    for (size_t i = 0; i < roster->count; i++) {
        Py_VISIT(roster->items[i].owner);
        Py_VISIT(roster->items[i].body);
    }
    return 0;
}

void py_roster_replace(py_roster *roster, py_roster replacement) {
    py_roster old = *roster;
    *roster = replacement;
    for (size_t i = 0; i < old.count; i++) {
        Py_XDECREF(old.items[i].owner);
        Py_XDECREF(old.items[i].body);
    }
    PyMem_Free(old.items);
}

py_member *py_enroll(py_world *world, carom_body handle, uint64_t batch, PyObject *owner) {
    size_t index = carom_body_index(handle);
    while (world->members.count <= index) {
        world->members.items[world->members.count++] = (py_member){0};
    }
    py_member *member = &world->members.items[index];
    *member = (py_member){handle, ++world->last_serial, batch, Py_XNewRef(owner), NULL};
    return member;
}

bool py_remove_bodies(py_world *world, const carom_body *handles, size_t count) {
    py_roster *departed = &world->departed;
    if (!py_roster_reserve(departed, count)) {
        return false;
    }
    carom_bodies_remove(world->world, handles, count);
    for (size_t i = 0; i < count; i++) {
        py_member *member = &world->members.items[carom_body_index(handles[i])];
        world->removals += member->batch != 0;
        departed->items[departed->count++] = *member;
        *member = (py_member){0};
    }
    py_release_departed(world);
    return true;
}

PyObject *py_body_of_member(py_world *world, py_member *member) {
    if (!member->body) {
        bool character = carom_body_exists(world->world, member->handle) &&
                         carom_body_is_character(world->world, member->handle);
        int collecting = PyGC_Disable();
        PyObject *made = PyType_GenericAlloc(character ? &py_character_type : &py_body_type, 0);
        py_body *body = member->body = (py_body *)py_resume(collecting, made);
        if (!body) {
            return NULL;
        }
        body->world = (py_world *)Py_NewRef(world);
        body->handle = member->handle;
        body->serial = member->serial;
        body->owner = Py_XNewRef(member->owner);
    }
    return Py_NewRef(member->body);
}

PyObject *py_box_body(void *context, const void *value) {
    py_world *world = context;
    carom_body handle = *(const carom_body *)value;
    size_t index = carom_body_index(handle);
    if (!handle || index >= world->members.count || world->members.items[index].handle != handle) {
        Py_RETURN_NONE;
    }
    return py_body_of_member(world, &world->members.items[index]);
}
