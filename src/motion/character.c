// Making characters, their options, and moving one by its velocity.
#include "motion/character.h"

#include "motion/pixels.h"
#include "motion/walk.h"

#define STEEPEST_FLOOR 89

crm_actor *crm_character_of(const carom_world *world, carom_body body) {
    const crm_body *found = crm_world_body(world, body);
    if (found && !(found->flags & CRM_BODY_CHARACTER)) {
        carom_set_error(CAROM_ERROR_ARGUMENT,
                        "body is not a character: add it with carom_world_add_character");
        return NULL;
    }
    return found ? crm_actor_of(world, crm_body_slot(body)) : NULL;
}

static bool check_character_def(const carom_character_def *def) {
    return crm_check_vec("def.up", def->up) &&
           crm_check_size("def.floor_angle", def->floor_angle.value) &&
           (def->floor_angle.value <= STEEPEST_FLOOR ||
            carom_set_error(CAROM_ERROR_ARGUMENT,
                            "def.floor_angle is %g, and must be from 0 to %d degrees",
                            def->floor_angle.value, STEEPEST_FLOOR)) &&
           crm_check_size("def.step_height", def->step_height.value) &&
           crm_check_size("def.nudge", def->nudge.value) &&
           crm_check_size("def.max_speed", def->max_speed) &&
           crm_check_size("def.max_fall_speed", def->max_fall_speed);
}

crm_gait crm_gait_of(const carom_character_def *def) {
    carom_vec up = crm_unit(def->up);
    double degrees = crm_number_or(def->floor_angle, 45);
    carom_vec steepest = carom_direction(degrees);
    return (crm_gait){.up = crm_is_zero(up) ? crm_vec(0, -1) : crm_add(up, crm_vec(0, 0)),
                      .floor_cosine = steepest.x - 1e-8,
                      .floor_slope = steepest.y / steepest.x * (1 + 1e-8),
                      .step_height = crm_number_or(def->step_height, -1),
                      .nudge = crm_number_or(def->nudge, -1),
                      .max_speed = def->max_speed,
                      .max_fall_speed = def->max_fall_speed,
                      .floor_degrees = degrees,
                      .top_down = def->top_down,
                      .whole_pixels = def->whole_pixels};
}

carom_body carom_world_add_character(carom_world *world, carom_shape shape,
                                     const carom_body_def *body_def,
                                     const carom_character_def *def) {
    carom_character_def options = def ? *def : (carom_character_def){0};

    if (!crm_check_pointer("world", world) || !crm_check_shape("shape", &shape) ||
        !check_character_def(&options) || !crm_reserve_actors(world, 1)) {
        return 0;
    }
    shape.origin = options.whole_pixels ? crm_rounded_origin(&shape) : shape.origin;
    carom_body body = carom_world_add(world, shape, body_def);
    if (body) {
        uint32_t slot = crm_body_slot(body);
        world->bodies.items[slot].flags |=
            CRM_BODY_CHARACTER | (options.whole_pixels ? CRM_BODY_ON_PIXELS : 0U);
        crm_make_actor(world, slot)->gait = crm_gait_of(&options);
        // Now that it is a character, its velocity is kept as a character's.
        crm_set_motion(world, slot, body_def ? body_def : &(carom_body_def){0});
        crm_world_file_body(world, slot);
    }
    return body;
}

bool carom_body_is_character(const carom_world *world, carom_body body) {
    const crm_body *found = crm_world_body(world, body);
    return found && (found->flags & CRM_BODY_CHARACTER);
}

carom_character_def carom_character_get_def(const carom_world *world, carom_body body) {
    const crm_actor *actor = crm_character_of(world, body);
    if (!actor) {
        return (carom_character_def){0};
    }
    const crm_gait *gait = &actor->gait;
    return (carom_character_def){
        .up = gait->up,
        .floor_angle = CAROM_SET(gait->floor_degrees),
        .step_height = {crm_max(gait->step_height, 0), gait->step_height >= 0},
        .nudge = {crm_max(gait->nudge, 0), gait->nudge >= 0},
        .max_speed = gait->max_speed,
        .max_fall_speed = gait->max_fall_speed,
        .top_down = gait->top_down,
        .whole_pixels = gait->whole_pixels};
}

static bool stand_on_pixel(carom_world *world, carom_body body) {
    crm_world_solids blockers;
    if (!crm_world_solids_of(world, crm_blockers_of(world, body), &blockers)) {
        return false;
    }
    const carom_shape *shape = &world->bodies.items[crm_body_slot(body)].shape;
    carom_shape rounded = *shape;
    unsigned shortages = crm_shortages();
    crm_nearest_pixel(shape, &blockers.solids, &rounded.origin);
    return crm_shortages() == shortages && carom_body_set_shape(world, body, rounded);
}

