// Worlds and bodies as objects, and the roster that leads from a handle to its object.
#ifndef PY_WORLD_H
#define PY_WORLD_H

#include "shape.h"

typedef struct py_world py_world;

typedef struct py_body {
    PyObject_HEAD py_world *world;
    carom_body handle;
    uint64_t serial;
    PyObject *owner; // as last set, for after its removal; NULL is None
    PyObject *level; // whose piece it is, or NULL
    size_t piece;
    PyObject *weak_references;
} py_body;

// What Python knows of one body. A restored world gives out the same handles again, so only the
// serial number, which is never rolled back, tells two bodies apart for certain.
typedef struct py_member {
    carom_body handle;
    uint64_t serial; // 0 in a vacant place
    uint64_t batch;  // the id of its Bodies, or 0
    PyObject *owner;
    py_body *body; // for a body of a batch, made only when it is first needed
} py_member;

typedef struct py_roster {
    py_member *items;
    size_t count, capacity;
} py_roster;

struct py_world {
    PyObject_HEAD carom_world *world;
    py_roster members;  // by carom_body_index
    py_roster departed; // removed bodies that unread sensor events may name
    size_t departed_limit;
    uint64_t last_serial;       // also of batches
    uint64_t removals, returns; // how often a body of a batch has gone, and been restored
    uint64_t dropped_events;
    PyObject *layers;       // a dict from name to bit
    Py_ssize_t kept_layers; // how many of those were named by calls that succeeded
    size_t naming_calls;    // under way; reading an argument can run another
    PyObject *waiting;      // from the last step, or NULL
    PyObject *weak_references;
};

extern PyTypeObject py_world_type, py_body_type, py_character_type, py_bodies_type, py_move_type,
    py_watcher_type, py_index_type, py_camera_type, py_level_type, py_sprites_type, py_pacer_type,
    py_clock_type, py_snapshot_type;
extern py_record_type py_Penetration_record, py_Gap_record, py_Hit_record, py_Separation_record,
    py_Motion_record, py_Impact_record, py_Correction_record, py_Nearest_record, py_PushHit_record,
    py_Crush_record, py_Push_record, py_StepHit_record, py_Mark_record, py_SensorEvent_record,
    py_PaceHit_record, py_Ticks_record, py_Trail_record;

// For a function that gets the World as its context.
static inline carom_world *py_c_world(void *world) {
    return ((py_world *)world)->world;
}

bool py_to_world(const py_arg *arg, py_world **world);

// ---- The roster (roster.c) ----

static inline bool py_is_body(PyObject *object) {
    return Py_IS_TYPE(object, &py_body_type) || Py_IS_TYPE(object, &py_character_type);
}

// NULL if that body has been removed.
static inline py_member *py_find_member(py_world *world, carom_body handle, uint64_t serial) {
    size_t index = carom_body_index(handle);
    return world && index < world->members.count && world->members.items[index].serial == serial
               ? &world->members.items[index]
               : NULL;
}

static inline py_member *py_member_of(py_body *body) {
    return py_find_member(body->world, body->handle, body->serial);
}

static inline bool py_check_body(py_body *body) {
    return py_member_of(body) || PyErr_Format(py_removed_body_error, "the body has been removed");
}

bool py_roster_reserve(py_roster *roster, size_t extra);
int py_roster_traverse(const py_roster *roster, visitproc visit, void *arg);

// Releases the old one's objects last, since that can run any code.
void py_roster_replace(py_roster *roster, py_roster replacement);

static inline void py_roster_clear(py_roster *roster) {
    py_roster_replace(roster, (py_roster){0});
}

// Lets go of the removed bodies that no unread event names: at once if there is none, and otherwise
// now and then. It is in sensor.c.
void py_release_departed(py_world *world);

// Records a body that Carom has just added. The caller has reserved room among the members.
py_member *py_enroll(py_world *world, carom_body handle, uint64_t batch, PyObject *owner);

// Removes bodies that exist and are all different. Python code may run before it returns.
bool py_remove_bodies(py_world *world, const carom_body *handles, size_t count);

PyObject *py_body_of_member(py_world *world, py_member *member);

// With the world as context: the Body of a handle, or None; a Hit, or None for a miss.
py_boxer py_box_body, py_box_hit;

// ---- Layers and options (layers.c, options.c) ----

bool py_start_layers(py_world *world);

// With `create`, new names get a bit; otherwise they stand for no layer.
bool py_to_layers(py_world *world, const py_arg *arg, bool create, carom_optional_bits *bits);

// These go round a call that may create names, so that one that fails uses up no layer.
void py_begin_naming(py_world *world);
bool py_end_naming(py_world *world, bool succeeded); // returns `succeeded`

// A frozenset of names, or with `single` the name itself if there is one.
PyObject *py_layer_names(py_world *world, uint32_t bits, bool single);

// A body of that world, or None.
bool py_to_body(py_world *world, const py_arg *arg, carom_body *handle);

typedef struct py_options {
    carom_body_def body;
    carom_character_def character;
    PyObject *owner; // borrowed from the arguments, or NULL
} py_options;

bool py_to_option(py_world *world, const py_arg *arg, bool character, py_options *options);
bool py_to_options(py_world *world, const py_keywords *keywords, bool character,
                   py_options *options);

// Makes each option an attribute of Body or of Character.
bool py_add_options(void);

// ---- Moves (move.c, hitbox.c) ----

bool py_start_hitboxes(void);

// `box` gives the object that a hit's handle stands for.
PyObject *py_move_new(const carom_move *move, py_boxer *box, void *context);

#endif
