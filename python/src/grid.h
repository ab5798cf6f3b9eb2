// Reading the rows that tile maps and masks are made from.
#ifndef PY_GRID_H
#define PY_GRID_H

#include "array.h"

typedef struct py_grid {
    const char *cell_name; // for errors
    size_t cell_size;      // 1 or 2
    Py_ssize_t most;       // columns, and rows
    // Each gives a cell's value, or raises and gives -1.
    int32_t (*from_character)(const struct py_grid *grid, Py_UCS4 character);
    int32_t (*from_number)(const struct py_grid *grid, double number);
    const void *context;
    // Filled in by reading. The cells last as long as the argument.
    int32_t columns, rows;
    void *cells;
} py_grid;

// Reads an array, or an iterable of rows of one length, each a string or a sequence.
bool py_to_grid(py_arg *arg, py_grid *grid);

#endif
