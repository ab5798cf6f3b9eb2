// Moves a character: through the air until it lands, then along the floor.
#include "motion/walk.h"

#include "motion/pixels.h"

CRM_INLINE void trim_on_floor(crm_walk *walk, carom_vec normal) {
    carom_vec up = walk->gait->up;
    if (!crm_rises_off(walk->velocity, up, normal)) {
        walk->velocity = crm_scale(crm_perp(up), crm_cross(up, walk->velocity));
    }
}

// A motion turned along a surface, never climbing a steep slope faster than it was rising anyway.
static carom_vec along_wall(const crm_gait *gait, carom_vec motion, carom_vec normal) {
    carom_vec along = crm_along_surface(motion, normal);
    double climb = crm_dot(along, gait->up);
    double allowed = crm_max(crm_dot(motion, gait->up), 0);
    bool slope = !gait->top_down && crm_dot(normal, gait->up) > 0;
    return slope && climb > allowed ? crm_scale(along, allowed / climb) : along;
}

static void trim_in_air(crm_walk *walk, carom_vec normal) {
    carom_vec up = walk->gait->up;
    carom_vec velocity = walk->velocity;
    double fall = -crm_dot(velocity, up);
    double facing = crm_cross(up, normal);
    if (crm_dot(velocity, normal) >= 0) {
        return;
    }
    if (walk->gait->top_down || crm_dot(normal, up) <= 0 || fall <= 0 ||
        crm_cross(up, velocity) * facing >= 0) {
        walk->velocity = along_wall(walk->gait, velocity, normal);
        return;
    }
    // Pressing into a steep slope must not brake the fall, or the character could hang there.
    double speed = crm_min(fall / fabs(facing), crm_length(velocity));
    walk->velocity = crm_scale(crm_perp(normal), copysign(speed, facing));
}

static void stop_at_wall(crm_walk *walk, carom_vec normal) {
    carom_vec up = walk->gait->up;
    if (crm_cross(up, walk->velocity) * crm_cross(up, normal) < 0) {
        walk->velocity = crm_scale(up, crm_dot(walk->velocity, up));
    }
}

// Whether the sideways part of a request is only the rounding of a tilted up.
CRM_INLINE bool is_no_stride(const crm_gait *gait, carom_vec request, double side) {
    return fabs(side) <= 1e-9 * fabs(crm_dot(request, gait->up));
}

// How far a floor rises over a distance to the right.
CRM_INLINE double rise_of_floor(const crm_gait *gait, carom_vec normal, double side) {
    return -side * crm_dot(normal, crm_perp(gait->up)) / crm_dot(normal, gait->up);
}

// The short cut for a stride that stays on one face, with nothing else near: it needs no sweep, and
// the footing goes along. Returns whether that was so.
CRM_INLINE bool glide_on_floor(crm_walk *walk, carom_vec request) {
    const crm_gait *gait = walk->gait;
    crm_footing *footing = &walk->footing;
    carom_vec right = crm_perp(gait->up);
    double side = crm_dot(request, right);
    if (is_no_stride(gait, request, side)) {
        return true;
    }
    carom_vec leg = crm_add_scaled(crm_scale(right, side), gait->up,
                                   rise_of_floor(gait, footing->floor.normal, side));
    uint64_t items = crm_trip_touching(&walk->trip, leg);
    if ((items & (items - 1)) || fabs(leg.x) + fabs(leg.y) >= footing->leeway ||
        !walk->trip.thick || walk->trip.held) {
        return false;
    }
    crm_trip_go(&walk->trip, crm_add(walk->trip.shape.origin, leg));
    footing->flush = crm_add(footing->flush, leg);
    return true;
}

