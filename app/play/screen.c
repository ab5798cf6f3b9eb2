#include "screen.h"

#include <string.h>

#define MARGIN 20.0
#define PANEL_LEFT (STAGE_WIDTH + MARGIN)
#define PANEL_RIGHT (SCREEN_WIDTH - MARGIN)
#define KEY_COLUMN 100.0
#define ROW 22.0
#define WORD_WIDTH 60.0
#define MOST_NOTICE_LINES 4

static const key_help common_keys[] = {
    {"P  N", "pause; one tick"},     {"M", "slow motion"}, {"O", "overlay, then index"},
    {"Backspace", "hold to rewind"}, {"Enter", "replay"},  {"R  F", "restart; play itself"},
    {"Tab  Esc", "next demo; quit"},
};

void draw_stage(cairo_t *cairo, const session *s, overlay_level overlay) {
    const game *g = &s->game;
    cairo_save(cairo);
    cairo_rectangle(cairo, 0, 0, STAGE_WIDTH, STAGE_HEIGHT);
    cairo_clip(cairo);
    painter p = {cairo, flat_camera(STAGE_WIDTH, STAGE_HEIGHT), overlay != OVERLAY_OFF};
    paint_shape(&p, carom_box(0, 0, STAGE_WIDTH, STAGE_HEIGHT), NIGHT);
    // On whole pixels, so that edges stay crisp as it scrolls.
    carom_vec center = vec_scale(g->camera.center, g->camera.zoom);
    p.camera = g->camera;
    p.camera.center = vec_scale((carom_vec){round(center.x), round(center.y)}, 1 / g->camera.zoom);
    s->demo->draw(g, &p);
    if (p.overlay) {
        carom_canvas canvas = overlay_canvas(&p);
        carom_draw_world(&canvas, g->world,
                         &(carom_draw_def){.contacts = true, .cells = overlay == OVERLAY_CELLS});
    }
    cairo_restore(cairo);
}

// Breaks text into lines of about `width`, and returns how many it wrote. A file's name may hold
// any bytes, so whatever cannot be shown becomes "?".
static int wrap(painter *p, text_style style, const char *at, double width, char (*lines)[256],
                int most) {
    int count = 0;
    for (; *at && count < most; count++) {
        char *line = lines[count];
        line[0] = '\0';
        for (size_t used = 0; *at && used + 5 < sizeof *lines; used = strlen(line)) {
            if (text_width(p, style, line) > width - (*at == ' ' ? WORD_WIDTH : 0)) {
                break;
            }
            int size = 1;
            while (size < 4 && (at[size] & 0xC0) == 0x80) {
                size++;
            }
            snprintf(line + used, 5, "%.*s", size, at);
            if ((unsigned char)*at < ' ' || !text_is_valid(p, line + used)) {
                snprintf(line + used, 5, "?");
            }
            at += size;
        }
        at += *at == ' ';
    }
    return count;
}

static void draw_title(painter *p, const session *s, const char *title) {
    text_style style = {19, WHITE, 0, true};
    char line[1][256] = {""};
    wrap(p, style, title, 400, line, 1);
    double width = paint_text(p, (carom_vec){MARGIN, STAGE_TOP / 2}, style, "%s", line[0]);
    paint_text(p, (carom_vec){MARGIN + width + 16, STAGE_TOP / 2 + 1}, (text_style){14, DIM, 0, 0},
               "%s", s->demo->summary);
    double x = PANEL_LEFT + 5;
    for (const demo *const *at = demos; *at; at++) {
        paint_shape(p, carom_circle(x, STAGE_TOP / 2, 4), *at == s->demo ? TEAL : faded(EDGE, 0.6));
        x += 16;
    }
    paint_text(p, (carom_vec){PANEL_RIGHT, STAGE_TOP / 2}, (text_style){16, TEAL, 1, true},
               "Carom");
}

static double draw_rule(painter *p, double y) {
    paint_shape(p, carom_box(PANEL_LEFT, y - 4, PANEL_RIGHT - PANEL_LEFT, 1), RULE);
    return y + 16;
}

static double draw_keys(painter *p, const key_help *keys, size_t count, double y, color ink) {
    for (size_t i = 0; i < count && keys[i].key; i++) {
        text_style style = {11, ink, 0, true};
        double x = PANEL_LEFT;
        for (const char *key = keys[i].key; key;) { // two spaces part one key from the next
            const char *gap = strstr(key, "  ");
            char cap[32];
            snprintf(cap, sizeof cap, "%.*s", gap ? (int)(gap - key) : (int)sizeof cap - 1, key);
            double width = text_width(p, style, cap) + 10;
            paint_shape(p, carom_rounded_box(x, y - 9, width, 18, 4), RULE);
            paint_text(p, (carom_vec){x + 5, y}, style, "%s", cap);
            x += width + 3;
            key = gap ? gap + 2 : NULL;
        }
        paint_text(p, (carom_vec){PANEL_LEFT + KEY_COLUMN, y}, (text_style){13, ink, 0, false},
                   "%s", keys[i].action);
        y += ROW;
    }
    return y;
}

