#include "base/check.h"

bool crm_refuse_number(const char *name, const char *field, double value) {
    if (isnan(value)) {
        return carom_set_error(CAROM_ERROR_ARGUMENT, "%s%s is NaN", name, field);
    }
    const char *rule = crm_in_range(value) ? "must not be negative" : "must be within +-2^24";
    return carom_set_error(CAROM_ERROR_ARGUMENT, "%s%s is %.10g, and %s", name, field, value, rule);
}

bool crm_check_bounds(const char *name, carom_bounds bounds) {
    // Shapes at the edge of the range have bounds beyond it, and callers pass those back.
    if (!(bounds.min.x <= bounds.max.x && bounds.min.y <= bounds.max.y)) {
        return carom_set_error(CAROM_ERROR_ARGUMENT,
                               "%s runs from (%g, %g) to (%g, %g), which is NaN or a negative size",
                               name, bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
    }
    return true;
}

bool crm_blame_index(const char *name, size_t index) {
    carom_error error = carom_last_error();
    return carom_set_error(error.status, "%s[%zu]: %s", name, index, error.message);
}
