#include "hero.h"

#include <stdlib.h>

#define CRATER 20.0
#define GRAVITY 500.0
#define BLAST_TICKS 20

enum {
    WIDTH = 480,
    HEIGHT = 320,
    GRENADES = 8
};

typedef struct terrain {
    hero hero;
    carom_body ground;
    struct grenade {
        carom_body body; // zero once it has gone off
        carom_vec blast;
        int blast_ends;
    } grenades[GRENADES];
    carom_vec aim;
    int thrown, craters;
    size_t dug;
    double deepest; // that the hero has stood below the first surface
} terrain;

static double surface(double x) {
    return 170 + 26 * carom_direction(0.9 * x + 40).y + 9 * carom_direction(2.7 * x).y +
           1.5 * carom_direction(13 * x).y;
}

static void start(game *g) {
    terrain *s = g->state;
    uint8_t *alpha = allocate(WIDTH * HEIGHT, 1);
    for (int x = 0; x < WIDTH; x++) {
        for (int y = (int)surface(x); y < HEIGHT; y++) {
            alpha[y * WIDTH + x] = 255;
        }
    }
    carom_shape ground =
        carom_mask_new(&(carom_mask_def){WIDTH, HEIGHT, alpha, .format = CAROM_PIXELS_ALPHA});
    free(alpha);
    carom_mask_carve(&ground, carom_capsule((carom_vec){250, 250}, (carom_vec){380, 270}, 18));
    s->ground = carom_world_add(g->world, ground, &(carom_body_def){.fixed = true});
    carom_shape_release(ground);
    add_fence(g, (carom_bounds){{0, -HEIGHT}, {WIDTH, HEIGHT}}, NULL);
    s->hero = hero_add(g, carom_box(40, 150, 10, 16),
                       &(carom_character_def){.step_height = CAROM_SET(4)}, 0.8);
    g->camera = carom_camera_fit(carom_body_bounds(g->world, s->ground), g->camera.screen_size);
}

// The velocity that reaches the aim, taking longer for a longer throw.
static carom_vec throw_velocity(carom_vec from, carom_vec aim) {
    carom_vec way = vec_sub(aim, from);
    double seconds = 0.25 + vec_length(way) / 260;
    return (carom_vec){way.x / seconds, way.y / seconds - GRAVITY * seconds / 2};
}

static void throw_grenade(game *g, terrain *s) {
    struct grenade *next = &s->grenades[s->thrown % GRENADES];
    if (next->body) {
        return;
    }
    carom_vec from = carom_body_center(g->world, s->hero.body);
    carom_body_def def = {.layer = CAROM_SET(2),
                          .hits = CAROM_SET(CAROM_DEFAULT_LAYER),
                          .ignore = s->hero.body,
                          .velocity = throw_velocity(from, s->aim),
                          .acceleration = {0, GRAVITY}};
    next->body = carom_world_add(g->world, carom_circle(from.x, from.y, 2.5), &def);
    s->thrown++;
}

static void tick(game *g, input in) {
    terrain *s = g->state;
    s->aim = in.mouse;
    hero_run(g, &s->hero, in, NULL);
    if (in.pressed & MOUSE_LEFT) {
        throw_grenade(g, s);
    }
    carom_step step = carom_world_step(g->world, TICK);
    for (size_t i = 0; i < step.hit_count * GRENADES; i++) {
        carom_step_hit hit = step.hits[i / GRENADES];
        struct grenade *grenade = &s->grenades[i % GRENADES];
        if (grenade->body == hit.a) {
            carom_shape crater = carom_circle(hit.point.x, hit.point.y, CRATER);
            s->dug += carom_body_carve(g->world, s->ground, crater).count;
            s->craters++;
            carom_body_remove(g->world, hit.a);
            *grenade = (struct grenade){0, hit.point, g->tick + BLAST_TICKS};
        }
    }
    carom_vec feet = hero_feet(g, &s->hero);
    if (carom_character_stance(g->world, s->hero.body).on_floor) {
        s->deepest = greater(s->deepest, feet.y - surface(feet.x));
    }
}

