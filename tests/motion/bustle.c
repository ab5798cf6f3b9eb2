// Each random number is drawn in a statement of its own.
#include "motion/bustle.h"

#include "support/random.h"
#include "support/testing.h"

#define COLUMNS 32
#define ROWS 20
#define TILE 16
#define WIDTH (COLUMNS * TILE)
#define HEIGHT (ROWS * TILE)
#define SECONDS (1.0 / 64)
#define MOST_BODIES 1024

typedef struct turn {
    bustle *game;
    carom_world *world;
    rng random;
    uint64_t digest;
} turn;

static void note(turn *t, uint64_t value) {
    t->digest = crm_digest(t->digest, value);
}

static void note_vec(turn *t, carom_vec value) {
    t->digest = crm_digest_vec(t->digest, value);
}

static void note_hit(turn *t, const carom_hit *hit) {
    note(t, hit->body);
    note_vec(t, vec(hit->time, hit->inside));
    note_vec(t, hit->point);
    note_vec(t, hit->normal);
}

static bool one_in(turn *t, int odds) {
    return random_int(&t->random, 1, odds) == 1;
}

static carom_vec snapped(const turn *t, carom_vec v, double grain) {
    return t->game->def.on_grid ? vec(floor(v.x / grain) * grain, floor(v.y / grain) * grain) : v;
}

static carom_vec any_place(turn *t) {
    carom_vec share = random_vec(&t->random, 0.08, 0.92);
    return snapped(t, vec(share.x * WIDTH, share.y * HEIGHT), 8);
}

static carom_vec any_vec(turn *t, double most) {
    return snapped(t, random_vec(&t->random, -most, most), most / 2);
}

static carom_shape any_shape(turn *t) {
    carom_vec size = snapped(t, random_vec(&t->random, 4, 12), 4);
    double degrees = random_number(&t->random, 0, 360);
    const carom_shape shapes[] = {
        carom_circle(0, 0, size.x),
        carom_circle(0, 0, 4),
        carom_circle(0, 0, 4),
        carom_box(0, 0, size.x, size.y),
        carom_box(0, 0, 8, 8),
        carom_shape_rotated(carom_box(0, 0, size.x, size.y), degrees),
        carom_capsule(vec(0, 0), size, 2),
        carom_point(0, 0),
        carom_shape_rotated(t->game->wedge, degrees),
        t->game->sprite,
        t->game->hook,
    };
    int choice = random_int(&t->random, 0, (int)COUNT(shapes) - 1);
    return carom_shape_placed(shapes[choice], CAROM_CENTER, any_place(t));
}

static carom_body_def any_def(turn *t) {
    carom_body_def def = {0};
    int kind = random_int(&t->random, 0, 9);
    if (kind <= 6) {
        def.velocity = any_vec(t, one_in(t, 12) ? 16384 : 256);
    }
    if (kind <= 4) {
        def.on_hit = CAROM_BOUNCE;
        def.mass = random_int(&t->random, 1, 3);
        def.restitution.value = random_int(&t->random, 0, 4) / 4.0;
        def.restitution.set = true;
    }
    def.acceleration.y = kind <= 1 ? 512 : 0;
    def.friction = kind == 2 || kind == 3 ? 1024 : 0;
    def.sensor = kind == 6 || kind == 7;
    def.pushable = kind == 8;
    def.one_way.y = kind == 9 ? -1 : 0;
    if (t->game->def.many_roles) {
        def.layer.value = (uint32_t)random_int(&t->random, 1, 15);
        def.hits.value = (uint32_t)random_int(&t->random, 1, 15);
        def.layer.set = def.hits.set = true;
    }
    return def;
}

static void add_any(turn *t) {
    carom_shape shape = any_shape(t);
    carom_body_def def = any_def(t);
    carom_body body = carom_world_add(t->world, shape, &def);
    assert_true(body);
    note(t, body);
}

// One of those that come and go, or zero.
static carom_body any_body(turn *t) {
    carom_body bodies[MOST_BODIES];
    int count = (int)carom_world_bodies(t->world, bodies, COUNT(bodies));
    int first = (int)t->game->fixture_count;
    assert_in_range(count, first, MOST_BODIES);
    return count > first ? bodies[random_int(&t->random, first, count - 1)] : 0;
}

static void note_move(turn *t, carom_move move) {
    assert_int_equal(move.status, CAROM_OK);
    note_vec(t, move.moved);
    for (size_t i = 0; i < move.hit_count; i++) {
        note_hit(t, &move.hits[i]);
    }
    t->game->move_hits += move.hit_count;
}

