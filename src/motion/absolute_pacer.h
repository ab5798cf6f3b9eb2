// The timers of absolute motion, unchecked.
#ifndef CRM_MOTION_ABSOLUTE_PACER_H
#define CRM_MOTION_ABSOLUTE_PACER_H

#include "base/vec.h"

#include <carom/absolute.h>

// A pixel that is short by this much is whole: times that add up to one may round below.
#define CRM_PACER_ROUNDING 1e-9

// The seconds until one axis has earned a pixel; infinite if that takes more than `left`.
CRM_INLINE double crm_axis_wait(double speed, double fraction, double left) {
    double missing = 1 - (speed < 0 ? -fraction : fraction);
    if (speed == 0 || missing > fabs(speed) * left + CRM_PACER_ROUNDING) {
        return INFINITY;
    }
    return missing <= CRM_PACER_ROUNDING ? 0 : crm_min(missing / fabs(speed), left);
}

// As carom_pacer_advance.
CRM_INLINE carom_cell crm_pacer_next(carom_pacer *pacer, double *left) {
    double x = crm_axis_wait(pacer->speed.x, pacer->fraction.x, *left);
    double y = crm_axis_wait(pacer->speed.y, pacer->fraction.y, *left);
    double wait = crm_min(crm_min(x, y), *left);
    carom_cell step = {0, 0};
    if (x <= wait) {
        step.x = pacer->speed.x < 0 ? -1 : 1;
    } else if (y <= wait) {
        step.y = pacer->speed.y < 0 ? -1 : 1;
    }
    pacer->fraction =
        crm_sub(crm_add_scaled(pacer->fraction, pacer->speed, wait), crm_vec(step.x, step.y));
    *left -= wait;
    return step;
}

#endif
