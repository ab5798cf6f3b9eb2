#include "grid.h"

static bool size_grid(py_arg *arg, py_grid *grid, Py_ssize_t columns, Py_ssize_t rows) {
    if (Py_MAX(columns, rows) > grid->most) {
        return PyErr_Format(PyExc_ValueError, "%s has %zd %s, and may have %zd", arg->name,
                            Py_MAX(columns, rows), rows > columns ? "rows" : "columns", grid->most);
    }
    grid->columns = (int32_t)columns;
    grid->rows = (int32_t)rows;
    grid->cells = py_scratch(arg, (size_t)columns * (size_t)rows, grid->cell_size);
    return grid->cells != NULL;
}

// Neighbours are mostly alike, so each reader below converts only what differs from the last.
static inline bool put_cell(const py_grid *grid, Py_ssize_t x, Py_ssize_t y, int32_t value) {
    size_t at = (size_t)y * (size_t)grid->columns + (size_t)x;
    if (grid->cell_size == 1) {
        ((uint8_t *)grid->cells)[at] = (uint8_t)value;
    } else {
        ((uint16_t *)grid->cells)[at] = (uint16_t)value;
    }
    return value >= 0;
}

static bool read_array_row(py_grid grid, Py_ssize_t y, py_array array) {
    double last = NAN;
    int32_t value = 0;
    for (Py_ssize_t x = 0; x < grid.columns; x++) {
        double number = py_array_at(&array, y, x);
        if (number != last) {
            value = py_check_number(grid.cell_name, number) ? grid.from_number(&grid, number) : -1;
            last = number;
        }
        if (!put_cell(&grid, x, y, value)) {
            return false;
        }
    }
    return true;
}

static bool read_text_row(py_grid grid, Py_ssize_t y, PyObject *text) {
    int kind = PyUnicode_KIND(text);
    const void *data = PyUnicode_DATA(text);
    Py_UCS4 last = UINT32_MAX;
    int32_t value = 0;
    for (Py_ssize_t x = 0; x < grid.columns; x++) {
        Py_UCS4 character = PyUnicode_READ(kind, data, x);
        value = character == last ? value : grid.from_character(&grid, character);
        last = character;
        if (!put_cell(&grid, x, y, value)) {
            return false;
        }
    }
    return true;
}

static int32_t cell_of_object(const py_grid *grid, PyObject *object) {
    if (PyUnicode_Check(object) && PyUnicode_GetLength(object) == 1) {
        return grid->from_character(grid, PyUnicode_ReadChar(object, 0));
    }
    double number = 0;
    return py_to_number(&(py_arg){object, grid->cell_name}, &number)
               ? grid->from_number(grid, number)
               : -1;
}

static bool read_tuple_row(py_grid grid, Py_ssize_t y, PyObject *tuple) {
    PyObject *last = NULL;
    int32_t value = 0;
    for (Py_ssize_t x = 0; x < grid.columns; x++) {
        PyObject *object = PyTuple_GET_ITEM(tuple, x);
        value = object == last ? value : cell_of_object(&grid, object);
        last = object;
        if (!put_cell(&grid, x, y, value)) {
            return false;
        }
    }
    return true;
}

// The first row sets the size.
static bool read_row(py_arg *arg, py_grid *grid, PyObject *rows, Py_ssize_t y) {
    PyObject *row = PyTuple_GET_ITEM(rows, y);
    bool text = PyUnicode_Check(row);
    row = text ? Py_NewRef(row) : py_to_tuple(&(py_arg){row, "each row"}, "text or numbers");
    if (!row) {
        return false;
    }
    Py_ssize_t length = text ? PyUnicode_GetLength(row) : PyTuple_GET_SIZE(row);
    bool read = y > 0 || size_grid(arg, grid, length, PyTuple_GET_SIZE(rows));
    if (read && length != grid->columns) {
        read = PyErr_Format(PyExc_ValueError, "row %zd of %s has %zd cells, and the first has %d",
                            y, arg->name, length, grid->columns);
    }
    read = read && (text ? read_text_row(*grid, y, row) : read_tuple_row(*grid, y, row));
    Py_DECREF(row);
    return read;
}

bool py_to_grid(py_arg *arg, py_grid *grid) {
    py_array array;
    if (py_to_array(arg, &array)) {
        bool read = size_grid(arg, grid, array.columns, array.rows);
        for (Py_ssize_t y = 0; read && y < array.rows; y++) {
            read = read_array_row(*grid, y, array);
        }
        return read;
    }
    if (PyUnicode_Check(arg->value)) {
        return py_wrong_type(arg, "a list of rows, such as text.splitlines()");
    }
    PyObject *rows = py_keep(arg, py_to_tuple(arg, "an iterable of rows"));
    bool read = rows != NULL;
    for (Py_ssize_t y = 0; read && y < PyTuple_GET_SIZE(rows); y++) {
        read = read_row(arg, grid, rows, y);
    }
    return read;
}
