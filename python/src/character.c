// A Character: what it touches, and its probes.
#include "world.h"

METHOD(Character, probe) {
    static const char *const names[] = {"foot", "head", "ledge_left", "ledge_right", NULL};
    int probe = 0;
    double distance = 0;
    if (!py_to_choice(&a->probe, names, &probe) || !py_to_number(&a->distance, &distance) ||
        !py_check_body(self)) {
        return NULL;
    }
    carom_hit hit =
        carom_character_probe(self->world->world, self->handle, (carom_probe)probe, distance);
    return py_box_hit(self->world, &hit);
}

METHOD(Character, drop_through) {
    return py_check_body(self)
               ? py_answer(carom_character_drop_through(self->world->world, self->handle))
               : NULL;
}

static PyObject *stance_field(PyObject *object, void *closure) {
    const py_field *field = closure;
    py_body *self = (py_body *)object;
    if (!py_check_body(self)) {
        return NULL;
    }
    carom_stance stance = carom_character_stance(self->world->world, self->handle);
    return stance.status ? py_raise() : field->box(self->world, (char *)&stance + field->offset);
}

#define STANCE(name, box)                                                                          \
    { #name, stance_field, .closure = &(py_field)FIELD(carom_stance, name, box) }

PyTypeObject py_character_type = {
    CLASS(Character, py_body),
    .tp_base = &py_body_type,
    .tp_getset = (PyGetSetDef[]){STANCE(on_floor, flag),
                                 STANCE(on_wall, flag),
                                 STANCE(on_ceiling, flag),
                                 STANCE(wall_side, int32),
                                 STANCE(floor, body),
                                 STANCE(floor_cell, cell),
                                 STANCE(floor_normal, vec),
                                 STANCE(floor_velocity, vec),
                                 STANCE(wall, body),
                                 STANCE(wall_normal, vec),
                                 STANCE(air_time, number),
                                 {0}},
};
