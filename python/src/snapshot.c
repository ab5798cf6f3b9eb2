// Snapshots: Carom's own, and beside it a copy of the roster.
#include "world.h"

typedef struct py_snapshot {
    PyObject_HEAD carom_snapshot *snapshot;
    py_roster members, departed;
} py_snapshot;

// References to release once all is in order, since that can run any code.
typedef struct castoffs {
    PyObject **items;
    size_t count, capacity;
} castoffs;

static void release_castoffs(castoffs *old) {
    for (size_t i = 0; i < old->count; i++) {
        Py_DECREF(old->items[i]);
    }
    PyMem_Free(old->items);
}

// From one frame to the next most stay the same, and those objects are not touched.
static inline PyObject *exchanged(PyObject *held, PyObject *wanted, castoffs *old) {
    if (held != wanted && held) {
        old->items[old->count++] = held;
    }
    return held == wanted ? held : Py_XNewRef(wanted);
}

// Makes all the room that copy_roster needs.
static bool prepare_copy(py_roster *to, const py_roster *from, castoffs *old) {
    old->capacity += 2 * to->count + from->count;
    PyMem_Free(old->items);
    old->items = PyMem_New(PyObject *, old->capacity);
    return (old->items || PyErr_NoMemory()) &&
           py_roster_reserve(to, from->count - Py_MIN(from->count, to->count));
}

// `world` is NULL for a copy into a snapshot.
static void copy_member(py_member *to, py_member from, py_world *world, castoffs *old) {
    bool same = to->serial == from.serial;
    if (world) {
        world->removals += !same && to->batch;
        world->returns += !same && from.batch;
        // A body of a batch may have got its object since, and keeps it.
        from.body = same && !from.body ? to->body : from.body;
        // The object keeps its owner for after its removal, so that goes back too.
        if (from.body && (from.body != to->body || from.owner != to->owner)) {
            from.body->owner = exchanged(from.body->owner, from.owner, old);
        }
    }
    from.owner = exchanged(to->owner, from.owner, old);
    from.body = (py_body *)exchanged((PyObject *)to->body, (PyObject *)from.body, old);
    *to = from;
}

static void copy_roster(py_roster *to, const py_roster *from, py_world *world, castoffs *old) {
    for (size_t i = 0; i < Py_MAX(to->count, from->count); i++) {
        if (i >= to->count) {
            to->items[i] = (py_member){0};
        }
        copy_member(&to->items[i], i < from->count ? from->items[i] : (py_member){0}, world, old);
    }
    to->count = from->count;
}

static bool check_snapshot(const py_arg *arg) {
    return Py_IS_TYPE(arg->value, &py_snapshot_type) || py_wrong_type(arg, "a Snapshot");
}

METHOD(World, snapshot) {
    PyObject *object = a->into.value ? (check_snapshot(&a->into) ? a->into.value : NULL)
                                     : py_keep(&a->into, PyType_GenericAlloc(&py_snapshot_type, 0));
    if (!object) {
        return NULL;
    }
    py_snapshot *saved = (py_snapshot *)object;
    castoffs old = {0};
    bool done = prepare_copy(&saved->departed, &self->departed, &old) &&
                prepare_copy(&saved->members, &self->members, &old);
    if (done && saved->snapshot) {
        done = carom_world_snapshot_into(self->world, saved->snapshot) || py_raise();
    } else if (done) {
        saved->snapshot = carom_world_snapshot(self->world);
        done = saved->snapshot || py_raise();
    }
    if (done) {
        copy_roster(&saved->members, &self->members, NULL, &old);
        copy_roster(&saved->departed, &self->departed, NULL, &old);
    }
    release_castoffs(&old);
    return done ? Py_NewRef(object) : NULL;
}

METHOD(World, restore) {
    if (!check_snapshot(&a->snapshot)) {
        return NULL;
    }
    const py_snapshot *saved = (py_snapshot *)a->snapshot.value;
    castoffs old = {0};
    bool done = prepare_copy(&self->departed, &saved->departed, &old) &&
                prepare_copy(&self->members, &saved->members, &old) &&
                (carom_world_restore(self->world, saved->snapshot) || py_raise());
    if (done) {
        copy_roster(&self->members, &saved->members, self, &old);
        copy_roster(&self->departed, &saved->departed, self, &old);
    }
    release_castoffs(&old);
    return done ? Py_NewRef(Py_None) : NULL;
}

METHOD(World, checksum) {
    uint64_t checksum = carom_world_checksum(self->world);
    return checksum ? PyLong_FromUnsignedLongLong(checksum) : py_raise();
}

static int snapshot_traverse(PyObject *object, visitproc visit, void *arg) {
    py_snapshot *self = (py_snapshot *)object;
    int stop = py_roster_traverse(&self->members, visit, arg);
    return stop ? stop : py_roster_traverse(&self->departed, visit, arg);
}

static int snapshot_clear(PyObject *object) {
    py_snapshot *self = (py_snapshot *)object;
    carom_snapshot_free(self->snapshot);
    self->snapshot = NULL;
    py_roster_clear(&self->members);
    py_roster_clear(&self->departed);
    return 0;
}

PyTypeObject py_snapshot_type = {
    CLASS(Snapshot, py_snapshot),      .tp_flags = Py_TPFLAGS_HAVE_GC,
    .tp_traverse = snapshot_traverse,  .tp_clear = snapshot_clear,
    .tp_dealloc = py_dealloc_by_clear,
};
