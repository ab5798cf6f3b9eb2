#include "shape/convex.h"

#include "base/digest.h"
#include "base/memory.h"

static size_t convex_bytes(int count) {
    return sizeof(crm_convex) + (size_t)(count + 1) / 2 * sizeof(crm_corner_pair) +
           CRM_ROUGH_ROWS * crm_rough_pitch(count) * sizeof(float);
}

static carom_bounds convex_turned_bounds(const carom_data *data, carom_vec turn) {
    const crm_convex *convex = (const crm_convex *)data;
    crm_duo_vec low = crm_rotate_pair(convex->pairs[0].xs, convex->pairs[0].ys, turn);
    crm_duo_vec high = low;
    for (int k = 1; 2 * k < convex->count; k++) {
        crm_duo_vec points = crm_rotate_pair(convex->pairs[k].xs, convex->pairs[k].ys, turn);
        low = (crm_duo_vec){duo_min(low.x, points.x), duo_min(low.y, points.y)};
        high = (crm_duo_vec){duo_max(high.x, points.x), duo_max(high.y, points.y)};
    }
    return (carom_bounds){{duo_x(duo_least(low.x)), duo_x(duo_least(low.y))},
                          {duo_x(duo_most(high.x)), duo_x(duo_most(high.y))}};
}

static void convex_destroy(carom_data *data) {
    carom_allocator allocator = data->allocator;
    crm_free(&allocator, data, 1, convex_bytes(((crm_convex *)data)->count));
}

static const crm_data_type convex_type = {
    .kind = CAROM_POLYGON, .turned_bounds = convex_turned_bounds, .destroy = convex_destroy};

carom_vec crm_farthest_from(carom_vec from, const carom_vec *points, int count) {
    carom_vec farthest = from;
    for (int i = 0; i < count; i++) {
        if (crm_length(crm_sub(points[i], from)) > crm_length(crm_sub(farthest, from))) {
            farthest = points[i];
        }
    }
    return farthest;
}

static bool lie_along(carom_vec start, carom_vec end, const carom_vec *points, int count) {
    carom_vec along = crm_unit(crm_sub(end, start));
    double low = 0;
    double high = 0;
    for (int i = 0; i < count; i++) {
        double aside = crm_cross(along, crm_sub(points[i], start));
        low = crm_min(low, aside);
        high = crm_max(high, aside);
    }
    return high - low <= CAROM_SLOP;
}

static void set_convex_corner(crm_convex *convex, int index, carom_vec start, carom_vec end,
                              carom_vec normal) {
    crm_corner_pair *pair = &convex->pairs[index / 2];
    int lane = index % 2;
    pair->xs[lane] = start.x;
    pair->ys[lane] = start.y;
    pair->normal_xs[lane] = normal.x;
    pair->normal_ys[lane] = normal.y;
    pair->levels[lane] = crm_dot(normal, start);
    pair->starts[lane] = crm_cross(normal, start);
    pair->ends[lane] = crm_cross(normal, end);
}

static void set_rough_corners(crm_convex *convex) {
    size_t count = (size_t)convex->count;
    size_t pitch = crm_rough_pitch(convex->count);
    float *rough = (float *)(convex->pairs + (count + 1) / 2);
    for (size_t i = 0; i < pitch; i++) {
        size_t corner = i < count ? i : 0;
        const crm_corner_pair *pair = &convex->pairs[corner / 2];
        size_t lane = corner % 2;
        rough[CRM_ROUGH_XS * pitch + i] = (float)pair->xs[lane];
        rough[CRM_ROUGH_YS * pitch + i] = (float)pair->ys[lane];
        rough[CRM_ROUGH_NORMAL_XS * pitch + i] = (float)pair->normal_xs[lane];
        rough[CRM_ROUGH_NORMAL_YS * pitch + i] = (float)pair->normal_ys[lane];
        rough[CRM_ROUGH_LEVELS * pitch + i] = i < count ? (float)pair->levels[lane] : INFINITY;
    }
    convex->rough = rough;
}

carom_shape crm_convex_new(const carom_vec *points, int count, double radius,
                           const carom_allocator *allocator) {
    carom_vec end = crm_farthest_from(points[0], points, count);
    carom_vec start = crm_farthest_from(end, points, count);
    if (lie_along(start, end, points, count)) {
        return radius > 0 ? carom_capsule(start, end, radius) : carom_segment(start, end);
    }
    crm_convex *convex = crm_allocate(allocator, 1, convex_bytes(count));
    if (!convex) {
        return (carom_shape){0};
    }
    carom_vec origin = points[0];
    for (int i = 1; i < count; i++) {
        origin = crm_vec_min(origin, points[i]);
    }
    uint64_t digest = 0;
    convex->count = count;
    for (int i = 0; i < count + count % 2; i++) {
        carom_vec from = points[i % count];
        carom_vec to = points[(i + 1) % count];
        set_convex_corner(convex, i, crm_sub(from, origin), crm_sub(to, origin),
                          crm_neg(crm_perp(crm_unit(crm_sub(to, from)))));
        digest = i < count ? crm_digest_vec(digest, crm_sub(from, origin)) : digest;
    }
    set_rough_corners(convex);
    carom_bounds bounds = convex_turned_bounds(&convex->data, crm_vec(1, 0));
    convex->middle = crm_scale(bounds.max, 0.5);
    convex->reach = 0;
    for (int i = 0; i < count; i++) {
        convex->reach =
            crm_max(convex->reach, crm_length(crm_sub(crm_sub(points[i], origin), convex->middle)));
    }
    convex->data = (carom_data){1, &convex_type, bounds, bounds, *allocator, digest};
    carom_shape shape = crm_shape_of(&convex->data);
    shape.origin = origin;
    shape.radius = radius;
    return shape;
}
