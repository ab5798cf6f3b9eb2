// `carom play`: the playground.
#include "commands.h"
#include "options.h"
#include "play.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_FOLDER "carom-play"

static void describe(char *text, size_t size) {
    size_t used = (size_t)snprintf(text, size, "%s",
                                   "Opens a demo, or drops a character into a Tiled or LDtk level "
                                   "and reloads it\nwhen it is saved. With no display it runs "
                                   "headless.\n\nDemos:\n");
    for (const demo *const *at = demos; *at && used < size; at++) {
        used +=
            (size_t)snprintf(text + used, size - used, "  %-13s%s\n", (*at)->name, (*at)->summary);
    }
    if (used < size) {
        snprintf(text + used, size - used, "\n%s", CHOICE_HELP);
    }
}

static exit_status complain_of_name(const char *name) {
    if (strcmp(name, "crates") == 0) {
        return complain("this build has no crates demo: that needs Chipmunk");
    }
    char names[256] = "";
    for (const demo *const *at = demos; *at; at++) {
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", (*at)->name);
    }
    return complain("there is no demo or level \"%s\"; the demos are %s", name, names);
}

static exit_status play(stage *st, bool headless, const char *folder) {
    const demo *which = st->path[0] ? find_demo(st->path) : demos[0];
    struct stat file;
    if (!which && !strpbrk(st->path, "./") && stat(st->path, &file) != 0) {
        return complain_of_name(st->path);
    }
    if (which && (st->top_down || st->choice->count || st->choice->map)) {
        return complain("--top-down and the choice of solids are for a level, not for a demo");
    }
    if (!stage_open(st, which ? which : &level_demo)) {
        return complain_of_carom();
    }
    if (!headless && display_open()) {
        return play_in_window(st);
    }
    if (!headless) {
        puts("There is no display, so this runs headless.\n");
    }
    return play_headless(st, !st->path[0], folder);
}

exit_status play_command(int argc, const char **argv) {
    int headless = 0, top_down = 0;
    char *folder = NULL;
    level_choice choice;
    struct poptOption options[] = {
        {"headless", 0, POPT_ARG_NONE, &headless, 0, "Open no window: play, print and draw", NULL},
        {"out", 0, POPT_ARG_STRING, &folder, 0, "Where headless pictures go (" DEFAULT_FOLDER ")",
         "FOLDER"},
        {"top-down", 0, POPT_ARG_NONE, &top_down, 0, "Walk the level from above", NULL},
        choice_start(&choice),
        POPT_TABLEEND,
    };
    char description[2048];
    describe(description, sizeof description);
    exit_status status = STATUS_ERROR;
    char *name =
        options_parse(&(command_line){"[DEMO | LEVEL]", description, options}, argc, argv, &status);
    if (name) {
        stage st = {.path = name, .choice = &choice, .top_down = top_down};
        status = play(&st, headless, folder ? folder : DEFAULT_FOLDER);
        stage_close(&st);
    }
    choice_release(&choice);
    free(folder);
    free(name);
    return status;
}