bool carom_character_set_def(carom_world *world, carom_body body, const carom_character_def *def) {
    carom_character_def options = def ? *def : (carom_character_def){0};
    crm_actor *actor = crm_character_of(world, body);
    if (!actor || !check_character_def(&options)) {
        return false;
    }
    if (options.whole_pixels && !actor->gait.whole_pixels && !stand_on_pixel(world, body)) {
        return false;
    }
    // Scaling again could change the last bit of a direction that was only read and set back.
    carom_vec up = actor->gait.up;
    actor->gait = crm_gait_of(&options);
    actor->gait.up = crm_is_zero(crm_sub(options.up, up)) ? up : actor->gait.up;
    uint32_t *flags = &world->bodies.items[actor->slot].flags;
    *flags =
        (*flags & ~(uint32_t)CRM_BODY_ON_PIXELS) | (options.whole_pixels ? CRM_BODY_ON_PIXELS : 0U);
    actor->fractions = options.whole_pixels ? actor->fractions : (crm_fractions){0};
    return true;
}

static carom_vec no_faster_than(carom_vec velocity, double limit) {
    double speed = crm_length(velocity);
    return speed > limit ? crm_scale(velocity, limit / speed) : velocity;
}

// A vector's parts to the right and upward, or the other way about: it is its own inverse.
CRM_INLINE crm_duo right_and_up(crm_duo vector, carom_vec unit_up) {
    if (unit_up.y == -1 && unit_up.x == 0) { // as usual; the whole move waits for this
        return duo_xor(vector, duo_of(0, -0.0));
    }
    crm_duo up = duo_from(unit_up);
    return duo_blend(duo_perp(up), duo_lows(vector, vector), up, duo_highs(vector, vector));
}

// Returns the displacement, and updates the velocity.
CRM_INLINE carom_vec integrate_motion(const crm_gait *gait, carom_vec *velocity,
                                      carom_vec acceleration, double seconds) {
    double max_speed = gait->max_speed > 0 ? gait->max_speed : CAROM_MAX_NUMBER;
    if (gait->top_down) {
        carom_vec start = no_faster_than(*velocity, max_speed);
        *velocity = no_faster_than(crm_add_scaled(start, acceleration, seconds), max_speed);
        return crm_scale(crm_add(start, *velocity), seconds / 2);
    }
    double max_fall = gait->max_fall_speed > 0 ? gait->max_fall_speed : CAROM_MAX_NUMBER;
    crm_duo low = duo_of(-max_speed, -max_fall);
    crm_duo high = duo_of(max_speed, CAROM_MAX_NUMBER);
    carom_vec up = gait->up;
    crm_duo time = duo_all(seconds);
    crm_duo gain = right_and_up(duo_from(acceleration), up);
    crm_duo start = duo_min(duo_max(right_and_up(duo_from(*velocity), up), low), high);
    crm_duo unlimited = duo_add(start, duo_mul(gain, time));
    crm_duo end = duo_min(duo_max(unlimited, low), high);
    // Exact under a constant acceleration, even in the frame in which a speed reaches its limit.
    crm_duo limited = duo_or(duo_less(unlimited, low), duo_less(high, unlimited));
    crm_duo changing = time;
    if (duo_bits(limited)) {
        changing = duo_select(
            limited, duo_div(duo_sub(end, start), duo_select(limited, gain, duo_all(1))), time);
    }
    crm_duo distance = duo_blend(duo_mul(duo_add(start, end), duo_all(0.5)), changing, end,
                                 duo_sub(time, changing));
    *velocity = duo_vec(right_and_up(end, up));
    return duo_vec(right_and_up(distance, up));
}

carom_move carom_character_move_and_slide(carom_world *world, carom_body body, double seconds,
                                          carom_vec acceleration, const carom_move_def *def) {
    const crm_actor *actor = crm_character_of(world, body);
    if (!actor || !crm_check_size("seconds", seconds) ||
        !crm_check_vec("acceleration", acceleration)) {
        return (carom_move){.status = crm_last_status()};
    }
    carom_move_def options = def ? *def : (carom_move_def){0};
    options.seconds = seconds;
    carom_vec velocity = actor->velocity;
    carom_vec delta = integrate_motion(&actor->gait, &velocity, acceleration, seconds);
    if (!crm_check_vec("the displacement", delta) ||
        (def && !crm_check_move_def(&options, delta))) {
        return (carom_move){.status = crm_last_status()};
    }
    return crm_walk_by(world, body, delta, velocity, &options);
}
