// pygame.sprite's collision functions, with exactly pygame's results.
//
// Each sprite gets a box outside which it can hit nothing. Pairs whose boxes meet are judged by
// pygame's own function, so its rounding and its quirks are not written a second time. A sprite
// that is in any way unusual gets a box round everything.
#ifndef PY_SPRITE_H
#define PY_SPRITE_H

#include "rect.h"

// What carom.pygame found out about pygame. See there for the meaning of each.
#define SPRITE_FACTS(each)                                                                         \
    each(Rect) each(FRect) each(Mask) each(Surface) each(rect_property) each(kill) each(iterate)   \
        each(list_dict) each(list_others) each(removers) each(kills_late) each(spritecollide)      \
            each(spritecollideany) each(groupcollide) each(collide_rect) each(collide_circle)      \
                each(collide_mask) each(collide_rect_ratio) each(collide_circle_ratio)

// The attributes that are read.
#define SPRITE_NAMES(each)                                                                         \
    each(rect) each(_Sprite__rect) each(_Sprite__g) each(radius) each(ratio) each(mask)            \
        each(image) each(get_size) each(colliderect) each(kill) each(remove_internal)              \
            each(sprites) each(spritedict) each(__iter__)

#define SPRITE_FIELD(name) PyObject *name;

typedef struct py_sprites {
    PyObject_HEAD struct { SPRITE_FACTS(SPRITE_FIELD) } pygame;
    struct {
        SPRITE_NAMES(SPRITE_FIELD)
    } names;
    PyObject *facts; // a tuple that holds all of the above
    // The last table's memory, as a bytearray. Fresh pages would cost a fifth of a large call.
    PyObject *spare;
} py_sprites;

typedef enum sprite_test {
    BY_RECT,
    BY_RECT_RATIO,
    BY_CIRCLE,
    BY_MASK
} sprite_test;

typedef struct sprite_reader {
    py_sprites *self;
    PyObject *collided; // or NULL
    sprite_test test;
    double ratio; // NaN if it is no plain number
    // Most neighbours in a group share their class, and their mask or image.
    PyTypeObject *last_class;
    PyObject *rect_name;
    PyObject *last_picture; // held
    carom_cell last_size;
} sprite_reader;

typedef enum sprite_grade {
    SPRITE_UNUSUAL,   // its box is round everything
    SPRITE_NO_RADIUS, // likewise, until pygame has judged it once and so given it one
    SPRITE_BOUNDED,
    SPRITE_EXACT, // against another such, overlapping boxes are a hit and nothing else is
} sprite_grade;

// False for a `collided` that is not pygame's own.
bool py_start_reading(sprite_reader *reader, py_sprites *self, PyObject *collided);

// Forgets what a game's code may have changed. Call it at the end, too.
void py_reset_reader(sprite_reader *reader);

// Never raises: what is wrong with an unusual sprite is for pygame to say when it judges it.
sprite_grade py_read_sprite(sprite_reader *reader, PyObject *sprite, carom_bounds *box);

// A new list of the sprites in a list, a tuple or a group that works as pygame's own do. For any
// other, NULL without an error. `members` receives a group's dict of its sprites, or NULL.
PyObject *py_list_group(const py_sprites *self, PyObject *group, PyObject **members);

// Whether killing the sprite runs only pygame's code, which does no more than leave its groups.
bool py_dies_quietly(const py_sprites *self, PyObject *sprite);

// ---- One against many (sprite_one.c) ----

typedef struct sprite_view {
    PyObject *sprite;
    carom_bounds box;
    sprite_grade grade;
} sprite_view;

static inline sprite_view py_view_sprite(sprite_reader *reader, PyObject *sprite) {
    sprite_view view = {sprite};
    view.grade = py_read_sprite(reader, sprite, &view.box);
    return view;
}

typedef enum scan_goal {
    FIND_FIRST,
    FIND_ALL,
    KILL_ALL
} scan_goal;

// 1, 0, or -1 with an error. With no `collided`, `own_rect` is a's rect as it was at the start.
int py_ask_pygame(const sprite_reader *reader, PyObject *a, PyObject *own_rect, PyObject *b);

// pygame gives a sprite its radius when it first judges it, so a judgement against itself does.
sprite_view py_view_with_radius(sprite_reader *reader, PyObject *sprite);

bool py_kill_sprite(const py_sprites *self, PyObject *sprite);

bool py_kill_each(const py_sprites *self, PyObject *list);

// spritecollide or spritecollideany. Unless `collided` is `known`, it is all left to pygame.
PyObject *py_collide_one(sprite_reader *reader, bool known, PyObject *sprite, PyObject *group,
                         scan_goal goal);

// Every box but an exact one has a margin, so boxes that only touch never hide a hit.
static inline int py_judge_sprites(const sprite_reader *reader, const sprite_view *a,
                                   PyObject *own_rect, const sprite_view *b) {
    if (!((a->box.min.x < b->box.max.x) & (b->box.min.x < a->box.max.x) &
          (a->box.min.y < b->box.max.y) & (b->box.min.y < a->box.max.y))) {
        return 0;
    }
    return a->grade == SPRITE_EXACT && b->grade == SPRITE_EXACT
               ? 1
               : py_ask_pygame(reader, a->sprite, own_rect, b->sprite);
}

#endif
