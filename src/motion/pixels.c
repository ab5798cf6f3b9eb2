#include "motion/pixels.h"

static carom_vec nearest_whole(carom_vec value) {
    return crm_vec(floor(value.x + 0.5), floor(value.y + 0.5));
}

bool crm_is_in_reach(const carom_shape *shape, const crm_solids *solids, carom_vec origin) {
    crm_sweep_def def = {
        .mover = shape, .delta = crm_sub(origin, shape->origin), .up = {0, -1}, .stuck = true};
    for (int tries = 0; tries < 3; tries++) {
        crm_strike strike;
        crm_first_strike(&def, solids, &strike);
        double inward = -crm_dot(def.delta, strike.hit.normal);
        double rest = 1 - strike.hit.time;
        if (!strike.hit.hit || rest * crm_length(def.delta) <= CRM_FLUSH) {
            return true;
        }
        if (rest * inward > CRM_FLUSH) {
            return false;
        }
        // A slant into a face that is only rounding must not hide a hit beyond it.
        def.delta = crm_add_scaled(def.delta, strike.hit.normal, crm_min(inward, 2 * CRM_FLUSH));
    }
    return false;
}

// The next move starts by going back to the truth, which a one-way could prevent.
static bool pixel_will_do(const carom_shape *shape, const crm_solids *solids, carom_vec origin) {
    carom_shape there = *shape;
    there.origin = origin;
    return crm_is_in_reach(shape, solids, origin) &&
           (crm_is_in_reach(&there, solids, shape->origin) ||
            crm_sweep(shape, crm_vec(0, 0), solids, true).hit);
}

// As crm_nearest_pixel, among the positions no further than `leash` from `anchor`.
static bool nearest_pixel_on_leash(const carom_shape *shape, const crm_solids *solids,
                                   carom_vec anchor, double leash, carom_vec *origin) {
    carom_vec middle = crm_rounded_origin(shape);
    carom_vec off = crm_sub(middle, shape->origin);
    *origin = middle;
    double distance = crm_length(crm_sub(middle, anchor));
    if (distance > leash) {
        middle =
            crm_add(anchor, nearest_whole(crm_scale(crm_sub(middle, anchor), leash / distance)));
        off = crm_sub(middle, shape->origin);
    } else if (fabs(off.x) + fabs(off.y) <= CRM_FLUSH || pixel_will_do(shape, solids, middle)) {
        return true;
    }
    double best = CRM_PIXEL_PLAY;
    for (int i = 0; i < 25; i++) {
        int row = i / 5;
        carom_vec shift = {i % 5 - 2, row - 2};
        carom_vec pixel = crm_add(middle, shift);
        double cost = crm_length(crm_add(off, shift));
        if (cost < best && (i != 12 || distance > leash) &&
            crm_length(crm_sub(pixel, anchor)) <= leash && pixel_will_do(shape, solids, pixel)) {
            best = cost;
            *origin = pixel;
        }
    }
    return best < CRM_PIXEL_PLAY;
}

bool crm_nearest_pixel(const carom_shape *shape, const crm_solids *solids, carom_vec *origin) {
    return nearest_pixel_on_leash(shape, solids, shape->origin, INFINITY, origin);
}

carom_vec crm_pixels_begin(crm_trip *trip, const crm_actor *actor, carom_vec delta,
                           crm_fractions *fractions) {
    carom_vec truth = crm_true_shape(trip->world, actor->slot).origin;
    if (!crm_is_zero(crm_sub(truth, trip->shape.origin))) {
        crm_strike strike;
        crm_trip_probe(trip, crm_sub(truth, trip->shape.origin), &strike);
        crm_trip_go(trip, strike.origin);
    }
    carom_vec wanted =
        crm_add(delta, crm_vec_min(crm_vec_max(actor->fractions.remainder, crm_vec(-1, -1)),
                                   crm_vec(1, 1)));
    carom_vec right = crm_perp(actor->gait.up);
    carom_vec steps = nearest_whole(crm_unrotate(wanted, right));
    // What is owed is paid only with a move the same way, or a body at rest could take a step.
    carom_vec asked = crm_unrotate(delta, right);
    double noise = 1e-9 * (fabs(asked.x) + fabs(asked.y));
    steps =
        crm_vec(steps.x * asked.x > noise ? steps.x : 0, steps.y * asked.y > noise ? steps.y : 0);
    carom_vec whole = crm_rotate(steps, right);
    *fractions = (crm_fractions){.remainder = crm_sub(wanted, whole)};
    return whole;
}

static bool has_floor_at(const crm_trip *trip, const crm_gait *gait, carom_vec origin) {
    carom_shape shape = trip->shape;
    shape.origin = origin;
    crm_footing footing;
    crm_find_footing(&shape, gait, crm_vec(0, 0), &trip->nearby.solids, &footing);
    return footing.floor.hit && !footing.inside;
}

