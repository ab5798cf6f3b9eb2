// What a demo is: a state of plain bytes beside a world, and a tick that depends on nothing but
// those two and the input. That is all that rewinding and replay ask of it.
#ifndef APP_PLAY_DEMO_H
#define APP_PLAY_DEMO_H

#include "dice.h"
#include "paint.h"
#include "vec.h"

#include <carom/carom.h>

#define TICKS_A_SECOND 60
#define TICK (1.0 / TICKS_A_SECOND)

#define LENGTH(array) (sizeof(array) / sizeof *(array))

enum {
    KEY_LEFT = 1 << 0,
    KEY_RIGHT = 1 << 1,
    KEY_UP = 1 << 2,
    KEY_DOWN = 1 << 3,
    KEY_SPACE = 1 << 4,
    KEY_SHIFT = 1 << 5,
    KEY_CTRL = 1 << 6,
    KEY_1 = 1 << 7,
    KEY_2 = 1 << 8,
    KEY_3 = 1 << 9,
    KEY_4 = 1 << 10,
    MOUSE_LEFT = 1 << 11,
    MOUSE_RIGHT = 1 << 12,
};

typedef struct input {
    unsigned held, pressed; // pressed: since the last tick
    carom_vec mouse;        // in the world
} input;

// -1, 0 or 1 on each axis, from the arrow keys among `keys`.
carom_vec arrows(unsigned keys);

// The arrow keys that lead from one point to within `near` of another.
unsigned arrows_toward(carom_vec from, carom_vec to, double near);

enum {
    MOST_FACTS = 8,
    MOST_KEYS = 7,
};

typedef struct game {
    carom_world *world; // starts empty
    void *state;        // starts zeroed
    void *outside;      // what no snapshot can hold, such as another engine's world
    carom_camera camera;
    int tick;
    dice random;
    int pilot_phase;      // a rewind leaves it alone, since a replay needs no pilot
    const void *setup;    // what the session was given; lasts through start alone
    double other_seconds; // of this tick, spent on something that is not collision
} game;

// Eases the camera toward a point, and shows nothing outside `limits` unless they are too small.
void follow(game *g, carom_vec target, carom_bounds limits);

// Four fixed walls just outside `inside`. `def` may be NULL.
void add_fence(game *g, carom_bounds inside, const carom_body_def *def);

// A tile map from rows of equal length. The nth letter of `legend` is tile kind n + 1.
carom_shape tiles_from_text(const char *const *rows, size_t row_count, const char *legend,
                            carom_tiles_def def);

// What has happened so far: the panel shows these, and the headless mode prints them.
typedef struct facts {
    struct fact {
        const char *name;
        char value[40];
    } items[MOST_FACTS];
    size_t count;
} facts;

void fact(facts *list, const char *name, const char *format, ...) PRINTF_LIKE(3);

typedef struct key_help {
    const char *key, *action;
} key_help;

typedef struct demo {
    const char *name, *summary;
    key_help keys[MOST_KEYS];
    size_t state_size;
    int show_ticks;   // how long it plays itself for
    int picture_tick; // its best moment
    // The library's errors need no checking: the session looks for one after each of these.
    void (*start)(game *g);
    void (*tick)(game *g, input in);
    void (*draw)(const game *g, painter *p);
    void (*report)(const game *g, facts *list);
    // Plays it, by holding keys and moving the mouse. It changes only `pilot_phase`.
    input (*pilot)(game *g);
    // Optional: frees what start made.
    void (*stop)(game *g);
    // Optional: makes `outside` anew from the state, whenever a snapshot is taken or restored.
    void (*rebuild)(game *g);
} demo;

// In the order that they are shown, ending with NULL.
extern const demo *const demos[];
const demo *find_demo(const char *name);

extern const demo platformer_demo, top_down_demo, bullets_demo, billiards_demo, two_balls_demo,
    shapes_demo, absolute_demo, broad_phase_demo, terrain_demo, tunnelling_demo, crates_demo,
    level_demo;

#endif
