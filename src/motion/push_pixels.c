// A push moves whole-pixel characters exactly, as it does any other body. This rounds them again.
#include "motion/pixels.h"
#include "motion/shove.h"

static bool open_blockers(crm_pushing *pushing, uint32_t slot, crm_world_solids *blockers) {
    carom_world *world = pushing->world;
    pushing->failed |= !crm_world_solids_of(
        world, crm_blockers_of(world, crm_world_handle(world, slot)), blockers);
    return !pushing->failed;
}

static bool round_to_free_pixel(crm_pushing *pushing, uint32_t slot) {
    const carom_shape *shape = &pushing->world->bodies.items[slot].shape;
    crm_world_solids blockers;
    carom_vec origin;
    if (!open_blockers(pushing, slot, &blockers) ||
        !crm_nearest_pixel(shape, &blockers.solids, &origin)) {
        return false;
    }
    crm_tracked(pushing->scratch, slot)->residue = crm_sub(shape->origin, origin);
    crm_shift(pushing, pushing->scratch->places.items[slot], origin);
    return true;
}

// Its spot is too tight for any whole position. It goes back to where it was if it can, and is
// otherwise crushed: in the solid, rather than in anything else.
static void round_squeezed(crm_pushing *pushing, uint32_t slot) {
    const carom_world *world = pushing->world;
    const carom_shape *shape = &world->bodies.items[slot].shape;
    crm_moved *moved = crm_tracked(pushing->scratch, slot);
    crm_world_solids blockers;
    if (!open_blockers(pushing, slot, &blockers)) {
        return;
    }
    carom_vec origin = moved->placed;
    if (moved->crushed || !crm_is_in_reach(shape, &blockers.solids, origin)) {
        crm_solids_without others = crm_leave_out(&blockers.solids, pushing->solid, false);
        if (!crm_nearest_pixel(shape, &others.solids, &origin)) {
            // A one-way cannot squeeze, so it gives way before any solid does.
            others = crm_leave_out(&blockers.solids, pushing->solid, true);
            crm_nearest_pixel(shape, &others.solids, &origin);
        }
    }
    crm_shift(pushing, pushing->scratch->places.items[slot], origin);
    carom_hit held = crm_sweep(shape, crm_vec(0, 0), &blockers.solids, true);
    if (!held.hit || moved->crushed) {
        return;
    }
    // A box of no width holds a body as any solid does, but has no contact with it.
    carom_penetration contact =
        crm_contact(shape, &world->bodies.items[crm_body_slot(held.body)].shape);
    bool in_solid = held.body == pushing->solid;
    moved->met = in_solid ? moved->met : held.body;
    crm_note_crush(pushing, slot, contact.depth, in_solid ? held.normal : crm_neg(held.normal));
}

carom_vec crm_round_push(crm_pushing *pushing, carom_vec delta) {
    crm_moved *solid = &pushing->scratch->moved.items[0];
    if (!(pushing->world->bodies.items[solid->slot].flags & CRM_BODY_ON_PIXELS)) {
        return delta;
    }
    carom_shape goal = crm_true_shape(pushing->world, solid->slot);
    goal.origin = crm_add(goal.origin, delta);
    carom_vec pixel = crm_rounded_origin(&goal);
    solid->residue = crm_sub(goal.origin, pixel);
    return crm_sub(pixel, solid->placed);
}

void crm_return_to_pixels(crm_pushing *pushing, carom_vec delta) {
    const carom_world *world = pushing->world;
    crm_push_scratch *scratch = pushing->scratch;
    scratch->bystanders.count = 0;
    for (size_t i = 1; i < scratch->moved.count && !pushing->failed; i++) {
        uint32_t slot = scratch->moved.items[i].slot;
        if (world->bodies.items[slot].flags & CRM_BODY_ON_PIXELS) {
            pushing->failed =
                !CRM_PUSH(&world->allocator, scratch->bystanders, (crm_bystander){.slot = slot});
        }
    }
    // In a row, each has room only once its neighbour has gone, so it is tried from both ends.
    for (size_t waiting = SIZE_MAX; scratch->bystanders.count < waiting; delta = crm_neg(delta)) {
        crm_order_bystanders(pushing, 0, delta);
        waiting = scratch->bystanders.count;
        scratch->bystanders.count = 0;
        for (size_t i = 0; i < waiting; i++) {
            crm_bystander next = scratch->bystanders.items[i];
            if (!round_to_free_pixel(pushing, next.slot)) {
                scratch->bystanders.items[scratch->bystanders.count++] = next;
            }
        }
    }
    for (size_t i = 0; i < scratch->bystanders.count; i++) {
        round_squeezed(pushing, scratch->bystanders.items[i].slot);
    }
}
