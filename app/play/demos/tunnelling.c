// Two shots, each under six ways of looking for a hit. No world is needed. Time is in frames of the
// shot, which are shown slowly.
#include "demo.h"

#define SPEED_STEP 10.0
#define TOP_SPEED 400.0
#define LANE_TOP 66.0
#define LANE_HEIGHT 94.0

enum {
    SUB_STEPS = 4,
    TICKS_A_FRAME = 10,
    MOST_FRAMES = 48,
    PAUSE_FRAMES = 9
};

enum {
    WALL,
    POINTS,
    SHOTS
};

typedef struct lane {
    carom_shape a, b;
    double a_speed, b_speed; // pixels a frame, to the right
    carom_watcher watcher;
    carom_pacer pacers[2];
    double a_path[MOST_FRAMES], b_path[MOST_FRAMES]; // at the start of each frame
    int frames;
    bool hit, passed;
} lane;

static carom_vec rightward(double distance) {
    return (carom_vec){distance, 0};
}

static void advance(lane *l, double frames) {
    l->a = carom_shape_moved(l->a, rightward(l->a_speed * frames));
    l->b = carom_shape_moved(l->b, rightward(l->b_speed * frames));
}

// Each method runs one frame, and returns whether it found a hit.
static bool by_overlap(lane *l) {
    advance(l, 1);
    return carom_overlaps(l->a, l->b);
}

static bool by_speed_cap(lane *l) {
    double thickness = bounds_size(carom_shape_bounds(l->b)).x;
    advance(l, lesser(1, thickness / (l->a_speed - l->b_speed)));
    return carom_overlaps(l->a, l->b);
}

static bool by_sub_steps(lane *l) {
    bool hit = false;
    for (int i = 0; i < SUB_STEPS && !hit; i++) {
        advance(l, 1.0 / SUB_STEPS);
        hit = carom_overlaps(l->a, l->b);
    }
    return hit;
}

// Each takes all of its pixels in turn, with a test at every one.
static bool by_absolute_motion(lane *l) {
    carom_shape *shapes[] = {&l->a, &l->b};
    for (int i = 0; i < 2; i++) {
        double time = 1;
        for (carom_cell step; step = carom_pacer_advance(&l->pacers[i], &time), step.x;) {
            carom_shape next = carom_shape_moved(*shapes[i], rightward(step.x));
            if (carom_overlaps(next, *shapes[1 - i])) {
                return true;
            }
            *shapes[i] = next;
        }
    }
    return false;
}

static bool by_correction(lane *l) {
    carom_watch(&l->watcher, l->a, NULL, l->b, NULL, 0);
    advance(l, 1);
    carom_correction fix = carom_watch(&l->watcher, l->a, NULL, l->b, NULL, 1);
    l->a = fix.a;
    l->b = fix.b;
    return fix.impact.hit;
}

static bool by_sweep(lane *l) {
    carom_hit hit = carom_sweep(l->a, rightward(l->a_speed), l->b, rightward(l->b_speed));
    advance(l, hit.hit ? hit.time : 1);
    return hit.hit;
}

static const struct {
    const char *name, *note;
    bool (*run)(lane *l);
} methods[] = {
    {"overlap test", "once a frame", by_overlap},
    {"speed cap", "safe, but late", by_speed_cap},
    {"sub-steps", "four tests a frame", by_sub_steps},
    {"absolute motion", "a test at every pixel", by_absolute_motion},
    {"correction", "of penetration, afterward", by_correction},
    {"sweep", "one test of the whole path", by_sweep},
};

typedef struct tunnelling {
    lane lanes[LENGTH(methods)][SHOTS];
    double speed;
    int ticks, idle_frames; // since the shot, and since it ended in every lane
} tunnelling;

static void shoot(tunnelling *s, double speed) {
    *s = (tunnelling){.speed = clamped(speed, SPEED_STEP, TOP_SPEED)};
    // A point here is one pixel, since true points have no inside to overlap.
    lane shots[SHOTS] = {
        {carom_box(0, -3, 8, 6), carom_box(240, -24, 32, 48), .a_speed = s->speed},
        {carom_box(0, -0.5, 1, 1), carom_box(30, -0.5, 1, 1), s->speed / 100,
         .b_speed = -s->speed / 10},
    };
    for (size_t i = 0; i < LENGTH(methods) * SHOTS; i++) {
        lane *l = &s->lanes[i / SHOTS][i % SHOTS];
        *l = shots[i % SHOTS];
        l->pacers[0].speed = rightward(l->a_speed);
        l->pacers[1].speed = rightward(l->b_speed);
    }
}

static void start(game *g) {
    shoot(g->state, 100);
}

