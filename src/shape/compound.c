// Making compounds.
#include "shape/compound.h"

#include "base/digest.h"

#include <carom/compound.h>

static size_t compound_bytes(size_t count, bool slabs) {
    return sizeof(crm_compound) +
           count * (sizeof(crm_piece) + 2 * (sizeof(carom_bounds) + slabs * sizeof(crm_slab)));
}

static void compound_destroy(carom_data *data) {
    crm_compound *compound = (crm_compound *)data;
    carom_allocator allocator = data->allocator;
    for (uint32_t i = 0; i < compound->count; i++) {
        carom_shape_release(compound->pieces[i].shape);
    }
    crm_free(&allocator, compound, 1, compound_bytes(compound->count, compound->slabs != NULL));
}

static const crm_data_type compound_type = {.kind = CAROM_COMPOUND,
                                            .visit = crm_compound_visit,
                                            .turned_bounds = crm_compound_turned_bounds,
                                            .destroy = compound_destroy};

static const crm_data_type upright_compound_type = {
    .kind = CAROM_COMPOUND, .visit = crm_compound_visit, .destroy = compound_destroy};

// A whole number between zero and every piece comes off their origins and goes back on without
// rounding, and keeps a far compound precise when it is rotated.
static carom_vec compound_origin(const crm_piece *pieces, size_t count) {
    carom_bounds origins = crm_bounds_at(count ? pieces[0].shape.origin : crm_vec(0, 0));
    for (size_t i = 1; i < count; i++) {
        origins = crm_bounds_union(origins, crm_bounds_at(pieces[i].shape.origin));
    }
    return crm_vec((int32_t)crm_clamp(0, origins.min.x, origins.max.x),
                   (int32_t)crm_clamp(0, origins.min.y, origins.max.y));
}

carom_shape crm_compound_new(const crm_piece *pieces, size_t count,
                             const carom_allocator *allocator) {
    bool slabs = crm_pieces_need_slabs(pieces, count);
    crm_compound *compound = crm_allocate(allocator, 1, compound_bytes(count, slabs));
    if (!compound) {
        return (carom_shape){0};
    }
    compound->data = (carom_data){.references = 1, .type = &compound_type, .allocator = *allocator};
    compound->count = (uint32_t)count;
    compound->nodes = (carom_bounds *)(compound->pieces + count);
    compound->slabs = slabs ? (crm_slab *)(compound->nodes + 2 * count) : NULL;
    carom_vec origin = compound_origin(pieces, count);
    for (size_t i = 0; i < count; i++) {
        crm_piece piece = pieces[i];
        piece.shape.origin = crm_sub(piece.shape.origin, origin);
        compound->pieces[i] = piece;
        carom_shape_retain(piece.shape);
        uint64_t digest = crm_digest(compound->data.digest, (uint64_t)piece.index);
        compound->data.digest =
            crm_digest_vec(crm_digest_shape(digest, &piece.shape), piece.one_way);
        if (!crm_is_convex(&piece.shape)) {
            compound->data.type = &upright_compound_type;
        }
    }
    if (count > 0) {
        if (!crm_compound_build(compound)) {
            compound_destroy(&compound->data);
            return (carom_shape){0};
        }
        compound->data.bounds = compound->data.extent = compound->nodes[0];
    }
    carom_shape shape = crm_shape_of(&compound->data);
    shape.origin = origin;
    return shape;
}

static size_t piece_count_of(const carom_shape *shape) {
    return shape->kind == CAROM_COMPOUND ? ((const crm_compound *)shape->data)->count : 1;
}

static void write_pieces_of(const carom_shape *shape, carom_vec one_way, int32_t index,
                            crm_piece *pieces) {
    if (shape->kind != CAROM_COMPOUND) {
        *pieces = (crm_piece){*shape, one_way, index};
        return;
    }
    const crm_compound *inner = (const crm_compound *)shape->data;
    for (uint32_t i = 0; i < inner->count; i++) {
        const crm_piece *piece = &inner->pieces[i];
        pieces[i] = (crm_piece){
            crm_shape_in_frame(&piece->shape, shape->origin, shape->turn),
            crm_is_zero(one_way) ? crm_turn_direction(piece->one_way, shape->turn) : one_way,
            index};
    }
}

static bool check_compound_shapes(const carom_shape *shapes, size_t count,
                                  const carom_vec *one_ways, size_t *piece_count) {
    if (count > CAROM_MAX_PARTS) {
        return carom_set_error(CAROM_ERROR_LIMIT, "count is %zu, and must be at most %d", count,
                               CAROM_MAX_PARTS);
    }
    for (size_t i = 0; i < count; i++) {
        if (!crm_check_shape("shape", &shapes[i])) {
            return crm_blame_index("shapes", i);
        }
        if (one_ways && !crm_check_vec("one_way", one_ways[i])) {
            return crm_blame_index("def.one_ways", i);
        }
        *piece_count += piece_count_of(&shapes[i]);
        if (*piece_count > CAROM_MAX_PARTS) {
            return carom_set_error(CAROM_ERROR_LIMIT, "shapes[%zu] brings the parts to over %d", i,
                                   CAROM_MAX_PARTS);
        }
    }
    return true;
}

carom_shape carom_compound_new(const carom_shape *shapes, size_t count,
                               const carom_compound_def *def) {
    carom_compound_def options = def ? *def : (carom_compound_def){0};
    size_t piece_count = 0;
    CRM_LIST(crm_piece) pieces = {0};
    if (!crm_check_array("shapes", shapes, count) || !crm_check_allocator(&options.allocator) ||
        !check_compound_shapes(shapes, count, options.one_ways, &piece_count) ||
        !CRM_RESERVE(&options.allocator, pieces, piece_count + 1)) {
        return (carom_shape){0};
    }
    for (size_t i = 0; i < count; i++) {
        carom_vec one_way = options.one_ways ? crm_unit(options.one_ways[i]) : crm_vec(0, 0);
        write_pieces_of(&shapes[i], one_way, (int32_t)i, pieces.items + pieces.count);
        pieces.count += piece_count_of(&shapes[i]);
    }
    carom_shape compound = crm_compound_new(pieces.items, pieces.count, &options.allocator);
    CRM_LIST_FREE(&options.allocator, pieces);
    return compound;
}