static void draw_panel(painter *p, const session *s) {
    double y = STAGE_TOP + 26, seconds = session_collision_seconds(s);
    bool small = seconds < 0.999e-3;
    paint_text(p, (carom_vec){PANEL_LEFT, y + 3}, (text_style){13, DIM, 0, 0}, "collision a frame");
    paint_text(p, (carom_vec){PANEL_RIGHT, y}, (text_style){22, TEAL, 1, true},
               small ? "%.3g µs" : "%.3g ms", seconds * (small ? 1e6 : 1e3));
    y = draw_rule(p, y + 30);
    facts list = session_facts(s);
    for (size_t i = 0; i < list.count; i++) {
        paint_text(p, (carom_vec){PANEL_LEFT, y}, (text_style){13, DIM, 0, false}, "%s",
                   list.items[i].name);
        paint_text(p, (carom_vec){PANEL_RIGHT, y}, (text_style){13, WHITE, 1, true}, "%s",
                   list.items[i].value);
        y += ROW;
    }
    draw_keys(p, s->demo->keys, MOST_KEYS, draw_rule(p, y), WHITE);
    size_t count = LENGTH(common_keys);
    draw_keys(p, common_keys, count, draw_rule(p, SCREEN_HEIGHT - 18 - ROW * (double)count), DIM);
}

static void draw_timeline(painter *p, const session *s, const char *mode) {
    double y = (STAGE_TOP + STAGE_HEIGHT + SCREEN_HEIGHT) / 2, left = 430, right = STAGE_WIDTH - 90;
    double scale = (right - left) / REMEMBERED_TICKS;
    double now = right - (s->newest - s->game.tick) * scale;
    double oldest = right - (s->newest - s->oldest) * scale;
    paint_text(p, (carom_vec){MARGIN, y}, (text_style){13, AMBER, 0, false}, "%s", mode);
    paint_line(p, (carom_vec){left, y}, (carom_vec){right, y}, RULE, 4);
    paint_line(p, (carom_vec){oldest, y}, (carom_vec){right, y}, EDGE, 4);
    paint_line(p, (carom_vec){oldest, y}, (carom_vec){now, y}, faded(TEAL, 0.6), 4);
    paint_shape(p, carom_circle(now, y, 6), TEAL);
    paint_text(p, (carom_vec){STAGE_WIDTH, y}, (text_style){12, DIM, 1, 0}, "tick %d",
               s->game.tick);
}

static void draw_notice(painter *p, const char *text, color ink) {
    text_style style = {14, ink, 0.5, false};
    char lines[MOST_NOTICE_LINES][256];
    int count = wrap(p, style, text, STAGE_WIDTH - 6 * MARGIN, lines, MOST_NOTICE_LINES);
    carom_shape card = carom_rounded_box(2 * MARGIN, STAGE_TOP + MARGIN, STAGE_WIDTH - 4 * MARGIN,
                                         ROW * count + 16, 8);
    paint_solid(p, card, PANEL, faded(ink, 0.6));
    for (int i = 0; i < count; i++) {
        paint_text(p, (carom_vec){STAGE_WIDTH / 2, STAGE_TOP + MARGIN + 19 + ROW * i}, style, "%s",
                   lines[i]);
    }
}

void draw_screen(cairo_t *cairo, const session *s, const screen_def *def) {
    cairo_font_options_t *smoothing = cairo_font_options_create();
    cairo_font_options_set_antialias(smoothing, CAIRO_ANTIALIAS_GRAY); // no coloured fringes
    cairo_set_font_options(cairo, smoothing);
    cairo_font_options_destroy(smoothing);
    painter p = {cairo, flat_camera(SCREEN_WIDTH, SCREEN_HEIGHT), false};
    paint_shape(&p, carom_box(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT), PANEL);
    cairo_translate(cairo, 0, STAGE_TOP);
    draw_stage(cairo, s, def->overlay);
    cairo_translate(cairo, 0, -STAGE_TOP);
    draw_title(&p, s, def->title);
    draw_panel(&p, s);
    draw_timeline(&p, s, def->mode);
    if (def->notice) {
        draw_notice(&p, def->notice, def->notice_is_error ? RED : TEAL);
    }
}

#ifdef PLAY_SANITIZED
// Fontconfig keeps its tables by offset, so the leak checker cannot see that they are still held.
CAROM_EXPORT const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig\n";
}
#endif
