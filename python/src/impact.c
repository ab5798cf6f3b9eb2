// Motions, the time of impact, and the watcher.
//
// A path runs Python code inside a call of Carom's, so these work on private copies of the shapes.
#include "world.h"

static PyObject *box_motion_pivot(void *context, const void *value) {
    const carom_motion *motion = value;
    return motion->pivot_set ? py_vec(motion->pivot) : Py_NewRef(Py_None);
}

static const py_field motion_fields[] = {FIELD(carom_motion, velocity, vec),
                                         FIELD(carom_motion, acceleration, vec),
                                         FIELD(carom_motion, spin, number),
                                         {"pivot", box_motion_pivot},
                                         {"path", py_box_first},
                                         {0}};

py_record_type py_Motion_record = {.type = {CLASS(Motion, py_record), CONSTRUCTOR(Motion)},
                                   .fields = motion_fields,
                                   .size = sizeof(carom_motion)};

// After an exception it answers NaN, which ends the search; py_raise then leaves that exception.
static carom_pose follow_path(double seconds, void *function) {
    PyObject *answer = PyErr_Occurred() ? NULL : PyObject_CallFunction(function, "d", seconds);
    carom_pose pose = {0};
    py_arg position = {answer, "what path returns"}, angle = {NULL, "the angle that path returns"};
    if (answer && PyTuple_Check(answer) && PyTuple_GET_SIZE(answer) == 2 &&
        PySequence_Check(PyTuple_GET_ITEM(answer, 0))) {
        position.value = PyTuple_GET_ITEM(answer, 0);
        angle.value = PyTuple_GET_ITEM(answer, 1);
    }
    if (!answer || !py_to_vec(&position, &pose.position) || !py_to_number(&angle, &pose.angle)) {
        pose = (carom_pose){{NAN, NAN}, NAN};
    }
    Py_XDECREF(answer);
    return pose;
}

METHOD(Motion, new) {
    PyObject *path = a->path.value;
    carom_motion motion = {.pivot_set = a->pivot.value != NULL,
                           .path = {.at = path ? follow_path : NULL, .user = path}};
    if (!py_to_vec(&a->velocity, &motion.velocity) ||
        !py_to_vec(&a->acceleration, &motion.acceleration) ||
        !py_to_number(&a->spin, &motion.spin) || !py_to_vec(&a->pivot, &motion.pivot) ||
        !py_to_number(&a->start, &motion.path.start) ||
        !py_to_number(&a->max_speed, &motion.path.max_speed) ||
        !py_to_number(&a->max_spin, &motion.path.max_spin) ||
        (path && !PyCallable_Check(path) && !py_wrong_type(&a->path, "callable"))) {
        return NULL;
    }
    return py_record_new(&py_Motion_record, &motion, Py_XNewRef(path), NULL);
}

static bool read_motion(const py_arg *arg, const carom_motion **motion) {
    *motion = NULL;
    if (!arg->value || arg->value == Py_None) {
        return true;
    }
    if (!Py_IS_TYPE(arg->value, &py_Motion_record.type)) {
        return py_wrong_type(arg, "a Motion or None");
    }
    *motion = (const carom_motion *)((py_record *)arg->value)->data;
    return true;
}

METHOD(Shape, after) {
    const carom_motion *motion;
    double seconds = 0;
    if (!read_motion(&a->motion, &motion) || !py_to_number(&a->seconds, &seconds)) {
        return NULL;
    }
    carom_shape before = self->shape;
    carom_shape_retain(before);
    carom_shape after = carom_shape_after(before, motion, seconds);
    if (!after.kind || PyErr_Occurred()) {
        carom_shape_release(before);
        return py_raise();
    }
    return py_shape_new(Py_TYPE(self), after);
}

RECORD(Impact, carom_impact, FIELD(carom_impact, time, number), FIELD(carom_impact, point, vec),
       FIELD(carom_impact, normal, vec), FIELD(carom_impact, inside, flag),
       FIELD(carom_impact, undecided, flag), FIELD(carom_impact, cell, cell),
       FIELD(carom_impact, part, int32));

