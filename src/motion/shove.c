#include "motion/shove.h"

#include "motion/character.h"
#include "motion/pixels.h"
#include "motion/slide.h"

// Bodies further down a chain than this are walls. It bounds the stack, at about 1 KB a link.
#define LONGEST_CHAIN 256
#define LEGS_PER_BODY 64

// A shoved body slides along a surface within 60 degrees of its way, and is stopped by any other.
#define LEAST_SLIDE_COSINE 0.5

CRM_NOINLINE static void probe_leg(crm_pushing *pushing, uint32_t slot, carom_vec leg,
                                   carom_body passed, crm_strike *strike) {
    carom_world *world = pushing->world;
    const carom_shape *shape = &world->bodies.items[slot].shape;
    crm_world_solids blockers;
    *strike = (crm_strike){.origin = shape->origin};
    pushing->failed |= !crm_world_solids_of(
        world, crm_blockers_of(world, crm_world_handle(world, slot)), &blockers);
    if (!pushing->failed) {
        crm_solids_without view = crm_leave_out(&blockers.solids, passed, false);
        crm_sweep_def def = {.mover = shape,
                             .delta = leg,
                             .up = crm_up_of(world, slot),
                             .moves = true,
                             .stuck = true};
        crm_first_strike(&def, &view.solids, strike);
        pushing->failed = strike->hit.status != CAROM_OK;
    }
}

void crm_shift(crm_pushing *pushing, uint32_t moved, carom_vec origin) {
    crm_push_scratch *scratch = pushing->scratch;
    uint32_t slot = scratch->moved.items[moved].slot;
    if (pushing->failed ||
        crm_is_zero(crm_sub(origin, pushing->world->bodies.items[slot].shape.origin))) {
        return;
    }
    pushing->failed =
        !CRM_PUSH(&pushing->world->allocator, scratch->turns, (crm_push_turn){moved, origin});
    scratch->moved.items[moved].turn_count++;
    crm_try_place(pushing->world, slot, origin);
}

uint32_t crm_track(crm_pushing *pushing, uint32_t slot) {
    carom_world *world = pushing->world;
    crm_push_scratch *scratch = pushing->scratch;
    if (crm_tracked(scratch, slot)) {
        return scratch->places.items[slot];
    }
    uint32_t index = (uint32_t)scratch->moved.count;
    carom_vec placed = world->bodies.items[slot].shape.origin;
    if (!CRM_PUSH(&world->allocator, scratch->moved,
                  (crm_moved){.slot = slot, .placed = placed, .start = placed})) {
        pushing->failed = true;
        return 0;
    }
    scratch->places.items[slot] = index;
    pushing->legs_left += LEGS_PER_BODY;
    carom_vec residue = crm_sub(crm_true_shape(world, slot).origin, placed);
    if (index > 0 && !crm_is_zero(residue)) {
        // This comes before the push, so the solid is in its way where that began.
        const crm_moved *solid = &scratch->moved.items[0];
        carom_vec arrived = world->bodies.items[solid->slot].shape.origin;
        crm_try_place(world, solid->slot, solid->start);
        crm_strike strike;
        probe_leg(pushing, slot, residue, 0, &strike);
        crm_try_place(world, solid->slot, arrived);
        crm_shift(pushing, index, strike.origin);
        scratch->moved.items[index].start = strike.origin;
    }
    return index;
}

// Shoves aside what a leg has hit, if that can give way. Returns whether it tried.
static bool shove_obstacle(crm_pushing *pushing, carom_body by, const carom_hit *hit,
                           carom_vec leg) {
    uint32_t slot = crm_body_slot(hit->body);
    double need = (hit->time - 1) * crm_dot(leg, hit->normal);
    if (!crm_is_movable(&pushing->world->bodies.items[slot]) || need <= CRM_FLUSH ||
        pushing->depth == LONGEST_CHAIN || pushing->legs_left == 0) {
        return false;
    }
    uint32_t index = crm_track(pushing, slot);
    if (pushing->failed || pushing->scratch->moved.items[index].busy) {
        return false;
    }
    pushing->scratch->moved.items[index].met = by;
    crm_shove(pushing, slot, crm_scale(hit->normal, -need), crm_neg(hit->normal));
    return true;
}

// The next leg of a shove that has `need` still to gain along `way`, or zero if it is blocked.
static carom_vec forced_leg(carom_vec way, double need, carom_vec normal) {
    double cosine = crm_cross(normal, way);
    return fabs(cosine) < LEAST_SLIDE_COSINE ? crm_vec(0, 0)
                                             : crm_scale(crm_perp(normal), need / cosine);
}

