// Reading the rows that tile maps and masks are made from.
#ifndef PY_GRID_H
#define PY_GRID_H

#include "binding.h"

typedef struct py_grid {
    size_t cell_size;
    Py_ssize_t most; // columns, and rows
    bool (*from_character)(void *context, Py_UCS4 character, void *cell);
    bool (*from_object)(void *context, PyObject *object, void *cell);
    void *context;
    // Filled in by reading. The cells last as long as the argument.
    int32_t columns, rows;
    void *cells;
} py_grid;

// Reads an iterable of rows of one length, each a string or a sequence.
bool py_to_grid(py_arg *arg, py_grid *grid);

#endif
