// Every operation on shapes, small and large, at fractional places and in the worst places too.
// There is no peer: nothing else answers most of these.
#include "harness.h"
#include "support/sprites.h"

#include <stdio.h>

#define TERRAIN 2048 // pixels along each side
#define MAP 4096     // tiles along each side
#define ROUNDS 61
#define BATCH 64 // calls in a round, where one is too quick to time

typedef enum model {
    BOX,
    CIRCLE,
    NEEDLE,
    HEXAGON,
    FAR_HEXAGON,
    WHEEL,
    STAR,
    ISLAND,
    SLIVERS,
    CRATES,
    EMPTY_MAP,
    SPARSE_MAP,
    DENSE_MAP,
    BLOB,
    BIG_BLOB,
    SPECKS,
    HILLS,
    NOISE,
    MODELS
} model;

static const char *const model_names[MODELS] = {
    "box",       "circle", "needle",     "hexagon", "far hexagon", "32-gon",
    "star",      "island", "slivers",    "crates",  "empty map",   "sparse map",
    "dense map", "sprite", "big sprite", "specks",  "hills",       "noise"};

// A ring whose points lie, at random, between two distances from its middle.
static carom_shape ring_new(rng *random, size_t count, double inner, double outer) {
    carom_vec *points = bench_allocate(count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        points[i] = crm_scale(carom_direction(360.0 * (double)i / (double)count),
                              random_number(random, inner, outer));
    }
    carom_shape ring = carom_polygon_new(points, count, NULL);
    free(points);
    return ring;
}

static carom_shape crates_new(rng *random, size_t count) {
    carom_shape *crates = bench_allocate(count, sizeof *crates);
    for (size_t i = 0; i < count; i++) {
        carom_vec at = random_vec(random, 0, 64 * sqrt((double)count));
        crates[i] = carom_box(at.x, at.y, 24, 16);
    }
    carom_shape heap = carom_compound_new(crates, count, NULL);
    free(crates);
    return heap;
}

static carom_shape map_new(rng *random, int32_t side, double share) {
    size_t count = (size_t)side * (size_t)side;
    carom_tile *cells = bench_allocate(count, sizeof *cells);
    for (size_t i = 0; i < (size_t)(share * (double)count); i++) {
        cells[random_int(random, 0, (int)count - 1)] = 1;
    }
    carom_shape map = carom_tiles_new(
        &(carom_tiles_def){.columns = side, .rows = side, .tile_size = {16, 16}, .cells = cells});
    free(cells);
    return map;
}

static carom_shape mask_new(rng *random, sprite_style style, int side) {
    sprite art = sprite_new(random, style, side, side);
    carom_shape mask = art.mask;
    carom_shape_retain(mask);
    sprite_free(&art);
    return mask;
}

static carom_shape model_new(model which) {
    rng seeded = {(uint64_t)which + 1};
    rng *random = &seeded;
    switch (which) {
    case BOX:
        return carom_box(0, 0, 12, 28);
    case CIRCLE:
        return carom_circle(0, 0, 16);
    case NEEDLE:
        return carom_shape_rotated(carom_box(0, 0, 1000, 0.5), 35);
    case HEXAGON:
        return ring_new(random, 6, 16, 16);
    case FAR_HEXAGON:
        return carom_shape_moved(ring_new(random, 6, 16, 16), crm_vec(1e7, 1e7));
    case WHEEL:
        return carom_shape_rotated(ring_new(random, 32, 16, 16), 7);
    case STAR:
        return carom_shape_rotated(ring_new(random, 24, 12, 32), 7);
    case ISLAND:
        return ring_new(random, 10000, 3990, 4000);
    case SLIVERS:
        return ring_new(random, 2000, 10, 1000);
    case CRATES:
        return crates_new(random, 10000);
    case EMPTY_MAP:
        return map_new(random, MAP, 1e-7);
    case SPARSE_MAP:
        return map_new(random, MAP, 1e-3);
    case DENSE_MAP:
        return map_new(random, MAP, 0.4);
    case BLOB:
        return mask_new(random, SPRITE_BLOB, 64);
    case BIG_BLOB:
        return mask_new(random, SPRITE_BLOB, 256);
    case SPECKS:
        return mask_new(random, SPRITE_NOISE, 64);
    default:
        return mask_new(random, which == HILLS ? SPRITE_HILLS : SPRITE_NOISE, TERRAIN);
    }
}

