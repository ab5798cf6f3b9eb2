// Seeded random characters, and the buttons that are pressed for them.
#ifndef APP_WANDER_CHARACTERS_H
#define APP_WANDER_CHARACTERS_H

#include "wander.h"

#include <carom/character.h>

typedef struct build {
    carom_shape standing, crouching;
    carom_anchor feet;
    carom_character_def def; // as it is passed to the library, with its defaults left out
    carom_move_def options;
    bool by_velocity; // it uses carom_character_move_and_slide, and not a displacement
} build;

// A box, rounded box, circle or capsule, about `size` tall at most, with random options. It stands
// anywhere in the area.
build wander_build(dice *random, double size, carom_bounds area);

// Where a character of that build puts a shape: on whole numbers, if it keeps to them.
carom_shape build_align(const build *body, carom_shape shape);

typedef struct buttons {
    carom_vec run;   // in body sizes a second: x is sideways, and y is only for top-down
    bool crouch;     // held
    bool jump, drop; // pressed in this frame
    int frames_left;
} buttons;

// Changes the buttons for the next frame. Start with zeroed ones.
void wander_buttons(dice *random, buttons *held);

#endif
