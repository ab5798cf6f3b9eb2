// Each bullet is a sensor with a velocity, and the ship is a pixel mask.
#include "demo.h"

#include <stdlib.h>

#define BULLET_RADIUS 1.0
#define BULLET_SPEED 140.0
#define SHIP_SPEED 260.0

enum {
    ARMS = 10,
    SHOTS_AN_ARM = 8, // each tick
    VOLLEY = ARMS * SHOTS_AN_ARM,
    LIFE = 250, // in ticks, after which a bullet is fired again
    BULLETS = VOLLEY * LIFE,
    SPARKS = 24,
    SPARK_TICKS = 14,
};

enum { // layers
    SHIP = 1,
    BULLET = 2,
    FENCE = 4
};

static const carom_vec gun = {STAGE_WIDTH / 2, 270}, out_of_play = {-2000, -2000};

typedef struct bullet_hell {
    carom_body ship, ship_box; // the box is only there to compare with
    carom_body bullets[BULLETS];
    struct spark {
        carom_vec at;
        int ends;
    } sparks[SPARKS];
    int hits, box_hits;
} bullet_hell;

static carom_shape ship_new(void) {
    static const carom_vec half[] = {{3, 8},   {6, 26},  {17, 33}, {22, 27}, {23, 12}, {26, 26},
                                     {27, 48}, {20, 43}, {8, 42},  {9, 52},  {3, 48}};
    carom_vec outline[2 * LENGTH(half) + 1] = {{0, 0}};
    for (size_t i = 0; i < LENGTH(half); i++) {
        outline[1 + i] = half[i];
        outline[2 * LENGTH(half) - i] = (carom_vec){-half[i].x, half[i].y};
    }
    carom_shape hull = carom_polygon_new(outline, LENGTH(outline), NULL);
    carom_shape mask = carom_mask_from_shape_new(hull, NULL);
    carom_shape_release(hull);
    return mask;
}

// Puts one tick's bullets where they are `age` ticks after leaving the gun.
static void fire(game *g, bullet_hell *s, int tick, int age) {
    carom_vec places[VOLLEY], velocities[VOLLEY];
    for (int i = 0; i < VOLLEY; i++) {
        int arm = i % ARMS;
        double lead = (double)(i - arm) / VOLLEY, time = tick - lead;
        double sway = 22 * carom_direction(1.9 * time).y + 0.3 * time;
        double angle = 360.0 * arm / ARMS + (arm % 2 ? sway : -sway) + 11 * lead;
        velocities[i] =
            vec_scale(carom_direction(angle + roll(&g->random, -0.5, 0.5)), BULLET_SPEED);
        places[i] = vec_add(gun, vec_scale(velocities[i], (age + lead) * TICK));
    }
    const carom_body *volley = &s->bullets[(tick + LIFE) % LIFE * VOLLEY];
    carom_bodies_set_anchors(g->world, volley, VOLLEY, CAROM_CENTER, places);
    carom_bodies_set_velocities(g->world, volley, VOLLEY, velocities);
}

static void start(game *g) {
    bullet_hell *s = g->state;
    carom_body_def def = {.sensor = true, .layer = CAROM_SET(BULLET), .hits = CAROM_SET(SHIP)};
    for (int i = 0; i < BULLETS; i++) {
        s->bullets[i] = carom_world_add(g->world, carom_circle(0, 0, BULLET_RADIUS), &def);
    }
    for (int age = 1; age <= LIFE; age++) {
        fire(g, s, -age, age);
    }
    add_fence(g, carom_camera_view(g->camera), &(carom_body_def){.layer = CAROM_SET(FENCE)});
    carom_shape ship = carom_shape_placed(ship_new(), CAROM_CENTER, (carom_vec){480, 570});
    def = (carom_body_def){.layer = CAROM_SET(SHIP), .hits = CAROM_SET(BULLET | FENCE)};
    s->ship = carom_world_add(g->world, ship, &def);
    s->ship_box = carom_world_add(g->world, bounds_box(carom_shape_bounds(ship)), &def);
    carom_shape_release(ship);
    carom_body_keep_trail(g->world, s->ship, true);
}

