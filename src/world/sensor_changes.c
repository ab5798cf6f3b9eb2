// Turning changes with no path into enters and exits. A test of overlap can need memory, so all are
// made beforehand, on the shapes that the bodies are about to have.
#include "world/sensor.h"

static carom_shape shape_to_be(const carom_world *world, const carom_shape *shapes, uint32_t slot) {
    uint32_t place = crm_watched_place(&world->sensing, slot);
    if (place && shapes) {
        return shapes[place - 1];
    }
    carom_shape shape = world->bodies.items[slot].shape;
    shape.origin = place ? world->sensing.origins.items[place - 1] : shape.origin;
    return shape;
}

// Lists as crossings the pairs that may change, each with whether its shapes will be in each other.
// With `new_options`, whether they sense each other is not known yet.
static bool judge_sensor_pairs(carom_world *world, const carom_shape *shapes, bool new_options) {
    const crm_rows *rows = &world->sensing.rows;
    crm_moments *crossings = &world->sensing.crossings;
    crossings->count = 0;
    unsigned shortages = crm_shortages();
    for (uint32_t pair = 0; pair < rows->pairs.count; pair++) {
        uint32_t a = crm_rows_lower(rows, pair);
        uint32_t b = crm_rows_higher(rows, pair);
        bool was_within = b < world->bodies.count && crm_find_stay(world, a, b);
        carom_shape first = shape_to_be(world, shapes, a);
        carom_shape second = shape_to_be(world, shapes, b);
        bool within = crm_is_within(&first, &second, was_within);
        if ((within != was_within || (within && new_options)) &&
            !CRM_PUSH(&world->allocator, *crossings, (crm_moment){0, pair, within ? 1 : -1})) {
            return false;
        }
    }
    return crm_shortages() == shortages && crm_reserve_notices(world, crossings->count);
}

bool crm_watch_ready(carom_world *world, const carom_shape *shapes, const carom_body_def *def) {
    if (!def) {
        return crm_find_sensor_pairs(world, NULL) && judge_sensor_pairs(world, shapes, false);
    }
    crm_broad_role role = {crm_bits_or(def->layer, CAROM_DEFAULT_LAYER),
                           crm_bits_or(def->hits, CAROM_ALL_LAYERS), def->fixed,
                           def->sensor ? CRM_SIDE_SENSOR : CRM_SIDE_SOLID};
    return crm_find_sensor_pairs(world, &role) && judge_sensor_pairs(world, shapes, true);
}

bool crm_watch_shapes(carom_world *world, const carom_body *bodies, size_t count,
                      const carom_shape *shapes) {
    if (!crm_has_sensors(world)) {
        return true;
    }
    if (!crm_watch_begin(world, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        crm_watch(world, crm_body_slot(bodies[i]), crm_shape_extent(&shapes[i]));
    }
    return crm_watch_ready(world, shapes, NULL);
}

bool crm_watch_area(carom_world *world, uint32_t slot, carom_bounds area, bool *risky) {
    *risky = false;
    if (!crm_has_sensors(world)) {
        return true;
    }
    if (!crm_watch_begin(world, 1)) {
        return false;
    }
    // What lies on a seam of the edited cells only touches them.
    crm_watch(world, slot, crm_bounds_grown(area, 64 * CAROM_SLOP));
    if (!crm_find_near_sensor_pairs(world)) {
        return false;
    }
    const crm_rows *rows = &world->sensing.rows;
    for (size_t i = 0; i < rows->pairs.count; i++) {
        uint32_t other = crm_rows_lower(rows, i) ^ crm_rows_higher(rows, i) ^ slot;
        *risky |= crm_may_have_flat_part(&world->bodies.items[other].shape);
    }
    return CRM_RESERVE(&world->allocator, world->sensing.crossings, rows->pairs.count) &&
           crm_reserve_notices(world, rows->pairs.count);
}

bool crm_watch_edited(carom_world *world, const carom_shape *edited) {
    return !crm_has_sensors(world) || judge_sensor_pairs(world, edited, false);
}

void crm_raise_watched(carom_world *world) {
    const crm_rows *rows = &world->sensing.rows;
    const crm_moments *crossings = &world->sensing.crossings;
    bool raised = false;
    // All exits come first: a body leaves one place before it arrives at the next.
    for (int entering = 0; entering < 2; entering++) {
        for (size_t i = 0; i < crossings->count; i++) {
            uint32_t a = crm_rows_lower(rows, crossings->items[i].subject);
            uint32_t b = crm_rows_higher(rows, crossings->items[i].subject);
            if ((crossings->items[i].change > 0 && crm_senses(world, a, b)) != entering) {
                continue;
            }
            uint32_t stay = crm_find_stay(world, a, b);
            if ((stay == 0) != entering) {
                continue;
            }
            if (!raised) {
                crm_drop_old_notices(world);
                raised = true;
            }
            if (entering) {
                crm_begin_stay(world, a, b);
            } else {
                crm_end_stay(world, stay);
            }
        }
    }
}