static carom_shape models[MODELS];

static carom_shape model_of(model which) {
    models[which] = models[which].kind ? models[which] : model_new(which);
    return models[which];
}

static carom_vec center_of(carom_shape shape) {
    return carom_shape_anchor(shape, CAROM_CENTER);
}

// Through the middle of the other and as far again, up to 4,000 units.
static carom_vec way_to(carom_shape a, carom_shape b) {
    carom_vec way = crm_scale(crm_sub(center_of(b), center_of(a)), 2);
    return crm_scale(way, fmin(4000 / crm_length(way), 1));
}

static double ask_overlap(carom_shape a, carom_shape b) {
    return carom_overlaps(a, b);
}

static double ask_point(carom_shape a, carom_shape b) {
    return carom_overlap_point(a, b, &(carom_vec){0, 0});
}

static double ask_distance(carom_shape a, carom_shape b) {
    return carom_distance(a, b).distance;
}

static double ask_sweep(carom_shape a, carom_shape b) {
    return carom_sweep(a, way_to(a, b), b, crm_vec(0, 0)).time;
}

static double ask_impact(carom_shape a, carom_shape b) {
    return carom_time_of_impact(a, &(carom_motion){.velocity = way_to(a, b), .spin = 90}, b, NULL,
                                1)
        .time;
}

// A frame in which a goes 8 units.
static double ask_watch(carom_shape a, carom_shape b) {
    carom_watcher watcher = {0};
    carom_motion motion = {.velocity = {0, 8}};
    carom_watch(&watcher, a, &motion, b, NULL, 1);
    return carom_watch(&watcher, carom_shape_moved(a, motion.velocity), &motion, b, NULL, 1)
        .impact.time;
}

static double ask_way_out(carom_shape a, carom_shape b) {
    return carom_separate(a, 1, b, 1).a_move.x;
}

// From where a stands to the far side of b.
static double ask_ray(carom_shape a, carom_shape b) {
    carom_vec start = center_of(a);
    return carom_raycast(start, crm_sub(crm_scale(center_of(b), 2), start), b).time;
}

static double ask_contains(carom_shape a, carom_shape b) {
    return carom_contains(b, a.origin);
}

static double ask_parts(carom_shape a, carom_shape b) {
    return (double)carom_shape_parts(b, carom_shape_bounds(a), NULL, 0);
}

static double ask_rotated(carom_shape a, carom_shape b) {
    return carom_shape_bounds(
               carom_shape_placed(carom_shape_rotated(b, a.origin.x), CAROM_MID_BOTTOM, a.origin))
        .min.x;
}

static double ask_normal(carom_shape a, carom_shape b) {
    return carom_mask_normal(b, a.origin, 8).x;
}

// These two edit a copy, so each pays for the table and the chunks that it must take as its own.
static double ask_carve(carom_shape a, carom_shape b) {
    carom_shape_retain(b);
    size_t count = carom_mask_carve(&b, a).count + carom_mask_fill(&b, a).count;
    carom_shape_release(b);
    return (double)count;
}

static double ask_set(carom_shape a, carom_shape b) {
    carom_shape_retain(b);
    carom_cell cell = carom_tiles_cell_at(b, crm_vec(fabs(a.origin.x) / 2, fabs(a.origin.y) / 2));
    bool done = carom_tiles_set(&b, cell, !carom_tiles_get(b, cell));
    carom_shape_release(b);
    return done;
}

static double kind_of_made(carom_shape made) {
    carom_shape_kind kind = made.kind;
    carom_shape_release(made);
    return kind;
}

static double make_rotated_mask(carom_shape a, carom_shape b) {
    return kind_of_made(carom_mask_rotated_new(b, a.origin.x));
}

static double make_flipped_mask(carom_shape a, carom_shape b) {
    return kind_of_made(carom_mask_flipped_new(b, true, a.origin.x > 0));
}

static double make_scaled_mask(carom_shape a, carom_shape b) {
    (void)a;
    return kind_of_made(
        carom_mask_scaled_new(b, carom_mask_size(b).x * 3 / 2, carom_mask_size(b).y * 3 / 2));
}

static double make_mask(carom_shape a, carom_shape b) {
    (void)a;
    return kind_of_made(carom_mask_from_shape_new(b, NULL));
}

