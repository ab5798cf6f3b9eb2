// Vec, a tuple of two floats, and Vecs, a block of many.
#include "binding.h"

PyObject *py_vec(carom_vec vec) {
    PyObject *x = PyFloat_FromDouble(vec.x);
    PyObject *y = PyFloat_FromDouble(vec.y);
    // Never tracked by the collector: floats form no cycles.
    PyTupleObject *pair = x && y ? PyObject_GC_NewVar(PyTupleObject, &py_vec_type, 2) : NULL;
    if (!pair) {
        Py_XDECREF(x);
        Py_XDECREF(y);
        return NULL;
    }
#if PY_VERSION_HEX >= 0x030E0000
    pair->ob_hash = -1;
#endif
    PyTuple_SET_ITEM(pair, 0, x);
    PyTuple_SET_ITEM(pair, 1, y);
    return (PyObject *)pair;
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
    .tp_getset = (PyGetSetDef[]){{"x", vec_component}, {"y", vec_component, .closure = "y"}, {0}},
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

py_vecs *py_vecs_new(size_t count) {
    py_vecs *vecs = PyObject_NewVar(py_vecs, &py_vecs_type, (Py_ssize_t)count);
    if (vecs) {
        vecs->dimensions[0] = (Py_ssize_t)count;
        vecs->dimensions[1] = 2;
    }
    return vecs;
}

// NULL without an error for anything but a buffer of n x 2 floats or doubles.
static py_vecs *vecs_from_buffer(PyObject *source) {
    Py_buffer view;
    if (!PyObject_CheckBuffer(source) || PyObject_GetBuffer(source, &view, PyBUF_RECORDS_RO) < 0) {
        PyErr_Clear();
        return NULL;
    }
    bool doubles = view.format && strcmp(view.format, "d") == 0;
    bool floats = view.format && strcmp(view.format, "f") == 0;
    bool fits = (doubles || floats) && view.ndim == 2 && view.shape[1] == 2 && view.strides;
    py_vecs *vecs = fits ? py_vecs_new((size_t)view.shape[0]) : NULL;
    for (Py_ssize_t i = 0; vecs && i < view.shape[0]; i++) {
        const char *x = (const char *)view.buf + i * view.strides[0];
        const char *y = x + view.strides[1];
        if (doubles) {
            memcpy(&vecs->items[i].x, x, sizeof(double));
            memcpy(&vecs->items[i].y, y, sizeof(double));
        } else {
            float pair[2];
            memcpy(&pair[0], x, sizeof(float));
            memcpy(&pair[1], y, sizeof(float));
            vecs->items[i] = (carom_vec){pair[0], pair[1]};
        }
    }
    PyBuffer_Release(&view);
    return vecs;
}

py_vecs *py_to_vecs(py_arg *arg) {
    py_vecs *vecs = vecs_from_buffer(arg->value);
    if (vecs || PyErr_Occurred()) {
        return (py_vecs *)py_keep(arg, (PyObject *)vecs);
    }
    PyObject *pairs = py_keep(arg, py_to_tuple(arg, "an iterable of pairs"));
    vecs = pairs ? py_vecs_new((size_t)PyTuple_GET_SIZE(pairs)) : NULL;
    if (!py_keep(arg, (PyObject *)vecs)) {
        return NULL;
    }
    char name[64];
    PyOS_snprintf(name, sizeof name, "each of %s", arg->name);
    for (Py_ssize_t i = 0; i < Py_SIZE(vecs); i++) {
        if (!py_to_vec(&(py_arg){PyTuple_GET_ITEM(pairs, i), name}, &vecs->items[i])) {
            return NULL;
        }
    }
    return vecs;
}

static Py_ssize_t vecs_length(PyObject *self) {
    return Py_SIZE(self);
}

static PyObject *vecs_item(PyObject *self, Py_ssize_t index) {
    return index >= 0 && index < Py_SIZE(self)
               ? py_vec(((py_vecs *)self)->items[index])
               : PyErr_Format(PyExc_IndexError, "index out of range");
}

static PyObject *vecs_repr(PyObject *self) {
    PyObject *list = PySequence_List(self);
    PyObject *text = list ? PyUnicode_FromFormat("<carom.Vecs %R>", list) : NULL;
    Py_XDECREF(list);
    return text;
}

static int vecs_buffer(PyObject *self, Py_buffer *view, int flags) {
    static Py_ssize_t strides[] = {sizeof(carom_vec), sizeof(double)};
    py_vecs *vecs = (py_vecs *)self;
    if ((flags & PyBUF_F_CONTIGUOUS) == PyBUF_F_CONTIGUOUS) {
        view->obj = NULL;
        PyErr_SetString(PyExc_BufferError, "Vecs are stored row by row");
        return -1;
    }
    if (PyBuffer_FillInfo(view, self, vecs->items, Py_SIZE(self) * strides[0], 0, flags) < 0) {
        return -1;
    }
    if ((flags & PyBUF_ND) && (flags & PyBUF_FORMAT)) { // otherwise the caller wants plain bytes
        view->format = "d";
        view->itemsize = sizeof(double);
        view->ndim = 2;
        view->shape = vecs->dimensions;
        view->strides = view->strides ? strides : NULL;
    }
    return 0;
}

PyTypeObject py_vecs_type = {
    CLASS(Vecs, py_vecs),
    .tp_itemsize = sizeof(carom_vec),
    .tp_repr = vecs_repr,
    .tp_iter = PySeqIter_New,
    .tp_as_sequence = &(PySequenceMethods){.sq_length = vecs_length, .sq_item = vecs_item},
    .tp_as_buffer = &(PyBufferProcs){.bf_getbuffer = vecs_buffer},
};
