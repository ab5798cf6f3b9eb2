// The small helps that make a character feel solid: keeping to the floor, steps, and corners.
#include "motion/walk.h"
#include "shape/cast.h"
#include "shape/part_pairs.h"

// Stands the character where a downward probe hit, if that is on a floor, without noting a turn.
static bool try_landing(crm_walk *walk, const crm_strike *strike, crm_footing *footing) {
    if (!strike->hit.hit) {
        return false;
    }
    carom_shape landed = walk->trip.shape;
    landed.origin = strike->origin;
    crm_find_footing(&landed, walk->gait, crm_vec(0, 0), &walk->trip.nearby.solids, footing);
    return footing->floor.hit;
}

bool crm_walk_settle(crm_walk *walk, double drop) {
    crm_strike strike;
    crm_footing footing;
    crm_trip_probe(&walk->trip, crm_scale(walk->gait->up, -crm_max(drop, 0) - 2 * CAROM_SLOP),
                   &strike);
    if (!try_landing(walk, &strike, &footing)) {
        return false;
    }
    crm_trip_go(&walk->trip, strike.origin);
    walk->footing = footing;
    return true;
}

// Up, along by `stride` toward `side`, and down. Goes that way only if it ends on a floor.
static bool try_step(crm_walk *walk, double height, double stride, double side) {
    crm_trip *trip = &walk->trip;
    const carom_shape start = trip->shape;
    carom_vec up = walk->gait->up;
    crm_strike legs[3];
    crm_trip_probe(trip, crm_scale(up, height), &legs[0]);
    trip->shape.origin = legs[0].origin;
    crm_trip_probe(trip, crm_scale(crm_perp(up), copysign(stride, side)), &legs[1]);
    trip->shape.origin = legs[1].origin;
    stride = crm_length(crm_sub(legs[1].origin, legs[0].origin));
    bool taken = stride > 2 * CAROM_SLOP;
    crm_footing footing;
    if (taken) {
        crm_trip_probe(trip, crm_scale(up, -height - stride * walk->gait->floor_slope), &legs[2]);
        // A rounded body could come to rest on an edge that is higher than it was raised.
        taken = try_landing(walk, &legs[2], &footing) &&
                crm_is_step(&start, walk->gait, &legs[2].hit, side, &trip->nearby.solids);
    }
    trip->shape.origin = start.origin;
    if (taken) {
        for (int i = 0; i < 3; i++) {
            crm_trip_go(trip, legs[i].origin);
        }
        walk->footing = footing;
    }
    return taken;
}

bool crm_walk_step_up(crm_walk *walk, const carom_hit *hit, double side) {
    const carom_shape *shape = &walk->trip.shape;
    double height = crm_step_height_of(walk->gait, shape);
    if (height <= CAROM_SLOP ||
        !crm_is_step(shape, walk->gait, hit, side, &walk->trip.nearby.solids)) {
        return false;
    }
    // Only far enough to stand on the step: a longer stride might pass over it to no floor at all.
    double stride = crm_min(fabs(side), crm_max(64 * crm_lip_of(shape), height));
    // With a round or pointed foot, even that may come down on a later step, which is too high.
    double short_stride = crm_min(stride / 4, height / 8);
    return try_step(walk, height, stride, side) || ((shape->radius > 0 || !crm_is_upright(shape)) &&
                                                    try_step(walk, height, short_stride, side));
}

typedef struct nudge_search {
    crm_cast ahead;
    carom_vec aside; // unit: the way to shift
    double needed;
} nudge_search;

static bool measure_clip(void *context, const crm_part_pair *pair) {
    nudge_search *search = context;
    const carom_shape *part = &pair->part->shape;
    crm_impact impact;
    crm_meeting meeting = crm_cast_convex(&search->ahead, pair->own, part, &impact);
    if (meeting <= CRM_GRAZE || !crm_is_zero(pair->part->one_way)) {
        return true;
    }
    double clip = crm_dot(crm_sub(part->origin, pair->own->origin), search->aside) +
                  crm_shadow_of(part, search->aside).high -
                  crm_shadow_of(pair->own, search->aside).low;
    // A face that is met at a slant is for sliding along.
    bool slanted = meeting == CRM_FACE && fabs(crm_dot(impact.normal, search->aside)) > 0.5;
    search->needed = crm_max(search->needed, slanted ? INFINITY : clip);
    return true;
}

// Shifts the trip's shape until `search->ahead` is free. A ragged edge may take several goes.
static bool shift_clear(crm_trip *trip, nudge_search *search, double limit) {
    for (int goes = 0; goes < 8; goes++) {
        search->needed = 0;
        crm_visit_pairs(&trip->shape, search->ahead.delta, &search->ahead.limit,
                        &(double){CRM_MARGIN}, &trip->nearby.solids, measure_clip, search);
        limit -= search->needed;
        if (search->needed == 0 || limit < -CAROM_SLOP) {
            return false;
        }
        crm_strike strike;
        crm_trip_probe(trip, crm_scale(search->aside, search->needed), &strike);
        if (strike.hit.hit && (1 - strike.hit.time) * search->needed > CRM_FLUSH) {
            return false;
        }
        trip->shape.origin = strike.origin;
        crm_trip_probe(trip, search->ahead.delta, &strike);
        if (!strike.hit.hit) {
            return true;
        }
    }
    return false;
}

bool crm_walk_nudge(crm_walk *walk, crm_slide *slide, const carom_hit *hit, bool beside_wall) {
    carom_vec request = slide->request;
    crm_trip *trip = &walk->trip;
    const crm_gait *gait = walk->gait;
    double lip = crm_lip_of(&trip->shape);
    double limit = gait->nudge < 0 ? lip : gait->nudge;
    double rise = crm_dot(hit->normal, gait->up);
    carom_vec ahead = gait->up;
    if (gait->top_down) {
        ahead = trip->shape.radius > 0 ? crm_unit(request) : crm_neg(hit->normal);
    } else if (rise > 0 && beside_wall) {
        // A lip in the wall that it is sliding down is no ledge.
        ahead = crm_neg(gait->up);
        limit = crm_min(limit, lip);
    } else if (rise > -1e-9) {
        return false;
    }
    if (crm_dot(request, ahead) <= 0) {
        return false;
    }
    carom_vec aside = crm_perp(ahead);
    crm_range width = crm_shadow_of(&trip->shape, aside);
    double spot = crm_dot(crm_sub(hit->point, trip->shape.origin), aside);
    aside = spot - width.low < width.high - spot ? aside : crm_neg(aside);
    bool heads_back = crm_dot(request, aside) < -1e-9 * crm_length(request);
    limit = heads_back ? crm_min(limit, lip) : limit;
    if (limit <= 0 || crm_min(spot - width.low, width.high - spot) > limit + CAROM_SLOP) {
        return false;
    }
    carom_vec start = trip->shape.origin;
    nudge_search search = {
        crm_cast_of(crm_scale(ahead, trip->shape.radius + crm_max(lip, CRM_MARGIN))), aside, 0};
    if (!shift_clear(trip, &search, limit)) {
        trip->shape.origin = start;
        return false;
    }
    slide->goal = crm_add(slide->goal, crm_sub(trip->shape.origin, start));
    slide->touching = 0;
    crm_trip_go(trip, trip->shape.origin);
    if (heads_back) {
        // Just past the corner, or it would meet that again.
        crm_strike strike;
        crm_trip_probe(trip, crm_scale(ahead, CRM_MARGIN), &strike);
        crm_trip_go(trip, strike.origin);
    }
    return true;
}
