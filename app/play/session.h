// One run of a demo, with its past: a snapshot every half second, and the input of every tick.
#ifndef APP_PLAY_SESSION_H
#define APP_PLAY_SESSION_H

#include "demo.h"

enum {
    TICKS_A_SNAPSHOT = TICKS_A_SECOND / 2,
    SNAPSHOTS = 21, // ten seconds back, at least
    REMEMBERED_TICKS = SNAPSHOTS * TICKS_A_SNAPSHOT,
};

typedef struct moment {
    game game;
    void *state;
    carom_snapshot *world;
} moment;

// What tells one course of events from another.
typedef struct fingerprint {
    uint64_t checksum;
    facts facts;
} fingerprint;

typedef enum replay_verdict {
    REPLAY_UNTRIED,
    REPLAY_MATCHED,
    REPLAY_DIFFERED,
} replay_verdict;

typedef struct session {
    const demo *demo;
    game game;
    moment moments[SNAPSHOTS];
    input inputs[REMEMBERED_TICKS];
    int oldest, newest;             // the ticks that it can go to
    fingerprint at_newest;          // taken on leaving it
    replay_verdict verdict;         // of the replay that has just ended
    double seconds[TICKS_A_SECOND]; // of collision, in the latest ticks
    double total_seconds;
    size_t timed_ticks;
} session;

// Every call that can fail returns NULL or false, with the reason in carom_last_error.
session *session_new(const demo *which, const void *setup);
void session_free(session *s);

// One tick with new input. After a rewind, the recorded future is forgotten.
bool session_play(session *s, input in);
bool session_play_itself(session *s);

// One tick of the recorded future. The last one gives the verdict.
bool session_replay(session *s);
bool session_has_future(const session *s);

// Goes back to a tick, or as near as is remembered.
bool session_rewind(session *s, int tick);

facts session_facts(const session *s);

// The mean over the last second.
double session_collision_seconds(const session *s);

#endif
