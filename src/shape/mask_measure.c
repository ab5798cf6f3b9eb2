// What one mask, or a patch of it, holds.
#include "shape/mask.h"

typedef enum patch_question {
    PATCH_ANY,
    PATCH_COUNT,
    PATCH_TRIM
} patch_question;

// Answers for the part of a patch that lies in one block. For PATCH_COUNT it returns the count, and
// otherwise whether there is anything.
CRM_INLINE size_t survey_block(const crm_mask *mask, crm_mask_patch patch, patch_question question,
                               crm_mask_patch *solid) {
    crm_mask_block block = crm_mask_block_at(mask, patch.x.first, patch.y.first);
    crm_mask_block asked = {block.columns & crm_range_bits(patch.x),
                            block.rows & crm_range_bits(patch.y)};
    if (!asked.columns || !asked.rows) {
        return 0;
    }
    int32_t top = patch.y.first & ~63;
    const uint64_t *words = crm_mask_words(mask, patch.x.first, top);
    crm_mask_block found = block;
    size_t count = 0;
    if (question == PATCH_COUNT || asked.columns != block.columns || asked.rows != block.rows) {
        found = (crm_mask_block){0, 0};
        for (int y = crm_lowest_bit(asked.rows); y <= crm_highest_bit(asked.rows); y++) {
            uint64_t word = words[y] & asked.columns;
            count += (size_t)crm_count_bits(word);
            found.columns |= word;
            found.rows |= (uint64_t)(word != 0) << y;
        }
    }
    if (question == PATCH_TRIM && found.columns) {
        crm_range_add_bits(&solid->x, patch.x.first & ~63, found.columns);
        crm_range_add_bits(&solid->y, top, found.rows);
    }
    return question == PATCH_COUNT ? count : found.columns != 0;
}

CRM_INLINE size_t survey_patch(const crm_mask *mask, crm_mask_patch patch, patch_question question,
                               crm_mask_patch *solid) {
    size_t total = 0;
    while (patch.y.first <= patch.y.last) {
        crm_cell_range rows = crm_take_word(&patch.y, false);
        for (crm_cell_range width = patch.x; width.first <= width.last;) {
            crm_mask_patch piece = {crm_take_word(&width, false), rows};
            total += survey_block(mask, piece, question, solid);
            if (question == PATCH_ANY && total) {
                return total;
            }
        }
    }
    return total;
}

bool crm_mask_any_in(const crm_mask *mask, crm_mask_patch patch) {
    return survey_patch(mask, patch, PATCH_ANY, NULL) != 0;
}

size_t crm_mask_count_in(const crm_mask *mask, crm_mask_patch patch) {
    return survey_patch(mask, patch, PATCH_COUNT, NULL);
}

crm_mask_patch crm_mask_trimmed(const crm_mask *mask, crm_mask_patch patch) {
    crm_mask_patch solid = crm_no_patch();
    survey_patch(mask, patch, PATCH_TRIM, &solid);
    return solid;
}

crm_mask_patch crm_split_patch(crm_mask_patch *patch) {
    crm_mask_patch second = *patch;
    bool wide = crm_range_length(patch->x) > crm_range_length(patch->y);
    crm_cell_range *side = wide ? &patch->x : &patch->y;
    // At the roundest number between its ends, so that large patches are made of whole blocks.
    int bit = crm_highest_bit((uint64_t)(side->first ^ side->last));
    int32_t cut = side->last >> bit << bit;
    side->last = cut - 1;
    (wide ? &second.x : &second.y)->first = cut;
    return second;
}

carom_cell carom_mask_size(carom_shape mask) {
    const crm_mask *data = crm_checked_mask(&mask);
    return data ? data->size : (carom_cell){0, 0};
}

size_t carom_mask_count(carom_shape mask) {
    const crm_mask *data = crm_checked_mask(&mask);
    return data ? data->count : 0;
}

carom_region carom_mask_solid_region(carom_shape mask) {
    const crm_mask *data = crm_checked_mask(&mask);
    return crm_region_of(data ? crm_mask_trimmed(data, data->solid) : crm_no_patch());
}

bool carom_mask_get(carom_shape mask, carom_cell pixel) {
    const crm_mask *data = crm_checked_mask(&mask);
    return data && crm_mask_bit(data, pixel.x, pixel.y);
}

// The normal is the slope of the mask once blurred by bell(x) * bell(y), in units of the radius.
// Boxes have that slope in closed form, so the result changes smoothly as the point moves.
typedef struct mask_slope {
    carom_vec point;
    double radius;
    carom_vec outward;
} mask_slope;

// How much a bell, (1 - t^2)^2, rises over an interval, and the area under it there.
typedef struct bell_span {
    double rise, area;
} bell_span;

static bell_span bell_over(double start, double length, double radius) {
    bell_span span = {0, 0};
    for (int end = 0; end < 2; end++) {
        double t = crm_clamp((start + end * length) / radius, -1, 1);
        double square = t * t;
        span.rise = (1 - square) * (1 - square) - span.rise;
        span.area = t * (1 - square * (2.0 / 3 - square / 5)) - span.area;
    }
    return span;
}

static bool add_part_slope(void *context, const carom_part *part) {
    mask_slope *slope = context;
    carom_vec start = crm_sub(part->shape.origin, slope->point);
    bell_span x = bell_over(start.x, part->shape.extent.x, slope->radius);
    bell_span y = bell_over(start.y, part->shape.extent.y, slope->radius);
    slope->outward = crm_add(slope->outward, crm_vec(x.rise * y.area, y.rise * x.area));
    return true;
}

carom_vec carom_mask_normal(carom_shape mask, carom_vec point, double radius) {
    if (!crm_checked_mask(&mask) || !crm_check_vec("point", point) ||
        !crm_check_size("radius", radius)) {
        return crm_vec(0, 0);
    }
    if (radius == 0) {
        carom_set_error(CAROM_ERROR_ARGUMENT, "radius is 0, and must be more");
        return crm_vec(0, 0);
    }
    mask_slope slope = {crm_sub(point, mask.origin), radius, {0, 0}};
    crm_reach reach = crm_reach_of(crm_bounds_grown(crm_bounds_at(slope.point), radius));
    mask.origin = crm_vec(0, 0);
    crm_mask_visit(&mask, &reach, add_part_slope, &slope);
    // A straight wall gives about 1. What is left where inner edges cancel is rounding.
    const double rounding = 1e-12;
    return crm_unit(crm_vec(fabs(slope.outward.x) > rounding ? slope.outward.x : 0,
                            fabs(slope.outward.y) > rounding ? slope.outward.y : 0));
}
