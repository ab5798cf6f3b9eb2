// One character in a trial: what it does in a frame, and the audit of each deed.
#ifndef APP_TRIAL_PLAYER_H
#define APP_TRIAL_PLAYER_H

#include "audit_sensors.h"
#include "trial_props.h"
#include "wander_characters.h"

#define TRIAL_FRAME (1.0 / 60) // seconds

typedef struct player {
    size_t number; // among the ground's bodies
    build build;
    buttons held;
    carom_shape shape; // where it is now
    carom_vec velocity, crush;
    bool crouching, on_floor;
    bool still;  // its last move asked for nothing, and nothing has happened to it since
    bool faulty; // so it starts again, and each fault is counted once
    ledger sensors;
} player;

// Adds it as a new random character, at a free spot.
bool player_start(ground *field, player *one);

// In each frame, in this order. Taking input begins the record of the move that it asks for.
void player_note_push(ground *field, player *one, size_t platform, carom_vec delta,
                      carom_push push);
void player_take_input(ground *field, player *one);
carom_move player_move(const ground *field, player *one);
void player_audit(ground *field, player *one, const prop props[PROP_COUNT]);

// Counts the fault of an enter without its exit, or the reverse.
void player_note_unpaired(ground *field, player *one);

#endif
