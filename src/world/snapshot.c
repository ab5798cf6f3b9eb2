// Saving a world's state and putting it back. It is all plain data, so both are a copy, but for
// the references to shapes' data and the index that is derived from the bodies.
#include "world/world.h"

#include <carom/snapshot.h>

struct carom_snapshot {
    CRM_STATE_LISTS(CRM_LIST_FIELD)
    CRM_STATE_VALUES(CRM_VALUE_FIELD)
    crm_identity *identity;
};

static void copy_state_items(void *to, const void *from, size_t size) {
    if (size) {
        memcpy(to, from, size);
    }
}

// Both copy from `from` to `to`: one is a world, and the other a snapshot.
#define COPY_STATE_VALUE(type, name) to->name = from->name;
#define COPY_STATE_LIST(type, name)                                                                \
    copy_state_items(to->name.items, from->name.items, from->name.count * sizeof(type));           \
    to->name.count = from->name.count;

CRM_INLINE carom_data *data_of_body(const crm_body *body) {
    return crm_has_data(&body->shape) ? body->shape.data : NULL;
}

// Swaps the reference that one body holds for that of the body which is to overwrite it.
CRM_INLINE void trade_body_data(const crm_body *old, const crm_body *fresh) {
    if (CRM_UNLIKELY(data_of_body(old) != data_of_body(fresh))) {
        carom_shape_retain(fresh->shape);
        carom_shape_release(old->shape);
    }
}

// What a slot holds before it is first used.
static const crm_body unused_slot = {0};

// The same for two whole lists.
static void trade_bodies_data(const crm_body *old, size_t old_count, const crm_body *fresh,
                              size_t fresh_count) {
    for (size_t slot = 0; slot < old_count || slot < fresh_count; slot++) {
        trade_body_data(slot < old_count ? &old[slot] : &unused_slot,
                        slot < fresh_count ? &fresh[slot] : &unused_slot);
    }
}

static bool check_snapshot(const carom_world *world, const carom_snapshot *snapshot) {
    return crm_check_pointer("world", world) && crm_check_pointer("snapshot", snapshot) &&
           (snapshot->identity == world->identity ||
            carom_set_error(CAROM_ERROR_ARGUMENT, "snapshot was taken of another world"));
}

static bool save_state(carom_snapshot *to, const carom_world *from) {
#define RESERVE_STATE_LIST(type, name) &&CRM_RESERVE(&from->allocator, to->name, from->name.count)
    if (!(true CRM_STATE_LISTS(RESERVE_STATE_LIST))) {
        return false;
    }
    trade_bodies_data(to->bodies.items, to->bodies.count, from->bodies.items, from->bodies.count);
    CRM_STATE_LISTS(COPY_STATE_LIST)
    CRM_STATE_VALUES(COPY_STATE_VALUE)
    return true;
}

carom_snapshot *carom_world_snapshot(const carom_world *world) {
    carom_snapshot *snapshot = crm_check_pointer("world", world)
                                   ? crm_allocate(&world->allocator, 1, sizeof *snapshot)
                                   : NULL;
    if (!snapshot) {
        return NULL;
    }
    *snapshot = (carom_snapshot){.identity = crm_identity_retain(world->identity)};
    if (!save_state(snapshot, world)) {
        carom_snapshot_free(snapshot);
        return NULL;
    }
    return snapshot;
}

bool carom_world_snapshot_into(const carom_world *world, carom_snapshot *snapshot) {
    return check_snapshot(world, snapshot) && save_state(snapshot, world);
}

void carom_snapshot_free(carom_snapshot *snapshot) {
    if (!snapshot) {
        return;
    }
    crm_identity *identity = snapshot->identity;
    trade_bodies_data(snapshot->bodies.items, snapshot->bodies.count, NULL, 0);
#define FREE_SAVED_LIST(type, name) CRM_LIST_FREE(&identity->allocator, snapshot->name);
    CRM_STATE_LISTS(FREE_SAVED_LIST)
    crm_free(&identity->allocator, snapshot, 1, sizeof *snapshot);
    crm_identity_release(identity);
}

// Whether the index keeps two bodies in one group. Sleep is among the flags.
CRM_INLINE bool have_same_role(const crm_body *a, const crm_body *b) {
    return a->flags == b->flags && a->layer == b->layer && a->hits == b->hits &&
           !a->projectile == !b->projectile && crm_is_bare_point(a) == crm_is_bare_point(b);
}

CRM_INLINE bool are_same_vecs(carom_vec a, carom_vec b) {
    return a.x == b.x && a.y == b.y;
}

// Data that a snapshot holds is shared, so it has not been edited.
CRM_INLINE bool are_same_shapes(const carom_shape *a, const carom_shape *b) {
    return are_same_vecs(a->origin, b->origin) && a->kind == b->kind && a->radius == b->radius &&
           are_same_vecs(a->turn, b->turn) &&
           (crm_has_data(a) ? a->data == b->data : are_same_vecs(a->extent, b->extent));
}

// Tells the index about the bodies that are about to change, and about no others.
static void refile_changed_bodies(carom_world *world, const carom_snapshot *snapshot) {
    size_t old_count = world->bodies.count;
    size_t count = snapshot->bodies.count;
    for (uint32_t slot = 0; slot < old_count || slot < count; slot++) {
        const crm_body *old = slot < old_count ? &world->bodies.items[slot] : &unused_slot;
        const crm_body *saved = slot < count ? &snapshot->bodies.items[slot] : &unused_slot;
        if (!(saved->flags & CRM_BODY_ALIVE)) {
            crm_broad_remove(world->broad, slot);
        } else if (!have_same_role(old, saved)) {
            crm_broad_put(world->broad, slot, crm_shape_extent(&saved->shape),
                          crm_role_of_body(saved));
        } else if (!are_same_shapes(&old->shape, &saved->shape)) {
            crm_broad_move(world->broad, slot, crm_shape_extent(&saved->shape));
        }
        world->broad->stamps[slot] = crm_stamp_of(saved);
        trade_body_data(old, saved);
    }
}

// A world's lists and its index never shrink, so they have room for any state that it has been in.
static void load_state(carom_world *to, const carom_snapshot *from) {
    refile_changed_bodies(to, from);
    CRM_STATE_LISTS(COPY_STATE_LIST)
    CRM_STATE_VALUES(COPY_STATE_VALUE)
    crm_find_trails(to);
}

bool carom_world_restore(carom_world *world, const carom_snapshot *snapshot) {
    if (!check_snapshot(world, snapshot)) {
        return false;
    }
    load_state(world, snapshot);
    return true;
}
