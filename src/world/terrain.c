// Changing a body's mask: digging, building, and swapping frames.
#include "world/sensing.h"

#include <carom/mask.h>

static carom_mask_edit edit_body_mask(carom_world *world, carom_body body, carom_shape brush,
                                      carom_mask_edit (*paint)(carom_shape *, carom_shape)) {
    const crm_body *found = crm_world_body(world, body);
    if (!found || !crm_check_kind("body", &found->shape, CAROM_MASK) ||
        !crm_watch_shapes(world, &body, 1, &found->shape)) {
        return (carom_mask_edit){.status = crm_last_status()};
    }
    // The edit spends the body's reference, so the old shape needs no release.
    carom_shape edited = found->shape;
    carom_mask_edit edit = paint(&edited, brush);
    if (edit.count) {
        (void)crm_world_reshape(world, crm_body_slot(body), &edited);
        crm_watch_finish(world);
    }
    return edit;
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
