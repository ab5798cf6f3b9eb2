#include "audit_sensors.h"

#include "program.h"

#include <stdlib.h>

static visit *visit_to(const ledger *book, carom_body sensor) {
    for (size_t i = 0; i < book->count; i++) {
        if (book->visits[i].sensor == sensor) {
            return &book->visits[i];
        }
    }
    return NULL;
}

bool ledger_note(ledger *book, carom_body sensor, bool entered) {
    visit *known = visit_to(book, sensor);
    bool was_in = known && !known->over;
    if (!known) {
        book->visits =
            reserve(book->visits, &book->capacity, book->count + 1, sizeof *book->visits);
        known = &book->visits[book->count++];
    }
    *known = (visit){sensor, !entered};
    return entered != was_in;
}

static bool enters(hull mover, leg way, const obstacle *sensor, double depth) {
    return bounds_meet(leg_bounds(hull_bounds(mover), way), sensor->bounds) &&
           deeper_than(mover, way, sensor, depth);
}

verdict ledger_audit(const ledger *book, const move_record *move, carom_body sensor,
                     const obstacle *shape) {
    carom_vec corners[CAROM_MAX_VERTICES];
    hull mover = hull_of(move->start, corners);
    const visit *known = visit_to(book, sensor);
    // Between the two depths, rounding may fairly go either way.
    bool said_in = known && !known->over;
    bool right = said_in == enters(mover, standing_at(move->moved), shape,
                                   said_in ? CAROM_SLOP / 4 : 2 * CAROM_SLOP);
    for (size_t i = 0; i <= move->path_count && right && !known; i++) {
        right = !enters(mover, audit_leg(move, i), shape, 2 * CAROM_SLOP);
    }
    return right ? (verdict){NO_FAULT, NULL} : (verdict){FAULT_EVENT_WRONG, shape};
}

size_t ledger_turn_page(ledger *book) {
    size_t kept = 0;
    for (size_t i = 0; i < book->count; i++) {
        if (!book->visits[i].over) {
            book->visits[kept++] = book->visits[i];
        }
    }
    book->count = kept;
    return kept;
}

void ledger_release(ledger *book) {
    free(book->visits);
}
