#include "audit.h"

#include "vec.h"

// A mover meets a one-way when it gets this deep, and is already in one that it is deeper in. Both
// lie under the slop, so that what the library may fairly call either is never a fault.
#define ENTRY_DEPTH (CAROM_SLOP * 0.5)
#define WITHIN_DEPTH (CAROM_SLOP * 0.75)

// Shapes this close touch, and ends this close agree.
#define TOUCHING (CAROM_SLOP * 2)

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

static leg standing_at(carom_vec displacement) {
    return (leg){displacement, displacement};
}

static bool is_one_way(const obstacle *part) {
    return part->one_way.x != 0 || part->one_way.y != 0;
}

static bool deeper_than(hull mover, leg way, const obstacle *part, double depth) {
    return hull_clearance(mover, way, part->shape, -depth).gap < -depth;
}

static bool overlaps(const obstacle *part, void *user) {
    const question *asked = user;
    return deeper_than(asked->mover, asked->way, part, CAROM_SLOP);
}

static bool overlaps_solid(const obstacle *part, void *user) {
    return !is_one_way(part) && overlaps(part, user);
}

static bool touches(const obstacle *part, void *user) {
    const question *asked = user;
    return deeper_than(asked->mover, asked->way, part, -TOUCHING);
}

static bool holds_mover_and_adjoins(const obstacle *part, void *user) {
    const question *asked = user;
    return is_one_way(part) && deeper_than(asked->mover, asked->way, part, WITHIN_DEPTH) &&
           deeper_than(asked->entered->shape, (leg){0}, part, -TOUCHING);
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
    if (!overlaps(part, user)) {
        return false;
    }
    if (!is_one_way(part)) {
        return true;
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

static const obstacle *find(const obstacles *all, hull mover, leg way, obstacle_test *test) {
    return obstacles_find(all, mover, way, test, &(question){all, mover, way, NULL});
}

bool audit_is_free(const obstacles *all, carom_shape shape) {
    carom_vec corners[CAROM_MAX_VERTICES];
    return !find(all, hull_of(shape, corners), (leg){0}, overlaps);
}

verdict audit_move(const obstacles *all, const move_record *move) {
    carom_vec corners[CAROM_MAX_VERTICES];
    hull mover = hull_of(move->start, corners);

    const obstacle *part = find(all, mover, standing_at(move->moved), overlaps_solid);
    if (part) {
        return (verdict){FAULT_ENDED_INSIDE, part};
    }
    if (move->inside) {
        return (verdict){FAULT_CLAIMED_INSIDE, NULL};
    }

    leg way = {0};
    double travelled = 0;
    for (size_t i = 0; i <= move->hit_count; i++) {
        way = (leg){way.to, i < move->hit_count ? move->path[i] : move->moved};
        travelled += vec_length(vec_sub(way.to, way.from));
        part = find(all, mover, way, should_have_blocked);
        if (part) {
            return (verdict){is_one_way(part) ? FAULT_CROSSED_ONE_WAY : FAULT_CROSSED, part};
        }
        if (i < move->hit_count && !find(all, mover, standing_at(way.to), touches)) {
            return (verdict){FAULT_HIT_NOTHING, NULL};
        }
    }

    // Or a library that never moved anything would pass.
    bool right = move->hit_count == 0
                     ? vec_length(vec_sub(move->moved, move->delta)) <= TOUCHING
                     : travelled <= vec_length(move->delta) + TOUCHING * (double)move->hit_count;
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
    };
    return texts[kind];
}
