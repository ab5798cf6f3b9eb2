// Reading pygame's Rect and FRect without linking to pygame.
#ifndef PY_RECT_H
#define PY_RECT_H

#include "binding.h"

typedef struct py_rect {
    PyObject_HEAD union {
        int whole[4];
        float real[4];
    };
} py_rect;

// Rect and FRect themselves, once one has been seen to have the layout above. Otherwise NULL.
extern PyTypeObject *py_rect_class, *py_frect_class;

// Sets one of those two, if this is it. It may run pygame's code, and never raises.
void py_learn_rect_class(PyTypeObject *type);

// False, with no error, for anything else: a subclass too, which may behave in its own way.
static inline bool py_read_rect(PyObject *object, double numbers[4]) {
    const py_rect *rect = (const py_rect *)object;
    bool whole = Py_IS_TYPE(object, py_rect_class);
    if (!whole && !Py_IS_TYPE(object, py_frect_class)) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        numbers[i] = whole ? (double)rect->whole[i] : (double)rect->real[i];
    }
    return true;
}

#endif
