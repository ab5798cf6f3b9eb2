// Legs under acceleration and friction.
#include "motion/step_mover.h"

// A chord strays from the true path by at most this share of the body's size, or by the least stray
// if that is more, unless it would take more legs than this.
#define LEG_STRAY_SHARE (1.0 / 64)
#define LEG_LEAST_STRAY (1.0 / 16)
#define LEGS_PER_STEP 64

carom_vec crm_free_pull(const crm_projectile *projectile, carom_vec velocity) {
    carom_vec acceleration = projectile->acceleration;
    if (projectile->friction == 0) {
        return acceleration;
    }
    carom_vec heading = crm_unit(velocity);
    if (crm_is_zero(heading)) {
        if (crm_length(acceleration) <= projectile->friction) {
            return crm_vec(0, 0);
        }
        heading = crm_unit(acceleration);
    }
    return crm_add_scaled(acceleration, heading, -projectile->friction);
}

double crm_leg_end(crm_mover *mover, double seconds) {
    crm_clear_mover_flags(mover, CRM_MOVER_STOPPING);
    double left = seconds - mover->start;
    double pull = crm_length(mover->pull);
    double stray = crm_max(crm_rect_size(mover->local) * LEG_STRAY_SHARE, LEG_LEAST_STRAY);
    double span = left;
    if (pull * left * left > 8 * stray) {
        span = crm_min(crm_max(sqrt(8 * stray / pull), seconds / LEGS_PER_STEP), left);
    }
    if (mover->projectile->friction > 0) {
        double speed = crm_length(mover->velocity);
        double braking = -crm_dot(mover->pull, crm_unit(mover->velocity));
        // The allowance for rounding lets a stop that is due at the leg's very end happen there.
        if (braking > 0 && speed <= braking * span * (1 + 1e-9)) {
            span = crm_min(speed / braking, span);
            mover->flags |= CRM_MOVER_STOPPING;
        }
    }
    return span < left ? crm_min(mover->start + span, seconds) : seconds;
}

// How long until something from `low` to `high`, measured from `origin`, reaches the edge.
static double time_to_edge(double origin, double low, double high, double pace) {
    double room =
        CAROM_MAX_NUMBER - 1 - (pace > 0 ? origin + crm_max(high, 0) : -(origin + crm_min(low, 0)));
    // A hair counts as none: legs that each took a share of it would be lost in rounding, for ever.
    return pace != 0 ? (room > CAROM_SLOP ? room : 0) / fabs(pace) : INFINITY;
}

void crm_cut_leg_at_edge(crm_mover *mover) {
    crm_rect local = mover->local;
    double span = crm_min(time_to_edge(mover->origin.x, local.left, local.right, mover->pace.x),
                          time_to_edge(mover->origin.y, local.top, local.bottom, mover->pace.y));
    if (mover->start + span < mover->end) {
        mover->end = mover->start + span;
        mover->flags |= CRM_MOVER_LEAVING;
    }
}

carom_vec crm_velocity_on_leg(const crm_mover *mover, double time) {
    double gone = time - mover->start;
    double left = mover->end - time;
    carom_vec velocity = crm_add_scaled(mover->velocity, mover->pull, gone);
    if (left <= 0 && (mover->flags & CRM_MOVER_LEAVING)) {
        return crm_vec(0, 0);
    }
    if (left <= 0 && (mover->flags & CRM_MOVER_STOPPING)) {
        // What is left runs across the old heading. It lasts only if it outgrew the friction.
        carom_vec across = crm_perp(crm_unit(mover->velocity));
        double speed = crm_dot(velocity, across);
        return fabs(speed) <= mover->projectile->friction * gone ||
                       crm_length(mover->projectile->acceleration) <= mover->projectile->friction
                   ? crm_vec(0, 0)
                   : crm_scale(across, speed);
    }
    if (gone <= 0 || left <= 0 || (mover->flags & (CRM_MOVER_LEANING | CRM_MOVER_LEAVING))) {
        return velocity;
    }
    // Midway the chord is further down the pull than the true path. Giving the body the speed that
    // goes with where it is keeps its energy exact.
    carom_vec down = crm_unit(mover->pull);
    double along = crm_dot(velocity, down);
    double exact = sqrt(along * along + crm_dot(mover->pull, mover->pull) * gone * left);
    return crm_add_scaled(velocity, down, (along < 0 ? -exact : exact) - along);
}

bool crm_refine_leg(crm_mover *mover, carom_vec landing, carom_vec normal) {
    double gap = crm_dot(normal, crm_sub(mover->origin, landing));
    double closing = -crm_dot(normal, mover->velocity);
    double pull = -crm_dot(normal, mover->pull);
    double square = closing * closing + 2 * pull * gap;
    if (gap <= CRM_FLUSH || square <= 0 || (closing <= 0 && pull <= 0)) {
        return false;
    }
    double span =
        closing > 0 ? 2 * gap / (closing + sqrt(square)) : (sqrt(square) - closing) / pull;
    double end = mover->start + span;
    if (end <= mover->start || end >= mover->end) {
        return false;
    }
    crm_clear_mover_flags(mover, CRM_MOVER_STOPPING);
    crm_aim_leg(mover, end);
    return true;
}
