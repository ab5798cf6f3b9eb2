// Vecs, a block of many vectors, and reading one from an argument.
#include "array.h"

py_vecs *py_vecs_new(size_t count) {
    py_vecs *vecs = PyObject_NewVar(py_vecs, &py_vecs_type, (Py_ssize_t)count);
    if (vecs) {
        vecs->dimensions[0] = (Py_ssize_t)count;
        vecs->dimensions[1] = 2;
    }
    return vecs;
}

py_vecs *py_to_vecs(py_arg *arg) {
    py_array array;
    if (py_to_array(arg, &array) && array.columns == 2) {
        py_vecs *vecs = py_vecs_new((size_t)array.rows);
        for (Py_ssize_t i = 0; vecs && i < array.rows; i++) {
            vecs->items[i] = (carom_vec){py_array_at(&array, i, 0), py_array_at(&array, i, 1)};
        }
        return (py_vecs *)py_keep(arg, (PyObject *)vecs);
    }
    PyObject *pairs = py_keep(arg, py_to_tuple(arg, "an iterable of pairs"));
    py_vecs *vecs = pairs ? py_vecs_new((size_t)PyTuple_GET_SIZE(pairs)) : NULL;
    if (!py_keep(arg, (PyObject *)vecs)) {
        return NULL;
    }
    py_item_name name = py_name_items(arg);
    for (Py_ssize_t i = 0; i < Py_SIZE(vecs); i++) {
        if (!py_to_vec(&(py_arg){PyTuple_GET_ITEM(pairs, i), name.text}, &vecs->items[i])) {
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