// Reads the pixels out, and makes a mask of them again.
static double make_mask_by_pixels(carom_shape a, carom_shape b) {
    static uint8_t pixels[TERRAIN * TERRAIN];
    carom_cell size = carom_mask_size(b);
    carom_mask_read(b, (carom_region){0, 0, size.x, size.y}, pixels, size.x, 1);
    return kind_of_made(carom_mask_new(&(carom_mask_def){.width = size.x,
                                                         .height = size.y,
                                                         .pixels = pixels,
                                                         .format = CAROM_PIXELS_ALPHA,
                                                         .top_left = a.origin}));
}

static double make_outlines(carom_shape a, carom_shape b) {
    (void)a;
    carom_outlines *outlines = carom_outlines_new(b, NULL);
    double count = (double)outlines->count;
    carom_outlines_free(outlines);
    return count;
}

static double make_rectangles(carom_shape a, carom_shape b) {
    (void)a;
    return (double)carom_shape_rectangles(b, NULL, 0);
}

typedef enum placing {
    ANYWHERE,
    APART,
    OVERLAPPING
} placing;

typedef struct question {
    const char *name;
    double (*ask)(carom_shape a, carom_shape b);
    placing where;
    int rounds; // by default, ROUNDS
} question;

typedef struct trial {
    const question *asked;
    carom_shape other;
    carom_shape placed[(ROUNDS + 1) * BATCH];
    size_t batch, next;
} trial;

static double run_batch(void *state) {
    trial *work = state;
    double total = 0;
    for (size_t i = 0; i < work->batch; i++) {
        total += work->asked->ask(work->placed[work->next++], work->other);
    }
    return total;
}

static void time_question(const question *asked, model first, model second, const char *name) {
    if (!bench_wanted(name)) {
        return;
    }
    rng random = {1};
    carom_shape shape = model_of(first);
    trial *work = bench_allocate(1, sizeof *work);
    work->asked = asked;
    work->other = model_of(second);
    work->batch = work->other.kind <= CAROM_POLYGON && !asked->rounds ? BATCH : 1;
    int rounds = asked->rounds ? asked->rounds : ROUNDS;
    double size = crm_bounds_size(carom_shape_bounds(shape)).x;
    carom_bounds room =
        crm_bounds_grown(carom_shape_bounds(work->other), asked->where == APART ? size : size / 2);
    for (size_t i = 0; i < work->batch * (size_t)(rounds + 1); i++) {
        do {
            work->placed[i] = carom_shape_placed(shape, CAROM_CENTER,
                                                 random_vec(&random, room.min.x, room.max.x));
        } while (asked->where != ANYWHERE &&
                 carom_overlaps(work->placed[i], work->other) != (asked->where == OVERLAPPING));
    }
    bench_run(&(bench_case){.name = name,
                            .operations = work->batch,
                            .rounds = rounds,
                            .carom = {.run = run_batch, .state = work}});
    free(work);
}

#define LENGTH(array) (sizeof(array) / sizeof *(array))

static void time_pairs(void) {
    static const question questions[] = {
        {"overlap", ask_overlap, ANYWHERE, 0}, {"area", carom_overlap_area, OVERLAPPING, 0},
        {"point", ask_point, OVERLAPPING, 0},  {"way out", ask_way_out, OVERLAPPING, 0},
        {"distance", ask_distance, APART, 0},  {"sweep", ask_sweep, APART, 0},
        {"impact", ask_impact, APART, 0},      {"watch", ask_watch, APART, 0}};
    static const model pairs[][2] = {
        {NEEDLE, NEEDLE},     {HEXAGON, FAR_HEXAGON}, {WHEEL, WHEEL},    {STAR, STAR},
        {CIRCLE, ISLAND},     {STAR, CRATES},         {BOX, SPARSE_MAP}, {BOX, DENSE_MAP},
        {NEEDLE, SPARSE_MAP}, {CIRCLE, HILLS},        {CIRCLE, NOISE},   {BLOB, BLOB},
        {BIG_BLOB, BIG_BLOB}, {BLOB, HILLS},          {SPECKS, NOISE},   {BLOB, SPARSE_MAP},
        {BLOB, CRATES}};
    for (size_t i = 0; i < LENGTH(questions) * LENGTH(pairs); i++) {
        const question *asked = &questions[i / LENGTH(pairs)];
        const model *pair = pairs[i % LENGTH(pairs)];
        char name[64];
        (void)snprintf(name, sizeof name, "wide %s: %s, %s", asked->name, model_names[pair[0]],
                       model_names[pair[1]]);
        time_question(asked, pair[0], pair[1], name);
    }
}

