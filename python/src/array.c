#include "array.h"

// The formats of Python's struct module.
// clang-format off
#define ARRAY_FORMATS(each) \
    each(d, double) each(f, float) each(b, signed char) each(B, unsigned char) each(h, short) \
    each(H, unsigned short) each(i, int) each(I, unsigned) each(l, long) each(L, unsigned long) \
    each(q, long long) each(Q, unsigned long long)
// clang-format on

// A buffer need not be aligned.
#define ARRAY_READER(code, type)                                                                   \
    static double read_format_##code(const char *at) {                                             \
        type number;                                                                               \
        memcpy(&number, at, sizeof number);                                                        \
        return (double)number;                                                                     \
    }
#define ARRAY_ENTRY(code, type) {#code, read_format_##code},

ARRAY_FORMATS(ARRAY_READER)

static const struct {
    const char *code;
    double (*number)(const char *at);
} array_formats[] = {ARRAY_FORMATS(ARRAY_ENTRY){"?", read_format_B}};

const Py_buffer *py_to_view(py_arg *arg, PyObject *source) {
    PyObject *view = PyObject_CheckBuffer(source) ? PyMemoryView_FromObject(source) : NULL;
    if (!py_keep(arg, view) || PyMemoryView_GET_BUFFER(view)->suboffsets) {
        PyErr_Clear();
        return NULL;
    }
    return PyMemoryView_GET_BUFFER(view);
}

bool py_to_array(py_arg *arg, py_array *array) {
    const Py_buffer *view = py_to_view(arg, arg->value);
    for (size_t i = 0; view && view->ndim == 2 && i < PY_COUNT(array_formats); i++) {
        if (strcmp(view->format, array_formats[i].code) == 0) {
            *array = (py_array){view->buf,        view->shape[0],   view->shape[1],
                                view->strides[0], view->strides[1], array_formats[i].number};
            return true;
        }
    }
    return false;
}
