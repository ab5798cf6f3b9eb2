// The characters pass through each other, as plain bodies do: a crowd would jam.
#include "trial_characters.h"

#include "audit_characters.h"
#include "audit_sensors.h"
#include "program.h"
#include "trial_props.h"
#include "wander_characters.h"

#include <carom/sensor.h>
#include <carom/step.h>

#include <stdlib.h>

#define FRAME (1.0 / 60)
#define GRAVITY 40.0    // body sizes a second squared
#define JUMP_SPEED 15.0 // body sizes a second

// Of moves, after which a new character starts elsewhere. A game would soon kill a stuck one.
#define RESTART_SHARE 0.004
#define RESTART_SHARE_AT_FENCE 0.1
#define RESTART_SHARE_STUCK 0.2

typedef struct player {
    build build;
    controls held;
    carom_shape shape; // where it is now
    carom_vec velocity, crush;
    bool crouching, on_floor;
    bool still;  // its last move asked for nothing, and nothing has happened to it since
    bool faulty; // so it starts again, and each fault is counted once
    ledger sensors;
} player;

struct troupe {
    ground *field;
    prop props[PROP_COUNT];
    player *players;
    carom_body *bodies;
};

static move_record record_of(const player *one, deed what) {
    move_record record = {.deed = what,
                          .start = one->shape,
                          .character = one->build.def,
                          .options = one->build.options,
                          .crush = one->crush};
    carom_vec size = bounds_size(carom_shape_bounds(one->shape));
    double lip = greater(size.x, size.y) / 256;
    carom_character_def *def = &record.character;
    def->floor_angle.value = def->floor_angle.set ? def->floor_angle.value : 45;
    def->step_height.value = def->step_height.set ? def->step_height.value : lip;
    def->nudge.value = def->nudge.set ? def->nudge.value : lip;
    return record;
}

static void judge(troupe *cast, size_t i, const move_record *record, verdict result) {
    player *one = &cast->players[i];
    one->faulty = one->faulty || !ground_judge(cast->field, i, record, result);
    one->shape = carom_body_shape(cast->field->def.world, cast->bodies[i]);
}

static void note_unpaired(troupe *cast, size_t i) {
    move_record record = record_of(&cast->players[i], DEED_SENSED);
    ground_judge(cast->field, i, &record, (verdict){FAULT_EVENT_UNPAIRED, NULL});
}

static bool read_events(troupe *cast) {
    ground *field = cast->field;
    carom_sensor_events events = carom_world_sensor_events(field->def.world);
    for (size_t i = 0; i < events.count; i++) {
        carom_sensor_event event = events.items[i];
        // Any other body is the level's own, lying in one of its sensors.
        size_t number = ((uintptr_t)event.body_user - (uintptr_t)cast->players) / sizeof(player);
        if (number >= field->def.body_count) {
            continue;
        }
        player *one = &cast->players[number];
        field->totals.enters += event.entered;
        field->totals.exits += !event.entered;
        if (!ledger_note(&one->sensors, event.sensor, event.entered)) {
            note_unpaired(cast, number);
        }
    }
    return events.status == CAROM_OK;
}

static carom_shape make_character(dice *random, double size, carom_bounds area, void *user) {
    build *made = user;
    *made = wander_build(random, size, area);
    return made->standing;
}

static bool start_player(troupe *cast, size_t i) {
    player *one = &cast->players[i];
    *one = (player){.sensors = one->sensors};
    if (!ground_find_spot(cast->field, make_character, &one->build, &one->shape)) {
        return false;
    }
    carom_world *world = cast->field->def.world;
    carom_body_def def = {.user = one,
                          .layer = CAROM_SET(TRIAL_BODY_LAYER),
                          .hits = CAROM_SET(CAROM_DEFAULT_LAYER | TRIAL_PROP_LAYER)};
    cast->bodies[i] = carom_world_add_character(world, one->shape, &def, &one->build.def);
    one->shape = cast->bodies[i] ? carom_body_shape(world, cast->bodies[i]) : one->shape;
    return cast->bodies[i] != 0;
}

static bool end_player(troupe *cast, size_t i) {
    carom_body_remove(cast->field->def.world, cast->bodies[i]);
    if (!read_events(cast)) {
        return false;
    }
    ledger *sensors = &cast->players[i].sensors;
    if (ledger_turn_page(sensors) > 0) {
        note_unpaired(cast, i);
        sensors->count = 0;
    }
    return true;
}

