// Turns shapes and lines into marks that any renderer can draw: flattened, and cut to the frame.
#include "world/sketch.h"

#include "shape/hull.h"

// All in pixels. An arrow and a dot fit the margin, so none is cut where it can be seen.
#define CURVE_ERROR 0.25
#define DOT_RADIUS 2.5
#define ARROW_LENGTH 14.0
#define ARROW_HEAD 4.0

bool crm_sketch_begin(crm_sketch *sketch, const carom_canvas *canvas) {
    if (!crm_check_pointer("canvas", canvas)) {
        return false;
    }
    if (!canvas->polygon || !canvas->line) {
        return crm_check_pointer(canvas->line ? "canvas.polygon" : "canvas.line", NULL);
    }
    *sketch = (crm_sketch){.canvas = *canvas};
    carom_camera *camera = &sketch->canvas.camera;
    if (!crm_settle_camera(camera) || !crm_check_allocator(&canvas->allocator)) {
        return false;
    }
    sketch->frame =
        crm_bounds_grown((carom_bounds){{0, 0}, camera->screen_size}, CAROM_DRAW_MARGIN);
    sketch->view = crm_camera_view(camera, CAROM_DRAW_MARGIN);
    return true;
}

bool crm_sketch_finish(crm_sketch *sketch) {
    const carom_canvas *canvas = &sketch->canvas;
    const carom_vec *points = sketch->points.items;
    for (size_t i = 0; !sketch->failed && i < sketch->marks.count; i++) {
        const crm_mark *mark = &sketch->marks.items[i];
        if (mark->kind == CRM_MARK_POLYGON) {
            canvas->polygon(canvas->user, points, mark->point_count, &mark->style);
        } else if (mark->kind == CRM_MARK_LINE) {
            canvas->line(canvas->user, points, mark->point_count, &mark->style);
        } else {
            canvas->circle(canvas->user, points[0], points[1].x, &mark->style);
        }
        points += mark->point_count;
    }
    CRM_LIST_FREE(&canvas->allocator, sketch->marks);
    CRM_LIST_FREE(&canvas->allocator, sketch->points);
    return !sketch->failed;
}

void crm_sketch_style(crm_sketch *sketch, carom_role role, carom_body body) {
    sketch->style = (carom_style){body, role, carom_role_color(role)};
}

static void add_mark_point(crm_sketch *sketch, carom_vec point) {
    sketch->failed = sketch->failed || !CRM_PUSH(&sketch->canvas.allocator, sketch->points, point);
}

// Makes a mark of the points added since the last, or drops them if they are too few.
static void end_mark(crm_sketch *sketch, crm_mark_kind kind) {
    crm_mark mark = {sketch->style, sketch->points.count - sketch->first, kind};
    if (mark.point_count >= (kind == CRM_MARK_POLYGON ? 3U : 2U)) {
        sketch->failed =
            sketch->failed || !CRM_PUSH(&sketch->canvas.allocator, sketch->marks, mark);
        sketch->first = sketch->points.count;
    }
    sketch->points.count = sketch->first;
}

// Sides 0 to 3 are the frame's left, top, right and bottom.
static double frame_edge(const carom_bounds *frame, int side) {
    carom_vec corner = side < 2 ? frame->min : frame->max;
    return side % 2 ? corner.y : corner.x;
}

static double past_frame(const carom_bounds *frame, int side, carom_vec point) {
    double offset = (side % 2 ? point.y : point.x) - frame_edge(frame, side);
    return side < 2 ? -offset : offset;
}

// Where the line from a point within a side to one past it crosses that side.
static carom_vec frame_crossing(const carom_bounds *frame, int side, carom_vec in, carom_vec out) {
    double before = past_frame(frame, side, in);
    double fraction = before / (before - past_frame(frame, side, out));
    carom_vec point = crm_add_scaled(in, crm_sub(out, in), fraction);
    double edge = frame_edge(frame, side);
    return side % 2 ? crm_vec(point.x, edge) : crm_vec(edge, point.y);
}

static bool cut_segment(const carom_bounds *frame, carom_vec *a, carom_vec *b) {
    for (int side = 0; side < 4; side++) {
        bool a_out = past_frame(frame, side, *a) > 0;
        bool b_out = past_frame(frame, side, *b) > 0;
        if (a_out && b_out) {
            return false;
        }
        if (a_out) {
            *a = frame_crossing(frame, side, *b, *a);
        } else if (b_out) {
            *b = frame_crossing(frame, side, *a, *b);
        }
    }
    return true;
}

