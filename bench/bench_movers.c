// Moves of every kind, among solids of every kind, with no peer. A round is a frame, in which each
// mover moves once; the level grows with the movers, so that they are always as crowded.
#include "harness.h"

#include <carom/carom.h>

#include <stdio.h>
#include <stdlib.h>

#define TILE 16
#define SECONDS (1.0 / 60)
#define PACE 120

typedef enum terrain {
    TILES,
    SLOPES,
    BOXES,
    ONE_WAYS,
    POLYGONS,
    WALLS,
    COMPOUND,
    MASK,
    PEN
} terrain;
typedef enum activity {
    WALK,
    STAND,
    SLIDE,
    LEAP,
    PACED,
    SENSE
} activity;
typedef enum figure {
    BOX,
    CAPSULE,
    HEXAGON,
    SPRITE
} figure;

typedef struct scene_def {
    const char *name;
    terrain terrain;
    activity activity;
    figure figure;
    int most;    // movers: 1,000, and if this is set also 10, and tenfold up to this many
    double base; // of all coordinates
    carom_character_def character;
} scene_def;

static const scene_def scenes[] = {
    {"walk on tiles", TILES, WALK, .most = 100000},
    {"walk far out", TILES, WALK, .base = 8e6},
    {"walk in whole pixels", TILES, WALK, .character.whole_pixels = true},
    {"walk as hexagons", TILES, WALK, .figure = HEXAGON},
    {"walk as masks", TILES, WALK, .figure = SPRITE},
    {"stand on tiles", TILES, .activity = STAND},
    {"walk on slopes", SLOPES, .activity = WALK},
    {"walk on slopes as capsules", SLOPES, WALK, .figure = CAPSULE},
    {"walk on loose boxes", BOXES, WALK, .most = 100000},
    {"walk on one-ways", ONE_WAYS, .activity = WALK},
    {"walk on turned polygons", POLYGONS, .activity = WALK},
    {"walk on long thin walls", WALLS, WALK, .most = 10000},
    {"walk on a compound", COMPOUND, .activity = WALK},
    {"walk on a mask", MASK, WALK, .base = 0.37, .character.step_height = {4, true}},
    {"walk on a mask as capsules", MASK, WALK, CAPSULE, .base = 0.37,
     .character.step_height = {4, true}},
    {"walk in a crowd", PEN, WALK, .most = 100000},
    {"slide on tiles", TILES, SLIDE, .most = 100000},
    {"slide on turned polygons", POLYGONS, SLIDE, .figure = CAPSULE},
    {"slide on a mask", MASK, SLIDE, .base = 0.37},
    {"slide in a crowd", PEN, SLIDE, CAPSULE, .most = 10000},
    {"leap over tiles", TILES, LEAP, .most = 10000},
    {"leap over loose boxes", BOXES, LEAP, .most = 10000},
    {"leap over a mask", MASK, LEAP, .base = 0.37},
    {"pace on tiles", TILES, PACED, .most = 100000},
    {"pace in a crowd", PEN, .activity = PACED},
    {"stance, probe and crouch", SLOPES, .activity = SENSE},
};

typedef struct mover {
    carom_body body;
    carom_vec heading;
    bool on_floor;
} mover;

typedef struct scene {
    const scene_def *def;
    rng random;
    carom_world *world;
    mover *movers;
    int count, side; // of the movers, and of the level in tiles
} scene;

static void add_scenery(scene *s, carom_shape shape) {
    bool one_way =
        s->def->terrain == ONE_WAYS && shape.extent.x < 9 * TILE && shape.extent.y == TILE;
    carom_world_add(s->world, carom_shape_moved(shape, (carom_vec){s->def->base, s->def->base}),
                    &(carom_body_def){.fixed = true, .one_way = {0, one_way ? -1 : 0}});
    carom_shape_release(shape);
}

static carom_shape hexagon_new(carom_vec center, carom_vec radii) {
    carom_vec points[6];
    for (int i = 0; i < 6; i++) {
        carom_vec way = carom_direction(60 * i);
        points[i] = crm_add(center, (carom_vec){way.x * radii.x, way.y * radii.y});
    }
    return carom_polygon_new(points, 6, NULL);
}

// One ledge in each 8 x 4 tiles, but for a lane down the diagonal that a leap can take.
static size_t lay_ledges(scene *s, carom_shape *ledges) {
    size_t count = 0;
    for (int y = 0; y + 4 <= s->side; y += 4) {
        for (int x = 0; x + 8 <= s->side; x += 8) {
            int width = random_int(&s->random, 3, 8);
            int left = x + random_int(&s->random, 0, 8 - width);
            int top = y + random_int(&s->random, 1, 3);
            ledges[count] = carom_box(left * TILE, top * TILE, width * TILE, TILE);
            count += s->def->activity != LEAP || abs(x - y) > 12;
        }
    }
    return count;
}

