// Changing a body's tiles or mask: digging, building, and swapping frames.
#include "world/sensing.h"

#include <carom/mask.h>

// An edit spends one reference to the shape: the body's own, or else one that was added to force a
// copy, because sensors must see the result while the call can still fail.
typedef struct terrain_edit {
    carom_shape shape;
    bool on_copy;
} terrain_edit;

static bool begin_terrain_edit(carom_world *world, uint32_t slot, carom_bounds area,
                               terrain_edit *edit) {
    edit->shape = world->bodies.items[slot].shape;
    if (!crm_watch_area(world, slot, area, &edit->on_copy)) {
        return false;
    }
    if (edit->on_copy) {
        carom_shape_retain(edit->shape);
    }
    return true;
}

// Returns whether the body was given the edited shape.
static bool end_terrain_edit(carom_world *world, uint32_t slot, const terrain_edit *edit,
                             bool edited) {
    edited = edited && crm_watch_edited(world, &edit->shape);
    carom_shape spare = edited ? crm_world_reshape(world, slot, &edit->shape) : edit->shape;
    if (edit->on_copy) {
        carom_shape_release(spare);
    }
    if (edited) {
        crm_watch_finish(world);
    }
    return edited;
}

// All that a tile in this cell may cover.
static carom_bounds area_of_tile(const carom_shape *tiles, carom_cell cell) {
    carom_vec size = carom_tiles_tile_size(*tiles);
    carom_vec corner = crm_add(tiles->origin, crm_vec(cell.x * size.x, cell.y * size.y));
    const carom_data *data = tiles->data;
    carom_vec overhang = crm_sub(data->extent.max, data->bounds.max);
    return crm_bounds_moved((carom_bounds){data->extent.min, crm_add(size, overhang)}, corner);
}

bool carom_body_set_tile(carom_world *world, carom_body body, carom_cell cell, carom_tile tile) {
    const crm_body *found = crm_world_body(world, body);
    uint32_t slot = crm_body_slot(body);
    terrain_edit edit;
    return found && crm_check_kind("body", &found->shape, CAROM_TILES) &&
           begin_terrain_edit(world, slot, area_of_tile(&found->shape, cell), &edit) &&
           end_terrain_edit(world, slot, &edit, carom_tiles_set(&edit.shape, cell, tile));
}

static carom_mask_edit edit_body_mask(carom_world *world, carom_body body, carom_shape brush,
                                      carom_mask_edit (*paint)(carom_shape *, carom_shape)) {
    const crm_body *found = crm_world_body(world, body);
    uint32_t slot = crm_body_slot(body);
    terrain_edit edit;
    // A pixel changes if the brush holds its centre.
    if (!found || !crm_check_kind("body", &found->shape, CAROM_MASK) ||
        !crm_check_shape("brush", &brush) ||
        !begin_terrain_edit(world, slot, crm_bounds_grown(crm_shape_extent(&brush), 1), &edit)) {
        return (carom_mask_edit){.status = crm_last_status()};
    }
    carom_mask_edit painted = paint(&edit.shape, brush);
    if (!end_terrain_edit(world, slot, &edit, painted.count > 0) && painted.count > 0) {
        return (carom_mask_edit){.status = crm_last_status()};
    }
    return painted;
}

carom_mask_edit carom_body_carve(carom_world *world, carom_body body, carom_shape brush) {
    return edit_body_mask(world, body, brush, carom_mask_carve);
}

carom_mask_edit carom_body_fill(carom_world *world, carom_body body, carom_shape brush) {
    return edit_body_mask(world, body, brush, carom_mask_fill);
}

bool carom_body_set_frame(carom_world *world, carom_body body, carom_shape frame,
                          carom_anchor anchor) {
    const crm_body *found = crm_world_body(world, body);
    if (!found || !crm_check_shape("frame", &frame) || !crm_check_anchor(anchor)) {
        return false;
    }
    // The difference first: frames of one size then keep the origin, bit for bit.
    carom_vec shift =
        crm_sub(crm_anchor_offset(&found->shape, anchor), crm_anchor_offset(&frame, anchor));
    frame.origin = crm_add(found->shape.origin, shift);
    return carom_body_set_shape(world, body, frame);
}