// With no forced way it is a carry, which loses whatever part is blocked.
static double advance_body(crm_pushing *pushing, uint32_t index, carom_vec delta,
                           carom_vec forced_way) {
    carom_world *world = pushing->world;
    uint32_t slot = pushing->scratch->moved.items[index].slot;
    bool forced = !crm_is_zero(forced_way);
    carom_vec way = forced ? forced_way : crm_unit(delta);
    carom_vec goal = crm_add(world->bodies.items[slot].shape.origin, delta);
    double shortfall = 0;
    carom_vec leg = delta;
    carom_vec touched = {0, 0};
    carom_body shoved = 0;
    double left = 1;
    for (int legs = 0; legs < LEGS_PER_BODY && !pushing->failed; legs++) {
        // The pushed solid blocks nothing: it is already where it is going.
        crm_strike strike;
        probe_leg(pushing, slot, leg, pushing->solid, &strike);
        pushing->legs_left -= pushing->legs_left > 0;
        const carom_hit *hit = &strike.hit;
        if (hit->hit && hit->body != shoved && legs < LEGS_PER_BODY - 1 &&
            shove_obstacle(pushing, crm_world_handle(world, slot), hit, leg)) {
            shoved = hit->body;
            continue;
        }
        crm_shift(pushing, index, strike.origin);
        shortfall = hit->hit ? crm_dot(crm_sub(goal, strike.origin), way) : 0;
        // To end flush with a body that has gone on ahead is no hit.
        if (!hit->hit ||
            (shortfall <= CRM_FLUSH &&
             (hit->body == shoved || crm_tracked(pushing->scratch, crm_body_slot(hit->body))))) {
            break;
        }
        pushing->scratch->moved.items[index].met = hit->body;

        left *= 1 - hit->time;
        carom_push_hit report = {crm_world_handle(world, slot), *hit};
        report.hit.time = 1 - left;
        pushing->failed |= !CRM_PUSH(&world->allocator, pushing->scratch->hits, report);
        leg = forced ? forced_leg(way, shortfall, hit->normal)
                     : crm_along_surface(crm_scale(delta, left), hit->normal);
        if (crm_length(leg) <= CRM_FLUSH || (hit->time == 0 && crm_dot(leg, touched) < 0)) {
            break;
        }
        touched = hit->normal;
    }
    return shortfall;
}

static double displace_body(crm_pushing *pushing, uint32_t slot, carom_vec delta,
                            carom_vec forced_way) {
    carom_world *world = pushing->world;
    size_t riders = pushing->scratch->bystanders.count;
    uint32_t index = crm_track(pushing, slot);
    if (pushing->failed || crm_is_zero(delta)) {
        return 0;
    }
    pushing->scratch->moved.items[index].busy = true;
    pushing->depth++;
    if (pushing->depth < LONGEST_CHAIN) {
        crm_find_riders(pushing, slot, delta);
    }
    carom_vec before = world->bodies.items[slot].shape.origin;
    double shortfall = advance_body(pushing, index, delta, forced_way);
    crm_carry_riders(pushing, riders, crm_sub(world->bodies.items[slot].shape.origin, before));
    pushing->depth--;
    pushing->scratch->moved.items[index].busy = false;
    return shortfall;
}

double crm_shove(crm_pushing *pushing, uint32_t slot, carom_vec delta, carom_vec way) {
    return displace_body(pushing, slot, delta, way);
}

void crm_carry_riders(crm_pushing *pushing, size_t first, carom_vec delta) {
    crm_push_scratch *scratch = pushing->scratch;
    for (size_t i = first; i < scratch->bystanders.count && !pushing->failed; i++) {
        // It may have been shoved some of the way already.
        crm_bystander rider = scratch->bystanders.items[i];
        carom_vec now = pushing->world->bodies.items[rider.slot].shape.origin;
        displace_body(pushing, rider.slot, crm_sub(crm_add(rider.origin, delta), now),
                      crm_vec(0, 0));
    }
    scratch->bystanders.count = first;
}

void crm_note_crush(crm_pushing *pushing, uint32_t slot, double depth, carom_vec normal) {
    crm_moved *moved = crm_tracked(pushing->scratch, slot);
    moved->crushed = true;
    carom_crush crush = {crm_world_handle(pushing->world, slot),
                         moved->met ? moved->met : pushing->solid, depth, normal};
    pushing->failed |= !CRM_PUSH(&pushing->world->allocator, pushing->scratch->crushed, crush);
}
