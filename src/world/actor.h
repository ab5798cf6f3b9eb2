// What a world keeps for characters, pushable bodies, pushed solids and soft walls. Other bodies
// pay nothing.
#ifndef CRM_WORLD_ACTOR_H
#define CRM_WORLD_ACTOR_H

#include <carom/base.h>

// A character's options, with the defaults filled in.
typedef struct crm_gait {
    carom_vec up;
    double floor_cosine, floor_slope; // of the steepest floor, the first less rounding
    double step_height, nudge;        // negative: follow the body's size
    double max_speed, max_fall_speed;
    double floor_degrees;
    bool top_down, whole_pixels;
} crm_gait;

// What whole-pixel movement carries over.
typedef struct crm_fractions {
    carom_vec remainder; // asked for, and not yet moved
    carom_vec residue;   // from the whole position to the true one
} crm_fractions;

// Plain data, like the bodies.
typedef struct crm_actor {
    uint32_t slot;

    carom_optional_number restitution; // of a body that has no projectile

    // Of a character.
    crm_gait gait;
    carom_vec velocity;
    crm_fractions fractions;
    double air_time;         // seconds
    bool stood;              // its last move ended on a floor
    carom_body dropped_from; // the one-way that it is dropping through, until it lands or rises
    carom_vec dropped_normal;

    // Of a character or a pushable body.
    carom_vec request, request_origin; // of its last move, and where that left it
    carom_body carrier;
    carom_body crusher;
    carom_vec crusher_side; // unit, toward the crusher

    // Of a pushed solid.
    carom_vec surface_velocity;
    uint64_t pushed_at; // the world's step_count then; only the next step bounces off that speed
} crm_actor;

#endif
