#include "demo.h"

#define RADIUS 12.0
#define POCKET 23.0
#define CUSHION 16.0
#define FRICTION 150.0
#define POWER 6.0 // the shot's speed for each pixel from the cue ball to the mouse
#define TOP_SPEED 2000.0
#define FELT 0xFF14524AU

enum { // ball 0 is the cue ball
    BALLS = 16,
    POCKETS = 6,
    CUSHIONS = 6
};

static const carom_bounds cloth = {{80, 120}, {880, 520}};
static const carom_vec head_spot = {280, 320}, foot_spot = {660, 320};
static const carom_vec pockets[POCKETS] = {{76, 116}, {480, 104}, {884, 116},
                                           {76, 524}, {480, 536}, {884, 524}};

typedef struct billiards {
    carom_body balls[BALLS]; // zero once potted
    carom_body cushions[CUSHIONS];
    carom_vec aim;
    int shots, impacts, potted, scratches, still_ticks;
} billiards;

static carom_body add_ball(game *g, carom_vec at) {
    carom_body_def def = {
        .on_hit = CAROM_BOUNCE, .restitution = CAROM_SET(0.96), .friction = FRICTION};
    return carom_world_add(g->world, carom_circle(at.x, at.y, RADIUS), &def);
}

// Its nose runs from a to b with the cloth on its right, and its ends are cut back as jaws.
static carom_body add_cushion(game *g, carom_vec a, carom_vec b, double jaw_a, double jaw_b) {
    carom_vec along = vec_unit(vec_sub(b, a)), out = vec_scale(vec_across(along), CUSHION);
    carom_vec corners[] = {a, b, vec_add(vec_add(b, out), vec_scale(along, jaw_b)),
                           vec_sub(vec_add(a, out), vec_scale(along, jaw_a))};
    carom_shape shape = carom_polygon_new(corners, 4, NULL);
    carom_body_def def = {.fixed = true, .restitution = CAROM_SET(0.8)};
    carom_body body = carom_world_add(g->world, shape, &def);
    carom_shape_release(shape);
    return body;
}

static void start(game *g) {
    static const struct {
        carom_vec a, b;
        double jaw_a, jaw_b;
    } noses[CUSHIONS] = {
        {{112, 120}, {454, 120}, 16, 5},  {{506, 120}, {848, 120}, 5, 16},
        {{880, 152}, {880, 488}, 16, 16}, {{848, 520}, {506, 520}, 16, 5},
        {{454, 520}, {112, 520}, 5, 16},  {{80, 488}, {80, 152}, 16, 16},
    };
    static const int rack[BALLS - 1] = {1, 9, 2, 10, 8, 3, 11, 7, 14, 4, 5, 13, 15, 6, 12};
    billiards *s = g->state;
    for (int i = 0; i < CUSHIONS; i++) {
        s->cushions[i] = add_cushion(g, noses[i].a, noses[i].b, noses[i].jaw_a, noses[i].jaw_b);
    }
    add_fence(g, bounds_grown(cloth, 2 * CUSHION), NULL);
    for (int i = 0; i < POCKETS; i++) { // a ball drops when its centre is over the hole
        carom_shape drop = carom_circle(pockets[i].x, pockets[i].y, POCKET - RADIUS);
        carom_world_add(g->world, drop, &(carom_body_def){.sensor = true, .fixed = true});
    }
    s->balls[0] = add_ball(g, head_spot);
    for (int row = 0, next = 0; row < 5; row++) {
        for (int i = 0; i <= row; i++) {
            carom_vec offset = {row * RADIUS * sqrt(3), (2 * i - row) * RADIUS};
            s->balls[rack[next++]] = add_ball(g, vec_add(foot_spot, offset));
        }
    }
    s->aim = foot_spot;
}

static void pot(game *g, billiards *s) {
    carom_sensor_events events = carom_world_sensor_events(g->world);
    for (size_t i = 0; i < events.count; i++) {
        for (int ball = 0; ball < BALLS; ball++) {
            if (events.items[i].entered && events.items[i].body == s->balls[ball]) {
                carom_body_remove(g->world, s->balls[ball]);
                s->balls[ball] = 0;
                ++*(ball ? &s->potted : &s->scratches);
            }
        }
    }
}

static void tick(game *g, input in) {
    billiards *s = g->state;
    s->aim = in.mouse;
    s->still_ticks = carom_world_is_at_rest(g->world) ? s->still_ticks + 1 : 0;
    if (s->still_ticks && !s->balls[0]) {
        s->balls[0] = add_ball(g, head_spot); // if a ball is there, the step parts them
    }
    if (s->still_ticks && in.pressed & MOUSE_LEFT) {
        carom_vec way = vec_sub(s->aim, carom_body_center(g->world, s->balls[0]));
        double speed = lesser(POWER * vec_length(way), TOP_SPEED);
        carom_body_set_velocity(g->world, s->balls[0], vec_scale(vec_unit(way), speed));
        carom_body_keep_trail(g->world, s->balls[0], true);
        s->shots++;
        s->still_ticks = 0;
    }
    s->impacts += (int)carom_world_step(g->world, TICK).hit_count;
    pot(g, s);
}

static carom_hit first_hit(const game *g, carom_body ball, carom_vec delta) {
    carom_filter others = {.ignore = ball};
    return carom_world_sweep(g->world, carom_body_shape(g->world, ball), delta, &others);
}

