// From what was drawn in the editor, flipped, scaled, turned or sheared, to a shape.
#include "build.h"

#include <carom/polygon.h>

#include <math.h>

// Axes this near to square or to equal length, as a fraction, are taken to be so.
#define AXIS_TOLERANCE 1e-12
// Sides for each end of a stretched capsule: within 1/200 of the radius, like the core's ellipses.
#define CAP_SIDES 16

static double dot(carom_vec a, carom_vec b) {
    return a.x * b.x + a.y * b.y;
}

static double cross(carom_vec a, carom_vec b) {
    return a.x * b.y - a.y * b.x;
}

static double length(carom_vec v) {
    return sqrt(dot(v, v));
}

static carom_vec scaled(carom_vec v, double factor) {
    return (carom_vec){v.x * factor, v.y * factor};
}

static bool is_upright(level_affine map) {
    return (map.x_axis.y == 0 && map.y_axis.x == 0) || (map.x_axis.x == 0 && map.y_axis.y == 0);
}

static bool keeps_right_angles(level_affine map) {
    return fabs(dot(map.x_axis, map.y_axis)) <=
           AXIS_TOLERANCE * fabs(cross(map.x_axis, map.y_axis));
}

static bool keeps_circles(level_affine map) {
    double x = length(map.x_axis);
    return keeps_right_angles(map) && fabs(x - length(map.y_axis)) <= AXIS_TOLERANCE * x;
}

carom_shape crl_own(level_builder *builder, carom_shape shape) {
    if (shape.kind < CAROM_POLYGON) {
        return shape;
    }
    owned_shape *owned = crl_keep(builder->loader, 1, sizeof *owned);
    if (!owned) {
        carom_shape_release(shape);
        return (carom_shape){0};
    }
    *owned = (owned_shape){shape, builder->level->owned};
    builder->level->owned = owned;
    return shape;
}

static bool are_in_line(const carom_vec *points, size_t count) {
    carom_vec along = {0, 0};
    for (size_t i = 1; i < count; i++) {
        carom_vec offset = {points[i].x - points[0].x, points[i].y - points[0].y};
        if (fabs(cross(along, offset)) > CAROM_SLOP * length(along)) {
            return false;
        }
        along = dot(offset, offset) > dot(along, along) ? offset : along;
    }
    return true;
}

// A polygon with no area is still a line that the designer can see, and it blocks as one.
static carom_shape outline(level_builder *builder, const carom_vec *local, size_t count,
                           bool closed, level_affine map) {
    level_loader *loader = builder->loader;
    if (count < 3) {
        return carom_segment(crl_apply(map, local[0]), crl_apply(map, local[count - 1]));
    }
    crl_spend(loader, BUDGET_SHAPES, count, NULL);
    carom_vec *points = crl_scratch(loader, count, sizeof *points);
    if (!points) {
        return (carom_shape){0};
    }
    for (size_t i = 0; i < count; i++) {
        points[i] = crl_apply(map, local[i]);
    }
    carom_polygon_def def = {.allocator = loader->def->allocator};
    return closed && !are_in_line(points, count) ? carom_polygon_new(points, count, &def)
                                                 : carom_chain_new(points, count, &def);
}

// Here and for an ellipse, the map takes the unit square to the figure's box.
static carom_shape rectangle(level_builder *builder, level_affine map) {
    static const carom_vec square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    carom_vec x = map.x_axis;
    carom_vec y = map.y_axis;
    if (is_upright(map)) {
        carom_vec diagonal = {x.x + y.x, x.y + y.y};
        return carom_box(map.origin.x + fmin(diagonal.x, 0), map.origin.y + fmin(diagonal.y, 0),
                         fabs(diagonal.x), fabs(diagonal.y));
    }
    if (!keeps_right_angles(map)) {
        return outline(builder, square, 4, true, map);
    }
    carom_vec corner = crl_apply(map, (carom_vec){0, cross(x, y) < 0});
    carom_shape box = carom_box(corner.x, corner.y, length(x), length(y));
    box.turn = scaled(x, 1 / length(x));
    return box;
}

