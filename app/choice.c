#include "choice.h"

#include "options.h"

#include <stdlib.h>
#include <string.h>

typedef struct given_rule {
    const struct poptOption *option;
    char *text;
} given_rule;

enum {
    LAYER,
    NAME,
    CLASS,
    PROPERTY,
    VALUE,
    TILESET,
    TILE,
    INT_GRID,
    KEY_COUNT
};

static const char *const keys[KEY_COUNT] = {
    "layer=", "name=", "class=", "property=", "value=", "tileset=", "tile=", "int-grid="};

static void take_rule(poptContext context, enum poptCallbackReason reason,
                      const struct poptOption *option, const char *text, const void *data) {
    (void)context;
    (void)reason;
    level_choice *choice = (level_choice *)data;
    if (option->arg) {
        return; // popt has stored it
    }
    choice->given =
        reserve(choice->given, &choice->capacity, choice->count + 1, sizeof *choice->given);
    choice->given[choice->count++] = (given_rule){option, or_exit(strdup(text))};
}

struct poptOption choice_start(level_choice *choice) {
    *choice = (level_choice){
        .options = {
            {NULL, 0, POPT_ARG_CALLBACK, (void *)take_rule, 0, (const char *)choice, NULL},
            {"solid", 0, POPT_ARG_STRING, NULL, CAROM_LEVEL_SOLID, "Make these solid", "RULE"},
            {"one-way", 0, POPT_ARG_STRING, NULL, CAROM_LEVEL_ONE_WAY, "Make these one-way",
             "RULE"},
            {"sensor", 0, POPT_ARG_STRING, NULL, CAROM_LEVEL_SENSOR, "Make these sensors", "RULE"},
            {"ignore", 0, POPT_ARG_STRING, NULL, CAROM_LEVEL_IGNORED,
             "Leave these out of the rules before", "RULE"},
            {"map", 0, POPT_ARG_STRING, &choice->map, 0, "Only this level or world of the file",
             "NAME"},
            POPT_TABLEEND,
        }};
    return (struct poptOption){
        NULL, 0, POPT_ARG_INCLUDE_TABLE, choice->options, 0, "What is solid:", NULL};
}

static int key_at(const char *text) {
    int key = 0;
    while (key < KEY_COUNT && strncmp(text, keys[key], strlen(keys[key])) != 0) {
        key++;
    }
    return key;
}

static bool read_id(const given_rule *given, const char *text, carom_optional_bits *id) {
    if (!text) {
        return true;
    }
    uint64_t number;
    bool valid = read_whole_number(text, &number) && number <= UINT32_MAX;
    *id = (carom_optional_bits){(uint32_t)number, true};
    return valid || carom_set_error(CAROM_ERROR_ARGUMENT, "--%s: \"%s\" is not a whole number",
                                    given->option->longName, text);
}

// Cuts the text at each comma that a key follows, so that names may hold commas of their own.
static bool read_rule(const given_rule *given, carom_level_rule *rule) {
    const char *option = given->option->longName;
    const char *values[KEY_COUNT] = {0};
    char *text = given->text;
    if (key_at(text) == KEY_COUNT) {
        if (strchr(text, '=')) {
            return carom_set_error(CAROM_ERROR_ARGUMENT,
                                   "--%s: \"%s\" begins with no key that --help lists", option,
                                   text);
        }
        values[LAYER] = strcmp(text, "*") == 0 ? NULL : text;
        text = NULL;
    }
    while (text) {
        int key = key_at(text);
        if (values[key]) {
            return carom_set_error(CAROM_ERROR_ARGUMENT,
                                   "--%s: %s comes twice in one rule; repeat the option instead",
                                   option, keys[key]);
        }
        values[key] = text + strlen(keys[key]);
        while ((text = strchr(text, ',')) && key_at(++text) == KEY_COUNT) {
        }
        if (text) {
            text[-1] = '\0';
        }
    }
    if (values[VALUE] && !values[PROPERTY]) {
        return carom_set_error(CAROM_ERROR_ARGUMENT, "--%s: value= needs a property=", option);
    }
    *rule = (carom_level_rule){.role = (carom_level_role)given->option->val,
                               .layer = values[LAYER],
                               .name = values[NAME],
                               .class_name = values[CLASS],
                               .property = values[PROPERTY],
                               .value = values[VALUE],
                               .tileset = values[TILESET]};
    return read_id(given, values[TILE], &rule->tile) &&
           read_id(given, values[INT_GRID], &rule->int_grid);
}

carom_level *choice_load(const level_choice *choice, const char *path, bool allow_no_solids) {
    carom_level_rule *rules = allocate(choice->count, sizeof *rules);
    bool valid = true;
    for (size_t i = 0; i < choice->count && valid; i++) {
        valid = read_rule(&choice->given[i], &rules[i]);
    }
    carom_level_def def = {rules, choice->count, choice->map, .allow_no_solids = allow_no_solids};
    carom_level *level = valid ? carom_level_load(path, &def) : NULL;
    free(rules);
    return level;
}

void choice_release(level_choice *choice) {
    for (size_t i = 0; i < choice->count; i++) {
        free(choice->given[i].text);
    }
    free(choice->given);
    free(choice->map);
}
