// Time and who is playing: pause, single steps, slow motion, rewind, replay and the pilot. Knows no
// window, so the tests can drive it.
#ifndef APP_PLAY_CONTROLS_H
#define APP_PLAY_CONTROLS_H

#include "screen.h"
#include "stage.h"

typedef enum order {
    ORDER_NONE,
    ORDER_PAUSE,
    ORDER_STEP,
    ORDER_SLOW,
    ORDER_OVERLAY,
    ORDER_REPLAY,
    ORDER_RESTART,
    ORDER_PLAY_ITSELF,
    ORDER_NEXT,
    ORDER_PREVIOUS,
} order;

typedef struct controls {
    stage *stage;
    // The window keeps these three up to date.
    unsigned held;
    carom_vec mouse; // in pixels of the stage
    bool rewinding;

    unsigned pressed; // since the last tick
    carom_clock clock;
    bool paused, slow, piloted;
    overlay_level overlay;
    double since_look; // at the level's file, in seconds
    char notice[512];
    double notice_seconds; // left
    bool notice_is_error;
} controls;

controls controls_start(stage *st);
void controls_obey(controls *c, order what);

// One of the demo's own keys went down. That takes over from the pilot or a replay.
void controls_press(controls *c, unsigned key);

// Lets some real time pass.
void controls_advance(controls *c, double seconds);

screen_def controls_screen(const controls *c);

#endif
