// Moving one solid now: nothing stops it, and it carries and shoves. For platforms, doors, paddles.
#ifndef CAROM_PUSH_H
#define CAROM_PUSH_H

#include <carom/collide.h>
#include <carom/world.h>

typedef struct carom_push_hit {
    carom_body body; // the body that was being carried or shoved
    carom_hit hit;   // what it ran into
} carom_push_hit;

typedef struct carom_crush {
    carom_body body;    // squeezed between the pushed solid,
    carom_body against; // and this
    double depth;       // by how much
    carom_vec normal;   // unit: the way that the solid presses it
} carom_crush;

// The lists last until the next push in this world.
typedef struct carom_push {
    const carom_push_hit *hits;
    size_t hit_count;
    const carom_crush *crushed;
    size_t crushed_count;
    carom_status status;
} carom_push;

// Carries the characters that stand on the body, and the pushable bodies whose last move pressed
// onto it. Shoves the characters, pushable bodies and bodies with a velocity that are in its way,
// and they shove each other. All of those are swept, so other solids stop them. Only
// a crushed whole-pixel character, with no free pixel near, can be left in one.
//
// `seconds` is the time that the push took, or 0 for none. It sets the surface velocity that riders
// read until the next push, and that balls bounce off in the next step.
//
//     carom_push push = carom_body_push(world, lift, (carom_vec){0, -2}, 1.0 / 60);
CAROM_API carom_push carom_body_push(carom_world *world, carom_body body, carom_vec delta,
                                     double seconds);

#endif
