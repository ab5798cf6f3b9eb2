// Random input on random levels with slopes, one-ways, platforms and sensors.
// CAROM_TEST_EFFORT=5000 makes it 100 million moves.
#include "base/digest.h"
#include "motion/nearby.h"
#include "support/frames.h"
#include "support/reference.h"

#define COLUMNS 20
#define ROWS 14
#define CHARACTERS 8
#define PLATFORMS 3
#define LOOSE 5
#define FRAMES 500
#define LEVEL_LAYER 1U
#define HERO_LAYER 2U

typedef struct soak {
    rng random;
    carom_world *world;
    carom_vec base;
    carom_body
        solids[1 + LOOSE + PLATFORMS]; // those that block from all sides; zero for the others
    carom_body platforms[PLATFORMS];
    carom_vec platform_speeds[PLATFORMS];
    carom_body heroes[CHARACTERS];
    double paces[CHARACTERS];
    bool solid_heroes;
    long open_stays;
    uint64_t results; // a digest of every move
} soak;

static carom_vec anywhere(soak *s) {
    double x = random_number(&s->random, 24, 16 * COLUMNS - 24);
    return crm_add(s->base, vec(x, random_number(&s->random, 24, 16 * ROWS - 24)));
}

static bool one_in(soak *s, int count) {
    return random_int(&s->random, 1, count) == 1;
}

static carom_body add_random(soak *s, int form, double size, const carom_body_def *def) {
    carom_vec center = anywhere(s);
    carom_shape shape = random_convex(&s->random, form, center, size, one_in(s, 2));
    carom_body body = carom_world_add(s->world, shape, def);
    carom_shape_release(shape);
    return body;
}

static void build_level(soak *s) {
    char rows[ROWS * (COLUMNS + 1) + 1] = "";
    for (size_t i = 0; i + 1 < sizeof rows; i++) {
        size_t x = i % (COLUMNS + 1);
        size_t y = i / (COLUMNS + 1);
        bool rim = x == 0 || y == 0 || x == COLUMNS - 1 || y == ROWS - 1;
        const char *choice = y % 4 == 0 ? "...#//\\\\_=" : y % 4 == 1 ? "..######==" : ".........=";
        rows[i] = (char)(x == COLUMNS ? '\n' : rim ? '#' : choice[random_int(&s->random, 0, 9)]);
    }
    s->solids[0] = carom_world_add(s->world, tiles_at(&PLAIN_FRAME, s->base.x, s->base.y, 16, rows),
                                   &(carom_body_def){.fixed = true});
    for (int i = 0; i < LOOSE + PLATFORMS; i++) {
        bool one_way = one_in(s, 4);
        int form = i < LOOSE || one_in(s, 3) ? random_int(&s->random, 0, 7) : 0;
        carom_body body = add_random(
            s, form, 40, &(carom_body_def){.one_way = {0, one_way ? -1 : 0}, .fixed = true});
        s->solids[1 + i] = one_way ? 0 : body;
        if (i >= LOOSE) {
            s->platforms[i - LOOSE] = body;
        }
    }
    for (int i = 0; i < 3; i++) {
        add_random(s, random_int(&s->random, 0, 7), 60,
                   &(carom_body_def){.sensor = true, .fixed = true});
    }
}

static bool is_clear(const soak *s, size_t hero) {
    carom_shape shape = carom_body_shape(s->world, s->heroes[hero]);
    carom_bounds bounds = carom_shape_bounds(shape);
    for (size_t i = 0; i < COUNT(s->solids) + (s->solid_heroes ? CHARACTERS : 0); i++) {
        carom_body other = i < COUNT(s->solids) ? s->solids[i] : s->heroes[i - COUNT(s->solids)];
        if (other && other != s->heroes[hero] &&
            crm_bounds_touch(bounds, carom_body_bounds(s->world, other)) &&
            reference_gap(shape, carom_body_shape(s->world, other), false, 0) < -CAROM_SLOP) {
            return false;
        }
    }
    return true;
}

