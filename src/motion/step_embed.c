// Embedding correction: balls that begin in each other or in a wall are moved apart, and keep their
// velocities. None enters anything on its way, so each pass leaves fewer overlaps and no new one.
#include "motion/step_nudge.h"
#include "motion/step_walls.h"
#include "shape/way_out.h"

// What is still embedded after this many passes, or this much work, waits for the next step. An
// overlap is one unit of work.
#define EMBED_PASSES 32
#define EMBED_MOST_WORK (1 << 15)
#define EMBED_SWEEP_WORK 8

// After this many, the ways out are skewed: a row that is too long for its walls must buckle.
#define EMBED_STRAIGHT_PASSES 16

void crm_note_embedded(crm_stepper *stepper, uint32_t index) {
    crm_mover *mover = &stepper->movers.items[index];
    if ((mover->flags & (CRM_MOVER_BOUNCES | CRM_MOVER_EMBEDDED)) == CRM_MOVER_BOUNCES &&
        CRM_STEP_PUSH(stepper, embedded, mover->slot)) {
        mover->flags |= CRM_MOVER_EMBEDDED;
        crm_note_corrected(stepper, index);
    }
}

// The way out of the walls; not found if the ball is in none.
static crm_way way_from_walls(crm_stepper *stepper, uint32_t index, unsigned past) {
    crm_barriers view;
    crm_sighting sighting;
    if (!crm_open_barriers(stepper, index, past, &view) ||
        crm_sight(stepper, &(crm_sweep_def){.mover = view.shape}, &view.solids, true, &sighting) <
            0) {
        return (crm_way){0};
    }
    crm_way way = crm_way_out(&(crm_way_def){.mover = view.shape,
                                             .limit = crm_way_limit(view.shape),
                                             .up = {0, -1},
                                             .guarded = true},
                              &view.solids);
    stepper->failed |= way.status != CAROM_OK;
    return way;
}

// It takes the shortest way if the balls there can be nudged aside, or else one that is free.
static void leave_walls(crm_stepper *stepper, uint32_t index) {
    const carom_vec *origin = &crm_mover_body(stepper, &stepper->movers.items[index])->shape.origin;
    crm_way way = way_from_walls(stepper, index, CRM_PAST_BALLS | CRM_PAST_ENTERED_MOVERS);
    if (!way.found) {
        return;
    }
    crm_nudge(stepper, index, crm_sub(way.origin, *origin),
              CRM_PAST_ENTERED_MOVERS | CRM_PAST_ENTERED_WALLS);
    if (crm_manhattan(crm_sub(way.origin, *origin)) > CRM_FLUSH) {
        way = way_from_walls(stepper, index, CRM_PAST_ENTERED_MOVERS);
    }
    if (way.found) {
        crm_try_ball_at(stepper, index, way.origin);
    }
}

// How a is to leave b. It is worked out the same way round from either side.
static carom_penetration penetration_of(const carom_world *world, uint32_t a, uint32_t b) {
    const carom_shape *first = &world->bodies.items[a < b ? a : b].shape;
    const carom_shape *second = &world->bodies.items[a < b ? b : a].shape;
    carom_penetration way = crm_contact(first, second);
    if (first->kind == CAROM_CIRCLE && second->kind == CAROM_CIRCLE &&
        crm_is_zero(crm_sub(first->origin, second->origin))) {
        // Any way is as short, and balls spawned on one spot should not part along one line.
        way.normal = crm_nth_direction(a + b);
    }
    way.normal = a < b ? way.normal : crm_neg(way.normal);
    return way;
}

// Multiples of 2^-30 add up exactly, in any order.
static carom_vec on_fine_grid(carom_vec a) {
    const double grain = 1073741824.0;
    return crm_vec(trunc(a.x * grain) / grain, trunc(a.y * grain) / grain);
}

typedef struct parting {
    crm_stepper *stepper;
    int pass;
    size_t work;
    // Of the ball in hand:
    uint32_t slot;
    crm_selection blockers;
    carom_vec shift;
    double longest; // of the terms of that; negative if it has none
} parting;

