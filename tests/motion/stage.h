// One mover among a few solids, set up in a frame's order.
#ifndef TESTS_MOTION_STAGE_H
#define TESTS_MOTION_STAGE_H

#include "support/frames.h"

typedef struct stage {
    carom_world *world;
    carom_body mover;
    carom_body solids[24];
} stage;

// With `character` NULL the mover is a plain body. `defs` may be NULL.
stage stage_of(const frame *f, carom_shape mover, const carom_character_def *character,
               const carom_shape *solids, size_t count, const carom_body_def *defs);

#define SHAPES(...) (carom_shape[]){__VA_ARGS__}, COUNT(((carom_shape[]){__VA_ARGS__}))
#define STAGE(mover, ...) stage_of(f, mover, NULL, SHAPES(__VA_ARGS__), NULL)
#define CHARACTER_STAGE(mover, def, ...) stage_of(f, mover, def, SHAPES(__VA_ARGS__), NULL)

// A character of 16 by 16 with the default options, by its top-left corner.
#define P_STAGE(x, y, ...)                                                                         \
    CHARACTER_STAGE(box_at(f, x, y, 16, 16), &(carom_character_def){0}, __VA_ARGS__)
#define assert_p_near(s, x, y, tolerance)                                                          \
    assert_vec_near(center(s), at(f, (x) + 8, (y) + 8), tolerance)
#define assert_p(s, x, y) assert_p_near(s, x, y, 0)

#define FLOOR box_at(f, 0, 100, 400, 16)
#define TRIANGLE(...) polygon_at(f, (carom_vec[]){__VA_ARGS__}, 3)
#define RAMP TRIANGLE({0, 100}, {200, 0}, {200, 100})

// A box, a rounded box, a circle and a capsule, each 16 high, by the middle of their feet.
#define FORMS 4
carom_shape body_at(const frame *f, int form, double x, double y);

// Moves the mover, which must succeed. A character's flags must agree with its stance.
carom_move go(const stage *s, carom_vec delta);
carom_vec center(const stage *s);
carom_stance stance(const stage *s);

#endif
