// Where parts meet: corners that are no corners of the whole, and seams that let nothing through.
#include "base/memory.h"
#include "shape/hull.h"
#include "shape/sweep_search.h"

#include <stdlib.h>

// Spots along the path this near each other are one.
#define SAME_SPOT (2 * CAROM_SLOP)

// A point that was worked out along another face has been rounded; on a face along an axis it must
// not be, since the mover's position is copied from it.
static void true_up_point(crm_impact *impact, const carom_part *part) {
    impact->point =
        crm_flush_origin(impact->point, crm_bounds_at(crm_vec(0, 0)), impact->normal,
                         crm_bounds_front(crm_shape_bounds(&part->shape), impact->normal));
}

// A graze as a hit at its start. False if the rules of one-ways leave it out.
static bool find_from_graze(crm_sweeping *search, const crm_part_pair *pair, crm_graze *graze,
                            crm_find *find) {
    *graze = crm_graze_of(&search->cast, pair->own, &pair->part->shape);
    if (graze->enter < -CAROM_SLOP) {
        // Its face is behind the mover, which must not be stood on that.
        graze->thin = true;
        graze->gap = 0;
    }
    double time = graze->enter <= CRM_FLUSH ? 0 : crm_min(graze->enter / search->cast.length, 1);
    find->meeting = CRM_CORNER;
    find->impact = (crm_impact){.time = time,
                                .order = crm_max(graze->enter, 0) + search->cast.shrink,
                                .gap = graze->gap,
                                .normal = graze->normal,
                                .other = graze->normal,
                                .point = graze->point,
                                .thin = graze->thin};
    if (!graze->thin) {
        true_up_point(&find->impact, pair->part);
    }
    crm_name_find(find, pair);
    return !find->one_way || (graze->enter >= -SAME_SPOT &&
                              crm_one_way_blocks(search, pair, CRM_FACE, &find->impact));
}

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
        !find_from_graze(search, pair, &found.graze, &found.find) ||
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
               earlier->graze.leave + earlier->graze.blur + SAME_SPOT;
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
    if (graze->leave - graze->enter > SAME_SPOT) {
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
            graze->enter - graze->blur > run_end + SAME_SPOT) {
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

// The outermost face on one side of the spot where the path meets a corner.
typedef struct corner_side {
    crm_find find;
    double tilt; // of the normal, toward this side; the least is the outermost
    bool thin;   // one of the pair has no width across this face
} corner_side;

// The solids that only graze the path there, on one side. Their faces count where they hide others.
typedef struct corner_flank {
    corner_side front;
    double trail; // they hide the faces of less tilt than this
    bool thin;    // something thin passes them,
    int tips;     // how many of them begin or end at the spot
    bool goes_on; // and they have thickness and go on past the spot
} corner_flank;

// The tilt of a side that a solid already lines, so that no face there can be seen.
#define LINED_SIDE (-2.0)

typedef struct corner_search {
    crm_sweeping *search;
    double distance;
    crm_find face;
    corner_side sides[2];
    corner_flank flanks[2];
} corner_search;

static void offer_corner_face(corner_side *side, const corner_side *face) {
    if (face->tilt < side->tilt || (face->tilt == side->tilt && face->tilt < INFINITY &&
                                    crm_find_precedes(&face->find, &side->find))) {
        *side = *face;
    }
}

static void collect_corner_graze(corner_search *corner, const crm_part_pair *pair) {
    crm_graze graze;
    crm_find find;
    if (!find_from_graze(corner->search, pair, &graze, &find) || graze.side == 0 ||
        graze.enter > corner->distance + SAME_SPOT || graze.leave < corner->distance - SAME_SPOT) {
        return;
    }
    corner_flank *flank = &corner->flanks[graze.side > 0];
    double tilt = graze.side * crm_cross(corner->search->cast.direction, graze.normal);
    offer_corner_face(&flank->front,
                      &(corner_side){find,
                                     graze.enter < corner->distance - SAME_SPOT ? LINED_SIDE : tilt,
                                     false});
    bool goes_on = graze.leave > corner->distance + SAME_SPOT;
    flank->tips += !goes_on || graze.enter >= corner->distance - SAME_SPOT;
    flank->trail = crm_max(flank->trail, goes_on ? 1 : graze.trail);
    flank->thin |= crm_pair_is_thin(pair, crm_perp(corner->search->cast.direction));
    flank->goes_on |= goes_on && !graze.thin;
}

static bool collect_corner_faces(void *context, const crm_part_pair *pair) {
    corner_search *corner = context;
    const crm_cast *cast = &corner->search->cast;
    crm_find find;
    find.meeting = crm_cast_pair(corner->search, pair, &find.impact);
    if (find.meeting == CRM_GRAZE) {
        collect_corner_graze(corner, pair);
    }
    if (find.meeting <= CRM_GRAZE) {
        return true;
    }
    // The mover will be stood on the face that is chosen, so that must be very near.
    const crm_impact *impact = &find.impact;
    double late = impact->time * cast->length - corner->distance;
    double gap = -late * crm_dot(impact->normal, cast->direction);
    if (late > SAME_SPOT || gap < -SAME_SPOT ||
        gap > (find.meeting == CRM_CORNER ? 3 : 2) * CRM_FLUSH) {
        return true;
    }
    crm_name_find(&find, pair);
    if (find.meeting == CRM_CORNER) {
        if (crm_cross(cast->direction, crm_sub(impact->normal, impact->other)) > 0) {
            crm_swap_faces(&find.impact);
        }
        for (int side = 0; side < 2; side++) {
            true_up_point(&find.impact, pair->part);
            double tilt = (2 * side - 1) * crm_cross(cast->direction, impact->normal);
            offer_corner_face(&corner->sides[side],
                              &(corner_side){find, tilt, crm_pair_is_thin(pair, impact->normal)});
            crm_swap_faces(&find.impact);
        }
    } else if (impact->order < corner->face.impact.order ||
               (impact->order == corner->face.impact.order &&
                crm_find_precedes(&find, &corner->face))) {
        corner->face = find;
    }
    return true;
}

// A path at a flatter slant than this runs along a face, and only seems to meet the next corner.
#define RUNNING_SLANT 1e-5

static const crm_find *choose_corner_face(const crm_sweeping *search, const corner_side sides[2]) {
    bool seen[2] = {fabs(sides[0].tilt) <= 1.5, fabs(sides[1].tilt) <= 1.5};
    if (!seen[0] || !seen[1]) {
        return seen[0] || seen[1] ? &sides[seen[1]].find : &search->best;
    }
    const crm_find *faces[2] = {&sides[0].find, &sides[1].find};
    carom_vec normals[2] = {faces[0]->impact.normal, faces[1]->impact.normal};
    double slants[2] = {-crm_dot(normals[0], search->cast.direction),
                        -crm_dot(normals[1], search->cast.direction)};
    double bend = sides[0].tilt + sides[1].tilt;
    if (bend > 1e-9 && crm_dot(normals[0], normals[1]) <= 1e-9 &&
        crm_min(slants[0], slants[1]) > RUNNING_SLANT) {
        double level[2] = {fabs(crm_dot(normals[0], search->def->up)),
                           fabs(crm_dot(normals[1], search->def->up))};
        if (level[0] != level[1]) {
            return faces[level[1] > level[0]];
        }
    }
    if (fabs(slants[0] - slants[1]) <= 1e-9) {
        return faces[crm_find_precedes(faces[1], faces[0])];
    }
    // Round the outside of a bend the gentler face leads on; in a notch the blunter one stops it.
    return faces[(slants[1] < slants[0]) == (bend > 0)];
}

// Edges whose tilts differ by less than this lie against each other.
#define SAME_TILT 1e-6

// A face that only abuts another lines a gap that the mover just fits, unless the mover is thin.
static void hide_covered_faces(corner_search *corner) {
    for (int i = 0; i < 2; i++) {
        corner_side *side = &corner->sides[i];
        const corner_flank *flank = &corner->flanks[i];
        if (flank->thin || flank->trail > side->tilt + (side->thin ? -SAME_TILT : SAME_TILT)) {
            offer_corner_face(side, &flank->front);
        }
    }
}

static bool flank_stands_first(const corner_flank *flank) {
    return flank->thin && flank->front.tilt != LINED_SIDE;
}

// Whether solids touch at just this spot, with open space behind. A thin mover that stopped right
// there could not tell which side it is on.
static bool is_pinched(const corner_search *corner) {
    const corner_flank *flanks = corner->flanks;
    bool pinched = false;
    for (int i = 0; i < 2; i++) {
        double tilt = corner->sides[i].tilt;
        if (corner->face.meeting != CRM_MISS) {
            tilt =
                (2 * i - 1) * crm_cross(corner->search->cast.direction, corner->face.impact.normal);
        }
        bool sealed = tilt < INFINITY ? flanks[i].trail > tilt - SAME_TILT
                                      : flanks[0].goes_on && flanks[1].goes_on;
        // Two solids on one side may leave a gap between them.
        pinched |= flanks[i].thin && (!sealed || flanks[i].tips > 1);
    }
    return pinched;
}

void crm_resolve_corner(crm_sweeping *search) {
    crm_cast *cast = &search->cast;
    corner_search corner = {
        .search = search,
        .distance = search->best.impact.time * cast->length,
        .face.impact.order = INFINITY,
        .sides = {{.tilt = INFINITY}, {.tilt = INFINITY}},
        .flanks = {{.front.tilt = INFINITY, .trail = -1}, {.front.tilt = INFINITY, .trail = -1}}};
    cast->limit = crm_min((corner.distance + 2 * SAME_SPOT) / cast->length, 1);
    crm_visit_pairs(search->def->mover, cast->delta, &cast->limit, &(double){CRM_MARGIN},
                    search->solids, collect_corner_faces, &corner);
    double time = search->best.impact.time;
    bool pinched = is_pinched(&corner);
    // A face beats a corner, unless something thin had to pass that corner to reach it.
    if (corner.face.meeting != CRM_MISS && !flank_stands_first(&corner.flanks[0]) &&
        !flank_stands_first(&corner.flanks[1])) {
        search->best = corner.face;
        search->best.impact.time = crm_min(time, corner.face.impact.time);
    } else {
        hide_covered_faces(&corner);
        search->best = *choose_corner_face(search, corner.sides);
        search->best.impact.time = time;
        pinched |= search->best.impact.thin || corner.face.meeting != CRM_MISS;
    }
    if (pinched && cast->clearance > 0) {
        crm_impact *impact = &search->best.impact;
        double slant = crm_max(-crm_dot(impact->normal, cast->direction), RUNNING_SLANT);
        double room = corner.distance - cast->clearance / slant;
        impact->time = room <= CRM_FLUSH ? 0 : room / cast->length;
        impact->thin = true;
        impact->gap = 0;
    }
}
