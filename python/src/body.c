// A Body: its owner and shape, its removal, and edits to its tiles or pixels.
#include "world.h"

METHOD(Body, remove) {
    if (!py_member_of(self)) {
        Py_RETURN_FALSE;
    }
    return py_remove_bodies(self->world, &self->handle, 1) ? Py_NewRef(Py_True) : NULL;
}

static const carom_shape *read_frame(py_body *body, py_arg *shape_arg, const py_arg *anchor_arg,
                                     carom_anchor *anchor) {
    const carom_shape *shape = py_to_shape(shape_arg);
    return shape && py_to_anchor(anchor_arg, anchor) && py_check_body(body) ? shape : NULL;
}

METHOD(Body, try_shape) {
    carom_anchor anchor = CAROM_MID_BOTTOM;
    const carom_shape *shape = read_frame(self, &a->shape, &a->anchor, &anchor);
    return shape ? py_answer(carom_body_try_shape(self->world->world, self->handle, *shape, anchor))
                 : NULL;
}

METHOD(Body, set_frame) {
    carom_anchor anchor = CAROM_CENTER;
    const carom_shape *shape = read_frame(self, &a->frame, &a->anchor, &anchor);
    return shape
               ? py_none_if(carom_body_set_frame(self->world->world, self->handle, *shape, anchor))
               : NULL;
}

METHOD(Body, set_tile) {
    carom_cell cell = {0};
    carom_tile tile;
    return py_to_cell(&a->cell, &cell) && py_to_tile(&a->tile, &tile) && py_check_body(self)
               ? py_none_if(carom_body_set_tile(self->world->world, self->handle, cell, tile))
               : NULL;
}

METHOD(Body, carve) {
    const carom_shape *brush = py_to_shape(&a->brush);
    return brush && py_check_body(self)
               ? py_mask_edit(carom_body_carve(self->world->world, self->handle, *brush))
               : NULL;
}

METHOD(Body, fill) {
    const carom_shape *brush = py_to_shape(&a->brush);
    return brush && py_check_body(self)
               ? py_mask_edit(carom_body_fill(self->world->world, self->handle, *brush))
               : NULL;
}

METHOD(Body, keep_trail) {
    bool keep = true;
    return py_to_flag(&a->keep, &keep) && py_check_body(self)
               ? py_none_if(carom_body_keep_trail(self->world->world, self->handle, keep))
               : NULL;
}

RECORD(Trail, char, {"points", py_box_first}, {"hits", py_box_second});

static PyObject *body_trail(PyObject *object, void *closure) {
    py_body *self = (py_body *)object;
    if (!py_check_body(self)) {
        return NULL;
    }
    carom_trail trail = carom_body_trail(self->world->world, self->handle);
    return py_record_new(&py_Trail_record, "",
                         PY_LIST_OF(py_box_vec, NULL, trail.points, trail.point_count),
                         PY_LIST_OF(py_box_hit, self->world, trail.hits, trail.hit_count));
}

static PyObject *body_pace(PyObject *object, void *closure) {
    py_body *self = (py_body *)object;
    return py_check_body(self) ? py_vec(carom_body_pace(self->world->world, self->handle)) : NULL;
}

static int body_set_pace(PyObject *object, PyObject *value, void *closure) {
    py_body *self = (py_body *)object;
    py_arg arg;
    carom_vec pace = {0};
    bool done = py_assigned(value, "pace", &arg) && py_to_vec(&arg, &pace) && py_check_body(self) &&
                (carom_body_set_pace(self->world->world, self->handle, pace) || py_raise());
    return done ? 0 : -1;
}

static PyObject *body_shape(PyObject *self, void *closure) {
    carom_shape shape;
    return py_shape_of_placed(self, &shape) ? py_box_shape(NULL, &shape) : NULL;
}

static int body_set_shape(PyObject *object, PyObject *value, void *closure) {
    py_body *self = (py_body *)object;
    py_arg arg;
    const carom_shape *shape = py_assigned(value, "shape", &arg) ? py_to_shape(&arg) : NULL;
    bool done = shape && py_check_body(self) &&
                (carom_body_set_shape(self->world->world, self->handle, *shape) || py_raise());
    Py_XDECREF(arg.kept);
    return done ? 0 : -1;
}

static PyObject *body_owner(PyObject *object, void *closure) {
    py_body *self = (py_body *)object;
    const py_member *member = py_member_of(self);
    PyObject *owner = member ? member->owner : self->owner;
    return Py_NewRef(owner ? owner : Py_None);
}

static int body_set_owner(PyObject *object, PyObject *value, void *closure) {
    py_body *self = (py_body *)object;
    py_arg arg;
    if (!py_assigned(value, "owner", &arg) || !py_check_body(self)) {
        return -1;
    }
    py_member *member = py_member_of(self);
    PyObject *old[] = {member->owner, self->owner};
    member->owner = Py_NewRef(value);
    self->owner = Py_NewRef(value);
    Py_XDECREF(old[0]);
    Py_XDECREF(old[1]);
    return 0;
}

static PyObject *body_world(PyObject *self, void *closure) {
    PyObject *world = (PyObject *)((py_body *)self)->world;
    return Py_NewRef(world ? world : Py_None);
}

static PyObject *body_exists(PyObject *self, void *closure) {
    return PyBool_FromLong(py_member_of((py_body *)self) != NULL);
}

static PyObject *body_repr(PyObject *object) {
    py_body *self = (py_body *)object;
    const char *name = Py_TYPE(object)->tp_name;
    if (!py_member_of(self)) {
        return PyUnicode_FromFormat("<%s, removed>", name);
    }
    PyObject *shape = body_shape(object, NULL);
    PyObject *text = shape ? PyUnicode_FromFormat("<%s of %R>", name, shape) : NULL;
    Py_XDECREF(shape);
    return text;
}

// A body of a batch can get a second object, if it is removed and then restored.
static PyObject *body_compare(PyObject *left, PyObject *right, int op) {
    if ((op != Py_EQ && op != Py_NE) || !py_is_body(right)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    const py_body *p = (py_body *)left, *q = (py_body *)right;
    return PyBool_FromLong((p->world == q->world && p->serial == q->serial) == (op == Py_EQ));
}

// Not by address, so that a set of bodies has the same order in every run.
static Py_hash_t body_hash(PyObject *self) {
    return (Py_hash_t)(((py_body *)self)->serial & INT32_MAX);
}

static int body_traverse(PyObject *object, visitproc visit, void *arg) {
    py_body *self = (py_body *)object;
    Py_VISIT(self->world);
    Py_VISIT(self->owner);
    Py_VISIT(self->level);
    return 0;
}

static int body_clear(PyObject *object) {
    py_body *self = (py_body *)object;
    Py_CLEAR(self->world);
    Py_CLEAR(self->owner);
    Py_CLEAR(self->level);
    return 0;
}

PyTypeObject py_body_type = {
    CLASS(Body, py_body),
    .tp_flags = Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_BASETYPE,
    .tp_traverse = body_traverse,
    .tp_clear = body_clear,
    .tp_dealloc = py_dealloc_by_clear,
    .tp_repr = body_repr,
    .tp_richcompare = body_compare,
    .tp_hash = body_hash,
    .tp_weaklistoffset = offsetof(py_body, weak_references),
    .tp_getset = (PyGetSetDef[]){{"shape", body_shape, body_set_shape},
                                 {"owner", body_owner, body_set_owner},
                                 {"pace", body_pace, body_set_pace},
                                 {"trail", body_trail},
                                 {"world", body_world},
                                 {"exists", body_exists},
                                 {0}},
};
