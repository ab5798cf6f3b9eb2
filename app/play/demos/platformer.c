#include "hero.h"

#define TILE 16.0
#define WIDTH 12.0
#define STANDING 26.0
#define CROUCHING 14.0
#define CLIMB_SPEED 80.0

// # rock, / L slopes, a b a gentle slope, s stairs, - a one-way, H a ladder, T its top, o a coin
static const char *const map[] = {
    "################################################################",
    "#                                                     #        #",
    "#                                                     #        #",
    "#                                                     #        #",
    "#                                                     #        #",
    "#                                                     #     oo #",
    "#                                                     #    #####",
    "#                        o o                  o    o  #    #####",
    "#                    ##########           ##T####-----#        #",
    "#                 ---##########             H  ##     #        #",
    "#             o      ####                   H  ##              #",
    "#       o    ---     ####                   H  ##  o           #",
    "#      ----          ####                   H  ##-----         #",
    "#                    ####           o o     H  ##              #",
    "#   o            o    oo                    H  ##  o           #",
    "#  ---    o       s##############T       ###############   #####",
    "#       /###L    s###############H       #######################",
    "#     ab#####Lo s################H       #######################",
    "#################################H       #######################",
    "#################################H       #######################",
    "################################################################",
    "################################################################",
};

// Each goes from `home` to `home + travel` and back, and rests at both ends.
static const struct machine {
    carom_vec home, size, travel;
    int period; // in ticks
} machines[] = {
    {{432, 160}, {32, 24}, {0, 56}, 150},   // the crusher
    {{544, 240}, {40, 8}, {72, 0}, 240},    // the ferry
    {{896, 240}, {48, 16}, {0, -144}, 300}, // the lift
};

enum {
    CRUSHER,
    FERRY,
    LIFT,
    MACHINES
};

enum {
    SWEPT,
    AXIS_SEPARATED,
    WHOLE_PIXELS,
    MOVEMENTS
};

enum { // layers
    COINS = 2,
    LADDERS = 4
};

static const carom_vec checkpoint = {412, 240};

typedef struct platformer {
    hero hero;
    carom_body tiles, machines[MACHINES];
    int movement, coins, all_coins, crushes;
    bool crouching, climbing;
    double crawled, climbed, ridden;
} platformer;

static carom_shape tiles_new(void) {
    carom_tile_part slopes[] = {
        {.shape = carom_polygon_new((carom_vec[]){{0, 16}, {16, 0}, {16, 16}}, 3, NULL)},
        {.shape = carom_polygon_new((carom_vec[]){{0, 0}, {16, 16}, {0, 16}}, 3, NULL)},
        {.shape = carom_polygon_new((carom_vec[]){{0, 16}, {16, 8}, {16, 16}}, 3, NULL)},
        {.shape = carom_polygon_new((carom_vec[]){{0, 8}, {16, 0}, {16, 16}, {0, 16}}, 4, NULL)},
    };
    carom_tile_part stairs[4];
    for (int i = 0; i < 4; i++) {
        stairs[i] = (carom_tile_part){.shape = carom_box(4 * i, 12 - 4 * i, 4, 4 + 4 * i)};
    }
    carom_tile_part ledge = {carom_box(0, 0, 16, 3), .one_way = {0, -1}};
    carom_tile_kind kinds[] = {
        {0},         {0},         {slopes, 1}, {slopes + 1, 1}, {slopes + 2, 1}, {slopes + 3, 1},
        {stairs, 4}, {&ledge, 1}, {&ledge, 1}};
    carom_tiles_def def = {.tile_size = {TILE, TILE}, .kinds = kinds, .kind_count = LENGTH(kinds)};
    carom_shape tiles = tiles_from_text(map, LENGTH(map), "#/Labs-T", def);
    for (size_t i = 0; i < LENGTH(slopes); i++) {
        carom_shape_release(slopes[i].shape);
    }
    return tiles;
}

static void add_coins_and_ladders(game *g, platformer *s) {
    for (int row = 0; row < (int)LENGTH(map); row++) {
        for (int column = 0; map[row][column]; column++) {
            char letter = map[row][column];
            double x = TILE * (column + 0.5), y = TILE * row;
            carom_body_def def = {.sensor = true, .fixed = true, .layer = CAROM_SET(LADDERS)};
            if (letter == 'H' || letter == 'T') {
                carom_world_add(g->world, carom_box(x - 5, y, 10, TILE), &def);
            } else if (letter == 'o') {
                def.layer.value = COINS;
                carom_world_add(g->world, carom_circle(x, y + TILE / 2, 4), &def);
                s->all_coins++;
            }
        }
    }
}