static void tick(game *g, input in) {
    tunnelling *s = g->state;
    double change = arrows(in.pressed).x - arrows(in.pressed).y;
    if (change != 0 || in.pressed & KEY_SPACE || s->idle_frames > PAUSE_FRAMES) {
        shoot(s, s->speed + SPEED_STEP * change);
    }
    if (++s->ticks % TICKS_A_FRAME) {
        return;
    }
    s->idle_frames++;
    for (size_t i = 0; i < LENGTH(methods) * SHOTS; i++) {
        lane *l = &s->lanes[i / SHOTS][i % SHOTS];
        if (!l->hit && !l->passed && l->frames < MOST_FRAMES) {
            l->a_path[l->frames] = l->a.origin.x;
            l->b_path[l->frames++] = l->b.origin.x;
            l->hit = methods[i / SHOTS].run(l);
            l->passed = !l->hit && l->a.origin.x > l->b.origin.x;
            s->idle_frames = 0;
        }
    }
}

static void draw_lane(painter *stage, const lane *l, int shot, double y) {
    double left = shot == WALL ? 215 : 680, zoom = shot == WALL ? 1 : 8;
    painter p = *stage;
    p.camera.zoom = zoom;
    p.camera.center = (carom_vec){(STAGE_WIDTH / 2 - left) / zoom, (STAGE_HEIGHT / 2 - y) / zoom};
    paint_line(&p, rightward(0), rightward(shot == WALL ? 410 : 31), RULE, 1);
    if (shot == WALL) {
        paint_solid(&p, l->b, ROCK, EDGE);
    }
    for (int i = 0; i < l->frames; i++) {
        paint_shape(&p, carom_shape_moved(l->a, rightward(l->a_path[i] - l->a.origin.x)),
                    faded(AMBER, 0.3));
        if (shot == POINTS) {
            paint_shape(&p, carom_shape_moved(l->b, rightward(l->b_path[i] - l->b.origin.x)),
                        faded(BLUE, 0.3));
        }
    }
    if (shot == POINTS && l->b.origin.x > -4) {
        paint_shape(&p, l->b, BLUE);
    }
    if (l->a.origin.x < 420) {
        paint_shape(&p, l->a, AMBER);
    }
    overlay_shape(&p, l->a);
    overlay_shape(&p, l->b);
    if (l->hit || l->passed) {
        paint_text(stage, (carom_vec){left, y + 24},
                   (text_style){13, l->hit ? GREEN : RED, 0, true},
                   l->hit ? "hit in frame %d" : "passed through in frame %d", l->frames);
    }
}

static void draw(const game *g, painter *p) {
    const tunnelling *s = g->state;
    text_style heading = {14, WHITE, 0, false};
    paint_text(p, (carom_vec){215, 36}, heading, "A bullet at %g px a frame, and a 32 px wall",
               s->speed);
    paint_text(p, (carom_vec){680, 36}, heading, "Points 30 px apart, at %g and %g", s->speed / 100,
               s->speed / 10);
    for (size_t i = 0; i < LENGTH(methods); i++) {
        double top = LANE_TOP + LANE_HEIGHT * (double)i, y = top + 38;
        paint_shape(p, carom_rounded_box(12, top, STAGE_WIDTH - 24, LANE_HEIGHT - 8, 8), PANEL);
        paint_text(p, (carom_vec){28, y - 4}, (text_style){15, WHITE, 0, true}, "%s",
                   methods[i].name);
        paint_text(p, (carom_vec){28, y + 17}, (text_style){12, DIM, 0, 0}, "%s", methods[i].note);
        draw_lane(p, &s->lanes[i][WALL], WALL, y);
        draw_lane(p, &s->lanes[i][POINTS], POINTS, y);
    }
}

static const char *outcome(const lane *l) {
    return l->hit ? "hit" : l->passed ? "through" : "flying";
}

static void report(const game *g, facts *list) {
    const tunnelling *s = g->state;
    fact(list, "speed", "%g px a frame", s->speed);
    for (size_t i = 0; i < LENGTH(methods); i++) {
        fact(list, methods[i].name, "%s, %s", outcome(&s->lanes[i][WALL]),
             outcome(&s->lanes[i][POINTS]));
    }
}

// One shot as it starts, then faster, until sub-steps fail too.
static input pilot(game *g) {
    const tunnelling *s = g->state;
    return (input){.held = g->tick > 360 && s->speed < 300 && g->tick % 2 ? KEY_UP : 0};
}

const demo tunnelling_demo = {
    .name = "tunnelling",
    .summary = "The same shot, under six ways of looking for the hit",
    .keys = {{"↑  ↓", "speed"}, {"Space", "shoot again"}},
    .state_size = sizeof(tunnelling),
    .show_ticks = 730,
    .picture_tick = 330,
    .start = start,
    .tick = tick,
    .draw = draw,
    .report = report,
    .pilot = pilot,
};
