// Reading and setting velocities and accelerations, singly and in bulk.
#include "world/world.h"

#include <carom/step.h>

typedef enum motion_field {
    FIELD_VELOCITY,
    FIELD_ACCELERATION,
} motion_field;

CRM_INLINE carom_vec read_motion_field(const carom_world *world, uint32_t slot,
                                       motion_field field) {
    const crm_projectile *projectile = crm_projectile_of(world, slot);
    if (projectile) {
        return field == FIELD_VELOCITY ? projectile->velocity : projectile->acceleration;
    }
    bool character = world->bodies.items[slot].flags & CRM_BODY_CHARACTER;
    return character && field == FIELD_VELOCITY ? crm_actor_of(world, slot)->velocity
                                                : crm_vec(0, 0);
}

// Adds to `fresh` if the body will need a projectile.
CRM_INLINE bool check_motion_field(const crm_body *body, motion_field field, carom_vec value,
                                   size_t *fresh) {
    if (!crm_check_vec(field == FIELD_VELOCITY ? "velocity" : "acceleration", value)) {
        return false;
    }
    if (body->projectile || crm_is_zero(value)) {
        return true;
    }
    *fresh += !(body->flags & CRM_BODY_CHARACTER);
    return field == FIELD_VELOCITY || !(body->flags & CRM_BODY_CHARACTER) ||
           carom_set_error(CAROM_ERROR_ARGUMENT,
                           "acceleration is (%g, %g), but a character takes one with each move",
                           value.x, value.y);
}

// Setting what is there already wakes nothing.
CRM_INLINE void write_motion_field(carom_world *world, uint32_t slot, motion_field field,
                                   carom_vec value) {
    if (crm_is_zero(crm_sub(value, read_motion_field(world, slot, field)))) {
        return;
    }
    if (world->bodies.items[slot].flags & CRM_BODY_CHARACTER) {
        crm_actor_of(world, slot)->velocity = value;
        return;
    }
    crm_projectile *projectile = crm_is_awake(world, slot) ? crm_projectile_of(world, slot)
                                                           : crm_make_projectile(world, slot);
    *(field == FIELD_VELOCITY ? &projectile->velocity : &projectile->acceleration) = value;
}

CRM_INLINE carom_vec get_motion_field(const carom_world *world, carom_body body,
                                      motion_field field) {
    return crm_world_body(world, body) ? read_motion_field(world, crm_body_slot(body), field)
                                       : crm_vec(0, 0);
}

CRM_INLINE bool set_motion_field(carom_world *world, carom_body body, motion_field field,
                                 carom_vec value) {
    const crm_body *found = crm_world_body(world, body);
    size_t fresh = 0;
    if (!found || !check_motion_field(found, field, value, &fresh) ||
        (fresh && !crm_reserve_projectiles(world, fresh))) {
        return false;
    }
    write_motion_field(world, crm_body_slot(body), field, value);
    return true;
}

CRM_INLINE const char *motion_array_name(motion_field field) {
    return field == FIELD_VELOCITY ? "velocities" : "accelerations";
}

static bool check_motion_arrays(const carom_world *world, const carom_body *bodies, size_t count,
                                motion_field field, const carom_vec *values) {
    return crm_check_bodies(world, bodies, count) &&
           crm_check_array(motion_array_name(field), values, count);
}

CRM_INLINE bool get_motion_fields(const carom_world *world, const carom_body *bodies, size_t count,
                                  motion_field field, carom_vec *values) {
    if (!check_motion_arrays(world, bodies, count, field, values)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = read_motion_field(world, crm_body_slot(bodies[i]), field);
    }
    return true;
}

CRM_INLINE bool set_motion_fields(carom_world *world, const carom_body *bodies, size_t count,
                                  motion_field field, const carom_vec *values) {
    if (!check_motion_arrays(world, bodies, count, field, values)) {
        return false;
    }
    size_t fresh = 0;
    for (size_t i = 0; i < count; i++) {
        const crm_body *body = &world->bodies.items[crm_body_slot(bodies[i])];
        if (!check_motion_field(body, field, values[i], &fresh)) {
            return crm_blame_index(motion_array_name(field), i);
        }
    }
    if (!crm_reserve_projectiles(world, fresh)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        write_motion_field(world, crm_body_slot(bodies[i]), field, values[i]);
    }
    return true;
}

carom_vec carom_body_velocity(const carom_world *world, carom_body body) {
    return get_motion_field(world, body, FIELD_VELOCITY);
}

bool carom_body_set_velocity(carom_world *world, carom_body body, carom_vec velocity) {
    return set_motion_field(world, body, FIELD_VELOCITY, velocity);
}

carom_vec carom_body_acceleration(const carom_world *world, carom_body body) {
    return get_motion_field(world, body, FIELD_ACCELERATION);
}

bool carom_body_set_acceleration(carom_world *world, carom_body body, carom_vec acceleration) {
    return set_motion_field(world, body, FIELD_ACCELERATION, acceleration);
}

bool carom_bodies_velocities(const carom_world *world, const carom_body *bodies, size_t count,
                             carom_vec *velocities) {
    return get_motion_fields(world, bodies, count, FIELD_VELOCITY, velocities);
}

bool carom_bodies_set_velocities(carom_world *world, const carom_body *bodies, size_t count,
                                 const carom_vec *velocities) {
    return set_motion_fields(world, bodies, count, FIELD_VELOCITY, velocities);
}

bool carom_bodies_accelerations(const carom_world *world, const carom_body *bodies, size_t count,
                                carom_vec *accelerations) {
    return get_motion_fields(world, bodies, count, FIELD_ACCELERATION, accelerations);
}

bool carom_bodies_set_accelerations(carom_world *world, const carom_body *bodies, size_t count,
                                    const carom_vec *accelerations) {
    return set_motion_fields(world, bodies, count, FIELD_ACCELERATION, accelerations);
}