// A capsule of that size from (0, 0), or a circle if its sides are equal. A map that stretches or
// shears it makes it a polygon with its corners on the curve.
static carom_shape capsule(level_builder *builder, carom_vec size, level_affine map) {
    carom_vec whole = {fabs(size.x), fabs(size.y)};
    double radius = fmin(whole.x, whole.y) / 2;
    carom_vec ends[] = {{radius, radius}, {whole.x - radius, whole.y - radius}};
    map.x_axis = scaled(map.x_axis, size.x < 0 ? -1 : 1);
    map.y_axis = scaled(map.y_axis, size.y < 0 ? -1 : 1);
    if (keeps_circles(map)) {
        carom_vec start = crl_apply(map, ends[0]);
        radius *= length(map.x_axis);
        return whole.x == whole.y ? carom_circle(start.x, start.y, radius)
                                  : carom_capsule(start, crl_apply(map, ends[1]), radius);
    }
    carom_vec points[2 * (CAP_SIDES + 1)];
    size_t count = 0;
    for (int end = 0; end < 2; end++) {
        for (int i = 0; i <= CAP_SIDES; i++) {
            double start = whole.x >= whole.y ? 90 : 180;
            carom_vec out = carom_direction(start + 180.0 * (end + (double)i / CAP_SIDES));
            points[count++] =
                (carom_vec){ends[end].x + out.x * radius, ends[end].y + out.y * radius};
        }
    }
    return outline(builder, points, count, true, map);
}

static carom_shape ellipse(level_builder *builder, level_affine map) {
    if (!is_upright(map) || keeps_circles(map)) {
        return capsule(builder, (carom_vec){1, 1}, map);
    }
    carom_vec radii = {fabs(map.x_axis.x + map.y_axis.x) / 2,
                       fabs(map.x_axis.y + map.y_axis.y) / 2};
    carom_ellipse_def def = {.allocator = builder->loader->def->allocator};
    return crl_spend(builder->loader, BUDGET_SHAPES, CAROM_MAX_VERTICES, NULL)
               ? carom_ellipse_new(crl_apply(map, (carom_vec){0.5, 0.5}), radii, &def)
               : (carom_shape){0};
}

static carom_shape make_shape(level_builder *builder, const model_figure *figure,
                              level_affine map) {
    bool closed = figure->kind == CAROM_OBJECT_POLYGON;
    if ((closed || figure->kind == CAROM_OBJECT_POLYLINE) && figure->point_count > 1) {
        return outline(builder, figure->points, figure->point_count, closed, map);
    }
    carom_vec size = figure->size;
    if (!crl_is_geometry(figure) && figure->kind != CAROM_OBJECT_TEXT) {
        size = (carom_vec){0, 0};
    }
    if (size.x == 0 && size.y == 0) {
        return carom_point(map.origin.x, map.origin.y);
    }
    if (size.x == 0 || size.y == 0) {
        return carom_segment(map.origin, crl_apply(map, size));
    }
    if (figure->kind == CAROM_OBJECT_CAPSULE) {
        return capsule(builder, size, map);
    }
    level_affine box = {scaled(map.x_axis, size.x), scaled(map.y_axis, size.y), map.origin};
    return (figure->kind == CAROM_OBJECT_ELLIPSE ? ellipse : rectangle)(builder, box);
}

carom_shape crl_figure_shape(level_builder *builder, const model_figure *figure, level_affine map) {
    if (builder->loader->failed) {
        return (carom_shape){0};
    }
    carom_shape shape = crl_own(builder, make_shape(builder, figure, map));
    if (shape.kind == CAROM_NO_SHAPE && carom_last_error().status == CAROM_ERROR_MEMORY) {
        crl_out_of_memory(builder->loader);
    }
    return shape.kind != CAROM_NO_SHAPE && carom_shape_is_valid(shape) ? shape : (carom_shape){0};
}

bool crl_require_shape(level_builder *builder, carom_shape shape, const tree_node *at) {
    if (builder->loader->failed) {
        return false;
    }
    if (shape.kind != CAROM_NO_SHAPE && carom_shape_is_valid(shape)) {
        return true;
    }
    carom_error error = carom_last_error();
    return crl_fail(builder->loader,
                    error.status == CAROM_ERROR_ARGUMENT ? CAROM_ERROR_FORMAT : error.status, at,
                    "is chosen for collision, but cannot be made a shape: %s", error.message);
}