static void meddle_with(turn *t, carom_body body) {
    switch (random_int(&t->random, 0, 9)) {
    case 0:
        assert_true(carom_body_remove(t->world, body));
        t->game->removals++;
        break;
    case 1:
        assert_true(carom_body_set_center(t->world, body, any_place(t)));
        break;
    case 2:
        assert_true(carom_body_set_shape(t->world, body, any_shape(t)));
        break;
    case 3: {
        carom_body_def def = any_def(t);
        def.ignore = any_body(t);
        assert_true(carom_body_set_def(t->world, body, &def));
        break;
    }
    case 4:
        assert_true(carom_body_set_velocity(t->world, body, any_vec(t, 512)));
        break;
    case 5:
        assert_true(carom_body_set_pace(t->world, body, any_vec(t, 128)));
        break;
    case 6:
        assert_true(carom_body_keep_trail(t->world, body, one_in(t, 2)));
        break;
    default:
        note_move(t, carom_body_move(t->world, body, any_vec(t, 64)));
    }
}

static void edit_terrain(turn *t) {
    if (one_in(t, 6)) {
        carom_cell cell;
        cell.x = random_int(&t->random, 1, COLUMNS - 2);
        cell.y = random_int(&t->random, ROWS / 2, ROWS - 2);
        int tile = random_int(&t->random, -3, 3);
        assert_true(
            carom_body_set_tile(t->world, t->game->map, cell, (carom_tile)(tile > 0 ? tile : 0)));
    }
    if (one_in(t, 6)) {
        carom_vec at = random_vec(&t->random, -40, 40);
        carom_shape brush = carom_circle(WIDTH - 96 + at.x, HEIGHT - 48 + at.y, 9);
        carom_mask_edit edit = one_in(t, 2) ? carom_body_carve(t->world, t->game->ground, brush)
                                            : carom_body_fill(t->world, t->game->ground, brush);
        assert_int_equal(edit.status, CAROM_OK);
        note(t, edit.count);
        t->game->pixels_edited += edit.count;
    }
}

static void run_heroes(turn *t, uint64_t frame) {
    for (uint64_t i = 0; i < BUSTLE_HEROES; i++) {
        carom_body hero = t->game->heroes[i];
        carom_stance stance = carom_character_stance(t->world, hero);
        note(t, stance.floor);
        note_vec(t, vec(stance.air_time, stance.floor_velocity.x));
        carom_vec velocity = carom_body_velocity(t->world, hero);
        velocity.x = (frame / 70 + i) % 2 ? 150 : -150;
        velocity.y = one_in(t, 20) && stance.on_floor ? -400 : velocity.y;
        assert_true(carom_body_set_velocity(t->world, hero, velocity));
        note_move(t, carom_character_move_and_slide(t->world, hero, SECONDS, vec(0, 900), NULL));
    }
}

static void run_lifts(turn *t, uint64_t frame) {
    for (int i = 0; i < BUSTLE_LIFTS; i++) {
        double pace = frame / 50 % 2 ? -2.5 : 2.5;
        carom_push push =
            carom_body_push(t->world, t->game->lifts[i], i ? vec(0, pace) : vec(pace, 0), SECONDS);
        assert_int_equal(push.status, CAROM_OK);
        for (size_t j = 0; j < push.hit_count; j++) {
            note_hit(t, &push.hits[j].hit);
        }
        for (size_t j = 0; j < push.crushed_count; j++) {
            note(t, push.crushed[j].body);
            note(t, push.crushed[j].against);
        }
        t->game->crushes += push.crushed_count;
    }
}

static void run_paces(turn *t) {
    carom_pace pace = carom_world_pace(t->world, SECONDS);
    assert_int_equal(pace.status, CAROM_OK);
    for (size_t i = 0; i < pace.hit_count; i++) {
        note(t, pace.hits[i].body);
        note_hit(t, &pace.hits[i].hit);
    }
    t->game->pace_hits += pace.hit_count;
}

static void run_step(turn *t) {
    carom_step step = carom_world_step(t->world, SECONDS);
    assert_int_equal(step.status, CAROM_OK);
    for (size_t i = 0; i < step.hit_count; i++) {
        const carom_step_hit *hit = &step.hits[i];
        note(t, hit->a);
        note(t, hit->b);
        note_vec(t, vec(hit->time, hit->speed));
        note_vec(t, hit->point);
        note_vec(t, hit->normal);
    }
    for (size_t i = 0; i < step.waiting_count; i++) {
        note(t, step.waiting[i]);
    }
    t->game->step_hits += step.hit_count;
}

