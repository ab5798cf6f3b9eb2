// `carom stress`: moves a crowd through a level, audits every move, and reports.
#include "choice.h"
#include "commands.h"
#include "journal.h"
#include "options.h"
#include "trial.h"
#include "vec.h"

#include <carom/carom.h>
#include <carom/level.h>

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#define MOST_BODIES 100000
#define MOST_FRAMES 1000000000
#define PROGRESS_SECONDS 0.1

typedef struct settings {
    char *level, *svg;
    uint64_t bodies, frames, seed;
    int characters;
    level_choice choice;
} settings;

static const char description[] =
    "Drops boxes, circles and capsules into free spots of the level, moves them at up\n"
    "to 10,000 pixels a frame, and finds the pairs among them each frame. Plain\n"
    "geometry checks every move: no body may cross a solid or end in one. A fence\n"
    "round the level keeps the bodies in. The times leave out the checking.\n\n"
    "With --characters they run, jump, crouch and drop through ledges, among moving\n"
    "platforms and sensors. Then also none may be stuck where there is room or move\n"
    "while at rest, and every enter of a sensor must have its exit.\n\n" CHOICE_HELP "\n"
    "Exit status: 0 for no faults, 1 for faults, 2 for an error.\n";

// Returns whether to go on.
static bool read_settings(int argc, const char **argv, settings *wanted, exit_status *status) {
    *wanted = (settings){.bodies = 2000, .frames = 500, .seed = 1};
    char *bodies = NULL, *frames = NULL, *seed = NULL;
    struct poptOption options[] = {
        {"characters", 0, POPT_ARG_NONE, &wanted->characters, 0,
         "Play characters, among platforms and sensors", NULL},
        {"bodies", 0, POPT_ARG_STRING, &bodies, 0, "How many bodies (default 2000)", "N"},
        {"frames", 0, POPT_ARG_STRING, &frames, 0, "How many moves each (default 500)", "N"},
        {"seed", 0, POPT_ARG_STRING, &seed, 0, "Which random run (default 1)", "N"},
        {"svg", 0, POPT_ARG_STRING, &wanted->svg, 0, "Draw the level and some paths", "FILE"},
        choice_start(&wanted->choice),
        POPT_TABLEEND,
    };
    *status = STATUS_ERROR;
    wanted->level =
        options_parse(&(command_line){"LEVEL", description, options}, argc, argv, status);
    bool valid = wanted->level &&
                 options_number("--bodies", bodies, 1, MOST_BODIES, &wanted->bodies) &&
                 options_number("--frames", frames, 1, MOST_FRAMES, &wanted->frames) &&
                 options_number("--seed", seed, 0, UINT64_MAX, &wanted->seed);
    free(bodies);
    free(frames);
    free(seed);
    return valid && options_check_output("--svg", wanted->svg, wanted->level);
}

static bool run_frames(trial *run, uint64_t frames) {
    bool show_progress = isatty(STDERR_FILENO), going = true;
    double shown_at = 0;
    for (uint64_t frame = 0; frame < frames && going; frame++) {
        if (show_progress && seconds_now() - shown_at >= PROGRESS_SECONDS) {
            shown_at = seconds_now();
            fprintf(stderr, "\rframe %" PRIu64 " of %" PRIu64 ", %" PRIu64 " faults", frame + 1,
                    frames, trial_totals_of(run).faults);
        }
        going = trial_run_frame(run);
    }
    if (show_progress) {
        fputs("\r\033[K", stderr);
    }
    return going && trial_finish(run);
}

