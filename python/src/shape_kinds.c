// The classes of shapes that are made from points and numbers.
#include "shape.h"

#define SHAPE_CLASS(name, variable)                                                                \
    PyTypeObject variable = {CLASS(name, py_shape), CONSTRUCTOR(name), .tp_base = &py_shape_type}

SHAPE_CLASS(Point, py_point_type);
SHAPE_CLASS(Box, py_box_type);
SHAPE_CLASS(Circle, py_circle_type);
SHAPE_CLASS(Segment, py_segment_type);
SHAPE_CLASS(Capsule, py_capsule_type);
SHAPE_CLASS(Polygon, py_polygon_type);
SHAPE_CLASS(Chain, py_chain_type);
SHAPE_CLASS(Ellipse, py_ellipse_type);
SHAPE_CLASS(Compound, py_compound_type);

METHOD(Point, new) {
    carom_vec at = {0};
    return py_to_vec(&a->at, &at) ? py_shape_new(self, carom_point(at.x, at.y)) : NULL;
}

// Carom's own complaint would name a field of its shape, and not the argument.
static bool check_extent(const char *name, double extent) {
    if (extent >= 0) {
        return true;
    }
    carom_set_error(CAROM_ERROR_ARGUMENT, "%s is %.10g, and must not be negative", name, extent);
    return py_raise();
}

static bool read_radius(const py_arg *arg, double *radius) {
    return py_to_number(arg, radius) && check_extent(arg->name, *radius);
}

static bool read_box(py_Box_new_args *a, carom_vec *corner, carom_vec *size) {
    bool x = a->x.value, y = a->y.value, w = a->w.value, h = a->h.value;
    if (a->size.value ? !(x || y || w || h) : x && y && w && h) {
        return py_to_vec(&a->size, size) && py_to_number(&a->x, &corner->x) &&
               py_to_number(&a->y, &corner->y) && py_to_number(&a->w, &size->x) &&
               py_to_number(&a->h, &size->y);
    }
    if (!x || w || h || a->size.value) {
        return PyErr_Format(PyExc_TypeError,
                            "Box() takes (x, y, w, h), (topleft, size), a rectangle, or size=");
    }
    if (y) {
        return py_to_vec(&(py_arg){a->x.value, "topleft"}, corner) &&
               py_to_vec(&(py_arg){a->y.value, "size"}, size);
    }
    carom_bounds bounds = {0};
    a->x.name = "rect";
    bool read = py_to_bounds(&a->x, &bounds);
    *corner = bounds.min;
    *size = (carom_vec){bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y};
    return read;
}

METHOD(Box, new) {
    carom_vec corner = {0}, size = {0}, at = {0};
    carom_anchor anchor;
    double radius = 0;
    if (!read_box(a, &corner, &size) || !check_extent(a->w.value ? "w" : "size.x", size.x) ||
        !check_extent(a->h.value ? "h" : "size.y", size.y) || !read_radius(&a->radius, &radius) ||
        !py_to_placement(&a->anchor, &anchor, &at)) {
        return NULL;
    }
    carom_shape box = radius == 0 ? carom_box(corner.x, corner.y, size.x, size.y)
                                  : carom_rounded_box(corner.x, corner.y, size.x, size.y, radius);
    return py_shape_new(self, a->anchor.count ? carom_shape_placed(box, anchor, at) : box);
}

METHOD(Box, inset) {
    carom_inset inset = {0};
    return py_to_number(&a->left, &inset.left) && py_to_number(&a->top, &inset.top) &&
                   py_to_number(&a->right, &inset.right) && py_to_number(&a->bottom, &inset.bottom)
               ? py_shape_new(&py_box_type, carom_box_inset(self->shape, inset))
               : NULL;
}

METHOD(Circle, new) {
    carom_vec center = {0};
    double radius = 0;
    return py_to_vec(&a->center, &center) && read_radius(&a->radius, &radius)
               ? py_shape_new(self, carom_circle(center.x, center.y, radius))
               : NULL;
}

METHOD(Segment, new) {
    carom_vec start = {0}, end = {0};
    return py_to_vec(&a->a, &start) && py_to_vec(&a->b, &end)
               ? py_shape_new(self, carom_segment(start, end))
               : NULL;
}

METHOD(Capsule, new) {
    carom_vec start = {0}, end = {0};
    double radius = 0;
    return py_to_vec(&a->a, &start) && py_to_vec(&a->b, &end) && read_radius(&a->radius, &radius)
               ? py_shape_new(self, carom_capsule(start, end, radius))
               : NULL;
}

typedef carom_shape points_maker(const carom_vec *, size_t, const carom_polygon_def *);

static PyObject *shape_of_points(PyTypeObject *type, points_maker *make, py_arg *points_arg,
                                 const py_arg *radius) {
    carom_polygon_def def = {0};
    py_vecs *points = py_to_number(radius, &def.radius) ? py_to_vecs(points_arg) : NULL;
    if (!points) {
        return NULL;
    }
    carom_shape shape = make(points->items, (size_t)Py_SIZE(points), &def);
    return shape.kind ? py_shape_new(type, shape) : py_raise_as("count", "len(points)");
}

METHOD(Polygon, new) {
    return shape_of_points(self, carom_polygon_new, &a->points, &a->radius);
}

METHOD(Chain, new) {
    return shape_of_points(self, carom_chain_new, &a->points, &a->radius);
}

METHOD(Ellipse, new) {
    carom_vec center = {0}, radii = {0};
    carom_ellipse_def def = {0};
    return py_to_vec(&a->center, &center) && py_to_vec(&a->radii, &radii) &&
                   py_to_number(&a->tolerance, &def.tolerance)
               ? py_shape_new(self, carom_ellipse_new(center, radii, &def))
               : NULL;
}

static carom_vec *read_one_ways(py_arg *arg, size_t count) {
    PyObject *items = py_keep(arg, py_to_tuple(arg, "an iterable"));
    if (items && (size_t)PyTuple_GET_SIZE(items) != count) {
        PyErr_Format(PyExc_ValueError, "%s must have an entry for each of the %zu shapes, not %zd",
                     arg->name, count, PyTuple_GET_SIZE(items));
        return NULL;
    }
    carom_vec *open = items ? py_scratch(arg, count, sizeof *open) : NULL;
    for (size_t i = 0; open && i < count; i++) {
        PyObject *item = PyTuple_GET_ITEM(items, (Py_ssize_t)i);
        if (!py_to_one_way(&(py_arg){item, "each of one_ways"}, &open[i])) {
            return NULL;
        }
    }
    return open;
}

METHOD(Compound, new) {
    size_t count;
    carom_shape *shapes = py_to_shapes(&a->shapes, &count);
    carom_compound_def def = {0};
    if (shapes && a->one_ways.value) {
        def.one_ways = read_one_ways(&a->one_ways, count);
    }
    return PyErr_Occurred() ? NULL : py_shape_new(self, carom_compound_new(shapes, count, &def));
}
