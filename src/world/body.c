// Adding, removing, reading and changing bodies, singly and in bulk. A bulk call checks every item
// before it changes any.
#include "world/sensing.h"

static const carom_body_def default_body_def = {0};

static bool check_body_def(const carom_body_def *def) {
    return !def || (crm_check_vec("def.one_way", def->one_way) && crm_check_motion(def));
}

static bool reserve_bodies(carom_world *world, const carom_body_def *def, size_t count) {
    return crm_world_reserve(world, count) && (!def || crm_reserve_motion(world, def, count));
}

// What every bulk call starts with.
static bool check_handles(const carom_world *world, const carom_body *bodies, size_t count) {
    return crm_check_pointer("world", world) && crm_check_array("bodies", bodies, count);
}

bool crm_check_bodies(const carom_world *world, const carom_body *bodies, size_t count) {
    if (!check_handles(world, bodies, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!crm_world_body(world, bodies[i])) {
            return crm_blame_index("bodies", i);
        }
    }
    return true;
}

static bool check_all_shapes(const carom_shape *shapes, size_t count) {
    if (!crm_check_array("shapes", shapes, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!crm_check_shape("shape", &shapes[i])) {
            return crm_blame_index("shapes", i);
        }
    }
    return true;
}

// Watches the slots that new bodies will take.
static bool watch_arrivals(carom_world *world, const carom_shape *shapes, size_t count,
                           const carom_body_def *def) {
    if (!crm_has_sensors(world) && !def->sensor) {
        return true;
    }
    if (!crm_watch_begin(world, count)) {
        return false;
    }
    uint32_t slot = world->first_free;
    for (size_t i = 0; i < count; i++) {
        bool reused = i < world->free_count;
        slot = reused ? slot : (uint32_t)(world->bodies.count + i - world->free_count);
        crm_watch(world, slot, crm_shape_extent(&shapes[i]));
        slot = reused ? world->bodies.items[slot].next_free : slot;
    }
    return crm_watch_ready(world, shapes, def);
}

carom_body carom_world_add(carom_world *world, carom_shape shape, const carom_body_def *def) {
    const carom_body_def *options = def ? def : &default_body_def;
    if (!crm_check_pointer("world", world) || !crm_check_shape("shape", &shape) ||
        !check_body_def(def) || !reserve_bodies(world, def, 1) ||
        !watch_arrivals(world, &shape, 1, options)) {
        return 0;
    }
    carom_body body = crm_world_insert(world, &shape, options);
    crm_watch_finish(world);
    return body;
}

bool carom_world_add_many(carom_world *world, const carom_shape *shapes, size_t count,
                          const carom_body_def *def, void *const *users, carom_body *bodies) {
    if (!crm_check_pointer("world", world) || !check_body_def(def) ||
        !check_all_shapes(shapes, count) || !reserve_bodies(world, def, count)) {
        return false;
    }
    carom_body_def each = def ? *def : default_body_def;
    if (!watch_arrivals(world, shapes, count, &each)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        each.user = users ? users[i] : each.user;
        carom_body body = crm_world_insert(world, &shapes[i], &each);
        if (bodies) {
            bodies[i] = body;
        }
    }
    crm_watch_finish(world);
    return true;
}

bool carom_body_exists(const carom_world *world, carom_body body) {
    return crm_check_pointer("world", world) && crm_world_has(world, body);
}

size_t carom_bodies_remove(carom_world *world, const carom_body *bodies, size_t count) {
    if (!check_handles(world, bodies, count)) {
        return 0;
    }
    size_t removed = 0;
    for (size_t i = 0; i < count; i++) {
        if (crm_world_has(world, bodies[i])) {
            crm_world_erase(world, crm_body_slot(bodies[i]));
            removed++;
        }
    }
    return removed;
}

bool carom_body_remove(carom_world *world, carom_body body) {
    return carom_bodies_remove(world, &body, 1) == 1;
}

