// carom.move: a game's own hitbox among its own obstacles, through a world that lasts for one call.
#include "world.h"

// A Rect holds whole numbers and an FRect 24 bits. For each that has been moved and is still alive,
// this maps its address to (a weak reference, what it was given, where it truly is).
static PyObject *true_places;

static PyObject *forget_rect(PyObject *address, PyObject *reference) {
    return PyDict_DelItem(true_places, address) < 0 ? NULL : Py_NewRef(Py_None);
}

static bool read_rect_corner(PyObject *rect, carom_vec *corner) {
    double numbers[4] = {0};
    bool read = py_to_numbers(&(py_arg){rect, "hitbox"}, "a rectangle", 4, numbers);
    *corner = (carom_vec){numbers[0], numbers[1]};
    return read;
}

static void recall_fractions(PyObject *address, carom_vec *corner) {
    PyObject *entry = PyDict_GetItem(true_places, address);
    carom_vec given, exact;
    if (entry && py_to_vec(&(py_arg){PyTuple_GET_ITEM(entry, 1)}, &given) &&
        py_to_vec(&(py_arg){PyTuple_GET_ITEM(entry, 2)}, &exact)) {
        corner->x = corner->x == given.x ? exact.x : corner->x;
        corner->y = corner->y == given.y ? exact.y : corner->y;
    }
}

static bool place_rect(PyObject *rect, PyObject *address, carom_vec exact) {
    static PyMethodDef forget = {"forget_rect", forget_rect, METH_O};
    PyObject *x = PySequence_GetItem(rect, 0);
    // pygame would round toward zero, and so stand a pixel off to the left of the origin.
    PyObject *corner = !x                ? NULL
                       : PyLong_Check(x) ? Py_BuildValue("ll", (long)floor(exact.x + CAROM_SLOP),
                                                         (long)floor(exact.y + CAROM_SLOP))
                                         : py_vec(exact);
    carom_vec given;
    bool placed = corner && PyObject_SetAttrString(rect, "topleft", corner) == 0 &&
                  read_rect_corner(rect, &given);
    Py_XDECREF(x);
    Py_XDECREF(corner);
    PyObject *callback = placed ? PyCFunction_New(&forget, address) : NULL;
    PyObject *entry = callback ? Py_BuildValue("N(dd)(dd)", PyWeakref_NewRef(rect, callback),
                                               given.x, given.y, exact.x, exact.y)
                               : NULL;
    placed = entry && PyDict_SetItem(true_places, address, entry) == 0;
    Py_XDECREF(callback);
    Py_XDECREF(entry);
    return placed;
}

typedef struct hitbox_scene {
    carom_world *world;
    carom_bounds reach; // obstacles beyond it are left out
} hitbox_scene;

// The way out of an overlap is at most twice its size; a slope adds no more than the motion does.
static carom_bounds reach_of_move(carom_shape mover, carom_vec delta) {
    carom_bounds box = carom_shape_bounds(mover);
    double margin =
        3 * (fabs(delta.x) + fabs(delta.y) + box.max.x - box.min.x + box.max.y - box.min.y) + 1;
    return (carom_bounds){{box.min.x - margin, box.min.y - margin},
                          {box.max.x + margin, box.max.y + margin}};
}

static bool add_obstacle(const hitbox_scene *scene, PyObject *obstacle, PyObject *hitbox) {
    py_arg arg = {obstacle, "each of obstacles"};
    arg.value = py_rect_of(&arg);
    const carom_shape *shape = arg.value && arg.value != hitbox ? py_to_shape(&arg) : NULL;
    bool added = shape || arg.value == hitbox;
    if (shape) {
        carom_bounds box = carom_shape_bounds(*shape), reach = scene->reach;
        bool far = box.min.x > reach.max.x || box.max.x < reach.min.x || box.min.y > reach.max.y ||
                   box.max.y < reach.min.y;
        // A tile's shape may reach outside its map's bounds.
        if (!far || shape->kind >= CAROM_COMPOUND) {
            added = carom_world_add(scene->world, *shape, &(carom_body_def){.user = obstacle}) ||
                    py_raise();
        }
    }
    Py_XDECREF(arg.kept);
    return added;
}

static PyObject *box_obstacle(void *world, const void *handle) {
    return Py_NewRef(carom_body_user(world, *(const carom_body *)handle));
}

// On success `mover` is where it ended.
static PyObject *move_among(carom_shape *mover, carom_vec delta, bool top_down, PyObject *obstacles,
                            PyObject *hitbox) {
    hitbox_scene scene = {carom_world_new(NULL), reach_of_move(*mover, delta)};
    carom_character_def def = {.top_down = top_down};
    carom_body body = scene.world ? carom_world_add_character(scene.world, *mover, NULL, &def) : 0;
    bool ready = body || py_raise();
    for (Py_ssize_t i = 0; ready && i < PyTuple_GET_SIZE(obstacles); i++) {
        ready = add_obstacle(&scene, PyTuple_GET_ITEM(obstacles, i), hitbox);
    }
    PyObject *result = NULL;
    if (ready) {
        carom_move move = carom_body_move(scene.world, body, delta);
        result = py_move_new(&move, box_obstacle, scene.world);
        mover->origin = carom_body_shape(scene.world, body).origin;
    }
    carom_world_free(scene.world);
    return result;
}

FUNCTION(move) {
    carom_vec delta = {0};
    bool top_down = false;
    PyObject *hitbox = py_rect_of(&a->hitbox);
    if (!hitbox || !py_to_vec(&a->delta, &delta) || !py_to_flag(&a->top_down, &top_down)) {
        return NULL;
    }
    a->hitbox.value = hitbox;
    bool is_shape = py_is_shape(hitbox);
    if (!is_shape && (py_is_body(hitbox) || !PyObject_HasAttrString(hitbox, "topleft"))) {
        py_wrong_type(&a->hitbox, "a Rect, an FRect, a sprite or a shape, to be moved in place");
        return NULL;
    }
    true_places = true_places ? true_places : PyDict_New();
    PyObject *address = true_places ? py_keep(&a->delta, PyLong_FromVoidPtr(hitbox)) : NULL;
    PyObject *obstacles =
        address ? py_keep(&a->obstacles, py_to_tuple(&a->obstacles, "an iterable")) : NULL;
    const carom_shape *copy = obstacles ? py_to_other_shape(&a->hitbox) : NULL;
    if (!copy) {
        return NULL;
    }
    carom_shape mover = *copy;
    if (!is_shape) {
        recall_fractions(address, &mover.origin);
    }
    PyObject *result = move_among(&mover, delta, top_down, obstacles, hitbox);
    if (result && is_shape) {
        ((py_shape *)hitbox)->shape.origin = mover.origin;
    } else if (result && !place_rect(hitbox, address, mover.origin)) {
        Py_CLEAR(result);
    }
    return result;
}
