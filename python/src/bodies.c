// Bodies: a batch that is added, read, changed and removed in bulk.
#include "array.h"
#include "batch.h"

static bool check_length(const char *name, Py_ssize_t length, size_t count) {
    return (size_t)length == count ||
           PyErr_Format(PyExc_ValueError, "%s must have an entry for each of %zu bodies, not %zd",
                        name, count, length);
}

static carom_shape *read_many_shapes(py_World_add_many_args *a, size_t *count) {
    if (!a->centers.value) {
        return py_to_shapes(&a->shapes, count);
    }
    const carom_shape *shape = py_to_other_shape(&a->shapes);
    py_vecs *centers = shape ? py_to_vecs(&a->centers) : NULL;
    *count = centers ? (size_t)Py_SIZE(centers) : 0;
    carom_shape *shapes = centers ? py_scratch(&a->shapes, *count, sizeof *shapes) : NULL;
    for (size_t i = 0; shapes && i < *count; i++) {
        shapes[i] = carom_shape_placed(*shape, CAROM_CENTER, centers->items[i]);
        if (!shapes[i].kind) {
            PyErr_Format(PyExc_ValueError, "centers[%zu]: %s", i, carom_last_error().message);
            py_raise();
            return NULL;
        }
    }
    return shapes;
}

static py_vecs *read_velocities(py_arg *arg, size_t count) {
    py_vecs *velocities = py_to_vecs(arg);
    if (!velocities || !check_length(arg->name, Py_SIZE(velocities), count)) {
        return NULL;
    }
    // Checked before any body is added, since taking one out again would not undo its events.
    for (size_t i = 0; i < count; i++) {
        carom_vec each = velocities->items[i];
        if (!(fabs(each.x) <= CAROM_MAX_NUMBER && fabs(each.y) <= CAROM_MAX_NUMBER)) {
            PyErr_Format(PyExc_ValueError, "%s[%zu] must be within +-2^24", arg->name, i);
            return NULL;
        }
    }
    return velocities;
}

static py_bodies *read_batch(py_world *world, py_arg *into) {
    if (!into->value) {
        return (py_bodies *)py_keep(into, (PyObject *)py_bodies_new(world));
    }
    if (!Py_IS_TYPE(into->value, &py_bodies_type)) {
        py_wrong_type(into, "Bodies");
    } else if (((py_bodies *)into->value)->world != world) {
        PyErr_Format(PyExc_ValueError, "into holds bodies of another world");
    }
    return PyErr_Occurred() ? NULL : (py_bodies *)into->value;
}

static PyObject *add_batch(py_world *self, py_World_add_many_args *a) {
    size_t count;
    py_options options;
    carom_shape *shapes = read_many_shapes(a, &count);
    py_vecs *velocities =
        shapes && a->velocities.value ? read_velocities(&a->velocities, count) : 0;
    if (PyErr_Occurred() || !py_to_options(self, &a->options, false, &options)) {
        return NULL;
    }
    py_bodies *batch = read_batch(self, &a->into);
    if (!batch || !py_bodies_reserve(batch, count)) {
        return NULL;
    }
    carom_body *handles = batch->handles + batch->count;
    if (!carom_world_add_many(self->world, shapes, count, &options.body, NULL, handles)) {
        return py_raise();
    }
    if (velocities &&
        !carom_bodies_set_velocities(self->world, handles, count, velocities->items)) {
        carom_bodies_remove(self->world, handles, count);
        return py_raise();
    }
    for (size_t i = 0; i < count; i++) {
        py_bodies_enroll(batch, handles[i], options.owner);
    }
    return Py_NewRef(batch);
}

METHOD(World, add_many) {
    py_begin_naming(self);
    PyObject *batch = add_batch(self, a);
    return py_end_naming(self, batch != NULL) ? batch : NULL;
}

METHOD(Bodies, set_shapes) {
    size_t count;
    carom_shape *shapes = py_to_shapes(&a->shapes, &count);
    return shapes && py_bodies_refresh(self) &&
                   check_length("shapes", (Py_ssize_t)count, self->count)
               ? py_none_if(
                     carom_bodies_set_shapes(self->world->world, self->handles, count, shapes))
               : NULL;
}

// A byte for each entry. An array of booleans is that already, and needs no object for each.
static PyObject *read_flags(py_arg *arg) {
    const Py_buffer *view = py_to_view(arg, arg->value);
    if (view && view->itemsize == 1 && view->ndim == 1) {
        return py_keep(arg, PyBytes_FromObject(arg->value));
    }
    PyObject *items = py_keep(arg, py_to_tuple(arg, "an iterable of booleans"));
    PyObject *bytes =
        items ? py_keep(arg, PyBytes_FromStringAndSize(NULL, PyTuple_GET_SIZE(items))) : NULL;
    for (Py_ssize_t i = 0; bytes && i < PyTuple_GET_SIZE(items); i++) {
        py_arg item = {PyTuple_GET_ITEM(items, i), "each of where"};
        bool truth = false;
        // A list of bodies would otherwise pass as all true.
        if (!(py_is_body(item.value) ? py_wrong_type(&item, "a boolean")
                                     : py_to_flag(&item, &truth))) {
            return NULL;
        }
        PyBytes_AS_STRING(bytes)[i] = (char)truth;
    }
    return bytes;
}

