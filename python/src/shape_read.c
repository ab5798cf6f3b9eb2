// Reading shapes from arguments: shapes, bodies, rectangles and sprites.
#include "array.h"
#include "rect.h"
#include "world.h"

#define SHAPE_WANTED "a shape, a body, a rectangle or a sprite"

PyObject *py_rect_of(py_arg *arg) {
    PyObject *value = arg->value;
    if (Py_IS_TYPE(value, py_rect_class) || py_is_shape(value) || py_is_body(value) ||
        PySequence_Check(value)) {
        return value;
    }
    static PyObject *name;
    name = name ? name : PyUnicode_InternFromString("rect");
    PyObject *rect = name ? PyObject_GetAttr(value, name) : NULL;
    if (!rect && PyErr_ExceptionMatches(PyExc_AttributeError)) {
        PyErr_Clear();
        py_wrong_type(arg, SHAPE_WANTED);
    }
    if (rect && PyList_CheckExact(rect)) { // py_keep takes no list
        Py_SETREF(rect, PyList_AsTuple(rect));
    }
    return py_keep(arg, rect);
}

static bool check_box_numbers(const char *name, const double *box) {
    for (int i = 0; i < 4; i++) {
        if (!py_check_number(name, box[i])) {
            return false;
        }
    }
    if (box[2] < 0 || box[3] < 0) {
        carom_set_error(CAROM_ERROR_ARGUMENT, "%s has a negative size: (%.10g, %.10g)", name,
                        box[2], box[3]);
        return py_raise();
    }
    return carom_shape_is_valid(carom_box(box[0], box[1], box[2], box[3])) || py_raise();
}

static inline bool box_of_numbers(const char *name, const double *box, carom_shape *shape) {
    bool usual = box[2] >= 0 && box[3] >= 0 &&
                 fabs(box[0]) + fabs(box[1]) + box[2] + box[3] <= CAROM_MAX_NUMBER;
    *shape = carom_box(box[0], box[1], box[2], box[3]);
    return usual || check_box_numbers(name, box);
}

bool py_read_shape(py_arg *arg, carom_shape *shape) {
    PyObject *value = py_rect_of(arg);
    if (!value) {
        return false;
    }
    if (py_is_shape(value) || py_is_body(value)) {
        return py_shape_of_placed(value, shape);
    }
    double box[4] = {0};
    if (!py_read_rect(value, box)) {
        py_learn_rect_class(Py_TYPE(value));
        if (!py_to_numbers(&(py_arg){value, arg->name}, SHAPE_WANTED, 4, box)) {
            return false;
        }
    }
    return box_of_numbers(arg->name, box, shape);
}

const carom_shape *py_to_other_shape(py_arg *arg) {
    carom_shape shape;
    PyObject *copy = py_read_shape(arg, &shape) ? py_keep(arg, py_box_shape(NULL, &shape)) : NULL;
    return copy ? &((py_shape *)copy)->shape : NULL;
}

// An object that no one else holds keeps any data as it is.
static bool hold_shape_data(py_arg *keeper, const carom_shape *shape) {
    return shape->kind < CAROM_POLYGON || py_keep(keeper, py_box_shape(NULL, shape));
}

const carom_shape *py_to_shape_by_value(py_arg *arg, carom_shape *room) {
    return py_read_shape(arg, room) && hold_shape_data(arg, room) ? room : NULL;
}

static carom_shape *boxes_of_array(py_arg *arg, const py_array *array, const char *name) {
    carom_shape *shapes = py_scratch(arg, (size_t)array->rows, sizeof *shapes);
    for (Py_ssize_t i = 0; shapes && i < array->rows; i++) {
        const double box[] = {py_array_at(array, i, 0), py_array_at(array, i, 1),
                              py_array_at(array, i, 2), py_array_at(array, i, 3)};
        if (!box_of_numbers(name, box, &shapes[i])) {
            return NULL;
        }
    }
    return shapes;
}

carom_shape *py_to_shapes(py_arg *arg, size_t *count) {
    py_item_name name = py_name_items(arg);
    py_array array;
    if (py_to_array(arg, &array) && array.columns == 4) {
        *count = (size_t)array.rows;
        return boxes_of_array(arg, &array, name.text);
    }
    PyObject *items = py_keep(arg, py_to_tuple(arg, "an iterable of shapes"));
    *count = items ? (size_t)PyTuple_GET_SIZE(items) : 0;
    carom_shape *shapes = items ? py_scratch(arg, *count, sizeof *shapes) : NULL;
    for (size_t i = 0; shapes && i < *count; i++) {
        py_arg item = {PyTuple_GET_ITEM(items, (Py_ssize_t)i), name.text};
        bool read = py_read_shape(&item, &shapes[i]) && hold_shape_data(arg, &shapes[i]);
        Py_XDECREF(item.kept);
        if (!read) {
            return NULL;
        }
    }
    return shapes;
}

bool py_to_bounds(py_arg *arg, carom_bounds *bounds) {
    carom_shape shape;
    if (!arg->value || !py_read_shape(arg, &shape)) {
        return !arg->value;
    }
    *bounds = carom_shape_bounds(shape);
    return true;
}
