#include "program.h"

#include <carom/base.h>

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

exit_status complain(const char *format, ...) {
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fflush(stdout);
    fputs("carom: ", stderr);
    print_text(stderr, message);
    fputc('\n', stderr);
    return STATUS_ERROR;
}

exit_status complain_of_carom(void) {
    return complain("%s", carom_last_error().message);
}

void print_text(FILE *file, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool high_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0; // U+0080 to U+009F
        bool control = high_control || (*at < ' ' && *at != '\n') || *at == 0x7F;
        fputc(control ? '?' : *at, file);
        at += high_control;
    }
}

void *or_exit(void *memory) {
    if (!memory) {
        exit((int)complain("out of memory"));
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return or_exit(calloc(count ? count : 1, size));
}

void *reserve(void *items, size_t *capacity, size_t count, size_t size) {
    if (items && count <= *capacity) {
        return items;
    }
    *capacity = 2 * count + 1;
    return or_exit(count < SIZE_MAX / 4 / size ? realloc(items, *capacity * size) : NULL);
}

const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