static void start(game *g) {
    platformer *s = g->state;
    carom_shape tiles = tiles_new();
    s->tiles = carom_world_add(g->world, tiles, &(carom_body_def){.fixed = true});
    carom_shape_release(tiles);
    add_coins_and_ladders(g, s);
    for (int i = 0; i < MACHINES; i++) {
        const struct machine *m = &machines[i];
        carom_shape box = carom_box(m->home.x, m->home.y, m->size.x, m->size.y);
        s->machines[i] = carom_world_add(g->world, box, NULL);
    }
    carom_character_def def = {
        .step_height = CAROM_SET(4), .nudge = CAROM_SET(4), .max_fall_speed = 500};
    s->hero = hero_add(g, carom_box(26, 288 - STANDING, WIDTH, STANDING), &def, 1);
    g->camera.zoom = 2;
    follow(g, hero_feet(g, &s->hero), carom_body_bounds(g->world, s->tiles));
}

// From 0 at home to 1 at the far end.
static double progress(int which, int tick) {
    double phase = (double)(tick % machines[which].period) / machines[which].period;
    double t = clamped(1.25 - 3 * fabs(phase - 0.5), 0, 1);
    return t * t * (3 - 2 * t);
}

static void run_machines(game *g, platformer *s) {
    carom_vec before = hero_feet(g, &s->hero);
    for (int i = 0; i < MACHINES; i++) {
        carom_vec to =
            vec_add(machines[i].home, vec_scale(machines[i].travel, progress(i, g->tick)));
        carom_vec delta = vec_sub(to, carom_body_anchor(g->world, s->machines[i], CAROM_TOP_LEFT));
        if (carom_body_push(g->world, s->machines[i], delta, TICK).crushed_count) {
            s->crushes++;
            hero_place(g, &s->hero, checkpoint);
            before = checkpoint;
        }
    }
    s->ridden += vec_length(vec_sub(hero_feet(g, &s->hero), before));
}

static bool ladder_at(game *g, carom_shape shape) {
    carom_filter ladders = {.layer = CAROM_SET(LADDERS)};
    return carom_world_overlapping(g->world, shape, &ladders, NULL, 0) > 0;
}

// Returns whether the hero is on a ladder, and has moved along it.
static bool climb(game *g, platformer *s, input in) {
    carom_body body = s->hero.body;
    carom_vec way = arrows(in.held);
    carom_shape shape = carom_body_shape(g->world, body);
    if (way.y > 0 && ladder_at(g, carom_shape_moved(shape, way)) && !ladder_at(g, shape)) {
        carom_character_drop_through(g->world, body); // off the ladder's top
        s->climbing = true;
    } else {
        s->climbing =
            (s->climbing || way.y < 0) && !(in.pressed & KEY_SPACE) && ladder_at(g, shape);
    }
    if (!s->climbing) {
        return false;
    }
    carom_body_set_velocity(g->world, body, (carom_vec){0, 0});
    carom_move move = carom_body_move(g->world, body, vec_scale(way, CLIMB_SPEED * TICK));
    s->climbed += fabs(move.moved.y);
    s->climbing = !move.on_floor;
    return true;
}

static void walk(game *g, platformer *s, input in) {
    bool wish = in.held & KEY_DOWN;
    carom_shape shape = carom_box(0, 0, WIDTH, wish ? CROUCHING : STANDING);
    if (wish != s->crouching &&
        carom_body_try_shape(g->world, s->hero.body, shape, CAROM_MID_BOTTOM)) {
        s->crouching = wish;
    }
    double x = hero_feet(g, &s->hero).x;
    hero_run(g, &s->hero, in, &(carom_move_def){.axis_separated = s->movement == AXIS_SEPARATED});
    s->crawled += s->crouching ? fabs(hero_feet(g, &s->hero).x - x) : 0;
}

static void tick(game *g, input in) {
    platformer *s = g->state;
    if (in.pressed & KEY_1) {
        s->movement = (s->movement + 1) % MOVEMENTS;
        carom_character_def def = carom_character_get_def(g->world, s->hero.body);
        def.whole_pixels = s->movement == WHOLE_PIXELS;
        carom_character_set_def(g->world, s->hero.body, &def);
    }
    run_machines(g, s);
    if (!climb(g, s, in)) {
        walk(g, s, in);
    }
    carom_sensor_events events = carom_world_sensor_events(g->world);
    for (size_t i = 0; i < events.count; i++) {
        carom_sensor_event event = events.items[i];
        if (event.entered && event.body == s->hero.body &&
            carom_body_get_def(g->world, event.sensor).layer.value == COINS) {
            s->coins += carom_body_remove(g->world, event.sensor);
        }
    }
    follow(g, hero_feet(g, &s->hero), carom_body_bounds(g->world, s->tiles));
}

