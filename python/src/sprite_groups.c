// A group against a group, in pygame's order of events.
#include "sprite.h"

// For fewer sprites than this, a scan each is quicker than a table.
#define FEW_SPRITES 3

// The second group, read once for many of the first.
typedef struct sprite_table {
    PyObject *sprites; // NULL while there is no table
    PyObject *members; // the group's own dict, which tells who has been killed since
    PyObject *memory;  // of the three arrays
    carom_bounds *boxes;
    uint32_t *found;
    uint8_t *grades;
    carom_sieve *sieve;
} sprite_table;

static void drop_table(py_sprites *self, sprite_table *table) {
    carom_sieve_free(table->sieve);
    if (table->memory) {
        Py_XSETREF(self->spare, table->memory);
    }
    Py_XDECREF(table->sprites);
    Py_XDECREF(table->members);
    *table = (sprite_table){0};
}

// Leaves no table for a group that is unusual or small, or that must first be scanned once.
static bool build_table(sprite_reader *reader, PyObject *group, bool kills, sprite_table *table) {
    table->sprites = py_list_group(reader->self, group, &table->members);
    size_t count = table->sprites ? (size_t)PyList_GET_SIZE(table->sprites) : 0;
    if (count < FEW_SPRITES) {
        drop_table(reader->self, table);
        return !PyErr_Occurred();
    }
    table->memory =
        reader->self->spare ? reader->self->spare : PyByteArray_FromStringAndSize("", 0);
    reader->self->spare = NULL;
    size_t size = count * (sizeof(carom_bounds) + sizeof(uint32_t) + 1);
    if (!table->memory || PyByteArray_Resize(table->memory, (Py_ssize_t)size) < 0) {
        return false;
    }
    table->boxes = (carom_bounds *)PyByteArray_AS_STRING(table->memory);
    table->found = (uint32_t *)(table->boxes + count);
    table->grades = (uint8_t *)(table->found + count);
    for (size_t i = 0; i < count; i++) {
        PyObject *sprite = PyList_GET_ITEM(table->sprites, (Py_ssize_t)i);
        sprite_grade grade = py_read_sprite(reader, sprite, &table->boxes[i]);
        if (grade == SPRITE_NO_RADIUS && kills && reader->self->pygame.kills_late == Py_False) {
            drop_table(reader->self, table); // a kill() may yet change what its radius comes from
            return true;
        }
        if (grade == SPRITE_NO_RADIUS) {
            sprite_view view = py_view_with_radius(reader, sprite);
            table->boxes[i] = view.box;
            grade = view.grade;
        }
        table->grades[i] = (uint8_t)grade;
    }
    table->sieve = carom_sieve_new(table->boxes, count, NULL);
    return table->sieve || py_raise();
}

// The living sprites of the table that `a` hits: NULL without an error if there are none.
static PyObject *look_up_hits(sprite_reader *reader, sprite_table *table, const sprite_view *a) {
    Py_ssize_t size = PyList_GET_SIZE(table->sprites);
    size_t count = carom_sieve_query(table->sieve, a->box, table->found, (size_t)size);
    bool some_died = table->members && PyDict_GET_SIZE(table->members) != size;
    PyObject *hits = NULL;
    for (size_t k = 0; k < count; k++) {
        uint32_t i = table->found[k];
        sprite_view b = {PyList_GET_ITEM(table->sprites, i), table->boxes[i], table->grades[i]};
        int hit = some_died ? PyDict_Contains(table->members, b.sprite) : 1;
        hit = hit > 0 ? py_judge_sprites(reader, a, NULL, &b) : hit;
        if (hit > 0 && !hits) {
            hits = PyList_New(0);
        }
        if (hit < 0 || (hit && (!hits || PyList_Append(hits, b.sprite) < 0))) {
            Py_XDECREF(hits);
            return NULL;
        }
    }
    return hits;
}

typedef struct group_search {
    sprite_reader reader;
    sprite_table table;
    PyObject *group;
    bool kills;
    int calm; // sprites to scan singly before a table is worth building again
} group_search;

// A game's own kill() can move, add or remove anything.
static void distrust_table(group_search *search) {
    drop_table(search->reader.self, &search->table);
    py_reset_reader(&search->reader);
    search->calm = FEW_SPRITES;
}

