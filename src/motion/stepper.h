// One step in progress. All of it is scratch. Sleepers wake and balls are tried in new places in
// the world itself, but that is undone if the step fails; the rest is written on success.
//
// A ball is a body that bounces, a bullet one that stops, and a wall one that the step leaves
// still. A kind is a group of the world's index: bodies that meet the same others.
//
// Each mover has a region that holds its leg, and links to the movers and walls that its region
// crosses. Hits with those are foreseen and queued. The soonest, and all of the same instant, are
// solved together; the movers that changed get new legs, and foresee again.
//
// step.c calls the phases in order. Each has a file step_NAME.c, and leans on those in brackets:
//
//     wake      sleepers whose surroundings have changed wake up
//     enlist    the awake become movers, with legs and regions       (mover, leg, scatter)
//     link      the regions that cross are linked                    (near)
//     foresee   the first hits are queued                            (filter, pair, walls, queue)
//     embed     balls that begin inside something are moved out      (swell, nudge)
//     instant   the queue is run, a round at a time:
//       contact   each hit becomes a contact, and is reported
//       bounce    the movers in contact get new velocities and legs  (solve)
//       foresee   and look ahead again, in a new region if need be   (near, grid)
//     finish    the sensors are told, and the bodies move            (routes, wake)
#ifndef CRM_MOTION_STEPPER_H
#define CRM_MOTION_STEPPER_H

#include "motion/step_grid.h"
#include "motion/step_mover.h"
#include "motion/step_queue.h"
#include "motion/step_solve.h"
#include "shape/sweep.h"
#include "world/selection.h"
#include "world/sensing.h"

#include <carom/step.h>

// Marks a neighbour as a wall's slot, not a mover.
#define CRM_WALL_LINK 0x80000000U

typedef struct crm_neighbour {
    uint32_t other, next;
} crm_neighbour;

// A hit as it was foreseen.
typedef struct crm_sighting {
    carom_vec normal, point;
    carom_vec landing; // where a's origin is flush with b, if `lands`
    carom_cell cell;
    int32_t part;
    uint32_t b_slot;
    bool lands;  // b stands still
    bool inside; // they overlap; a is a body that stops, or else both are held where they are
} crm_sighting;

// Two bodies that touch at the present instant.
typedef struct crm_touching {
    carom_vec normal;
    double surface;     // the speed of a pushed b's surface along the normal
    double restitution; // of the pair
    uint32_t movers[2]; // a and b; a wall is nobody
    uint32_t next[2];   // in the chains of each
    uint32_t b_slot;
    uint32_t anchor;            // a propped mover that is only being leant on, and counts as a wall
    uint32_t met_in, solved_in; // rounds
    uint32_t repeats;
    bool inside;
    bool dead;    // it does not bounce
    bool holding; // so it takes part in every later round of the instant
} crm_touching;

// One body props up another.
typedef struct crm_support {
    uint32_t bearer; // a mover, or nobody for a wall
    uint32_t bearer_slot, borne_slot;
} crm_support;

// A point of a mover's path, for the sensors.
typedef struct crm_footprint {
    crm_waypoint point;
    uint32_t mover;
} crm_footprint;

// The last velocity of a sensor, if that may differ from its first.
typedef struct crm_flown {
    carom_vec velocity;
    uint32_t projectile;
} crm_flown;

// A ball that has some way to go before time begins to run.
typedef struct crm_nudging {
    carom_vec shift;
    uint32_t mover, slides;
} crm_nudging;

typedef CRM_LIST(uint32_t) crm_indexes;

