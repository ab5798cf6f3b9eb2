// What every query starts with.
#ifndef CRM_WORLD_FILTER_H
#define CRM_WORLD_FILTER_H

#include "world/selection.h"

#include <carom/query.h>

// Checks the world and the filter, and gives the bodies that a query takes. `sensors` is what
// CAROM_SENSORS_DEFAULT means to it.
CRM_INLINE bool crm_select_by_filter(const carom_world *world, const carom_filter *filter,
                                     carom_sensor_choice sensors, crm_selection *selection) {
    *selection = (crm_selection){.layers = CAROM_ALL_LAYERS};
    if (filter) {
        if ((unsigned)filter->sensors > CAROM_SENSORS_SKIP) {
            return carom_set_error(CAROM_ERROR_ARGUMENT,
                                   "filter.sensors is %d, not a carom_sensor_choice",
                                   (int)filter->sensors);
        }
        selection->layers = crm_bits_or(filter->layer, CAROM_ALL_LAYERS);
        selection->ignore = filter->ignore;
        sensors = filter->sensors == CAROM_SENSORS_DEFAULT ? sensors : filter->sensors;
    }
    selection->skip_flags = sensors == CAROM_SENSORS_SKIP ? CRM_BODY_SENSOR : 0;
    return crm_check_pointer("world", world);
}

#endif
