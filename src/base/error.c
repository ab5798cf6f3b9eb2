#include "base/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Room for a file's path and a list of its layers.
#define MESSAGE_SIZE 2048

static CRM_THREAD_LOCAL carom_status last_status;
static CRM_THREAD_LOCAL unsigned shortage_count;
static CRM_THREAD_LOCAL char last_message[MESSAGE_SIZE];

carom_error carom_last_error(void) {
    return (carom_error){last_status, last_message};
}

void carom_clear_error(void) {
    last_status = CAROM_OK;
    last_message[0] = '\0';
}

bool carom_set_error(carom_status status, const char *format, ...) {
    // The arguments may point into the last message.
    char message[MESSAGE_SIZE] = "";
    va_list arguments;
    va_start(arguments, format);
    if (format) {
        (void)vsnprintf(message, sizeof message, format, arguments);
    }
    va_end(arguments);
    memcpy(last_message, message, strlen(message) + 1);
    last_status = status;
    shortage_count += status == CAROM_ERROR_MEMORY;
    return false;
}

unsigned crm_shortages(void) {
    return shortage_count;
}