METHOD(Bodies, remove) {
    PyObject *flags = a->where.value ? read_flags(&a->where) : NULL;
    if (PyErr_Occurred() || !py_bodies_refresh(self) ||
        (flags && !check_length("where", PyBytes_GET_SIZE(flags), self->count))) {
        return NULL;
    }
    carom_body *chosen = py_scratch(&a->where, self->count, sizeof *chosen);
    size_t count = 0;
    for (size_t i = 0; chosen && i < self->count; i++) {
        chosen[count] = self->handles[i];
        count += !flags || PyBytes_AS_STRING(flags)[i];
    }
    return chosen && py_remove_bodies(self->world, chosen, count) ? PyLong_FromSize_t(count) : NULL;
}

// An anchor, or else what a pair of calls reads and writes.
typedef struct batch_column {
    const char *name;
    carom_anchor anchor;
    bool (*get)(const carom_world *, const carom_body *, size_t, carom_vec *);
    bool (*set)(carom_world *, const carom_body *, size_t, const carom_vec *);
} batch_column;

static PyObject *get_column(PyObject *object, void *closure) {
    const batch_column *column = closure;
    py_bodies *self = (py_bodies *)object;
    py_vecs *vecs = py_bodies_refresh(self) ? py_vecs_new(self->count) : NULL;
    carom_world *world = self->world->world;
    if (vecs && !(column->get ? column->get(world, self->handles, self->count, vecs->items)
                              : carom_bodies_anchors(world, self->handles, self->count,
                                                     column->anchor, vecs->items))) {
        Py_DECREF(vecs);
        return py_raise();
    }
    return (PyObject *)vecs;
}

static int set_column(PyObject *object, PyObject *value, void *closure) {
    const batch_column *column = closure;
    py_bodies *self = (py_bodies *)object;
    py_arg arg;
    py_vecs *vecs = py_assigned(value, column->name, &arg) ? py_to_vecs(&arg) : NULL;
    carom_world *world = self->world->world;
    bool done = vecs && py_bodies_refresh(self) &&
                check_length(arg.name, Py_SIZE(vecs), self->count) &&
                ((column->set ? column->set(world, self->handles, self->count, vecs->items)
                              : carom_bodies_set_anchors(world, self->handles, self->count,
                                                         column->anchor, vecs->items)) ||
                 py_raise());
    Py_XDECREF(arg.kept);
    return done ? 0 : -1;
}

static Py_ssize_t batch_length(PyObject *self) {
    return py_bodies_refresh((py_bodies *)self) ? (Py_ssize_t)((py_bodies *)self)->count : -1;
}

static PyObject *batch_repr(PyObject *self) {
    Py_ssize_t length = batch_length(self);
    return length < 0 ? NULL : PyUnicode_FromFormat("<carom.Bodies of %zd>", length);
}

static PyObject *batch_item(PyObject *object, Py_ssize_t index) {
    py_bodies *self = (py_bodies *)object;
    if (!py_bodies_refresh(self)) {
        return NULL;
    }
    return index >= 0 && (size_t)index < self->count
               ? py_box_body(self->world, &self->handles[index])
               : PyErr_Format(PyExc_IndexError, "index out of range");
}

// Over a list of its own, so that removing bodies in a loop skips none.
static PyObject *batch_iterate(PyObject *object) {
    py_bodies *self = (py_bodies *)object;
    PyObject *list = py_bodies_refresh(self)
                         ? PY_LIST_OF(py_box_body, self->world, self->handles, self->count)
                         : 0;
    PyObject *iterator = list ? PyObject_GetIter(list) : NULL;
    Py_XDECREF(list);
    return iterator;
}

static int batch_contains(PyObject *object, PyObject *item) {
    py_bodies *self = (py_bodies *)object;
    bool near = py_is_body(item) && ((py_body *)item)->world == self->world;
    const py_member *member = near ? py_member_of((py_body *)item) : NULL;
    return member && member->batch == self->id;
}

// Any cycle passes through the world, which breaks it.
static int batch_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((py_bodies *)self)->world);
    return 0;
}

static void batch_dealloc(PyObject *object) {
    py_bodies *self = (py_bodies *)object;
    PyObject_GC_UnTrack(self);
    PyMem_Free(self->handles);
    PyMem_Free(self->serials);
    Py_DECREF(self->world);
    PyObject_GC_Del(self);
}

// clang-format off
#define COLUMN(name, ...) {name, get_column, set_column, NULL, &(batch_column){name, __VA_ARGS__}}
// clang-format on

PyTypeObject py_bodies_type = {
    CLASS(Bodies, py_bodies),
    .tp_flags = Py_TPFLAGS_HAVE_GC,
    .tp_traverse = batch_traverse,
    .tp_dealloc = batch_dealloc,
    .tp_repr = batch_repr,
    .tp_iter = batch_iterate,
    .tp_as_sequence = &(PySequenceMethods){.sq_length = batch_length,
                                           .sq_item = batch_item,
                                           .sq_contains = batch_contains},
    .tp_getset = (PyGetSetDef[]){COLUMN("topleft", CAROM_TOP_LEFT),
                                 COLUMN("midtop", CAROM_MID_TOP),
                                 COLUMN("topright", CAROM_TOP_RIGHT),
                                 COLUMN("midleft", CAROM_MID_LEFT),
                                 COLUMN("center", CAROM_CENTER),
                                 COLUMN("midright", CAROM_MID_RIGHT),
                                 COLUMN("bottomleft", CAROM_BOTTOM_LEFT),
                                 COLUMN("midbottom", CAROM_MID_BOTTOM),
                                 COLUMN("bottomright", CAROM_BOTTOM_RIGHT),
                                 COLUMN("velocity", .get = carom_bodies_velocities,
                                        .set = carom_bodies_set_velocities),
                                 COLUMN("acceleration", .get = carom_bodies_accelerations,
                                        .set = carom_bodies_set_accelerations),
                                 {0}},
};