typedef struct crm_stepper {
    carom_world *world;
    const carom_allocator *allocator;
    bool failed;  // memory ran out
    bool opening; // overlaps that are found are yet to be corrected
    bool tracing; // the world has sensors
    bool picky;   // the kinds do not tell everything about which awake movers meet
    bool bearing; // a sleeper may be resting on an awake mover
    double seconds, now;
    uint32_t clock;   // counts the legs that have begun
    uint32_t instant; // counts the times that `now` has been
    uint32_t round;

    // Who takes part.
    CRM_LIST(crm_mover) movers;
    size_t awake_count;   // the first movers; the rest were idle when the step began
    crm_indexes mover_of; // by projectile; stale unless that mover says so too
    crm_indexes sensors;  // the projectiles of the awake ones
    crm_indexes woken;    // slots
    crm_indexes beds;     // where in the projectiles each was that woke at the start

    // Who is near whom.
    crm_regions regions;           // by mover
    uint64_t meets[CRM_MAX_KINDS]; // for each kind, the kinds that may block it
    uint64_t awake_kinds, still_kinds;
    double usual_speed;
    crm_rect scene;      // holds the first regions
    crm_indexes scenery; // the slots of the still bodies in it: all of them, if they are few
    CRM_LIST(crm_neighbour) links;
    uint32_t spare_link;
    crm_rows rows;
    crm_grid grid;
    crm_indexes found; // whatever the latest search listed

    // Embedding correction.
    crm_indexes embedded;                 // the slots of the balls that may still be in something
    crm_indexes corrected;                // the movers that were embedded, or nudged
    CRM_LIST(crm_nudging) shifts, nudges; // those of a pass, and those under way

    // Hits.
    crm_queue queue;
    CRM_LIST(crm_sighting) sightings;
    CRM_LIST(crm_touching) contacts; // of this instant
    crm_indexes batch;               // the contacts of this round; before the rounds, some slots
    crm_indexes changed;             // the movers of this round
    crm_huddle huddle;
    uint32_t spare_work;
    CRM_LIST(crm_support) supports;

    // The outcome.
    crm_indexes roused; // the movers of the sleepers that were hit
    CRM_LIST(crm_footprint) footprints;
    CRM_LIST(crm_waypoint) waypoints;
    CRM_LIST(crm_route) routes;
    CRM_LIST(crm_flown) flown;
    CRM_LIST(uint64_t) keys; // for sorting
    CRM_LIST(carom_step_hit) hits;
    CRM_LIST(carom_body) waiting;
    size_t waiting_count; // at most
} crm_stepper;

// Adds to one of the stepper's lists, or marks the step as failed.
#define CRM_STEP_PUSH(stepper, list, ...)                                                          \
    (CRM_PUSH((stepper)->allocator, (stepper)->list, __VA_ARGS__) ||                               \
     ((stepper)->failed = true, false))

CRM_INLINE crm_body *crm_mover_body(const crm_stepper *stepper, const crm_mover *mover) {
    return &stepper->world->bodies.items[mover->slot];
}

CRM_INLINE carom_shape crm_mover_shape(const crm_stepper *stepper, const crm_mover *mover,
                                       double time) {
    carom_shape shape = crm_mover_body(stepper, mover)->shape;
    shape.origin = crm_mover_origin(mover, time);
    return shape;
}

// At the end of a step, the movers that took part: the awake ones, and then the roused.
CRM_INLINE size_t crm_count_movers_in_play(const crm_stepper *stepper) {
    return stepper->awake_count + stepper->roused.count;
}

CRM_INLINE size_t crm_mover_in_play(const crm_stepper *stepper, size_t place) {
    return place < stepper->awake_count ? place
                                        : stepper->roused.items[place - stepper->awake_count];
}

// Whether a hit can change its course, other than by stopping it.
CRM_INLINE bool crm_is_mobile(const crm_mover *mover) {
    return (mover->flags & (CRM_MOVER_BOUNCES | CRM_MOVER_HALTED)) == CRM_MOVER_BOUNCES;
}

// What its acceleration gives a body in one step. In a heap, less than this is only jostling.
CRM_INLINE double crm_heap_speed(const crm_stepper *stepper, const crm_mover *mover) {
    return crm_length(mover->projectile->acceleration) * stepper->seconds;
}

CRM_INLINE void crm_leave_footprint(crm_stepper *stepper, uint32_t index, crm_waypoint point) {
    if (stepper->tracing) {
        (void)CRM_STEP_PUSH(stepper, footprints, (crm_footprint){point, index});
    }
}

