// What the tests of stepping share.
#ifndef TESTS_MOTION_BALLS_H
#define TESTS_MOTION_BALLS_H

#include "base/vec.h"
#include "support/frames.h"

#define FRAME (1.0 / 60)

static inline carom_body_def ball_def(carom_vec velocity, double restitution) {
    return (carom_body_def){
        .velocity = velocity, .on_hit = CAROM_BOUNCE, .restitution = CAROM_SET(restitution)};
}

static inline carom_body_def falling_def(carom_vec velocity, double restitution) {
    carom_body_def def = ball_def(velocity, restitution);
    def.acceleration = vec(0, 900);
    return def;
}

static inline carom_body add_body(carom_world *world, carom_shape shape, carom_body_def def) {
    carom_body body = carom_world_add(world, shape, &def);
    assert_true(body);
    return body;
}

// A step that succeeds, with its hits in order.
static inline carom_step step_by(carom_world *world, double seconds) {
    carom_step step = carom_world_step(world, seconds);
    assert_int_equal(step.status, CAROM_OK);
    assert_exact(step.time, seconds);
    for (size_t i = 0; i < step.hit_count; i++) {
        assert_true(step.hits[i].time >= (i ? step.hits[i - 1].time : 0));
        assert_true(step.hits[i].time <= seconds);
    }
    return step;
}

// Returns the number of hits. Nothing may have to wait.
static inline size_t step_often(carom_world *world, double seconds, int count) {
    size_t hits = 0;
    for (int i = 0; i < count; i++) {
        carom_step step = step_by(world, seconds);
        assert_int_equal(step.waiting_count, 0);
        hits += step.hit_count;
    }
    return hits;
}

static inline void step_to_rest(carom_world *world, double seconds, int most) {
    while (!carom_world_is_at_rest(world)) {
        assert_true(most-- > 0);
        step_by(world, seconds);
    }
}

// Four walls, one unit thick, round a room.
static inline void add_room(const frame *f, carom_world *world, double width, double height) {
    carom_shape walls[] = {box_at(f, -1, -1, width + 2, 1), box_at(f, -1, height, width + 2, 1),
                           box_at(f, -1, 0, 1, height), box_at(f, width, 0, 1, height)};
    add_in_frame(f, world, walls, COUNT(walls), NULL, NULL);
}

static inline double kinetic_energy(const carom_world *world, const carom_body *bodies,
                                    size_t count) {
    double energy = 0;
    for (size_t i = 0; i < count; i++) {
        carom_body_def def = carom_body_get_def(world, bodies[i]);
        energy += def.mass * crm_dot(def.velocity, def.velocity) / 2;
    }
    return energy;
}

#endif