// How far, in pixels, a character whose way out led to no whole position looks for another.
#define WIDEST_PIXEL_SEARCH 64

static void escape_by_pixels(crm_trip *trip) {
    carom_vec size = crm_bounds_size(crm_local_bounds(&trip->shape));
    double best = crm_min(2 * crm_max(size.x, size.y), WIDEST_PIXEL_SEARCH);
    int reach = (int)best;
    carom_vec middle = crm_rounded_origin(&trip->shape);
    carom_vec found = trip->start;
    carom_shape there = trip->shape;
    crm_solids_without closed = crm_leave_out(&trip->nearby.solids, 0, true); // as for any way out
    trip->stuck = true;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            there.origin = crm_add(middle, crm_vec(x, y));
            double distance = crm_length(crm_vec(x, y));
            if (distance < best && crm_is_in_reach(&trip->shape, &closed.solids, there.origin) &&
                !crm_sweep(&there, crm_vec(0, 0), &closed.solids, true).hit) {
                best = distance;
                found = there.origin;
                trip->stuck = false;
            }
        }
    }
    crm_trip_go(trip, found);
}

static bool began_inside(const crm_trip *trip) {
    return trip->world->move_hits.count > 0 && trip->world->move_hits.items[0].inside;
}

// The most that rounding adds to a move: a pixel's diagonal, and a little.
#define MOST_PIXEL_GAIN 1.5

// How far it may be seen to go. Without a limit it would wait at a gap too tight for any whole
// position while the truth went through, and then leap to the far side.
static double longest_seen_move(const crm_trip *trip, const crm_actor *actor) {
    if (began_inside(trip)) {
        return INFINITY;
    }
    carom_vec was = crm_true_shape(trip->world, actor->slot).origin;
    double gone = crm_length(crm_sub(trip->shape.origin, was));
    return gone + (gone > CRM_FLUSH ? MOST_PIXEL_GAIN : CAROM_SLOP);
}

// The move has led to a spot too tight for any whole position, so it is shown where it was.
static bool give_up_pixels(crm_trip *trip, crm_fractions *fractions) {
    carom_world *world = trip->world;
    carom_vec residue = crm_sub(trip->shape.origin, trip->start);
    bool escaped = began_inside(trip);
    crm_strike blocked;
    crm_trip_probe(trip, crm_sub(crm_rounded_origin(&trip->shape), trip->shape.origin), &blocked);
    if (blocked.hit.hit) {
        crm_trip_report(trip, &blocked.hit, 1);
    }
    world->move_path.count = 0;
    trip->shape.origin = trip->start;
    if (escaped) {
        escape_by_pixels(trip);
        return false;
    }
    crm_trip_go(trip, trip->start);
    bool near = crm_length(residue) <= CRM_PIXEL_PLAY &&
                crm_is_in_reach(&trip->shape, &trip->nearby.solids, crm_add(trip->start, residue));
    fractions->residue = near ? residue : crm_vec(0, 0);
    return near;
}

bool crm_pixels_end(crm_trip *trip, const crm_actor *actor, const crm_footing *footing,
                    crm_fractions *fractions) {
    const crm_gait *gait = &actor->gait;
    // What was owed toward a surface that stops it is forgiven.
    if (footing->floor.hit) {
        fractions->remainder =
            crm_scale(crm_perp(gait->up), crm_cross(gait->up, fractions->remainder));
    }
    carom_vec truth = trip->shape.origin;
    carom_vec origin;
    if (!nearest_pixel_on_leash(&trip->shape, &trip->nearby.solids, trip->start,
                                longest_seen_move(trip, actor), &origin)) {
        return give_up_pixels(trip, fractions);
    }
    crm_trip_go(trip, origin);
    fractions->residue = crm_sub(truth, origin);

    // In the open, or on still and level ground, it goes on from the pixel, so that it lines up
    // with gaps just as it is seen to.
    carom_vec right = crm_perp(gait->up);
    bool level = (right.x == 0 || right.y == 0) &&
                 (!footing->floor.hit || (crm_dot(footing->floor.normal, right) == 0 &&
                                          !footing->on_corner && !actor->carrier));
    carom_vec loose = {0, 0};
    if (level && !footing->on_wall && !footing->on_ceiling) {
        loose = footing->floor.hit ? crm_scale(right, crm_dot(fractions->residue, right))
                                   : fractions->residue;
    }
    if (footing->floor.hit && !crm_is_zero(loose) &&
        !has_floor_at(trip, gait, crm_sub(truth, loose))) {
        return true;
    }
    fractions->residue = crm_sub(fractions->residue, loose);
    fractions->remainder = crm_add(fractions->remainder, loose);
    return footing->floor.hit || crm_is_zero(loose);
}
