// The options of bodies and characters. One table serves the keywords and the attributes.
#include "world.h"

typedef bool option_reader(py_world *world, const py_arg *arg, void *field);

static bool option_flag(py_world *world, const py_arg *arg, void *field) {
    return py_to_flag(arg, field);
}

static bool option_number(py_world *world, const py_arg *arg, void *field) {
    return py_to_number(arg, field);
}

static bool option_vec(py_world *world, const py_arg *arg, void *field) {
    return py_to_vec(arg, field);
}

static bool option_one_way(py_world *world, const py_arg *arg, void *field) {
    return py_to_one_way(arg, field);
}

// To C a zero would mean the default, so these three refuse one.
static bool option_positive(py_world *world, const py_arg *arg, void *field) {
    return py_to_number(arg, field) &&
           (*(double *)field > 0 ||
            PyErr_Format(PyExc_ValueError, "%s must be over 0, not %R", arg->name, arg->value));
}

static bool option_limit(py_world *world, const py_arg *arg, void *field) {
    return arg->value == Py_None || option_positive(world, arg, field);
}

static bool option_direction(py_world *world, const py_arg *arg, void *field) {
    carom_vec *vec = field;
    return py_to_vec(arg, vec) &&
           (vec->x != 0 || vec->y != 0 ||
            PyErr_Format(PyExc_ValueError, "%s must not be (0, 0)", arg->name));
}

static PyObject *py_box_limit(void *world, const void *field) {
    return *(const double *)field > 0 ? py_box_number(NULL, field) : Py_NewRef(Py_None);
}

static bool option_optional(py_world *world, const py_arg *arg, void *field) {
    carom_optional_number *number = field;
    number->set = true;
    return py_to_number(arg, &number->value);
}

static bool option_layer(py_world *world, const py_arg *arg, void *field) {
    return py_to_layers(world, arg, true, field);
}

static PyObject *py_box_layer(void *world, const void *field) {
    return py_layer_names(world, ((const carom_optional_bits *)field)->value, true);
}

static bool option_hits(py_world *world, const py_arg *arg, void *field) {
    return arg->value == Py_None || py_to_layers(world, arg, true, field);
}

static PyObject *py_box_hits(void *world, const void *field) {
    uint32_t bits = ((const carom_optional_bits *)field)->value;
    return bits == CAROM_ALL_LAYERS ? Py_NewRef(Py_None) : py_layer_names(world, bits, false);
}

bool py_to_body(py_world *world, const py_arg *arg, carom_body *handle) {
    if (!arg->value || arg->value == Py_None) {
        return true;
    }
    if (!py_is_body(arg->value)) {
        return py_wrong_type(arg, "a Body");
    }
    py_body *body = (py_body *)arg->value;
    if (body->world != world) {
        return PyErr_Format(PyExc_ValueError, "%s is a body of another world", arg->name);
    }
    *handle = body->handle;
    return py_member_of(body) ||
           PyErr_Format(py_removed_body_error, "%s has been removed", arg->name);
}

static bool option_body(py_world *world, const py_arg *arg, void *field) {
    return py_to_body(world, arg, field);
}

static const char *const on_hit_names[] = {"stop", "bounce", NULL};

static bool option_on_hit(py_world *world, const py_arg *arg, void *field) {
    int choice = CAROM_STOP;
    bool read = py_to_choice(arg, on_hit_names, &choice);
    *(carom_on_hit *)field = (carom_on_hit)choice;
    return read;
}

static PyObject *py_box_on_hit(void *world, const void *field) {
    return PyUnicode_FromString(on_hit_names[*(const carom_on_hit *)field]);
}

