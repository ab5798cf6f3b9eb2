// A character where it stands: what it touches and senses, crouching, and dropping through a ledge.
#include "motion/character.h"
#include "motion/pixels.h"
#include "shape/part_pairs.h"
#include "shape/touch.h"
#include "shape/way_out.h"

carom_stance carom_character_stance(carom_world *world, carom_body body) {
    const crm_actor *actor = crm_character_of(world, body);
    crm_world_solids blockers;
    if (!actor || !crm_world_solids_of(world, crm_blockers_of(world, body), &blockers)) {
        return (carom_stance){.status = crm_last_status()};
    }
    carom_shape shape = crm_true_shape(world, actor->slot);
    crm_footing footing;
    unsigned shortages = crm_shortages();
    crm_find_footing(&shape, &actor->gait, crm_standing_request(world, actor), &blockers.solids,
                     &footing);
    if (crm_shortages() != shortages) {
        return (carom_stance){.status = CAROM_ERROR_MEMORY};
    }
    carom_stance stance = {.on_floor = footing.floor.hit,
                           .on_wall = footing.on_wall,
                           .on_ceiling = footing.on_ceiling,
                           .wall_side = footing.walls[1] - footing.walls[0],
                           .wall = footing.wall,
                           .wall_normal = footing.wall_normal,
                           .air_time = footing.floor.hit ? 0 : actor->air_time};
    if (stance.on_floor) {
        const crm_actor *platform = crm_actor_of(world, crm_body_slot(footing.floor.body));
        stance.floor = footing.floor.body;
        stance.floor_cell = footing.floor.cell;
        stance.floor_normal = footing.floor.normal;
        stance.floor_velocity = platform ? platform->surface_velocity : crm_vec(0, 0);
    }
    return stance;
}

static carom_hit probe_for_ledge(const carom_shape *shape, const crm_gait *gait, double side,
                                 double distance, const crm_solids *solids) {
    carom_vec ahead = crm_scale(crm_perp(gait->up), side);
    crm_range height = crm_shadow_of(shape, gait->up);
    crm_range width = crm_shadow_of(shape, ahead);
    // From half way up, so that a rising slope is found too.
    double middle = (height.low + height.high) / 2;
    carom_vec start =
        crm_add_scaled(shape->origin, ahead, width.high + crm_max(crm_lip_of(shape), CRM_MARGIN));
    start = crm_add_scaled(start, gait->up, middle);
    carom_shape ray = carom_point(start.x, start.y);
    return crm_sweep(&ray, crm_scale(gait->up, height.low - middle - distance), solids, false);
}

carom_hit carom_character_probe(carom_world *world, carom_body body, carom_probe probe,
                                double distance) {
    const crm_actor *actor = crm_character_of(world, body);
    crm_world_solids blockers;
    if (!actor || !crm_check_size("distance", distance) ||
        ((unsigned)probe > CAROM_PROBE_LEDGE_RIGHT &&
         !carom_set_error(CAROM_ERROR_ARGUMENT, "probe is %d, not one of the four", (int)probe)) ||
        !crm_world_solids_of(world, crm_blockers_of(world, body), &blockers)) {
        return (carom_hit){.status = crm_last_status()};
    }
    carom_shape shape = crm_true_shape(world, actor->slot);
    if (probe >= CAROM_PROBE_LEDGE_LEFT) {
        return probe_for_ledge(&shape, &actor->gait, probe == CAROM_PROBE_LEDGE_LEFT ? -1 : 1,
                               distance, &blockers.solids);
    }
    // A probe of no length still finds what is touched.
    distance = crm_max(distance, CRM_FLUSH);
    return crm_sweep(&shape,
                     crm_scale(actor->gait.up, probe == CAROM_PROBE_HEAD ? distance : -distance),
                     &blockers.solids, false);
}

static bool has_room(const carom_shape *shape, const crm_solids *solids) {
    crm_strike strike;
    crm_first_strike(&(crm_sweep_def){.mover = shape, .up = {0, -1}}, solids, &strike);
    return !strike.hit.inside && !strike.hit.status;
}

