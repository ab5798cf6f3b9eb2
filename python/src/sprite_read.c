// Reading pygame's sprites and groups without linking to pygame.
#include "sprite.h"

// Up to this size no sum of pygame's overflows an int, or is off by over 1/2 as a float.
#define LARGEST_PLAIN 4194304.0

// Covers that rounding, and a corner and a size that are each cut to a whole number.
#define ROUNDING_MARGIN 3.0

static PyObject *attribute_or_null(PyObject *object, PyObject *name) {
    PyObject *value = PyObject_GetAttr(object, name);
    if (!value) {
        PyErr_Clear();
    }
    return value;
}

// Takes over the reference.
static double plain_number(PyObject *value) {
    double number = !value                      ? NAN
                    : PyFloat_CheckExact(value) ? PyFloat_AS_DOUBLE(value)
                    : PyLong_CheckExact(value)  ? PyLong_AsDouble(value)
                                                : NAN;
    if (number == -1 && PyErr_Occurred()) {
        PyErr_Clear();
        number = NAN;
    }
    Py_XDECREF(value);
    return number;
}

static bool has_ratio(const sprite_reader *reader) {
    return reader->collided && !PyFunction_Check(reader->collided);
}

void py_reset_reader(sprite_reader *reader) {
    reader->last_class = NULL;
    Py_CLEAR(reader->last_picture);
    reader->ratio = 1;
    if (has_ratio(reader) && !PyErr_Occurred()) {
        reader->ratio =
            plain_number(attribute_or_null(reader->collided, reader->self->names.ratio));
    }
}

bool py_start_reading(sprite_reader *reader, py_sprites *self, PyObject *collided) {
    *reader = (sprite_reader){self, collided};
    PyObject *type = collided ? (PyObject *)Py_TYPE(collided) : NULL;
    if (!collided || collided == self->pygame.collide_rect) {
        reader->test = BY_RECT;
    } else if (type == self->pygame.collide_rect_ratio) {
        reader->test = BY_RECT_RATIO;
    } else if (collided == self->pygame.collide_circle ||
               type == self->pygame.collide_circle_ratio) {
        reader->test = BY_CIRCLE;
    } else if (collided == self->pygame.collide_mask) {
        reader->test = BY_MASK;
    } else {
        return false;
    }
    py_reset_reader(reader);
    return true;
}

// In pygame-ce `rect` is a property in Python. Where it is the stock one, this reads what it would.
static inline PyObject *rect_of_sprite(sprite_reader *reader, PyObject *sprite) {
    const py_sprites *self = reader->self;
    PyTypeObject *type = Py_TYPE(sprite);
    if (type != reader->last_class) {
        bool stock = type->tp_getattro == PyObject_GenericGetAttr &&
                     _PyType_Lookup(type, self->names.rect) == self->pygame.rect_property;
        reader->rect_name = stock ? self->names._Sprite__rect : self->names.rect;
        reader->last_class = type;
    }
    return attribute_or_null(sprite, reader->rect_name);
}

// The size of its mask, or of the image that pygame would make one from.
static bool read_mask_size(sprite_reader *reader, PyObject *sprite, carom_cell *size) {
    const py_sprites *self = reader->self;
    PyObject *type = self->pygame.Mask;
    PyObject *picture = PyObject_GetAttr(sprite, self->names.mask);
    if (!picture && PyErr_ExceptionMatches(PyExc_AttributeError)) {
        PyErr_Clear();
        type = self->pygame.Surface;
        picture = PyObject_GetAttr(sprite, self->names.image);
    }
    bool read = picture && (PyObject *)Py_TYPE(picture) == type;
    if (read && picture != reader->last_picture) {
        PyObject *answer = PyObject_CallMethodNoArgs(picture, self->names.get_size);
        read = answer && py_to_cell(&(py_arg){answer, "size"}, &reader->last_size);
        Py_XDECREF(answer);
        Py_XSETREF(reader->last_picture, read ? Py_NewRef(picture) : NULL);
    }
    if (!read) {
        PyErr_Clear();
    }
    Py_XDECREF(picture);
    *size = reader->last_size;
    return read;
}

