// The state of a world, and what queries and motion ask of it.
#ifndef CRM_WORLD_WORLD_H
#define CRM_WORLD_WORLD_H

#include "base/memory.h"
#include "index/broad.h"
#include "shape/pair.h"
#include "world/actor.h"
#include "world/identity.h"
#include "world/paced.h"
#include "world/projectile.h"
#include "world/push_scratch.h"
#include "world/sensor_state.h"
#include "world/trail.h"

#include <carom/query.h>

enum {
    CRM_BODY_ALIVE = 1 << 0,
    CRM_BODY_SENSOR = 1 << 1,
    CRM_BODY_FIXED = 1 << 2,
    CRM_BODY_PUSHABLE = 1 << 3,
    CRM_BODY_CHARACTER = 1 << 4,
    CRM_BODY_ON_PIXELS = 1 << 5, // a character that stands on whole numbers
    CRM_BODY_ASLEEP = 1 << 8,    // it has a projectile, which is at rest
    CRM_BODY_BEARS = 1 << 9,     // a sleeper may be resting on it
    CRM_BODY_BOUNCES = 1 << 10,
    CRM_BODY_TRAILED = 1 << 14,
    // Its shape has no data, is not turned, and is no larger than CRM_SIMPLE_RANGE.
    CRM_BODY_SIMPLE = 1 << 15,
};

// A simple body stays in range with any anchor at coordinates up to twice this.
#define CRM_SIMPLE_RANGE (CAROM_MAX_NUMBER / 4)

// Plain data that points at nothing in the world, so a snapshot is a copy. A handle is the
// generation in the high half and the slot in the low half.
typedef struct crm_body {
    carom_shape shape;
    uint32_t generation; // never 0
    uint32_t flags;
    uint32_t layer, hits;
    union {
        carom_body ignore;
        uint32_t next_free; // in a free slot: the one to use after it
    };
    carom_vec one_way; // unit, or zero
    void *user;
    uint32_t actor;      // its place in the world's actors, plus one; 0 for none
    uint32_t projectile; // likewise, among the bodies that step moves
    uint32_t stay;       // likewise, its newest stay in or as a sensor
    uint32_t paced;      // likewise, among the bodies in absolute motion
} crm_body;

// All of a world's state is in these two tables, which make its fields. Snapshots copy whatever
// they name, and the checksum does not compile until it can digest it. All of it is plain data.
// No list ever gives memory back, which is why a restore needs none.
#define CRM_STATE_LISTS(X)                                                                         \
    X(crm_body, bodies) /* by slot */                                                              \
    X(crm_actor, actors)                                                                           \
    X(crm_projectile, projectiles)                                                                 \
    X(crm_disturbance, disturbances)                                                               \
    X(crm_paced, paced)                                                                            \
    X(crm_kept_trail, trails)                                                                      \
    X(crm_stay, stays)                                                                             \
    X(crm_notice, notices) /* unread; there is always room for the exit of every stay */

#define CRM_STATE_VALUES(X)                                                                        \
    X(size_t, body_count) /* of those alive */                                                     \
    X(size_t, free_count) /* of the slots that wait to be used again, last freed first */          \
    X(uint32_t, first_free)                                                                        \
    X(size_t, sensor_count)                                                                        \
    X(crm_wakefulness, wakefulness)                                                                \
    X(uint64_t, step_count)                                                                        \
    X(uint64_t, stays_begun)                                                                       \
    X(uint64_t, stays_read)   /* how many had begun when events were last read */                  \
    X(uint64_t, unread_pairs) /* enters that wait with their exits */                              \
    X(uint64_t, dropped_pairs)

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations
#define CRM_LIST_FIELD(type, name) CRM_LIST(type) name;
#define CRM_VALUE_FIELD(type, name) type name;
// NOLINTEND(bugprone-macro-parentheses)

struct carom_world {
    CRM_STATE_LISTS(CRM_LIST_FIELD)
    CRM_STATE_VALUES(CRM_VALUE_FIELD)

    // Nothing from here on is state: no later result may depend on it.
    carom_allocator allocator;
    crm_identity *identity;
    crm_broad *broad;                // derived from the bodies
    CRM_LIST(uint32_t) trail_places; // by slot, for the bodies that keep one
    crm_sensor_scratch sensing;
    crm_pace_scratch pacing;
    struct crm_stepper *stepper; // scratch, made by the first step
    void (*free_stepper)(struct crm_stepper *stepper);
    CRM_LIST(carom_hit) move_hits;
    CRM_LIST(carom_vec) move_path;
    crm_push_scratch pushing;
    CRM_LIST(carom_pair) pairs;
};

