// A world holds bodies: shapes with a layer, a role and an owner.
#ifndef CAROM_WORLD_H
#define CAROM_WORLD_H

#include <carom/mask.h>
#include <carom/tiles.h>

typedef struct carom_world carom_world;

typedef struct carom_world_def {
    carom_allocator allocator;
    carom_simd simd; // for tests and comparisons; the default is the fastest
} carom_world_def;

CAROM_API carom_world *carom_world_new(const carom_world_def *def);
CAROM_API void carom_world_free(carom_world *world);

// The most bodies that a world holds (2^26).
#define CAROM_MAX_BODIES 67108864U

#define CAROM_DEFAULT_LAYER 1U
#define CAROM_ALL_LAYERS 0xFFFFFFFFU

// What a body does when carom_world_step brings it against a solid.
typedef enum carom_on_hit {
    CAROM_STOP,   // a bullet: its velocity becomes zero
    CAROM_BOUNCE, // a ball: two of these exchange momentum, and anything else is a wall to them
} carom_on_hit;

// Two bodies meet only if each one's `hits` includes the other's `layer`, and neither ignores the
// other.
typedef struct carom_body_def {
    void *user;
    carom_optional_bits layer; // the bits that it is on; default CAROM_DEFAULT_LAYER
    carom_optional_bits hits;  // the layers that it meets; default all
    carom_body ignore;         // one body that it never meets, such as its shooter
    carom_vec one_way;         // the open direction: {0, -1} is a ledge to land on from above
    bool sensor;               // blocks nothing, and passes through everything
    bool fixed;                // scenery: two fixed bodies never form a pair or an event
    bool pushable;             // carom_body_push carries and shoves it, as it does every character

    // For carom_world_step. A character takes only the velocity and the restitution.
    carom_vec velocity;     // units a second
    carom_vec acceleration; // units a second squared
    carom_on_hit on_hit;
    // From 0, which slides, to the default of 1. Walls have one too; a pair uses the smaller.
    carom_optional_number restitution;
    double mass;     // default 1
    double friction; // rolling friction: the speed that it loses each second, down to a true stop
} carom_body_def;

// Returns zero on failure. The world retains the shape's data.
//
//     carom_body_def def = {.user = sprite};
//     carom_body ball = carom_world_add(world, carom_circle(50, 0, 4), &def);
CAROM_API carom_body carom_world_add(carom_world *world, carom_shape shape,
                                     const carom_body_def *def);

// Returns whether the body was there. Removing twice is harmless, and removal never fails.
CAROM_API bool carom_body_remove(carom_world *world, carom_body body);
CAROM_API bool carom_body_exists(const carom_world *world, carom_body body);

// A body's place in arrays of your own. No two bodies that exist share one. A new body takes that
// of a removed one, or else the next that was never used.
static inline uint32_t carom_body_index(carom_body body) {
    return (uint32_t)body;
}

// Writes the handles of the first `capacity` bodies, and returns how many there are. They come in
// the order of adding, except that a new body takes the place of the one that was removed last.
CAROM_API size_t carom_world_bodies(const carom_world *world, carom_body *bodies, size_t capacity);

// The shape borrows the body's data until the body is next changed.
CAROM_API carom_shape carom_body_shape(const carom_world *world, carom_body body);
CAROM_API carom_bounds carom_body_bounds(const carom_world *world, carom_body body);
CAROM_API carom_vec carom_body_center(const carom_world *world, carom_body body);
CAROM_API carom_vec carom_body_anchor(const carom_world *world, carom_body body,
                                      carom_anchor anchor);

// Setting a position or a shape is a teleport: nothing on the way is hit.
CAROM_API bool carom_body_set_center(carom_world *world, carom_body body, carom_vec center);
CAROM_API bool carom_body_set_anchor(carom_world *world, carom_body body, carom_anchor anchor,
                                     carom_vec at);
CAROM_API bool carom_body_set_shape(carom_world *world, carom_body body, carom_shape shape);

// Changes a cell of this body's tile map, and of no other that shares its data.
CAROM_API bool carom_body_set_tile(carom_world *world, carom_body body, carom_cell cell,
                                   carom_tile tile);

// As carom_mask_carve and carom_mask_fill, for this body's mask and no other that shares its data.
//
//     carom_mask_edit crater = carom_body_carve(world, ground, carom_circle(x, y, 30));
CAROM_API carom_mask_edit carom_body_carve(carom_world *world, carom_body body, carom_shape brush);
CAROM_API carom_mask_edit carom_body_fill(carom_world *world, carom_body body, carom_shape brush);

// Gives a body the next frame of an animation, a mask or any other shape, placed so that one anchor
// stays where it is. It copies no pixels. Like setting a shape, it hits nothing.
CAROM_API bool carom_body_set_frame(carom_world *world, carom_body body, carom_shape frame,
                                    carom_anchor anchor);

CAROM_API void *carom_body_user(const carom_world *world, carom_body body);

// A body's options, with the defaults filled in. Change some and set them back:
//
//     carom_body_def def = carom_body_get_def(world, ghost);
//     def.hits.value &= ~WALLS;
//     carom_body_set_def(world, ghost, &def);
CAROM_API carom_body_def carom_body_get_def(const carom_world *world, carom_body body);
CAROM_API bool carom_body_set_def(carom_world *world, carom_body body, const carom_body_def *def);

// The same on arrays. Each does all or nothing, and an error names the index at fault.
// `users` gives each new body its own user pointer, and may be NULL; so may `bodies`.
CAROM_API bool carom_world_add_many(carom_world *world, const carom_shape *shapes, size_t count,
                                    const carom_body_def *def, void *const *users,
                                    carom_body *bodies);
// Returns how many were there to remove.
CAROM_API size_t carom_bodies_remove(carom_world *world, const carom_body *bodies, size_t count);
CAROM_API bool carom_bodies_anchors(const carom_world *world, const carom_body *bodies,
                                    size_t count, carom_anchor anchor, carom_vec *points);
CAROM_API bool carom_bodies_set_anchors(carom_world *world, const carom_body *bodies, size_t count,
                                        carom_anchor anchor, const carom_vec *points);
CAROM_API bool carom_bodies_set_shapes(carom_world *world, const carom_body *bodies, size_t count,
                                       const carom_shape *shapes);

#endif