// Goes along the floor for what is left of the request's sideways part. Returns whether it got
// there.
static bool walk_on_floor(crm_walk *walk, crm_slide *slide, carom_vec normal) {
    crm_trip *trip = &walk->trip;
    const crm_gait *gait = walk->gait;
    carom_vec right = crm_perp(gait->up);
    double whole = crm_dot(slide->request, right);
    bool exact = right.y == 0 ? slide->free_x : right.x == 0 && slide->free_y;
    carom_vec goal =
        exact ? slide->goal : crm_add_scaled(trip->shape.origin, right, whole * slide->left);
    double side = slide->left == 1 || !exact ? whole * slide->left
                                             : crm_dot(crm_sub(goal, trip->shape.origin), right);
    if (is_no_stride(gait, slide->request, side)) {
        return true;
    }
    for (int turns = 0; turns < CRM_MAX_TURNS && !trip->status && side * whole > 0; turns++) {
        double rise = rise_of_floor(gait, normal, side);
        carom_vec leg = crm_add_scaled(crm_scale(right, side), gait->up, rise);
        if (!crm_slide_allows(slide, leg)) {
            break;
        }
        crm_strike strike;
        crm_trip_probe(trip, leg, &strike);
        const carom_hit *hit = &strike.hit;
        slide->goal = goal;
        slide->free_x = right.y == 0;
        slide->free_y = right.x == 0;
        crm_slide_advance(slide, trip, &strike);
        double done = hit->hit ? hit->time : 1;
        double drop =
            (rise + fabs(side) * gait->floor_slope) * done + crm_step_height_of(gait, &trip->shape);
        side = hit->hit ? crm_dot(crm_sub(goal, trip->shape.origin), right) : 0;
        if (hit->hit && crm_surface_of(gait, hit->normal) == CRM_FLOOR) {
            crm_slide_meet(slide, trip, hit);
            normal = hit->normal;
            walk->footing_is_stale = true;
            continue;
        }
        // It may have gone on past a crest, and only hit something for being too high.
        crm_walk_look(walk, crm_vec(0, 0));
        bool lowered = !walk->footing.floor.hit && crm_walk_settle(walk, drop);
        if (!hit->hit) {
            return true;
        }
        if (!lowered && !(walk->footing.floor.hit && crm_walk_step_up(walk, hit, side))) {
            crm_slide_meet(slide, trip, hit);
            stop_at_wall(walk, hit->normal);
            return false;
        }
        side = crm_dot(crm_sub(goal, trip->shape.origin), right);
        slide->left = crm_clamp(side / whole, 0, 1);
        slide->touching = 0;
        normal = walk->footing.floor.normal;
    }
    return true;
}

// A round body can be nudged off one edge only to meet it again; after this many it slides.
#define MOST_NUDGES 4

// Goes through the air, sliding along walls and ceilings. Returns whether it hit nothing.
CRM_NOINLINE static bool walk_in_air(crm_walk *walk, carom_vec leg) {
    crm_trip *trip = &walk->trip;
    crm_slide slide;
    crm_slide_start(&slide, trip, leg);
    bool beside_wall = walk->footing.on_wall;
    bool clear = true;
    int nudges_left = MOST_NUDGES;
    walk->footing_is_stale = true;
    for (int turns = 0; turns < CRM_MAX_TURNS && !trip->status && crm_slide_allows(&slide, leg);
         turns++) {
        crm_strike strike;
        crm_trip_probe(trip, leg, &strike);
        if (!crm_slide_advance(&slide, trip, &strike)) {
            break;
        }
        const carom_hit *hit = &strike.hit;
        carom_vec rest = crm_scale(slide.request, slide.left);
        if (nudges_left > 0 && crm_walk_nudge(walk, &slide, hit, beside_wall)) {
            nudges_left--;
            leg = rest;
            continue;
        }
        clear = false;
        crm_surface surface = crm_surface_of(walk->gait, hit->normal);
        if (surface == CRM_FLOOR) {
            // A floor keeps the sideways motion whole, however it is tilted.
            crm_slide was = slide;
            crm_slide_meet(&slide, trip, hit);
            slide.free_x = was.free_x;
            slide.free_y = was.free_y;
            trim_on_floor(walk, hit->normal);
            if (!walk->def->stop) {
                walk_on_floor(walk, &slide, hit->normal);
            }
            break;
        }
        crm_slide_meet(&slide, trip, hit);
        trim_in_air(walk, hit->normal);
        // In a wedge each side would turn the velocity into the other, and it would never die down.
        walk->velocity = crm_slide_allows(&slide, walk->velocity) ? walk->velocity : crm_vec(0, 0);
        beside_wall |= surface == CRM_WALL;
        leg = walk->def->stop ? crm_vec(0, 0) : along_wall(walk->gait, rest, hit->normal);
    }
    return clear;
}

