// The `carom` command: picks a subcommand.
#include "commands.h"

#include <carom/base.h>

#include <errno.h>
#include <string.h>

#ifndef APP_HAVE_PLAY
exit_status play_command(int argc, const char **argv) {
    (void)argc, (void)argv;
    return complain("this build has no playground: that needs SDL2 and cairo");
}
#endif

static const struct command {
    const char *name, *summary;
    exit_status (*run)(int argc, const char **argv);
} commands[] = {
    {"play", "Play the demos, or walk about in a level of your own", play_command},
    {"inspect", "Say what a level holds and what is solid in it, and draw it", inspect_command},
    {"stress", "Move thousands of bodies through a level, and check every move", stress_command},
};

enum {
    COMMAND_COUNT = sizeof commands / sizeof *commands,
};

static void print_help(FILE *file) {
    fputs("Usage: carom COMMAND [OPTION...]\n\nCommands:\n", file);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        fprintf(file, "  %-14s%s\n", commands[i].name, commands[i].summary);
    }
    fputs("\nOptions:\n"
          "  -h, --help    Show this help; after a command, show that command's\n"
          "  --version     Show the version\n\n"
          "Exit status: 0 for success, 1 if faults were found, 2 for an error.\n",
          file);
}

static exit_status run(int argc, const char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return STATUS_ERROR;
    }
    const char *word = argv[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        print_help(stdout);
        return STATUS_OK;
    }
    if (strcmp(word, "--version") == 0) {
        puts("carom " CAROM_VERSION);
        return STATUS_OK;
    }
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(word, commands[i].name) == 0) {
            return commands[i].run(argc - 1, argv + 1);
        }
    }
    return complain("unknown %s \"%s\"; try \"carom --help\"",
                    word[0] == '-' ? "option" : "command", word);
}

int main(int argc, char **argv) {
    exit_status status = run(argc, (const char **)argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        status = complain("cannot write the output: %s", strerror(errno));
    }
    return (int)status;
}
