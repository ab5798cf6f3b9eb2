// Moving and pushing bodies, and the Move that tells what happened.
#include "world.h"

// Most moves are never looked at, so this is one block, and its lists are made on demand.
typedef struct py_move {
    PyObject_VAR_HEAD carom_move move; // its lists point into `data`
    PyObject **obstacles;              // one for each hit; in `data` too
    double data[];
} py_move;

PyObject *py_move_new(const carom_move *move, py_boxer *box, void *context) {
    if (move->status) {
        return py_raise();
    }
    size_t hit_bytes = move->hit_count * sizeof(carom_hit);
    size_t path_bytes = move->path_count * sizeof(carom_vec);
    size_t words = (hit_bytes + path_bytes) / sizeof(double) + move->hit_count;
    int collecting = PyGC_Disable();
    py_move *self = PyObject_GC_NewVar(py_move, &py_move_type, (Py_ssize_t)words);
    if (!self) {
        return py_resume(collecting, NULL);
    }
    carom_hit *hits = (carom_hit *)self->data;
    carom_vec *path = (carom_vec *)(hits + move->hit_count);
    self->obstacles = (PyObject **)(path + move->path_count);
    self->move = *move;
    self->move.hits = hits;
    self->move.path = path;
    for (size_t i = 0; i < move->path_count; i++) {
        path[i] = move->path[i];
    }
    for (size_t i = 0; i < move->hit_count; i++) {
        hits[i] = move->hits[i];
        self->obstacles[i] = box(context, &hits[i].body);
        if (!self->obstacles[i]) {
            self->move.hit_count = i;
            Py_DECREF(self);
            return py_resume(collecting, NULL);
        }
    }
    if (move->hit_count) {
        PyObject_GC_Track(self);
    }
    return py_resume(collecting, (PyObject *)self);
}

static PyObject *box_hit_of_move(void *context, const void *value) {
    const py_move *self = context;
    PyObject *obstacle = self->obstacles[(const carom_hit *)value - self->move.hits];
    return py_record_new(&py_Hit_record, value, Py_NewRef(obstacle), NULL);
}

static PyObject *move_hits(PyObject *self, void *closure) {
    const carom_move *move = &((py_move *)self)->move;
    return PY_LIST_OF(box_hit_of_move, self, move->hits, move->hit_count);
}

static PyObject *move_path(PyObject *self, void *closure) {
    const carom_move *move = &((py_move *)self)->move;
    return PY_LIST_OF(py_box_vec, NULL, move->path, move->path_count);
}

static PyObject *move_field(PyObject *self, void *closure) {
    const py_field *field = closure;
    return field->box(NULL, (const char *)&((py_move *)self)->move + field->offset);
}

static PyObject *move_repr(PyObject *self) {
    const carom_move *move = &((py_move *)self)->move;
    PyObject *moved = py_vec(move->moved);
    PyObject *text =
        moved ? PyUnicode_FromFormat("<carom.Move by %R, %zu hits>", moved, move->hit_count) : NULL;
    Py_XDECREF(moved);
    return text;
}

static int move_traverse(PyObject *object, visitproc visit, void *arg) {
    py_move *self = (py_move *)object;
    for (size_t i = 0; i < self->move.hit_count; i++) {
        Py_VISIT(self->obstacles[i]);
    }
    return 0;
}

static void move_dealloc(PyObject *object) {
    py_move *self = (py_move *)object;
    PyObject_GC_UnTrack(self);
    for (size_t i = 0; i < self->move.hit_count; i++) {
        Py_DECREF(self->obstacles[i]);
    }
    PyObject_GC_Del(self);
}

#define MOVE_FIELD(name, box)                                                                      \
    { #name, move_field, .closure = &(py_field)FIELD(carom_move, name, box) }

PyTypeObject py_move_type = {
    CLASS(Move, py_move),
    .tp_itemsize = sizeof(double),
    .tp_flags = Py_TPFLAGS_HAVE_GC,
    .tp_traverse = move_traverse,
    .tp_dealloc = move_dealloc,
    .tp_repr = move_repr,
    .tp_getset = (PyGetSetDef[]){{"hits", move_hits},
                                 {"path", move_path},
                                 MOVE_FIELD(moved, vec),
                                 MOVE_FIELD(stuck, flag),
                                 MOVE_FIELD(on_floor, flag),
                                 MOVE_FIELD(on_wall, flag),
                                 MOVE_FIELD(on_ceiling, flag),
                                 {0}},
};

#define READ_MOVE_DEF(def)                                                                         \
    (py_to_flag(&a->dry_run, &(def).dry_run) && py_to_flag(&a->stop, &(def).stop) &&               \
     py_to_flag(&a->axis_separated, &(def).axis_separated) &&                                      \
     py_to_number(&a->sub_step, &(def).sub_step))

METHOD(Body, move) {
    carom_vec delta = {0};
    carom_move_def def = {0};
    if (!py_to_vec(&a->delta, &delta) || !READ_MOVE_DEF(def) ||
        !py_to_number(&a->seconds, &def.seconds) || !py_check_body(self)) {
        return NULL;
    }
    carom_move move = carom_body_move_with(self->world->world, self->handle, delta, &def);
    return py_move_new(&move, py_box_body, self->world);
}

METHOD(Character, move_and_slide) {
    double seconds = 0;
    carom_vec acceleration = {0};
    carom_move_def def = {0};
    if (!py_to_number(&a->dt, &seconds) || !py_to_vec(&a->acceleration, &acceleration) ||
        !READ_MOVE_DEF(def) || !py_check_body(self)) {
        return NULL;
    }
    carom_move move = carom_character_move_and_slide(self->world->world, self->handle, seconds,
                                                     acceleration, &def);
    return move.status ? py_raise_as("seconds", "dt")
                       : py_move_new(&move, py_box_body, self->world);
}

RECORD(PushHit, char, {"body", py_box_first}, {"hit", py_box_second});
RECORD(Crush, carom_crush, {"body", py_box_first}, {"against", py_box_second},
       FIELD(carom_crush, depth, number), FIELD(carom_crush, normal, vec));
RECORD(Push, char, {"hits", py_box_first}, {"crushed", py_box_second});

static PyObject *box_push_hit(void *world, const void *value) {
    const carom_push_hit *hit = value;
    return py_record_new(&py_PushHit_record, "", py_box_body(world, &hit->body),
                         py_box_hit(world, &hit->hit));
}

static PyObject *box_crush(void *world, const void *value) {
    const carom_crush *crush = value;
    return py_record_new(&py_Crush_record, crush, py_box_body(world, &crush->body),
                         py_box_body(world, &crush->against));
}

METHOD(Body, push) {
    carom_vec delta = {0};
    double seconds = 0;
    if (!py_to_vec(&a->delta, &delta) || !py_to_number(&a->seconds, &seconds) ||
        !py_check_body(self)) {
        return NULL;
    }
    py_world *world = self->world;
    carom_push push = carom_body_push(world->world, self->handle, delta, seconds);
    return push.status
               ? py_raise()
               : py_record_new(&py_Push_record, "",
                               PY_LIST_OF(box_push_hit, world, push.hits, push.hit_count),
                               PY_LIST_OF(box_crush, world, push.crushed, push.crushed_count));
}
