#include "rect.h"

PyTypeObject *py_rect_class, *py_frect_class;

static bool has_rect_layout(PyTypeObject *type, const py_rect *expected) {
    PyObject *rect = PyObject_CallFunction((PyObject *)type, "iiii", 3, -5, 7, 11);
    bool same = rect && Py_IS_TYPE(rect, type) &&
                type->tp_basicsize >= (Py_ssize_t)sizeof *expected &&
                memcmp(((py_rect *)rect)->whole, expected->whole, sizeof expected->whole) == 0;
    Py_XDECREF(rect);
    PyErr_Clear();
    return same;
}

void py_learn_rect_class(PyTypeObject *type) {
    // Only a class written in C has its module in this name.
    const char *name = strncmp(type->tp_name, "pygame.", 7) == 0 ? strrchr(type->tp_name, '.') : "";
    if (!py_rect_class && strcmp(name, ".Rect") == 0 &&
        has_rect_layout(type, &(py_rect){.whole = {3, -5, 7, 11}})) {
        py_rect_class = (PyTypeObject *)Py_NewRef(type);
    }
    if (!py_frect_class && strcmp(name, ".FRect") == 0 &&
        has_rect_layout(type, &(py_rect){.real = {3, -5, 7, 11}})) {
        py_frect_class = (PyTypeObject *)Py_NewRef(type);
    }
}