static bool all_die_quietly(const py_sprites *self, PyObject *list) {
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(list); i++) {
        if (!py_dies_quietly(self, PyList_GET_ITEM(list, i))) {
            return false;
        }
    }
    return true;
}

// What spritecollide would give, kills included; or NULL without an error for no hits.
static PyObject *hits_in_group(group_search *search, PyObject *sprite) {
    sprite_reader *reader = &search->reader;
    sprite_table *table = &search->table;
    if (!table->sprites && search->calm-- == 0) {
        if (!build_table(reader, search->group, search->kills, table)) {
            return NULL;
        }
        search->calm = FEW_SPRITES;
    }
    bool emptied = table->members && PyDict_GET_SIZE(table->members) == 0;
    if (table->sprites && !emptied && (table->members || !search->kills)) {
        sprite_view a = py_view_with_radius(reader, sprite);
        PyObject *hits = a.grade >= SPRITE_BOUNDED ? look_up_hits(reader, table, &a) : NULL;
        if (search->kills && PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_Exception)) {
            PyErr_Clear(); // the scan raises it again, after the kills that come before it
        } else if (a.grade >= SPRITE_BOUNDED && (!hits || !search->kills)) {
            return hits;
        }
        if (hits && all_die_quietly(reader->self, hits)) {
            if (!py_kill_each(reader->self, hits)) {
                Py_CLEAR(hits);
            }
            return hits;
        }
        Py_XDECREF(hits);
    }
    PyObject *hits =
        py_collide_one(reader, true, sprite, search->group, search->kills ? KILL_ALL : FIND_ALL);
    if (hits && PyObject_Not(hits)) {
        Py_CLEAR(hits);
    } else if (hits && search->kills) {
        distrust_table(search);
    }
    return hits;
}

static PyObject *collide_groups(group_search *search, PyObject *sprites, bool kills_own) {
    const py_sprites *self = search->reader.self;
    bool kills_now = kills_own && self->pygame.kills_late == Py_False;
    PyObject *result = PyDict_New();
    bool failed = !result;
    for (Py_ssize_t i = 0; !failed && i < PyList_GET_SIZE(sprites); i++) {
        PyObject *sprite = PyList_GET_ITEM(sprites, i);
        PyObject *hits = hits_in_group(search, sprite);
        failed = hits ? PyDict_SetItem(result, sprite, hits) < 0 : PyErr_Occurred() != NULL;
        if (!failed && hits && kills_now) {
            bool quiet = py_dies_quietly(self, sprite);
            failed = !py_kill_sprite(self, sprite);
            if (!quiet) {
                distrust_table(search);
            }
        }
        Py_XDECREF(hits);
    }
    if (!failed && kills_own && !kills_now) {
        PyObject *victims = PyDict_Keys(result);
        failed = !victims || !py_kill_each(self, victims);
        Py_XDECREF(victims);
    }
    if (failed) {
        Py_CLEAR(result);
    }
    return result;
}

METHOD(Sprites, groupcollide) {
    group_search search = {.group = a->groupb.value};
    bool kills_own = false;
    if (!py_to_flag(&a->dokilla, &kills_own) || !py_to_flag(&a->dokillb, &search.kills)) {
        return NULL;
    }
    PyObject *members = NULL;
    PyObject *sprites = py_start_reading(&search.reader, self, a->collided.value)
                            ? py_list_group(self, a->groupa.value, &members)
                            : NULL;
    PyObject *result = NULL;
    // A plain list is walked as it changes, and a kill() may change it: that is left to pygame.
    if (sprites && (members || !(kills_own || search.kills))) {
        search.calm = PyList_GET_SIZE(sprites) < FEW_SPRITES ? -1 : 0;
        result = collide_groups(&search, sprites, kills_own);
    } else if (!PyErr_Occurred()) {
        PyObject *args[] = {a->groupa.value, a->groupb.value, a->dokilla.value, a->dokillb.value,
                            a->collided.value ? a->collided.value : Py_None};
        result = PyObject_Vectorcall(self->pygame.groupcollide, args, PY_COUNT(args), NULL);
    }
    drop_table(self, &search.table);
    Py_XDECREF(search.reader.last_picture);
    Py_XDECREF(sprites);
    Py_XDECREF(members);
    return result;
}