static bool walk_piece(crm_trip *trip, carom_vec delta, void *context) {
    crm_walk *walk = context;
    uint64_t items = crm_trip_touching(trip, delta);
    // With axes apart, or whole pixels, a piece may not show that the move as a whole rises.
    crm_walk_look_among(walk, walk->request, items);
    if (!items && !trip->held) { // all is clear air
        trip->settled = true;
        if (fabs(delta.x) + fabs(delta.y) > 0) {
            crm_trip_go(trip, crm_add(trip->shape.origin, delta));
        }
        return true;
    }
    if (CRM_UNLIKELY(!trip->settled &&
                     (walk->footing.inside || (!trip->thick && crm_is_flat(&trip->shape))))) {
        crm_strike strike;
        crm_trip_probe(trip, crm_vec(0, 0), &strike);
        crm_walk_look(walk, walk->request);
    }
    trip->settled = true;
    const carom_hit *floor = &walk->footing.floor;
    if (!floor->hit) {
        return walk_in_air(walk, delta) || !walk->def->stop;
    }
    if (crm_dot(delta, floor->normal) < 0 && crm_dot(delta, walk->gait->up) < 0) {
        crm_trip_report(trip, floor, 0);
    }
    trim_on_floor(walk, floor->normal);
    if (glide_on_floor(walk, delta)) {
        return true;
    }
    crm_slide slide;
    crm_slide_start(&slide, trip, delta);
    return walk_on_floor(walk, &slide, floor->normal) || !walk->def->stop;
}

// The hair onto one floor is not swept, and it may stand a hair deep in another already.
static bool is_free_to_settle(const crm_trip *trip, carom_vec origin) {
    carom_shape there = trip->shape;
    there.origin = origin;
    return crm_length(crm_sub(origin, trip->shape.origin)) <= CRM_FLUSH ||
           !crm_sweep(&there, crm_vec(0, 0), &trip->nearby.solids, true).hit;
}

// Then it stays as it is, even if another floor has come within the slop of its feet.
static bool is_at_rest(const crm_actor *actor, const crm_trip *trip) {
    return actor->stood && crm_is_zero(crm_sub(trip->start, actor->request_origin)) &&
           crm_is_zero(crm_sub(trip->start, trip->shape.origin));
}

carom_move crm_walk_by(carom_world *world, carom_body body, carom_vec delta, carom_vec velocity,
                       const carom_move_def *def) {
    crm_actor *actor = crm_actor_of(world, crm_body_slot(body));
    const crm_gait *gait = &actor->gait;
    crm_walk walk;
    crm_trip *trip = &walk.trip;
    // Room to look for the floor below, and for a step ahead.
    double margin = fabs(crm_cross(gait->up, delta)) * crm_min(gait->floor_slope, 1) +
                    (crm_max(gait->step_height, 0) + (gait->whole_pixels ? 2.25 : 0.25));
    if (!crm_trip_begin(trip, world, body, delta, margin)) {
        return (carom_move){.status = crm_last_status()};
    }
    trip->up = gait->up;
    walk.gait = gait;
    walk.def = def;
    walk.request = delta;
    walk.velocity = velocity;
    walk.footing_is_stale = true; // one who is held fast may take no piece at all
    crm_fractions fractions;
    if (gait->whole_pixels) {
        delta = crm_pixels_begin(trip, actor, delta, &fractions);
    }
    crm_trip_in_pieces(trip, delta, def, walk_piece, &walk);
    if (walk.footing_is_stale) {
        crm_walk_look(&walk, walk.request);
    }
    const crm_footing *footing = &walk.footing;
    if (footing->floor.hit) {
        trim_on_floor(&walk, footing->floor.normal);
        if (!trip->stuck && !crm_is_zero(crm_sub(footing->flush, trip->shape.origin)) &&
            !is_at_rest(actor, trip) && is_free_to_settle(trip, footing->flush)) {
            crm_trip_go(trip, footing->flush);
        }
    }
    if (gait->whole_pixels && !crm_pixels_end(trip, actor, footing, &fractions)) {
        crm_walk_look(&walk, walk.request);
    }
    // A request that pointed into a slope may point off the floor beyond it, and is spent by then.
    bool spent = footing->floor.hit && crm_rises_off(walk.request, gait->up, footing->floor.normal);
    if (!crm_trip_end(trip, spent ? crm_vec(0, 0) : walk.request, def->dry_run)) {
        return (carom_move){.status = trip->status};
    }

    if (!def->dry_run) {
        actor->velocity = crm_add(walk.velocity, crm_vec(0, 0));
        actor->stood = footing->floor.hit;
        actor->air_time = footing->floor.hit ? 0 : actor->air_time + def->seconds;
        if (footing->floor.hit || crm_dot(walk.request, gait->up) > 0) {
            actor->dropped_from = 0;
        }
        if (gait->whole_pixels) {
            actor->fractions = fractions;
        }
    }
    return crm_trip_result(trip, footing->floor.hit, footing->on_wall, footing->on_ceiling);
}
