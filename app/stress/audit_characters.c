#include "audit_characters.h"

// A whole-pixel character is seen up to this far from where it truly stands.
#define PIXEL_PLAY 3.0

// Pressing this far into a surface that is really there makes an overlap.
#define PRESS (1024 * CAROM_SLOP)

enum { // of the spots that are tried for a stuck character
    ROOM_DIRECTIONS = 32,
    ROOM_DISTANCES = 16,
};

static const verdict SOUND = {NO_FAULT, NULL};

static double play_of(const move_record *move) {
    return move->character.whole_pixels ? PIXEL_PLAY : AUDIT_TOUCHING;
}

static bool is_floor(const carom_character_def *def, carom_vec normal) {
    return !def->top_down &&
           vec_dot(normal, def->up) >= carom_direction(def->floor_angle.value).x - 1e-6;
}

typedef struct heading {
    hull mover;
    carom_vec way;
} heading;

static bool lies_deeper_ahead(const obstacle *part, void *user) {
    const heading *out = user;
    clearance now = hull_clearance(out->mover, (leg){0}, part->shape, 0);
    return !is_one_way(part) && now.gap < -CAROM_SLOP && vec_dot(now.normal, out->way) < 0;
}

// Whether it can go straight to a free spot within twice its size, neither toward its crusher nor
// deeper into anything.
static bool has_way_out(const obstacles *all, hull mover, const move_record *move) {
    carom_vec size = bounds_size(hull_bounds(mover));
    double reach = 2 * greater(size.x, size.y) - play_of(move);
    hull roomy = {mover.corners, mover.count, mover.radius + move->character.whole_pixels};
    for (int turn = 0; turn < ROOM_DIRECTIONS; turn++) {
        carom_vec way = carom_direction(360.0 * turn / ROOM_DIRECTIONS);
        if (vec_dot(way, move->crush) < 0 ||
            obstacles_find(all, mover, (leg){0}, lies_deeper_ahead, &(heading){mover, way})) {
            continue;
        }
        for (int step = 1; step <= ROOM_DISTANCES; step++) {
            leg out = {.to = vec_scale(way, reach * step / ROOM_DISTANCES)};
            if (audit_find(all, mover, out, CAROM_SLOP / 4, NEW_SOLIDS)) {
                break;
            }
            if (!audit_find(all, roomy, standing_at(out.to), CAROM_SLOP / 4, SOLIDS)) {
                return true;
            }
        }
    }
    return false;
}

// A snag on a seam is a hit whose normal belongs to no outer surface.
static bool is_real(const obstacles *all, hull mover, const move_record *move, carom_hit hit) {
    // A corner met by a corner, or the edge of a step, gives a normal with nothing straight behind.
    bool level = fabs(vec_dot(hit.normal, move->character.up)) > 1 - 1e-9 ||
                 is_floor(&move->character, hit.normal);
    carom_vec press = vec_scale(hit.normal, level ? 0 : -PRESS);
    for (size_t i = 0; i <= move->path_count; i++) {
        carom_vec turn = audit_leg(move, i).from;
        if (audit_find(all, mover, standing_at(vec_add(turn, press)),
                       level ? -AUDIT_TOUCHING : CAROM_SLOP, EVERY_OBSTACLE)) {
            return true;
        }
    }
    return hit.inside;
}

// Floors keep the sideways motion whole, so only a wall, a ceiling or a nudge may change it.
static bool kept_its_pace(const move_record *move) {
    const carom_character_def *def = &move->character;
    for (size_t i = 0; i < move->hit_count; i++) {
        if (!is_floor(def, move->hits[i].normal)) {
            return true;
        }
    }
    carom_vec miss = vec_sub(move->moved, move->delta);
    double off = def->top_down ? vec_length(miss) : fabs(vec_dot(miss, vec_across(def->up)));
    double turns = move->path_count > 0 ? (double)move->path_count - 1 : 0;
    return move->inside || off <= play_of(move) + turns * (def->nudge.value + PRESS);
}

static bool is_on_pixel(hull mover, carom_vec moved) {
    carom_vec corner = vec_add(hull_bounds(mover).min, moved);
    return vec_length(vec_sub(corner, (carom_vec){round(corner.x), round(corner.y)})) <= CAROM_SLOP;
}

// Obstacles are searched only within a unit of the mover, so a wider look takes a wider mover.
static bool comes_within(const obstacles *all, hull mover, carom_vec moved, double gap) {
    mover.radius += gap;
    return audit_find(all, mover, standing_at(moved), 0, EVERY_OBSTACLE) != NULL;
}

