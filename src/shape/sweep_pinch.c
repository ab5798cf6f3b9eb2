// Seams that let nothing through: where something thin has solids on both sides.
#include "base/memory.h"
#include "shape/hull.h"
#include "shape/sweep_search.h"

#include <stdlib.h>

typedef struct seam_graze {
    carom_vec thin_origin; // tells the thin things apart
    crm_graze graze;
    crm_find find;
} seam_graze;

typedef struct pinch_search {
    crm_sweeping *search;
    CRM_LIST(seam_graze) grazes;
} pinch_search;

static bool collect_graze(void *context, const crm_part_pair *pair) {
    pinch_search *pinch = context;
    crm_sweeping *search = pinch->search;
    seam_graze found;
    if (crm_cast_pair(search, pair, &found.find.impact) != CRM_GRAZE ||
        !crm_pair_is_thin(pair, crm_perp(search->cast.direction)) ||
        !crm_find_from_graze(search, pair, &found.graze, &found.find) ||
        found.graze.leave < -CAROM_SLOP ||
        found.graze.enter > search->cast.length * search->cast.limit + CRM_FLUSH) {
        return true;
    }
    bool own_is_thin = crm_is_thin_along(pair->own, crm_perp(search->cast.direction));
    found.thin_origin = own_is_thin ? pair->own->origin : pair->part->shape.origin;
    if (!CRM_PUSH(search->solids->allocator, pinch->grazes, found)) {
        search->status = CAROM_ERROR_MEMORY;
    }
    return search->status == CAROM_OK;
}

static int compare_seam_grazes(const void *left, const void *right) {
    const seam_graze *a = left;
    const seam_graze *b = right;
    double keys[] = {a->thin_origin.x - b->thin_origin.x, a->thin_origin.y - b->thin_origin.y,
                     a->graze.enter - b->graze.enter, a->graze.leave - b->graze.leave};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (keys[i] != 0) {
            return keys[i] < 0 ? -1 : 1;
        }
    }
    return crm_find_precedes(&b->find, &a->find) - crm_find_precedes(&a->find, &b->find);
}

// Whether a graze is still going on where a later one begins.
static bool seam_grazes_meet(const seam_graze *earlier, const seam_graze *later) {
    return crm_is_zero(crm_sub(earlier->thin_origin, later->thin_origin)) &&
           later->graze.enter - later->graze.blur <=
               earlier->graze.leave + earlier->graze.blur + CRM_SAME_SPOT;
}

// The first pinch of one body's, which takes a graze of that body and one across from it.
static void find_target_pinch(crm_sweeping *search, const seam_graze *grazes, size_t count) {
    const seam_graze *longest[2][2] = {{NULL}}; // by side; of any body, and of the target
    for (size_t i = 0; i < count; i++) {
        const seam_graze *next = &grazes[i];
        if (next->graze.side == 0 || next->graze.leave <= CRM_FLUSH) {
            continue;
        }
        bool own = next->find.body == search->def->target;
        const seam_graze *across = longest[next->graze.side < 0][!own];
        if (across && seam_grazes_meet(across, next) &&
            next->find.impact.order < search->best.impact.order) {
            search->best = own ? next->find : across->find;
            search->best.impact = next->find.impact;
        }
        for (int j = 0; j <= own; j++) {
            const seam_graze **kept = &longest[next->graze.side > 0][j];
            if (!*kept || !seam_grazes_meet(*kept, next) ||
                (*kept)->graze.leave < next->graze.leave) {
                *kept = next;
            }
        }
    }
}

// A path that slants into a face runs within the slop of it first. A solid grazed on the other side
// along that stretch pinches it there, before it gets to a face that may be an inner one.
static void pinch_before_hit(crm_sweeping *search, const crm_find *hit, const seam_graze *passed) {
    const crm_graze *graze = &passed->graze;
    double slant = -crm_dot(hit->impact.normal, search->cast.direction);
    double early = hit->impact.time * search->cast.length - graze->leave;
    if (graze->side * crm_cross(search->cast.direction, hit->impact.normal) <= 0 ||
        graze->leave <= CRM_FLUSH || slant < CAROM_SLOP || early <= CRM_FLUSH ||
        early * slant > CAROM_SLOP) {
        return;
    }
    crm_find find = passed->find;
    if (graze->leave - graze->enter > CRM_SAME_SPOT) {
        find = *hit;
        find.meeting = CRM_CORNER;
        find.impact.time = graze->leave / search->cast.length;
        find.impact.thin = true;
    }
    find.impact.order = graze->leave;
    if (find.impact.order < search->best.impact.order) {
        search->best = find;
    }
}

void crm_find_pinch(crm_sweeping *search) {
    seam_graze storage[16];
    pinch_search pinch = {search, CRM_LIST_ON(storage)};
    crm_visit_pairs(search->def->mover, search->cast.delta, &search->cast.limit,
                    &(double){CRM_MARGIN}, crm_surroundings(search), collect_graze, &pinch);
    qsort(pinch.grazes.items, pinch.grazes.count, sizeof *storage, compare_seam_grazes);
    if (search->def->around) {
        find_target_pinch(search, pinch.grazes.items, pinch.grazes.count);
        CRM_LIST_FREE(search->solids->allocator, pinch.grazes);
        return;
    }

    // Walks each unbroken run of grazes, noting how far the solids on either side go on.
    const crm_find hit = search->best;
    double run_end = -INFINITY;
    double side_ends[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < pinch.grazes.count; i++) {
        const seam_graze *next = &pinch.grazes.items[i];
        const crm_graze *graze = &next->graze;
        if (i == 0 || !crm_is_zero(crm_sub(next->thin_origin, next[-1].thin_origin)) ||
            graze->enter - graze->blur > run_end + CRM_SAME_SPOT) {
            run_end = side_ends[0] = side_ends[1] = -INFINITY;
        }
        run_end = crm_max(run_end, graze->leave + graze->blur);
        if (hit.meeting != CRM_MISS) {
            pinch_before_hit(search, &hit, next);
        }
        // What ends where the mover starts is behind it.
        if (graze->side == 0 || graze->leave <= CRM_FLUSH) {
            continue;
        }
        side_ends[graze->side > 0] = graze->leave;
        if (side_ends[graze->side < 0] > 0 && next->find.impact.order < search->best.impact.order) {
            search->best = next->find;
        }
    }
    CRM_LIST_FREE(search->solids->allocator, pinch.grazes);
}