carom_shape carom_body_shape(const carom_world *world, carom_body body) {
    const crm_body *found = crm_world_body(world, body);
    return found ? found->shape : (carom_shape){.kind = CAROM_NO_SHAPE};
}

carom_bounds carom_body_bounds(const carom_world *world, carom_body body) {
    const crm_body *found = crm_world_body(world, body);
    return found ? crm_shape_bounds(&found->shape) : crm_bounds_at(crm_vec(0, 0));
}

CRM_INLINE carom_vec anchor_of_body(const crm_body *body, carom_anchor anchor) {
    return crm_add(body->shape.origin, crm_anchor_offset(&body->shape, anchor));
}

carom_vec carom_body_anchor(const carom_world *world, carom_body body, carom_anchor anchor) {
    const crm_body *found = crm_world_body(world, body);
    return found && crm_check_anchor(anchor) ? anchor_of_body(found, anchor) : crm_vec(0, 0);
}

carom_vec carom_body_center(const carom_world *world, carom_body body) {
    return carom_body_anchor(world, body, CAROM_CENTER);
}

bool carom_bodies_anchors(const carom_world *world, const carom_body *bodies, size_t count,
                          carom_anchor anchor, carom_vec *points) {
    if (!crm_check_bodies(world, bodies, count) || !crm_check_anchor(anchor) ||
        !crm_check_array("points", points, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        points[i] = anchor_of_body(&world->bodies.items[crm_body_slot(bodies[i])], anchor);
    }
    return true;
}

CRM_NOINLINE static carom_vec any_origin_for_anchor(const crm_body *body, carom_anchor anchor,
                                                    const carom_vec *at) {
    carom_shape placed = body->shape;
    placed.origin = crm_sub(*at, crm_anchor_offset(&placed, anchor));
    return body->flags & CRM_BODY_ON_PIXELS ? crm_rounded_origin(&placed) : placed.origin;
}

CRM_INLINE bool is_simply_placed(const crm_body *body) {
    return (body->flags & (CRM_BODY_SIMPLE | CRM_BODY_ON_PIXELS)) == CRM_BODY_SIMPLE;
}

CRM_NOINLINE static bool check_any_placement(const char *name, const crm_body *body,
                                             carom_anchor anchor, const carom_vec *at) {
    carom_shape placed = body->shape;
    placed.origin = any_origin_for_anchor(body, anchor, at);
    return crm_check_vec(name, *at) && crm_check_shape("the placed shape", &placed);
}

// A mask, for each axis.
CRM_INLINE crm_duo suits_simple_bodies(const carom_vec *at) {
    return duo_at_most(duo_abs(duo_load(at)), duo_all(CRM_SIMPLE_RANGE));
}

CRM_INLINE bool check_placement(const char *name, const crm_body *body, carom_anchor anchor,
                                const carom_vec *at) {
    return ((body->flags & CRM_BODY_SIMPLE) && duo_bits(suits_simple_bodies(at)) == 3) ||
           check_any_placement(name, body, anchor, at);
}

CRM_INLINE void teleport_body(carom_world *world, carom_body handle, carom_anchor anchor,
                              const carom_vec *at) {
    uint32_t slot = crm_body_slot(handle);
    const crm_body *body = &world->bodies.items[slot];
    if (CRM_UNLIKELY(!is_simply_placed(body))) {
        crm_world_place(world, slot, any_origin_for_anchor(body, anchor, at));
    } else {
        carom_bounds local = crm_simple_bounds(body);
        crm_world_place_bounds(world, slot, crm_sub(*at, crm_bounds_anchor(local, anchor)), &local);
    }
    crm_note_arrival(world, slot);
}

CRM_NOINLINE static bool watch_teleports(carom_world *world, const carom_body *bodies, size_t count,
                                         carom_anchor anchor, const carom_vec *points) {
    if (!crm_watch_begin(world, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = crm_body_slot(bodies[i]);
        const crm_body *body = &world->bodies.items[slot];
        if (is_simply_placed(body)) {
            carom_bounds local = crm_simple_bounds(body);
            carom_vec origin = crm_sub(points[i], crm_bounds_anchor(local, anchor));
            crm_watch_teleport(world, slot, origin, crm_bounds_moved(local, origin));
        } else {
            carom_shape placed = body->shape;
            placed.origin = any_origin_for_anchor(body, anchor, &points[i]);
            crm_watch_teleport(world, slot, placed.origin, crm_shape_extent(&placed));
        }
    }
    return crm_watch_ready(world, NULL, NULL);
}

// As teleport_body, for the bodies from `first` on that are unturned boxes, circles or points, with
// no sleeper to wake. Returns where they end.
CRM_INLINE size_t teleport_plain_bodies(carom_world *world, const carom_body *bodies, size_t first,
                                        size_t count, carom_anchor anchor,
                                        const carom_vec *points) {
    if (world->projectiles.count > world->wakefulness.awake) {
        return first;
    }
    const crm_duo share = duo_from(crm_bounds_anchor((carom_bounds){{0, 0}, {1, 1}}, anchor));
    const crm_duo rest = duo_sub(duo_all(1), share);
    crm_body *slots = world->bodies.items;
    crm_broad *broad = world->broad;
    for (size_t i = first; i < count; i++) {
        uint32_t slot = crm_body_slot(bodies[i]);
        crm_body *body = &slots[slot];
        const uint32_t telling =
            CRM_BODY_SIMPLE | CRM_BODY_ON_PIXELS | CRM_BODY_BEARS | CRM_BODY_TRAILED;
        if (CRM_UNLIKELY((body->flags & telling) != CRM_BODY_SIMPLE ||
                         body->shape.kind > CAROM_BOX)) {
            return i;
        }
        crm_duo radius = duo_all(body->shape.radius);
        crm_duo low = duo_neg(radius);
        crm_duo high = duo_add(duo_load(&body->shape.extent), radius);
        crm_duo origin =
            duo_sub(duo_load(&points[i]), duo_add(duo_mul(low, rest), duo_mul(high, share)));
        duo_store(&body->shape.origin, origin);
        crm_broad_move_edges(broad, slot, quad_from(duo_add(low, origin), duo_add(high, origin)));
    }
    return count;
}

static bool set_one_anchor(carom_world *world, carom_body body, carom_anchor anchor,
                           const char *name, carom_vec at) {
    const crm_body *found = crm_world_body(world, body);
    if (!found || !crm_check_anchor(anchor) || !check_placement(name, found, anchor, &at) ||
        (crm_has_sensors(world) && !watch_teleports(world, &body, 1, anchor, &at))) {
        return false;
    }
    teleport_body(world, body, anchor, &at);
    crm_watch_finish(world);
    return true;
}

bool carom_body_set_anchor(carom_world *world, carom_body body, carom_anchor anchor, carom_vec at) {
    return set_one_anchor(world, body, anchor, "at", at);
}

bool carom_body_set_center(carom_world *world, carom_body body, carom_vec center) {
    return set_one_anchor(world, body, CAROM_CENTER, "center", center);
}

// Passes the usual placements without loading the bodies. False if any needs a closer look.
CRM_INLINE bool are_stamped_and_in_range(const carom_world *world, const carom_body *bodies,
                                         size_t count, const carom_vec *points) {
    const uint32_t *stamps = world->broad->stamps;
    const size_t slots = world->bodies.count;
    crm_duo in_range = duo_less(duo_all(0), duo_all(1));
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = crm_body_slot(bodies[i]);
        // Less one, so that no handle matches the lack of a stamp.
        if (CRM_UNLIKELY(slot >= slots || stamps[slot] - 1U != (bodies[i] >> 32) - 1)) {
            return false;
        }
        in_range = duo_and(in_range, suits_simple_bodies(&points[i]));
    }
    return duo_bits(in_range) == 3;
}

bool carom_bodies_set_anchors(carom_world *world, const carom_body *bodies, size_t count,
                              carom_anchor anchor, const carom_vec *points) {
    if (!check_handles(world, bodies, count) || !crm_check_anchor(anchor) ||
        !crm_check_array("points", points, count)) {
        return false;
    }
    for (size_t i = are_stamped_and_in_range(world, bodies, count, points) ? count : 0; i < count;
         i++) {
        const crm_body *found = crm_world_body(world, bodies[i]);
        if (!found) {
            return crm_blame_index("bodies", i);
        }
        if (!check_placement("point", found, anchor, &points[i])) {
            return crm_blame_index("points", i);
        }
    }
    if (crm_has_sensors(world) && !watch_teleports(world, bodies, count, anchor, points)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        i = teleport_plain_bodies(world, bodies, i, count, anchor, points);
        if (i < count) {
            teleport_body(world, bodies[i], anchor, &points[i]);
        }
    }
    crm_watch_finish(world);
    return true;
}

// Retains all before it releases any: a new shape may borrow its data from another of the bodies.
static bool reshape_bodies(carom_world *world, const carom_body *bodies, size_t count,
                           const carom_shape *shapes) {
    if (!crm_watch_shapes(world, bodies, count, shapes)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        carom_shape_retain(shapes[i]);
    }
    for (size_t i = 0; i < count; i++) {
        carom_shape_release(crm_world_reshape(world, crm_body_slot(bodies[i]), &shapes[i]));
    }
    crm_watch_finish(world);
    return true;
}

bool carom_body_set_shape(carom_world *world, carom_body body, carom_shape shape) {
    if (!crm_world_body(world, body) || !crm_check_shape("shape", &shape)) {
        return false;
    }
    return reshape_bodies(world, &body, 1, &shape);
}

bool carom_bodies_set_shapes(carom_world *world, const carom_body *bodies, size_t count,
                             const carom_shape *shapes) {
    if (!crm_check_bodies(world, bodies, count) || !check_all_shapes(shapes, count)) {
        return false;
    }
    return reshape_bodies(world, bodies, count, shapes);
}

void *carom_body_user(const carom_world *world, carom_body body) {
    const crm_body *found = crm_world_body(world, body);
    return found ? found->user : NULL;
}

carom_body_def carom_body_get_def(const carom_world *world, carom_body body) {
    const crm_body *found = crm_world_body(world, body);
    if (!found) {
        return default_body_def;
    }
    carom_body_def def = {
        .user = found->user,
        .layer = CAROM_SET(found->layer),
        .hits = CAROM_SET(found->hits),
        .ignore = found->ignore,
        .one_way = found->one_way,
        .sensor = (found->flags & CRM_BODY_SENSOR) != 0,
        .pushable = (found->flags & CRM_BODY_PUSHABLE) != 0,
        .fixed = (found->flags & CRM_BODY_FIXED) != 0,
    };
    crm_get_motion(world, crm_body_slot(body), &def);
    return def;
}

bool carom_body_set_def(carom_world *world, carom_body body, const carom_body_def *def) {
    if (!crm_world_body(world, body) || !check_body_def(def) ||
        (def && !crm_reserve_motion(world, def, 1))) {
        return false;
    }
    uint32_t slot = crm_body_slot(body);
    const carom_body_def *options = def ? def : &default_body_def;
    if (crm_has_sensors(world) || options->sensor) {
        if (!crm_watch_begin(world, 1)) {
            return false;
        }
        crm_watch(world, slot, crm_shape_extent(&world->bodies.items[slot].shape));
        if (!crm_watch_ready(world, &world->bodies.items[slot].shape, options)) {
            return false;
        }
    }
    crm_world_configure(world, slot, options);
    crm_watch_finish(world);
    return true;
}