CRM_INLINE carom_body crm_handle_of(uint32_t generation, uint32_t slot) {
    return (carom_body)generation << 32 | slot;
}

CRM_INLINE carom_body crm_world_handle(const carom_world *world, uint32_t slot) {
    return crm_handle_of(world->bodies.items[slot].generation, slot);
}

// The index keeps a stamp for each slot, so that searches need not load the body. It is the
// generation of a solid that ignores nothing and is a simple, plain box, and so fills its rect; for
// any other it is 0.
CRM_INLINE uint32_t crm_stamp_of(const crm_body *body) {
    const carom_shape *shape = &body->shape;
    bool fills = (body->flags & CRM_BODY_SIMPLE) && shape->kind == CAROM_BOX &&
                 crm_is_plain(shape) && shape->radius == 0 && !crm_is_empty_box(shape);
    return fills && !body->ignore && !(body->flags & CRM_BODY_SENSOR) ? body->generation : 0;
}

// Whether a handle is that of a body with a stamp, which proves that it exists. Taking one from
// each side wraps a missing stamp to 2^32 - 1 and generation 0 to 2^64 - 1, so the two do not
// match.
CRM_INLINE bool crm_is_stamped(const carom_world *world, carom_body body) {
    uint32_t slot = crm_body_slot(body);
    return slot < world->bodies.count && world->broad->stamps[slot] - 1U == (body >> 32) - 1;
}

CRM_INLINE bool crm_world_has(const carom_world *world, carom_body body) {
    uint32_t slot = crm_body_slot(body);
    return slot < world->bodies.count && world->bodies.items[slot].generation == body >> 32 &&
           (world->bodies.items[slot].flags & CRM_BODY_ALIVE);
}

// Starts loading what a search reads of a body.
CRM_INLINE void crm_prefetch_body(const crm_body *body) {
    CRM_PREFETCH(&body->shape);
    CRM_PREFETCH(&body->shape.kind);
    CRM_PREFETCH(&body->ignore);
}

// A smaller world gains nothing by fetching bodies ahead.
#define CRM_CACHED_BODIES 16384

// For a loop over handles that have been checked, now at `i`.
CRM_INLINE void crm_prefetch_ahead(const crm_body *slots, const carom_body *bodies, size_t i,
                                   size_t count) {
    const size_t lead = 48;
    if (i + lead < count) {
        const crm_body *body = &slots[crm_body_slot(bodies[i + lead])];
        CRM_PREFETCH(&body->shape);
        CRM_PREFETCH(&body->flags);
    }
}

// Records why a handle is no body of this world.
void crm_refuse_body(const carom_world *world, carom_body body);

// The body behind a handle, or NULL with the error recorded. `world` may be NULL.
CRM_INLINE crm_body *crm_world_body(const carom_world *world, carom_body body) {
    if (CRM_UNLIKELY(!world || !crm_world_has(world, body))) {
        crm_refuse_body(world, body);
        return NULL;
    }
    return &world->bodies.items[crm_body_slot(body)];
}

// What every bulk call starts with.
CRM_INLINE bool crm_check_handles(const carom_world *world, const carom_body *bodies,
                                  size_t count) {
    return crm_check_pointer("world", world) && crm_check_array("bodies", bodies, count);
}

// Checks the world, the array, and that every body in it exists.
bool crm_check_bodies(const carom_world *world, const carom_body *bodies, size_t count);

// Every change to a body is one of the calls from here to crm_world_place. Their callers have
// checked the arguments and made room, so none of them fails. They also tell the sensors:
// see sensing.h.

// Makes room for this many more bodies. False if memory ran out, or past CAROM_MAX_BODIES.
bool crm_world_reserve(carom_world *world, size_t extra);
carom_body crm_world_insert(carom_world *world, const carom_shape *shape,
                            const carom_body_def *def);
void crm_world_erase(carom_world *world, uint32_t slot);
void crm_world_configure(carom_world *world, uint32_t slot, const carom_body_def *def);

// Gives a body a shape, whose reference it takes over, and returns the old one for the caller to
// release. After an edit of its data, give a body the edited shape.
carom_shape crm_world_reshape(carom_world *world, uint32_t slot, const carom_shape *shape);

// Tells the index where a body now is.
void crm_world_index_body(carom_world *world, uint32_t slot);

// The same, after a change to its shape, to its options or to whether it is awake.
void crm_world_file_body(carom_world *world, uint32_t slot);

