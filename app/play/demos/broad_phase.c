// The index on its own, over boxes that the game keeps and moves itself.
#include "demo.h"

#include <string.h>

#define GIANT_SIDE 300.0

enum { // ids
    CROWD = 1000,
    GIANT = CROWD
};

enum {
    BRUTE_FORCE,
    SPATIAL_HASH,
    BVH,
    ROW_SWEEP,
    METHODS
};

static const struct {
    const char *name;
    carom_index_method method;
} methods[METHODS] = {
    {"brute force", CAROM_INDEX_ROWS}, // which keeps nothing, so a query tries every box
    {"spatial hash", CAROM_INDEX_HASH},
    {"BVH", CAROM_INDEX_BVH},
    {"row sweep", CAROM_INDEX_ROWS},
};

typedef struct broad_phase {
    carom_bounds boxes[CROWD + 1];
    carom_vec velocities[CROWD];
    bool touching[CROWD + 1], giant;
    int method, compared, disagreements;
    size_t pairs;
    uint64_t tests[METHODS]; // in each one's latest tick
} broad_phase;

static void place_giant(broad_phase *s, carom_vec center) {
    s->boxes[GIANT] = bounds_grown((carom_bounds){center, center}, GIANT_SIDE / 2);
}

static void start(game *g) {
    broad_phase *s = g->state;
    for (int i = 0; i < CROWD; i++) {
        double x = roll(&g->random, 10, STAGE_WIDTH - 10);
        carom_vec at = {x, roll(&g->random, 10, STAGE_HEIGHT - 10)};
        s->boxes[i] = bounds_grown((carom_bounds){at, at}, roll(&g->random, 2.5, 6));
        s->velocities[i] = vec_scale(carom_direction(roll(&g->random, 0, 360)), 0.6);
    }
    place_giant(s, g->camera.center);
    s->method = SPATIAL_HASH;
}

static void stop(game *g) {
    carom_index_free(g->outside);
}

static void fill_index(game *g) {
    const broad_phase *s = g->state;
    for (uint32_t id = 0; id < CROWD + (uint32_t)s->giant; id++) {
        carom_index_set(g->outside, id, s->boxes[id]);
    }
}

// An index's answers never depend on its history, but its count of tests does.
static void rebuild(game *g) {
    const broad_phase *s = g->state;
    stop(g);
    g->outside = carom_index_new(&(carom_index_def){.method = methods[s->method].method});
    fill_index(g);
}

static void find_pairs(game *g, broad_phase *s) {
    uint64_t before = carom_index_test_count(g->outside);
    memset(s->touching, 0, sizeof s->touching);
    if (s->method == BRUTE_FORCE) {
        size_t met = 0;
        for (int id = 0; id < CROWD + s->giant; id++) {
            size_t others = carom_index_query(g->outside, s->boxes[id], NULL, 0) - 1;
            s->touching[id] = others > 0;
            met += others;
        }
        s->pairs = met / 2;
    } else {
        carom_id_pairs pairs = carom_index_pairs(g->outside);
        for (size_t i = 0; i < pairs.count; i++) {
            s->touching[pairs.items[i].a] = s->touching[pairs.items[i].b] = true;
        }
        s->pairs = pairs.count;
    }
    s->tests[s->method] = carom_index_test_count(g->outside) - before;
}

static void drift(broad_phase *s) {
    for (int i = 0; i < CROWD; i++) {
        carom_vec at = bounds_center(s->boxes[i]), *v = &s->velocities[i];
        v->x = at.x < 0 ? fabs(v->x) : at.x > STAGE_WIDTH ? -fabs(v->x) : v->x;
        v->y = at.y < 0 ? fabs(v->y) : at.y > STAGE_HEIGHT ? -fabs(v->y) : v->y;
        s->boxes[i] = bounds_moved(s->boxes[i], *v);
    }
}

static void tick(game *g, input in) {
    broad_phase *s = g->state;
    double started = seconds_now();
    drift(s);
    g->other_seconds = seconds_now() - started;
    if (in.held & MOUSE_LEFT) {
        place_giant(s, in.mouse);
    }
    s->giant = in.held & MOUSE_LEFT || s->giant != !!(in.pressed & KEY_SPACE);
    if (!s->giant) {
        carom_index_remove(g->outside, GIANT);
    }
    fill_index(g);
    find_pairs(g, s);
    for (int method = 0; method < METHODS; method++) {
        if (in.pressed & (unsigned)KEY_1 << method) { // the new method must find the same pairs
            size_t pairs = s->pairs;
            s->method = method;
            rebuild(g);
            find_pairs(g, s);
            s->compared++;
            s->disagreements += s->pairs != pairs;
        }
    }
}

static void draw_cell(void *p, carom_bounds cell, int depth) {
    paint_frame(p, cell, faded(VIOLET, depth ? 0.22 : 0.4));
}

static void draw(const game *g, painter *p) {
    const broad_phase *s = g->state;
    if (s->method != BRUTE_FORCE) {
        carom_index_cells(g->outside, carom_camera_view(p->camera), draw_cell, p);
    }
    if (s->giant) {
        paint_shape(p, bounds_box(s->boxes[GIANT]), faded(AMBER, 0.1));
        paint_frame(p, s->boxes[GIANT], AMBER);
    }
    for (int i = 0; i < CROWD; i++) {
        paint_shape(p, bounds_box(s->boxes[i]), s->touching[i] ? RED : faded(BLUE, 0.7));
        overlay_shape(p, bounds_box(s->boxes[i]));
    }
}

static void report(const game *g, facts *list) {
    const broad_phase *s = g->state;
    fact(list, "method", "%s", methods[s->method].name);
    fact(list, "pairs", "%zu of %d boxes", s->pairs, CROWD + s->giant);
    for (int i = 0; i < METHODS; i++) {
        fact(list, methods[i].name, s->tests[i] ? "%.0f tests" : "not tried", (double)s->tests[i]);
    }
    fact(list, "disagreements", "%d in %d switches", s->disagreements, s->compared);
}

static input pilot(game *g) {
    static const struct {
        int tick;
        unsigned keys;
    } script[] = {{60, KEY_3}, {120, KEY_SPACE}, {150, KEY_4}, {210, KEY_1}, {225, KEY_2}};
    unsigned held = 0;
    for (size_t i = 0; i < LENGTH(script); i++) {
        held |= script[i].tick == g->tick % 300 ? script[i].keys : 0;
    }
    return (input){.held = held};
}

const demo broad_phase_demo = {
    .name = "broad-phase",
    .summary = "One crowd, four ways to find its pairs",
    .keys = {{"1", "brute force"},
             {"2", "spatial hash"},
             {"3", "BVH"},
             {"4", "row sweep"},
             {"Space", "a giant"},
             {"Mouse", "drag the giant"}},
    .state_size = sizeof(broad_phase),
    .show_ticks = 270,
    .picture_tick = 270,
    .start = start,
    .stop = stop,
    .rebuild = rebuild,
    .tick = tick,
    .draw = draw,
    .report = report,
    .pilot = pilot,
};