static void draw_sensor(painter *p, carom_shape shape) {
    if (shape.kind == CAROM_CIRCLE) {
        paint_shape(p, carom_circle(shape.origin.x, shape.origin.y, 7), faded(AMBER, 0.12));
        paint_shape(p, shape, AMBER);
        return;
    }
    carom_vec at = shape.origin;
    for (int i = 0; i < 2; i++) {
        paint_shape(p, carom_box(at.x + 9 * i, at.y, 1, TILE), VIOLET);
        paint_shape(p, carom_box(at.x, at.y + 5 + 8 * i, 10, 1), VIOLET);
    }
}

static void draw(const game *g, painter *p) {
    const platformer *s = g->state;
    paint_grid(p, 2 * TILE);
    carom_body found[64];
    carom_filter sensors = {.layer = CAROM_SET(COINS | LADDERS)};
    carom_shape view = bounds_box(carom_camera_view(p->camera));
    size_t count = carom_world_overlapping(g->world, view, &sensors, found, LENGTH(found));
    for (size_t i = 0; i < count && i < LENGTH(found); i++) {
        draw_sensor(p, carom_body_shape(g->world, found[i]));
    }
    for (int i = 0; i < MACHINES; i++) {
        carom_vec middle = vec_add(machines[i].home, vec_scale(machines[i].size, 0.5));
        carom_vec now = carom_body_center(g->world, s->machines[i]);
        if (i == CRUSHER) {
            paint_line(p, (carom_vec){middle.x, machines[i].home.y}, now, EDGE, 10);
        } else {
            paint_line(p, middle, vec_add(middle, machines[i].travel), faded(BLUE, 0.25), 2);
        }
        paint_shape(p, carom_body_shape(g->world, s->machines[i]), i == CRUSHER ? RED : BLUE);
    }
    paint_solid(p, carom_body_shape(g->world, s->tiles), ROCK, EDGE);
    hero_paint(g, &s->hero, p);
}

static void report(const game *g, facts *list) {
    static const char *const names[] = {"swept", "axis-separated", "whole pixels"};
    const platformer *s = g->state;
    carom_vec feet = hero_feet(g, &s->hero);
    fact(list, "movement", "%s", names[s->movement]);
    fact(list, "feet", "%.3f, %.3f", feet.x, feet.y);
    fact(list, "coins", "%d of %d", s->coins, s->all_coins);
    fact(list, "crawled", "%.0f px", s->crawled);
    fact(list, "climbed", "%.0f px", s->climbed);
    fact(list, "carried", "%.0f px", s->ridden);
    fact(list, "crushed", "%d", s->crushes);
}

static input pilot(game *g) {
    int *leg = &g->pilot_phase;
    const platformer *s = g->state;
    carom_vec at = hero_feet(g, &s->hero);
    double ferry = progress(FERRY, g->tick), lift = progress(LIFT, g->tick);
    const struct {
        unsigned keys;
        bool done;
    } route[] = {
        {KEY_RIGHT, at.x > 315},
        {KEY_RIGHT | KEY_DOWN, at.x > 385},
        {KEY_RIGHT, at.x > 436},
        {0, s->crushes > 0},
        {KEY_1, progress(CRUSHER, g->tick) == 0},
        {KEY_RIGHT, at.x > 525},
        {0, ferry == 0},
        {KEY_RIGHT, at.x > 556},
        {0, ferry == 1},
        {KEY_RIGHT | KEY_1, at.x > 706},
        {KEY_UP, at.y <= 128},
        {KEY_RIGHT, at.x > 818},
        {KEY_DOWN | (g->tick % 30 ? 0 : KEY_SPACE), at.y > 200},
        {KEY_RIGHT | KEY_1, at.x > 880},
        {0, lift == 0},
        {KEY_RIGHT, at.x > 914},
        {0, lift == 1},
        {KEY_RIGHT, false},
    };
    unsigned keys = route[*leg].keys;
    *leg += route[*leg].done;
    return (input){.held = keys};
}

const demo platformer_demo = {
    .name = "platformer",
    .summary = "Slopes, stairs, one-ways, lifts, a crusher, ladders and coins",
    .keys = {{"←  →", "run"},
             {"Space", "jump"},
             {"↑  ↓", "climb; crouch"},
             {"↓  Space", "drop through a one-way"},
             {"1", "kind of movement"}},
    .state_size = sizeof(platformer),
    .show_ticks = 1450,
    .picture_tick = 110,
    .start = start,
    .tick = tick,
    .draw = draw,
    .report = report,
    .pilot = pilot,
};
