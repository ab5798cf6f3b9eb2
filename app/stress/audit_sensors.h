// Holds one body's sensor events against each other, and against plain geometry.
#ifndef APP_AUDIT_SENSORS_H
#define APP_AUDIT_SENSORS_H

#include "audit.h"

typedef struct visit {
    carom_body sensor;
    bool over; // it has left, since the last ledger_turn_page
} visit;

// The sensors that the events have put a body in. Start with a zeroed one.
typedef struct ledger {
    visit *visits;
    size_t count, capacity;
} ledger;

// Returns false for a second enter without an exit, or an exit without an enter.
bool ledger_note(ledger *book, carom_body sensor, bool entered);

// Judges the events of a move, once they are all noted, against a sensor that stood still.
verdict ledger_audit(const ledger *book, const move_record *move, carom_body sensor,
                     const obstacle *shape);

// Forgets the visits that are over, and returns how many go on.
size_t ledger_turn_page(ledger *book);
void ledger_release(ledger *book);

#endif