// With SLOPES, both ends of each ledge are ramps, and a hump stands on the wide ones.
static carom_shape tiles_new(const scene *s, const carom_shape *ledges, size_t count) {
    carom_tile_part ramp = {
        .shape = carom_polygon_new((carom_vec[]){{0, TILE}, {TILE, 0}, {TILE, TILE}}, 3, NULL)};
    carom_shape map =
        carom_tiles_new(&(carom_tiles_def){.columns = s->side,
                                           .rows = s->side,
                                           .tile_size = {TILE, TILE},
                                           .kinds = (carom_tile_kind[]){{0}, {0}, {&ramp, 1}},
                                           .kind_count = 3});
    for (size_t i = 0; i < count; i++) {
        carom_cell cell = carom_tiles_cell_at(map, ledges[i].origin);
        for (int x = 0, last = (int)ledges[i].extent.x / TILE - 1; x <= last; x++) {
            bool sloped = s->def->terrain == SLOPES;
            carom_tile tile = !sloped || x % last ? 1 : x ? 2 | CAROM_TILE_FLIP_X : 2;
            carom_tiles_set(&map, (carom_cell){cell.x + x, cell.y}, tile);
            if (sloped && last > 4 && (x == 2 || x == 3)) {
                carom_tiles_set(&map, (carom_cell){cell.x + x, cell.y - 1},
                                x == 2 ? 2 : 2 | CAROM_TILE_FLIP_X);
            }
        }
    }
    carom_shape_release(ramp.shape);
    return map;
}

static carom_shape tilted(scene *s, carom_shape shape) {
    return carom_shape_rotated(shape, random_number(&s->random, -25, 25));
}

static void add_terrain(scene *s, const carom_shape *ledges, size_t count) {
    terrain kind = s->def->terrain;
    int32_t size = s->side * TILE;
    if (kind == TILES || kind == SLOPES) {
        add_scenery(s, tiles_new(s, ledges, count));
    } else if (kind == COMPOUND) {
        add_scenery(s, carom_compound_new(ledges, count, NULL));
    } else if (kind == MASK) {
        carom_shape mask = carom_mask_new(&(carom_mask_def){.width = size, .height = size});
        for (size_t i = 0; i < count; i++) {
            carom_mask_fill(&mask, tilted(s, ledges[i]));
        }
        add_scenery(s, mask);
    }
    for (size_t i = 0; i < count && kind >= BOXES && kind <= POLYGONS; i++) {
        carom_vec center = carom_shape_anchor(ledges[i], CAROM_CENTER);
        add_scenery(s, kind != POLYGONS
                           ? ledges[i]
                           : tilted(s, hexagon_new(center, crm_scale(ledges[i].extent, 0.5))));
    }
    for (int y = 0; y < size && kind == WALLS; y += 4 * TILE) {
        add_scenery(s, carom_segment((carom_vec){0, y}, (carom_vec){size, y + 16 * TILE}));
    }
    for (int i = 0; i < 2; i++) {
        add_scenery(s, carom_box(i ? size : -TILE, -TILE, TILE, size + 2 * TILE));
        add_scenery(s, carom_box(0, i ? size : -TILE, size, TILE));
    }
}

static carom_shape figure_new(figure kind) {
    carom_shape capsule = carom_capsule((carom_vec){6, 6}, (carom_vec){6, 22}, 6);
    return kind == BOX       ? carom_box(0, 0, 12, 28)
           : kind == CAPSULE ? capsule
           : kind == HEXAGON ? hexagon_new((carom_vec){6, 14}, (carom_vec){6, 14})
                             : carom_mask_from_shape_new(capsule, NULL);
}

// A pen is filled in rows, a pixel apart. Elsewhere any free spot will do.
static carom_shape free_spot(scene *s, carom_shape shape, int index) {
    int size = s->side * TILE;
    if (s->def->terrain == PEN) {
        int row = index / (size / 13) + 1;
        return carom_shape_placed(shape, CAROM_TOP_LEFT,
                                  (carom_vec){index % (size / 13) * 13, size - row * 29});
    }
    do {
        carom_vec at = random_vec(&s->random, 0, s->def->activity == LEAP ? 2 * TILE : size - 28);
        shape = carom_shape_placed(shape, CAROM_TOP_LEFT,
                                   (carom_vec){at.x + s->def->base, at.y + s->def->base});
    } while (
        carom_world_overlapping(s->world, shape, &(carom_filter){.layer = CAROM_SET(1)}, NULL, 0));
    return shape;
}

