// Sine and cosine of our own: those of C libraries differ in their last bits.
#include "base/check.h"

#define RADIANS_PER_DEGREE 0.017453292519943295

carom_vec carom_direction(double degrees) {
    if (!crm_check_number("degrees", degrees)) {
        return crm_vec(0, 0);
    }
    int32_t quarters = (int32_t)(degrees / 90 + (degrees < 0 ? -0.5 : 0.5));
    double angle = (degrees - 90.0 * quarters) * RADIANS_PER_DEGREE;

    // Taylor's series, nested. Within 45 degrees, the terms past the 18th power round to nothing.
    double square = angle * angle;
    double cosine = 1;
    double sine = 1;
    for (int power = 18; power > 0; power -= 2) {
        cosine = 1 - cosine * square / (power * (power - 1));
        sine = 1 - sine * square / (power * (power + 1));
    }
    carom_vec direction = {cosine, sine * angle + 0.0};
    for (uint32_t turns = (uint32_t)quarters % 4; turns > 0; turns--) {
        direction = crm_perp(direction);
    }
    return direction;
}
