// Flipping, scaling and rotating a mask into a new one.
#include "shape/mask.h"

typedef struct mask_transform {
    const crm_mask *old;
    carom_cell size; // of the new mask
    bool flip_x, flip_y;
    carom_vec turn;
} mask_transform;

static carom_shape transform_mask(const mask_transform *transform, carom_vec top_left,
                                  crm_pixels_fn pixels) {
    const crm_mask *old = transform->old;
    return crm_mask_build(transform->size, top_left, &old->data.allocator,
                          old->count ? pixels : NULL, transform);
}

static uint64_t flipped_pixels(const void *source, int32_t x, int32_t y, int count) {
    (void)count;
    const mask_transform *flip = source;
    y = flip->flip_y ? flip->size.y - 1 - y : y;
    return flip->flip_x ? crm_reverse_bits(crm_mask_window(flip->old, flip->size.x - 64 - x, y))
                        : crm_mask_window(flip->old, x, y);
}

carom_shape carom_mask_flipped_new(carom_shape mask, bool flip_x, bool flip_y) {
    const crm_mask *old = crm_checked_mask(&mask);
    if (!old) {
        return (carom_shape){0};
    }
    mask_transform flip = {.old = old, .size = old->size, .flip_x = flip_x, .flip_y = flip_y};
    return transform_mask(&flip, mask.origin, flipped_pixels);
}

// The old pixel under the centre of a new one. Within the limit of size, 32 bits hold the product.
CRM_INLINE int32_t pixel_before_scaling(int32_t pixel, int32_t old_side, int32_t side) {
    return (int32_t)((2 * (uint32_t)pixel + 1) * (uint32_t)old_side / (2 * (uint32_t)side));
}

static uint64_t scaled_pixels(const void *source, int32_t x, int32_t y, int count) {
    const mask_transform *scale = source;
    const crm_mask *old = scale->old;
    int32_t row = pixel_before_scaling(y, old->size.y, scale->size.y);
    uint64_t bits = 0;
    for (int i = 0; i < count; i++) {
        int32_t column = pixel_before_scaling(x + i, old->size.x, scale->size.x);
        bits |= (*crm_mask_words(old, column, row) >> (column & 63) & 1) << i;
    }
    return bits;
}

carom_shape carom_mask_scaled_new(carom_shape mask, int32_t width, int32_t height) {
    const crm_mask *old = crm_checked_mask(&mask);
    if (!old || !crm_check_mask_side("width", width) || !crm_check_mask_side("height", height)) {
        return (carom_shape){0};
    }
    mask_transform scale = {.old = old, .size = {width, height}};
    return transform_mask(&scale, mask.origin, scaled_pixels);
}

static uint64_t rotated_pixels(const void *source, int32_t x, int32_t y, int count) {
    const mask_transform *rotation = source;
    carom_vec old_size = rotation->old->data.bounds.max;
    carom_vec center = crm_vec(x + 0.5 - rotation->size.x / 2.0, y + 0.5 - rotation->size.y / 2.0);
    carom_vec first = crm_add_scaled(crm_unrotate(center, rotation->turn), old_size, 0.5);
    carom_vec step = crm_unrotate(crm_vec(1, 0), rotation->turn);
    uint64_t bits = 0;
    for (int i = 0; i < count; i++) {
        carom_vec at = crm_add_scaled(first, step, i);
        if (at.x >= 0 && at.y >= 0) {
            bits |= (uint64_t)crm_mask_bit(rotation->old, (int32_t)at.x, (int32_t)at.y) << i;
        }
    }
    return bits;
}

carom_shape carom_mask_rotated_new(carom_shape mask, double degrees) {
    const crm_mask *old = crm_checked_mask(&mask);
    if (!old || !crm_check_number("degrees", degrees)) {
        return (carom_shape){0};
    }
    carom_vec turn = carom_direction(degrees);
    carom_vec old_size = old->data.bounds.max;
    carom_vec size = {ceil(old_size.x * fabs(turn.x) + old_size.y * fabs(turn.y) - CAROM_SLOP),
                      ceil(old_size.x * fabs(turn.y) + old_size.y * fabs(turn.x) - CAROM_SLOP)};
    carom_vec top_left = crm_add_scaled(mask.origin, crm_sub(old_size, size), 0.5);
    if (!crm_check_mask_side("the rotated width", size.x) ||
        !crm_check_mask_side("the rotated height", size.y) ||
        !crm_check_vec("the rotated top-left", top_left)) {
        return (carom_shape){0};
    }
    mask_transform rotation = {
        .old = old, .size = {(int32_t)size.x, (int32_t)size.y}, .turn = turn};
    return transform_mask(&rotation, top_left, rotated_pixels);
}
