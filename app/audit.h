// Judges a finished move by plain geometry, without the library's sweeps, overlaps or index.
#ifndef APP_AUDIT_H
#define APP_AUDIT_H

#include "obstacles.h"

// A move of a convex shape that began outside every solid.
typedef struct move_record {
    carom_shape start;
    carom_vec delta;       // what was asked for
    const carom_vec *path; // the displacement at each hit
    size_t hit_count;
    carom_vec moved; // the displacement at the end
    bool inside;     // the move said that it began inside a solid
} move_record;

typedef enum fault {
    NO_FAULT,
    FAULT_ENDED_INSIDE,
    FAULT_CROSSED,
    FAULT_CROSSED_ONE_WAY,
    FAULT_CLAIMED_INSIDE,
    FAULT_HIT_NOTHING,
    FAULT_WRONG_DISTANCE,
} fault;

typedef struct verdict {
    fault fault;
    const obstacle *obstacle; // the one that was entered, or NULL
} verdict;

verdict audit_move(const obstacles *all, const move_record *move);

// Whether a convex shape overlaps no obstacle, one-way or solid.
bool audit_is_free(const obstacles *all, carom_shape shape);

// Completes "the body ...".
const char *fault_text(fault kind);

#endif