// Continues the line being made, or starts another if this segment does not join it.
static void add_line_segment(crm_sketch *sketch, carom_vec a, carom_vec b) {
    if (!cut_segment(&sketch->frame, &a, &b)) {
        return;
    }
    size_t count = sketch->points.count;
    if (count == sketch->first || !crm_is_zero(crm_sub(sketch->points.items[count - 1], a))) {
        end_mark(sketch, CRM_MARK_LINE);
        add_mark_point(sketch, a);
    }
    add_mark_point(sketch, b);
}

void crm_sketch_line(crm_sketch *sketch, const carom_vec *points, size_t count) {
    const carom_camera *camera = &sketch->canvas.camera;
    for (size_t i = 1; i < count; i++) {
        add_line_segment(sketch, crm_to_screen(camera, points[i - 1]),
                         crm_to_screen(camera, points[i]));
    }
    end_mark(sketch, CRM_MARK_LINE);
}

// Cuts the polygon being made by one side of the frame.
static void cut_polygon(crm_sketch *sketch, int side) {
    size_t end = sketch->points.count;
    for (size_t i = sketch->first; i < end; i++) {
        carom_vec a = sketch->points.items[i];
        carom_vec b = sketch->points.items[i + 1 < end ? i + 1 : sketch->first];
        double a_past = past_frame(&sketch->frame, side, a);
        double b_past = past_frame(&sketch->frame, side, b);
        if (a_past <= 0) {
            add_mark_point(sketch, a);
        }
        if (a_past < 0 && b_past > 0) {
            add_mark_point(sketch, frame_crossing(&sketch->frame, side, a, b));
        } else if (a_past > 0 && b_past < 0) {
            add_mark_point(sketch, frame_crossing(&sketch->frame, side, b, a));
        }
    }
    size_t kept = sketch->points.count - end;
    for (size_t i = 0; i < kept; i++) {
        sketch->points.items[sketch->first + i] = sketch->points.items[end + i];
    }
    sketch->points.count = sketch->first + kept;
}

// Adds the points between two unit directions, clockwise and at most half a turn apart. Halves the
// arc only where it is in the frame, so a huge curve costs no more than its visible part.
// Each level quarters the bulge, so there are at most 26.
static void add_arc(crm_sketch *sketch, carom_vec center, double radius, carom_vec from,
                    carom_vec to) {
    carom_vec sum = crm_add(from, to);
    carom_vec middle = crm_unit(crm_dot(from, to) > 0 ? sum : crm_perp(crm_sub(from, to)));
    double bulge = radius * (1 - crm_length(sum) / 2);
    carom_bounds chord = crm_bounds_union(crm_bounds_at(crm_add_scaled(center, from, radius)),
                                          crm_bounds_at(crm_add_scaled(center, to, radius)));
    // However small the shape, right angles are split, so that a dot looks round.
    bool straight = bulge <= CURVE_ERROR && crm_dot(from, to) > 0.5;
    if (straight || !crm_bounds_touch(crm_bounds_grown(chord, bulge), sketch->frame)) {
        return;
    }
    add_arc(sketch, center, radius, from, middle);
    add_mark_point(sketch, crm_add_scaled(center, middle, radius));
    add_arc(sketch, center, radius, middle, to);
}

static void add_round_corner(crm_sketch *sketch, carom_vec center, double radius, carom_vec from,
                             carom_vec to) {
    add_mark_point(sketch, crm_add_scaled(center, from, radius));
    add_arc(sketch, center, radius, from, to);
    add_mark_point(sketch, crm_add_scaled(center, to, radius));
}

static void add_disc(crm_sketch *sketch, carom_vec center, double radius) {
    carom_vec right = {1, 0};
    carom_vec left = {-1, 0};
    add_round_corner(sketch, center, radius, right, left);
    add_arc(sketch, center, radius, left, right);
}

// Of the edge from a to b of a clockwise outline.
static carom_vec outline_normal(carom_vec a, carom_vec b) {
    return crm_unit(crm_perp(crm_sub(a, b)));
}

