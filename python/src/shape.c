// What all shapes can do.
#include "shape.h"

PyObject *py_shape_new(PyTypeObject *type, carom_shape shape) {
    if (shape.kind == CAROM_NO_SHAPE || !carom_shape_is_valid(shape)) {
        carom_shape_release(shape);
        return py_raise();
    }
    py_shape *self = PyObject_New(py_shape, type);
    if (!self) {
        carom_shape_release(shape);
        return NULL;
    }
    self->shape = shape;
    self->weak_references = NULL;
    return (PyObject *)self;
}

static PyObject *shape_borrowing(PyTypeObject *type, carom_shape shape) {
    carom_shape_retain(shape);
    return py_shape_new(type, shape);
}

PyObject *py_box_shape(void *context, const void *value) {
    PyTypeObject *const types[] = {NULL,
                                   &py_point_type,
                                   &py_circle_type,
                                   &py_box_type,
                                   &py_segment_type,
                                   &py_capsule_type,
                                   &py_polygon_type,
                                   &py_compound_type,
                                   &py_tiles_type,
                                   &py_mask_type};
    const carom_shape *shape = value;
    return shape->kind ? shape_borrowing(types[shape->kind], *shape) : Py_NewRef(Py_None);
}

static void shape_dealloc(PyObject *object) {
    py_shape *self = (py_shape *)object;
    if (self->weak_references) {
        PyObject_ClearWeakRefs(object);
    }
    carom_shape_release(self->shape);
    Py_TYPE(object)->tp_free(object);
}

METHOD(Shape, copy) {
    return shape_borrowing(Py_TYPE(self), self->shape);
}

METHOD(Shape, __copy__) {
    return py_Shape_copy(self, NULL);
}

METHOD(Shape, __deepcopy__) {
    return py_Shape_copy(self, NULL);
}

METHOD(Shape, placed) {
    carom_anchor anchor;
    carom_vec at;
    if (a->anchor.count == 0) {
        return PyErr_Format(PyExc_TypeError, "placed() needs an anchor, such as center=(0, 0)");
    }
    return py_to_placement(&a->anchor, &anchor, &at)
               ? shape_borrowing(Py_TYPE(self), carom_shape_placed(self->shape, anchor, at))
               : NULL;
}

METHOD(Shape, moved) {
    carom_vec delta = {0};
    return py_to_vec(&a->delta, &delta)
               ? shape_borrowing(Py_TYPE(self), carom_shape_moved(self->shape, delta))
               : NULL;
}

METHOD(Shape, rotated) {
    double degrees = 0;
    carom_vec pivot = {0};
    if (!py_to_number(&a->degrees, &degrees) || !py_to_vec(&a->pivot, &pivot)) {
        return NULL;
    }
    return shape_borrowing(Py_TYPE(self),
                           a->pivot.value ? carom_shape_rotated_about(self->shape, degrees, pivot)
                                          : carom_shape_rotated(self->shape, degrees));
}

METHOD(Shape, vertices) {
    carom_vec vertices[CAROM_MAX_VERTICES];
    size_t count = carom_shape_vertices(self->shape, vertices, CAROM_MAX_VERTICES);
    return py_succeeded() ? PY_LIST_OF(py_box_vec, NULL, vertices, count) : NULL;
}

RECORD(Part, carom_part, {"shape", py_box_first}, FIELD(carom_part, one_way, one_way),
       FIELD(carom_part, cell, cell), FIELD(carom_part, cells, cell),
       FIELD(carom_part, index, int32));

static PyObject *box_part(void *context, const void *value) {
    const carom_part *part = value;
    return py_record_new(&py_Part_record, part, py_box_shape(NULL, &part->shape), NULL);
}

static size_t fill_parts(void *shape, const void *region, void *parts, size_t capacity) {
    return carom_shape_parts(*(carom_shape *)shape, *(const carom_bounds *)region, parts, capacity);
}

METHOD(Shape, parts) {
    carom_bounds region = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    return py_to_bounds(&a->region, &region)
               ? py_list_answers(&self->shape, fill_parts, &region, box_part, sizeof(carom_part))
               : NULL;
}

RECORD(Outline, carom_outline, {"points", py_box_first}, FIELD(carom_outline, hole, flag));

static PyObject *box_outline(void *context, const void *value) {
    const carom_outline *outline = value;
    return py_record_new(&py_Outline_record, outline,
                         PY_LIST_OF(py_box_vec, NULL, outline->points, outline->count), NULL);
}

METHOD(Shape, outlines) {
    carom_outlines_def def = {0};
    if (!py_to_flag(&a->one_ways, &def.one_ways)) {
        return NULL;
    }
    carom_outlines *outlines = carom_outlines_new(self->shape, &def);
    PyObject *list =
        outlines ? PY_LIST_OF(box_outline, NULL, outlines->items, outlines->count) : py_raise();
    carom_outlines_free(outlines);
    return list;
}

static PyObject *box_rectangle(void *context, const void *value) {
    const carom_bounds *box = value;
    return py_shape_new(&py_box_type, carom_box(box->min.x, box->min.y, box->max.x - box->min.x,
                                                box->max.y - box->min.y));
}

static size_t fill_rectangles(void *shape, const void *nothing, void *boxes, size_t capacity) {
    return carom_shape_rectangles(*(carom_shape *)shape, boxes, capacity);
}

METHOD(Shape, rectangles) {
    return py_list_answers(&self->shape, fill_rectangles, NULL, box_rectangle,
                           sizeof(carom_bounds));
}

static PyObject *shape_radius(PyObject *self, void *closure) {
    return PyFloat_FromDouble(((py_shape *)self)->shape.radius);
}

static PyObject *shape_repr(PyObject *self) {
    PyObject *bounds = PyObject_GetAttrString(self, "bounds");
    PyObject *text =
        bounds ? PyUnicode_FromFormat("<%s %R>", Py_TYPE(self)->tp_name, bounds) : NULL;
    Py_XDECREF(bounds);
    return text;
}

PyTypeObject py_shape_type = {
    CLASS(Shape, py_shape),
    .tp_flags = Py_TPFLAGS_BASETYPE,
    .tp_dealloc = shape_dealloc,
    .tp_repr = shape_repr,
    .tp_weaklistoffset = offsetof(py_shape, weak_references),
    .tp_getset = (PyGetSetDef[]){{"radius", shape_radius}, {0}},
};
