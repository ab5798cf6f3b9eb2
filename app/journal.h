// What a stress run keeps of its moves: a few bodies' trails, and the first faults in full.
#ifndef APP_JOURNAL_H
#define APP_JOURNAL_H

#include "audit.h"

#include <carom/draw.h>

#include <stdio.h>

enum {
    JOURNAL_TRAILS = 24,
    JOURNAL_TRAIL_POINTS = 16,
    JOURNAL_FAULTS = 5,
};

typedef struct trail {
    carom_vec points[JOURNAL_TRAIL_POINTS]; // of the body's centre; the latest, oldest first
    size_t count;
    carom_shape end;
} trail;

typedef struct fault_entry {
    size_t body;
    move_record move; // owns its path
    verdict result;   // lasts as long as the obstacles do
} fault_entry;

// Start with a zeroed one.
typedef struct journal {
    trail trails[JOURNAL_TRAILS];
    fault_entry faults[JOURNAL_FAULTS];
    size_t fault_count;
} journal;

// Fits trial_def's `watch`, with the journal as `user`.
void journal_watch(size_t body, const move_record *move, verdict result, void *user);

// With every digit, so that a fault can be made into a test.
void journal_print_faults(const journal *book, FILE *file);

bool journal_draw(const journal *book, const carom_canvas *canvas);
void journal_release(journal *book);

#endif
