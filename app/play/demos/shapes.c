// The same two sprites four times over, each time with another kind of hitbox. No world is needed.
#include "demo.h"

#define ZOOM 4.0
#define GLOW 6.0 // the pixels over which a sprite's edge fades out

enum {
    SIDE = 36,
    THRESHOLDS = 8,
    MOST_INSET = 14
};

enum {
    AABB,
    CIRCLE,
    CIRCLE_BOX,
    PIXEL_MASK,
    TESTS
};

static const char *const test_names[TESTS] = {"AABB", "circle", "circle-box", "pixel mask"};
static const carom_vec pane_size = {STAGE_WIDTH / 2 / ZOOM, STAGE_HEIGHT / 2 / ZOOM};

typedef struct shapes {
    struct sprite {
        uint8_t alpha[SIDE * SIDE];
        carom_shape masks[THRESHOLDS];
        carom_vec at; // its top-left, in a pane
    } sprites[2];
    int inset, threshold, dragged;
    carom_vec grip; // from the mouse to the dragged sprite
    carom_penetration verdicts[TESTS];
    int hit_ticks[TESTS];
} shapes;

static uint32_t alpha_threshold(int step) {
    return (uint32_t)(step ? 32 * step - 1 : 0);
}

// Takes the figure, and releases it.
static void make_sprite(struct sprite *sprite, carom_shape figure, carom_vec at) {
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            double distance = carom_distance(carom_point(x + 0.5, y + 0.5), figure).distance;
            double near = greater(0, 1 - distance / GLOW);
            sprite->alpha[y * SIDE + x] = (uint8_t)(255 * near * near);
        }
    }
    carom_shape_release(figure);
    for (int i = 0; i < THRESHOLDS; i++) {
        sprite->masks[i] =
            carom_mask_new(&(carom_mask_def){SIDE, SIDE, sprite->alpha, CAROM_PIXELS_ALPHA,
                                             .threshold = CAROM_SET(alpha_threshold(i))});
    }
    sprite->at = at;
}

static void start(game *g) {
    shapes *s = g->state;
    carom_vec middle = {SIDE / 2.0, SIDE / 2.0}, star[10], moon[24];
    for (int i = 0; i < 10; i++) {
        star[i] = vec_add(middle, vec_scale(carom_direction(36 * i - 90), i % 2 ? 5 : 14));
    }
    for (int i = 0; i < 12; i++) {
        moon[i] = vec_add(middle, vec_scale(carom_direction(240 + 20 * i), 13));
        moon[12 + i] = vec_add((carom_vec){13, 17}, vec_scale(carom_direction(75 - 14 * i), 11));
    }
    make_sprite(&s->sprites[0], carom_polygon_new(star, LENGTH(star), NULL), (carom_vec){10, 22});
    make_sprite(&s->sprites[1], carom_polygon_new(moon, LENGTH(moon), NULL), (carom_vec){56, 26});
    s->threshold = THRESHOLDS / 2;
    g->camera =
        carom_camera_fit((carom_bounds){{0, 0}, vec_scale(pane_size, 2)}, g->camera.screen_size);
}

static void stop(game *g) {
    shapes *s = g->state;
    for (int i = 0; i < 2 * THRESHOLDS; i++) {
        carom_shape_release(s->sprites[i % 2].masks[i / 2]);
    }
}

static carom_shape hitbox(const shapes *s, int test, int which) {
    carom_vec at = s->sprites[which].at;
    double inset = s->inset;
    if (test == PIXEL_MASK) {
        return carom_shape_placed(s->sprites[which].masks[s->threshold], CAROM_TOP_LEFT, at);
    }
    if (test == CIRCLE || (test == CIRCLE_BOX && which == 0)) {
        return carom_circle(at.x + SIDE / 2.0, at.y + SIDE / 2.0, SIDE / 2.0 - inset);
    }
    return carom_box_inset(carom_box(at.x, at.y, SIDE, SIDE),
                           (carom_inset){inset, inset, inset, inset});
}

static void drag(shapes *s, input in) {
    if (in.pressed & MOUSE_LEFT) {
        carom_vec at = {fmod(in.mouse.x, pane_size.x) - SIDE / 2.0,
                        fmod(in.mouse.y, pane_size.y) - SIDE / 2.0};
        s->dragged =
            vec_length(vec_sub(s->sprites[1].at, at)) < vec_length(vec_sub(s->sprites[0].at, at));
        s->grip = vec_sub(s->sprites[s->dragged].at, in.mouse);
    }
    if (in.held & MOUSE_LEFT) {
        carom_vec to = vec_add(in.mouse, s->grip);
        s->sprites[s->dragged].at =
            (carom_vec){clamped(to.x, 0, pane_size.x - SIDE), clamped(to.y, 0, pane_size.y - SIDE)};
    }
}

