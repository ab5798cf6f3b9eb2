// The player's character, as several demos have it: running and jumping, or seen from above.
#ifndef APP_PLAY_HERO_H
#define APP_PLAY_HERO_H

#include "demo.h"

typedef struct hero {
    carom_body body;
    double scale; // of its speeds; 1 suits tiles of 16 pixels
    double facing;
    int jump_wish; // ticks for which an early press of jump still counts
    int jumps;
} hero;

hero hero_add(game *g, carom_shape shape, const carom_character_def *def, double scale);

// One tick of left, right and jump; with down, jump drops through a one-way. `how` may be NULL.
void hero_run(game *g, hero *h, input in, const carom_move_def *how);

// One tick of walking in eight directions.
void hero_roam(game *g, hero *h, input in);

carom_vec hero_feet(const game *g, const hero *h);

// Puts it down somewhere else, at rest.
void hero_place(game *g, const hero *h, carom_vec feet);

void hero_paint(const game *g, const hero *h, painter *p);

#endif
