// Seeded random numbers: the same on every machine.
#ifndef APP_DICE_H
#define APP_DICE_H

#include "vec.h"

typedef struct dice {
    uint64_t state; // start it at any seed
} dice;

// Any one of a list that is not empty.
carom_vec pick(dice *random, point_list from);

// A number from `low` up to `high`. If `whole`, it is rounded up.
double roll(dice *random, double low, double high);
double roll_tidy(dice *random, double low, double high, bool whole);

// True for this share of the calls.
bool chance(dice *random, double share);

#endif
