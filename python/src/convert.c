// Reading plain values from arguments, with errors that name them.
#include "binding.h"

// Python's own complaint does not name the argument. Any other error is the user's, and stays.
static bool blame_type(const py_arg *arg, const char *wanted) {
    if (!PyErr_ExceptionMatches(PyExc_TypeError)) {
        return false;
    }
    PyErr_Clear();
    return py_wrong_type(arg, wanted);
}

static bool read_any_number(const py_arg *arg, double *number) {
    *number =
        PyLong_CheckExact(arg->value) ? PyLong_AsDouble(arg->value) : PyFloat_AsDouble(arg->value);
    if (*number != -1 || !PyErr_Occurred()) {
        return true;
    }
    if (!PyErr_ExceptionMatches(PyExc_OverflowError)) {
        return blame_type(arg, "a number");
    }
    PyErr_Clear();
    *number = INFINITY;
    return true;
}

static inline bool read_number(PyObject *value, const char *name, double *number) {
    if (PyFloat_CheckExact(value)) {
        *number = PyFloat_AS_DOUBLE(value);
    } else if (!read_any_number(&(py_arg){value, name}, number)) {
        return false;
    }
    return py_check_number(name, *number);
}

bool py_to_number(const py_arg *arg, double *number) {
    return !arg->value || read_number(arg->value, arg->name, number);
}

bool py_to_whole(const py_arg *arg, long long least, long long most, long long *whole) {
    if (!arg->value) {
        return true;
    }
    int overflow;
    *whole = PyLong_AsLongLongAndOverflow(arg->value, &overflow);
    if (*whole == -1 && PyErr_Occurred()) {
        return blame_type(arg, "a whole number");
    }
    return (!overflow && *whole >= least && *whole <= most) ||
           PyErr_Format(PyExc_ValueError, "%s must be from %lld to %lld, not %R", arg->name, least,
                        most, arg->value);
}

bool py_to_optional_bits(const py_arg *arg, uint32_t most, carom_optional_bits *bits) {
    long long whole = 0;
    bool read = py_to_whole(arg, 0, most, &whole);
    *bits = (carom_optional_bits){(uint32_t)whole, arg->value != NULL};
    return read;
}

bool py_to_flag(const py_arg *arg, bool *flag) {
    int truth = arg->value ? PyObject_IsTrue(arg->value) : *flag;
    *flag = truth > 0;
    return truth >= 0;
}

bool py_to_numbers(const py_arg *arg, const char *wanted, Py_ssize_t count, double *numbers) {
    if (!PySequence_Check(arg->value) || PyUnicode_Check(arg->value)) {
        return py_wrong_type(arg, wanted);
    }
    Py_ssize_t length = PySequence_Size(arg->value);
    if (length < 0) {
        return blame_type(arg, wanted);
    }
    if (length != count) {
        return PyErr_Format(PyExc_TypeError, "%s must be %s, not a %s of %zd", arg->name, wanted,
                            Py_TYPE(arg->value)->tp_name, length);
    }
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *item = PySequence_GetItem(arg->value, i);
        bool read = item && read_number(item, arg->name, &numbers[i]);
        Py_XDECREF(item);
        if (!read) {
            return false;
        }
    }
    return true;
}

bool py_to_vec(const py_arg *arg, carom_vec *vec) {
    PyObject *value = arg->value;
    if (!value) {
        return true;
    }
    if (PyTuple_Check(value) && PyTuple_GET_SIZE(value) == 2) {
        return read_number(PyTuple_GET_ITEM(value, 0), arg->name, &vec->x) &&
               read_number(PyTuple_GET_ITEM(value, 1), arg->name, &vec->y);
    }
    double numbers[2] = {0};
    bool read = py_to_numbers(arg, "a pair of numbers", 2, numbers);
    *vec = (carom_vec){numbers[0], numbers[1]};
    return read;
}

static bool read_wholes(const py_arg *arg, const char *wanted, Py_ssize_t count, int32_t *wholes) {
    double numbers[4] = {0};
    if (!py_to_numbers(arg, wanted, count, numbers)) {
        return false;
    }
    for (Py_ssize_t i = 0; i < count; i++) {
        wholes[i] = (int32_t)numbers[i];
        if (wholes[i] != numbers[i]) {
            return PyErr_Format(PyExc_ValueError, "%s must be %s, not %R", arg->name, wanted,
                                arg->value);
        }
    }
    return true;
}

