// Sine and cosine of our own: those of C libraries differ in their last bits.
#include "base/check.h"
#include "base/duo.h"

carom_vec carom_direction(double degrees) {
    if (!crm_check_number("degrees", degrees)) {
        return crm_vec(0, 0);
    }
    int32_t quarters = (int32_t)(degrees * (1.0 / 90) + copysign(0.5, degrees));
    double angle = (degrees - 90.0 * quarters) * CRM_RADIANS_PER_DEGREE;

    // Taylor's series, the cosine's beside the sine's. Within 45 degrees, the terms past the 17th
    // power round to nothing. They are summed as a tree, so that few steps wait for another.
    static const double terms[8][2] = {{-1.0 / 2, -1.0 / 6},
                                       {1.0 / 24, 1.0 / 120},
                                       {-1.0 / 720, -1.0 / 5040},
                                       {1.0 / 40320, 1.0 / 362880},
                                       {-1.0 / 3628800, -1.0 / 39916800},
                                       {1.0 / 479001600, 1.0 / 6227020800},
                                       {-1.0 / 87178291200, -1.0 / 1307674368000},
                                       {1.0 / 20922789888000, 1.0 / 355687428096000}};
    crm_duo square = duo_all(angle * angle);
    crm_duo sums[8];
    memcpy(sums, terms, sizeof sums);
    crm_duo power = square;
    for (size_t count = 4; count > 0; count /= 2) {
        for (size_t i = 0; i < count; i++) {
            sums[i] = duo_add(sums[2 * i], duo_mul(sums[2 * i + 1], power));
        }
        power = duo_mul(power, power);
    }
    crm_duo first = duo_of(1, angle);
    crm_duo near = duo_add(first, duo_mul(duo_mul(first, square), sums[0]));
    static const carom_vec quarter_turns[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return crm_turn_direction(crm_vec(duo_x(near), duo_y(near)),
                              quarter_turns[(uint32_t)quarters % 4]);
}
