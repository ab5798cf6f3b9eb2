// What is being played: a demo, or a level that is read again whenever its file is saved.
#ifndef APP_PLAY_STAGE_H
#define APP_PLAY_STAGE_H

#include "choice.h"
#include "session.h"

#include <sys/stat.h>

typedef struct stage {
    session *session;
    // The rest is for a level.
    const char *path;
    const level_choice *choice;
    bool top_down;
    carom_level *level;
    struct stat loaded, seen; // the file, at the last try and at the last look
} stage;

// Starts a demo, or with &level_demo reads the level and starts that. On failure all stays as it
// was, and the reason is in carom_last_error.
bool stage_open(stage *st, const demo *which);

// The same for the level, and its character stays where it stood if there is still room.
bool stage_reload(stage *st);

// Whether the level's file has changed since the last try, and has been still since the last call:
// an editor takes a moment to write it.
bool stage_was_saved(stage *st);

// The level file's own name, or the demo's.
const char *stage_title(const stage *st);

void stage_close(stage *st);

#endif