// Returns the points' count once repeats are dropped, as rounding makes them when zoomed far out.
static size_t distinct_corners(carom_vec *corners, size_t count) {
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (!crm_is_zero(outline_normal(corners[i], corners[kept - 1])) &&
            !crm_is_zero(outline_normal(corners[i], corners[0]))) {
            corners[kept++] = corners[i];
        }
    }
    return kept;
}

// Records a convex core grown by a radius, all in pixels.
static void add_outline(crm_sketch *sketch, const carom_vec *corners, size_t count, double radius) {
    carom_bounds bounds = crm_bounds_empty();
    for (size_t i = 0; i < count; i++) {
        bounds = crm_bounds_union(bounds, crm_bounds_grown(crm_bounds_at(corners[i]), radius));
    }
    bool whole = crm_bounds_hold(sketch->frame, bounds);
    crm_mark_kind kind = CRM_MARK_POLYGON;
    if (count == 1 && whole && sketch->canvas.circle) {
        kind = CRM_MARK_CIRCLE;
        add_mark_point(sketch, corners[0]);
        add_mark_point(sketch, crm_vec(radius, radius));
    } else if (count == 1) {
        add_disc(sketch, corners[0], radius);
    } else if (count == 2 && radius == 0) {
        kind = CRM_MARK_LINE;
        add_line_segment(sketch, corners[0], corners[1]);
    } else {
        for (size_t i = 0; i < count; i++) {
            if (radius == 0) {
                add_mark_point(sketch, corners[i]);
                continue;
            }
            add_round_corner(sketch, corners[i], radius,
                             outline_normal(corners[(i + count - 1) % count], corners[i]),
                             outline_normal(corners[i], corners[(i + 1) % count]));
        }
    }
    for (int side = 0; kind == CRM_MARK_POLYGON && !whole && side < 4; side++) {
        cut_polygon(sketch, side);
    }
    end_mark(sketch, kind);
}

static void add_arrow(crm_sketch *sketch, carom_vec tail, carom_vec direction) {
    carom_vec tip = crm_add_scaled(tail, direction, ARROW_LENGTH);
    carom_vec neck = crm_add_scaled(tip, direction, -ARROW_HEAD);
    carom_vec aside = crm_scale(crm_perp(direction), ARROW_HEAD * 0.75);
    add_line_segment(sketch, tail, tip);
    add_line_segment(sketch, tip, crm_add(neck, aside));
    add_line_segment(sketch, tip, crm_sub(neck, aside));
    end_mark(sketch, CRM_MARK_LINE);
}

// The middle of the last mark, which is on the visible part of its shape.
static carom_vec last_mark_middle(const crm_sketch *sketch) {
    const crm_mark *mark = &sketch->marks.items[sketch->marks.count - 1];
    const carom_vec *points = sketch->points.items + sketch->first - mark->point_count;
    size_t count = mark->kind == CRM_MARK_CIRCLE ? 1 : mark->point_count;
    carom_vec sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        sum = crm_add(sum, points[i]);
    }
    return crm_vec(sum.x / (double)count, sum.y / (double)count);
}

void crm_sketch_convex(crm_sketch *sketch, const carom_shape *shape, carom_vec one_way) {
    crm_hull hull;
    crm_hull_of(shape, shape->origin, &hull);
    carom_vec *corners = hull.points;
    for (int i = 0; i < hull.count; i++) {
        corners[i] = crm_to_screen(&sketch->canvas.camera, corners[i]);
    }
    size_t count = distinct_corners(corners, (size_t)hull.count);
    double radius = shape->radius * sketch->canvas.camera.zoom;
    size_t marks_before = sketch->marks.count;
    add_outline(sketch, corners, count, count == 1 && radius == 0 ? DOT_RADIUS : radius);
    if (!crm_is_zero(one_way) && sketch->marks.count > marks_before) {
        add_arrow(sketch, last_mark_middle(sketch), one_way);
    }
}

void crm_sketch_dot(crm_sketch *sketch, carom_vec point) {
    carom_vec center = crm_to_screen(&sketch->canvas.camera, point);
    add_outline(sketch, &center, 1, DOT_RADIUS);
}

void crm_sketch_arrow(crm_sketch *sketch, carom_vec point, carom_vec direction) {
    add_arrow(sketch, crm_to_screen(&sketch->canvas.camera, point), direction);
}
