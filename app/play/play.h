// The two ways to play: in a window, or unseen.
#ifndef APP_PLAY_PLAY_H
#define APP_PLAY_PLAY_H

#include "stage.h"

// Starts SDL if there is a display. Then play_in_window must follow.
bool display_open(void);
exit_status play_in_window(stage *st);

// Lets the open stage play itself, or with `all` each demo from that one on. Prints what happened,
// and writes a picture of each into the folder.
exit_status play_headless(stage *st, bool all, const char *folder);

#endif