static void walk(scene *s, mover *m) {
    bool still = s->def->activity == STAND;
    bool jump = m->on_floor && !still && random_bits(&s->random) % 16 == 0;
    double fall = jump ? -330 : carom_body_velocity(s->world, m->body).y;
    carom_body_set_velocity(s->world, m->body,
                            (carom_vec){still ? 0 : copysign(PACE, m->heading.x), fall});
    carom_move move =
        carom_character_move_and_slide(s->world, m->body, SECONDS, (carom_vec){0, 900}, NULL);
    m->on_floor = move.on_floor;
    m->heading.x *= fabs(move.moved.x) < PACE * SECONDS / 4 ? -1 : 1;
}

static void turn_at_random(scene *s, mover *m) {
    m->heading = crm_scale(carom_direction(random_number(&s->random, 0, 360)), PACE);
}

static double play_frame(void *state) {
    scene *s = state;
    activity kind = s->def->activity;
    for (mover *m = s->movers; m < s->movers + s->count; m++) {
        if (kind == WALK || kind == STAND) {
            walk(s, m);
        } else if (kind == SLIDE) {
            carom_move move = carom_body_move(s->world, m->body, crm_scale(m->heading, SECONDS));
            if (move.hit_count && random_bits(&s->random) % 8 == 0) {
                turn_at_random(s, m);
            }
        } else if (kind == LEAP) {
            carom_body_move_with(s->world, m->body, (carom_vec){s->side * TILE, s->side * TILE},
                                 &(carom_move_def){.dry_run = true});
        } else if (kind == SENSE) {
            carom_character_stance(s->world, m->body);
            carom_character_probe(s->world, m->body, CAROM_PROBE_LEDGE_LEFT, 8);
            carom_body_try_shape(s->world, m->body, carom_box(0, 0, 12, 28), CAROM_MID_BOTTOM);
        } else if (random_bits(&s->random) % 16 == 0) {
            turn_at_random(s, m);
            carom_body_set_pace(s->world, m->body, m->heading);
        }
    }
    return kind == PACED ? (double)carom_world_pace(s->world, SECONDS).hit_count : 0;
}

static bench_timing time_scene(const scene_def *def, int count) {
    char name[80];
    (void)snprintf(name, sizeof name, "wide %s, %d", def->name, count);
    if (!bench_wanted(name)) {
        return (bench_timing){0};
    }
    // Leapers are few: it is the length of a leap that grows, and the time is for each row it
    // crosses.
    scene s = {.def = def,
               .random = {5},
               .world = carom_world_new(NULL),
               .count = def->activity == LEAP ? 10 : count,
               .side = (int)(sqrt(count) * (def->terrain == PEN ? 1.5 : 8)) + 4};
    s.side = def->activity == LEAP ? count / 4 + 8 : s.side;
    carom_shape *ledges = bench_allocate((size_t)(s.side * s.side) / 32 + 1, sizeof *ledges);
    add_terrain(&s, ledges, lay_ledges(&s, ledges));
    s.movers = bench_allocate((size_t)s.count, sizeof *s.movers);
    carom_shape shape = figure_new(def->figure);
    carom_body_def body = {.layer = CAROM_SET(2), .hits = CAROM_SET(def->terrain == PEN ? 3 : 1)};
    for (int i = 0; i < s.count; i++) {
        carom_shape placed = free_spot(&s, shape, i);
        s.movers[i].body = def->activity == SLIDE || def->activity == PACED
                               ? carom_world_add(s.world, placed, &body)
                               : carom_world_add_character(s.world, placed, &body, &def->character);
        turn_at_random(&s, &s.movers[i]);
    }
    bench_timing timing = bench_run(
        &(bench_case){.name = name,
                      .operations = (size_t)(s.count * (def->activity == LEAP ? s.side : 1)),
                      .rounds = count > 10000 ? 30 : 60,
                      .cold = true,
                      .carom = {.run = play_frame, .state = &s}});
    carom_shape_release(shape);
    carom_world_free(s.world);
    free(ledges);
    free(s.movers);
    return timing;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    for (const scene_def *def = scenes; def < scenes + sizeof scenes / sizeof *scenes; def++) {
        if (def->most) {
            time_scene(def, 10);
        }
        bench_timing small = time_scene(def, 1000);
        for (int count = 10000; count <= def->most; count *= 10) {
            bench_timing large = time_scene(def, count);
            bench_growth(def->name, small, large);
            small = large;
        }
    }
    return bench_finish();
}
