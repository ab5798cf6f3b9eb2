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
    crm_core local;    // its extent, from its origin
    bool thick;      // convex and not flat, so no seam between solids that it only touches stops it
    carom_vec start; // of the origin
    carom_vec up;
    carom_vec barred;        // the way out may not lead this way: toward what crushed it
    double time, time_scale; // a hit at t of this piece is at time + t * time_scale of the move
    bool settled;            // it has been checked for starting inside
    bool stuck;
    bool held; // stuck in a grid or compound, where no direction is sure to lead no deeper
    carom_status status;
    unsigned shortages; // as it began
    crm_nearby nearby;  // what blocks it
} crm_trip;

// Starts a trip for a body that exists. `delta` and `margin` say where it is likely to go.
bool crm_trip_begin(crm_trip *trip, carom_world *world, carom_body body, carom_vec delta,
                    double margin);

// Takes the body out of the solids that it is in, or finds it stuck.
void crm_trip_escape(crm_trip *trip);

// The body's extent, where it has got to.
CRM_INLINE crm_core crm_trip_box(const crm_trip *trip) {
    crm_duo at = duo_load(&trip->shape.origin);
    return (crm_core){duo_add(trip->local.min, at), duo_add(trip->local.max, at)};
}

// The items nearby whose bounds the body touches anywhere on a leg.
CRM_INLINE uint64_t crm_trip_touching(const crm_trip *trip, carom_vec delta) {
    crm_core box = crm_core_grown(crm_trip_box(trip), CRM_MARGIN);
    return crm_nearby_touching(&trip->nearby, crm_core_swept(box, duo_from(delta)));
}

// Whether bounds alone show that a leg hits nothing, as they do in the open and along a level
// floor.
CRM_INLINE bool crm_leg_is_clear(const crm_trip *trip, carom_vec delta) {
    crm_duo leg = duo_from(delta);
    crm_duo zero = duo_all(0);
    crm_duo margin = duo_all(CRM_MARGIN);
    // On a side that does not advance.
    crm_duo room = duo_all(trip->thick ? -CRM_FLUSH : CRM_MARGIN);
    crm_core box = crm_trip_box(trip);
    box.min = duo_sub(box.min, duo_select(duo_less(leg, zero), duo_sub(margin, leg), room));
    box.max = duo_add(box.max, duo_select(duo_less(zero, leg), duo_add(margin, leg), room));
    return !crm_nearby_touching(&trip->nearby, box);
}

// The slow half of the next call.
void crm_trip_sweep(crm_trip *trip, carom_vec delta, crm_strike *strike);

// What a leg from where the body stands would hit. Moves nothing, except out of a solid.
CRM_INLINE void crm_trip_probe(crm_trip *trip, carom_vec delta, crm_strike *strike) {
    if (crm_leg_is_clear(trip, delta) && !trip->held) {
        strike->hit.hit = false;
        strike->origin = crm_add(trip->shape.origin, delta);
        trip->settled = true;
    } else {
        crm_trip_sweep(trip, delta, strike);
    }
}

// Goes to an origin that a probe gave, and notes the turn.
CRM_INLINE void crm_trip_go(crm_trip *trip, carom_vec origin) {
    carom_world *world = trip->world;
    duo_store(&trip->shape.origin, duo_from(origin)); // as one, since it is read so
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

// The slow half of the next call.
void crm_trip_cut(crm_trip *trip, carom_vec delta, const carom_move_def *def, crm_piece_fn piece,
                  void *context);

// Cuts a move into sub-steps and axes, as a checked `def` asks.
CRM_INLINE void crm_trip_in_pieces(crm_trip *trip, carom_vec delta, const carom_move_def *def,
                                   crm_piece_fn piece, void *context) {
    if (def->axis_separated || (def->sub_step > 0 && crm_length(delta) > def->sub_step)) {
        crm_trip_cut(trip, delta, def, piece, context);
    } else {
        piece(trip, delta, context);
    }
}

// Stands the body where the trip ended, unless it is a dry run. `request` is the move that was
// asked for. False, with the trip's status set and nothing changed, if the trip failed.
bool crm_trip_end(crm_trip *trip, carom_vec request, bool dry_run);

// Of a trip that ended well. It is built in one go: a copy would stall on fields just written.
CRM_INLINE carom_move crm_trip_result(const crm_trip *trip, bool on_floor, bool on_wall,
                                      bool on_ceiling) {
    const carom_world *world = trip->world;
    return (carom_move){.hits = world->move_hits.items,
                        .hit_count = world->move_hits.count,
                        .path = world->move_path.items,
                        .path_count = world->move_path.count,
                        .moved = crm_sub(trip->shape.origin, trip->start),
                        .stuck = trip->stuck,
                        .on_floor = on_floor,
                        .on_wall = on_wall,
                        .on_ceiling = on_ceiling};
}

#endif
