// The World: making one, adding to it, and stepping it.
#include "world.h"

METHOD(World, new) {
    carom_world_def def = {0};
    py_world *world = py_to_simd(&a->simd, &def.simd) ? (py_world *)self->tp_alloc(self, 0) : NULL;
    if (!world) {
        return NULL;
    }
    world->world = carom_world_new(&def);
    if (!(world->world || py_raise()) || !py_start_layers(world)) {
        Py_CLEAR(world);
    }
    return (PyObject *)world;
}

bool py_to_world(const py_arg *arg, py_world **world) {
    *world = (py_world *)arg->value;
    return Py_IS_TYPE(arg->value, &py_world_type) || py_wrong_type(arg, "a World");
}

static PyObject *add_body(py_world *self, py_arg *shape_arg, py_keywords *keywords,
                          bool character) {
    py_options options;
    const carom_shape *shape = py_to_shape(shape_arg);
    if (!shape || !py_to_options(self, keywords, character, &options) ||
        !py_roster_reserve(&self->members, 1)) {
        return NULL;
    }
    carom_body handle = character ? carom_world_add_character(self->world, *shape, &options.body,
                                                              &options.character)
                                  : carom_world_add(self->world, *shape, &options.body);
    return handle ? py_body_of_member(self, py_enroll(self, handle, 0, options.owner)) : py_raise();
}

static PyObject *add_one(py_world *self, py_arg *shape, py_keywords *keywords, bool character) {
    py_begin_naming(self);
    PyObject *body = add_body(self, shape, keywords, character);
    return py_end_naming(self, body != NULL) ? body : NULL;
}

METHOD(World, add) {
    return add_one(self, &a->shape, &a->options, false);
}

METHOD(World, add_character) {
    return add_one(self, &a->shape, &a->options, true);
}

static size_t fill_bodies(void *world, const void *context, void *items, size_t capacity) {
    return carom_world_bodies(py_c_world(world), items, capacity);
}

METHOD(World, bodies) {
    return py_list_answers(self, fill_bodies, NULL, py_box_body, sizeof(carom_body));
}

static PyObject *box_body_pair(void *world, const void *value) {
    const carom_pair *pair = value;
    return py_pair(py_box_body(world, &pair->a), py_box_body(world, &pair->b));
}

METHOD(World, pairs) {
    carom_pairs pairs = carom_world_pairs(self->world);
    return pairs.status ? py_raise() : PY_LIST_OF(box_body_pair, self, pairs.items, pairs.count);
}

METHOD(World, prepare) {
    return py_none_if(carom_world_prepare(self->world));
}

RECORD(StepHit, carom_step_hit, {"a", py_box_first}, {"b", py_box_second},
       FIELD(carom_step_hit, time, number), FIELD(carom_step_hit, point, vec),
       FIELD(carom_step_hit, normal, vec), FIELD(carom_step_hit, speed, number),
       FIELD(carom_step_hit, inside, flag), FIELD(carom_step_hit, cell, cell),
       FIELD(carom_step_hit, part, int32));

static PyObject *box_step_hit(void *world, const void *value) {
    const carom_step_hit *hit = value;
    return py_record_new(&py_StepHit_record, hit, py_box_body(world, &hit->a),
                         py_box_body(world, &hit->b));
}

METHOD(World, step) {
    double seconds = 0;
    if (!py_to_number(&a->dt, &seconds)) {
        return NULL;
    }
    carom_step step = carom_world_step(self->world, seconds);
    if (step.status) {
        return py_raise_as("seconds", "dt");
    }
    a->dt.kept = self->waiting; // released once the hits have been read
    self->waiting = PY_LIST_OF(py_box_body, self, step.waiting, step.waiting_count);
    return self->waiting ? PY_LIST_OF(box_step_hit, self, step.hits, step.hit_count) : NULL;
}

METHOD(World, is_at_rest) {
    return py_answer(carom_world_is_at_rest(self->world));
}

static PyObject *world_waiting(PyObject *self, void *closure) {
    PyObject *waiting = ((py_world *)self)->waiting;
    return waiting ? Py_NewRef(waiting) : PyList_New(0);
}

static PyObject *world_dropped(PyObject *self, void *closure) {
    return PyLong_FromUnsignedLongLong(((py_world *)self)->dropped_events);
}

static int world_traverse(PyObject *object, visitproc visit, void *arg) {
    py_world *self = (py_world *)object;
    Py_VISIT(self->waiting);
    int stop = py_roster_traverse(&self->members, visit, arg);
    return stop ? stop : py_roster_traverse(&self->departed, visit, arg);
}

static int world_clear(PyObject *object) {
    py_world *self = (py_world *)object;
    carom_world_free(self->world);
    self->world = NULL;
    py_roster_clear(&self->members);
    py_roster_clear(&self->departed);
    Py_CLEAR(self->waiting);
    Py_CLEAR(self->layers);
    return 0;
}

PyTypeObject py_world_type = {
    CLASS(World, py_world),
    CONSTRUCTOR(World),
    .tp_flags = Py_TPFLAGS_HAVE_GC,
    .tp_traverse = world_traverse,
    .tp_clear = world_clear,
    .tp_dealloc = py_dealloc_by_clear,
    .tp_weaklistoffset = offsetof(py_world, weak_references),
    .tp_getset = (PyGetSetDef[]){{"waiting", world_waiting}, {"dropped", world_dropped}, {0}},
};