typedef struct option {
    const char *name;
    size_t offset, size; // in py_options
    option_reader *read;
    py_boxer *box;
} option;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): they name a member
#define OPTION(part, name, read, box) \
    {#name, offsetof(py_options, part.name), sizeof(((py_options *)0)->part.name), \
     option_##read, py_box_##box}
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

static const option all_options[] = {
    OPTION(body, layer, layer, layer),
    OPTION(body, hits, hits, hits),
    OPTION(body, ignore, body, body),
    OPTION(body, one_way, one_way, one_way),
    OPTION(body, sensor, flag, flag),
    OPTION(body, fixed, flag, flag),
    OPTION(body, pushable, flag, flag),
    OPTION(body, velocity, vec, vec),
    OPTION(body, acceleration, vec, vec),
    OPTION(body, on_hit, on_hit, on_hit),
    OPTION(body, restitution, optional, number),
    OPTION(body, mass, positive, number),
    OPTION(body, friction, number, number),
    OPTION(character, up, direction, vec),
    OPTION(character, floor_angle, optional, number),
    OPTION(character, step_height, optional, number),
    OPTION(character, nudge, optional, number),
    OPTION(character, max_speed, limit, limit),
    OPTION(character, max_fall_speed, limit, limit),
    OPTION(character, top_down, flag, flag),
    OPTION(character, whole_pixels, flag, flag),
};

static bool is_of_characters(const option *which) {
    return which->offset >= offsetof(py_options, character);
}

static bool is_velocity(const option *which) {
    return which->offset == offsetof(py_options, body.velocity);
}

// Carom would pass over a character's acceleration, and the game would have no gravity.
static bool check_option_suits(const option *which, bool character) {
    if (character && which->offset == offsetof(py_options, body.acceleration)) {
        return PyErr_Format(PyExc_TypeError, "give a character's acceleration to move_and_slide");
    }
    return character || !is_of_characters(which) ||
           PyErr_Format(PyExc_TypeError, "'%s' is an option of add_character", which->name);
}

bool py_to_option(py_world *world, const py_arg *arg, bool character, py_options *options) {
    if (strcmp(arg->name, "owner") == 0) {
        options->owner = arg->value;
        return true;
    }
    for (const option *each = all_options; each < all_options + PY_COUNT(all_options); each++) {
        if (strcmp(arg->name, each->name) == 0) {
            return check_option_suits(each, character) &&
                   each->read(world, arg, (char *)options + each->offset);
        }
    }
    return py_unknown_keyword(arg);
}

bool py_to_options(py_world *world, const py_keywords *keywords, bool character,
                   py_options *options) {
    *options = (py_options){0};
    for (size_t i = 0; i < keywords->count; i++) {
        if (!py_to_option(world, &keywords->items[i], character, options)) {
            return false;
        }
    }
    return true;
}

// Fills in the part that holds an option. Games touch the velocity each frame, so it goes alone.
static bool fetch_options(py_body *body, const option *which, py_options *options) {
    if (!py_check_body(body)) {
        return false;
    }
    if (is_velocity(which)) {
        options->body.velocity = carom_body_velocity(body->world->world, body->handle);
    } else if (is_of_characters(which)) {
        options->character = carom_character_get_def(body->world->world, body->handle);
    } else {
        options->body = carom_body_get_def(body->world->world, body->handle);
    }
    return true;
}

static PyObject *get_option(PyObject *self, void *closure) {
    const option *which = closure;
    py_body *body = (py_body *)self;
    py_options options;
    return fetch_options(body, which, &options)
               ? which->box(body->world, (char *)&options + which->offset)
               : NULL;
}

static bool change_option(py_body *body, const option *which, const py_arg *arg) {
    py_options given, options;
    char *field = memset((char *)&given + which->offset, 0, which->size);
    if (!which->read(body->world, arg, field) || !fetch_options(body, which, &options)) {
        return false;
    }
    memcpy((char *)&options + which->offset, field, which->size);
    carom_world *world = body->world->world;
    bool done =
        is_velocity(which) ? carom_body_set_velocity(world, body->handle, options.body.velocity)
        : is_of_characters(which) ? carom_character_set_def(world, body->handle, &options.character)
                                  : carom_body_set_def(world, body->handle, &options.body);
    return done || py_raise();
}

static int set_option(PyObject *self, PyObject *value, void *closure) {
    const option *which = closure;
    py_body *body = (py_body *)self;
    py_arg arg;
    if (!py_assigned(value, which->name, &arg) || !py_check_body(body) ||
        !check_option_suits(which, Py_IS_TYPE(self, &py_character_type))) {
        return -1;
    }
    py_begin_naming(body->world);
    return py_end_naming(body->world, change_option(body, which, &arg)) ? 0 : -1;
}

bool py_add_options(void) {
    static PyGetSetDef attributes[PY_COUNT(all_options)][2];
    for (size_t i = 0; i < PY_COUNT(all_options); i++) {
        const option *each = &all_options[i];
        attributes[i][0] = (PyGetSetDef){each->name, get_option, set_option, NULL, (void *)each};
        if (!py_add_attributes(is_of_characters(each) ? &py_character_type : &py_body_type,
                               attributes[i])) {
            return false;
        }
    }
    return true;
}
