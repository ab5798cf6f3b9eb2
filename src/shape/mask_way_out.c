// The shortest way out of one mask for another.
//
// The mover is free at a whole offset where no pixels meet, and between free ones that are
// neighbours. So the nearest free place is a whole offset, or lies straight along an axis. Offsets
// are ruled out 64 at a time: one solid pixel of either mask, laid against a word of the other,
// shows all those at which it is hit.
#include "shape/mask_pair.h"
#include "shape/way_search.h"

// How many pixels that were hit lately are tried before looking for a new one.
#define MASK_WITNESSES 16

typedef struct mask_escape {
    const crm_mask *mover, *solid;
    carom_vec start; // the mover's top-left, from the solid's
    carom_vec up;
    carom_vec best; // the nearest free place so far
    double depth;   // how far that is; at first, the limit
    bool found;
    struct {
        carom_cell mover, solid;
    } witnesses[MASK_WITNESSES];
    uint32_t witness_count;
} mask_escape;

// Of `open`, whose bit i stands for the offset (x + i, y), those that a witness does not rule out.
CRM_INLINE uint64_t spared_by_witness(const mask_escape *escape, uint32_t index, int32_t x,
                                      int32_t y, uint64_t open) {
    carom_cell own = escape->witnesses[index % MASK_WITNESSES].mover;
    carom_cell other = escape->witnesses[index % MASK_WITNESSES].solid;
    open &= ~crm_mask_window(escape->solid, x + own.x, y + own.y);
    uint64_t passing = open ? crm_mask_window(escape->mover, other.x - x - 63, other.y - y) : 0;
    return passing ? open & ~crm_reverse_bits(passing) : open;
}

// Whether the mover is free at (x, y) for each of `rows`. If not, it notes the pixels that meet.
static bool is_free_at(mask_escape *escape, int32_t x, crm_cell_range rows, int32_t *blocked_y) {
    for (int32_t y = rows.first; y <= rows.last; y++) {
        carom_cell pixel;
        if (crm_masks_witness(escape->solid, escape->mover, (carom_cell){x, y}, &pixel)) {
            uint32_t index = escape->witness_count++ % MASK_WITNESSES;
            escape->witnesses[index].solid = pixel;
            escape->witnesses[index].mover = (carom_cell){pixel.x - x, pixel.y - y};
            *blocked_y = y;
            return false;
        }
    }
    return true;
}

// Finds the first of `columns`, from the left or the right, at which all of `rows` are free.
static bool find_free_column(mask_escape *escape, crm_cell_range columns, bool leftward,
                             crm_cell_range rows, int32_t *column) {
    while (columns.first <= columns.last) {
        crm_cell_range span = crm_take_word(&columns, leftward);
        int32_t base = span.first & ~63;
        uint64_t open = crm_range_bits(span);
        for (uint32_t age = 1; open && age <= MASK_WITNESSES && age <= escape->witness_count;
             age++) {
            open = spared_by_witness(escape, escape->witness_count - age, base, rows.first, open);
        }
        while (open) {
            int32_t y;
            *column = base + (leftward ? crm_highest_bit(open) : crm_lowest_bit(open));
            if (is_free_at(escape, *column, rows, &y)) {
                return true;
            }
            open = spared_by_witness(escape, escape->witness_count - 1, base, y, open);
        }
    }
    return false;
}

static void offer_free_place(mask_escape *escape, carom_vec place) {
    double depth = crm_length(crm_sub(place, escape->start));
    if (depth < escape->depth ||
        (depth == escape->depth &&
         (!escape->found || crm_way_is_preferred(place, escape->best, escape->up)))) {
        escape->best = place;
        escape->depth = depth;
        escape->found = true;
    }
}

// Searches the line at height `y`, which is free where each of `rows` is.
static void search_free_line(mask_escape *escape, double y, crm_cell_range rows) {
    crm_cell_range near = crm_offsets_round(escape->start.x);
    double rise = y - escape->start.y;
    int32_t found[2] = {INT32_MIN, INT32_MAX};
    for (int side = 0; side < 2; side++) {
        // Past either end of the solid all is free, so no search need go further than that.
        double most = (double)escape->solid->size.x + escape->mover->size.x;
        double room = crm_max(escape->depth * escape->depth - rise * rise, 0);
        int32_t reach = (int32_t)crm_min(sqrt(room), most) + 1;
        crm_cell_range columns = side ? (crm_cell_range){near.last, near.last + reach}
                                      : (crm_cell_range){near.first - reach, near.first};
        int32_t column;
        if (find_free_column(escape, columns, side == 0, rows, &column)) {
            found[side] = column;
            bool straight = found[0] == near.first && found[1] == near.last;
            offer_free_place(escape, crm_vec(straight ? escape->start.x : column, y));
        }
    }
}

// A little back along the way the masks overlap, and those pixels are the ones that touch.
static carom_vec touch_once_out(const carom_shape *mover, const carom_shape *solid, carom_vec place,
                                carom_vec offset) {
    carom_vec back = {crm_clamp(-offset.x, -0.25, 0.25), crm_clamp(-offset.y, -0.25, 0.25)};
    carom_shape still = crm_shape_of(solid->data);
    carom_shape pressed = *mover;
    pressed.origin = crm_add(place, back);
    carom_vec point = place;
    crm_masks_overlap_point(&still, &pressed, &point);
    return crm_add(solid->origin, crm_add_scaled(point, back, -0.5));
}

crm_way crm_masks_way_out(const carom_shape *mover, const carom_shape *solid, double limit,
                          carom_vec up) {
    mask_escape escape = {.mover = crm_mask_of(mover),
                          .solid = crm_mask_of(solid),
                          .start = crm_sub(mover->origin, solid->origin),
                          .up = up,
                          .depth = limit};
    crm_cell_range near = crm_offsets_round(escape.start.y);
    search_free_line(&escape, escape.start.y, near);
    // A start on a whole row has had its search.
    int32_t steps = near.first == near.last;
    for (bool in_range = true; in_range; steps++) {
        in_range = false;
        for (int side = 0; side < 2; side++) {
            int32_t y = side ? near.last + steps : near.first - steps;
            if (fabs(y - escape.start.y) <= escape.depth) {
                search_free_line(&escape, y, (crm_cell_range){y, y});
                in_range = true;
            }
        }
    }
    if (!escape.found) {
        return (crm_way){0};
    }
    carom_vec offset = crm_sub(escape.best, escape.start);
    carom_vec origin = crm_add(solid->origin, escape.best);
    return (crm_way){.found = true,
                     .depth = escape.depth,
                     .normal = crm_is_zero(offset) ? up : crm_unit(offset),
                     .origin = {offset.x == 0 ? mover->origin.x : origin.x,
                                offset.y == 0 ? mover->origin.y : origin.y},
                     .point = touch_once_out(mover, solid, escape.best, offset)};
}
