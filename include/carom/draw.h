// Debug drawing through a few callbacks that suit any renderer, and the camera that they see by.
#ifndef CAROM_DRAW_H
#define CAROM_DRAW_H

#include <carom/collide.h>
#include <carom/world.h>

// The only place where screen coordinates exist. They run from (0, 0) at the top-left to
// `screen_size`.
typedef struct carom_camera {
    carom_vec center;      // the point of the world in the middle of the screen
    carom_vec screen_size; // in pixels
    double zoom;           // pixels to a unit of the world, from 2^-24 to 2^24; default 1
} carom_camera;

//     carom_vec aim = carom_camera_to_world(camera, mouse);
CAROM_API carom_vec carom_camera_to_world(carom_camera camera, carom_vec screen_point);
CAROM_API carom_vec carom_camera_to_screen(carom_camera camera, carom_vec world_point);

// The part of the world that is on the screen.
CAROM_API carom_bounds carom_camera_view(carom_camera camera);

// The camera that shows all of `bounds`, as large as fits.
CAROM_API carom_camera carom_camera_fit(carom_bounds bounds, carom_vec screen_size);

// What a mark stands for.
typedef enum carom_role {
    CAROM_ROLE_SOLID,
    CAROM_ROLE_FIXED,
    CAROM_ROLE_ONE_WAY, // the shape, and an arrow toward its open side
    CAROM_ROLE_SENSOR,
    CAROM_ROLE_CHARACTER,
    CAROM_ROLE_CONTACT, // a dot
    CAROM_ROLE_NORMAL,  // an arrow from that dot
    CAROM_ROLE_TRAIL,
    CAROM_ROLE_CELL, // a cell or node of the index, as a closed line
    CAROM_ROLE_COUNT,
} carom_role;

typedef struct carom_color {
    uint8_t r, g, b, a;
} carom_color;

// The default colours, chosen for a dark background.
CAROM_API carom_color carom_role_color(carom_role role);

typedef struct carom_style {
    carom_body body; // whose mark it is, or zero
    carom_role role;
    carom_color color; // the role's default
} carom_style;

// How many pixels past the screen's edge marks are cut off.
#define CAROM_DRAW_MARGIN 16.0

// A renderer. It gets screen coordinates, cut to the screen and its margin, so they fit any integer
// type that the screen's size does. Shapes look best outlined, over a faint fill of their colour.
//
// The callbacks run after all the work is done, so they may change or even free what was drawn.
// Their pointers last until they return.
typedef struct carom_canvas {
    carom_camera camera;
    // Convex, clockwise, with 3 points or more. Curves come as sides within 1/4 pixel of the truth.
    void (*polygon)(void *user, const carom_vec *points, size_t count, const carom_style *style);
    // An open line through 2 points or more.
    void (*line)(void *user, const carom_vec *points, size_t count, const carom_style *style);
    // Optional: circles come as polygons without it, and whenever they need cutting.
    void (*circle)(void *user, carom_vec center, double radius, const carom_style *style);
    void *user;
    carom_allocator allocator; // holds the marks during a call
} carom_canvas;

typedef struct carom_draw_def {
    carom_optional_bits layer; // draw only bodies on these layers; default all
    bool contacts;             // the point and normal of each overlapping pair, over the shapes
    bool cells;                // the cells and nodes of the index, under the shapes
    bool hide_shapes;
} carom_draw_def;

// Each call draws what is in view, or fails and draws nothing.
//
//     carom_canvas canvas = {.camera = camera, .polygon = my_polygon, .line = my_line};
//     carom_draw_world(&canvas, world, &(carom_draw_def){.contacts = true});
CAROM_API bool carom_draw_world(const carom_canvas *canvas, carom_world *world,
                                const carom_draw_def *def);

// One shape, part by part. Its one-way parts take that role, unless it is drawn as a sensor.
CAROM_API bool carom_draw_shape(const carom_canvas *canvas, carom_shape shape, carom_role role);

// The point and normal of each hit of a move, sweep or ray. Misses are left out.
CAROM_API bool carom_draw_hits(const carom_canvas *canvas, const carom_hit *hits, size_t count);

// A line through positions in the world.
CAROM_API bool carom_draw_trail(const carom_canvas *canvas, const carom_vec *points, size_t count);

#endif
