// What all of the command's parts share: exit statuses, errors, memory and the clock.
#ifndef APP_PROGRAM_H
#define APP_PROGRAM_H

#include <stddef.h>
#include <stdio.h>

#ifdef __GNUC__
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#else
#define PRINTF_LIKE(position)
#endif

typedef enum exit_status {
    STATUS_OK,
    STATUS_FAULTS, // the job ran, and found something wrong
    STATUS_ERROR,  // the job could not be done: bad usage, a broken level, no memory
} exit_status;

// Prints "carom: " and the message on standard error, and returns STATUS_ERROR.
exit_status complain(const char *format, ...) PRINTF_LIKE(1);

// The same with the library's last error.
exit_status complain_of_carom(void);

// Prints text from outside, with "?" for each control character that a terminal would obey.
void print_text(FILE *file, const char *text);

// Zeroed memory, to release with free. Both calls end the program when there is none.
void *allocate(size_t count, size_t size);

// Returns the array, never NULL, with room for `count` items.
void *reserve(void *items, size_t *capacity, size_t count, size_t size);

// Ends the program, as those two do, if `memory` is NULL; otherwise returns it.
void *or_exit(void *memory);

// A path without its folders.
const char *file_name(const char *path);

// On a monotonic clock.
double seconds_now(void);

#endif
