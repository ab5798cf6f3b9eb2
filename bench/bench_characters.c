// Characters that walk, turn at walls and jump on a tile map, beside Box2D's mover loop. Both play
// the same game, so the distance that they cover must agree, though their paths soon part.
#include "harness.h"

#include <carom/carom.h>

#ifdef BENCH_BOX2D
#include <box2d/box2d.h>
#include <float.h>
#endif

#include <stdlib.h>

#define CHARACTERS 1000
#define FRAMES 40
#define TILE 16
#define SECONDS (1.0 / 60)
#define GRAVITY 900
#define PACE 120
#define JUMP 330
#define LEVEL_LAYER 1U
#define HERO_LAYER 2U

typedef struct player {
    carom_vec position, velocity; // the peer's; Carom keeps its own
    double pace;
    bool on_floor;
} player;

typedef struct game {
    rng random;
    player players[CHARACTERS];
    carom_world *world;
    carom_body bodies[CHARACTERS];
#ifdef BENCH_BOX2D
    b2WorldId peer;
#endif
} game;

// Ledges and pillars, laid at random until a quarter of the cells are solid.
static carom_shape make_map(rng *random, int side) {
    size_t count = (size_t)side * (size_t)side;
    carom_tile *cells = bench_allocate(count, sizeof *cells);
    for (size_t solid = 0; solid < count / 4;) {
        int x = random_int(random, 0, side - 1);
        int y = random_int(random, 0, side - 1);
        bool ledge = random_int(random, 0, 3);
        int length = random_int(random, 2, ledge ? 12 : 4);
        for (; length-- > 0 && x < side && y < side; x += ledge, y += !ledge) {
            solid += !cells[y * side + x];
            cells[y * side + x] = 1;
        }
    }
    for (int i = 0; i < side; i++) {
        cells[i] = cells[count - 1 - (size_t)i] = cells[(size_t)i * (size_t)side] =
            cells[i * side + side - 1] = 1;
    }
    carom_shape map = carom_tiles_new(&(carom_tiles_def){
        .columns = side, .rows = side, .tile_size = {TILE, TILE}, .cells = cells});
    free(cells);
    return map;
}

static carom_vec steer(game *g, const player *p, carom_vec velocity) {
    bool jump = p->on_floor && random_bits(&g->random) % 16 == 0;
    return (carom_vec){p->pace, jump ? -JUMP : velocity.y};
}

static double play_with_carom(void *state) {
    game *g = state;
    double covered = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (size_t i = 0; i < CHARACTERS; i++) {
            player *p = &g->players[i];
            carom_body_set_velocity(g->world, g->bodies[i],
                                    steer(g, p, carom_body_velocity(g->world, g->bodies[i])));
            carom_move move = carom_character_move_and_slide(g->world, g->bodies[i], SECONDS,
                                                             (carom_vec){0, GRAVITY}, NULL);
            p->on_floor = move.on_floor;
            p->pace = fabs(move.moved.x) < PACE * SECONDS / 4 ? -p->pace : p->pace;
            covered += fabs(move.moved.x);
        }
    }
    return covered;
}

#ifdef BENCH_BOX2D
#define METRE 16.0F // in pixels: Box2D's tolerances are made for metres

typedef struct planes {
    b2CollisionPlane items[8];
    int count;
} planes;

static bool keep_plane(b2ShapeId shape, const b2PlaneResult *result, void *context) {
    (void)shape;
    planes *found = context;
    if (result->hit && found->count < 8) {
        found->items[found->count++] = (b2CollisionPlane){result->plane, FLT_MAX, 0, true};
    }
    return true;
}

static b2Vec2 in_metres(carom_vec pixels) {
    return (b2Vec2){(float)pixels.x / METRE, (float)pixels.y / METRE};
}

// The loop of Box2D's manual and sample: collide, solve, cast, until it settles.
static double move_with_box2d(b2WorldId world, player *p) {
    const b2Capsule capsule = {{0, -8 / METRE}, {0, 8 / METRE}, 6 / METRE};
    b2QueryFilter filter = b2DefaultQueryFilter();
    p->velocity.y += GRAVITY * SECONDS / 2;
    b2Vec2 position = in_metres(p->position);
    b2Vec2 target = b2MulAdd(position, (float)SECONDS, in_metres(p->velocity));
    p->velocity.y += GRAVITY * SECONDS / 2;
    planes found;
    for (int round = 0; round < 5; round++) {
        found.count = 0;
        b2World_CollideMover(world, position, &capsule, filter, keep_plane, &found);
        b2Vec2 delta = b2SolvePlanes(b2Sub(target, position), found.items, found.count).delta;
        delta = b2MulSV(b2World_CastMover(world, position, &capsule, delta, filter), delta);
        position = b2Add(position, delta);
        if (b2LengthSquared(delta) < 0.01F * 0.01F) {
            break;
        }
    }
    b2Vec2 velocity = b2ClipVector(in_metres(p->velocity), found.items, found.count);
    p->on_floor = false;
    for (int i = 0; i < found.count; i++) {
        p->on_floor |= found.items[i].plane.normal.y < -0.7F;
    }
    double covered = fabs(position.x * METRE - p->position.x);
    p->position = (carom_vec){position.x * METRE, position.y * METRE};
    p->velocity = (carom_vec){velocity.x * METRE, velocity.y * METRE};
    return covered;
}

