// What a stress run keeps of its moves: a few bodies' trails, and the first faults in full.
#ifndef APP_JOURNAL_H
#define APP_JOURNAL_H

#include "audit.h"
#include "svg.h"

#include <stdio.h>

enum {
    JOURNAL_BODIES = 240, // are drawn,
    JOURNAL_TRAILS = 24,  // and the first of those with their trails
    JOURNAL_TRAIL_POINTS = 7,
    JOURNAL_FAULTS = 5,
};

typedef struct trail {
    carom_vec points[JOURNAL_TRAIL_POINTS]; // of the body's centre; the latest, oldest first
    size_t count;
} trail;

typedef struct fault_entry {
    size_t body;
    move_record move; // owns its path
    verdict result;   // lasts as long as the obstacles do
} fault_entry;

// Start with a zeroed one.
typedef struct journal {
    carom_shape bodies[JOURNAL_BODIES]; // where their latest moves ended
    trail trails[JOURNAL_TRAILS];
    fault_entry faults[JOURNAL_FAULTS];
    size_t fault_count;
} journal;

// Fits trial_def's `watch`, with the journal as `user`.
void journal_watch(size_t body, const move_record *move, verdict result, void *user);

// With every digit, so that a fault can be made into a test.
void journal_print_faults(const journal *book, FILE *file);

bool journal_draw(const journal *book, svg *picture);
void journal_release(journal *book);

#endif
