// What all shapes can do, and reading one from an argument.
#include "world.h"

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

#define SHAPE_WANTED "a shape, a body, a rectangle or a sprite"

PyObject *py_rect_of(py_arg *arg) {
    PyObject *value = arg->value;
    if (py_is_shape(value) || py_is_body(value) || PySequence_Check(value)) {
        return value;
    }
    static PyObject *name;
    name = name ? name : PyUnicode_InternFromString("rect");
    PyObject *rect = name ? PyObject_GetAttr(value, name) : NULL;
    if (!rect && PyErr_ExceptionMatches(PyExc_AttributeError)) {
        PyErr_Clear();
        py_wrong_type(arg, SHAPE_WANTED);
    }
    if (rect && PyList_CheckExact(rect)) {
        Py_SETREF(rect, PyList_AsTuple(rect));
    }
    return py_keep(arg, rect);
}

// A new Shape that no one else holds.
static PyObject *copy_of_shape(py_arg *arg) {
    PyObject *value = py_rect_of(arg);
    if (!value) {
        return NULL;
    }
    if (py_is_shape(value)) {
        return shape_borrowing(Py_TYPE(value), ((py_shape *)value)->shape);
    }
    if (py_is_body(value)) {
        return py_body_shape(value, NULL);
    }
    double box[4] = {0};
    if (!py_to_numbers(&(py_arg){value, arg->name}, SHAPE_WANTED, 4, box)) {
        return NULL;
    }
    if (box[2] < 0 || box[3] < 0) {
        return PyErr_Format(PyExc_ValueError, "%s has a negative size: %R", arg->name, value);
    }
    return py_shape_new(&py_box_type, carom_box(box[0], box[1], box[2], box[3]));
}

const carom_shape *py_to_other_shape(py_arg *arg) {
    py_shape *copy = (py_shape *)py_keep(arg, copy_of_shape(arg));
    return copy ? &copy->shape : NULL;
}

carom_shape *py_to_shapes(py_arg *arg, size_t *count) {
    PyObject *items = py_keep(arg, py_to_tuple(arg, "an iterable of shapes"));
    *count = items ? (size_t)PyTuple_GET_SIZE(items) : 0;
    carom_shape *shapes = items ? py_scratch(arg, *count, sizeof *shapes) : NULL;
    char name[64];
    PyOS_snprintf(name, sizeof name, "each of %s", arg->name);
    for (size_t i = 0; shapes && i < *count; i++) {
        py_arg item = {PyTuple_GET_ITEM(items, (Py_ssize_t)i), name};
        PyObject *copy = py_keep(arg, copy_of_shape(&item));
        Py_XDECREF(item.kept);
        if (!copy) {
            return NULL;
        }
        shapes[i] = ((py_shape *)copy)->shape;
    }
    return shapes;
}

bool py_to_bounds(py_arg *arg, carom_bounds *bounds) {
    const carom_shape *shape = arg->value ? py_to_shape(arg) : NULL;
    if (shape) {
        *bounds = carom_shape_bounds(*shape);
    }
    return shape || !arg->value;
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

METHOD(Shape, parts) {
    carom_bounds region = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    if (!py_to_bounds(&a->region, &region)) {
        return NULL;
    }
    size_t count = carom_shape_parts(self->shape, region, NULL, 0);
    carom_part *parts = py_succeeded() ? py_scratch(&a->region, count, sizeof *parts) : NULL;
    if (!parts) {
        return NULL;
    }
    carom_shape_parts(self->shape, region, parts, count);
    return py_succeeded() ? PY_LIST_OF(box_part, NULL, parts, count) : NULL;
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

METHOD(Shape, rectangles) {
    size_t count = carom_shape_rectangles(self->shape, NULL, 0);
    py_arg room = {0};
    carom_bounds *boxes = py_succeeded() ? py_scratch(&room, count, sizeof *boxes) : NULL;
    if (boxes) {
        carom_shape_rectangles(self->shape, boxes, count);
    }
    PyObject *list = boxes && py_succeeded() ? PY_LIST_OF(box_rectangle, NULL, boxes, count) : NULL;
    Py_XDECREF(room.kept);
    return list;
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
