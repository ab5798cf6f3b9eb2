#include "dice.h"

// SplitMix64. C leaves the order of arguments open, so each roll has a statement of its own.
double roll(dice *random, double low, double high) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return low + (high - low) * ((double)((bits ^ (bits >> 31)) >> 11) * 0x1p-53);
}

bool chance(dice *random, double share) {
    return roll(random, 0, 1) < share;
}

double roll_tidy(dice *random, double low, double high, bool whole) {
    double value = roll(random, low, high);
    return whole ? ceil(value) : value;
}

carom_vec pick(dice *random, point_list from) {
    return from.items[(size_t)roll(random, 0, (double)from.count)];
}
