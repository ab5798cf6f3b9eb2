// Matching a call's arguments to parameters, and raising errors.
#include "binding.h"

PyObject *py_removed_body_error;

// The index of a keyword's parameter, or -1. Keywords written in source code are interned.
static Py_ssize_t find_parameter(const py_signature *signature, PyObject *key) {
    for (Py_ssize_t i = 0; i < signature->count; i++) {
        if (signature->interned[i] == key) {
            return i;
        }
    }
    for (Py_ssize_t i = 0; i < signature->count; i++) {
        if (PyUnicode_CompareWithASCIIString(key, signature->names[i]) == 0) {
            if (!signature->interned[i] && PyUnicode_CHECK_INTERNED(key)) {
                signature->interned[i] = Py_NewRef(key);
            }
            return i;
        }
    }
    return -1;
}

// It names the parameters, since the usual slip is x and y in place of a pair.
static bool refuse_count(const py_signature *signature, Py_ssize_t count) {
    char names[128] = "";
    for (Py_ssize_t i = 0; i < signature->positional; i++) {
        size_t used = strlen(names);
        PyOS_snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "",
                      signature->names[i]);
    }
    return PyErr_Format(PyExc_TypeError, "%s(%s) takes at most %zd by position, and got %zd",
                        signature->title, names, signature->positional, count);
}

bool py_parse_keywords(const py_signature *signature, PyObject *const *args, Py_ssize_t count,
                       PyObject *keys, py_arg *all, py_keywords *rest) {
    const char *title = signature->title;
    if (count > signature->positional) {
        return refuse_count(signature, count);
    }
    for (Py_ssize_t k = 0; keys && k < PyTuple_GET_SIZE(keys); k++) {
        PyObject *key = PyTuple_GET_ITEM(keys, k);
        Py_ssize_t at = find_parameter(signature, key);
        if (at >= 0 && all[at].value) {
            return PyErr_Format(PyExc_TypeError, "%s() got two values for %R", title, key);
        }
        if (at >= 0) {
            all[at].value = args[count + k];
            continue;
        }
        if (!rest || rest->count == PY_COUNT(rest->items)) {
            return PyErr_Format(PyExc_TypeError, "%s() got an unexpected keyword argument %R",
                                title, key);
        }
        py_arg *extra = &rest->items[rest->count++];
        *extra = (py_arg){.value = args[count + k]};
        if (!py_to_text(&(py_arg){key, "a keyword"}, &extra->name)) {
            return false;
        }
    }
    for (Py_ssize_t i = 0; i < signature->required; i++) {
        if (!all[i].value) {
            return PyErr_Format(PyExc_TypeError, "%s() needs the argument '%s'", title,
                                all[i].name);
        }
    }
    return true;
}

PyObject *py_new_by_vectorcall(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    return PyVectorcall_Call((PyObject *)type, args, keywords);
}

void py_dealloc_by_clear(PyObject *self) {
    PyObject_GC_UnTrack(self);
    // Defers the release of a long chain of owners, which would otherwise overflow the stack.
    Py_TRASHCAN_BEGIN(self, py_dealloc_by_clear);
    if (Py_TYPE(self)->tp_weaklistoffset) {
        PyObject_ClearWeakRefs(self);
    }
    Py_TYPE(self)->tp_clear(self);
    Py_TYPE(self)->tp_free(self);
    Py_TRASHCAN_END;
}

bool py_add_attributes(PyTypeObject *type, PyGetSetDef *attributes) {
    for (PyGetSetDef *each = attributes; each->name; each++) {
        PyObject *descriptor = PyDescr_NewGetSet(type, each);
        int failed = !descriptor || PyDict_SetItemString(type->tp_dict, each->name, descriptor);
        Py_XDECREF(descriptor);
        if (failed) {
            return false;
        }
    }
    PyType_Modified(type);
    return true;
}

bool py_assigned(PyObject *value, const char *name, py_arg *arg) {
    *arg = (py_arg){.value = value, .name = name};
    return value || PyErr_Format(PyExc_AttributeError, "%s cannot be deleted", name);
}

static PyObject *exception_for(carom_status status) {
    switch (status) {
    case CAROM_ERROR_STALE_BODY:
        return py_removed_body_error;
    case CAROM_ERROR_MEMORY:
        return PyExc_MemoryError;
    case CAROM_ERROR_FILE:
        return PyExc_OSError;
    default:
        return PyExc_ValueError;
    }
}

PyObject *py_raise(void) {
    int reason = errno;
    carom_error error = carom_last_error();
    // The fields of C's option structs are arguments here.
    const char *text = error.message + (strncmp(error.message, "def.", 4) == 0 ? 4 : 0);
    PyObject *message =
        PyErr_Occurred() ? NULL : PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
    carom_clear_error();
    if (message && error.status == CAROM_ERROR_FILE) { // OSError picks its subclass by the number
        Py_SETREF(message, reason ? Py_BuildValue("iO", reason, message) : Py_NewRef(message));
    }
    if (message) {
        PyErr_SetObject(exception_for(error.status), message);
        Py_DECREF(message);
    }
    return NULL;
}

PyObject *py_raise_as(const char *c_name, const char *name) {
    carom_error error = carom_last_error();
    if (strncmp(error.message, c_name, strlen(c_name)) == 0) {
        carom_set_error(error.status, "%s%s", name, error.message + strlen(c_name));
    }
    return py_raise();
}

bool py_wrong_type(const py_arg *arg, const char *wanted) {
    return PyErr_Format(PyExc_TypeError, "%s must be %s, not %s", arg->name, wanted,
                        arg->value == Py_None ? "None" : Py_TYPE(arg->value)->tp_name);
}

bool py_unknown_keyword(const py_arg *arg) {
    return PyErr_Format(PyExc_TypeError, "unexpected keyword argument '%s'", arg->name);
}

bool py_refuse_number(const char *name, double number) {
    char text[32];
    PyOS_snprintf(text, sizeof text, "%.10g", number);
    return PyErr_Format(PyExc_ValueError, "%s must be within +-2^24, not %s", name, text);
}
