// Questions about a world. The answers are always current and equal what brute force would give.
//
// A query that takes a buffer fills it with the first results and returns the full count. Bodies
// come once each, in the order of carom_world_bodies, which also breaks ties.
#ifndef CAROM_QUERY_H
#define CAROM_QUERY_H

#include <carom/collide.h>
#include <carom/world.h>

typedef enum carom_sensor_choice {
    CAROM_SENSORS_DEFAULT, // rays and sweeps skip sensors; other queries find them
    CAROM_SENSORS_INCLUDE,
    CAROM_SENSORS_SKIP,
} carom_sensor_choice;

typedef struct carom_filter {
    carom_optional_bits layer; // find only bodies on these layers; default all
    carom_body ignore;
    carom_sensor_choice sensors;
} carom_filter;

CAROM_API size_t carom_world_overlapping(carom_world *world, carom_shape shape,
                                         const carom_filter *filter, carom_body *bodies,
                                         size_t capacity);

// The bodies that hold a point, boundary included.
CAROM_API size_t carom_world_at(carom_world *world, carom_vec point, const carom_filter *filter,
                                carom_body *bodies, size_t capacity);

// The first hit. One-way shapes stop rays and sweeps as they stop movers.
//
//     carom_hit shot = carom_world_raycast(world, gun, aim, &(carom_filter){.ignore = hero});
CAROM_API carom_hit carom_world_raycast(carom_world *world, carom_vec start, carom_vec end,
                                        const carom_filter *filter);
CAROM_API carom_hit carom_world_sweep(carom_world *world, carom_shape shape, carom_vec delta,
                                      const carom_filter *filter);

// Whether anything is in the way: the quickest test of a line of sight.
CAROM_API bool carom_world_raycast_any(carom_world *world, carom_vec start, carom_vec end,
                                       const carom_filter *filter);

// The first hit on each body along the way, in time order.
CAROM_API size_t carom_world_raycast_all(carom_world *world, carom_vec start, carom_vec end,
                                         const carom_filter *filter, carom_hit *hits,
                                         size_t capacity);
CAROM_API size_t carom_world_sweep_all(carom_world *world, carom_shape shape, carom_vec delta,
                                       const carom_filter *filter, carom_hit *hits,
                                       size_t capacity);

typedef struct carom_nearest {
    carom_body body; // zero when the filter leaves none
    double distance; // 0 from inside
    carom_vec point; // the body's nearest point
    carom_status status;
} carom_nearest;

CAROM_API carom_nearest carom_world_nearest(carom_world *world, carom_vec point,
                                            const carom_filter *filter);

typedef struct carom_pair {
    carom_body a, b;
} carom_pair;

typedef struct carom_pairs {
    const carom_pair *items; // lasts until the next carom_world_pairs
    size_t count;
    carom_status status;
} carom_pairs;

// Every two bodies that meet and overlap, once; sensors count. In each pair `a` comes before `b` in
// the order of carom_world_bodies, and the pairs are in that order too: by `a`, then by `b`.
CAROM_API carom_pairs carom_world_pairs(carom_world *world);

// Queries bring the index up to date as they need it. After this call they change nothing, and all
// but carom_world_pairs can run on many threads at once until the world next changes.
CAROM_API bool carom_world_prepare(carom_world *world);

#endif
