#include "options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static char *read_arguments(const command_line *line, poptContext context, const char *command,
                            exit_status *status) {
    int result = poptGetNextOpt(context);
    const char *operand = poptGetArg(context);
    if (!operand && line->operand_name[0] == '[') {
        operand = "";
    }
    if (result == 'h') {
        poptPrintHelp(context, stdout, 0);
        printf("\n%s", line->description);
        *status = STATUS_OK;
    } else if (result != -1) {
        *status = complain("%s: %s; try \"carom %s --help\"", poptBadOption(context, 0),
                           poptStrerror(result), command);
    } else if (!operand) {
        *status = complain("%s is missing; try \"carom %s --help\"", line->operand_name, command);
    } else if (poptPeekArg(context)) {
        *status = complain("%s takes one %s, and \"%s\" is a second", command, line->operand_name,
                           poptPeekArg(context));
    } else {
        return or_exit(strdup(operand));
    }
    return NULL;
}

char *options_parse(const command_line *line, int argc, const char **argv, exit_status *status) {
    struct poptOption help[] = {
        {"help", 'h', POPT_ARG_NONE, NULL, 'h', "Show this help", NULL},
        POPT_TABLEEND,
    };
    struct poptOption table[] = {
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, line->options, 0, NULL, NULL},
        {NULL, 0, POPT_ARG_INCLUDE_TABLE, help, 0, "Help:", NULL},
        POPT_TABLEEND,
    };
    char usage[128];
    snprintf(usage, sizeof usage, "carom %s %s [OPTION...]", argv[0], line->operand_name);
    poptContext context = poptGetContext(NULL, argc - 1, argv + 1, table, POPT_CONTEXT_KEEP_FIRST);
    poptSetOtherOptionHelp(context, usage);
    char *operand = read_arguments(line, context, argv[0], status);
    poptFreeContext(context);
    return operand;
}

bool read_whole_number(const char *text, uint64_t *value) {
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno;
}

bool options_number(const char *name, const char *text, uint64_t least, uint64_t most,
                    uint64_t *value) {
    if (text && (!read_whole_number(text, value) || *value < least || *value > most)) {
        complain("%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", name,
                 least, most, text);
        return false;
    }
    return true;
}

bool options_check_output(const char *name, const char *output, const char *level) {
    struct stat first, second;
    if (!output || stat(output, &first) != 0) {
        return true;
    }
    if (stat(level, &second) == 0 && first.st_dev == second.st_dev &&
        first.st_ino == second.st_ino) {
        complain("%s \"%s\" would overwrite the level", name, output);
        return false;
    }
    // Such as the level's tileset, or another level.
    const char *ending = strrchr(output, '.');
    if (S_ISREG(first.st_mode) && first.st_size > 0 &&
        (!ending || strcasecmp(ending, ".svg") != 0)) {
        complain("%s \"%s\" would overwrite a file that is not named .svg", name, output);
        return false;
    }
    return true;
}