static void note_push(troupe *cast, size_t i, size_t platform, carom_vec delta, carom_push push) {
    player *one = &cast->players[i];
    ground *field = cast->field;
    carom_body body = cast->bodies[i];
    const obstacle *solid = obstacles_moving(field->obstacles, platform);
    carom_vec moved = vec_sub(carom_body_shape(field->def.world, body).origin, one->shape.origin);
    carom_bounds reach = bounds_grown(solid->bounds, vec_length(delta) + 2 * field->body_size);
    if (vec_length(moved) == 0 && !bounds_hold(reach, one->shape.origin)) {
        return;
    }
    move_record record = record_of(one, DEED_PUSHED);
    record.delta = delta;
    record.moved = moved;
    for (size_t k = 0; k < push.hit_count; k++) {
        record.hit_count += push.hits[k].body == body;
    }
    bool crushed = false;
    for (size_t k = 0; k < push.crushed_count; k++) {
        if (push.crushed[k].body == body) {
            crushed = true;
            one->crush = push.crushed[k].normal;
        }
    }
    one->still = one->still && !crushed && vec_length(moved) == 0;
    field->totals.pushed += vec_length(moved) > 0;
    field->totals.crushed += crushed;
    judge(cast, i, &record, audit_push(field->obstacles, &record, solid, crushed));
}

static bool push_props(troupe *cast) {
    for (size_t number = 0; number < PROP_COUNT; number++) {
        carom_vec delta;
        carom_push push = props_push(cast->field, cast->props, number, FRAME, &delta);
        if (push.status != CAROM_OK || !read_events(cast)) {
            return false;
        }
        for (size_t i = 0; i < cast->field->def.body_count && number < PROP_PLATFORMS; i++) {
            note_push(cast, i, number, delta, push);
        }
    }
    return true;
}

static void change_stance(troupe *cast, size_t i) {
    player *one = &cast->players[i];
    ground *field = cast->field;
    const build *body = &one->build;
    carom_shape wanted = one->held.crouch ? body->crouching : body->standing;
    move_record record = record_of(one, DEED_RESHAPE);
    record.start = build_align(
        body, carom_shape_placed(wanted, body->feet, carom_shape_anchor(one->shape, body->feet)));
    bool taken = carom_body_try_shape(field->def.world, cast->bodies[i], wanted, body->feet);
    if (taken) {
        record.start = carom_body_shape(field->def.world, cast->bodies[i]);
        one->crouching = one->held.crouch;
        one->still = false;
    }
    field->totals.crouches += taken && one->crouching;
    field->totals.refusals += !taken && !one->held.crouch;
    judge(cast, i, &record, audit_reshape(field->obstacles, &record, taken));
}

static void drop_through(troupe *cast, size_t i) {
    player *one = &cast->players[i];
    ground *field = cast->field;
    if (carom_character_drop_through(field->def.world, cast->bodies[i])) {
        move_record record = record_of(one, DEED_DROP);
        carom_vec corners[CAROM_MAX_VERTICES];
        record.moved =
            vec_sub(carom_body_shape(field->def.world, cast->bodies[i]).origin, one->shape.origin);
        const obstacle *part = audit_find(field->obstacles, hull_of(one->shape, corners),
                                          (leg){.to = record.moved}, CAROM_SLOP, NEW_SOLIDS);
        judge(cast, i, &record, (verdict){part ? FAULT_ENDED_INSIDE : NO_FAULT, part});
        one->still = one->on_floor = false;
        field->totals.drops++;
    }
}

static carom_vec gravity_on(const ground *field, const player *one) {
    const carom_character_def *def = &one->build.def;
    return vec_scale(def->up, def->top_down ? 0 : -GRAVITY * field->body_size);
}

// Reads the controls, and begins the record of the move that they ask for.
static void take_input(troupe *cast, size_t i) {
    player *one = &cast->players[i];
    ground *field = cast->field;
    wander_controls(&field->random, &one->held);
    if (one->held.crouch != one->crouching) {
        change_stance(cast, i);
    }
    if (one->held.drop) {
        drop_through(cast, i);
    }
    const carom_character_def *def = &one->build.def;
    bool jumps = one->held.jump && one->on_floor;
    carom_vec run = vec_scale(one->held.run, field->body_size);
    double rise = jumps ? JUMP_SPEED * field->body_size : vec_dot(one->velocity, def->up);
    one->velocity = vec_add(vec_scale(vec_across(def->up), -run.x),
                            vec_scale(def->up, def->top_down ? run.y : rise));
    field->totals.jumps += jumps;

    bool idle = run.x == 0 && !jumps && (one->on_floor || def->top_down);
    move_record *record = &field->moves[i];
    *record = record_of(one, DEED_WALK);
    record->delta =
        vec_scale(vec_add(one->velocity, vec_scale(gravity_on(field, one), FRAME / 2)), FRAME);
    // A platform may have left it in the air, without moving it.
    record->resting =
        idle && one->still &&
        (def->top_down || carom_character_stance(field->def.world, cast->bodies[i]).on_floor);
    one->still = idle;
}

