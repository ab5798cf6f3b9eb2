// What a stress run keeps of its moves: a few bodies' trails, and the first faults in full.
#ifndef APP_JOURNAL_H
#define APP_JOURNAL_H

#include "audit.h"
#include "svg.h"

#include <stdio.h>

enum {
    JOURNAL_BODIES = 240,       // are drawn,
    JOURNAL_TRAILS = 24,        // and the first of those with their trails
    JOURNAL_TRAIL_POINTS = 120, // of a character, which takes many to draw one jump
    JOURNAL_SHORT_TRAIL = 7,    // of a plain body
    JOURNAL_FAULTS = 5,
};

typedef struct trail {
    carom_vec points[JOURNAL_TRAIL_POINTS]; // of the body's centre; the latest, oldest first
    size_t count;
} trail;

typedef struct fault_entry {
    size_t body;
    move_record move; // owns its path, and has no hits
    fault fault;
    carom_vec obstacle[CAROM_MAX_VERTICES];
    size_t obstacle_corners; // zero if there is none
    double obstacle_radius;
} fault_entry;

// Start with a zeroed one.
typedef struct journal {
    carom_shape bodies[JOURNAL_BODIES]; // where their latest moves ended
    trail trails[JOURNAL_TRAILS];
    fault_entry faults[JOURNAL_FAULTS];
    size_t fault_count;
    bool of_characters;
} journal;

// Fits trial_def's `watch`, with the journal as `user`.
void journal_watch(size_t body, const move_record *move, verdict result, void *user);

// With every digit, so that a fault can be made into a test.
void journal_print_faults(const journal *book, FILE *file);

bool journal_draw(const journal *book, svg *picture);
void journal_release(journal *book);

#endif
