// Moves a plain body: it slides along whatever it hits.
#include "motion/character.h"
#include "motion/walk.h"

static bool slide_piece(crm_trip *trip, carom_vec delta, void *context) {
    const carom_move_def *def = context;
    crm_strike strike;
    crm_trip_probe(trip, delta, &strike);
    crm_slide slide;
    crm_slide_start(&slide, trip, delta);
    for (int turns = 1; crm_slide_advance(&slide, trip, &strike); turns++) {
        crm_slide_meet(&slide, trip, &strike.hit);
        // Always from the request, so that a slide never runs against it.
        carom_vec leg = crm_along_surface(crm_scale(delta, slide.left), strike.hit.normal);
        if (def->stop || def->axis_separated || turns == CRM_MAX_TURNS || trip->status ||
            !crm_slide_allows(&slide, leg)) {
            return !def->stop;
        }
        crm_trip_probe(trip, leg, &strike);
    }
    return true;
}

carom_move carom_body_move_with(carom_world *world, carom_body body, carom_vec delta,
                                const carom_move_def *def) {
    carom_move_def options = def ? *def : (carom_move_def){0};
    if (!crm_world_body(world, body) || !crm_check_vec("delta", delta) ||
        (def && !crm_check_move_def(def, delta))) {
        return (carom_move){.status = crm_last_status()};
    }
    uint32_t slot = crm_body_slot(body);
    if (crm_is_character(world, slot)) {
        return crm_walk_by(world, body, delta, crm_actor_of(world, slot)->velocity, &options);
    }
    crm_trip trip;
    if (!crm_trip_begin(&trip, world, body, delta, 0)) {
        return (carom_move){.status = crm_last_status()};
    }
    crm_trip_in_pieces(&trip, delta, &options, slide_piece, &options);
    return crm_trip_end(&trip, delta, options.dry_run) ? crm_trip_result(&trip, false, false, false)
                                                       : (carom_move){.status = trip.status};
}

carom_move carom_body_move(carom_world *world, carom_body body, carom_vec delta) {
    return carom_body_move_with(world, body, delta, NULL);
}