static void respawn(soak *s, size_t hero) {
    bool whole = carom_character_get_def(s->world, s->heroes[hero]).whole_pixels;
    do {
        carom_vec place = anywhere(s);
        carom_body_set_anchor(s->world, s->heroes[hero], CAROM_TOP_LEFT,
                              whole || one_in(s, 2) ? vec(floor(place.x), floor(place.y)) : place);
    } while (!is_clear(s, hero));
}

static void add_heroes(soak *s) {
    carom_body_def body = {.layer = CAROM_SET(HERO_LAYER),
                           .hits = CAROM_SET(s->solid_heroes ? CAROM_ALL_LAYERS : LEVEL_LAYER)};
    for (size_t i = 0; i < CHARACTERS; i++) {
        carom_character_def def = {0};
        def.top_down = one_in(s, 8);
        def.whole_pixels = one_in(s, 5);
        def.step_height.value = one_in(s, 2) ? random_int(&s->random, 1, 9) : 0;
        def.nudge.value = one_in(s, 2) ? 4 : 0;
        def.floor_angle.value = one_in(s, 4) ? random_int(&s->random, 10, 80) : 0;
        def.up = one_in(s, 6) ? carom_direction(15 * random_int(&s->random, 0, 23)) : vec(0, 0);
        carom_shape shape =
            one_in(s, 4)
                ? carom_box(0, 0, 16, 16)
                : random_convex(&s->random, i == 7 ? random_int(&s->random, 4, 7) : (int)i % 4,
                                s->base, 16, one_in(s, 2));
        s->heroes[i] = carom_world_add_character(s->world, shape, &body, &def);
        carom_shape_release(shape);
        respawn(s, i);
    }
}

static void push_platforms(soak *s) {
    for (size_t i = 0; i < PLATFORMS; i++) {
        if (one_in(s, 30)) {
            carom_vec toward = crm_sub(anywhere(s), carom_body_center(s->world, s->platforms[i]));
            toward = crm_scale(toward, one_in(s, 10) ? 1.0 / 16 : 1.0 / 64);
            s->platform_speeds[i] = one_in(s, 2) ? vec(floor(toward.x), floor(toward.y)) : toward;
        }
        carom_push push =
            carom_body_push(s->world, s->platforms[i], s->platform_speeds[i], 1.0 / 60);
        assert_int_equal(push.status, CAROM_OK);
        for (size_t hero = 0; hero < CHARACTERS; hero++) {
            if (carom_character_get_def(s->world, s->heroes[hero]).whole_pixels) {
                carom_vec corner = carom_body_bounds(s->world, s->heroes[hero]).min;
                assert_vec_near(corner, vec(round(corner.x), round(corner.y)), CAROM_SLOP);
            }
            for (size_t k = 0; k < push.crushed_count; k++) {
                if (push.crushed[k].body == s->heroes[hero]) {
                    respawn(s, hero);
                }
            }
        }
        for (size_t hero = 0; hero < CHARACTERS; hero++) {
            assert_true(is_clear(s, hero));
        }
    }
}

static void expect_clear_path(const soak *s, carom_shape start, const carom_move *move) {
    carom_vec from = {0, 0};
    for (size_t i = 0; i < move->path_count; from = move->path[i++]) {
        carom_bounds region =
            crm_bounds_union(crm_bounds_moved(carom_shape_bounds(start), from),
                             crm_bounds_moved(carom_shape_bounds(start), move->path[i]));
        for (size_t k = 0; k < COUNT(s->solids); k++) {
            if (s->solids[k] &&
                crm_bounds_touch(region, carom_body_bounds(s->world, s->solids[k]))) {
                carom_shape solid = carom_body_shape(s->world, s->solids[k]);
                assert_true(reference_path_gap(shifted(start, from, 1),
                                               crm_sub(move->path[i], from), 1, solid,
                                               false) >= -CAROM_SLOP);
            }
        }
    }
}

