// Shape objects, and the anchors that they share with bodies.
#ifndef PY_SHAPE_H
#define PY_SHAPE_H

#include "binding.h"

typedef struct py_shape {
    PyObject_HEAD carom_shape shape; // always valid, and holds one reference to its data
    PyObject *weak_references;
} py_shape;

extern PyTypeObject py_shape_type, py_point_type, py_box_type, py_circle_type, py_segment_type,
    py_capsule_type, py_polygon_type, py_chain_type, py_ellipse_type, py_compound_type,
    py_mask_type, py_tiles_type;
extern py_record_type py_Part_record, py_Outline_record, py_MaskEdit_record;

static inline bool py_is_shape(PyObject *object) {
    return Py_TYPE(object)->tp_base == &py_shape_type;
}

// An object that takes over a shape's reference. Raises if the call that made the shape failed.
PyObject *py_shape_new(PyTypeObject *type, carom_shape shape);

// An object of the class that suits a borrowed shape, or None for no shape.
py_boxer py_box_shape;

bool py_to_tile(const py_arg *arg, carom_tile *tile);
PyObject *py_mask_edit(carom_mask_edit edit);

// ---- Reading shapes (shape_read.c) ----

// The shape is valid. It borrows its data, so use it before any Python code runs.
bool py_read_shape(py_arg *arg, carom_shape *shape);

// A copy that lasts as long as the argument, and that nothing can edit.
const carom_shape *py_to_other_shape(py_arg *arg);

// A Shape, a body's shape, or the box of a rectangle or of a sprite's `.rect`. The pointer lasts as
// long as the argument, but Python code can edit what it points to: follow it only in step 2.
static inline const carom_shape *py_to_shape(py_arg *arg) {
    return py_is_shape(arg->value) ? &((py_shape *)arg->value)->shape : py_to_other_shape(arg);
}

const carom_shape *py_to_shape_by_value(py_arg *arg, carom_shape *room);

// The same for the quickest calls: a rectangle or a plain body goes in `room`, and needs no object.
static inline const carom_shape *py_to_shape_in(py_arg *arg, carom_shape *room) {
    return py_is_shape(arg->value) ? &((py_shape *)arg->value)->shape
                                   : py_to_shape_by_value(arg, room);
}

// Copies of an iterable's shapes, which last as long as the argument and which nothing can edit.
carom_shape *py_to_shapes(py_arg *arg, size_t *count);

bool py_to_bounds(py_arg *arg, carom_bounds *bounds);

// A sprite's `.rect`, kept by the argument, or else the argument itself.
PyObject *py_rect_of(py_arg *arg);

// ---- Anchors (anchors.c) ----

// The shape of a Shape or a Body. It borrows its data.
bool py_shape_of_placed(PyObject *self, carom_shape *shape);

bool py_to_anchor(const py_arg *arg, carom_anchor *anchor);

// Reads the one keyword of `midbottom=spawn`, if there is one.
bool py_to_placement(const py_keywords *keywords, carom_anchor *anchor, carom_vec *at);

// The floor. What is short of a whole number by less than the slop is rounding, and not a pixel.
static inline long py_pixel_of(double at) {
    return (long)floor(at + CAROM_SLOP);
}

// Gives the class of shapes, or of bodies, pygame's attributes for places.
bool py_add_anchors(PyTypeObject *type);

#endif
