#include "base/check.h"

#include <carom/clock.h>

// A tick that is short by this part of itself is whole: frames that add up to one may round below.
#define CLOCK_ROUNDING 1e-9

static bool check_clock(const carom_clock *clock) {
    return crm_check_pointer("clock", clock) && crm_check_size("clock.tick", clock->tick) &&
           crm_check_size("clock.scale", clock->scale.value) &&
           (clock->tick == 0 || clock->tick >= 1 / CAROM_MAX_NUMBER ||
            carom_set_error(CAROM_ERROR_ARGUMENT, "clock.tick is %g, under 2^-24", clock->tick)) &&
           ((clock->blend >= 0 && clock->blend < 1) ||
            carom_set_error(CAROM_ERROR_ARGUMENT, "clock.blend is %g, not from 0 up to 1",
                            clock->blend));
}

carom_ticks carom_clock_advance(carom_clock *clock, double seconds) {
    if (!check_clock(clock) || !crm_check_size("seconds", seconds)) {
        return (carom_ticks){.status = crm_last_status()};
    }
    double tick = clock->tick > 0 ? clock->tick : 1.0 / 60;
    double due = clock->blend + seconds * crm_number_or(clock->scale, 1) / tick;
    double whole = floor(due + CLOCK_ROUNDING);
    double count = crm_min(whole, clock->max_ticks ? clock->max_ticks : 8);
    clock->blend = crm_max(due - whole, 0);
    return (carom_ticks){(uint32_t)count, tick, clock->blend, (whole - count) * tick, CAROM_OK};
}
