// The world keeps each ball inside the walls, and no more. Between the two, the game looks once a
// tick, as a game that moves things itself does, with or without the two corrections.
#include "demo.h"

#define RADIUS 24.0
#define PULL 1500.0
#define HARD_PULL 14000.0
#define THROW_SPEED 5400.0
#define RESTITUTION 0.8
#define FLASH_TICKS 50

enum {
    TAIL = 10
};

static const carom_bounds room = {{20, 20}, {STAGE_WIDTH - 20, STAGE_HEIGHT - 20}};
static const unsigned buttons[2] = {MOUSE_LEFT, MOUSE_RIGHT};

typedef struct two_balls {
    carom_body balls[2];
    carom_vec tails[2][TAIL];
    carom_watcher watcher;
    bool penetration_correction, embedding_correction;
    input last;
    int bounces, caught, missed, flash_ends;
    carom_vec missed_at;
    double depth, deepest;
} two_balls;

static carom_shape ball_shape(const game *g, int which) {
    return carom_body_shape(g->world, ((const two_balls *)g->state)->balls[which]);
}

// With no time elapsed, the watcher takes them as they stand.
static carom_correction look(game *g, two_balls *s, double elapsed) {
    return carom_watch(&s->watcher, ball_shape(g, 0), NULL, ball_shape(g, 1), NULL, elapsed);
}

static void line_up(game *g, two_balls *s, double speed) {
    for (int i = 0; i < 2; i++) {
        carom_vec at = {i ? 795 : 165, 320 + 6 * i};
        carom_body_set_center(g->world, s->balls[i], at);
        carom_body_set_velocity(g->world, s->balls[i], (carom_vec){i ? -speed : speed, 0});
        for (int age = 0; age < TAIL; age++) {
            s->tails[i][age] = at;
        }
    }
    look(g, s, 0);
}

static void start(game *g) {
    two_balls *s = g->state;
    carom_body_def def = {.layer = CAROM_SET(2),
                          .hits = CAROM_SET(CAROM_DEFAULT_LAYER),
                          .on_hit = CAROM_BOUNCE,
                          .restitution = CAROM_SET(0.7)};
    add_fence(g, room, NULL);
    for (int i = 0; i < 2; i++) {
        s->balls[i] = carom_world_add(g->world, carom_circle(0, 0, RADIUS), &def);
        carom_body_keep_trail(g->world, s->balls[i], true);
    }
    s->penetration_correction = s->embedding_correction = true;
    line_up(g, s, 0);
}

static void bounce(game *g, two_balls *s, carom_vec normal, double restitution) {
    carom_vec v[2];
    carom_bodies_velocities(g->world, s->balls, 2, v);
    double closing = vec_dot(vec_sub(v[1], v[0]), normal);
    if (closing > 0) {
        carom_vec change = vec_scale(normal, closing * (1 + restitution) / 2);
        carom_bodies_set_velocities(g->world, s->balls, 2,
                                    (carom_vec[]){vec_add(v[0], change), vec_sub(v[1], change)});
        s->bounces += closing > 60 && restitution > 0;
    }
}

// The watcher has put back their places, and their velocities must go back with them.
static void take_back_pull(game *g, const two_balls *s, double seconds) {
    for (int i = 0; i < 2; i++) {
        carom_vec gained = vec_scale(carom_body_acceleration(g->world, s->balls[i]), seconds);
        carom_vec velocity = carom_body_velocity(g->world, s->balls[i]);
        carom_body_set_velocity(g->world, s->balls[i], vec_sub(velocity, gained));
    }
}

static void meet(game *g, two_balls *s) {
    carom_correction fix = look(g, s, TICK);
    if (fix.impact.hit && !fix.impact.inside) {
        bool seen_anyway = carom_overlaps(ball_shape(g, 0), ball_shape(g, 1));
        if (s->penetration_correction) {
            carom_bodies_set_shapes(g->world, s->balls, 2, (carom_shape[]){fix.a, fix.b});
            double rest = greater(0, TICK - fix.impact.time);
            take_back_pull(g, s, rest);
            bounce(g, s, fix.impact.normal, RESTITUTION);
            carom_world_step(g->world, rest);
            s->caught += !seen_anyway;
        } else if (!seen_anyway) {
            s->missed++;
            s->missed_at = fix.impact.point;
            s->flash_ends = g->tick + FLASH_TICKS;
        }
    }
    carom_separation apart = carom_separate(ball_shape(g, 0), 1, ball_shape(g, 1), 1);
    if (apart.hit) {
        bounce(g, s, apart.normal, s->penetration_correction ? 0 : RESTITUTION);
    }
    if (apart.hit && s->embedding_correction) {
        carom_vec back = carom_body_move(g->world, s->balls[0], apart.a_move).moved;
        carom_body_move(g->world, s->balls[1], vec_add(apart.b_move, vec_sub(back, apart.a_move)));
    }
    s->depth = carom_contact(ball_shape(g, 0), ball_shape(g, 1)).depth;
    s->deepest = greater(s->deepest, s->depth);
    look(g, s, 0);
}