static double play_with_box2d(void *state) {
    game *g = state;
    double covered = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (size_t i = 0; i < CHARACTERS; i++) {
            player *p = &g->players[i];
            p->velocity = steer(g, p, p->velocity);
            double step = move_with_box2d(g->peer, p);
            p->pace = step < PACE * SECONDS / 4 ? -p->pace : p->pace;
            covered += step;
        }
    }
    return covered;
}

// The fewest shapes that Box2D can be given: the map's merged rectangles, in a rebuilt tree.
static b2WorldId make_peer(carom_shape map) {
    b2WorldDef world_def = b2DefaultWorldDef();
    b2WorldId world = b2CreateWorld(&world_def);
    b2BodyDef body_def = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(world, &body_def);
    b2ShapeDef shape_def = b2DefaultShapeDef();
    size_t count = carom_shape_rectangles(map, NULL, 0);
    carom_bounds *boxes = bench_allocate(count, sizeof *boxes);
    carom_shape_rectangles(map, boxes, count);
    for (size_t i = 0; i < count; i++) {
        b2Vec2 half = in_metres(crm_scale(crm_bounds_size(boxes[i]), 0.5));
        b2Polygon box =
            b2MakeOffsetBox(half.x, half.y, b2Add(in_metres(boxes[i].min), half), b2Rot_identity);
        b2CreatePolygonShape(ground, &shape_def, &box);
    }
    b2World_RebuildStaticTree(world);
    free(boxes);
    return world;
}
#endif

static game *make_game(carom_shape map, bool capsules, bool blocking) {
    game *g = bench_allocate(1, sizeof *g);
    g->random.state = 7;
    g->world = carom_world_new(NULL);
    carom_world_add(g->world, map, &(carom_body_def){.fixed = true});
    carom_body_def def = {.layer = CAROM_SET(HERO_LAYER),
                          .hits = CAROM_SET(blocking ? CAROM_ALL_LAYERS : LEVEL_LAYER)};
    for (size_t i = 0; i < CHARACTERS; i++) {
        carom_vec at;
        do {
            at = random_vec(&g->random, TILE, carom_shape_bounds(map).max.x - TILE);
        } while (carom_world_overlapping(g->world, carom_box(at.x - 6, at.y - 14, 12, 28), NULL,
                                         NULL, 0));
        carom_shape shape =
            capsules ? carom_capsule((carom_vec){at.x, at.y - 8}, (carom_vec){at.x, at.y + 8}, 6)
                     : carom_box(at.x - 6, at.y - 14, 12, 28);
        g->bodies[i] = carom_world_add_character(g->world, shape, &def, NULL);
        g->players[i] = (player){.position = at, .pace = i % 2 ? PACE : -PACE};
    }
    return g;
}

static double time_game(const char *name, int side, bool capsules, bool blocking, double goal) {
    if (!bench_wanted(name)) {
        return 0;
    }
    carom_shape map = make_map(&(rng){3}, side);
    game *ours = make_game(map, capsules, blocking);
    game theirs = *ours;
    bench_case work = {.name = name,
                       .operations = (size_t)CHARACTERS * FRAMES,
                       .goal = goal,
                       .tolerance = 0.1,
                       .carom = {.run = play_with_carom, .state = ours}};
#ifdef BENCH_BOX2D
    if (goal > 0) {
        theirs.peer = make_peer(map);
        work.peers[0] = (bench_runner){.name = "Box2D", .run = play_with_box2d, .state = &theirs};
    }
#endif
    double median = bench_run(&work).median;
#ifdef BENCH_BOX2D
    if (goal > 0) {
        b2DestroyWorld(theirs.peer);
    }
#endif
    carom_world_free(theirs.world);
    carom_shape_release(map);
    free(ours);
    return median;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    double small = time_game("characters boxes", 256, false, false, 5);
    time_game("characters capsules", 256, true, false, 3);
    time_game("characters blocking each other", 256, false, true, 0);
    double large = time_game("characters on 4096x4096", 4096, false, false, 0);
    if (small > 0 && large > 0) {
        bench_figure("characters: large map over small", large / small, "x", 1.5);
    }
    return bench_finish();
}
