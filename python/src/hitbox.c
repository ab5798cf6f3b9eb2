// carom.move: a game's own hitbox among its own obstacles, through a world that lasts for one call.
#include "world.h"

// A Rect holds whole numbers and an FRect 24 bits. For each that has been moved and is still alive,
// this maps its address to (a weak reference, what it was given, where it truly is).
static PyObject *true_places;
static PyObject *topleft_name;

bool py_start_hitboxes(void) {
    true_places = PyDict_New();
    topleft_name = PyUnicode_InternFromString("topleft");
    return true_places && topleft_name;
}

static PyObject *forget_rect(PyObject *address, PyObject *reference) {
    return PyDict_DelItem(true_places, address) < 0 ? NULL : Py_NewRef(Py_None);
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

static bool remember_place(PyObject *rect, PyObject *address, carom_vec given, carom_vec exact) {
    static PyMethodDef forget = {"forget_rect", forget_rect, METH_O};
    PyObject *earlier = PyDict_GetItem(true_places, address);
    if (!earlier && given.x == exact.x && given.y == exact.y) {
        return true;
    }
    PyObject *reference = earlier ? Py_NewRef(PyTuple_GET_ITEM(earlier, 0)) : NULL;
    if (!reference) {
        PyObject *callback = PyCFunction_New(&forget, address);
        reference = callback ? PyWeakref_NewRef(rect, callback) : NULL;
        Py_XDECREF(callback);
    }
    PyObject *entry = Py_BuildValue("NNN", reference, py_vec(given), py_vec(exact));
    bool kept = entry && PyDict_SetItem(true_places, address, entry) == 0;
    Py_XDECREF(entry);
    return kept;
}

static bool place_rect(PyObject *rect, PyObject *address, carom_vec exact) {
    PyObject *x = PySequence_GetItem(rect, 0);
    // pygame would round toward zero, and so stand a pixel off to the left of the origin.
    PyObject *corner = !x ? NULL
                       : PyLong_Check(x)
                           ? py_ints((long[]){py_pixel_of(exact.x), py_pixel_of(exact.y)}, 2)
                           : py_vec(exact);
    carom_shape given;
    py_arg placed = {rect, "hitbox"};
    bool done = corner && PyObject_SetAttr(rect, topleft_name, corner) == 0 &&
                py_read_shape(&placed, &given) &&
                remember_place(rect, address, given.origin, exact);
    Py_XDECREF(placed.kept);
    Py_XDECREF(x);
    Py_XDECREF(corner);
    return done;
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

static bool is_in_reach(carom_shape shape, carom_bounds reach) {
    carom_bounds box = carom_shape_bounds(shape);
    bool far = box.min.x > reach.max.x || box.max.x < reach.min.x || box.min.y > reach.max.y ||
               box.max.y < reach.min.y;
    return !far ||
           shape.kind >= CAROM_COMPOUND; // a tile's shape may reach outside its map's bounds
}

static bool add_obstacle(const hitbox_scene *scene, PyObject *obstacle, PyObject *hitbox) {
    py_arg arg = {obstacle, "each of obstacles"};
    arg.value = py_rect_of(&arg);
    carom_shape shape;
    bool done = arg.value == hitbox;
    if (!done && arg.value && py_read_shape(&arg, &shape)) {
        done = !is_in_reach(shape, scene->reach) ||
               carom_world_add(scene->world, shape, &(carom_body_def){.user = obstacle}) ||
               py_raise();
    }
    Py_XDECREF(arg.kept);
    return done;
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
    if (!is_shape && (py_is_body(hitbox) || !PyObject_HasAttr(hitbox, topleft_name))) {
        py_wrong_type(&a->hitbox, "a Rect, an FRect, a sprite or a shape, to be moved in place");
        return NULL;
    }
    PyObject *address = py_keep(&a->delta, PyLong_FromVoidPtr(hitbox));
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