// Voids what was foreseen of a mover, whose leg starts now and has just been changed.
CRM_INLINE void crm_begin_leg(crm_stepper *stepper, uint32_t index) {
    crm_mover *mover = &stepper->movers.items[index];
    mover->changed_at = ++stepper->clock;
    crm_leave_footprint(stepper, index, (crm_waypoint){mover->start, mover->origin});
}

// step_wake.c

// Wakes the sleepers where the world was disturbed, and what stands on them.
bool crm_wake_the_disturbed(crm_stepper *stepper);
void crm_undo_waking(crm_stepper *stepper);
// Lists as woken the bodies that rest on a mover that the step is about to move.
bool crm_list_the_unsupported(crm_stepper *stepper);

// step_enlist.c

// Also scatters any crowd on one spot.
bool crm_enlist_movers(crm_stepper *stepper);

// step_link.c

// Links every awake mover to its still bodies, and leaves the pairs of movers in the rows.
bool crm_link_first_regions(crm_stepper *stepper);

// step_pair.c

// Queues the hit of two movers, if they have one. Ask crm_may_meet first.
void crm_foresee_likely_pair(crm_stepper *stepper, uint32_t a_index, uint32_t b_index);

// step_foresee.c

CRM_INLINE void crm_queue_event(crm_stepper *stepper, crm_event event) {
    event.time = crm_max(event.time, stepper->now);
    event.clock = stepper->clock;
    if (!crm_queue_push(stepper->allocator, &stepper->queue, &event)) {
        stepper->failed = true;
    }
}

// Queues a turn or a horizon.
void crm_queue_own_event(crm_stepper *stepper, uint32_t index, double time, uint32_t detail);
void crm_queue_hit(crm_stepper *stepper, uint32_t a, uint32_t b, double time,
                   const crm_sighting *sighting);
void crm_foresee_pair(crm_stepper *stepper, uint32_t a, uint32_t b);
// Queues all that may come of a mover's new leg.
void crm_foresee(crm_stepper *stepper, uint32_t index);
// Links the pairs in the rows, and queues all that may come of the first legs.
bool crm_foresee_first_legs(crm_stepper *stepper);

// step_embed.c

void crm_note_embedded(crm_stepper *stepper, uint32_t index);
// Takes the balls that were noted out of each other and of the walls.
bool crm_correct_embedding(crm_stepper *stepper);

// step_instant.c

// Works through the queue.
void crm_run_events(crm_stepper *stepper);
// Brings a mover to the present, to be given a new leg in this round.
void crm_catch_up(crm_stepper *stepper, uint32_t index);
// Makes it a wall for the rest of the step. A body that waits keeps its velocity.
void crm_halt(crm_stepper *stepper, uint32_t index, bool waits);

// step_contact.c

// Makes a hit a contact of this round, and reports it. `b_index` is nobody for a wall.
void crm_meet(crm_stepper *stepper, uint32_t a_index, uint32_t b_index,
              const crm_sighting *sighting);
// The same for a wall, and for a second one that the mover arrives at with it.
void crm_meet_walls(crm_stepper *stepper, uint32_t index, crm_sighting sighting);

// step_bounce.c

// Solves a contact of this round, with all that it is joined to, and plans the movers' legs.
void crm_bounce(crm_stepper *stepper, uint32_t contact);

// If the mover on one side of a contact is propped, notes that the other side bears it.
void crm_note_support(crm_stepper *stepper, const crm_touching *contact, int side);

// step_routes.c

// Works out where the awake sensors fly, and raises the events of all routes.
bool crm_tell_sensors(crm_stepper *stepper);

// step_finish.c

// Tells the sensors, and moves the bodies. False, with nothing changed, if memory ran out.
bool crm_finish_step(crm_stepper *stepper);
// Orders slots. False if memory ran out.
bool crm_sort_slots(crm_stepper *stepper, crm_indexes *slots);

#endif
