// What level_demo needs to start.
#ifndef APP_PLAY_LEVEL_PLAYER_H
#define APP_PLAY_LEVEL_PLAYER_H

#include "demo.h"

#include <carom/level.h>

typedef struct entrance {
    bool top_down;
    bool placed; // start at `feet` if there is room, and not at the level's own spawn point
    carom_vec feet;
} entrance;

typedef struct level_setup {
    carom_level *level; // must outlast the session
    entrance entrance;
} level_setup;

// How to enter again just where the character is.
entrance level_player_whereabouts(const game *g);

#endif
