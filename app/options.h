// Reading a subcommand's arguments, through popt.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "program.h"

#include <popt.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct command_line {
    const char *operand_name; // such as "LEVEL"; one in brackets may be left out, and is then ""
    const char *description;  // ends the help
    struct poptOption *options;
} command_line;

// Fills in the options and returns the operand, for the caller to free. If there is nothing more to
// do, after help or an error, it returns NULL and sets the status to exit with.
char *options_parse(const command_line *line, int argc, const char **argv, exit_status *status);

// Decimal digits and nothing else. popt's own numbers take "" for 0 and "010" for 8.
bool read_whole_number(const char *text, uint64_t *value);

// Reads an option's text as such a number in a range, or complains. NULL leaves the value alone.
bool options_number(const char *name, const char *text, uint64_t least, uint64_t most,
                    uint64_t *value);

// Complains if the file that an option would write is the level itself, or holds something and is
// not named .svg. `output` may be NULL.
bool options_check_output(const char *name, const char *output, const char *level);

#endif
