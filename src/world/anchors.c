// Reading where bodies are, and teleporting them. A bulk call checks every item before it moves
// any.
#include "world/sensing.h"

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
        crm_prefetch_ahead(world->bodies.items, bodies, i, count);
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

// Gives a body's bounds from its origin, if those alone tell where an anchor puts it and its
// extent.
CRM_INLINE bool measure_for_teleport(const crm_body *body, carom_bounds *local) {
    if (CRM_UNLIKELY((body->flags & CRM_BODY_ON_PIXELS) || body->shape.kind == CAROM_TILES)) {
        return false;
    }
    *local =
        body->flags & CRM_BODY_SIMPLE ? crm_simple_bounds(body) : crm_local_bounds(&body->shape);
    return true;
}

// Whether all of a body and its new place are so near the origin that the move keeps it in range.
CRM_INLINE bool stays_in_range(const carom_world *world, const crm_body *body,
                               const carom_vec *at) {
    const float range = CRM_SIMPLE_RANGE;
    crm_quad rect = quad_load(&world->broad->store.rects[body - world->bodies.items]);
    crm_quad points = quad_from(duo_load(&body->shape.origin), duo_load(at));
    return body->shape.kind != CAROM_TILES && quad_all_less(quad_abs(rect), quad_all(range)) &&
           quad_all_less(quad_abs(points), quad_all(range));
}

CRM_NOINLINE static bool check_any_placement(const carom_world *world, const char *name,
                                             const crm_body *body, carom_anchor anchor,
                                             const carom_vec *at) {
    if (!crm_check_vec(name, *at)) {
        return false;
    }
    if (stays_in_range(world, body, at)) {
        return true;
    }
    carom_shape placed = body->shape;
    placed.origin = any_origin_for_anchor(body, anchor, at);
    return crm_check_shape("the placed shape", &placed);
}

// A mask, for each axis.
CRM_INLINE crm_duo suits_simple_bodies(const carom_vec *at) {
    return duo_at_most(duo_abs(duo_load(at)), duo_all(CRM_SIMPLE_RANGE));
}

CRM_INLINE bool check_placement(const carom_world *world, const char *name, const crm_body *body,
                                carom_anchor anchor, const carom_vec *at) {
    return ((body->flags & CRM_BODY_SIMPLE) && duo_bits(suits_simple_bodies(at)) == 3) ||
           check_any_placement(world, name, body, anchor, at);
}

CRM_INLINE void teleport_body(carom_world *world, carom_body handle, carom_anchor anchor,
                              const carom_vec *at) {
    uint32_t slot = crm_body_slot(handle);
    const crm_body *body = &world->bodies.items[slot];
    carom_bounds local;
    if (CRM_UNLIKELY(!measure_for_teleport(body, &local))) {
        crm_world_place(world, slot, any_origin_for_anchor(body, anchor, at));
    } else {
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
        carom_bounds local;
        if (measure_for_teleport(body, &local)) {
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
                                        size_t count, carom_anchor anchor, const carom_vec *points,
                                        bool look_ahead) {
    if (world->projectiles.count > world->wakefulness.awake) {
        return first;
    }
    const crm_duo share = duo_from(crm_bounds_anchor((carom_bounds){{0, 0}, {1, 1}}, anchor));
    const crm_duo rest = duo_sub(duo_all(1), share);
    crm_body *slots = world->bodies.items;
    crm_broad *broad = world->broad;
    for (size_t i = first; i < count; i++) {
        if (look_ahead) {
            crm_prefetch_ahead(slots, bodies, i, count);
        }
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
    if (!found || !crm_check_anchor(anchor) || !check_placement(world, name, found, anchor, &at) ||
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
    crm_duo in_range = duo_less(duo_all(0), duo_all(1));
    for (size_t i = 0; i < count; i++) {
        if (CRM_UNLIKELY(!crm_is_stamped(world, bodies[i]))) {
            return false;
        }
        in_range = duo_and(in_range, suits_simple_bodies(&points[i]));
    }
    return duo_bits(in_range) == 3;
}

bool carom_bodies_set_anchors(carom_world *world, const carom_body *bodies, size_t count,
                              carom_anchor anchor, const carom_vec *points) {
    if (!crm_check_handles(world, bodies, count) || !crm_check_anchor(anchor) ||
        !crm_check_array("points", points, count)) {
        return false;
    }
    for (size_t i = are_stamped_and_in_range(world, bodies, count, points) ? count : 0; i < count;
         i++) {
        const crm_body *found = crm_world_body(world, bodies[i]);
        if (!found) {
            return crm_blame_index("bodies", i);
        }
        if (!check_placement(world, "point", found, anchor, &points[i])) {
            return crm_blame_index("points", i);
        }
    }
    if (crm_has_sensors(world) && !watch_teleports(world, bodies, count, anchor, points)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        i = world->bodies.count > CRM_CACHED_BODIES
                ? teleport_plain_bodies(world, bodies, i, count, anchor, points, true)
                : teleport_plain_bodies(world, bodies, i, count, anchor, points, false);
        if (i < count) {
            teleport_body(world, bodies[i], anchor, &points[i]);
        }
    }
    crm_watch_finish(world);
    return true;
}
