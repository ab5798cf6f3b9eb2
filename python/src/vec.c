// Vec, a tuple of two floats.
#include "binding.h"

// Most vectors die at once. A few are kept, floats and all, which spares three allocations each.
static PyObject *spare_vecs[32];
static size_t spare_vec_count;

static PyObject *fresh_vec(carom_vec vec) {
    PyObject *x = PyFloat_FromDouble(vec.x);
    PyObject *y = PyFloat_FromDouble(vec.y);
    // Never tracked by the collector: floats form no cycles.
    PyTupleObject *pair = x && y ? PyObject_GC_NewVar(PyTupleObject, &py_vec_type, 2) : NULL;
    if (!pair) {
        Py_XDECREF(x);
        Py_XDECREF(y);
        return NULL;
    }
    PyTuple_SET_ITEM(pair, 0, x);
    PyTuple_SET_ITEM(pair, 1, y);
    return (PyObject *)pair;
}

static PyObject *reused_vec(carom_vec vec) {
    PyObject *pair = PyObject_Init(spare_vecs[--spare_vec_count], &py_vec_type);
    ((PyFloatObject *)PyTuple_GET_ITEM(pair, 0))->ob_fval = vec.x;
    ((PyFloatObject *)PyTuple_GET_ITEM(pair, 1))->ob_fval = vec.y;
    return pair;
}

PyObject *py_vec(carom_vec vec) {
    PyObject *pair = spare_vec_count ? reused_vec(vec) : fresh_vec(vec);
#if PY_VERSION_HEX >= 0x030E0000
    if (pair) {
        ((PyTupleObject *)pair)->ob_hash = -1;
    }
#endif
    return pair;
}

static void vec_dealloc(PyObject *self) {
    PyObject *x = PyTuple_GET_ITEM(self, 0), *y = PyTuple_GET_ITEM(self, 1);
    if (spare_vec_count < PY_COUNT(spare_vecs) && Py_REFCNT(x) == 1 && Py_REFCNT(y) == 1) {
        spare_vecs[spare_vec_count++] = self;
        return;
    }
    Py_DECREF(x);
    Py_DECREF(y);
    PyObject_GC_Del(self);
}

METHOD(Vec, new) {
    carom_vec vec = {0};
    return py_to_number(&a->x, &vec.x) && py_to_number(&a->y, &vec.y) ? py_vec(vec) : NULL;
}

METHOD(Vec, __getnewargs__) {
    return PyTuple_GetSlice((PyObject *)self, 0, 2);
}

static PyObject *vec_component(PyObject *self, void *is_y) {
    return Py_XNewRef(PyTuple_GetItem(self, is_y != NULL));
}

static int refuse_component(PyObject *self, PyObject *value, void *is_y) {
    PyErr_SetString(PyExc_AttributeError, "a Vec never changes: assign a new pair, as in "
                                          "body.velocity = (50, body.velocity.y)");
    return -1;
}

static PyObject *vec_sum(PyObject *left, PyObject *right, double sign) {
    if (!PySequence_Check(left) || !PySequence_Check(right)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    carom_vec p = {0}, q = {0};
    return py_to_vec(&(py_arg){left, "an operand"}, &p) &&
                   py_to_vec(&(py_arg){right, "an operand"}, &q)
               ? py_vec((carom_vec){p.x + sign * q.x, p.y + sign * q.y})
               : NULL;
}

static PyObject *vec_add(PyObject *left, PyObject *right) {
    return vec_sum(left, right, 1);
}

static PyObject *vec_subtract(PyObject *left, PyObject *right) {
    return vec_sum(left, right, -1);
}

static PyObject *vec_scaled(PyObject *self, double factor) {
    carom_vec vec = {0};
    return py_to_vec(&(py_arg){self, "an operand"}, &vec)
               ? py_vec((carom_vec){vec.x * factor + 0, vec.y * factor + 0}) // + 0 turns -0 to 0
               : NULL;
}

static PyObject *vec_multiply(PyObject *left, PyObject *right) {
    bool vec_first = Py_IS_TYPE(left, &py_vec_type);
    double factor = 0;
    return py_to_number(&(py_arg){vec_first ? right : left, "the factor"}, &factor)
               ? vec_scaled(vec_first ? left : right, factor)
               : NULL;
}

static PyObject *vec_divide(PyObject *left, PyObject *right) {
    if (!Py_IS_TYPE(left, &py_vec_type)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    carom_vec vec = {0};
    double divisor = 0;
    if (!py_to_vec(&(py_arg){left, "an operand"}, &vec) ||
        !py_to_number(&(py_arg){right, "the divisor"}, &divisor)) {
        return NULL;
    }
    return divisor != 0 ? py_vec((carom_vec){vec.x / divisor + 0, vec.y / divisor + 0})
                        : PyErr_Format(PyExc_ZeroDivisionError, "division by zero");
}

static PyObject *vec_negative(PyObject *self) {
    return vec_scaled(self, -1);
}

PyTypeObject py_vec_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "carom.Vec",
    .tp_doc = py_Vec_doc,
    .tp_methods = py_Vec_methods,
    CONSTRUCTOR(Vec),
    .tp_dealloc = vec_dealloc,
    .tp_getset = (PyGetSetDef[]){{"x", vec_component, refuse_component},
                                 {"y", vec_component, refuse_component, .closure = "y"},
                                 {0}},
    .tp_as_number = &(PyNumberMethods){.nb_add = vec_add,
                                       .nb_subtract = vec_subtract,
                                       .nb_multiply = vec_multiply,
                                       .nb_true_divide = vec_divide,
                                       .nb_negative = vec_negative},
};

FUNCTION(direction) {
    double degrees = 0;
    return py_to_number(&a->degrees, &degrees) ? py_vec(carom_direction(degrees)) : NULL;
}
