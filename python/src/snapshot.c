// Snapshots: Carom's own, and beside it a copy of the roster.
#include "world.h"

typedef struct py_snapshot {
    PyObject_HEAD carom_snapshot *snapshot;
    py_roster members, departed;
} py_snapshot;

static bool copy_roster(const py_roster *from, py_roster *to) {
    if (!py_roster_reserve(to, from->count)) {
        return false;
    }
    for (; to->count < from->count; to->count++) {
        py_member *member = &to->items[to->count];
        *member = from->items[to->count];
        Py_XINCREF(member->owner);
        Py_XINCREF(member->body);
    }
    return true;
}

// With `keep` it exchanges the rosters for the copies. Then it releases whichever are not wanted.
static void settle_copies(bool keep, py_roster *members, py_roster *departed, py_roster *copies) {
    py_roster unwanted[] = {keep ? *members : copies[0], keep ? *departed : copies[1]};
    if (keep) {
        *members = copies[0];
        *departed = copies[1];
    }
    py_roster_clear(&unwanted[0]);
    py_roster_clear(&unwanted[1]);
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
    py_roster copies[2] = {0};
    bool done = copy_roster(&self->members, &copies[0]) && copy_roster(&self->departed, &copies[1]);
    if (done && saved->snapshot) {
        done = carom_world_snapshot_into(self->world, saved->snapshot) || py_raise();
    } else if (done) {
        saved->snapshot = carom_world_snapshot(self->world);
        done = saved->snapshot || py_raise();
    }
    settle_copies(done, &saved->members, &saved->departed, copies);
    return done ? Py_NewRef(object) : NULL;
}

// A body of a batch may have got its object since, and keeps it.
static void adopt_new_objects(const py_roster *now, py_roster *restored) {
    for (size_t i = 0; i < restored->count && i < now->count; i++) {
        if (!restored->items[i].body && restored->items[i].serial == now->items[i].serial) {
            restored->items[i].body = (py_body *)Py_XNewRef(now->items[i].body);
        }
    }
}

// A body's object keeps its owner for after its removal, so that goes back too. The owners that it
// had are left in `former`, since releasing one may run Python code.
static void restore_owners(const py_roster *restored, py_roster *former) {
    for (size_t i = 0; i < restored->count; i++) {
        const py_member *member = &restored->items[i];
        if (member->body && member->body->owner != member->owner) {
            former->items[former->count++].owner = member->body->owner;
            member->body->owner = Py_XNewRef(member->owner);
        }
    }
}

METHOD(World, restore) {
    if (!check_snapshot(&a->snapshot)) {
        return NULL;
    }
    const py_snapshot *saved = (py_snapshot *)a->snapshot.value;
    py_roster copies[2] = {0}, former = {0};
    bool done = py_roster_reserve(&former, saved->members.count + saved->departed.count) &&
                copy_roster(&saved->members, &copies[0]) &&
                copy_roster(&saved->departed, &copies[1]) &&
                (carom_world_restore(self->world, saved->snapshot) || py_raise());
    if (done) {
        adopt_new_objects(&self->members, &copies[0]);
        restore_owners(&copies[0], &former);
        restore_owners(&copies[1], &former);
        self->restores++;
    }
    settle_copies(done, &self->members, &self->departed, copies);
    py_roster_clear(&former);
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
