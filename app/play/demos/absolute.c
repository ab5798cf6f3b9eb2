#include "demo.h"

#define ZOOM 8.0
#define TOP_SPEED 5000.0

enum {
    SIDE = 8,
    MOST_SPRITES = 12
};

static const carom_bounds room = {{2, 2}, {118, 78}};
static const int redraw_rates[] = {1, 2, 4, 10, 30, 60};
static const color inks[] = {RED, TEAL, AMBER, VIOLET, BLUE, GREEN};

// A row in each byte, with the leftmost pixel in its lowest bit.
static const uint8_t pictures[2][SIDE] = {{0x42, 0x24, 0xFF, 0xDB, 0xDB, 0xFF, 0x7E, 0x66},
                                          {0x18, 0x7E, 0xFF, 0xBD, 0xFF, 0xC3, 0x7E, 0x24}};

typedef struct absolute {
    struct sprite {
        carom_body body;
        carom_vec heading; // -1, 0 or 1 on each axis
        double speed;
        carom_vec shown; // its top-left at the latest redraw
    } sprites[MOST_SPRITES];
    int count, chosen, rate, contacts;
    double first_contact;
    size_t overlaps;
} absolute;

static void add_sprite(game *g, absolute *s, carom_vec at, carom_vec heading, double speed) {
    carom_shape mask = carom_mask_new(
        &(carom_mask_def){SIDE, SIDE, pictures[s->count % 2], CAROM_PIXELS_BITS_8, .top_left = at});
    carom_body body = carom_world_add(g->world, mask, NULL);
    carom_shape_release(mask);
    carom_body_keep_trail(g->world, body, true);
    s->sprites[s->count++] = (struct sprite){body, heading, speed, at};
}

static void add_somewhere(game *g, absolute *s) {
    for (int tries = 0; tries < 100 && s->count < MOST_SPRITES; tries++) {
        double x = floor(roll(&g->random, room.min.x, room.max.x - SIDE));
        carom_vec at = {x, floor(roll(&g->random, room.min.y, room.max.y - SIDE))};
        if (!carom_world_overlapping(g->world, carom_box(at.x, at.y, SIDE, SIDE), NULL, NULL, 0)) {
            s->chosen = s->count;
            add_sprite(g, s, at, (carom_vec){s->count % 2 ? 1 : -1, 1}, 4 * s->count);
            return;
        }
    }
}

static void start(game *g) {
    absolute *s = g->state;
    add_fence(g, room, NULL);
    add_sprite(g, s, (carom_vec){38, 36}, (carom_vec){1, 0}, 5);
    add_sprite(g, s, (carom_vec){64, 36}, (carom_vec){-1, 0}, 1);
    s->rate = LENGTH(redraw_rates) - 1;
    g->camera = (carom_camera){bounds_center(room), g->camera.screen_size, ZOOM};
}

static void turn_away(absolute *s, carom_body body, carom_vec normal) {
    for (int i = 0; i < s->count; i++) {
        carom_vec *heading = &s->sprites[i].heading;
        if (s->sprites[i].body == body) {
            heading->x = heading->x * normal.x < 0 ? -heading->x : heading->x;
            heading->y = heading->y * normal.y < 0 ? -heading->y : heading->y;
        }
    }
}

static void tick(game *g, input in) {
    absolute *s = g->state;
    if (in.pressed & KEY_SPACE) {
        add_somewhere(g, s);
    }
    carom_vec press = arrows(in.pressed);
    s->chosen = (s->chosen + (int)press.x + s->count) % s->count;
    double *speed = &s->sprites[s->chosen].speed;
    *speed = clamped(ldexp(*speed, -(int)press.y), 0.25, TOP_SPEED);
    s->rate += in.pressed & KEY_2 && s->rate + 1 < (int)LENGTH(redraw_rates);
    s->rate -= in.pressed & KEY_1 && s->rate > 0;

    for (int i = 0; i < s->count; i++) {
        struct sprite *sprite = &s->sprites[i];
        carom_body_set_pace(g->world, sprite->body, vec_scale(sprite->heading, sprite->speed));
    }
    carom_pace pace = carom_world_pace(g->world, TICK);
    for (size_t i = 0; i < pace.hit_count; i++) {
        carom_hit hit = pace.hits[i].hit;
        turn_away(s, pace.hits[i].body, hit.normal);
        turn_away(s, hit.body, vec_scale(hit.normal, -1));
        s->first_contact = s->contacts++ ? s->first_contact : g->tick * TICK + hit.time;
    }
    s->overlaps += carom_world_pairs(g->world).count;
    for (int i = 0; i < s->count && g->tick % (TICKS_A_SECOND / redraw_rates[s->rate]) == 0; i++) {
        s->sprites[i].shown = carom_body_anchor(g->world, s->sprites[i].body, CAROM_TOP_LEFT);
    }
}

static void draw(const game *g, painter *p) {
    const absolute *s = g->state;
    paint_grid(p, 1);
    paint_outline(p, bounds_box(room), EDGE, 2);
    for (int i = 0; i < s->count; i++) {
        const struct sprite *sprite = &s->sprites[i];
        color ink = inks[i % (int)LENGTH(inks)];
        carom_shape truth = carom_body_shape(g->world, sprite->body);
        paint_shape(p, truth, faded(ink, 0.15));
        paint_shape(p, carom_shape_placed(truth, CAROM_TOP_LEFT, sprite->shown), ink);
        carom_vec label =
            vec_add(sprite->shown, (carom_vec){SIDE / 2.0, i % 2 ? SIDE + 1.5 : -1.5});
        paint_text(p, label, (text_style){13, i == s->chosen ? WHITE : DIM, 0.5, i == s->chosen},
                   i == s->chosen ? "‹ %g px/s ›" : "%g px/s", sprite->speed);
    }
}

static void report(const game *g, facts *list) {
    const absolute *s = g->state;
    fact(list, "sprites", "%d", s->count);
    fact(list, "redraws a second", "%d", redraw_rates[s->rate]);
    fact(list, "first contact", s->contacts ? "%.3f s" : "not yet", s->first_contact);
    fact(list, "contacts", "%d", s->contacts);
    fact(list, "overlaps so far", "%zu", s->overlaps);
}

static input pilot(game *g) {
    int beat = g->tick % 20 ? 0 : g->tick / 20;
    unsigned held = beat >= 12 && beat < 18   ? KEY_SPACE
                    : beat >= 18 && beat < 22 ? KEY_UP
                    : beat >= 22 && beat < 25 ? KEY_1
                                              : 0;
    return (input){.held = held};
}

const demo absolute_demo = {
    .name = "absolute",
    .summary = "One pixel at a time: the speed sets how often",
    .keys = {{"←  →", "choose a sprite"},
             {"↑  ↓", "double or halve its speed"},
             {"1  2", "redraw less or more often"},
             {"Space", "add a sprite"}},
    .state_size = sizeof(absolute),
    .show_ticks = 600,
    .picture_tick = 580,
    .start = start,
    .tick = tick,
    .draw = draw,
    .report = report,
    .pilot = pilot,
};
