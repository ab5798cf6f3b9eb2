// Checks of arguments. Each records an error that names the argument, and returns false, on
// failure.
#ifndef CRM_BASE_CHECK_H
#define CRM_BASE_CHECK_H

#include "base/vec.h"

bool crm_refuse_number(const char *name, const char *field, double value);

// False for NaN too.
CRM_INLINE bool crm_in_range(double value) {
    return fabs(value) <= CAROM_MAX_NUMBER;
}

// `field` follows `name` in the message, as in "shape" ".radius".
CRM_INLINE bool crm_check_field(const char *name, const char *field, double value) {
    return crm_in_range(value) || crm_refuse_number(name, field, value);
}

CRM_INLINE bool crm_check_size_field(const char *name, const char *field, double value) {
    return (value >= 0 && value <= CAROM_MAX_NUMBER) || crm_refuse_number(name, field, value);
}

CRM_INLINE bool crm_check_number(const char *name, double value) {
    return crm_check_field(name, "", value);
}

// A number that may not be negative.
CRM_INLINE bool crm_check_size(const char *name, double value) {
    return crm_check_size_field(name, "", value);
}

CRM_INLINE bool crm_check_vec(const char *name, carom_vec value) {
    return crm_check_field(name, ".x", value.x) && crm_check_field(name, ".y", value.y);
}

CRM_INLINE bool crm_check_pointer(const char *name, const void *pointer) {
    if (!pointer) {
        carom_set_error(CAROM_ERROR_ARGUMENT, "%s is NULL", name);
    }
    return pointer != NULL;
}

// An array may be NULL only when it is empty.
CRM_INLINE bool crm_check_array(const char *name, const void *items, size_t count) {
    return count == 0 || crm_check_pointer(name, items);
}

bool crm_check_bounds(const char *name, carom_bounds bounds);

// Puts "name[index]: " before the latest error's message, and returns false.
bool crm_blame_index(const char *name, size_t index);

CRM_INLINE carom_status crm_last_status(void) {
    return carom_last_error().status;
}

// How often this thread has run out of memory. A sweep or a test of overlap that does so says no,
// so a call that asks many of them compares this before it acts on the answers.
unsigned crm_shortages(void);

CRM_INLINE uint32_t crm_bits_or(carom_optional_bits option, uint32_t fallback) {
    return option.set || option.value ? option.value : fallback;
}

CRM_INLINE double crm_number_or(carom_optional_number option, double fallback) {
    return option.set || option.value != 0 ? option.value : fallback;
}

#endif
