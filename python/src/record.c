// Results as objects: single values, lists, and records.
#include "binding.h"

static PyObject *with_item(PyObject *tuple, Py_ssize_t at, PyObject *item) {
    PyTuple_SET_ITEM(tuple, at, item);
    if (!item) {
        Py_CLEAR(tuple);
    }
    return tuple;
}

PyObject *py_floats(const double *numbers, Py_ssize_t count) {
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t i = 0; tuple && i < count; i++) {
        tuple = with_item(tuple, i, PyFloat_FromDouble(numbers[i]));
    }
    return tuple;
}

PyObject *py_ints(const long *numbers, Py_ssize_t count) {
    PyObject *tuple = PyTuple_New(count);
    for (Py_ssize_t i = 0; tuple && i < count; i++) {
        tuple = with_item(tuple, i, PyLong_FromLong(numbers[i]));
    }
    return tuple;
}

PyObject *py_box_number(void *context, const void *value) {
    return PyFloat_FromDouble(*(const double *)value);
}

PyObject *py_box_flag(void *context, const void *value) {
    return PyBool_FromLong(*(const bool *)value);
}

PyObject *py_box_vec(void *context, const void *value) {
    return py_vec(*(const carom_vec *)value);
}

PyObject *py_box_one_way(void *context, const void *value) {
    const carom_vec *open = value;
    return open->x != 0 || open->y != 0 ? py_vec(*open) : Py_NewRef(Py_None);
}

PyObject *py_box_cell(void *context, const void *value) {
    const carom_cell *cell = value;
    return py_ints((long[]){cell->x, cell->y}, 2);
}

PyObject *py_box_int32(void *context, const void *value) {
    return PyLong_FromLong(*(const int32_t *)value);
}

PyObject *py_box_uint32(void *context, const void *value) {
    return PyLong_FromUnsignedLong(*(const uint32_t *)value);
}

PyObject *py_box_size(void *context, const void *value) {
    return PyLong_FromSize_t(*(const size_t *)value);
}

PyObject *py_box_region(void *context, const void *value) {
    const carom_region *region = value;
    return py_ints((long[]){region->x, region->y, region->width, region->height}, 4);
}

PyObject *py_box_bounds(void *context, const void *value) {
    const carom_bounds *box = value;
    return py_floats(
        (double[]){box->min.x, box->min.y, box->max.x - box->min.x, box->max.y - box->min.y}, 4);
}

PyObject *py_box_text(void *context, const void *value) {
    const char *text = *(const char *const *)value;
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
}

PyObject *py_box_first(void *context, const void *value) {
    PyObject *object = ((py_record *)context)->objects[0];
    return Py_NewRef(object ? object : Py_None);
}

PyObject *py_box_second(void *context, const void *value) {
    PyObject *object = ((py_record *)context)->objects[1];
    return Py_NewRef(object ? object : Py_None);
}

PyObject *py_list_of(py_boxer *box, void *context, const void *items, size_t count,
                     size_t item_size) {
    int collecting = PyGC_Disable();
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *item = box(context, (const char *)items + i * item_size);
        PyList_SET_ITEM(list, (Py_ssize_t)i, item);
        if (!item) {
            Py_CLEAR(list);
        }
    }
    return py_resume(collecting, list);
}

PyObject *py_list_answers(void *context, py_filler *fill, const void *asked, py_boxer *box,
                          size_t item_size) {
    // Few answers are so long that they must be asked for twice. No Python code runs while this is
    // in use, and its pages cost nothing until they are.
    static double usual[1 << 16];
    size_t room = sizeof usual / item_size;
    size_t count = fill(context, asked, usual, room);
    void *items = count > room ? PyMem_Calloc(count, item_size) : usual;
    if (!items) {
        return PyErr_NoMemory();
    }
    count = items == usual ? count : fill(context, asked, items, count);
    PyObject *list =
        count || py_succeeded() ? py_list_of(box, context, items, count, item_size) : NULL;
    if (items != usual) {
        PyMem_Free(items);
    }
    return list;
}

PyObject *py_pair(PyObject *first, PyObject *second) {
    PyObject *pair = first && second ? PyTuple_Pack(2, first, second) : NULL;
    Py_XDECREF(first);
    Py_XDECREF(second);
    return pair;
}

bool py_append(PyObject *list, PyObject *item) {
    bool added = list && item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return added;
}

PyObject *py_record_new(py_record_type *type, const void *data, PyObject *first, PyObject *second) {
    bool failed = (!first || !second) && PyErr_Occurred();
    py_record *record = failed ? NULL : PyObject_GC_New(py_record, &type->type);
    if (!record) {
        Py_XDECREF(first);
        Py_XDECREF(second);
        return NULL;
    }
    record->objects[0] = first;
    record->objects[1] = second;
    memcpy(record->data, data, type->size);
    if (first || second) {
        PyObject_GC_Track(record);
    }
    return (PyObject *)record;
}

static PyObject *record_field(PyObject *self, void *closure) {
    const py_field *field = closure;
    return field->box(self, (const char *)((py_record *)self)->data + field->offset);
}

// Records never change, so like tuples they need no tp_clear.
static int record_traverse(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((py_record *)self)->objects[0]);
    Py_VISIT(((py_record *)self)->objects[1]);
    return 0;
}

static void record_dealloc(PyObject *self) {
    PyObject_GC_UnTrack(self);
    Py_XDECREF(((py_record *)self)->objects[0]);
    Py_XDECREF(((py_record *)self)->objects[1]);
    PyObject_GC_Del(self);
}

static PyObject *record_repr(PyObject *self) {
    const py_field *fields = ((py_record_type *)Py_TYPE(self))->fields;
    PyObject *text = PyUnicode_FromFormat("%s(", Py_TYPE(self)->tp_name);
    for (const py_field *field = fields; text && field->name; field++) {
        PyObject *value = record_field(self, (void *)field);
        const char *end = field[1].name ? ", " : ")";
        Py_SETREF(text,
                  value ? PyUnicode_FromFormat("%U%s=%R%s", text, field->name, value, end) : NULL);
        Py_XDECREF(value);
    }
    return text;
}

bool py_record_ready(py_record_type *record) {
    for (size_t i = 0; record->fields[i].name; i++) {
        const py_field *field = &record->fields[i];
        record->getters[i] = (PyGetSetDef){field->name, record_field, .closure = (void *)field};
    }
    PyTypeObject *type = &record->type;
    type->tp_basicsize = (Py_ssize_t)(sizeof(py_record) + record->size);
    type->tp_flags |= Py_TPFLAGS_HAVE_GC;
    type->tp_getset = record->getters;
    type->tp_traverse = record_traverse;
    type->tp_dealloc = record_dealloc;
    type->tp_repr = type->tp_repr ? type->tp_repr : record_repr;
    return PyType_Ready(type) == 0;
}
