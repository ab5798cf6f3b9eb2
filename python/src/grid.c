#include "grid.h"

static bool read_grid_row(py_grid *grid, PyObject *row, char *cell) {
    bool text = PyUnicode_Check(row);
    for (Py_ssize_t x = 0; x < grid->columns; x++, cell += grid->cell_size) {
        if (text ? !grid->from_character(grid->context, PyUnicode_ReadChar(row, x), cell)
                 : !grid->from_object(grid->context, PyTuple_GET_ITEM(row, x), cell)) {
            return false;
        }
    }
    return true;
}

static bool fit_grid_row(py_arg *arg, py_grid *grid, Py_ssize_t y, Py_ssize_t length) {
    if (length > grid->most) {
        return PyErr_Format(PyExc_ValueError, "%s has %zd columns, and may have %zd", arg->name,
                            length, grid->most);
    }
    if (y == 0) {
        grid->columns = (int32_t)length;
        grid->cells = py_scratch(arg, (size_t)length * (size_t)grid->rows, grid->cell_size);
        return grid->cells != NULL;
    }
    return length == grid->columns ||
           PyErr_Format(PyExc_ValueError, "row %zd of %s has %zd cells, and the first has %d", y,
                        arg->name, length, grid->columns);
}

bool py_to_grid(py_arg *arg, py_grid *grid) {
    if (PyUnicode_Check(arg->value)) {
        return py_wrong_type(arg, "a list of rows, such as text.splitlines()");
    }
    PyObject *rows = py_keep(arg, py_to_tuple(arg, "an iterable of rows"));
    if (!rows) {
        return false;
    }
    if (PyTuple_GET_SIZE(rows) > grid->most) {
        return PyErr_Format(PyExc_ValueError, "%s has %zd rows, and may have %zd", arg->name,
                            PyTuple_GET_SIZE(rows), grid->most);
    }
    grid->rows = (int32_t)PyTuple_GET_SIZE(rows);
    for (Py_ssize_t y = 0; y < grid->rows; y++) {
        PyObject *row = PyTuple_GET_ITEM(rows, y);
        bool text = PyUnicode_Check(row);
        row = text ? Py_NewRef(row) : py_to_tuple(&(py_arg){row, "each row"}, "text or numbers");
        bool read =
            row &&
            fit_grid_row(arg, grid, y, text ? PyUnicode_GetLength(row) : PyTuple_GET_SIZE(row)) &&
            read_grid_row(grid, row,
                          (char *)grid->cells + (size_t)(y * grid->columns) * grid->cell_size);
        Py_XDECREF(row);
        if (!read) {
            return false;
        }
    }
    return true;
}