// Asked of one shape, with a circle as the brush or the place. A list ends at BOX.
static void time_singles(void) {
    static const struct {
        question asked;
        model of[8];
    } singles[] = {
        {{"ray", ask_ray, APART, 0},
         {WHEEL, ISLAND, CRATES, EMPTY_MAP, SPARSE_MAP, DENSE_MAP, HILLS}},
        {{"contains", ask_contains, ANYWHERE, 0}, {WHEEL, ISLAND, SLIVERS, DENSE_MAP, NOISE}},
        {{"parts", ask_parts, ANYWHERE, 0}, {CRATES, DENSE_MAP, NOISE}},
        {{"rotate and place", ask_rotated, ANYWHERE, 0}, {NEEDLE, WHEEL, STAR, ISLAND}},
        {{"mask normal", ask_normal, OVERLAPPING, 0}, {HILLS, NOISE}},
        {{"carve and fill", ask_carve, OVERLAPPING, 0}, {BIG_BLOB, HILLS, NOISE}},
        {{"set a tile", ask_set, ANYWHERE, 0}, {DENSE_MAP}},
        {{"rotate a mask", make_rotated_mask, ANYWHERE, 5}, {BLOB, HILLS}},
        {{"flip a mask", make_flipped_mask, ANYWHERE, 5}, {BLOB, HILLS}},
        {{"scale a mask", make_scaled_mask, ANYWHERE, 5}, {BLOB, HILLS}},
        {{"mask to pixels and back", make_mask_by_pixels, ANYWHERE, 5}, {BLOB, HILLS}},
        {{"mask of a shape", make_mask, ANYWHERE, 3}, {CIRCLE, NEEDLE, STAR, SLIVERS, ISLAND}},
        {{"outlines", make_outlines, ANYWHERE, 3},
         {STAR, ISLAND, SLIVERS, CRATES, SPARSE_MAP, BLOB, HILLS}},
        {{"rectangles", make_rectangles, ANYWHERE, 3}, {SPARSE_MAP, BLOB, HILLS}}};
    for (size_t i = 0; i < LENGTH(singles); i++) {
        for (const model *which = singles[i].of; *which != BOX; which++) {
            char name[64];
            (void)snprintf(name, sizeof name, "wide %s: %s", singles[i].asked.name,
                           model_names[*which]);
            time_question(&singles[i].asked, CIRCLE, *which, name);
        }
    }
}

static double make_model(void *state) {
    return kind_of_made(model_new(*(model *)state));
}

static double outline_once(void *state) {
    return make_outlines(*(carom_shape *)state, *(carom_shape *)state);
}

static void time_growth_of_slivers(void) {
    bench_timing timings[2];
    for (int i = 0; i < 2; i++) {
        size_t count = i ? 50000 : 5000;
        carom_shape ring = ring_new(&(rng){1}, count, 10, 1000);
        const char *name =
            i ? "wide outlines: growth of slivers, 50k" : "wide outlines: growth of slivers, 5k";
        timings[i] = bench_run(&(bench_case){.name = name,
                                             .operations = count,
                                             .rounds = 1,
                                             .carom = {.run = outline_once, .state = &ring}});
        carom_shape_release(ring);
    }
    bench_growth("wide outlines: growth of slivers", timings[0], timings[1]);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    time_pairs();
    time_singles();
    if (bench_wanted("wide outlines: growth of slivers")) {
        time_growth_of_slivers();
    }
    model made[] = {HEXAGON, STAR, ISLAND, SLIVERS, CRATES, SPARSE_MAP};
    for (size_t i = 0; i < LENGTH(made); i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "wide make: %s", model_names[made[i]]);
        bench_run(&(bench_case){
            .name = name, .rounds = 3, .carom = {.run = make_model, .state = &made[i]}});
    }
    for (size_t i = 0; i < MODELS; i++) {
        carom_shape_release(models[i]);
    }
    return bench_finish();
}
