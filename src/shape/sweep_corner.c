// Where parts meet at a corner: which of their faces is a face of the whole.
#include "shape/sweep_search.h"

// A point that was worked out along another face has been rounded; on a face along an axis it must
// not be, since the mover's position is copied from it.
static void true_up_point(crm_impact *impact, const carom_part *part) {
    impact->point =
        crm_flush_origin(impact->point, crm_bounds_at(crm_vec(0, 0)), impact->normal,
                         crm_bounds_front(crm_shape_bounds(&part->shape), impact->normal));
}

bool crm_find_from_graze(crm_sweeping *search, const crm_part_pair *pair, crm_graze *graze,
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
    return !find->one_way || (graze->enter >= -CRM_SAME_SPOT &&
                              crm_one_way_blocks(search, pair, CRM_FACE, &find->impact));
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
    if (!crm_find_from_graze(corner->search, pair, &graze, &find) || graze.side == 0 ||
        graze.enter > corner->distance + CRM_SAME_SPOT ||
        graze.leave < corner->distance - CRM_SAME_SPOT) {
        return;
    }
    corner_flank *flank = &corner->flanks[graze.side > 0];
    double tilt = graze.side * crm_cross(corner->search->cast.direction, graze.normal);
    offer_corner_face(
        &flank->front,
        &(corner_side){find, graze.enter < corner->distance - CRM_SAME_SPOT ? LINED_SIDE : tilt,
                       false});
    bool goes_on = graze.leave > corner->distance + CRM_SAME_SPOT;
    flank->tips += !goes_on || graze.enter >= corner->distance - CRM_SAME_SPOT;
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
    if (late > CRM_SAME_SPOT || gap < -CRM_SAME_SPOT ||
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
    cast->limit = crm_min((corner.distance + 2 * CRM_SAME_SPOT) / cast->length, 1);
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
