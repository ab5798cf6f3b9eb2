// Characters: bodies whose moves know floors, slopes, steps and ceilings.
//
// carom_body_move moves one by a displacement. On a floor it keeps its sideways motion, drops the
// downward part, and follows the floor up and down. It never climbs a wall.
#ifndef CAROM_CHARACTER_H
#define CAROM_CHARACTER_H

#include <carom/move.h>

typedef struct carom_character_def {
    carom_vec up;                      // default {0, -1}
    carom_optional_number floor_angle; // the steepest floor, from 0 to 89 degrees; default 45
    // The highest step that it walks up, and how far it is nudged past a corner that its head (or,
    // top-down, any side) clips. Both default to 1/256 of its size, which passes editors' rounding.
    carom_optional_number step_height, nudge;
    double max_speed;      // sideways, or top-down in any direction; default none
    double max_fall_speed; // default none
    bool top_down;         // nothing is floor or ceiling: every surface is a wall to slide along
    // Its top-left corner stands on whole numbers, and fractions are carried over. A teleport or a
    // new shape is rounded.
    bool whole_pixels;
} carom_character_def;

// Either def may be NULL. Characters block one another unless their layers say otherwise.
//
//     carom_body hero = carom_world_add_character(world, carom_box(0, 0, 12, 28), NULL, NULL);
CAROM_API carom_body carom_world_add_character(carom_world *world, carom_shape shape,
                                               const carom_body_def *body_def,
                                               const carom_character_def *def);

CAROM_API bool carom_body_is_character(const carom_world *world, carom_body body);

// Read the options, change some, and set them back: to turn gravity over, say.
CAROM_API carom_character_def carom_character_get_def(const carom_world *world, carom_body body);
CAROM_API bool carom_character_set_def(carom_world *world, carom_body body,
                                       const carom_character_def *def);

// Moves by the character's velocity (see carom_body_set_velocity) and an acceleration for
// `seconds`, so that a jump has the same height at any frame rate. Takes from the velocity the part
// that ran into a surface; on a floor, only its sideways part is left. `def` may be NULL.
//
//     carom_character_move_and_slide(world, hero, 1.0 / 60, (carom_vec){0, 900}, NULL);
CAROM_API carom_move carom_character_move_and_slide(carom_world *world, carom_body body,
                                                    double seconds, carom_vec acceleration,
                                                    const carom_move_def *def);

typedef struct carom_stance {
    bool on_floor, on_wall, on_ceiling;
    int wall_side;    // -1 for a wall on its left, 1 on its right, 0 for neither or both
    carom_body floor; // what it stands on, or zero
    carom_cell floor_cell;
    carom_vec floor_normal;
    carom_vec floor_velocity; // of a platform that was pushed in a given time
    carom_body wall;
    carom_vec wall_normal;
    double air_time; // seconds of its moves since it was last on a floor
    carom_status status;
} carom_stance;

// What a character touches where it stands now, at rest too, and without pressing. One whose last
// move asked to rise off a floor is not on it. Standing corner to corner is not touching.
CAROM_API carom_stance carom_character_stance(carom_world *world, carom_body body);

typedef enum carom_probe {
    CAROM_PROBE_FOOT,        // its own shape, downward: is the ground near?
    CAROM_PROBE_HEAD,        // its own shape, upward
    CAROM_PROBE_LEDGE_LEFT,  // a ray downward, just ahead of that foot: a miss is a ledge
    CAROM_PROBE_LEDGE_RIGHT, // "right" is a quarter turn clockwise from up
} carom_probe;

// Looks `distance` beyond the hitbox for what would block the character. Moves nothing.
CAROM_API carom_hit carom_character_probe(carom_world *world, carom_body body, carom_probe probe,
                                          double distance);

// Crouching and standing: gives any body a new shape, placed so that `anchor` stays where it is.
// If that would overlap a solid, it returns false, records no error and changes nothing.
//
//     bool stood = carom_body_try_shape(world, hero, carom_box(0, 0, 12, 28), CAROM_MID_BOTTOM);
CAROM_API bool carom_body_try_shape(carom_world *world, carom_body body, carom_shape shape,
                                    carom_anchor anchor);

// Lets a character that stands on one-ways alone fall through them, by sinking it a hair into them.
// Returns whether it did. Running downhill, its velocity gains the slope's descent.
CAROM_API bool carom_character_drop_through(carom_world *world, carom_body body);

#endif
