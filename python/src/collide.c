// Questions about two shapes.
#include "world.h"

typedef struct shape_pair {
    const carom_shape *a, *b;
    carom_shape room[2];
} shape_pair;

static inline bool read_pair(py_arg *a, py_arg *b, shape_pair *pair) {
    pair->a = py_to_shape_in(a, &pair->room[0]);
    pair->b = pair->a ? py_to_shape_in(b, &pair->room[1]) : NULL;
    return pair->b != NULL;
}

FUNCTION(overlaps) {
    shape_pair pair;
    if (!read_pair(&a->a, &a->b, &pair)) {
        return NULL;
    }
    // Shapes that were read are valid, so this cannot fail. A branch on the answer would be a
    // guess.
    PyObject *const answers[] = {Py_False, Py_True};
    return Py_NewRef(answers[carom_overlaps(*pair.a, *pair.b)]);
}

FUNCTION(contains) {
    carom_vec point = {0};
    const carom_shape *shape = py_to_vec(&a->point, &point) ? py_to_shape(&a->shape) : NULL;
    return shape ? py_answer(carom_contains(*shape, point)) : NULL;
}

// The record, or None for a miss.
static PyObject *record_if_hit(py_record_type *type, const void *data, carom_status status,
                               bool hit) {
    return status ? py_raise() : hit ? py_record_new(type, data, NULL, NULL) : Py_NewRef(Py_None);
}

RECORD(Penetration, carom_penetration, FIELD(carom_penetration, normal, vec),
       FIELD(carom_penetration, depth, number), FIELD(carom_penetration, point, vec));

FUNCTION(contact) {
    shape_pair pair;
    if (!read_pair(&a->a, &a->b, &pair)) {
        return NULL;
    }
    carom_penetration contact = carom_contact(*pair.a, *pair.b);
    return record_if_hit(&py_Penetration_record, &contact, contact.status, contact.hit);
}

RECORD(Gap, carom_gap, FIELD(carom_gap, distance, number), FIELD(carom_gap, point_a, vec),
       FIELD(carom_gap, point_b, vec));

FUNCTION(distance) {
    shape_pair pair;
    if (!read_pair(&a->a, &a->b, &pair)) {
        return NULL;
    }
    carom_gap gap = carom_distance(*pair.a, *pair.b);
    return record_if_hit(&py_Gap_record, &gap, gap.status, true);
}

RECORD(Hit, carom_hit, {"body", py_box_first}, FIELD(carom_hit, time, number),
       FIELD(carom_hit, point, vec), FIELD(carom_hit, normal, vec), FIELD(carom_hit, inside, flag),
       FIELD(carom_hit, cell, cell), FIELD(carom_hit, part, int32));

PyObject *py_box_hit(void *world, const void *value) {
    const carom_hit *hit = value;
    if (!world || !hit->hit) {
        return record_if_hit(&py_Hit_record, hit, hit->status, hit->hit);
    }
    return py_record_new(&py_Hit_record, hit, py_box_body(world, &hit->body), NULL);
}

FUNCTION(sweep) {
    shape_pair pair;
    carom_vec delta = {0}, b_delta = {0};
    if (!read_pair(&a->a, &a->b, &pair) || !py_to_vec(&a->delta, &delta) ||
        !py_to_vec(&a->b_delta, &b_delta)) {
        return NULL;
    }
    carom_hit hit = carom_sweep(*pair.a, delta, *pair.b, b_delta);
    return py_box_hit(NULL, &hit);
}

FUNCTION(raycast) {
    carom_vec start = {0}, end = {0};
    const carom_shape *shape =
        py_to_vec(&a->start, &start) && py_to_vec(&a->end, &end) ? py_to_shape(&a->shape) : NULL;
    if (!shape) {
        return NULL;
    }
    carom_hit hit = carom_raycast(start, end, *shape);
    return py_box_hit(NULL, &hit);
}

FUNCTION(overlap_area) {
    shape_pair pair;
    if (!read_pair(&a->a, &a->b, &pair)) {
        return NULL;
    }
    double area = carom_overlap_area(*pair.a, *pair.b);
    return py_succeeded() ? PyFloat_FromDouble(area) : NULL;
}

FUNCTION(overlap_point) {
    shape_pair pair;
    carom_vec point;
    if (!read_pair(&a->a, &a->b, &pair)) {
        return NULL;
    }
    if (carom_overlap_point(*pair.a, *pair.b, &point)) {
        return py_vec(point);
    }
    return py_succeeded() ? Py_NewRef(Py_None) : NULL;
}

RECORD(Separation, carom_separation, FIELD(carom_separation, a_move, vec),
       FIELD(carom_separation, b_move, vec), FIELD(carom_separation, normal, vec),
       FIELD(carom_separation, point, vec));

FUNCTION(separate) {
    shape_pair pair;
    double a_weight = 1, b_weight = 1;
    if (!read_pair(&a->a, &a->b, &pair) || !py_to_number(&a->a_weight, &a_weight) ||
        !py_to_number(&a->b_weight, &b_weight)) {
        return NULL;
    }
    carom_separation apart = carom_separate(*pair.a, a_weight, *pair.b, b_weight);
    return record_if_hit(&py_Separation_record, &apart, apart.status, apart.hit);
}