static sprite_grade grade_by_extras(sprite_reader *reader, PyObject *sprite, const double *rect,
                                    carom_bounds *box) {
    carom_vec center = {rect[0] + rect[2] / 2, rect[1] + rect[3] / 2};
    carom_vec half = {rect[2] / 2 * reader->ratio, rect[3] / 2 * reader->ratio};
    if (reader->test == BY_CIRCLE) {
        PyObject *radius = PyObject_GetAttr(sprite, reader->self->names.radius);
        if (!radius) {
            bool missing = PyErr_ExceptionMatches(PyExc_AttributeError);
            PyErr_Clear();
            return missing ? SPRITE_NO_RADIUS : SPRITE_UNUSUAL;
        }
        half.x = half.y = plain_number(radius) * reader->ratio;
    } else if (reader->test == BY_MASK) {
        carom_cell size;
        if (!read_mask_size(reader, sprite, &size)) {
            return SPRITE_UNUSUAL;
        }
        half = (carom_vec){size.x / 2.0, size.y / 2.0};
        center = (carom_vec){rect[0] + half.x, rect[1] + half.y};
    }
    half = (carom_vec){fabs(half.x) + ROUNDING_MARGIN, fabs(half.y) + ROUNDING_MARGIN};
    if (!(half.x + half.y < LARGEST_PLAIN / 2)) {
        return SPRITE_UNUSUAL;
    }
    *box = (carom_bounds){{center.x - half.x, center.y - half.y},
                          {center.x + half.x, center.y + half.y}};
    return SPRITE_BOUNDED;
}

sprite_grade py_read_sprite(sprite_reader *reader, PyObject *sprite, carom_bounds *box) {
    PyObject *object = rect_of_sprite(reader, sprite);
    double rect[4] = {NAN, NAN, NAN, NAN};
    bool whole = object && py_read_rect(object, rect) && Py_IS_TYPE(object, py_rect_class);
    Py_XDECREF(object);
    bool plain = fabs(rect[0]) + fabs(rect[1]) + fabs(rect[2]) + fabs(rect[3]) < LARGEST_PLAIN;
    if (plain && whole && reader->test == BY_RECT && rect[2] > 0 && rect[3] > 0) {
        *box = (carom_bounds){{rect[0], rect[1]}, {rect[0] + rect[2], rect[1] + rect[3]}};
        return SPRITE_EXACT;
    }
    *box = (carom_bounds){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    return plain ? grade_by_extras(reader, sprite, rect, box) : SPRITE_UNUSUAL;
}

// The function behind a method, or NULL. It is only compared, so no reference is kept.
static PyObject *function_of_method(PyObject *object, PyObject *name) {
    PyObject *method = attribute_or_null(object, name);
    bool bound = method && PyMethod_Check(method) && PyMethod_GET_SELF(method) == object;
    PyObject *function = bound ? PyMethod_GET_FUNCTION(method) : NULL;
    Py_XDECREF(method);
    return function;
}

static bool is_among(PyObject *tuple, PyObject *function) {
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(tuple); i++) {
        if (PyTuple_GET_ITEM(tuple, i) == function) {
            return true;
        }
    }
    return false;
}

PyObject *py_list_group(const py_sprites *self, PyObject *group, PyObject **members) {
    *members = NULL;
    if (PyList_CheckExact(group) || PyTuple_CheckExact(group)) {
        return PySequence_List(group);
    }
    if (_PyType_Lookup(Py_TYPE(group), self->names.__iter__) != self->pygame.iterate) {
        return NULL;
    }
    PyObject *lister = function_of_method(group, self->names.sprites);
    if (lister != self->pygame.list_dict && !is_among(self->pygame.list_others, lister)) {
        return NULL;
    }
    PyObject *dict = attribute_or_null(group, self->names.spritedict);
    PyObject *list = NULL;
    if (dict && PyDict_CheckExact(dict)) {
        list = lister == self->pygame.list_dict
                   ? PyDict_Keys(dict)
                   : PyObject_CallMethodNoArgs(group, self->names.sprites);
    }
    if (list && PyList_CheckExact(list) && Py_REFCNT(list) == 1) {
        *members = dict;
        return list;
    }
    Py_XDECREF(list);
    Py_XDECREF(dict);
    return NULL;
}

bool py_dies_quietly(const py_sprites *self, PyObject *sprite) {
    if (function_of_method(sprite, self->names.kill) != self->pygame.kill) {
        return false;
    }
    PyObject *collection = attribute_or_null(sprite, self->names._Sprite__g);
    PyObject *groups = collection ? PySequence_Tuple(collection) : NULL;
    bool quiet = groups != NULL;
    for (Py_ssize_t i = 0; quiet && i < PyTuple_GET_SIZE(groups); i++) {
        quiet = is_among(self->pygame.removers, function_of_method(PyTuple_GET_ITEM(groups, i),
                                                                   self->names.remove_internal));
    }
    PyErr_Clear();
    Py_XDECREF(collection);
    Py_XDECREF(groups);
    return quiet;
}
