// The options that choose a level's solids. Every subcommand that reads a level has them.
#ifndef APP_CHOICE_H
#define APP_CHOICE_H

#include <carom/level.h>

#include <popt.h>

typedef struct level_choice {
    struct poptOption options[7];
    struct given_rule *given; // in the order of the command line
    size_t count, capacity;
    char *map;
} level_choice;

// Starts a choice, and returns the entry to put in a subcommand's options.
struct poptOption choice_start(level_choice *choice);

// Returns NULL with the reason in carom_last_error.
carom_level *choice_load(const level_choice *choice, const char *path, bool allow_no_solids);

void choice_release(level_choice *choice);

// For the end of a subcommand's help.
#define CHOICE_HELP                                                                                \
    "A RULE is a layer's name, * for everything, or KEY=VALUE pairs that must all\n"               \
    "fit, as in layer=Ground,tile=12. The keys are layer, name, class, property,\n"                \
    "value, tileset, tile and int-grid. Rules replace the default choice of solids,\n"             \
    "and the last one that fits decides.\n"

#endif
