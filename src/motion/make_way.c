// Which way each body in the path of a pushed solid must go, and which are crushed.
#include "motion/character.h"
#include "motion/footing.h"
#include "motion/shove.h"
#include "shape/sweep.h"
#include "shape/touch.h"

// A body that each shove only turns into another face of the solid is crushed after this many.
#define MOST_ROUNDS 8

// The pushed solid, as it stood before.
typedef struct pusher {
    carom_shape shape;
    crm_shape_solids solids;
    carom_vec delta;
} pusher;

// Where a body that began inside the solid would touch it, coming from outside along `normal`.
static void strike_from_outside(const pusher *solid, const carom_shape *shape, carom_vec normal,
                                crm_strike *strike) {
    carom_bounds both = crm_shape_extent(shape);
    if (crm_is_convex(&solid->shape)) {
        both = crm_bounds_union(both, crm_shape_extent(&solid->shape));
    }
    carom_vec size = crm_bounds_size(both);
    carom_vec back = crm_scale(normal, 2 * (size.x + size.y));
    carom_shape outside = *shape;
    outside.origin = crm_add(shape->origin, back);
    crm_first_strike(
        &(crm_sweep_def){.mover = &outside, .delta = crm_neg(back), .up = normal, .moves = true},
        &solid->solids.solids, strike);
    strike->hit.hit &= !strike->hit.inside;
    strike->hit.normal = normal;
}

// How a body meets the solid, seen from the solid: from where it began to where it has got to.
static void meet_pusher(const carom_world *world, const pusher *solid, uint32_t slot,
                        carom_vec start, crm_strike *strike) {
    carom_shape shape = world->bodies.items[slot].shape;
    carom_vec relative = crm_sub(crm_sub(shape.origin, start), solid->delta);
    shape.origin = start;
    crm_first_strike(
        &(crm_sweep_def){
            .mover = &shape, .delta = relative, .up = crm_up_of(world, slot), .moves = true},
        &solid->solids.solids, strike);
    if (!strike->hit.inside) {
        return;
    }
    // A crush goes on the way that it began, however deep it gets.
    const crm_actor *actor = crm_actor_of(world, slot);
    bool crushing = actor && actor->crusher == solid->solids.body;
    carom_vec normal =
        crushing ? crm_neg(actor->crusher_side) : crm_contact(&shape, &solid->shape).normal;
    *strike = (crm_strike){0};
    if (crushing || crm_dot(solid->delta, normal) > 0) {
        strike_from_outside(solid, &shape, normal, strike);
    }
}

// How deep a body is in the solid, where that now stands. One-way parts do not count.
static carom_penetration depth_in_pusher(const carom_world *world, const pusher *solid,
                                         uint32_t slot) {
    carom_shape shape = world->bodies.items[slot].shape;
    shape.origin = crm_sub(shape.origin, solid->delta);
    bool inside = crm_sweep(&shape, crm_vec(0, 0), &solid->solids.solids, true).inside;
    return inside ? crm_contact(&shape, &solid->shape) : (carom_penetration){0};
}

// Whether the solid comes between a body's centre at one origin and at another.
static bool lies_between(const pusher *solid, const carom_shape *shape, carom_vec from,
                         carom_vec to) {
    carom_vec center = crm_add(from, crm_anchor_offset(shape, CAROM_CENTER));
    carom_shape point = carom_point(center.x, center.y);
    carom_hit hit = crm_sweep(&point, crm_sub(to, from), &solid->solids.solids, true);
    return hit.hit && !hit.inside;
}

// Where two curves or corners meet, the normal turns as the solid comes on, so the body is shoved
// by how it lies at the end. Returns whether that is so, and if so mends the strike.
static bool rolls_off(const carom_world *world, const pusher *solid, uint32_t slot, carom_vec start,
                      crm_strike *strike) {
    const carom_shape *shape = &world->bodies.items[slot].shape;
    carom_vec normal = strike->hit.normal;
    if (!crm_is_convex(shape) || !strike->whole || crm_has_face(&solid->shape, normal) ||
        crm_has_face(shape, crm_neg(normal))) {
        return false;
    }
    carom_penetration end = depth_in_pusher(world, solid, slot);
    if (crm_dot(end.normal, normal) <= 0) {
        return false;
    }
    // After a long push the shortest way out may be behind the solid, or on its far side. Then the
    // first normal stands.
    carom_vec out = crm_sub(crm_add_scaled(shape->origin, end.normal, end.depth), solid->delta);
    bool behind = end.depth * crm_dot(end.normal, crm_unit(solid->delta)) < -CRM_FLUSH;
    if (!behind && !lies_between(solid, shape, start, out)) {
        strike->hit.normal = end.normal;
        strike->origin = out;
    }
    return true;
}

