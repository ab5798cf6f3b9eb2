// Prepares a tile map's kinds: splits their parts into convex pieces, in each of the eight flips.
#include "base/digest.h"
#include "base/memory.h"
#include "shape/hull.h"
#include "shape/tiles.h"

typedef struct kind_builder {
    const carom_tiles_def *def;
    CRM_LIST(crm_tile_piece) pieces;
    carom_tile flips;
    carom_vec one_way;
    int32_t index;
    bool failed;
} kind_builder;

static carom_vec flip_direction(carom_vec direction, carom_tile flips) {
    if (flips & CAROM_TILE_FLIP_DIAGONAL) {
        direction = crm_vec(direction.y, direction.x);
    }
    return crm_vec(flips & CAROM_TILE_FLIP_X ? 0.0 - direction.x : direction.x,
                   flips & CAROM_TILE_FLIP_Y ? 0.0 - direction.y : direction.y);
}

static carom_vec flip_point(carom_vec point, carom_tile flips, carom_vec size) {
    carom_vec corner = {flips & CAROM_TILE_FLIP_X ? size.x : 0,
                        flips & CAROM_TILE_FLIP_Y ? size.y : 0};
    return crm_add(corner, flip_direction(point, flips));
}

// A flipped copy with a reference of its own.
static carom_shape flip_shape(const carom_shape *shape, carom_tile flips,
                              const carom_tiles_def *def) {
    carom_shape flipped = *shape;
    flipped.origin = flip_point(shape->origin, flips, def->tile_size);
    if (shape->kind != CAROM_POLYGON && !crm_is_turned(shape)) {
        flipped.extent = flip_direction(shape->extent, flips);
        if (shape->kind == CAROM_BOX) {
            flipped.origin = crm_add(flipped.origin, crm_vec_min(flipped.extent, crm_vec(0, 0)));
            flipped.extent = crm_vec(fabs(flipped.extent.x), fabs(flipped.extent.y));
        }
        return flipped;
    }
    crm_hull hull;
    crm_hull_of(shape, shape->origin, &hull);
    bool mirrored =
        crm_cross(flip_direction(crm_vec(1, 0), flips), flip_direction(crm_vec(0, 1), flips)) < 0;
    carom_vec points[CAROM_MAX_VERTICES];
    for (int i = 0; i < hull.count; i++) {
        points[mirrored ? hull.count - 1 - i : i] =
            flip_point(hull.points[i], flips, def->tile_size);
    }
    return crm_convex_new(points, hull.count, shape->radius, &def->allocator);
}

static bool add_tile_piece(void *context, const carom_part *part) {
    kind_builder *builder = context;
    builder->failed =
        !CRM_RESERVE(&builder->def->allocator, builder->pieces, builder->pieces.count + 1);
    if (builder->failed) {
        return false;
    }
    carom_vec one_way = crm_is_zero(builder->one_way) ? part->one_way : builder->one_way;
    crm_tile_piece piece = {flip_shape(&part->shape, builder->flips, builder->def),
                            flip_direction(one_way, builder->flips), builder->index};
    builder->pieces.items[builder->pieces.count++] = piece;
    builder->failed = piece.shape.kind == CAROM_NO_SHAPE;
    return !builder->failed;
}

static bool check_tile_kind(const carom_tile_kind *kind) {
    if (!crm_check_array("parts", kind->parts, kind->part_count)) {
        return false;
    }
    for (size_t i = 0; i < kind->part_count; i++) {
        if (!crm_check_shape("shape", &kind->parts[i].shape) ||
            !crm_check_vec("one_way", kind->parts[i].one_way)) {
            return crm_blame_index("parts", i);
        }
    }
    return true;
}

static bool kind_fills_cell(const carom_tile_kind *kind, carom_vec size) {
    if (kind->part_count != 1) {
        return kind->part_count == 0;
    }
    const carom_shape *shape = &kind->parts[0].shape;
    return shape->kind == CAROM_BOX && !crm_is_turned(shape) && shape->radius == 0 &&
           crm_is_zero(shape->origin) && crm_is_zero(crm_sub(shape->extent, size)) &&
           crm_is_zero(kind->parts[0].one_way);
}

static void add_tile_kind(kind_builder *builder, crm_tile_kinds *kinds, size_t number) {
    const carom_tile_kind *kind = &builder->def->kinds[number];
    carom_vec size = builder->def->tile_size;
    kinds->full[number] = kind_fills_cell(kind, size);
    for (size_t flips = 0; flips < CRM_FLIP_COUNT; flips++) {
        builder->flips = (carom_tile)(flips << CRM_FLIP_SHIFT);
        bool needed = !kinds->full[number] &&
                      (size.x == size.y || !(builder->flips & CAROM_TILE_FLIP_DIAGONAL));
        for (size_t i = 0; needed && !builder->failed && i < kind->part_count; i++) {
            const carom_shape *shape = &kind->parts[i].shape;
            crm_reach all = crm_reach_over(shape);
            builder->one_way = crm_unit(kind->parts[i].one_way);
            builder->index = (int32_t)i;
            crm_visit_parts(shape, &all, add_tile_piece, builder);
        }
        kinds->starts[number * CRM_FLIP_COUNT + flips + 1] = builder->pieces.count;
    }
}

static size_t tile_kinds_bytes(size_t kind_count) {
    return sizeof(crm_tile_kinds) + (kind_count * CRM_FLIP_COUNT + 1) * sizeof(size_t) + kind_count;
}

crm_tile_kinds *crm_tile_kinds_new(const carom_tiles_def *def) {
    size_t count = def->kind_count;
    for (size_t k = 1; k < count; k++) {
        if (!check_tile_kind(&def->kinds[k])) {
            crm_blame_index("def.kinds", k);
            return NULL;
        }
    }
    crm_tile_kinds *kinds = crm_allocate_zeroed(&def->allocator, 1, tile_kinds_bytes(count));
    if (!kinds) {
        return NULL;
    }
    kinds->references = 1;
    kinds->kind_count = count;
    kinds->starts = (size_t *)(kinds + 1);
    kinds->full = (bool *)(kinds->starts + count * CRM_FLIP_COUNT + 1);
    kind_builder builder = {.def = def};
    for (size_t k = 1; k < count; k++) {
        add_tile_kind(&builder, kinds, k);
        kinds->digest = crm_digest(kinds->digest, builder.pieces.count);
    }
    kinds->pieces = builder.pieces.items;
    kinds->piece_capacity = builder.pieces.capacity;
    if (builder.failed) {
        crm_tile_kinds_release(kinds, &def->allocator);
        return NULL;
    }
    kinds->cover = (carom_bounds){{0, 0}, def->tile_size};
    for (size_t i = 0; i < builder.pieces.count; i++) {
        const crm_tile_piece *piece = &kinds->pieces[i];
        kinds->cover = crm_bounds_union(kinds->cover, crm_shape_bounds(&piece->shape));
        kinds->digest =
            crm_digest_vec(crm_digest_shape(kinds->digest, &piece->shape), piece->one_way);
    }
    return kinds;
}

void crm_tile_kinds_release(crm_tile_kinds *kinds, const carom_allocator *allocator) {
    if (crm_atomic_add(&kinds->references, -1) > 0) {
        return;
    }
    for (size_t i = 0; i < kinds->starts[kinds->kind_count * CRM_FLIP_COUNT]; i++) {
        carom_shape_release(kinds->pieces[i].shape);
    }
    crm_free(allocator, kinds->pieces, kinds->piece_capacity, sizeof *kinds->pieces);
    crm_free(allocator, kinds, 1, tile_kinds_bytes(kinds->kind_count));
}
