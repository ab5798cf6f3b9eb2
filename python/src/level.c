// Loading a level, and adding it to a world.
#include "level.h"
#include "batch.h"

// The items of a dict argument, in a copy that no one else can change.
static PyObject *private_dict(py_arg *keeper, const py_arg *arg) {
    if (!PyDict_Check(arg->value)) {
        py_wrong_type(arg, "a dict");
        return NULL;
    }
    return py_keep(keeper, PyDict_Copy(arg->value));
}

static bool next_item(PyObject *dict, Py_ssize_t *at, py_arg *item) {
    PyObject *key;
    return PyDict_Next(dict, at, &key, &item->value) &&
           py_to_text(&(py_arg){key, "a key"}, &item->name);
}

static bool read_rule_item(const py_arg *item, carom_level_rule *rule) {
    const struct {
        const char *name, **text;
    } texts[] = {{"layer", &rule->layer},           {"name", &rule->name},
                 {"class_name", &rule->class_name}, {"property", &rule->property},
                 {"value", &rule->value},           {"tileset", &rule->tileset}};
    for (size_t i = 0; i < PY_COUNT(texts); i++) {
        if (strcmp(item->name, texts[i].name) == 0) {
            return py_to_text(item, texts[i].text);
        }
    }
    if (strcmp(item->name, "role") == 0) {
        int role = 0;
        bool read = py_to_choice(item, py_level_role_names, &role);
        rule->role = (carom_level_role)role;
        return read;
    }
    bool tile = strcmp(item->name, "tile") == 0;
    return tile || strcmp(item->name, "int_grid") == 0
               ? py_to_optional_bits(item, UINT32_MAX, tile ? &rule->tile : &rule->int_grid)
               : py_unknown_keyword(item);
}

static bool read_rules(py_arg *arg, carom_level_def *def) {
    PyObject *items = py_keep(arg, py_to_tuple(arg, "a list of dicts"));
    def->rule_count = items ? (size_t)PyTuple_GET_SIZE(items) : 0;
    carom_level_rule *rules = items ? py_scratch(arg, def->rule_count, sizeof *rules) : NULL;
    def->rules = rules;
    for (size_t i = 0; i < def->rule_count && !PyErr_Occurred(); i++) {
        py_arg item = {PyTuple_GET_ITEM(items, (Py_ssize_t)i), "each of rules"};
        PyObject *dict = private_dict(arg, &item);
        rules[i].role = CAROM_LEVEL_SOLID;
        Py_ssize_t at = 0;
        while (dict && next_item(dict, &at, &item) && read_rule_item(&item, &rules[i])) {
        }
    }
    return !PyErr_Occurred();
}

// The argument keeps the latest file's bytes.
static bool read_level_file(const char *path, carom_bytes *bytes, void *user) {
    py_arg *arg = user;
    PyObject *name = PyErr_Occurred() ? NULL : PyUnicode_DecodeFSDefault(path);
    PyObject *answer = name ? PyObject_CallOneArg(arg->value, name) : NULL;
    Py_CLEAR(arg->kept);
    if (answer && answer != Py_None &&
        (PyObject_CheckBuffer(answer) ||
         py_wrong_type(&(py_arg){answer, "what read returns"}, "bytes or None"))) {
        arg->kept = PyBytes_FromObject(answer);
    }
    Py_XDECREF(name);
    Py_XDECREF(answer);
    if (arg->kept) {
        *bytes = (carom_bytes){PyBytes_AS_STRING(arg->kept), (size_t)PyBytes_GET_SIZE(arg->kept)};
    }
    return arg->kept != NULL;
}

FUNCTION(load_level) {
    carom_level_def def = {.read = a->read.value ? read_level_file : NULL, .read_user = &a->read};
    if (!PyUnicode_Check(a->path.value) && !PyObject_HasAttrString(a->path.value, "__fspath__")) {
        py_wrong_type(&a->path, "a string or a path");
        return NULL;
    }
    if (!PyUnicode_FSConverter(a->path.value, &a->path.kept) || !py_to_text(&a->map, &def.map) ||
        !py_to_flag(&a->allow_no_solids, &def.allow_no_solids) ||
        (a->rules.value && !read_rules(&a->rules, &def)) ||
        (def.read && !PyCallable_Check(a->read.value) && !py_wrong_type(&a->read, "callable"))) {
        return NULL;
    }
    carom_level *level = carom_level_load(PyBytes_AS_STRING(a->path.kept), &def);
    if (!level) {
        return py_raise();
    }
    py_level *made = PyErr_Occurred() ? NULL : PyObject_New(py_level, &py_level_type);
    if (!made) {
        carom_level_free(level);
        return py_raise();
    }
    made->level = level;
    return (PyObject *)made;
}

METHOD(Level, find) {
    const char *name = NULL;
    return py_to_text(&a->name, &name)
               ? py_box_level_object(self, carom_level_find(self->level, name))
               : NULL;
}

