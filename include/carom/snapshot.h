// Rollback and replay: save a world in memory, go back to it, and compare it across machines.
//
//     carom_snapshot *saved = carom_world_snapshot(world);
//     play(world, guessed_inputs);
//     carom_world_restore(world, saved);
//     play(world, true_inputs);
//     carom_snapshot_free(saved);
#ifndef CAROM_SNAPSHOT_H
#define CAROM_SNAPSHOT_H

#include <carom/world.h>

// All of a world's state at one moment. It shares polygons, masks and tiles with the world, and
// copies none. User pointers are saved, but not what they point at. It is not a file format.
typedef struct carom_snapshot carom_snapshot;

// Returns NULL on failure. It uses the world's allocator, which must last until it is freed.
CAROM_API carom_snapshot *carom_world_snapshot(const carom_world *world);

// Overwrites an earlier snapshot of this world, and allocates only if the world has outgrown it:
// keep a ring of them, one for each frame. On failure it still holds the earlier state.
CAROM_API bool carom_world_snapshot_into(const carom_world *world, carom_snapshot *snapshot);

// Puts the world back, so that the same calls give the same bits again, handles included. So forget
// the handles of bodies added since: later bodies will get them. It raises no sensor events, and
// those that were unread then are unread again. The snapshot is unchanged, and may be older or
// newer than the world's state. It allocates nothing, and fails only for NULL or another world's
// snapshot.
CAROM_API bool carom_world_restore(carom_world *world, const carom_snapshot *snapshot);

// Before or after its world is freed.
CAROM_API void carom_snapshot_free(carom_snapshot *snapshot);

// A digest of all that a snapshot holds but the user pointers. The same calls give the same one on
// every machine, with one version of Carom. It is 0 only on failure.
CAROM_API uint64_t carom_world_checksum(const carom_world *world);

#endif