static void print_character_totals(trial_totals totals) {
    double moves = (double)totals.moves;
    printf("stance  %.0f%% on a floor, %.0f%% at rest\n",
           100 * (double)totals.moves_on_floor / moves, 100 * (double)totals.moves_at_rest / moves);
    printf("input   %" PRIu64 " jumps, %" PRIu64 " drops, %" PRIu64 " crouches, %" PRIu64
           " tries to stand without room\n",
           totals.jumps, totals.drops, totals.crouches, totals.refusals);
    printf("pushes  %" PRIu64 " carried or shoved, %" PRIu64 " crushed, %" PRIu64 " left stuck\n",
           totals.pushed, totals.crushed, totals.stuck);
    printf("sensors %" PRIu64 " enters, %" PRIu64 " exits\n", totals.enters, totals.exits);
}

static void print_totals(const settings *wanted, trial_totals totals) {
    double moves = (double)totals.moves, frames = (double)wanted->frames;
    printf("moves   %" PRIu64 " (%" PRIu64 " %s, %" PRIu64 " frames, seed %" PRIu64
           "); %.0f%% hit the level\n",
           totals.moves, wanted->bodies, wanted->characters ? "characters" : "bodies",
           wanted->frames, wanted->seed, 100 * (double)totals.moves_that_hit / moves);
    printf("speed   %.0f moves per second\n", moves / totals.move_seconds);
    if (wanted->characters) {
        print_character_totals(totals);
    } else {
        printf("pairs   %.1f a frame, found in %.3f ms\n", (double)totals.pairs / frames,
               1000 * totals.pair_seconds / frames);
    }
    printf("SIMD    %s\n", carom_simd_name(CAROM_SIMD_BEST));
    printf("faults  %" PRIu64 "\n", totals.faults);
}

typedef struct aftermath {
    carom_world *world;
    const journal *book;
} aftermath;

static bool draw_aftermath(svg *picture, void *user) {
    const aftermath *scene = user;
    carom_draw_def level_only = {.layer = CAROM_SET(~TRIAL_BODY_LAYER)};
    return carom_draw_world(svg_canvas(picture), scene->world, &level_only) &&
           journal_draw(scene->book, picture);
}

static exit_status report(const settings *wanted, carom_world *world, carom_bounds area,
                          const journal *book, trial_totals totals) {
    print_totals(wanted, totals);
    journal_print_faults(book, stdout);
    if (wanted->svg) {
        char caption[512];
        snprintf(caption, sizeof caption, "%.300s: %" PRIu64 " moves, %" PRIu64 " faults",
                 file_name(wanted->level), totals.moves, totals.faults);
        if (svg_write(wanted->svg, bounds_grown(area, 2), caption, draw_aftermath,
                      &(aftermath){world, book}) != STATUS_OK) {
            return STATUS_ERROR;
        }
        fputs("\nThe picture is in ", stdout);
        print_text(stdout, wanted->svg);
        putchar('\n');
    }
    return totals.faults > 0 ? STATUS_FAULTS : STATUS_OK;
}

static exit_status stress(const settings *wanted, carom_world *world, const carom_level *level) {
    print_text(stdout, level->report);
    putchar('\n');
    fflush(stdout);

    journal book = {0};
    trial *run = trial_new(&(trial_def){world, level->bounds, (size_t)wanted->bodies, wanted->seed,
                                        journal_watch, &book, wanted->characters != 0});
    exit_status status = run && run_frames(run, wanted->frames)
                             ? report(wanted, world, level->bounds, &book, trial_totals_of(run))
                             : complain_of_carom();
    journal_release(&book);
    trial_free(run);
    return status;
}

exit_status stress_command(int argc, const char **argv) {
    settings wanted;
    exit_status status;
    if (read_settings(argc, argv, &wanted, &status)) {
        carom_level *level = choice_load(&wanted.choice, wanted.level, false);
        carom_world *world = level ? carom_world_new(NULL) : NULL;
        status = world && carom_level_add_to(level, world, NULL) ? stress(&wanted, world, level)
                                                                 : complain_of_carom();
        carom_world_free(world);
        carom_level_free(level);
    }
    choice_release(&wanted.choice);
    free(wanted.level);
    free(wanted.svg);
    return status;
}