static fault fault_of_walk(const obstacles *all, hull mover, const move_record *move) {
    bool stayed = vec_length(move->moved) == 0;
    if (move->resting && !stayed) {
        return FAULT_CREPT;
    }
    // If no whole position is near the end of its path, it stays, and the path is not reported.
    carom_vec pixel = {round(move->delta.x), round(move->delta.y)};
    if (move->character.whole_pixels && stayed &&
        (move->hit_count > 0 ||
         audit_find(all, mover, (leg){.to = pixel}, CAROM_SLOP, EVERY_OBSTACLE))) {
        return NO_FAULT;
    }
    for (size_t i = 0; i < move->hit_count; i++) {
        if (!is_real(all, mover, move, move->hits[i])) {
            return FAULT_HIT_NOTHING;
        }
    }
    if (move->on_floor && !comes_within(all, mover, move->moved, play_of(move))) {
        return FAULT_FLOATED;
    }
    if (move->character.whole_pixels && !stayed && !is_on_pixel(mover, move->moved)) {
        return FAULT_OFF_PIXEL;
    }
    return kept_its_pace(move) ? NO_FAULT : FAULT_WRONG_DISTANCE;
}

verdict audit_walk(const obstacles *all, const move_record *move) {
    verdict result = audit_path(all, move);
    if (result.fault != NO_FAULT) {
        return result;
    }
    carom_vec corners[CAROM_MAX_VERTICES];
    hull mover = hull_of(move->start, corners);
    if (move->stuck && has_way_out(all, mover, move)) {
        const obstacle *part = audit_find(all, mover, (leg){0}, CAROM_SLOP, SOLIDS);
        return (verdict){FAULT_STUCK_WITH_ROOM, part};
    }
    return move->stuck ? SOUND : (verdict){fault_of_walk(all, mover, move), NULL};
}

verdict audit_reshape(const obstacles *all, const move_record *move, bool taken) {
    carom_vec corners[CAROM_MAX_VERTICES];
    const obstacle *part = audit_find(all, hull_of(move->start, corners), (leg){0},
                                      taken ? CAROM_SLOP : CAROM_SLOP / 4, SOLIDS);
    if (taken) {
        return part ? (verdict){FAULT_ENDED_INSIDE, part} : SOUND;
    }
    return part ? SOUND : (verdict){FAULT_REFUSED_WITH_ROOM, NULL};
}

typedef struct push_search {
    const move_record *move;
    hull mover, center;
    const obstacle *platform;
    bool crushed;
} push_search;

// Whether the push left the character in a solid that it was not in, or took it through one.
static bool was_breached(const obstacle *part, void *user) {
    const push_search *search = user;
    const move_record *move = search->move;
    bool pushed = part == search->platform;
    if (is_one_way(part) || (pushed && search->crushed)) {
        return false;
    }
    // Seen from the platform, the character comes from further along the push.
    leg way = {pushed ? move->delta : (carom_vec){0, 0}, move->moved};
    if (deeper_than(search->mover, standing_at(way.from), part, CAROM_SLOP)) {
        return false;
    }
    // A push does not report its paths. One without hits is straight, or nearly so.
    return deeper_than(search->mover, standing_at(way.to), part, CAROM_SLOP) ||
           (move->hit_count == 0 && deeper_than(search->center, way, part, 0));
}

verdict audit_push(const obstacles *all, const move_record *move, const obstacle *platform,
                   bool crushed) {
    carom_vec corners[CAROM_MAX_VERTICES];
    carom_vec center = carom_shape_anchor(move->start, CAROM_CENTER);
    push_search search = {move, hull_of(move->start, corners), {&center, 1, 0}, platform, crushed};
    const obstacle *part =
        was_breached(platform, &search)
            ? platform
            : obstacles_find(all, search.mover, (leg){.to = move->moved}, was_breached, &search);
    leg end = standing_at(move->moved);
    if (part) {
        bool in = deeper_than(search.mover, end, part, CAROM_SLOP);
        return (verdict){in ? FAULT_ENDED_INSIDE : FAULT_CROSSED, part};
    }
    // A fast platform may crush it and go right past.
    leg passing = {move->delta, move->moved};
    if (crushed && vec_length(move->crush) == 0 &&
        hull_clearance(search.mover, passing, platform->shape, INFINITY).gap > play_of(move)) {
        return (verdict){FAULT_CRUSHED_BY_NOTHING, platform};
    }
    return SOUND;
}