static PyObject *py_box_impact(void *context, const void *value) {
    const carom_impact *impact = value;
    if (impact->status || PyErr_Occurred()) {
        return py_raise();
    }
    return impact->hit || impact->undecided ? py_record_new(&py_Impact_record, impact, NULL, NULL)
                                            : Py_NewRef(Py_None);
}

typedef struct moving_shape {
    const carom_shape *shape;
    const carom_motion *motion;
} moving_shape;

static bool read_moving_shape(py_arg *shape, const py_arg *motion, moving_shape *moving) {
    moving->shape = py_to_other_shape(shape);
    return moving->shape && read_motion(motion, &moving->motion);
}

FUNCTION(time_of_impact) {
    moving_shape p, q;
    double duration = 0;
    if (!read_moving_shape(&a->a, &a->a_motion, &p) ||
        !read_moving_shape(&a->b, &a->b_motion, &q) || !py_to_number(&a->duration, &duration)) {
        return NULL;
    }
    carom_impact impact = carom_time_of_impact(*p.shape, p.motion, *q.shape, q.motion, duration);
    return py_box_impact(NULL, &impact);
}

// Its shapes are read from the two objects, which keep their data alive.
RECORD(Correction, carom_correction, FIELD(carom_correction, impact, impact), {"a", py_box_first},
       {"b", py_box_second}, FIELD(carom_correction, a_velocity, vec),
       FIELD(carom_correction, b_velocity, vec));

typedef struct py_watcher {
    PyObject_HEAD carom_watcher watcher;
    PyObject *motions; // a tuple of those that it remembers, whose paths it will call
} py_watcher;

METHOD(Watcher, new) {
    return self->tp_alloc(self, 0);
}

METHOD(Watcher, watch) {
    moving_shape p, q;
    double elapsed = 0;
    if (!read_moving_shape(&a->a, &a->a_motion, &p) ||
        !read_moving_shape(&a->b, &a->b_motion, &q) || !py_to_number(&a->elapsed, &elapsed)) {
        return NULL;
    }
    PyObject *motions =
        py_keep(&a->a_motion, PyTuple_Pack(2, p.motion ? a->a_motion.value : Py_None,
                                           q.motion ? a->b_motion.value : Py_None));
    if (!motions) {
        return NULL;
    }
    // On a copy, in case a path uses this watcher.
    carom_watcher watcher = self->watcher;
    a->elapsed.kept = Py_XNewRef(self->motions);
    carom_correction fix = carom_watch(&watcher, *p.shape, p.motion, *q.shape, q.motion, elapsed);
    if (fix.impact.status || PyErr_Occurred()) {
        return py_raise();
    }
    self->watcher = watcher;
    Py_XSETREF(self->motions, Py_NewRef(motions));
    if (!fix.impact.hit && !fix.impact.undecided) {
        Py_RETURN_NONE;
    }
    return py_record_new(&py_Correction_record, &fix, py_box_shape(NULL, &fix.a),
                         py_box_shape(NULL, &fix.b));
}

static PyObject *watcher_distance(PyObject *self, void *closure) {
    return PyFloat_FromDouble(((py_watcher *)self)->watcher.distance);
}

static PyObject *watcher_closing(PyObject *self, void *closure) {
    return PyBool_FromLong(((py_watcher *)self)->watcher.closing);
}

static int watcher_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((py_watcher *)self)->motions);
    return 0;
}

static int watcher_clear(PyObject *self) {
    ((py_watcher *)self)->watcher = (carom_watcher){0};
    Py_CLEAR(((py_watcher *)self)->motions);
    return 0;
}

PyTypeObject py_watcher_type = {
    CLASS(Watcher, py_watcher),
    CONSTRUCTOR(Watcher),
    .tp_flags = Py_TPFLAGS_HAVE_GC,
    .tp_traverse = watcher_traverse,
    .tp_clear = watcher_clear,
    .tp_dealloc = py_dealloc_by_clear,
    .tp_getset = (PyGetSetDef[]){{"distance", watcher_distance}, {"closing", watcher_closing}, {0}},
};