static bool read_role_options(py_world *world, py_arg *arg, py_options *options) {
    PyObject *dict = arg->value ? private_dict(arg, arg) : NULL;
    py_arg item = {0};
    Py_ssize_t at = 0;
    while (dict && next_item(dict, &at, &item) && py_to_option(world, &item, false, options)) {
    }
    return !PyErr_Occurred();
}

static PyObject *add_pieces(py_level *self, py_world *world, py_Level_add_to_args *a) {
    py_options by_role[CAROM_LEVEL_SENSOR + 1] = {0};
    if (!read_role_options(world, &a->solid, &by_role[CAROM_LEVEL_SOLID]) ||
        !read_role_options(world, &a->one_way, &by_role[CAROM_LEVEL_ONE_WAY]) ||
        !read_role_options(world, &a->sensor, &by_role[CAROM_LEVEL_SENSOR])) {
        return NULL;
    }
    size_t count = self->level->piece_count;
    py_bodies *batch = (py_bodies *)py_keep(&a->world, (PyObject *)py_bodies_new(world));
    carom_level_add_def def = {by_role[CAROM_LEVEL_SOLID].body, by_role[CAROM_LEVEL_ONE_WAY].body,
                               by_role[CAROM_LEVEL_SENSOR].body,
                               batch ? py_scratch(&a->world, count, sizeof(carom_body)) : NULL};
    if (!def.bodies || !py_bodies_reserve(batch, count) ||
        !carom_level_add_to(self->level, world->world, &def)) {
        return py_raise();
    }
    for (size_t i = 0; i < count; i++) {
        py_bodies_enroll(batch, def.bodies[i], by_role[self->level->pieces[i].role].owner);
    }
    // Each body remembers its piece, so that a level can be in several worlds at once.
    for (size_t i = 0; i < count; i++) {
        py_body *body = (py_body *)py_box_body(world, &def.bodies[i]);
        if (!body) {
            return NULL;
        }
        body->level = Py_NewRef(self);
        body->piece = i;
        Py_DECREF(body);
    }
    return Py_NewRef(batch);
}

METHOD(Level, add_to) {
    py_world *world;
    if (!py_to_world(&a->world, &world)) {
        return NULL;
    }
    py_begin_naming(world);
    PyObject *batch = add_pieces(self, world, a);
    return py_end_naming(world, batch != NULL) ? batch : NULL;
}

static PyObject *source_in_piece(py_level *self, size_t piece, carom_cell cell) {
    carom_level_source source = carom_level_source_in(self->level, piece, cell);
    return py_succeeded() ? py_box_level_source(self, &source) : NULL;
}

METHOD(Level, source_of) {
    PyObject *what = a->what.value;
    carom_cell cell = {0};
    if (Py_IS_TYPE(what, &py_Hit_record.type)) {
        cell = ((const carom_hit *)((py_record *)what)->data)->cell;
        what = ((py_record *)what)->objects[0];
    } else if (!py_is_body(what)) {
        py_wrong_type(&a->what, "a Hit or a Body");
        return NULL;
    }
    if (!py_to_cell(&a->cell, &cell)) {
        return NULL;
    }
    bool ours = what && py_is_body(what) && ((py_body *)what)->level == (PyObject *)self;
    return ours ? source_in_piece(self, ((py_body *)what)->piece, cell) : Py_NewRef(Py_None);
}

METHOD(Level, source_in) {
    long long piece = 0;
    carom_cell cell = {0};
    return py_to_whole(&a->piece, 0, (long long)self->level->piece_count - 1, &piece) &&
                   py_to_cell(&a->cell, &cell)
               ? source_in_piece(self, (size_t)piece, cell)
               : NULL;
}

static PyObject *level_report(PyObject *self, void *closure) {
    return py_box_text(NULL, &((py_level *)self)->level->report);
}

static PyObject *level_bounds(PyObject *self, void *closure) {
    return py_box_bounds(NULL, &((py_level *)self)->level->bounds);
}

static PyObject *level_maps(PyObject *self, void *closure) {
    const carom_level *level = ((py_level *)self)->level;
    return PY_LIST_OF(py_box_level_map, self, level->maps, level->map_count);
}

static PyObject *level_objects(PyObject *self, void *closure) {
    const carom_level *level = ((py_level *)self)->level;
    return PY_LIST_OF(py_box_level_object, self, level->objects, level->object_count);
}

static PyObject *level_pieces(PyObject *self, void *closure) {
    const carom_level *level = ((py_level *)self)->level;
    return PY_LIST_OF(py_box_level_piece, self, level->pieces, level->piece_count);
}

static void level_dealloc(PyObject *self) {
    carom_level_free(((py_level *)self)->level);
    PyObject_Free(self);
}

PyTypeObject py_level_type = {
    CLASS(Level, py_level),
    .tp_dealloc = level_dealloc,
    .tp_getset = (PyGetSetDef[]){{"report", level_report},
                                 {"bounds", level_bounds},
                                 {"maps", level_maps},
                                 {"objects", level_objects},
                                 {"pieces", level_pieces},
                                 {0}},
};