// Adds the ball's share, by mass, of the way out of another. After the first pass it overshoots, or
// a crowd would only ever get nearer to being apart.
static bool add_way_from_ball(void *context, uint32_t slot) {
    parting *state = context;
    const carom_world *world = state->stepper->world;
    const crm_body *other = &world->bodies.items[slot];
    if (!(other->flags & CRM_BODY_BOUNCES) || !crm_is_zero(other->one_way) ||
        !crm_selects(&state->blockers, world, slot) ||
        !crm_solid_parts_overlap(&world->bodies.items[state->slot].shape, &other->shape)) {
        return true;
    }
    carom_penetration way = penetration_of(world, state->slot, slot);
    state->stepper->failed |= way.status != CAROM_OK;
    uint32_t index = way.hit ? crm_mover_of(state->stepper, slot) : CRM_NOBODY;
    if (index != CRM_NOBODY) {
        double mass = crm_projectile_of(world, slot)->mass;
        double share = mass / (mass + crm_projectile_of(world, state->slot)->mass);
        double length = share * (state->pass ? 1.5 * way.depth + CRM_MARGIN : way.depth);
        if (state->pass >= EMBED_STRAIGHT_PASSES) {
            way.normal = crm_add_scaled(way.normal, crm_perp(way.normal), 0.125);
        }
        state->shift = crm_add(state->shift, on_fine_grid(crm_scale(way.normal, length)));
        state->longest = crm_max(state->longest, length);
        state->work++;
        crm_note_embedded(state->stepper, index);
    }
    return !state->stepper->failed;
}

// Lists the ball with its shift if it is in any other.
static void plan_shift(parting *state, uint32_t slot) {
    crm_stepper *stepper = state->stepper;
    carom_world *world = stepper->world;
    const crm_body *body = &world->bodies.items[slot];
    state->slot = slot;
    state->blockers = crm_blockers_of(world, crm_world_handle(world, slot));
    state->shift = crm_vec(0, 0);
    state->longest = -1;
    stepper->failed |= !crm_broad_refresh(world->broad, state->blockers.layers);
    if (!stepper->failed && crm_is_zero(body->one_way)) {
        crm_reach reach = crm_reach_of(crm_shape_extent(&body->shape));
        crm_broad_search(world->broad, &reach, state->blockers.layers, add_way_from_ball, state);
    }
    uint32_t index = crm_mover_of(stepper, slot);
    if (state->longest >= 0) {
        double most =
            crm_max(state->longest, crm_rect_size(stepper->movers.items[index].local) / 2);
        double length = crm_length(state->shift);
        carom_vec shift = length > most ? crm_scale(state->shift, most / length) : state->shift;
        (void)CRM_STEP_PUSH(stepper, shifts, (crm_nudging){shift, index, 0});
    }
}

// All the shifts are planned before any is made, so that balls with room part symmetrically. Those
// that are found to be apart leave the list, and those that they are in join it.
static void part_balls(parting *state) {
    crm_stepper *stepper = state->stepper;
    crm_indexes *embedded = &stepper->embedded;
    stepper->failed |= !crm_sort_slots(stepper, embedded);
    stepper->shifts.count = 0;
    size_t listed = embedded->count;
    size_t kept = 0;
    for (size_t i = 0; i < listed && !stepper->failed; i++) {
        uint32_t slot = embedded->items[i];
        plan_shift(state, slot);
        embedded->items[kept] = slot;
        kept += state->longest >= 0;
    }
    memmove(embedded->items + kept, embedded->items + listed,
            (embedded->count - listed) * sizeof *embedded->items);
    embedded->count -= listed - kept;
    stepper->round++;
    for (size_t i = 0; i < stepper->shifts.count && !stepper->failed; i++) {
        const crm_nudging *planned = &stepper->shifts.items[i];
        state->work += EMBED_SWEEP_WORK *
                       crm_nudge(stepper, planned->mover, planned->shift, CRM_PAST_ENTERED_MOVERS);
    }
}

bool crm_correct_embedding(crm_stepper *stepper) {
    crm_indexes *embedded = &stepper->embedded;
    for (uint32_t i = 0; embedded->count && i < stepper->awake_count; i++) {
        const crm_body *body = crm_mover_body(stepper, &stepper->movers.items[i]);
        stepper->mover_of.items[body->projectile - 1] = i;
    }
    stepper->failed |= !crm_sort_slots(stepper, embedded);
    crm_swell_masses(stepper);
    stepper->round++;
    for (size_t i = 0; i < embedded->count && !stepper->failed; i++) {
        leave_walls(stepper, crm_mover_of(stepper, embedded->items[i]));
    }
    parting state = {.stepper = stepper};
    size_t most_work = EMBED_MOST_WORK + 4 * EMBED_SWEEP_WORK * stepper->awake_count;
    for (; embedded->count && state.pass < EMBED_PASSES && state.work < most_work; state.pass++) {
        part_balls(&state);
    }
    crm_adopt_shifts(stepper);
    stepper->opening = false;
    for (size_t i = 0; i < embedded->count && !stepper->failed; i++) {
        crm_halt(stepper, crm_mover_of(stepper, embedded->items[i]), true);
    }
    for (size_t i = 0; i < stepper->corrected.count && !stepper->failed; i++) {
        crm_foresee(stepper, stepper->corrected.items[i]);
    }
    return !stepper->failed;
}
