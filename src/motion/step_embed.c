// Embedding correction: bouncing bodies that begin in each other or in a wall are moved apart, and
// keep their velocities. All move at once, so the order of the bodies does not matter.
#include "motion/slide.h"
#include "motion/stepper.h"
#include "shape/way_out.h"

// What is still embedded after this many passes, or this many pairs, waits for the next step.
#define EMBED_PASSES 32
#define EMBED_MOST_PAIRS (1 << 20)

// After this many, the ways out are skewed: a row that is too long for its walls must buckle.
#define EMBED_STRAIGHT_PASSES 16

void crm_note_embedded(crm_stepper *stepper, uint32_t index) {
    crm_mover *mover = &stepper->movers.items[index];
    if ((mover->flags & (CRM_MOVER_BOUNCES | CRM_MOVER_EMBEDDED)) == CRM_MOVER_BOUNCES &&
        CRM_STEP_PUSH(stepper, embedded, index)) {
        mover->flags |= CRM_MOVER_EMBEDDED;
    }
}

static void shift_mover(crm_stepper *stepper, uint32_t index, carom_vec origin) {
    crm_mover *mover = &stepper->movers.items[index];
    carom_shape shape = crm_mover_shape(stepper, mover, 0);
    shape.origin = origin;
    carom_bounds range = crm_bounds_grown(crm_bounds_at(crm_vec(0, 0)), CAROM_MAX_NUMBER);
    if (crm_is_zero(crm_sub(origin, mover->origin)) ||
        !crm_bounds_hold(range,
                         crm_bounds_union(crm_shape_extent(&shape), crm_bounds_at(origin)))) {
        return;
    }
    mover->origin = origin;
    mover->flags |= CRM_MOVER_SHIFTED;
    crm_plan_leg(mover, stepper->seconds);
    crm_begin_leg(stepper, index);
    crm_cover_leg(stepper, index);
}

static void leave_walls(crm_stepper *stepper, uint32_t index) {
    const crm_mover *mover = &stepper->movers.items[index];
    carom_shape shape = crm_mover_shape(stepper, mover, 0);
    crm_walls walls = crm_walls_of(stepper, index);
    crm_sighting sighting;
    if (crm_sight(stepper, &(crm_sweep_def){.mover = &shape}, &walls.solids, true, &sighting) < 0) {
        return;
    }
    carom_vec size = crm_bounds_size(crm_local_bounds(&shape));
    crm_way way = crm_way_out(&(crm_way_def){.mover = &shape,
                                             .limit = 2 * crm_max(size.x, size.y) + CAROM_SLOP,
                                             .up = {0, -1},
                                             .guarded = true},
                              &walls.solids);
    stepper->failed |= way.status != CAROM_OK;
    if (way.found) {
        shift_mover(stepper, index, way.origin);
    }
}

// How a is to leave b. It is worked out the same way round from either side.
static carom_penetration penetration_of(crm_stepper *stepper, const crm_mover *a,
                                        const crm_mover *b) {
    bool turned = a->slot > b->slot;
    carom_shape first = crm_mover_shape(stepper, turned ? b : a, 0);
    carom_shape second = crm_mover_shape(stepper, turned ? a : b, 0);
    carom_penetration way = crm_contact(&first, &second);
    stepper->failed |= way.status != CAROM_OK;
    if (a->radius * b->radius > 0 && crm_is_zero(crm_sub(a->origin, b->origin))) {
        // Any way is as short, and a crowd spawned on one spot should not part along one line.
        way.normal = carom_direction(137.5 * (double)((a->slot + b->slot) % 4096));
    }
    way.normal = turned ? crm_neg(way.normal) : way.normal;
    return way;
}

// Multiples of 2^-30 add up exactly, in any order.
static carom_vec on_fine_grid(carom_vec a) {
    const double grain = 1073741824.0;
    return crm_vec(trunc(a.x * grain) / grain, trunc(a.y * grain) / grain);
}

