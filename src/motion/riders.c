// Finds the bodies that a moving body can shove, and those that ride on it.
#include "motion/character.h"
#include "motion/pixels.h"
#include "motion/shove.h"

#include <stdlib.h>

typedef struct movable_search {
    crm_pushing *pushing;
    crm_selection selection;
} movable_search;

static bool keep_movable(void *context, uint32_t slot) {
    movable_search *search = context;
    carom_world *world = search->pushing->world;
    const crm_body *body = &world->bodies.items[slot];
    if (crm_is_movable(body) && crm_selects(&search->selection, world, slot) &&
        crm_world_handle(world, slot) != search->pushing->solid) {
        search->pushing->failed |=
            !CRM_PUSH(&world->allocator, search->pushing->scratch->bystanders,
                      (crm_bystander){slot, body->shape.origin, 0});
    }
    return !search->pushing->failed;
}

static int compare_bystanders(const void *left, const void *right) {
    const crm_bystander *a = left;
    const crm_bystander *b = right;
    return a->lead != b->lead ? (a->lead < b->lead) - (a->lead > b->lead)
                              : (a->slot > b->slot) - (a->slot < b->slot);
}

void crm_order_bystanders(crm_pushing *pushing, size_t first, carom_vec way) {
    size_t count = pushing->scratch->bystanders.count - first;
    if (count < 2) {
        return;
    }
    crm_bystander *items = pushing->scratch->bystanders.items + first;
    bool ordered = true;
    for (size_t i = 0; i < count; i++) {
        carom_bounds bounds = crm_shape_bounds(&pushing->world->bodies.items[items[i].slot].shape);
        items[i].lead = crm_dot(crm_add(bounds.min, bounds.max), way);
        ordered = ordered && (i == 0 || compare_bystanders(&items[i - 1], &items[i]) < 0);
    }
    if (!ordered) {
        qsort(items, count, sizeof *items, compare_bystanders);
    }
}

void crm_find_movable(crm_pushing *pushing, carom_body body, crm_reach reach) {
    carom_world *world = pushing->world;
    movable_search search = {pushing, crm_blockers_of(world, body)};
    size_t first = pushing->scratch->bystanders.count;
    pushing->failed |= !crm_broad_refresh(world->broad, search.selection.layers);
    if (!pushing->failed) {
        reach.box = crm_bounds_grown(reach.box, CRM_PIXEL_PLAY);
        crm_broad_search(world->broad, &reach, search.selection.layers, keep_movable, &search);
    }
    crm_order_bystanders(pushing, first, crm_vec(0, 0));
}

// `settle` gets the hair by which the rider is off flush, lest rounding part them in time.
static bool stands_on(const carom_world *world, const crm_actor *rider, carom_body body,
                      carom_vec *settle) {
    carom_vec request = crm_standing_request(world, rider);
    crm_gait gait = rider->gait;
    if (!(world->bodies.items[rider->slot].flags & CRM_BODY_CHARACTER)) {
        // A plain body has no up but what it presses against, so nothing is dragged in a top-down
        // game.
        if (crm_is_zero(request)) {
            return false;
        }
        gait = crm_gait_of(
            &(carom_character_def){.up = crm_neg(request), .floor_angle = CAROM_SET(89)});
    }
    const crm_body *ground = &world->bodies.items[crm_body_slot(body)];
    crm_shape_solids solids = crm_solids_of(&ground->shape);
    solids.one_way = ground->one_way;
    solids.body = body;
    carom_shape shape = crm_true_shape(world, rider->slot);
    crm_footing footing;
    crm_find_footing(&shape, &gait, request, &solids.solids, &footing);
    if (footing.floor.hit) {
        *settle = crm_sub(footing.flush, shape.origin);
    }
    return footing.floor.hit;
}

// A one-way that sinks takes along one who is dropping through it, who would else be on top again.
static bool sinks_with(const carom_world *world, const crm_actor *rider, carom_body body,
                       carom_vec delta) {
    return rider->dropped_from == body && crm_dot(delta, rider->dropped_normal) < 0 &&
           crm_overlaps(&world->bodies.items[rider->slot].shape,
                        &world->bodies.items[crm_body_slot(body)].shape);
}

static bool rides_on(const carom_world *world, uint32_t slot, carom_body body, carom_vec delta,
                     carom_vec *settle) {
    const crm_actor *rider = crm_actor_of(world, slot);
    if (!rider || !(world->bodies.items[slot].flags & (CRM_BODY_CHARACTER | CRM_BODY_PUSHABLE))) {
        return false;
    }
    if (sinks_with(world, rider, body, delta)) {
        *settle = crm_vec(0, 0);
        return true;
    }
    // A carrier that this push moves too has no prior claim: the rider may be shoved off it first.
    bool taken = crm_world_has(world, rider->carrier) &&
                 !crm_tracked(&world->pushing, crm_body_slot(rider->carrier)) &&
                 stands_on(world, rider, rider->carrier, settle);
    return !taken && stands_on(world, rider, body, settle);
}

void crm_find_riders(crm_pushing *pushing, uint32_t slot, carom_vec delta) {
    carom_world *world = pushing->world;
    crm_push_scratch *scratch = pushing->scratch;
    carom_body body = crm_world_handle(world, slot);
    size_t first = scratch->bystanders.count;
    crm_find_movable(pushing, body,
                     crm_reach_of(crm_shape_extent(&world->bodies.items[slot].shape)));
    size_t kept = first;
    for (size_t i = first; i < scratch->bystanders.count && !pushing->failed; i++) {
        uint32_t rider = scratch->bystanders.items[i].slot;
        carom_vec settle;
        if (!rides_on(world, rider, body, delta, &settle)) {
            continue;
        }
        uint32_t index = crm_track(pushing, rider);
        crm_moved *moved = pushing->failed ? NULL : &scratch->moved.items[index];
        if (moved && !moved->busy && (!moved->carrier || moved->carrier == body)) {
            moved->carrier = body;
            scratch->bystanders.items[kept++] =
                (crm_bystander){rider, crm_add(world->bodies.items[rider].shape.origin, settle), 0};
        }
    }
    scratch->bystanders.count = kept;
    // Then none has to shove those ahead of it, however long the row.
    crm_order_bystanders(pushing, first, delta);
}
