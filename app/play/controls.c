#include "controls.h"

#define SLOW_MOTION 0.2
#define REWIND_SPEED 2.0
#define LOOK_SECONDS 0.1
#define NOTICE_SECONDS 2.5
#define SHORTEST_SHOW (20 * TICKS_A_SECOND) // before a demo that plays itself starts again

controls controls_start(stage *st) {
    return (controls){.stage = st, .clock = {.tick = TICK}, .piloted = !st->level};
}

static void say(controls *c, const char *text) {
    snprintf(c->notice, sizeof c->notice, "%s", text);
    c->notice_seconds = NOTICE_SECONDS;
    c->notice_is_error = false;
}

// It stays on the screen until something else is said or started.
static void say_error(controls *c, const char *lead) {
    snprintf(c->notice, sizeof c->notice, "%s%s", lead, carom_last_error().message);
    c->notice_seconds = INFINITY;
    c->notice_is_error = true;
    complain("%s", c->notice);
}

static void start(controls *c, const demo *which, bool piloted) {
    if (!stage_open(c->stage, which)) {
        say_error(c, "Nothing changed: ");
        return;
    }
    c->piloted = piloted;
    c->paused = false;
    c->pressed = 0;
    c->notice_seconds = 0;
}

// A level that was given takes the place of the list's end.
static const demo *neighbour(const stage *st, int step) {
    int count = 0, at = 0;
    while (demos[count]) {
        count++;
    }
    while (demos[at] && demos[at] != st->session->demo) {
        at++;
    }
    count += st->path[0] && !find_demo(st->path);
    const demo *next = demos[(at + step + count) % count];
    return next ? next : &level_demo;
}

static void check(controls *c, bool well) {
    if (!well) {
        say_error(c, "Stopped: ");
        c->paused = true;
    }
}

static void run_tick(controls *c) {
    session *s = c->stage->session;
    if (session_has_future(s) && !c->pressed) {
        check(c, session_replay(s));
        if (s->verdict != REPLAY_UNTRIED) {
            say(c, s->verdict == REPLAY_MATCHED ? "The replay ended just as the first run did."
                                                : "The replay DIFFERED from the first run.");
        }
    } else if (c->piloted) {
        check(c, session_play_itself(s));
        if (s->game.tick > SHORTEST_SHOW && s->game.tick > s->demo->show_ticks + TICKS_A_SECOND) {
            start(c, s->demo, true);
        }
    } else {
        carom_vec mouse = carom_camera_to_world(s->game.camera, c->mouse);
        check(c, session_play(s, (input){c->held | c->pressed, c->pressed, mouse}));
        c->pressed = 0;
    }
}

void controls_obey(controls *c, order what) {
    session *s = c->stage->session;
    switch (what) {
    case ORDER_NONE:
        break;
    case ORDER_PAUSE:
        c->paused = !c->paused;
        break;
    case ORDER_STEP:
        run_tick(c);
        c->paused = true;
        break;
    case ORDER_SLOW:
        c->slow = !c->slow;
        break;
    case ORDER_OVERLAY:
        c->overlay = (c->overlay + 1) % OVERLAY_LEVELS;
        break;
    case ORDER_REPLAY:
        c->paused = false;
        c->pressed = 0;
        check(c, session_has_future(s) || session_rewind(s, s->oldest));
        break;
    case ORDER_RESTART:
    case ORDER_PLAY_ITSELF:
        start(c, s->demo, what == ORDER_PLAY_ITSELF);
        break;
    case ORDER_NEXT:
    case ORDER_PREVIOUS: {
        const demo *next = neighbour(c->stage, what == ORDER_NEXT ? 1 : -1);
        start(c, next, next != &level_demo);
        break;
    }
    }
}

void controls_press(controls *c, unsigned key) {
    if (key & ~(unsigned)(KEY_SHIFT | KEY_CTRL)) { // those two also go with Tab and the desktop
        c->pressed |= key;
        c->piloted = false;
    }
}

static void watch_level(controls *c, double seconds) {
    c->since_look += seconds;
    if (c->since_look < LOOK_SECONDS) {
        return;
    }
    c->since_look = 0;
    if (!stage_was_saved(c->stage)) {
        return;
    }
    if (stage_reload(c->stage)) {
        say(c, "Reloaded.");
    } else {
        say_error(c, "Kept the level as it was: ");
    }
}

void controls_advance(controls *c, double seconds) {
    c->notice_seconds -= seconds;
    watch_level(c, seconds);
    double speed = (c->slow ? SLOW_MOTION : 1) * (c->rewinding ? REWIND_SPEED : !c->paused);
    c->clock.scale = (carom_optional_number)CAROM_SET(speed);
    int ticks = (int)carom_clock_advance(&c->clock, seconds).count;
    if (c->rewinding) {
        session *s = c->stage->session;
        c->pressed = 0;
        check(c, session_rewind(s, s->game.tick - ticks));
        return;
    }
    for (int i = 0; i < ticks && !c->paused; i++) {
        run_tick(c);
    }
}

static const char *mode_of(const controls *c) {
    if (c->rewinding) {
        return "Rewinding";
    }
    if (c->paused) {
        return "Paused: N for one tick, P to go on";
    }
    if (session_has_future(c->stage->session)) {
        return "Replaying: use its keys to take over";
    }
    if (c->piloted) {
        return c->slow ? "Playing itself in slow motion"
                       : "Playing itself: use its keys to take over";
    }
    return c->slow ? "Slow motion" : "";
}

screen_def controls_screen(const controls *c) {
    return (screen_def){.title = stage_title(c->stage),
                        .mode = mode_of(c),
                        .notice = c->notice_seconds > 0 ? c->notice : NULL,
                        .notice_is_error = c->notice_is_error,
                        .overlay = c->overlay};
}