bool py_to_cell(const py_arg *arg, carom_cell *cell) {
    int32_t wholes[2] = {0};
    if (!arg->value || !read_wholes(arg, "a pair of whole numbers", 2, wholes)) {
        return !arg->value;
    }
    *cell = (carom_cell){wholes[0], wholes[1]};
    return true;
}

bool py_to_region(const py_arg *arg, carom_region *region) {
    int32_t wholes[4] = {0};
    if (!arg->value || !read_wholes(arg, "four whole numbers", 4, wholes)) {
        return !arg->value;
    }
    *region = (carom_region){wholes[0], wholes[1], wholes[2], wholes[3]};
    return true;
}

bool py_to_one_way(const py_arg *arg, carom_vec *open) {
    if (arg->value && (arg->value == Py_None || PyBool_Check(arg->value))) {
        *open = (carom_vec){0, arg->value == Py_True ? -1 : 0};
        return true;
    }
    return py_to_vec(arg, open);
}

bool py_to_text(const py_arg *arg, const char **text) {
    if (!arg->value) {
        return true;
    }
    if (!PyUnicode_Check(arg->value)) {
        return py_wrong_type(arg, "a string");
    }
    Py_ssize_t length;
    *text = PyUnicode_AsUTF8AndSize(arg->value, &length);
    return *text && (strlen(*text) == (size_t)length ||
                     PyErr_Format(PyExc_ValueError, "%s holds a null character", arg->name));
}

bool py_to_choice(const py_arg *arg, const char *const *names, int *choice) {
    const char *text = NULL;
    if (!arg->value || !py_to_text(arg, &text)) {
        return !arg->value;
    }
    for (int i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    char list[256] = "";
    for (int i = 0; names[i]; i++) {
        size_t used = strlen(list);
        PyOS_snprintf(list + used, sizeof list - used, "%s'%s'", i ? ", " : "", names[i]);
    }
    return PyErr_Format(PyExc_ValueError, "%s must be one of %s, not %R", arg->name, list,
                        arg->value);
}

bool py_to_simd(const py_arg *arg, carom_simd *simd) {
    static const char *const names[] = {"best", "scalar", "sse2", "avx2", "neon", NULL};
    int choice = CAROM_SIMD_BEST;
    bool read = py_to_choice(arg, names, &choice);
    *simd = (carom_simd)choice;
    return read;
}

PyObject *py_to_tuple(const py_arg *arg, const char *wanted) {
    if (!py_is_iterable(arg->value)) {
        py_wrong_type(arg, wanted);
        return NULL;
    }
    return PySequence_Tuple(arg->value);
}

py_item_name py_name_items(const py_arg *arg) {
    py_item_name name = {"each of "};
    size_t used = strlen(name.text);
    memcpy(name.text + used, arg->name, Py_MIN(strlen(arg->name), sizeof name.text - used - 1));
    return name;
}

PyObject *py_keep(py_arg *arg, PyObject *object) {
    if (!object || !arg->kept) {
        return object ? arg->kept = object : NULL;
    }
    // From the second on, they are in a list. No list is ever kept for its own sake.
    if (!PyList_CheckExact(arg->kept)) {
        int collecting = PyGC_Disable();
        PyObject *list = py_resume(collecting, PyList_New(1));
        if (!list) {
            Py_DECREF(object);
            return NULL;
        }
        PyList_SET_ITEM(list, 0, arg->kept);
        arg->kept = list;
    }
    int failed = PyList_Append(arg->kept, object);
    Py_DECREF(object);
    return failed ? NULL : object;
}

void *py_scratch(py_arg *arg, size_t count, size_t item_size) {
    if (count > (size_t)PY_SSIZE_T_MAX / 2 / item_size) {
        return PyErr_NoMemory();
    }
    size_t size = count * item_size + 1; // an empty bytearray has no memory of its own
    PyObject *block = py_keep(arg, PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)size));
    return block ? memset(PyByteArray_AS_STRING(block), 0, size) : NULL;
}
