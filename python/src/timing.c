// Absolute motion, and the clock of fixed ticks.
#include "world.h"

RECORD(PaceHit, char, {"body", py_box_first}, {"hit", py_box_second});

static PyObject *box_pace_hit(void *world, const void *value) {
    const carom_pace_hit *hit = value;
    return py_record_new(&py_PaceHit_record, "", py_box_body(world, &hit->body),
                         py_box_hit(world, &hit->hit));
}

METHOD(World, pace) {
    double seconds = 0;
    if (!py_to_number(&a->seconds, &seconds)) {
        return NULL;
    }
    carom_pace pace = carom_world_pace(self->world, seconds);
    return pace.status ? py_raise() : PY_LIST_OF(box_pace_hit, self, pace.hits, pace.hit_count);
}

// A Pacer and a Clock are each a C struct whose fields are attributes. Carom checks them on use.
typedef struct py_pacer {
    PyObject_HEAD carom_pacer pacer;
    double seconds; // not yet spent on pixels
} py_pacer;

typedef struct py_clock {
    PyObject_HEAD carom_clock clock;
} py_clock;

static PyObject *get_timing_field(PyObject *self, void *closure) {
    const py_field *field = closure;
    return field->box(NULL, (char *)self + field->offset);
}

// To C a tick or a count of zero would mean the default.
static bool read_timing_field(const py_field *field, const py_arg *arg, PyObject *self) {
    void *target = (char *)self + field->offset;
    carom_vec vec = {0};
    long long whole = 0;
    if (field->box == py_box_vec) {
        return py_to_vec(arg, &vec) && memcpy(target, &vec, sizeof vec);
    }
    if (field->box == py_box_uint32) {
        return py_to_whole(arg, 1, UINT32_MAX, &whole) && (*(uint32_t *)target = (uint32_t)whole);
    }
    bool is_tick = field->offset == offsetof(py_clock, clock.tick);
    if (py_to_number(arg, &vec.x) && (vec.x < 0 || (is_tick && vec.x == 0))) {
        PyErr_Format(PyExc_ValueError, "%s must be %s, not %R", arg->name,
                     is_tick ? "over 0" : "0 or more", arg->value);
    }
    return !PyErr_Occurred() && memcpy(target, &vec.x, sizeof vec.x);
}

static int set_timing_field(PyObject *self, PyObject *value, void *closure) {
    const py_field *field = closure;
    py_arg arg;
    return py_assigned(value, field->name, &arg) && read_timing_field(field, &arg, self) ? 0 : -1;
}

// clang-format off
#define TIMING_FIELD(name, type, member, box, setter) \
    {name, get_timing_field, setter, NULL, &(py_field){name, py_box_##box, offsetof(type, member)}}
// clang-format on

// Sets the attribute of each argument that was given.
static PyObject *with_attributes(PyObject *made, const py_arg *const *args, size_t count) {
    for (size_t i = 0; made && i < count; i++) {
        if (args[i]->value && PyObject_SetAttrString(made, args[i]->name, args[i]->value) < 0) {
            Py_CLEAR(made);
        }
    }
    return made;
}

METHOD(Pacer, new) {
    return with_attributes(self->tp_alloc(self, 0), (const py_arg *[]){&a->speed}, 1);
}

METHOD(Pacer, advance) {
    double seconds = 0;
    if (!py_to_number(&a->seconds, &seconds)) {
        return NULL;
    }
    self->seconds = seconds;
    return Py_NewRef(self);
}

static PyObject *pacer_next(PyObject *object) {
    py_pacer *self = (py_pacer *)object;
    carom_cell step = carom_pacer_advance(&self->pacer, &self->seconds);
    if (step.x || step.y) {
        return py_box_cell(NULL, &step);
    }
    return carom_last_error().status ? py_raise() : NULL;
}

PyTypeObject py_pacer_type = {
    CLASS(Pacer, py_pacer),
    CONSTRUCTOR(Pacer),
    .tp_iter = PyObject_SelfIter,
    .tp_iternext = pacer_next,
    .tp_getset =
        (PyGetSetDef[]){TIMING_FIELD("speed", py_pacer, pacer.speed, vec, set_timing_field),
                        TIMING_FIELD("fraction", py_pacer, pacer.fraction, vec, set_timing_field),
                        {0}},
};

METHOD(Clock, new) {
    py_clock *made = (py_clock *)self->tp_alloc(self, 0);
    if (made) {
        made->clock = (carom_clock){.tick = 1.0 / 60, .scale = CAROM_SET(1), .max_ticks = 8};
    }
    return with_attributes((PyObject *)made, (const py_arg *[]){&a->tick, &a->scale, &a->max_ticks},
                           3);
}

RECORD(Ticks, carom_ticks, FIELD(carom_ticks, count, uint32), FIELD(carom_ticks, seconds, number),
       FIELD(carom_ticks, blend, number), FIELD(carom_ticks, dropped, number));

METHOD(Clock, advance) {
    double seconds = 0;
    if (!py_to_number(&a->seconds, &seconds)) {
        return NULL;
    }
    carom_ticks ticks = carom_clock_advance(&self->clock, seconds);
    return ticks.status ? py_raise() : py_record_new(&py_Ticks_record, &ticks, NULL, NULL);
}

PyTypeObject py_clock_type = {
    CLASS(Clock, py_clock),
    CONSTRUCTOR(Clock),
    .tp_getset =
        (PyGetSetDef[]){
            TIMING_FIELD("tick", py_clock, clock.tick, number, set_timing_field),
            TIMING_FIELD("scale", py_clock, clock.scale.value, number, set_timing_field),
            TIMING_FIELD("max_ticks", py_clock, clock.max_ticks, uint32, set_timing_field),
            TIMING_FIELD("blend", py_clock, clock.blend, number, NULL),
            {0}},
};