static void draw_ground(carom_shape ground, painter *p) {
    uint8_t *solid = allocate(WIDTH * HEIGHT, 1);
    uint32_t *pixels = allocate(WIDTH * HEIGHT, sizeof *pixels);
    carom_mask_read(ground, (carom_region){0, 0, WIDTH, HEIGHT}, solid, 0, 0);
    color grass = mixed(GREEN, ROCK, 0.2), strata[] = {mixed(ROCK, EDGE, 0.15), ROCK};
    for (int x = 0; x < WIDTH; x++) {
        int top = (int)surface(x);
        for (int y = top, at = top * WIDTH + x; y < HEIGHT; y++, at += WIDTH) {
            bool bare = y + 1 < HEIGHT &&
                        !(solid[at - WIDTH] & solid[at + WIDTH] & solid[at - 1] & solid[at + 1]);
            color earth = y < top + 3 ? grass : bare ? EDGE : strata[(y - top / 2) / 18 % 2];
            pixels[at] = solid[at] ? earth : PANEL;
        }
    }
    paint_pixels(p, (carom_vec){0, 0}, (carom_cell){WIDTH, HEIGHT}, pixels);
    free(pixels);
    free(solid);
}

static void draw(const game *g, painter *p) {
    const terrain *s = g->state;
    paint_grid(p, 32);
    draw_ground(carom_body_shape(g->world, s->ground), p);
    carom_vec from = carom_body_center(g->world, s->hero.body);
    carom_motion flight = {.velocity = throw_velocity(from, s->aim), .acceleration = {0, GRAVITY}};
    carom_shape dot = carom_circle(from.x, from.y, 1);
    double lands =
        carom_time_of_impact(dot, &flight, carom_body_shape(g->world, s->ground), NULL, 2).time;
    for (int i = 1; 0.05 * i < lands; i++) {
        paint_shape(p, carom_shape_after(dot, &flight, 0.05 * i), faded(WHITE, 0.45));
    }
    for (int i = 0; i < GRENADES; i++) {
        const struct grenade *grenade = &s->grenades[i];
        double left = (double)(grenade->blast_ends - g->tick) / BLAST_TICKS;
        if (grenade->body) {
            paint_shape(p, carom_body_shape(g->world, grenade->body), RED);
        } else if (left > 0) {
            paint_shape(
                p, carom_circle(grenade->blast.x, grenade->blast.y, CRATER * (1.3 - 0.5 * left)),
                faded(mixed(RED, AMBER, left), left));
        }
    }
    hero_paint(g, &s->hero, p);
}

static void report(const game *g, facts *list) {
    const terrain *s = g->state;
    fact(list, "craters", "%d", s->craters);
    fact(list, "pixels dug", "%zu", s->dug);
    fact(list, "deepest stand", "%.0f px down", s->deepest);
}

static input pilot(game *g) {
    static const carom_vec targets[] = {{110, 200}, {140, 195}, {330, 160}, {125, 215}, {165, 205},
                                        {400, 190}, {345, 180}, {190, 215}, {215, 230}, {245, 245}};
    unsigned held = g->tick % 30 == 29 ? MOUSE_LEFT : 0;
    const terrain *s = g->state;
    carom_stance stance = carom_character_stance(g->world, s->hero.body);
    held |= stance.on_wall && g->tick % 40 < 25 ? KEY_SPACE : 0;
    return (input){.held = held | (g->tick > 170 ? KEY_RIGHT : 0),
                   .mouse = targets[g->tick / 30 % (int)LENGTH(targets)]};
}

const demo terrain_demo = {
    .name = "terrain",
    .summary = "Dig with grenades, and walk in the craters",
    .keys = {{"←  →", "run"}, {"Space", "jump"}, {"Click", "throw a grenade there"}},
    .state_size = sizeof(terrain),
    .show_ticks = 360,
    .picture_tick = 262,
    .start = start,
    .tick = tick,
    .draw = draw,
    .report = report,
    .pilot = pilot,
};
