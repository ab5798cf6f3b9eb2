// The spatial index on its own.
#include "shape.h"

typedef struct py_index {
    PyObject_HEAD carom_index *index;
} py_index;

METHOD(Index, new) {
    static const char *const methods[] = {"auto", "hash", "bvh", "rows", NULL};
    int method = CAROM_INDEX_AUTO;
    carom_index_def def = {0};
    if (!py_to_choice(&a->method, methods, &method) || !py_to_simd(&a->simd, &def.simd)) {
        return NULL;
    }
    def.method = (carom_index_method)method;
    py_index *made = PyObject_New(py_index, self);
    if (made) {
        made->index = carom_index_new(&def);
    }
    if (made && !made->index) {
        Py_DECREF(made);
        return py_raise();
    }
    return (PyObject *)made;
}

METHOD(Index, set) {
    carom_optional_bits id;
    carom_bounds bounds = {0};
    return py_to_optional_bits(&a->id, CAROM_MAX_INDEX_ID, &id) && py_to_bounds(&a->bounds, &bounds)
               ? py_none_if(carom_index_set(self->index, id.value, bounds))
               : NULL;
}

METHOD(Index, remove) {
    carom_optional_bits id;
    return py_to_optional_bits(&a->id, CAROM_MAX_INDEX_ID, &id)
               ? py_answer(carom_index_remove(self->index, id.value))
               : NULL;
}

typedef struct index_question {
    carom_index *index;
    carom_bounds box;
    const carom_vec *delta; // or NULL
} index_question;

static size_t fill_ids(void *nothing, const void *context, void *ids, size_t capacity) {
    const index_question *asked = context;
    return asked->delta
               ? carom_index_query_along(asked->index, asked->box, *asked->delta, ids, capacity)
               : carom_index_query(asked->index, asked->box, ids, capacity);
}

METHOD(Index, query) {
    index_question asked = {self->index};
    return py_to_bounds(&a->region, &asked.box)
               ? py_list_answers(NULL, fill_ids, &asked, py_box_uint32, sizeof(uint32_t))
               : NULL;
}

METHOD(Index, query_along) {
    carom_vec delta = {0};
    index_question asked = {self->index, .delta = &delta};
    return py_to_bounds(&a->box, &asked.box) && py_to_vec(&a->delta, &delta)
               ? py_list_answers(NULL, fill_ids, &asked, py_box_uint32, sizeof(uint32_t))
               : NULL;
}

static PyObject *box_id_pair(void *context, const void *value) {
    const carom_id_pair *pair = value;
    return py_pair(py_box_uint32(NULL, &pair->a), py_box_uint32(NULL, &pair->b));
}

METHOD(Index, pairs) {
    carom_id_pairs pairs = carom_index_pairs(self->index);
    return pairs.status ? py_raise() : PY_LIST_OF(box_id_pair, NULL, pairs.items, pairs.count);
}

static void list_index_cell(void *list, carom_bounds cell, int depth) {
    py_append(list, py_pair(py_box_bounds(NULL, &cell), PyLong_FromLong(depth)));
}

METHOD(Index, cells) {
    carom_bounds view = {0};
    PyObject *list = py_to_bounds(&a->view, &view) ? PyList_New(0) : NULL;
    int collecting = PyGC_Disable();
    if (list &&
        (!carom_index_cells(self->index, view, list_index_cell, list) || PyErr_Occurred())) {
        Py_SETREF(list, py_raise());
    }
    return py_resume(collecting, list);
}

FUNCTION(simd_name) {
    carom_simd simd;
    return py_to_simd(&a->simd, &simd) ? Py_BuildValue("z", carom_simd_name(simd)) : NULL;
}

static PyObject *index_test_count(PyObject *self, void *closure) {
    return PyLong_FromUnsignedLongLong(carom_index_test_count(((py_index *)self)->index));
}

static void index_dealloc(PyObject *self) {
    carom_index_free(((py_index *)self)->index);
    PyObject_Free(self);
}

PyTypeObject py_index_type = {
    CLASS(Index, py_index),
    CONSTRUCTOR(Index),
    .tp_dealloc = index_dealloc,
    .tp_getset = (PyGetSetDef[]){{"test_count", index_test_count}, {0}},
};