static void tick(game *g, input in) {
    bullet_hell *s = g->state;
    carom_vec way = vec_scale(vec_unit(arrows(in.held)), in.held & KEY_SHIFT ? 0.3 : 1);
    carom_vec delta = vec_scale(way, SHIP_SPEED * TICK);
    if (in.held & MOUSE_LEFT) {
        delta = vec_scale(vec_sub(in.mouse, carom_body_center(g->world, s->ship)), 0.2);
    }
    carom_body_move(g->world, s->ship_box, carom_body_move(g->world, s->ship, delta).moved);
    fire(g, s, g->tick, 0);
    carom_world_step(g->world, TICK);
    carom_sensor_events events = carom_world_sensor_events(g->world);
    for (size_t i = 0; i < events.count; i++) {
        carom_sensor_event event = events.items[i];
        s->box_hits += event.entered && event.body == s->ship_box;
        if (event.entered && event.body == s->ship) {
            carom_vec at = carom_body_center(g->world, event.sensor);
            s->sparks[s->hits++ % SPARKS] = (struct spark){at, g->tick + SPARK_TICKS};
            carom_body_set_center(g->world, event.sensor, out_of_play);
        }
    }
}

static void draw_ship(const game *g, const bullet_hell *s, painter *p) {
    carom_shape ship = carom_body_shape(g->world, s->ship);
    paint_outline(p, carom_body_shape(g->world, s->ship_box), faded(TEAL, 0.3), 1);
    paint_shape(p, ship, TEAL);
    carom_vec middle = carom_shape_anchor(ship, CAROM_CENTER);
    paint_shape(p, carom_rounded_box(middle.x - 2, middle.y - 6, 4, 14, 2), NIGHT);
}

static void draw(const game *g, painter *p) {
    const bullet_hell *s = g->state;
    carom_vec *centers = allocate(BULLETS, sizeof *centers),
              *half = allocate(BULLETS / 2, sizeof *half);
    carom_bodies_anchors(g->world, s->bullets, BULLETS, CAROM_CENTER, centers);
    for (int side = 0; side < 2; side++) { // arms turn one way or the other
        for (int i = 0; i < BULLETS / 2; i++) {
            half[i] = centers[2 * i + side];
        }
        paint_dots(p, half, BULLETS / 2, BULLET_RADIUS, side ? VIOLET : BLUE);
    }
    free(half);
    free(centers);
    paint_solid(p, carom_circle(gun.x, gun.y, 14), NIGHT, VIOLET);
    draw_ship(g, s, p);
    for (int i = 0; i < SPARKS; i++) {
        double left = (double)(s->sparks[i].ends - g->tick) / SPARK_TICKS;
        carom_vec at = s->sparks[i].at;
        if (left > 0) {
            paint_shape(p, carom_circle(at.x, at.y, 5 - 3 * left), faded(AMBER, left));
        }
    }
}

static void report(const game *g, facts *list) {
    const bullet_hell *s = g->state;
    fact(list, "bullets", "%d", BULLETS);
    fact(list, "hit its pixels", "%d", s->hits);
    fact(list, "entered its box", "%d", s->box_hits);
}

static input pilot(game *g) {
    carom_vec sway = {300 * carom_direction(0.9 * g->tick).y,
                      60 * carom_direction(1.3 * g->tick).x};
    return (input){.held = MOUSE_LEFT, .mouse = vec_add((carom_vec){480, 510}, sway)};
}

const demo bullets_demo = {
    .name = "bullets",
    .summary = "20,000 of them against a pixel-exact ship",
    .keys = {{"Arrows", "fly"}, {"Shift", "slowly"}, {"Mouse", "hold to fly there"}},
    .state_size = sizeof(bullet_hell),
    .show_ticks = 45,
    .picture_tick = 45,
    .start = start,
    .tick = tick,
    .draw = draw,
    .report = report,
    .pilot = pilot,
};