static void shove_clear(crm_pushing *pushing, const pusher *solid, uint32_t slot) {
    carom_world *world = pushing->world;
    const crm_actor *actor = crm_actor_of(world, slot);
    if (actor && actor->gait.whole_pixels) {
        crm_track(pushing, slot);
    }
    double shortfall = 0;
    for (int round = 0; round < MOST_ROUNDS && !pushing->failed; round++) {
        crm_moved *moved = crm_tracked(pushing->scratch, slot);
        carom_vec origin = world->bodies.items[slot].shape.origin;
        carom_vec start = moved ? moved->start : origin;
        crm_strike strike;
        meet_pusher(world, solid, slot, start, &strike);
        pushing->failed = strike.hit.status != CAROM_OK;
        bool rolling = strike.hit.hit && rolls_off(world, solid, slot, start, &strike);
        carom_vec normal = strike.hit.normal;
        carom_vec delta = crm_sub(crm_add(strike.origin, solid->delta), origin);
        double need = crm_dot(delta, normal);
        if (!strike.hit.hit || need <= CRM_FLUSH) {
            return;
        }
        if (shortfall > CRM_SHRINK) {
            // A one-way cannot squeeze: what it cannot lift passes through it.
            if (!strike.one_way && need > CAROM_SLOP) {
                crm_note_crush(pushing, slot, need, normal);
            }
            return;
        }
        // A face gives no grip, except as a floor. A body caught by a second face goes along whole.
        bool floor =
            crm_is_character(world, slot) && crm_surface_of(&actor->gait, normal) == CRM_FLOOR;
        if (round == 0) {
            delta = floor ? crm_scale(actor->gait.up, need / crm_dot(normal, actor->gait.up))
                          : crm_scale(normal, need);
        }
        shortfall = crm_shove(pushing, slot, delta, normal);
        if (rolling && !pushing->failed && !depth_in_pusher(world, solid, slot).hit) {
            // The straight line from its start would cut the corner that it has rolled round.
            crm_tracked(pushing->scratch, slot)->start =
                crm_sub(world->bodies.items[slot].shape.origin, solid->delta);
        }
    }
}

// Bodies that shove each other back into the solid, turn about, are squeezed all the same.
static void crush_those_left_inside(crm_pushing *pushing, const pusher *solid) {
    carom_world *world = pushing->world;
    crm_selection blocked = crm_blockers_of(world, pushing->solid);
    for (size_t i = 1; i < pushing->scratch->moved.count && !pushing->failed; i++) {
        const crm_moved *moved = &pushing->scratch->moved.items[i];
        if (!moved->crushed && moved->met && crm_selects(&blocked, world, moved->slot)) {
            carom_penetration contact = depth_in_pusher(world, solid, moved->slot);
            if (contact.hit) {
                crm_note_crush(pushing, moved->slot, contact.depth, contact.normal);
            }
        }
    }
}

void crm_make_way(crm_pushing *pushing, carom_vec delta) {
    carom_world *world = pushing->world;
    crm_push_scratch *scratch = pushing->scratch;
    uint32_t slot = crm_body_slot(pushing->solid);
    uint32_t index = crm_track(pushing, slot);
    if (pushing->failed) {
        return;
    }
    scratch->moved.items[index].busy = true;
    delta = crm_round_push(pushing, delta);
    const crm_body *body = &world->bodies.items[slot];
    pusher solid = {.shape = body->shape, .delta = delta};
    solid.solids = crm_solids_of(&solid.shape);
    solid.solids.one_way = body->one_way;
    solid.solids.body = pushing->solid;

    crm_find_riders(pushing, slot, delta);
    crm_shift(pushing, index, crm_add(solid.shape.origin, delta));
    crm_carry_riders(pushing, 0, delta);

    crm_find_movable(pushing, pushing->solid,
                     (crm_reach){crm_shape_extent(&solid.shape), delta, 1});
    for (size_t i = 0; i < scratch->bystanders.count && !pushing->failed; i++) {
        shove_clear(pushing, &solid, scratch->bystanders.items[i].slot);
    }
    // One body may have shoved another into the solid's way.
    crm_selection blocked = crm_blockers_of(world, pushing->solid);
    for (size_t i = 1; i < scratch->moved.count && !pushing->failed; i++) {
        if (!scratch->moved.items[i].crushed &&
            crm_selects(&blocked, world, scratch->moved.items[i].slot)) {
            shove_clear(pushing, &solid, scratch->moved.items[i].slot);
        }
    }
    crush_those_left_inside(pushing, &solid);
    crm_return_to_pixels(pushing, delta);
}
