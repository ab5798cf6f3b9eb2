// Shapes of every kind reach cairo through carom/draw.h, as they would reach a game's renderer.
#include "paint.h"

#include "vec.h"

#include <cairo.h>

#include <stdarg.h>

#define FULL_TURN 6.283185307179586
#define RIM_WIDTH 1.5
#define ARROW_HEAD 8.0

static double channel(color c, int shift) {
    return (double)(c >> shift & 0xFF) / 255;
}

color faded(color c, double opacity) {
    return (c & 0xFFFFFF) | (color)((c >> 24) * clamped(opacity, 0, 1)) << 24;
}

color mixed(color a, color b, double share_of_b) {
    color result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double from = channel(a, shift), to = channel(b, shift);
        result |= (color)((from + (to - from) * clamped(share_of_b, 0, 1)) * 255 + 0.5) << shift;
    }
    return result;
}

uint32_t premultiplied(color c) {
    return mixed(0, c | 0xFF000000U, channel(c, 24));
}

static void use(painter *p, color c) {
    cairo_set_source_rgba(p->cairo, channel(c, 16), channel(c, 8), channel(c, 0), channel(c, 24));
}

static void stroke(painter *p, color line, double width) {
    use(p, line);
    cairo_set_line_width(p->cairo, width);
    cairo_set_line_join(p->cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(p->cairo);
}

static void fill_and_end(painter *p, color fill) {
    use(p, fill);
    cairo_fill(p->cairo);
}

carom_camera flat_camera(double width, double height) {
    return (carom_camera){{width / 2, height / 2}, {width, height}, 1};
}

static void add_line(painter *p, const carom_vec *points, size_t count) {
    cairo_new_sub_path(p->cairo);
    for (size_t i = 0; i < count; i++) {
        cairo_line_to(p->cairo, points[i].x, points[i].y);
    }
}

// Gathers the parts of a shape into one path, so that no seam shows between them.
typedef struct tracer {
    painter *painter;
    bool one_ways; // only those, or only the rest
} tracer;

static void trace_polygon(void *user, const carom_vec *points, size_t count,
                          const carom_style *style) {
    tracer *t = user;
    if ((style->role == CAROM_ROLE_ONE_WAY) == t->one_ways) {
        add_line(t->painter, points, count);
        cairo_close_path(t->painter->cairo);
    }
}

static void trace_line(void *user, const carom_vec *points, size_t count,
                       const carom_style *style) {
    tracer *t = user;
    if (style->role != CAROM_ROLE_ONE_WAY && !t->one_ways) { // a one-way's lines are its arrows
        add_line(t->painter, points, count);
    }
}

static void trace_circle(void *user, carom_vec center, double radius, const carom_style *style) {
    tracer *t = user;
    if ((style->role == CAROM_ROLE_ONE_WAY) == t->one_ways) {
        cairo_new_sub_path(t->painter->cairo);
        cairo_arc(t->painter->cairo, center.x, center.y, radius, 0, FULL_TURN);
    }
}

static void trace(painter *p, carom_shape shape, bool one_ways) {
    carom_canvas canvas = {.camera = p->camera,
                           .polygon = trace_polygon,
                           .line = trace_line,
                           .circle = trace_circle,
                           .user = &(tracer){p, one_ways}};
    carom_draw_shape(&canvas, shape, CAROM_ROLE_SOLID);
}

void paint_shape(painter *p, carom_shape shape, color fill) {
    trace(p, shape, false);
    fill_and_end(p, fill);
}

void paint_solid(painter *p, carom_shape shape, color fill, color rim) {
    if (shape.kind == CAROM_TILES || shape.kind == CAROM_COMPOUND) {
        trace(p, shape, true);
        fill_and_end(p, LEDGE);
    }
    trace(p, shape, false);
    stroke(p, rim, 2 * RIM_WIDTH); // the fill then hides its inner half, and every inner edge
    fill_and_end(p, fill);
}

void paint_outline(painter *p, carom_shape shape, color line, double width) {
    trace(p, shape, false);
    stroke(p, line, width);
    cairo_new_path(p->cairo);
}

void paint_rim(painter *p, carom_shape shape, color line) {
    cairo_save(p->cairo);
    trace(p, shape, false);
    double left, top, right, bottom;
    cairo_path_extents(p->cairo, &left, &top, &right, &bottom);
    cairo_new_path(p->cairo);
    cairo_rectangle(p->cairo, floor(left) - 4, floor(top) - 4, ceil(right - left) + 8,
                    ceil(bottom - top) + 8);
    cairo_clip(p->cairo); // keeps the group small
    cairo_push_group(p->cairo);
    trace(p, shape, false);
    stroke(p, line, 2 * RIM_WIDTH);
    cairo_set_operator(p->cairo, CAIRO_OPERATOR_CLEAR);
    cairo_fill(p->cairo);
    cairo_pop_group_to_source(p->cairo);
    cairo_paint(p->cairo);
    cairo_restore(p->cairo);
}

void paint_frame(painter *p, carom_bounds bounds, color line) {
    carom_vec min = carom_camera_to_screen(p->camera, bounds.min);
    carom_vec max = carom_camera_to_screen(p->camera, bounds.max);
    cairo_rectangle(p->cairo, floor(min.x) + 0.5, floor(min.y) + 0.5, floor(max.x) - floor(min.x),
                    floor(max.y) - floor(min.y));
    cairo_set_line_join(p->cairo, CAIRO_LINE_JOIN_MITER);
    cairo_set_line_width(p->cairo, 1);
    use(p, line);
    cairo_stroke(p->cairo);
}

static void add_world_line(painter *p, const carom_vec *points, size_t count) {
    cairo_new_sub_path(p->cairo);
    for (size_t i = 0; i < count; i++) {
        carom_vec at = carom_camera_to_screen(p->camera, points[i]);
        cairo_line_to(p->cairo, at.x, at.y);
    }
}

void paint_line(painter *p, carom_vec from, carom_vec to, color line, double width) {
    add_world_line(p, (carom_vec[]){from, to}, 2);
    stroke(p, line, width);
    cairo_new_path(p->cairo);
}

void paint_arrow(painter *p, carom_vec from, carom_vec to, color line) {
    carom_vec back = vec_scale(vec_unit(vec_sub(from, to)), ARROW_HEAD / p->camera.zoom);
    carom_vec neck = vec_add(to, back), side = vec_scale(vec_across(back), 0.55);
    paint_line(p, from, neck, line, 2);
    add_world_line(p, (carom_vec[]){to, vec_add(neck, side), vec_sub(neck, side)}, 3);
    fill_and_end(p, line);
}

void paint_grid(painter *p, double spacing) {
    carom_vec corner = carom_camera_view(p->camera).min, size = p->camera.screen_size;
    carom_vec first =
        carom_camera_to_screen(p->camera, (carom_vec){ceil(corner.x / spacing) * spacing,
                                                      ceil(corner.y / spacing) * spacing});
    double step = spacing * p->camera.zoom;
    for (int i = 0; i * step < greater(size.x, size.y); i++) {
        cairo_rectangle(p->cairo, round(first.x + i * step), 0, 1, size.y);
        cairo_rectangle(p->cairo, 0, round(first.y + i * step), size.x, 1);
    }
    fill_and_end(p, faded(RULE, 0.4));
}

void paint_glow(painter *p, const carom_vec *outline, size_t count, carom_vec source, double reach,
                color light) {
    carom_vec at = carom_camera_to_screen(p->camera, source);
    cairo_pattern_t *glow =
        cairo_pattern_create_radial(at.x, at.y, 0, at.x, at.y, reach * p->camera.zoom);
    for (int end = 0; end < 2; end++) {
        cairo_pattern_add_color_stop_rgba(glow, end, channel(light, 16), channel(light, 8),
                                          channel(light, 0), end ? 0 : channel(light, 24));
    }
    add_world_line(p, outline, count);
    cairo_set_source(p->cairo, glow);
    cairo_fill(p->cairo);
    cairo_pattern_destroy(glow);
}

// Cairo takes microseconds for each circle, so these are written into a layer of coverage.
void paint_dots(painter *p, const carom_vec *centers, size_t count, double radius, color fill) {
    double scale = 1, unused = 0;
    cairo_user_to_device_distance(p->cairo, &scale, &unused);
    int width = (int)(p->camera.screen_size.x * scale);
    int height = (int)(p->camera.screen_size.y * scale);
    cairo_surface_t *layer = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    unsigned char *cover = cairo_image_surface_get_data(layer);
    ptrdiff_t stride = cairo_image_surface_get_stride(layer);
    double reach = radius * scale + 0.5;
    for (size_t i = 0; i < count && cover; i++) {
        carom_vec at = vec_scale(carom_camera_to_screen(p->camera, centers[i]), scale);
        int left = (int)clamped(at.x - reach, 0, width),
            top = (int)clamped(at.y - reach, 0, height);
        for (int y = top; y < height && y < at.y + reach; y++) {
            for (int x = left; x < width && x < at.x + reach; x++) {
                double inside = reach - vec_length((carom_vec){x + 0.5 - at.x, y + 0.5 - at.y});
                unsigned char *pixel = &cover[y * stride + x];
                *pixel = (unsigned char)(*pixel + (255 - *pixel) * clamped(inside, 0, 1));
            }
        }
    }
    cairo_surface_mark_dirty(layer);
    cairo_surface_set_device_scale(layer, scale, scale);
    use(p, fill);
    cairo_mask_surface(p->cairo, layer, 0, 0);
    cairo_surface_destroy(layer);
}

void paint_pixels(painter *p, carom_vec top_left, carom_cell size, uint32_t *pixels) {
    cairo_surface_t *picture = cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_ARGB32, size.x, size.y, 4 * size.x);
    carom_vec at = carom_camera_to_screen(p->camera, top_left);
    cairo_save(p->cairo);
    cairo_translate(p->cairo, at.x, at.y);
    cairo_scale(p->cairo, p->camera.zoom, p->camera.zoom);
    cairo_set_source_surface(p->cairo, picture, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(p->cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(p->cairo);
    cairo_restore(p->cairo);
    cairo_surface_destroy(picture);
}

double text_width(painter *p, text_style style, const char *text) {
    cairo_select_font_face(p->cairo, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                           style.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(p->cairo, style.size);
    cairo_text_extents_t extents;
    cairo_text_extents(p->cairo, text, &extents);
    return extents.x_advance;
}

bool text_is_valid(painter *p, const char *text) {
    cairo_glyph_t *glyphs = NULL;
    int count = 0;
    cairo_status_t status = cairo_scaled_font_text_to_glyphs(
        cairo_get_scaled_font(p->cairo), 0, 0, text, -1, &glyphs, &count, NULL, NULL, NULL);
    cairo_glyph_free(glyphs);
    return status == CAIRO_STATUS_SUCCESS;
}

double paint_text(painter *p, carom_vec at, text_style style, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    double width = text_width(p, style, text);
    at = carom_camera_to_screen(p->camera, at);
    cairo_move_to(p->cairo, round(at.x - width * style.align), round(at.y + 0.36 * style.size));
    use(p, style.ink);
    cairo_show_text(p->cairo, text);
    cairo_new_path(p->cairo);
    return width;
}

static color color_of(const carom_style *style) {
    carom_color c = style->color;
    return (color)c.a << 24 | (color)c.r << 16 | (color)c.g << 8 | c.b;
}

static void overlay_line(void *user, const carom_vec *points, size_t count,
                         const carom_style *style) {
    painter *p = user;
    add_line(p, points, count);
    stroke(p, color_of(style), style->role == CAROM_ROLE_CELL ? 1 : 1.5);
    cairo_new_path(p->cairo);
}

static void end_overlay_shape(painter *p, const carom_style *style) {
    stroke(p, color_of(style), 1);
    fill_and_end(p, faded(color_of(style), style->role == CAROM_ROLE_CONTACT ? 1 : 0.15));
}

static void overlay_polygon(void *user, const carom_vec *points, size_t count,
                            const carom_style *style) {
    painter *p = user;
    add_line(p, points, count);
    cairo_close_path(p->cairo);
    end_overlay_shape(p, style);
}

static void overlay_circle(void *user, carom_vec center, double radius, const carom_style *style) {
    painter *p = user;
    if (radius < 1.5) { // as good as a circle at this size, and quick enough for 20,000
        cairo_rectangle(p->cairo, round(center.x) - 1, round(center.y) - 1, 2, 2);
        fill_and_end(p, color_of(style));
        return;
    }
    cairo_arc(p->cairo, center.x, center.y, radius, 0, FULL_TURN);
    end_overlay_shape(p, style);
}

carom_canvas overlay_canvas(painter *p) {
    return (carom_canvas){.camera = p->camera,
                          .polygon = overlay_polygon,
                          .line = overlay_line,
                          .circle = overlay_circle,
                          .user = p};
}

void overlay_shape(painter *p, carom_shape shape) {
    if (p->overlay) {
        carom_canvas canvas = overlay_canvas(p);
        carom_draw_shape(&canvas, shape, CAROM_ROLE_SOLID);
    }
}