static void tick(game *g, input in) {
    two_balls *s = g->state;
    s->last = in;
    s->penetration_correction ^= !!(in.pressed & KEY_1);
    s->embedding_correction ^= !!(in.pressed & KEY_2);
    if (in.pressed & KEY_SPACE) {
        line_up(g, s, THROW_SPEED);
    }
    for (int i = 0; i < 2; i++) {
        carom_vec at = carom_body_center(g->world, s->balls[i]);
        double pull = !(in.held & buttons[i]) ? 0 : in.held & KEY_CTRL ? HARD_PULL : PULL;
        carom_vec velocity = carom_body_velocity(g->world, s->balls[i]);
        carom_body_set_velocity(g->world, s->balls[i],
                                vec_scale(velocity, in.held & KEY_SHIFT ? 0.9 : 0.997));
        carom_body_set_acceleration(g->world, s->balls[i],
                                    vec_scale(vec_unit(vec_sub(in.mouse, at)), pull));
        s->tails[i][g->tick % TAIL] = at;
    }
    carom_world_step(g->world, TICK);
    meet(g, s);
}

static void draw(const game *g, painter *p) {
    const two_balls *s = g->state;
    paint_grid(p, 40);
    paint_outline(p, bounds_box(room), EDGE, 2);
    for (int i = 0; i < 2; i++) {
        color ink = i ? WHITE : RED;
        for (int age = 0; age < TAIL; age++) {
            carom_vec at = s->tails[i][(g->tick + age) % TAIL];
            paint_outline(p, carom_circle(at.x, at.y, RADIUS), faded(ink, 0.04 * (age + 1)), 1.5);
        }
        if (s->last.held & buttons[i]) {
            paint_line(p, ball_shape(g, i).origin, s->last.mouse, faded(ink, 0.6),
                       s->last.held & KEY_CTRL ? 3 : 1.5);
        }
        paint_shape(p, ball_shape(g, i), faded(ink, 0.9));
    }
    if (g->tick < s->flash_ends) {
        paint_text(p, vec_add(s->missed_at, (carom_vec){0, -50}),
                   (text_style){18, AMBER, 0.5, true}, "passed through");
    }
    if (s->depth > 1) {
        paint_text(p, vec_add(ball_shape(g, 0).origin, (carom_vec){0, 70}),
                   (text_style){18, AMBER, 0.5, true}, "embedded by %.0f px", s->depth);
    }
}

static void report(const game *g, facts *list) {
    const two_balls *s = g->state;
    fact(list, "penetration correction", "%s", s->penetration_correction ? "on" : "off");
    fact(list, "embedding correction", "%s", s->embedding_correction ? "on" : "off");
    fact(list, "bounces", "%d", s->bounces);
    fact(list, "caught between ticks", "%d", s->caught);
    fact(list, "passed through", "%d", s->missed);
    fact(list, "deepest embedding", "%.1f px", s->deepest);
}

// A throw and a squeeze with both corrections, then the same with neither.
static input pilot(game *g) {
    int time = g->tick % 300;
    unsigned held = time == 20 ? KEY_SPACE : time == 299 ? KEY_1 | KEY_2 : 0;
    if (time > 70) {
        held |= MOUSE_LEFT | MOUSE_RIGHT | KEY_SHIFT | (time > 180 ? KEY_CTRL : 0);
    }
    return (input){.held = held, .mouse = {480, 300}};
}

const demo two_balls_demo = {
    .name = "two-balls",
    .summary = "What penetration correction and embedding correction prevent",
    .keys = {{"Left button", "pull the red ball"},
             {"Right button", "pull the white ball"},
             {"Shift  Ctrl", "damp; pull harder"},
             {"Space", "throw them together"},
             {"1", "penetration correction"},
             {"2", "embedding correction"}},
    .state_size = sizeof(two_balls),
    .show_ticks = 590,
    .picture_tick = 326,
    .start = start,
    .tick = tick,
    .draw = draw,
    .report = report,
    .pilot = pilot,
};