// The mover's share, by mass, of the way out of each neighbour. After the first pass it overshoots,
// or a crowd would only ever get nearer to being apart.
static carom_vec shift_from_neighbours(crm_stepper *stepper, uint32_t index, int pass,
                                       size_t *pairs) {
    const crm_mover *a = &stepper->movers.items[index];
    carom_vec shift = {0, 0};
    double longest = crm_rect_size(a->local) / 2;
    for (uint32_t link = a->first_link; link != CRM_NOBODY;
         link = stepper->links.items[link].next) {
        uint32_t other = stepper->links.items[link].other;
        const crm_mover *b = other & CRM_WALL_LINK ? NULL : &stepper->movers.items[other];
        // A bullet that begins inside has hit it instead.
        if (!b || (!(b->flags & CRM_MOVER_BOUNCES) && !crm_is_zero(b->pace)) ||
            !crm_is_zero(crm_mover_body(stepper, a)->one_way) ||
            !crm_is_zero(crm_mover_body(stepper, b)->one_way)) {
            continue;
        }
        ++*pairs;
        carom_penetration way = penetration_of(stepper, a, b);
        if (way.hit) {
            double mass = b->projectile->mass;
            double share = b->flags & CRM_MOVER_BOUNCES ? mass / (mass + a->projectile->mass) : 1;
            double length = share * (pass ? 1.5 * way.depth + CRM_MARGIN : way.depth);
            if (pass >= EMBED_STRAIGHT_PASSES) {
                way.normal = crm_add_scaled(way.normal, crm_perp(way.normal), 0.125);
            }
            shift = crm_add(shift, on_fine_grid(crm_scale(way.normal, length)));
            longest = crm_max(longest, length);
            crm_note_embedded(stepper, other);
        }
    }
    double length = crm_length(shift);
    return length > longest ? crm_scale(shift, longest / length) : shift;
}

// Goes as far as the walls allow, and slides along the first.
static void shift_among_walls(crm_stepper *stepper, uint32_t index, carom_vec shift) {
    carom_shape shape = crm_mover_shape(stepper, &stepper->movers.items[index], 0);
    crm_walls walls = crm_walls_of(stepper, index);
    for (int leg = 0; leg < 2 && !crm_is_zero(shift); leg++) {
        crm_sighting sighting;
        double share = crm_sight(stepper, &(crm_sweep_def){.mover = &shape, .delta = shift},
                                 &walls.solids, true, &sighting);
        if (share < 0) {
            shape.origin = crm_add(shape.origin, shift);
            break;
        }
        shape.origin = sighting.landing;
        shift =
            crm_along_surface(crm_scale(shift, sighting.inside ? 0 : 1 - share), sighting.normal);
    }
    shift_mover(stepper, index, shape.origin);
}

// Returns whether any overlapped. The list grows as it goes, by those that are overlapped.
static bool part_movers(crm_stepper *stepper, int pass, size_t *pairs) {
    bool any = false;
    stepper->shifts.count = 0;
    for (size_t i = 0; i < stepper->embedded.count && !stepper->failed; i++) {
        uint32_t index = stepper->embedded.items[i];
        if (stepper->movers.items[index].flags & CRM_MOVER_IDLE) {
            crm_cover_leg(stepper, index);
        }
        carom_vec shift = shift_from_neighbours(stepper, index, pass, pairs);
        any |= !crm_is_zero(shift);
        (void)CRM_STEP_PUSH(stepper, shifts, shift);
    }
    for (size_t i = 0; i < stepper->shifts.count && !stepper->failed; i++) {
        shift_among_walls(stepper, stepper->embedded.items[i], stepper->shifts.items[i]);
    }
    return any;
}

void crm_correct_embedding(crm_stepper *stepper) {
    for (size_t i = 0; i < stepper->embedded.count && !stepper->failed; i++) {
        leave_walls(stepper, stepper->embedded.items[i]);
    }
    size_t pairs = 0;
    bool unfinished = true;
    for (int pass = 0; unfinished && pass < EMBED_PASSES && pairs < EMBED_MOST_PAIRS; pass++) {
        unfinished = part_movers(stepper, pass, &pairs);
    }
    stepper->opening = false;
    for (size_t i = 0; i < stepper->embedded.count; i++) {
        uint32_t index = stepper->embedded.items[i];
        crm_plan_leg(&stepper->movers.items[index], stepper->seconds);
        if (i < stepper->shifts.count && !crm_is_zero(stepper->shifts.items[i])) {
            crm_halt(stepper, index, true);
        }
        crm_begin_leg(stepper, index);
    }
    for (size_t i = 0; i < stepper->embedded.count && !stepper->failed; i++) {
        crm_foresee(stepper, stepper->embedded.items[i]);
    }
}
