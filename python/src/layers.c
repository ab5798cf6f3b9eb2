// Layers are names in Python and bits in C. Each world gives out its own bits.
#include "world.h"

#define LAYER_COUNT 32

bool py_start_layers(py_world *world) {
    world->layers = Py_BuildValue("{sI}", "default", CAROM_DEFAULT_LAYER);
    world->kept_layers = 1;
    return world->layers != NULL;
}

void py_begin_naming(py_world *world) {
    world->naming_calls++;
}

bool py_end_naming(py_world *world, bool succeeded) {
    world->naming_calls--;
    if (succeeded) {
        world->kept_layers = PyDict_GET_SIZE(world->layers);
    }
    while (world->naming_calls == 0 && PyDict_GET_SIZE(world->layers) > world->kept_layers) {
        PyObject *name, *newest = NULL;
        for (Py_ssize_t at = 0; PyDict_Next(world->layers, &at, &name, NULL);) {
            newest = name;
        }
        PyDict_DelItem(world->layers, newest); // cannot fail: it is there, and a plain string
    }
    return succeeded;
}

static bool add_layer_bit(py_world *world, const py_arg *arg, bool create, uint32_t *bits) {
    if (!PyUnicode_Check(arg->value)) {
        return py_wrong_type(arg, "a name, or several");
    }
    // A plain string, whose hash and comparison run no Python code.
    PyObject *name = PyUnicode_FromObject(arg->value);
    PyObject *bit = name ? Py_XNewRef(PyDict_GetItemWithError(world->layers, name)) : NULL;
    Py_ssize_t used = PyDict_GET_SIZE(world->layers);
    if (name && !bit && create && used == LAYER_COUNT) {
        PyErr_Format(PyExc_ValueError, "%s has the new name %R, and a world has at most %d layers",
                     arg->name, name, LAYER_COUNT);
    } else if (name && !bit && create) {
        bit = PyLong_FromUnsignedLong(1UL << used);
        if (bit && PyDict_SetItem(world->layers, name, bit) < 0) {
            Py_CLEAR(bit);
        }
    }
    *bits |= bit ? (uint32_t)PyLong_AsUnsignedLong(bit) : 0;
    Py_XDECREF(name);
    Py_XDECREF(bit);
    return bit || !PyErr_Occurred();
}

bool py_to_layers(py_world *world, const py_arg *arg, bool create, carom_optional_bits *bits) {
    if (!arg->value) {
        return true;
    }
    *bits = (carom_optional_bits)CAROM_SET(0);
    if (PyUnicode_Check(arg->value)) {
        return add_layer_bit(world, arg, create, &bits->value);
    }
    PyObject *names = py_to_tuple(arg, "a name, or several");
    bool read = names != NULL;
    for (Py_ssize_t i = 0; read && i < PyTuple_GET_SIZE(names); i++) {
        py_arg name = {PyTuple_GET_ITEM(names, i), arg->name};
        read = add_layer_bit(world, &name, create, &bits->value);
    }
    Py_XDECREF(names);
    return read;
}

PyObject *py_layer_names(py_world *world, uint32_t bits, bool single) {
    PyObject *names = PyFrozenSet_New(NULL);
    PyObject *name, *bit;
    for (Py_ssize_t at = 0; names && PyDict_Next(world->layers, &at, &name, &bit);) {
        uint32_t value = (uint32_t)PyLong_AsUnsignedLong(bit);
        if (single && value == bits) {
            Py_DECREF(names);
            return Py_NewRef(name);
        }
        if ((value & bits) && PySet_Add(names, name) < 0) {
            Py_CLEAR(names);
        }
    }
    return names;
}