// Tries the whole positions round a shape, the nearest first, and leaves it on the one that fits.
static bool has_room_on_pixels(carom_shape *shape, const crm_solids *solids) {
    carom_vec nearest = crm_rounded_origin(shape);
    carom_vec off = crm_sub(shape->origin, nearest);
    for (int i = 0; i < 4; i++) {
        carom_vec shift = {i % 2 ? (off.x > 0) - (off.x < 0) : 0,
                           i / 2 ? (off.y > 0) - (off.y < 0) : 0};
        shape->origin = crm_add(nearest, shift);
        if (has_room(shape, solids)) {
            return true;
        }
    }
    return false;
}

bool carom_body_try_shape(carom_world *world, carom_body body, carom_shape shape,
                          carom_anchor anchor) {
    const crm_body *found = crm_world_body(world, body);
    crm_world_solids blockers;
    if (!found || !crm_check_shape("shape", &shape) || !crm_check_anchor(anchor) ||
        !crm_world_solids_of(world, crm_blockers_of(world, body), &blockers)) {
        return false;
    }
    carom_vec shift =
        crm_sub(crm_anchor_offset(&found->shape, anchor), crm_anchor_offset(&shape, anchor));
    shape.origin = crm_add(found->shape.origin, shift);
    crm_actor *actor = crm_actor_of(world, crm_body_slot(body));

    bool in_place = actor && crm_is_zero(crm_sub(actor->request_origin, found->shape.origin));
    bool fits = actor && actor->gait.whole_pixels ? has_room_on_pixels(&shape, &blockers.solids)
                                                  : has_room(&shape, &blockers.solids);
    if (!fits || !carom_body_set_shape(world, body, shape)) {
        return false;
    }
    if (in_place) {
        actor->request_origin = shape.origin;
    }
    return true;
}

// Straight down, well past the slop even on the steepest floor. Whole pixels go a pixel at a time
// on each axis, so under a tilted floor they need room for the sideways one to come first.
static carom_vec sunk_origin(carom_shape shape, const crm_gait *gait, carom_vec normal) {
    double pixels = normal.x == 0 || normal.y == 0 ? 1 : 2;
    double depth = (gait->whole_pixels ? pixels : CRM_MARGIN) / crm_dot(normal, gait->up);
    shape.origin = crm_add_scaled(shape.origin, gait->up, -depth);
    return gait->whole_pixels ? crm_rounded_origin(&shape) : shape.origin;
}

bool carom_character_drop_through(carom_world *world, carom_body body) {
    crm_actor *actor = crm_character_of(world, body);
    crm_trip trip;
    if (!actor || !crm_trip_begin(&trip, world, body, crm_vec(0, 0), 0)) {
        return false;
    }
    const crm_gait *gait = &actor->gait;
    crm_footing footing;
    carom_shape shape = crm_true_shape(world, actor->slot);
    crm_find_footing(&shape, gait, crm_vec(0, 0), &trip.nearby.solids, &footing);
    if (!footing.floor.hit) {
        return false;
    }
    carom_vec normal = footing.floor.normal;
    carom_vec goal = sunk_origin(shape, gait, normal);
    crm_solids_without closed = crm_leave_out(&trip.nearby.solids, 0, true);
    if (crm_sweep(&trip.shape, crm_sub(goal, trip.shape.origin), &closed.solids, true).hit) {
        return false;
    }
    crm_trip_go(&trip, goal);
    if (!crm_trip_end(&trip, crm_vec(0, 0), false)) {
        return false;
    }
    actor->fractions.residue = crm_vec(0, 0);
    actor->dropped_from = footing.floor.body;
    actor->dropped_normal = normal;
    // Running downhill it keeps its descent, or it would come out of the slope and land again.
    double outward = crm_dot(actor->velocity, normal);
    if (outward > 0 && !crm_rises_off(actor->velocity, gait->up, normal)) {
        actor->velocity =
            crm_add_scaled(actor->velocity, gait->up, -outward / crm_dot(normal, gait->up));
    }
    return true;
}
