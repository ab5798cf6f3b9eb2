#include "audit.h"

#include "vec.h"

// A mover meets a one-way when it gets this deep, and is already in one that it is deeper in. Both
// lie under the slop, so that what the library may fairly call either is never a fault.
#define ENTRY_DEPTH (CAROM_SLOP * 0.5)
#define WITHIN_DEPTH (CAROM_SLOP * 0.75)

// Just over the cosine of 45 degrees, and of 90: the limits themselves may round either way.
#define CORNER_BLOCKS 0.70711
#define FACE_BLOCKS 0.00001

enum {
    HALVINGS = 56, // enough to find a time as finely as a double holds it
};

typedef struct question {
    const obstacles *all;
    hull mover;
    leg way;
    const obstacle *entered; // for the search for its neighbours
} question;

typedef struct depth_search {
    hull mover;
    leg way;
    double depth;
    counted which;
} depth_search;

static bool is_deep_enough(const obstacle *part, void *user) {
    const depth_search *search = user;
    return (search->which == EVERY_OBSTACLE || !is_one_way(part)) &&
           deeper_than(search->mover, search->way, part, search->depth) &&
           (search->which != NEW_SOLIDS || !deeper_than(search->mover, (leg){0}, part, CAROM_SLOP));
}

const obstacle *audit_find(const obstacles *all, hull mover, leg way, double depth, counted which) {
    return obstacles_find(all, mover, way, is_deep_enough,
                          &(depth_search){mover, way, depth, which});
}

static bool holds_mover_and_adjoins(const obstacle *part, void *user) {
    const question *asked = user;
    return is_one_way(part) && deeper_than(asked->mover, asked->way, part, WITHIN_DEPTH) &&
           deeper_than(asked->entered->shape, (leg){0}, part, -AUDIT_TOUCHING);
}

// The leg, cut short where the mover first meets the part.
static leg until_entry(const question *asked, const obstacle *part) {
    carom_vec clear = asked->way.from, met = asked->way.to;
    for (int i = 0; i < HALVINGS; i++) {
        carom_vec middle = vec_scale(vec_add(clear, met), 0.5);
        if (deeper_than(asked->mover, (leg){clear, middle}, part, ENTRY_DEPTH)) {
            met = middle;
        } else {
            clear = middle;
        }
    }
    return (leg){asked->way.from, clear};
}

static bool should_have_blocked(const obstacle *part, void *user) {
    const question *asked = user;
    if (!deeper_than(asked->mover, asked->way, part, CAROM_SLOP)) {
        return false;
    }
    if (!is_one_way(part)) {
        return !deeper_than(asked->mover, (leg){0}, part, CAROM_SLOP);
    }
    if (deeper_than(asked->mover, standing_at(asked->way.from), part, ENTRY_DEPTH)) {
        return false;
    }
    question approach = {asked->all, asked->mover, until_entry(asked, part), part};
    carom_vec normal =
        hull_clearance(asked->mover, standing_at(approach.way.to), part->shape, INFINITY).normal;
    double limit = hull_has_face(part->shape, normal) ? FACE_BLOCKS : CORNER_BLOCKS;
    return vec_dot(normal, part->one_way) > limit &&
           !obstacles_find(asked->all, asked->mover, approach.way, holds_mover_and_adjoins,
                           &approach);
}

bool audit_is_free(const obstacles *all, carom_shape shape) {
    carom_vec corners[CAROM_MAX_VERTICES];
    return !audit_find(all, hull_of(shape, corners), (leg){0}, CAROM_SLOP, EVERY_OBSTACLE);
}

leg audit_leg(const move_record *move, size_t number) {
    return (leg){number > 0 ? move->path[number - 1] : (carom_vec){0, 0},
                 number < move->path_count ? move->path[number] : move->moved};
}

verdict audit_path(const obstacles *all, const move_record *move) {
    carom_vec corners[CAROM_MAX_VERTICES];
    hull mover = hull_of(move->start, corners);

    const obstacle *part = audit_find(all, mover, standing_at(move->moved), CAROM_SLOP,
                                      move->stuck ? NEW_SOLIDS : SOLIDS);
    if (part) {
        return (verdict){FAULT_ENDED_INSIDE, part};
    }
    if (move->inside && !audit_find(all, mover, (leg){0}, WITHIN_DEPTH, SOLIDS)) {
        return (verdict){FAULT_CLAIMED_INSIDE, NULL};
    }
    for (size_t i = 0; i <= move->path_count; i++) {
        leg way = audit_leg(move, i);
        if (vec_length(vec_sub(way.to, way.from)) == 0) {
            continue;
        }
        part = obstacles_find(all, mover, way, should_have_blocked,
                              &(question){all, mover, way, NULL});
        // The way out of a solid heeds no one-way.
        if (part && !(is_one_way(part) && move->inside)) {
            return (verdict){is_one_way(part) ? FAULT_CROSSED_ONE_WAY : FAULT_CROSSED, part};
        }
    }
    return (verdict){NO_FAULT, NULL};
}

verdict audit_move(const obstacles *all, const move_record *move) {
    verdict result = audit_path(all, move);
    if (result.fault != NO_FAULT) {
        return result;
    }
    carom_vec corners[CAROM_MAX_VERTICES];
    hull mover = hull_of(move->start, corners);
    double travelled = 0;
    for (size_t i = 0; i <= move->path_count; i++) {
        leg way = audit_leg(move, i);
        travelled += vec_length(vec_sub(way.to, way.from));
        if (i < move->hit_count &&
            !audit_find(all, mover, standing_at(way.to), -AUDIT_TOUCHING, EVERY_OBSTACLE)) {
            return (verdict){FAULT_HIT_NOTHING, NULL};
        }
    }

    // Or a library that never moved anything would pass.
    double play = AUDIT_TOUCHING * greater((double)move->hit_count, 1);
    bool right = move->hit_count == 0 ? vec_length(vec_sub(move->moved, move->delta)) <= play
                                      : travelled <= vec_length(move->delta) + play;
    return (verdict){right ? NO_FAULT : FAULT_WRONG_DISTANCE, NULL};
}

const char *fault_text(fault kind) {
    static const char *const texts[] = {
        [NO_FAULT] = "moved as it should",
        [FAULT_ENDED_INSIDE] = "ended in a solid",
        [FAULT_CROSSED] = "crossed a solid",
        [FAULT_CROSSED_ONE_WAY] = "entered a one-way from its open side",
        [FAULT_CLAIMED_INSIDE] = "was said to be in a solid, and was not",
        [FAULT_HIT_NOTHING] = "was stopped where nothing is",
        [FAULT_WRONG_DISTANCE] = "went too far, or stopped short without a hit",
        [FAULT_STUCK_WITH_ROOM] = "was stuck where there is room",
        [FAULT_CREPT] = "moved while at rest",
        [FAULT_FLOATED] = "was said to be on a floor, and touched none",
        [FAULT_OFF_PIXEL] = "ended between pixels",
        [FAULT_REFUSED_WITH_ROOM] = "was refused a shape that has room",
        [FAULT_CRUSHED_BY_NOTHING] = "was said to be crushed, and was not",
        [FAULT_EVENT_UNPAIRED] = "had an enter without its exit, or an exit without its enter",
        [FAULT_EVENT_WRONG] = "missed a sensor's event, or had a false one",
    };
    return texts[kind];
}
