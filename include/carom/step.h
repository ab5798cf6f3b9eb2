// Everything moving at once: bullets and balls, with every hit found in time order.
//
// Give a body a velocity, an acceleration or `.on_hit = CAROM_BOUNCE` in its carom_body_def, and
// call carom_world_step once a frame.
#ifndef CAROM_STEP_H
#define CAROM_STEP_H

#include <carom/world.h>

// Velocities are in units a second. These calls also reach a character's velocity, which
// carom_world_step leaves alone.
CAROM_API carom_vec carom_body_velocity(const carom_world *world, carom_body body);
CAROM_API bool carom_body_set_velocity(carom_world *world, carom_body body, carom_vec velocity);

// Gravity, or a pull that you set each frame, in units a second squared. Characters refuse one.
CAROM_API carom_vec carom_body_acceleration(const carom_world *world, carom_body body);
CAROM_API bool carom_body_set_acceleration(carom_world *world, carom_body body,
                                           carom_vec acceleration);

// The same on arrays. Each does all or nothing, and an error names the index at fault.
CAROM_API bool carom_bodies_velocities(const carom_world *world, const carom_body *bodies,
                                       size_t count, carom_vec *velocities);
CAROM_API bool carom_bodies_set_velocities(carom_world *world, const carom_body *bodies,
                                           size_t count, const carom_vec *velocities);
CAROM_API bool carom_bodies_accelerations(const carom_world *world, const carom_body *bodies,
                                          size_t count, carom_vec *accelerations);
CAROM_API bool carom_bodies_set_accelerations(carom_world *world, const carom_body *bodies,
                                              size_t count, const carom_vec *accelerations);

typedef struct carom_step_hit {
    carom_body a, b;  // `a` is a body that step moves; `b` is a wall, or another such body
    double time;      // seconds since the step began
    carom_vec point;  // where they touched
    carom_vec normal; // unit, from b toward a
    double speed;     // at which they were closing, along the normal
    carom_cell cell;  // the cell of b that was hit, in a tile map or a mask
    int32_t part;     // the part of b that was hit, in a compound or a tile's kind
    bool inside;      // they overlapped from the start, which stops a body that does not bounce
} carom_step_hit;

// The two lists last until the next step of this world.
typedef struct carom_step {
    const carom_step_hit *hits; // in time order
    size_t hit_count;
    // Bodies that stood still for the rest of the step: they used up their share of work, as in a
    // jam or a heap, or began in other balls and are yet to be parted.
    const carom_body *waiting;
    size_t waiting_count;
    double time; // how far the world got: all of `seconds`, or 0 if the step failed
    carom_status status;
} carom_step;

// Moves every body that has a velocity or an acceleration, characters aside, at any speed. Nothing
// passes through anything. A step that fails, even for lack of memory, changes nothing.
//
//     carom_step step = carom_world_step(world, 1.0 / 60);
//     for (size_t i = 0; i < step.hit_count; i++) play_click(step.hits[i].speed);
CAROM_API carom_step carom_world_step(carom_world *world, double seconds);

// Whether no body is moving or about to fall, characters aside: the end of a shot in pool.
CAROM_API bool carom_world_is_at_rest(const carom_world *world);

#endif
