// pygame's attributes for where a shape or a body stands: topleft, center, bottom and the rest.
#include "world.h"

static const char *const anchor_names[] = {"topleft",     "midtop",   "topright",   "midleft",
                                           "center",      "midright", "bottomleft", "midbottom",
                                           "bottomright", NULL};

bool py_to_anchor(const py_arg *arg, carom_anchor *anchor) {
    int choice = (int)*anchor;
    bool read = py_to_choice(arg, anchor_names, &choice);
    *anchor = (carom_anchor)choice;
    return read;
}

bool py_to_placement(const py_keywords *keywords, carom_anchor *anchor, carom_vec *at) {
    for (size_t k = 0; k < keywords->count; k++) {
        const py_arg *keyword = &keywords->items[k];
        int i = 0;
        while (anchor_names[i] && strcmp(anchor_names[i], keyword->name) != 0) {
            i++;
        }
        if (!anchor_names[i]) {
            return py_unknown_keyword(keyword);
        }
        if (k > 0) {
            return PyErr_Format(PyExc_TypeError, "give one anchor, not both %s and %s",
                                keywords->items[0].name, keyword->name);
        }
        *anchor = (carom_anchor)i;
    }
    return keywords->count == 0 || py_to_vec(&keywords->items[0], at);
}

typedef struct place {
    const char *name;
    carom_anchor anchor;
    char axis; // 'x', 'y', or 0 for both
} place;

bool py_shape_of_placed(PyObject *self, carom_shape *shape) {
    if (!py_is_body(self)) {
        *shape = ((py_shape *)self)->shape;
        return true;
    }
    py_body *body = (py_body *)self;
    if (!py_check_body(body)) {
        return false;
    }
    *shape = carom_body_shape(body->world->world, body->handle);
    return true;
}

static PyObject *get_place(PyObject *self, void *closure) {
    const place *where = closure;
    carom_shape shape;
    if (!py_shape_of_placed(self, &shape)) {
        return NULL;
    }
    carom_vec at = carom_shape_anchor(shape, where->anchor);
    return where->axis ? PyFloat_FromDouble(where->axis == 'x' ? at.x : at.y) : py_vec(at);
}

static int set_place(PyObject *self, PyObject *value, void *closure) {
    const place *where = closure;
    py_arg arg;
    carom_vec at = {0};
    carom_shape shape;
    if (!py_assigned(value, where->name, &arg) ||
        !(where->axis ? py_to_number(&arg, &at.x) : py_to_vec(&arg, &at)) ||
        !py_shape_of_placed(self, &shape)) {
        return -1;
    }
    if (where->axis) { // the other axis keeps its bits
        carom_vec origin = shape.origin;
        shape = carom_shape_placed(shape, where->anchor, (carom_vec){at.x, at.x});
        shape.origin = where->axis == 'x' ? (carom_vec){shape.origin.x, origin.y}
                                          : (carom_vec){origin.x, shape.origin.y};
    } else if (!py_is_body(self)) {
        shape = carom_shape_placed(shape, where->anchor, at);
    }
    if (!py_succeeded()) {
        return -1;
    }
    if (!py_is_body(self)) {
        ((py_shape *)self)->shape = shape;
        return 0;
    }
    py_body *body = (py_body *)self;
    bool done = where->axis
                    ? carom_body_set_shape(body->world->world, body->handle, shape)
                    : carom_body_set_anchor(body->world->world, body->handle, where->anchor, at);
    return done || py_raise() ? 0 : -1;
}

// The size comes from the shape at (0, 0), so that rounding does not change it from place to place.
static carom_vec size_of_shape(carom_shape shape) {
    shape.origin = (carom_vec){0, 0};
    carom_bounds box = carom_shape_bounds(shape);
    return (carom_vec){box.max.x - box.min.x, box.max.y - box.min.y};
}

// The axis is "x", "y", or NULL for both.
static PyObject *get_size(PyObject *self, void *axis) {
    carom_shape shape;
    if (!py_shape_of_placed(self, &shape)) {
        return NULL;
    }
    carom_vec size = size_of_shape(shape);
    return axis ? PyFloat_FromDouble(*(const char *)axis == 'x' ? size.x : size.y) : py_vec(size);
}

static PyObject *get_bounds(PyObject *self, void *whole) {
    carom_shape shape;
    if (!py_shape_of_placed(self, &shape)) {
        return NULL;
    }
    carom_vec at = carom_shape_anchor(shape, CAROM_TOP_LEFT);
    carom_vec size = size_of_shape(shape);
    if (!whole) {
        return py_floats((double[]){at.x, at.y, size.x, size.y}, 4);
    }
    return py_ints((long[]){py_pixel_of(at.x), py_pixel_of(at.y), -py_pixel_of(-size.x),
                            -py_pixel_of(-size.y)},
                   4);
}

#define PLACE(name, anchor, axis)                                                                  \
    {                                                                                              \
        name, get_place, set_place, NULL, &(place) {                                               \
            name, anchor, axis                                                                     \
        }                                                                                          \
    }

static PyGetSetDef anchor_attributes[] = {
    PLACE("topleft", CAROM_TOP_LEFT, 0),
    PLACE("midtop", CAROM_MID_TOP, 0),
    PLACE("topright", CAROM_TOP_RIGHT, 0),
    PLACE("midleft", CAROM_MID_LEFT, 0),
    PLACE("center", CAROM_CENTER, 0),
    PLACE("midright", CAROM_MID_RIGHT, 0),
    PLACE("bottomleft", CAROM_BOTTOM_LEFT, 0),
    PLACE("midbottom", CAROM_MID_BOTTOM, 0),
    PLACE("bottomright", CAROM_BOTTOM_RIGHT, 0),
    PLACE("left", CAROM_TOP_LEFT, 'x'),
    PLACE("top", CAROM_TOP_LEFT, 'y'),
    PLACE("right", CAROM_BOTTOM_RIGHT, 'x'),
    PLACE("bottom", CAROM_BOTTOM_RIGHT, 'y'),
    PLACE("centerx", CAROM_CENTER, 'x'),
    PLACE("centery", CAROM_CENTER, 'y'),
    {"size", get_size},
    {"width", get_size, .closure = "x"},
    {"height", get_size, .closure = "y"},
    {"bounds", get_bounds},
    {"rect", get_bounds, .closure = "whole"},
    {0},
};

bool py_add_anchors(PyTypeObject *type) {
    return py_add_attributes(type, anchor_attributes);
}