static void tick(game *g, input in) {
    shapes *s = g->state;
    s->inset = (int)clamped(s->inset + arrows(in.pressed).x, 0, MOST_INSET);
    s->threshold = (int)clamped(s->threshold - arrows(in.pressed).y, 0, THRESHOLDS - 1);
    drag(s, in);
    for (int test = 0; test < TESTS; test++) {
        s->verdicts[test] = carom_contact(hitbox(s, test, 0), hitbox(s, test, 1));
        s->hit_ticks[test] += s->verdicts[test].hit;
    }
}

static void draw_pane(const shapes *s, painter *p, int test) {
    carom_penetration verdict = s->verdicts[test];
    color ink = verdict.hit ? RED : GREEN;
    paint_solid(p, carom_rounded_box(1.5, 1.5, pane_size.x - 3, pane_size.y - 3, 2), NIGHT,
                verdict.hit ? mixed(RULE, RED, 0.4) : RULE);
    for (int which = 0; which < 2; which++) {
        uint32_t pixels[SIDE * SIDE];
        for (int i = 0; i < SIDE * SIDE; i++) {
            double opacity = s->sprites[which].alpha[i] / 255.0;
            pixels[i] = premultiplied(faded(which ? BLUE : AMBER, opacity));
        }
        paint_pixels(p, s->sprites[which].at, (carom_cell){SIDE, SIDE}, pixels);
    }
    for (int which = 0; which < 2; which++) {
        paint_rim(p, hitbox(s, test, which), ink);
        overlay_shape(p, hitbox(s, test, which));
    }
    if (verdict.hit) {
        carom_vec way = vec_scale(verdict.normal, verdict.depth);
        carom_vec from = carom_shape_anchor(hitbox(s, test, 0), CAROM_CENTER);
        paint_rim(p, carom_shape_moved(hitbox(s, test, 0), way), faded(WHITE, 0.3));
        paint_arrow(p, from, vec_add(from, way), WHITE);
        paint_text(p, (carom_vec){pane_size.x - 5, pane_size.y - 6},
                   (text_style){13, DIM, 1, false}, "minimum translation (%.1f, %.1f)", way.x + 0.0,
                   way.y + 0.0);
    }
    paint_text(p, (carom_vec){5, 7}, (text_style){16, WHITE, 0, true}, "%s", test_names[test]);
    paint_text(p, (carom_vec){pane_size.x - 5, 7}, (text_style){16, ink, 1, true}, "%s",
               verdict.hit ? "overlap" : "clear");
}

static void draw(const game *g, painter *p) {
    for (int test = 0; test < TESTS; test++) {
        painter pane = *p;
        pane.camera.center.x -= test % 2 ? pane_size.x : 0;
        pane.camera.center.y -= test >= 2 ? pane_size.y : 0;
        draw_pane(g->state, &pane, test);
    }
}

static void report(const game *g, facts *list) {
    const shapes *s = g->state;
    fact(list, "hitbox inset", "%d px", s->inset);
    fact(list, "alpha threshold", "%u", alpha_threshold(s->threshold));
    for (int test = 0; test < TESTS; test++) {
        fact(list, test_names[test], "%d ticks in contact", s->hit_ticks[test]);
    }
}

static input pilot(game *g) {
    unsigned keys = g->tick == 200 || g->tick == 220 ? KEY_RIGHT | KEY_DOWN : 0;
    carom_vec swing = {20 - 20 * carom_direction(1.5 * g->tick).x,
                       -16 * carom_direction(g->tick).y};
    return (input){.held = MOUSE_LEFT | keys, .mouse = vec_add((carom_vec){28, 40}, swing)};
}

const demo shapes_demo = {
    .name = "shapes",
    .summary = "Four verdicts on the same two sprites",
    .keys = {{"Mouse", "drag either sprite"},
             {"←  →", "hitbox inset"},
             {"↑  ↓", "alpha threshold"}},
    .state_size = sizeof(shapes),
    .show_ticks = 300,
    .picture_tick = 62,
    .start = start,
    .stop = stop,
    .tick = tick,
    .draw = draw,
    .report = report,
    .pilot = pilot,
};
