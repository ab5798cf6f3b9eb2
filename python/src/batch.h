// Which bodies belong to a batch, as they are added, removed and restored.
#ifndef PY_BATCH_H
#define PY_BATCH_H

#include "world.h"

// The roster says who belongs. The two arrays are a cache of that, in the order of adding.
typedef struct py_bodies {
    PyObject_HEAD py_world *world;
    uint64_t id;
    carom_body *handles;
    uint64_t *serials;
    size_t count, capacity;
    uint64_t removals, returns; // the world's, when the cache was last right
} py_bodies;

py_bodies *py_bodies_new(py_world *world);

// Makes the cache right. Call it before reading the arrays or the count.
bool py_bodies_refresh(py_bodies *self);

// Reserve room before Carom adds the bodies, so that enrolling them cannot fail.
bool py_bodies_reserve(py_bodies *self, size_t extra);
void py_bodies_enroll(py_bodies *self, carom_body handle, PyObject *owner);

#endif
