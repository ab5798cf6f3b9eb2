#include "batch.h"

py_bodies *py_bodies_new(py_world *world) {
    py_bodies *self = (py_bodies *)PyType_GenericAlloc(&py_bodies_type, 0);
    if (self) {
        self->world = (py_world *)Py_NewRef(world);
        self->id = ++world->last_serial;
        self->removals = world->removals;
        self->returns = world->returns;
    }
    return self;
}

static int compare_serials(const void *left, const void *right) {
    uint64_t p = ((const py_member *)left)->serial, q = ((const py_member *)right)->serial;
    return (p > q) - (p < q);
}

static void drop_removed(py_bodies *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        self->handles[kept] = self->handles[i];
        self->serials[kept] = self->serials[i];
        kept += py_find_member(self->world, self->handles[i], self->serials[i]) != NULL;
    }
    self->count = kept;
}

// The arrays never shrink, and a snapshot holds no more of the batch than they once did.
static void merge_members(py_bodies *self, py_member *sorted, size_t count) {
    size_t old = self->count;
    self->count += count;
    for (size_t at = self->count; count > 0;) {
        bool mine = old > 0 && self->serials[old - 1] > sorted[count - 1].serial;
        self->serials[--at] = mine ? self->serials[--old] : sorted[--count].serial;
        self->handles[at] = mine ? self->handles[old] : sorted[count].handle;
    }
}

// Sorts only the bodies that a restore has brought back.
static bool take_back_restored(py_bodies *self) {
    const py_roster *members = &self->world->members;
    bool *listed = PyMem_Calloc(members->count, sizeof *listed);
    py_member *found = PyMem_New(py_member, self->capacity - self->count);
    bool room = listed && found;
    if (room) {
        for (size_t i = 0; i < self->count; i++) {
            listed[carom_body_index(self->handles[i])] = true;
        }
        size_t count = 0;
        for (size_t i = 0; i < members->count; i++) {
            if (!listed[i] && members->items[i].batch == self->id) {
                found[count++] = members->items[i];
            }
        }
        qsort(found, count, sizeof *found, compare_serials);
        merge_members(self, found, count);
    }
    PyMem_Free(listed);
    PyMem_Free(found);
    return room || PyErr_NoMemory();
}

bool py_bodies_refresh(py_bodies *self) {
    if (self->removals != self->world->removals) {
        drop_removed(self);
        self->removals = self->world->removals;
    }
    if (self->returns != self->world->returns && !take_back_restored(self)) {
        return false;
    }
    self->returns = self->world->returns;
    return true;
}

bool py_bodies_reserve(py_bodies *self, size_t extra) {
    // Dropping the removed only when room runs out keeps a shot at a time from costing the whole.
    bool full = extra > self->capacity - self->count;
    if (!py_roster_reserve(&self->world->members, extra) ||
        ((full || self->returns != self->world->returns) && !py_bodies_refresh(self))) {
        return false;
    }
    size_t capacity = (self->count + extra) * 3 / 2 + 1;
    if (capacity <= self->capacity || (!full && extra <= self->capacity - self->count)) {
        return true;
    }
    uint64_t **arrays[] = {&self->handles, &self->serials};
    for (size_t i = 0; i < PY_COUNT(arrays); i++) {
        uint64_t *grown = *arrays[i];
        if (!PyMem_Resize(grown, uint64_t, capacity)) {
            return PyErr_NoMemory();
        }
        *arrays[i] = grown;
    }
    self->capacity = capacity;
    return true;
}

void py_bodies_enroll(py_bodies *self, carom_body handle, PyObject *owner) {
    py_member *member = py_enroll(self->world, handle, self->id, owner);
    self->handles[self->count] = handle;
    self->serials[self->count++] = member->serial;
}
