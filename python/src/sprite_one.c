// One sprite against a group, in pygame's order of events.
#include "sprite.h"

int py_ask_pygame(const sprite_reader *reader, PyObject *a, PyObject *own_rect, PyObject *b) {
    const py_sprites *self = reader->self;
    PyObject *answer;
    if (own_rect) {
        PyObject *rect = PyObject_GetAttr(b, self->names.rect);
        answer = rect ? PyObject_CallMethodOneArg(own_rect, self->names.colliderect, rect) : NULL;
        Py_XDECREF(rect);
    } else {
        PyObject *judge = reader->collided ? reader->collided : self->pygame.collide_rect;
        answer = PyObject_Vectorcall(judge, (PyObject *[]){a, b}, 2, NULL);
    }
    int hit = answer ? PyObject_IsTrue(answer) : -1;
    Py_XDECREF(answer);
    return hit;
}

sprite_view py_view_with_radius(sprite_reader *reader, PyObject *sprite) {
    sprite_view view = py_view_sprite(reader, sprite);
    if (view.grade == SPRITE_NO_RADIUS && py_ask_pygame(reader, sprite, NULL, sprite) >= 0) {
        view = py_view_sprite(reader, sprite);
    }
    if (view.grade == SPRITE_NO_RADIUS) {
        PyErr_Clear();
    }
    return view;
}

bool py_kill_sprite(const py_sprites *self, PyObject *sprite) {
    PyObject *result = PyObject_CallMethodNoArgs(sprite, self->names.kill);
    Py_XDECREF(result);
    return result != NULL;
}

bool py_kill_each(const py_sprites *self, PyObject *list) {
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(list); i++) {
        if (!py_kill_sprite(self, PyList_GET_ITEM(list, i))) {
            return false;
        }
    }
    return true;
}

// Reads each sprite only when pygame would, so it sees all that a kill() has done meanwhile.
static PyObject *scan_sprites(sprite_reader *reader, sprite_view a, PyObject *others,
                              scan_goal goal) {
    const py_sprites *self = reader->self;
    bool kills_now = goal == KILL_ALL && self->pygame.kills_late == Py_False;
    PyObject *own_rect = NULL;
    PyObject *hits = goal == FIND_FIRST ? Py_NewRef(Py_None) : PyList_New(0);
    if (kills_now && !reader->collided) {
        own_rect = PyObject_GetAttr(a.sprite, self->names.rect);
    }
    bool failed = !hits || (kills_now && PyErr_Occurred());
    for (Py_ssize_t i = 0; !failed && i < PyList_GET_SIZE(others); i++) {
        sprite_view b = py_view_sprite(reader, PyList_GET_ITEM(others, i));
        int hit = py_judge_sprites(reader, &a, own_rect, &b);
        if (hit > 0 && goal == FIND_FIRST) {
            Py_SETREF(hits, Py_NewRef(b.sprite));
            break;
        }
        failed = hit < 0 || (hit && PyList_Append(hits, b.sprite) < 0);
        if (!failed && hit && kills_now) {
            bool quiet = py_dies_quietly(self, b.sprite);
            failed = !py_kill_sprite(self, b.sprite);
            if (!quiet) { // it may have moved or replaced a's rect: let pygame judge the rest
                py_reset_reader(reader);
                a = (sprite_view){a.sprite, {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}}};
            }
        }
    }
    failed = failed || (goal == KILL_ALL && !kills_now && !py_kill_each(self, hits));
    Py_XDECREF(own_rect);
    if (failed) {
        Py_CLEAR(hits);
    }
    return hits;
}

PyObject *py_collide_one(sprite_reader *reader, bool known, PyObject *sprite, PyObject *group,
                         scan_goal goal) {
    const py_sprites *self = reader->self;
    PyObject *members = NULL;
    PyObject *others = known ? py_list_group(self, group, &members) : NULL;
    PyObject *result = NULL;
    sprite_view a = {0};
    if (others && (members || goal != KILL_ALL)) {
        a = PyList_GET_SIZE(others) ? py_view_with_radius(reader, sprite)
                                    : py_view_sprite(reader, sprite);
    }
    PyObject *collided = reader->collided ? reader->collided : Py_None;
    if (a.grade >= SPRITE_BOUNDED) {
        result = scan_sprites(reader, a, others, goal);
    } else if (!PyErr_Occurred() && goal == FIND_FIRST) {
        result = PyObject_Vectorcall(self->pygame.spritecollideany,
                                     (PyObject *[]){sprite, group, collided}, 3, NULL);
    } else if (!PyErr_Occurred()) {
        PyObject *args[] = {sprite, group, goal == KILL_ALL ? Py_True : Py_False, collided};
        result = PyObject_Vectorcall(self->pygame.spritecollide, args, 4, NULL);
    }
    Py_XDECREF(others);
    Py_XDECREF(members);
    return result;
}

static PyObject *collide_once(py_sprites *self, const py_arg *sprite, const py_arg *group,
                              const py_arg *collided, scan_goal goal) {
    sprite_reader reader;
    bool known = py_start_reading(&reader, self, collided->value);
    PyObject *result = py_collide_one(&reader, known, sprite->value, group->value, goal);
    Py_XDECREF(reader.last_picture);
    return result;
}

METHOD(Sprites, spritecollide) {
    bool kills = false;
    return py_to_flag(&a->dokill, &kills) ? collide_once(self, &a->sprite, &a->group, &a->collided,
                                                         kills ? KILL_ALL : FIND_ALL)
                                          : NULL;
}

METHOD(Sprites, spritecollideany) {
    return collide_once(self, &a->sprite, &a->group, &a->collided, FIND_FIRST);
}
