// Reading buffers, such as NumPy's arrays, with no object for each number.
#ifndef PY_ARRAY_H
#define PY_ARRAY_H

#include "binding.h"

// The buffer of `source`, which lasts as long as the argument. NULL, with no error, if it has none.
const Py_buffer *py_to_view(py_arg *arg, PyObject *source);

typedef struct py_array {
    const char *start;
    Py_ssize_t rows, columns, row_stride, column_stride;
    double (*number)(const char *at);
} py_array;

// False, with no error, for all but a 2-D buffer of numbers in the machine's own form.
// The array lasts as long as the argument.
bool py_to_array(py_arg *arg, py_array *array);

static inline double py_array_at(const py_array *array, Py_ssize_t row, Py_ssize_t column) {
    return array->number(array->start + row * array->row_stride + column * array->column_stride);
}

#endif
