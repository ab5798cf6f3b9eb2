// Moving one body now: it goes as far as it can and slides along what it hits.
#ifndef CAROM_MOVE_H
#define CAROM_MOVE_H

#include <carom/collide.h>
#include <carom/world.h>

typedef struct carom_move_def {
    bool dry_run;        // report what would happen, and move nothing
    bool stop;           // end at the first hit instead of sliding
    bool axis_separated; // all of x, then all of y; for a character, sideways and then along up
    double sub_step;     // move in equal pieces no longer than this; default in one piece
    double seconds;      // the time that a character's move takes, which counts toward its air time
} carom_move_def;

// The most sub-steps that one move may ask for.
#define CAROM_MAX_SUB_STEPS 1048576

// The two lists last until the next move in this world.
typedef struct carom_move {
    // In order. A time is a fraction of the move; with axis_separated, of the move on that axis.
    const carom_hit *hits;
    size_t hit_count;
    // How far the body had gone at each hit or other turn, and at the end; straight in between.
    const carom_vec *path;
    size_t path_count;
    carom_vec moved; // how far the body went
    bool stuck;      // it began inside a solid and found no way out; it went no deeper
    bool on_floor, on_wall, on_ceiling; // of a character, where it ended
    carom_status status;
} carom_move;

// Never tunnels, ends flush, and never slides against `delta`. A body that starts inside solids
// first takes the shortest way out, up to twice its size, and reports them as `inside` hits.
//
//     carom_move move = carom_body_move(world, ball, (carom_vec){0, 1000});
CAROM_API carom_move carom_body_move(carom_world *world, carom_body body, carom_vec delta);
CAROM_API carom_move carom_body_move_with(carom_world *world, carom_body body, carom_vec delta,
                                          const carom_move_def *def);

#endif
