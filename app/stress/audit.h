// Judges a finished move by plain geometry, without the library's sweeps, overlaps or index.
#ifndef APP_AUDIT_H
#define APP_AUDIT_H

#include "obstacles.h"

#include <carom/character.h>

// Shapes this close touch, and ends this close agree.
#define AUDIT_TOUCHING (CAROM_SLOP * 2)

// What happened to the body.
typedef enum deed {
    DEED_MOVE,
    DEED_WALK, // a character's move
    DEED_DROP, // through a one-way
    DEED_RESHAPE,
    DEED_PUSHED, // `delta` is the platform's
    DEED_SENSED,
} deed;

// A move of a convex shape that began outside every solid, unless it had been crushed.
typedef struct move_record {
    deed deed;
    carom_shape start;
    carom_vec delta;       // what was asked for
    const carom_vec *path; // the displacement at each hit and other turn
    size_t path_count;
    const carom_hit *hits;
    size_t hit_count;
    carom_vec moved;    // the displacement at the end
    bool inside, stuck; // the move said that it began inside a solid, and that it stayed there

    // Of a character.
    carom_character_def character; // with every default filled in
    carom_move_def options;
    carom_vec crush; // the way that a platform last pressed it, if it may be in one; or zero
    bool resting;    // it had come to rest, and nothing has disturbed it
    bool on_floor;   // as the move said
} move_record;

typedef enum fault {
    NO_FAULT,
    FAULT_ENDED_INSIDE,
    FAULT_CROSSED,
    FAULT_CROSSED_ONE_WAY,
    FAULT_CLAIMED_INSIDE,
    FAULT_HIT_NOTHING,
    FAULT_WRONG_DISTANCE,
    FAULT_STUCK_WITH_ROOM,
    FAULT_CREPT,
    FAULT_FLOATED,
    FAULT_OFF_PIXEL,
    FAULT_REFUSED_WITH_ROOM,
    FAULT_CRUSHED_BY_NOTHING,
    FAULT_EVENT_UNPAIRED,
    FAULT_EVENT_WRONG,
    FAULT_COUNT,
} fault;

typedef struct verdict {
    fault fault;
    const obstacle *obstacle; // the one that was entered, or NULL
} verdict;

verdict audit_move(const obstacles *all, const move_record *move);

// The part of that which holds for every kind of move: it ends in no solid and crosses none.
verdict audit_path(const obstacles *all, const move_record *move);

// Where a move's leg of that number runs. They are numbered from 0 to `path_count`.
leg audit_leg(const move_record *move, size_t number);

// Which obstacles a search counts.
typedef enum counted {
    EVERY_OBSTACLE,
    SOLIDS,     // and not one-ways
    NEW_SOLIDS, // nor those that the mover is in where its corners stand
} counted;

// An obstacle that the mover gets deeper into than `depth` along a leg, or NULL. A negative depth
// finds those that come near.
const obstacle *audit_find(const obstacles *all, hull mover, leg way, double depth, counted which);

// Whether a convex shape overlaps no obstacle, one-way or solid.
bool audit_is_free(const obstacles *all, carom_shape shape);

// Completes "the body ...".
const char *fault_text(fault kind);

#endif
