// One body's move in progress: a chain of straight, swept legs. The world changes only at the end.
#ifndef CRM_MOTION_TRIP_H
#define CRM_MOTION_TRIP_H

#include "motion/nearby.h"
#include "shape/sweep.h"
#include "world/world.h"

#include <carom/move.h>

// A slide that has turned this often ends where it is. A bowl of many short faces takes the most.
#define CRM_MAX_TURNS 256

typedef struct crm_trip {
    carom_world *world;
    carom_body body;
    carom_shape shape; // where it has got to
    carom_vec start;   // of the origin
    carom_vec up;
    carom_vec barred; // the way out may not lead this way: toward what crushed it
    double time,
        time_scale; // a hit at time t of this piece is at time + t * time_scale of the move
    bool settled;   // it has been checked for starting inside
    bool stuck;
    bool held; // stuck in a grid or compound, where no direction is sure to lead no deeper
    carom_status status;
    unsigned shortages; // as it began
    const crm_solids *solids;
    crm_world_solids blockers;
    crm_nearby nearby;
} crm_trip;

// Starts a trip for a body that exists. `delta` and `margin` say where it is likely to go.
bool crm_trip_begin(crm_trip *trip, carom_world *world, carom_body body, carom_vec delta,
                    double margin);

// Takes the body out of the solids that it is in, or finds it stuck.
void crm_trip_escape(crm_trip *trip);

// What a leg from where the body stands would hit. Moves nothing, except out of a solid.
void crm_trip_probe(crm_trip *trip, carom_vec delta, crm_strike *strike);

// Goes to an origin that a probe gave, and notes the turn.
CRM_INLINE void crm_trip_go(crm_trip *trip, carom_vec origin) {
    carom_world *world = trip->world;
    trip->shape.origin = origin;
    if (!CRM_PUSH(&world->allocator, world->move_path, crm_sub(origin, trip->start))) {
        trip->status = CAROM_ERROR_MEMORY;
    }
}

// Reports a hit at a fraction of the present piece.
CRM_INLINE void crm_trip_report(crm_trip *trip, const carom_hit *hit, double time) {
    carom_world *world = trip->world;
    if (!CRM_PUSH(&world->allocator, world->move_hits, *hit)) {
        trip->status = CAROM_ERROR_MEMORY;
        return;
    }
    world->move_hits.items[world->move_hits.count - 1].time =
        crm_min(trip->time + time * trip->time_scale, 1);
}

// Moves by one piece. Returns false to leave out the pieces that remain.
typedef bool (*crm_piece_fn)(crm_trip *trip, carom_vec delta, void *context);

bool crm_check_move_def(const carom_move_def *def, carom_vec delta);

// Cuts a move into sub-steps and axes, as a checked `def` asks.
void crm_trip_in_pieces(crm_trip *trip, carom_vec delta, const carom_move_def *def,
                        crm_piece_fn piece, void *context);

// Stands the body where the trip ended, unless it failed or is a dry run. `request` is the move
// that was asked for.
carom_move crm_trip_end(crm_trip *trip, carom_vec request, bool dry_run);

#endif