static void draw_aim(const game *g, const billiards *s, painter *p) {
    carom_vec from = carom_body_center(g->world, s->balls[0]),
              way = vec_unit(vec_sub(s->aim, from));
    carom_hit hit = first_hit(g, s->balls[0], vec_scale(way, STAGE_WIDTH));
    if (!hit.hit) {
        return;
    }
    carom_vec ghost = vec_add(from, vec_scale(way, STAGE_WIDTH * hit.time));
    double into = vec_dot(way, hit.normal);
    bool cushion = carom_body_get_def(g->world, hit.body).fixed;
    paint_line(p, from, ghost, faded(WHITE, 0.5), 1.5);
    paint_outline(p, carom_circle(ghost.x, ghost.y, RADIUS), faded(WHITE, 0.8), 1.5);
    carom_vec after = vec_sub(way, vec_scale(hit.normal, into * (cushion ? 1.8 : 1)));
    paint_line(p, ghost, vec_add(ghost, vec_scale(after, 70)), faded(WHITE, 0.3), 1.5);
    if (!cushion) {
        carom_vec struck = carom_body_center(g->world, hit.body);
        paint_arrow(p, struck, vec_add(struck, vec_scale(hit.normal, 90 * into - 20)), AMBER);
    }
    double back = RADIUS + 6 + lesser(vec_length(vec_sub(s->aim, from)), TOP_SPEED / POWER) / 8;
    paint_line(p, vec_sub(from, vec_scale(way, back)), vec_sub(from, vec_scale(way, back + 220)),
               LEDGE, 5);
}

static void draw_ball(painter *p, carom_vec at, int number) {
    static const color colors[] = {0xFF05060AU, 0xFFF5C542U, 0xFF4C8DF6U, 0xFFEF4B5FU,
                                   0xFF9B6DF0U, 0xFFFF8F40U, 0xFF5FBF5AU, 0xFFA8574BU};
    paint_shape(p, carom_circle(at.x + 1.5, at.y + 2.5, RADIUS), faded(NIGHT, 0.4));
    paint_shape(p, carom_circle(at.x, at.y, RADIUS),
                number == 0 || number > 8 ? WHITE : colors[number % 8]);
    if (number > 8) {
        paint_shape(p, carom_rounded_box(at.x - RADIUS, at.y - 8, 2 * RADIUS, 16, 7),
                    colors[number % 8]);
    }
    if (number) {
        paint_shape(p, carom_circle(at.x, at.y, 6.5), WHITE);
        paint_text(p, at, (text_style){8, NIGHT, 0.5, true}, "%d", number);
    }
}

static void draw(const game *g, painter *p) {
    const billiards *s = g->state;
    paint_solid(p, carom_rounded_box(36, 76, 888, 488, 30), ROCK, EDGE);
    paint_shape(p, bounds_box(bounds_grown(cloth, CUSHION)), FELT);
    for (int i = 0; i < POCKETS; i++) {
        paint_shape(p, carom_circle(pockets[i].x, pockets[i].y, POCKET), NIGHT);
    }
    for (int i = 0; i < CUSHIONS; i++) {
        paint_shape(p, carom_body_shape(g->world, s->cushions[i]), mixed(FELT, TEAL, 0.22));
    }
    if (s->still_ticks && s->balls[0]) {
        draw_aim(g, s, p);
    }
    for (int i = 0, down = 0; i < BALLS; i++) {
        carom_vec tray = {80 + 2.5 * RADIUS * down, 600};
        down += !s->balls[i];
        draw_ball(p, s->balls[i] ? carom_body_center(g->world, s->balls[i]) : tray, i);
    }
}

static void report(const game *g, facts *list) {
    const billiards *s = g->state;
    fact(list, "table", "%s", carom_world_is_at_rest(g->world) ? "at rest" : "rolling");
    fact(list, "shots", "%d", s->shots);
    fact(list, "impacts", "%d", s->impacts);
    fact(list, "potted", "%d", s->potted);
    fact(list, "scratches", "%d", s->scratches);
}

// The straightest pot with both of its paths clear, or else a hard shot at the foot spot.
static carom_vec best_aim(const game *g, const billiards *s) {
    carom_vec cue = carom_body_center(g->world, s->balls[0]), aim = foot_spot;
    double best = 0.3;
    for (int i = POCKETS; i < BALLS * POCKETS && s->shots; i++) {
        carom_body ball = s->balls[i / POCKETS];
        if (!ball) {
            continue;
        }
        carom_vec at = carom_body_center(g->world, ball), run = vec_sub(pockets[i % POCKETS], at);
        carom_vec path = vec_sub(vec_sub(at, vec_scale(vec_unit(run), 2 * RADIUS)), cue);
        double straightness = vec_dot(vec_unit(path), vec_unit(run));
        if (straightness > best && !first_hit(g, ball, run).hit &&
            first_hit(g, s->balls[0], vec_scale(path, 2)).body == ball) {
            best = straightness;
            aim = vec_add(cue, vec_scale(vec_unit(path), 130));
        }
    }
    return aim;
}

static input pilot(game *g) {
    const billiards *s = g->state;
    if (!s->still_ticks || !s->balls[0]) {
        return (input){.mouse = s->aim};
    }
    bool ready = s->still_ticks >= 45;
    return (input){.held = ready ? MOUSE_LEFT : 0,
                   .mouse = vec_between(s->aim, best_aim(g, s), ready ? 1 : 0.25)};
}

const demo billiards_demo = {
    .name = "billiards",
    .summary = "Every impact at its true moment, and a sweep for the aiming line",
    .keys = {{"Mouse", "aim; farther is harder"}, {"Click", "shoot"}},
    .state_size = sizeof(billiards),
    .show_ticks = 1200,
    .picture_tick = 44,
    .start = start,
    .tick = tick,
    .draw = draw,
    .report = report,
    .pilot = pilot,
};
