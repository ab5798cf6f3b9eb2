// Which hits a one-way part blocks.
#include "shape/sweep_search.h"

// The cosine of 45 degrees, less rounding.
#define OPEN_CORNER_COSINE 0.707106780

static bool is_on_open_side(const carom_part *part, carom_vec normal) {
    double cosine = crm_dot(normal, part->one_way);
    return cosine >= OPEN_CORNER_COSINE || (cosine > 1e-9 && crm_has_face(&part->shape, normal));
}

typedef struct passage_search {
    const carom_part *struck;
    carom_body body;
    carom_shape point; // of the hit
    bool on_face;
    bool found;
} passage_search;

// A one-way that only stands on the struck one, as stairs do on a landing, is not flush with it.
static bool is_flush_with_struck(const passage_search *passage, const carom_part *part) {
    crm_touch touch = crm_touch_of(&part->shape, &passage->struck->shape);
    return fabs(touch.gap) <= CAROM_SLOP &&
           (touch.span > 2 * CAROM_SLOP ||
            (!passage->on_face && crm_gap_is_below(&passage->point, &part->shape, CRM_MARGIN)));
}

// A mover of many parts may be passing through the very one-way that its next part meets.
static bool is_struck(const passage_search *passage, const crm_part_pair *pair) {
    const carom_part *struck = passage->struck;
    return pair->body == passage->body &&
           crm_compare_parts(pair->part->cell, pair->part->index, struck->cell, struck->index) ==
               0 &&
           crm_is_zero(crm_sub(pair->part->shape.origin, struck->shape.origin));
}

static bool look_for_passage(void *context, const crm_part_pair *pair) {
    passage_search *passage = context;
    passage->found = !crm_is_zero(pair->part->one_way) &&
                     crm_gap_is_below(pair->own, &pair->part->shape, -CAROM_SLOP) &&
                     (is_struck(passage, pair) || is_flush_with_struck(passage, pair->part));
    return !passage->found;
}

// Whether, just before the hit, the mover is passing through this one-way or one flush with it.
static bool is_passing_through(const crm_sweeping *search, const crm_part_pair *pair,
                               const crm_impact *impact) {
    carom_shape mover = *search->def->mover;
    mover.origin = crm_add_scaled(mover.origin, search->cast.delta, impact->time);
    mover.origin = crm_add_scaled(mover.origin, impact->normal, CRM_MARGIN);
    passage_search passage = {pair->part, pair->body, carom_point(impact->point.x, impact->point.y),
                              crm_has_face(&pair->part->shape, impact->normal), false};
    crm_visit_pairs(&mover, crm_vec(0, 0), &(double){0}, &(double){CRM_MARGIN},
                    crm_surroundings(search), look_for_passage, &passage);
    return passage.found;
}

bool crm_one_way_blocks(const crm_sweeping *search, const crm_part_pair *pair, crm_meeting meeting,
                        crm_impact *impact) {
    if (meeting == CRM_INSIDE) {
        return false;
    }
    bool open = is_on_open_side(pair->part, impact->normal);
    if (meeting == CRM_CORNER && open != is_on_open_side(pair->part, impact->other)) {
        if (!open) {
            crm_swap_faces(impact);
        }
        impact->other = impact->normal;
        impact->other_gap = impact->gap;
        open = true;
    }
    return open && !is_passing_through(search, pair, impact);
}
