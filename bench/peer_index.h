// The peers' spatial indexes over an array of boxes, each set up as its documentation advises.
//
// Their callbacks apply Carom's rules, so that the answers can be compared: touching is not
// overlapping, and a ray that starts inside a box hits it at time 0.
#ifndef BENCH_PEER_INDEX_H
#define BENCH_PEER_INDEX_H

#include <carom/base.h>

// The boxes and their velocities, in units a frame. An index reads them through these pointers.
typedef struct peer_boxes {
    const carom_bounds *bounds;
    const carom_vec *velocities; // NULL for boxes that stay still
    size_t count;
    double usual_size;
} peer_boxes;

typedef struct peer_index {
    const char *name;
    void *(*create)(const peer_boxes *boxes);
    void (*destroy)(void *index);
    size_t (*move_and_pair)(void *index); // takes in the new bounds, and counts the overlaps
    size_t (*count_in)(void *index, carom_bounds region);
    double (*first_hit)(void *index, carom_vec start, carom_vec end); // the time, or 1 for a miss
} peer_index;

// Those that were found, and then one with no name.
extern const peer_index peer_indexes[];

#endif