static carom_move move_player(const troupe *cast, size_t i) {
    player *one = &cast->players[i];
    carom_world *world = cast->field->def.world;
    carom_vec gravity = gravity_on(cast->field, one);
    const carom_move_def *options = &one->build.options;
    if (!one->build.by_velocity) {
        carom_move move =
            carom_body_move_with(world, cast->bodies[i], cast->field->moves[i].delta, options);
        one->velocity = move.on_floor || move.on_ceiling
                            ? (carom_vec){0, 0}
                            : vec_add(one->velocity, vec_scale(gravity, FRAME));
        return move;
    }
    carom_body_set_velocity(world, cast->bodies[i], one->velocity);
    carom_move move =
        carom_character_move_and_slide(world, cast->bodies[i], FRAME, gravity, options);
    one->velocity = carom_body_velocity(world, cast->bodies[i]);
    return move;
}

static void audit_player(troupe *cast, size_t i) {
    player *one = &cast->players[i];
    ground *field = cast->field;
    const move_record *record = &field->moves[i];
    verdict result = audit_walk(field->obstacles, record);
    for (size_t k = PROP_PLATFORMS; k < PROP_COUNT && result.fault == NO_FAULT; k++) {
        result = ledger_audit(&one->sensors, record, cast->props[k].body, &cast->props[k].sensor);
    }
    judge(cast, i, record, result);
    one->on_floor = record->on_floor;
    one->still = one->still && !record->inside && (record->on_floor || record->character.top_down);
    one->crush = record->stuck ? one->crush : (carom_vec){0, 0};
    field->totals.moves_on_floor += record->on_floor;
    field->totals.moves_at_rest += record->resting;
    field->totals.stuck += record->stuck;
}

static bool move_players(troupe *cast) {
    ground *field = cast->field;
    double start = seconds_now();
    for (size_t i = 0; i < field->def.body_count; i++) {
        // Events are read often, or a large crowd would raise more than a world keeps.
        if (!ground_note_move(field, i, move_player(cast, i)) ||
            (i % 1024 == 1023 && !read_events(cast))) {
            return false;
        }
    }
    field->totals.move_seconds += seconds_now() - start;
    ground_close_moves(field, cast->bodies);
    return read_events(cast);
}

bool troupe_run_frame(troupe *cast) {
    ground *field = cast->field;
    size_t count = field->def.body_count;
    if (!push_props(cast)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        take_input(cast, i);
    }
    if (!read_events(cast)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        ledger_turn_page(&cast->players[i].sensors);
    }
    if (!move_players(cast)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        audit_player(cast, i);
        double share = field->moves[i].stuck ? RESTART_SHARE_STUCK
                       : field->fenced[i]    ? RESTART_SHARE_AT_FENCE
                                             : RESTART_SHARE;
        if ((cast->players[i].faulty || chance(&field->random, share)) &&
            !(end_player(cast, i) && start_player(cast, i))) {
            return false;
        }
    }
    return true;
}

troupe *troupe_new(ground *field) {
    troupe *cast = allocate(1, sizeof *cast);
    cast->field = field;
    cast->players = allocate(field->def.body_count, sizeof *cast->players);
    cast->bodies = allocate(field->def.body_count, sizeof *cast->bodies);
    bool going = props_add(field, cast->props);
    for (size_t i = 0; i < field->def.body_count && going; i++) {
        going = start_player(cast, i);
    }
    if (!going) {
        troupe_free(cast);
        return NULL;
    }
    return cast;
}

bool troupe_finish(troupe *cast) {
    bool going = true;
    for (size_t i = 0; i < cast->field->def.body_count && going; i++) {
        going = end_player(cast, i);
    }
    return going;
}

void troupe_free(troupe *cast) {
    if (cast) {
        for (size_t i = 0; i < cast->field->def.body_count; i++) {
            ledger_release(&cast->players[i].sensors);
        }
        free(cast->players);
        free(cast->bodies);
        free(cast);
    }
}
