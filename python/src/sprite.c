// The object that holds what is known of the installed pygame.
#include "sprite.h"

// Takes over the value's reference, and keeps it in `held`.
static bool hold_fact(PyObject *held, PyObject *value, PyObject **field) {
    *field = value;
    return py_append(held, value);
}

#define READ_FACT(name) &&hold_fact(held, PyMapping_GetItemString(facts, #name), &made->pygame.name)
#define INTERN_NAME(name) &&hold_fact(held, PyUnicode_InternFromString(#name), &made->names.name)

METHOD(Sprites, new) {
    PyObject *facts = a->facts.value;
    py_sprites *made = (py_sprites *)self->tp_alloc(self, 0);
    PyObject *held = made ? PyList_New(0) : NULL;
    if (held SPRITE_FACTS(READ_FACT) SPRITE_NAMES(INTERN_NAME)) {
        PyObject *rects[] = {made->pygame.Rect, made->pygame.FRect};
        for (size_t i = 0; i < PY_COUNT(rects); i++) {
            if (PyType_Check(rects[i])) {
                py_learn_rect_class((PyTypeObject *)rects[i]);
            }
        }
        bool tuples =
            PyTuple_Check(made->pygame.list_others) && PyTuple_Check(made->pygame.removers);
        made->facts = tuples ? PyList_AsTuple(held)
                             : PyErr_Format(PyExc_TypeError, "list_others and removers are tuples");
    }
    Py_XDECREF(held);
    if (made && !made->facts) {
        Py_CLEAR(made);
    }
    return (PyObject *)made;
}

static void sprites_dealloc(PyObject *self) {
    Py_XDECREF(((py_sprites *)self)->facts);
    Py_XDECREF(((py_sprites *)self)->spare);
    PyObject_Free(self);
}

PyTypeObject py_sprites_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "carom._Sprites",
    .tp_basicsize = sizeof(py_sprites),
    .tp_doc = py_Sprites_doc,
    .tp_methods = py_Sprites_methods,
    CONSTRUCTOR(Sprites),
    .tp_dealloc = sprites_dealloc,
};