static void look_around(turn *t) {
    carom_vec start = any_place(t);
    carom_hit hit = carom_world_raycast(t->world, start, any_place(t), NULL);
    note_hit(t, &hit);
    carom_pairs pairs = one_in(t, 8) ? carom_world_pairs(t->world) : (carom_pairs){0};
    for (size_t i = 0; i < pairs.count; i++) {
        note(t, pairs.items[i].a);
        note(t, pairs.items[i].b);
    }
    // Not in every frame, so that snapshots hold unread ones.
    carom_sensor_events events =
        one_in(t, 4) ? carom_world_sensor_events(t->world) : (carom_sensor_events){0};
    for (size_t i = 0; i < events.count; i++) {
        note(t, events.items[i].sensor);
        note(t, events.items[i].body);
        note(t, events.items[i].entered);
    }
    t->game->events += events.count;
}

uint64_t bustle_play(bustle *game, uint64_t frame) {
    turn t = {game, game->world, {crm_digest(game->def.seed, frame)}, 0};
    if (carom_world_bodies(t.world, NULL, 0) < game->fixture_count + (size_t)game->def.crowd &&
        one_in(&t, 2)) {
        add_any(&t);
    }
    for (int i = 0; i < 2; i++) {
        carom_body body = any_body(&t);
        if (body) {
            meddle_with(&t, body);
        }
    }
    edit_terrain(&t);
    run_lifts(&t, frame);
    run_heroes(&t, frame);
    run_paces(&t);
    run_step(&t);
    look_around(&t);
    return t.digest;
}

// A closed room. Kind 2 is a slope, and kind 3 a ledge.
static carom_shape room_new(carom_shape slope) {
    carom_tile cells[ROWS][COLUMNS];
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            cells[y][x] = x == 0 || y == 0 || x == COLUMNS - 1 || y == ROWS - 1;
        }
    }
    cells[ROWS - 2][8] = 2;
    cells[ROWS - 4][4] = cells[ROWS - 4][5] = 3;
    carom_tile_part parts[] = {{slope, {0, 0}}, {carom_box(0, 0, TILE, 2), {0, -1}}};
    carom_tile_kind kinds[] = {{NULL, 0}, {NULL, 0}, {&parts[0], 1}, {&parts[1], 1}};
    return carom_tiles_new(&(carom_tiles_def){.columns = COLUMNS,
                                              .rows = ROWS,
                                              .tile_size = {TILE, TILE},
                                              .cells = cells[0],
                                              .kinds = kinds,
                                              .kind_count = COUNT(kinds)});
}

static carom_body add_fixture(bustle *game, carom_shape shape, carom_body_def def) {
    def.layer = (carom_optional_bits)CAROM_SET(CAROM_ALL_LAYERS);
    carom_body body = carom_world_add(game->world, shape, &def);
    assert_true(body);
    carom_shape_release(shape);
    return body;
}

bustle bustle_new(bustle_def def) {
    bustle game = {.def = def, .world = carom_world_new(&def.world)};
    assert_non_null(game.world);
    game.wedge = carom_polygon_new((carom_vec[]){{0, TILE}, {TILE, 0}, {TILE, TILE}}, 3, NULL);
    game.sprite = carom_mask_from_shape_new(carom_circle(0, 0, 5), NULL);
    game.hook =
        carom_compound_new((carom_shape[]){carom_box(0, 0, 12, 3), carom_circle(2, 6, 3)}, 2, NULL);
    carom_shape hill = carom_mask_from_shape_new(carom_circle(WIDTH - 96, HEIGHT - 16, 48), NULL);
    game.map = add_fixture(&game, room_new(game.wedge), (carom_body_def){.fixed = true});
    game.ground = add_fixture(&game, hill, (carom_body_def){.fixed = true});
    game.lifts[0] = add_fixture(&game, carom_box(40, HEIGHT - 56, 64, 8), (carom_body_def){0});
    game.lifts[1] = add_fixture(&game, carom_box(280, HEIGHT - 150, 64, 8), (carom_body_def){0});
    add_fixture(&game, carom_box(150, HEIGHT - 90, 120, 70), (carom_body_def){.sensor = true});
    const carom_shape figures[BUSTLE_HEROES] = {
        carom_box(60, 200, 12, 24), carom_capsule(vec(300, 100), vec(300, 112), 6),
        carom_box(200, 200, 10, 14), carom_circle(400, 100, 7)};
    for (int i = 0; i < BUSTLE_HEROES; i++) {
        carom_character_def gait = {.whole_pixels = i == 2, .step_height = CAROM_SET(4)};
        game.heroes[i] = carom_world_add_character(game.world, figures[i], NULL, &gait);
    }
    game.fixture_count = carom_world_bodies(game.world, NULL, 0);
    turn t = {&game, game.world, {def.seed}, 0};
    for (int i = 0; i < def.crowd; i++) {
        add_any(&t);
    }
    return game;
}

void bustle_free(bustle *game) {
    carom_world_free(game->world);
    carom_shape_release(game->wedge);
    carom_shape_release(game->sprite);
    carom_shape_release(game->hook);
}
