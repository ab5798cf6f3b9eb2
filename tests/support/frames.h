// Runs a scene as written, and again mirrored, shifted to negative and to far coordinates, and with
// its bodies added in the other order.
//
//     SCENE(lands_flush) {
//         carom_shape shapes[] = {box_at(f, 0, 100, 400, 16), circle_at(f, 50, 0, 4)};
//         ...
//         assert_vec_exact(carom_body_center(world, ball), at(f, 50, 96));
//     }
#ifndef TESTS_SUPPORT_FRAMES_H
#define TESTS_SUPPORT_FRAMES_H

#include "support/testing.h"

typedef struct frame {
    double mirror; // 1, or -1 to flip x
    carom_vec shift;
    bool reversed; // add the bodies last first
} frame;

void for_each_frame(void (*scene)(const frame *f));

#define SCENE(name)                                                                                \
    static void name##_in(const frame *f);                                                         \
    TEST(name) {                                                                                   \
        for_each_frame(name##_in);                                                                 \
    }                                                                                              \
    static void name##_in(const frame *f)

// A point, and a direction or displacement, of the scene.
carom_vec at(const frame *f, double x, double y);
carom_vec by(const frame *f, double x, double y);

carom_shape box_at(const frame *f, double x, double y, double width, double height);
carom_shape circle_at(const frame *f, double x, double y, double radius);
carom_shape segment_at(const frame *f, double x1, double y1, double x2, double y2);

// These two make data, which is released when the scene ends.
carom_shape polygon_at(const frame *f, const carom_vec *points, size_t count);
// Rows end in '\n'. '.' is empty, '#' full, '/' and '\\' floor slopes, '=' a one-way, '_' a half
// tile.
carom_shape tiles_at(const frame *f, double x, double y, double tile_size, const char *rows);

// A world that is freed when the scene ends.
carom_world *scene_world(void);

// Adds the shapes in the frame's order. `defs` and `bodies` may be NULL.
void add_in_frame(const frame *f, carom_world *world, const carom_shape *shapes, size_t count,
                  const carom_body_def *defs, carom_body *bodies);

// Frees what the calls above made, for tests that use them outside a SCENE.
void end_scene(void);

// The frame that changes nothing.
extern const frame PLAIN_FRAME;

#endif
