// Moving balls before a step's time begins to run.
//
// A ball is tried in its new place in the world itself, whose index then answers for all solids
// alike. Meanwhile its mover remembers where it stood, and crm_adopt_shifts swaps the two.
#ifndef CRM_MOTION_STEP_NUDGE_H
#define CRM_MOTION_STEP_NUDGE_H

#include "motion/step_near.h"

// So many balls in each other may be spread out as a whole, rather than parted pair by pair.
#define CRM_LEAST_CROWD 16

CRM_INLINE carom_vec crm_mover_center(const crm_mover *mover) {
    return crm_add(mover->origin, crm_bounds_middle(crm_rect_bounds(mover->local)));
}

// Each is the golden angle past the last, so any run of them is spread evenly. After a Fibonacci
// number of them they all but repeat, which keeps the angle in range.
CRM_INLINE carom_vec crm_nth_direction(size_t n) {
    return carom_direction(137.50776405003785 * (double)(n % 46368));
}

// Which solids a ball's view leaves out.
enum {
    CRM_PAST_BALLS = 1 << 0,
    CRM_PAST_ENTERED_MOVERS = 1 << 1, // all that it is in, but walls
    CRM_PAST_ENTERED_WALLS = 1 << 2,
};

typedef struct crm_barriers {
    crm_solids solids;
    crm_world_solids all;
    const carom_shape *shape; // the ball's, where it is being tried
    unsigned past;
} crm_barriers;

// A view that lasts until a ball is moved. If memory runs out, it is false and the step has failed.
bool crm_open_barriers(crm_stepper *stepper, uint32_t index, unsigned past, crm_barriers *view);

// Whether two movers overlap by more than the one-way parts of either.
bool crm_solid_parts_overlap(const carom_shape *a, const carom_shape *b);

// Lists a ball as one that will need a new leg.
void crm_note_corrected(crm_stepper *stepper, uint32_t index);

// Does nothing if that is out of the range of numbers.
void crm_try_ball_at(crm_stepper *stepper, uint32_t index, carom_vec origin);

// Moves a ball as far along `shift` as it can go without entering anything. It slides along what
// stops it, and nudges the balls in its way, but each only once in a round. Returns its sweeps.
size_t crm_nudge(crm_stepper *stepper, uint32_t index, carom_vec shift, unsigned past);

// Puts the world back as it was, and starts the listed movers from their new places.
void crm_adopt_shifts(crm_stepper *stepper);

// Spreads out the embedded balls that form a dense mass. In step_swell.c.
void crm_swell_masses(crm_stepper *stepper);

// Lists as corrected the movers that it gave a new start. In step_scatter.c.
void crm_scatter_crowds(crm_stepper *stepper);

#endif