CRM_INLINE bool crm_is_bare_point(const crm_body *body) {
    return body->shape.kind == CAROM_POINT && body->shape.radius == 0 &&
           crm_is_zero(body->shape.extent);
}

// The group of the index that a body belongs in.
CRM_INLINE crm_broad_role crm_role_of_body(const crm_body *body) {
    bool awake = body->projectile && !(body->flags & CRM_BODY_ASLEEP);
    unsigned sides = (body->flags & CRM_BODY_SENSOR ? CRM_SIDE_SENSOR : CRM_SIDE_SOLID) |
                     (awake ? 0U : CRM_SIDE_STILL) |
                     (crm_is_bare_point(body) ? CRM_SIDE_POINTS_ONLY : 0U);
    return (crm_broad_role){body->layer, body->hits, (body->flags & CRM_BODY_FIXED) != 0,
                            (uint8_t)sides};
}

// As crm_local_bounds, for a simple body. Only a segment's or capsule's extent can be negative.
CRM_INLINE carom_bounds crm_simple_bounds(const crm_body *body) {
    carom_bounds core = {{0, 0}, body->shape.extent};
    if (body->shape.kind > CAROM_BOX) {
        core = (carom_bounds){crm_vec_min(core.min, core.max), crm_vec_max(core.min, core.max)};
    }
    return crm_bounds_grown(core, body->shape.radius);
}

// As crm_world_place. `local` is the body's extent from its origin, or NULL if that is not at hand.
CRM_INLINE void crm_world_place_bounds(carom_world *world, uint32_t slot, carom_vec origin,
                                       const carom_bounds *local) {
    crm_body *body = &world->bodies.items[slot];
    if (CRM_UNLIKELY(body->flags & (CRM_BODY_ASLEEP | CRM_BODY_BEARS | CRM_BODY_TRAILED))) {
        if (body->flags & (CRM_BODY_ASLEEP | CRM_BODY_BEARS)) {
            crm_disturb(world, slot);
        }
        crm_trail_point(world, slot, origin);
    }
    body->shape.origin = origin;
    if (local) {
        crm_broad_move(world->broad, slot, crm_bounds_moved(*local, origin));
    } else {
        crm_world_index_body(world, slot);
    }
}

// Stands a body's origin at a new place, which the caller has checked.
CRM_INLINE void crm_world_place(carom_world *world, uint32_t slot, carom_vec origin) {
    const crm_body *body = &world->bodies.items[slot];
    if (CRM_UNLIKELY(!(body->flags & CRM_BODY_SIMPLE))) {
        crm_world_place_bounds(world, slot, origin, NULL);
    } else {
        carom_bounds local = crm_simple_bounds(body);
        crm_world_place_bounds(world, slot, origin, &local);
    }
}

// The same in a way that can be taken back: it wakes nothing and leaves no trail.
CRM_INLINE void crm_try_place(carom_world *world, uint32_t slot, carom_vec origin) {
    world->bodies.items[slot].shape.origin = origin;
    crm_world_index_body(world, slot);
}

// NULL for a body that has none.
CRM_INLINE crm_actor *crm_actor_of(const carom_world *world, uint32_t slot) {
    uint32_t place = world->bodies.items[slot].actor;
    return place ? &world->actors.items[place - 1] : NULL;
}

// Call it once a body has appeared somewhere without sweeping there, perhaps on top of a sleeper.
CRM_INLINE void crm_note_arrival(carom_world *world, uint32_t slot) {
    const crm_body *body = &world->bodies.items[slot];
    if (CRM_UNLIKELY(world->projectiles.count > world->wakefulness.awake) && !body->projectile &&
        !(body->flags & CRM_BODY_SENSOR)) {
        crm_note_disturbance(world, crm_shape_extent(&body->shape));
    }
}

// NULL for a body that has none.
CRM_INLINE crm_projectile *crm_projectile_of(const carom_world *world, uint32_t slot) {
    uint32_t place = world->bodies.items[slot].projectile;
    return place ? &world->projectiles.items[place - 1] : NULL;
}

// False for a body that has no projectile.
CRM_INLINE bool crm_is_awake(const carom_world *world, uint32_t slot) {
    return world->bodies.items[slot].projectile - 1 < world->wakefulness.awake;
}

bool crm_reserve_actors(carom_world *world, size_t extra);
// The body's actor, made if it has none. The caller has reserved room.
crm_actor *crm_make_actor(carom_world *world, uint32_t slot);
void crm_drop_actor(carom_world *world, uint32_t slot);

#endif
