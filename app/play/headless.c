#include "play.h"
#include "screen.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// Ends off a snapshot, so that the rewind both restores one and plays on from it.
#define REPLAYED_TICKS 40

static exit_status write_picture(const stage *st, const char *path) {
    cairo_surface_t *picture =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)SCREEN_WIDTH, (int)SCREEN_HEIGHT);
    cairo_t *cairo = cairo_create(picture);
    draw_screen(cairo, st->session,
                &(screen_def){.title = stage_title(st), .mode = "Playing itself"});
    cairo_status_t status = cairo_status(cairo);
    status = status ? status : cairo_surface_write_to_png(picture, path);
    const char *reason =
        status == CAIRO_STATUS_WRITE_ERROR ? strerror(errno) : cairo_status_to_string(status);
    cairo_destroy(cairo);
    cairo_surface_destroy(picture);
    return status ? complain("cannot write \"%s\": %s", path, reason) : STATUS_OK;
}

static exit_status play_through(const stage *st, const char *picture_path) {
    session *s = st->session;
    bool well = true;
    while (well && s->game.tick < s->demo->show_ticks) {
        well = session_play_itself(s);
        if (well && s->game.tick == s->demo->picture_tick && write_picture(st, picture_path)) {
            return STATUS_ERROR;
        }
    }
    double mean_seconds = s->total_seconds / s->game.tick;
    well = well && session_rewind(s, s->game.tick - REPLAYED_TICKS);
    while (well && session_has_future(s)) {
        well = session_replay(s);
    }
    if (!well) {
        return complain("%s, tick %d: %s", stage_title(st), s->game.tick,
                        carom_last_error().message);
    }
    print_text(stdout, stage_title(st));
    printf(": %d ticks, %.1f us of collision each; the replay %s\n", s->game.tick,
           mean_seconds * 1e6, s->verdict == REPLAY_MATCHED ? "matched" : "DIFFERED");
    facts list = session_facts(s);
    for (size_t i = 0; i < list.count; i++) {
        printf("    %-24s%s\n", list.items[i].name, list.items[i].value);
    }
    fflush(stdout);
    return s->verdict == REPLAY_MATCHED ? STATUS_OK : STATUS_FAULTS;
}

static exit_status play_one(const stage *st, const char *folder) {
    const char *name = st->session->demo->name;
    size_t size = strlen(folder) + strlen(name) + sizeof "/.png";
    char *path = allocate(size, 1);
    snprintf(path, size, "%s/%s.png", folder, name);
    exit_status status = play_through(st, path);
    free(path);
    return status;
}

exit_status play_headless(stage *st, bool all, const char *folder) {
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
        return complain("cannot make the folder \"%s\": %s", folder, strerror(errno));
    }
    exit_status worst = play_one(st, folder);
    for (const demo *const *at = demos + 1; all && *at && worst != STATUS_ERROR; at++) {
        exit_status status = stage_open(st, *at) ? play_one(st, folder) : complain_of_carom();
        worst = status > worst ? status : worst;
    }
    if (worst != STATUS_ERROR) {
        printf("\nThe %s in ", all ? "pictures are" : "picture is");
        print_text(stdout, folder);
        putchar('\n');
    }
    return worst;
}