static void digest_move(soak *s, const carom_move *move) {
    s->results =
        crm_digest(s->results, move->on_floor + 2U * move->on_wall + 4U * move->on_ceiling);
    for (size_t i = 0; i < move->path_count; i++) {
        s->results = crm_digest_vec(s->results, move->path[i]);
    }
    for (size_t i = 0; i < move->hit_count; i++) {
        s->results =
            crm_digest_vec(crm_digest(s->results, move->hits[i].body), move->hits[i].normal);
    }
}

static void move_hero(soak *s, size_t hero) {
    carom_body body = s->heroes[hero];
    carom_vec up = carom_character_get_def(s->world, body).up;
    if (one_in(s, 25)) {
        s->paces[hero] = 60 * random_int(&s->random, -3, 3) * (double[]){1, 1, 0.37, 40}[hero % 4];
    }
    carom_vec velocity = carom_body_velocity(s->world, body);
    double rise = one_in(s, 40) ? 360 : crm_dot(velocity, up);
    carom_body_set_velocity(s->world, body,
                            crm_add_scaled(crm_scale(up, rise), crm_perp(up), s->paces[hero]));
    if (one_in(s, 100)) {
        carom_character_drop_through(s->world, body);
    }
    carom_shape start = carom_body_shape(s->world, body);
    carom_move_def def = {.axis_separated = hero == 5, .sub_step = hero == 6 ? 1 : 0};
    carom_move move =
        carom_character_move_and_slide(s->world, body, 1.0 / 60, crm_scale(up, -900), &def);
    assert_true(move.status == CAROM_OK && !move.stuck &&
                (move.hit_count == 0 || !move.hits[0].inside));
    assert_true(is_clear(s, hero));
    digest_move(s, &move);
    if (one_in(s, 8) || crm_length(move.moved) > 8) {
        expect_clear_path(s, start, &move);
    }
    if (move.on_floor && one_in(s, 8)) {
        carom_body_move(s->world, body, crm_scale(up, -3));
        move = carom_body_move(s->world, body, crm_scale(up, -3));
        assert_true(move.on_floor && carom_character_stance(s->world, body).on_floor);
        assert_vec_exact(move.moved, vec(0, 0));
    }
}

static void count_events(soak *s) {
    carom_sensor_events events = carom_world_sensor_events(s->world);
    for (size_t i = 0; i < events.count; i++) {
        s->open_stays += events.items[i].entered ? 1 : -1;
        assert_true(s->open_stays >= 0);
    }
}

// `veils` are one-ways round the whole level, which block nothing. Returns a digest of the moves.
static uint64_t play(int round, int frames, int veils) {
    soak s = {.random = {(uint64_t)round << 32}, .world = scene_world(), .solid_heroes = round % 2};
    s.base = round % 3 ? vec(0, 0) : vec(-5e6, 7e6);
    build_level(&s);
    add_heroes(&s);
    for (int i = 0; i < veils; i++) {
        carom_world_add(s.world, carom_box(s.base.x - 1000, s.base.y - 1000, 3000, 3000),
                        &(carom_body_def){.one_way = {0, -1}, .fixed = true});
    }
    for (int frame_number = 0; frame_number < frames; frame_number++) {
        push_platforms(&s);
        for (size_t hero = 0; hero < CHARACTERS; hero++) {
            move_hero(&s, hero);
        }
        count_events(&s);
    }
    carom_bodies_remove(s.world, s.heroes, CHARACTERS);
    count_events(&s);
    assert_int_equal(s.open_stays, 0);
    end_scene();
    return s.results;
}

TEST(characters_keep_every_promise_under_random_input) {
    for (int round = 0; round < 5 * EFFORT; round++) {
        play(round, FRAMES, 0);
    }
}

// Among more parts than a move can gather, it takes no short cut.
TEST(short_cuts_change_no_move) {
    for (int round = 0; round < 3 * EFFORT; round++) {
        assert_int_equal(play(round, 100, 0), play(round, 100, CRM_NEARBY_CAPACITY + 1));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_keep_every_promise_under_random_input),
        cmocka_unit_test(short_cuts_change_no_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
