// Painting shapes onto masks: carving, filling, and making a mask of a shape.
#include "base/memory.h"
#include "base/tolerance.h"
#include "shape/hull.h"
#include "shape/mask_sketch.h"

// An edit goes over its pixels twice. The first pass takes all the memory and changes no pixel, so
// that a failure leaves the mask as it was.
typedef struct mask_painter {
    crm_mask *mask;
    carom_vec origin;
    bool solid;   // what the brush makes a pixel
    bool shared;  // `mask` is not yet a table of our own
    bool writing; // the second pass
    crm_mask_patch changed;
} mask_painter;

CRM_INLINE crm_range range_with(crm_range range, double low, double high) {
    return (crm_range){crm_min(range.low, low), crm_max(range.high, high)};
}

// Where the line at height `y` is inside a hull grown by a radius.
static crm_range hull_chord(const crm_hull *hull, double radius, double y) {
    crm_range chord = {INFINITY, -INFINITY};
    for (int i = 0; i < hull->count; i++) {
        carom_vec corner = hull->points[i];
        double rise = fabs(y - corner.y);
        if (rise <= radius) {
            double half = sqrt((radius - rise) * (radius + rise));
            chord = range_with(chord, corner.x - half, corner.x + half);
        }
    }
    for (int i = 0; i < hull->face_count; i++) {
        carom_vec next = hull->points[i + 1 < hull->count ? i + 1 : 0];
        carom_vec from = crm_add_scaled(hull->points[i], hull->normals[i], radius);
        carom_vec to = crm_add_scaled(next, hull->normals[i], radius);
        if ((from.y < y) != (to.y < y)) {
            double x = from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
            chord = range_with(chord, x, x);
        }
    }
    return chord;
}

// The pixels of a row or column whose centres lie in a range.
CRM_INLINE crm_cell_range centers_within(crm_range range, int32_t count) {
    double before_end = crm_clamp(count + 0.5 - range.low, 0, count);
    double up_to_last = crm_clamp(range.high + 0.5, 0, count);
    return (crm_cell_range){count - (int32_t)before_end, (int32_t)up_to_last - 1};
}

// Paints spans[y % 64] in each of `rows`, as far as they lie in the block whose left column is `x`.
static bool paint_mask_block(mask_painter *painter, int32_t x, crm_cell_range rows,
                             const crm_cell_range *spans) {
    const uint64_t *words = crm_mask_words(painter->mask, x, rows.first & ~63);
    uint64_t toggles[CRM_MASK_BLOCK];
    crm_mask_block changed = {0, 0};
    for (int y = rows.first & 63; y <= (rows.last & 63); y++) {
        crm_cell_range span = crm_common_cells(spans[y], (crm_cell_range){x, x + 63});
        uint64_t brush = span.first <= span.last ? crm_range_bits(span) : 0;
        toggles[y] = brush & (painter->solid ? ~words[y] : words[y]);
        changed.columns |= toggles[y];
        changed.rows |= (uint64_t)(toggles[y] != 0) << y;
    }
    if (!changed.rows) {
        return true;
    }
    if (painter->writing) {
        crm_mask_toggle(painter->mask, x, rows, toggles);
        return true;
    }
    crm_range_add_bits(&painter->changed.x, x, changed.columns);
    crm_range_add_bits(&painter->changed.y, rows.first & ~63, changed.rows);
    if (painter->shared) {
        crm_mask *copy = crm_mask_copy(painter->mask);
        if (!copy) {
            return false;
        }
        painter->mask = copy;
        painter->shared = false;
    }
    return crm_mask_own_block(painter->mask, x, rows.first);
}

static bool paint_brush_part(void *context, const carom_part *part) {
    mask_painter *painter = context;
    carom_cell size = painter->mask->size;
    // The boundary counts as inside, and rounding must not lose it.
    double radius = part->shape.radius + CRM_FLUSH;
    crm_hull hull;
    crm_hull_of(&part->shape, crm_sub(part->shape.origin, painter->origin), &hull);
    crm_range tall = crm_hull_range(&hull, crm_vec(0, 1));
    crm_cell_range height =
        centers_within((crm_range){tall.low - radius, tall.high + radius}, size.y);
    while (height.first <= height.last) {
        crm_cell_range rows = crm_take_word(&height, false);
        crm_cell_range spans[CRM_MASK_BLOCK];
        crm_cell_range width = {size.x, -1};
        for (int32_t y = rows.first; y <= rows.last; y++) {
            crm_cell_range span = centers_within(hull_chord(&hull, radius, y + 0.5), size.x);
            spans[y & 63] = span;
            width.first = span.first < width.first ? span.first : width.first;
            width.last = span.last > width.last ? span.last : width.last;
        }
        for (int32_t x = width.first & ~63; x <= width.last; x += 64) {
            if (!paint_mask_block(painter, x, rows, spans)) {
                return false;
            }
        }
    }
    return true;
}

static bool paint_brush(mask_painter *painter, const carom_shape *brush) {
    crm_reach reach = crm_reach_of(crm_bounds_moved(painter->mask->data.bounds, painter->origin));
    return crm_visit_parts(brush, &reach, paint_brush_part, painter);
}

static carom_mask_edit paint_mask(carom_shape *mask, const carom_shape *brush, bool solid) {
    if (!crm_check_pointer("mask", mask) || !crm_checked_mask(mask) ||
        !crm_check_shape("brush", brush)) {
        return (carom_mask_edit){.status = crm_last_status()};
    }
    crm_mask *old = (crm_mask *)mask->data;
    size_t before = old->count;
    // A mask may be its own brush, which must hold still.
    bool shared =
        crm_is_shared(&old->data.references) || (crm_has_data(brush) && brush->data == mask->data);
    mask_painter painter = {old, mask->origin, solid, shared, false, crm_no_patch()};
    if (!paint_brush(&painter, brush)) {
        if (painter.mask != old) {
            carom_shape_release(crm_shape_of(&painter.mask->data));
        }
        return (carom_mask_edit){.status = CAROM_ERROR_MEMORY};
    }
    if (!crm_patch_is_empty(painter.changed)) {
        painter.writing = true;
        paint_brush(&painter, brush);
        crm_mask_sketch(painter.mask);
    }
    if (painter.mask != old) {
        carom_shape_release(*mask);
        mask->data = &painter.mask->data;
    }
    size_t after = painter.mask->count;
    return (carom_mask_edit){.count = solid ? after - before : before - after,
                             .region = crm_region_of(painter.changed)};
}

carom_mask_edit carom_mask_carve(carom_shape *mask, carom_shape brush) {
    return paint_mask(mask, &brush, false);
}

carom_mask_edit carom_mask_fill(carom_shape *mask, carom_shape brush) {
    return paint_mask(mask, &brush, true);
}

carom_shape carom_mask_from_shape_new(carom_shape shape, const carom_allocator *allocator) {
    carom_allocator chosen = allocator ? *allocator : (carom_allocator){0};
    if (!crm_check_shape("shape", &shape) || !crm_check_allocator(&chosen)) {
        return (carom_shape){0};
    }
    carom_bounds bounds = crm_shape_extent(&shape);
    carom_vec top_left = {floor(bounds.min.x + CAROM_SLOP), floor(bounds.min.y + CAROM_SLOP)};
    carom_vec size = crm_sub(
        crm_vec(ceil(bounds.max.x - CAROM_SLOP), ceil(bounds.max.y - CAROM_SLOP)), top_left);
    size = crm_vec_max(size, crm_vec(0, 0));
    if (!crm_check_mask_side("the shape's width", size.x) ||
        !crm_check_mask_side("the shape's height", size.y) ||
        !crm_check_vec("the shape's top-left", top_left)) {
        return (carom_shape){0};
    }
    carom_shape mask = crm_mask_build((carom_cell){(int32_t)size.x, (int32_t)size.y}, top_left,
                                      &chosen, NULL, NULL);
    if (mask.kind == CAROM_MASK && paint_mask(&mask, &shape, true).status != CAROM_OK) {
        carom_shape_release(mask);
        return (carom_shape){0};
    }
    return mask;
}

typedef struct grown_hull {
    crm_hull hull;
    double radius;
} grown_hull;

static uint64_t pixels_inside_hull(const void *source, int32_t x, int32_t y, int count) {
    const grown_hull *shape = source;
    crm_range top = hull_chord(&shape->hull, shape->radius, y);
    crm_range bottom = hull_chord(&shape->hull, shape->radius, y + 1);
    crm_range centers = {crm_max(top.low, bottom.low) + 0.5 - x,
                         crm_min(top.high, bottom.high) - 0.5 - x};
    crm_cell_range span = centers_within(centers, count);
    return span.first <= span.last ? crm_range_bits(span) : 0;
}

carom_shape crm_mask_inscribed(const carom_shape *convex, const carom_allocator *allocator) {
    carom_bounds bounds = crm_local_bounds(convex);
    carom_vec whole = crm_bounds_size(bounds);
    carom_vec size = crm_vec_min(whole, crm_vec(CRM_PROFILE_SIDE, CRM_PROFILE_SIDE));
    carom_vec corner = crm_add_scaled(bounds.min, crm_sub(whole, size), 0.5);
    grown_hull shape = {.radius = convex->radius};
    crm_hull_of(convex, crm_neg(corner), &shape.hull);
    return crm_mask_build((carom_cell){(int32_t)size.x, (int32_t)size.y},
                          crm_add(convex->origin, corner), allocator, pixels_inside_hull, &shape);
}
