#include "trial_player.h"

#include "audit_characters.h"

#include <carom/step.h>

#define GRAVITY 40.0    // body sizes a second squared
#define JUMP_SPEED 15.0 // body sizes a second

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

static void judge(ground *field, player *one, const move_record *record, verdict result) {
    one->faulty = one->faulty || !ground_judge(field, one->number, record, result);
    one->shape = ground_shape_of(field, one->number);
}

void player_note_unpaired(ground *field, player *one) {
    move_record record = record_of(one, DEED_SENSED);
    ground_judge(field, one->number, &record, (verdict){FAULT_EVENT_UNPAIRED, NULL});
}

static carom_shape make_character(dice *random, double size, carom_bounds area, void *user) {
    build *made = user;
    *made = wander_build(random, size, area);
    return made->standing;
}

bool player_start(ground *field, player *one) {
    *one = (player){.number = one->number, .sensors = one->sensors};
    if (!ground_find_spot(field, make_character, &one->build, &one->shape)) {
        return false;
    }
    carom_world *world = field->def.world;
    carom_body_def def = {.user = one,
                          .layer = CAROM_SET(TRIAL_BODY_LAYER),
                          .hits = CAROM_SET(CAROM_DEFAULT_LAYER | TRIAL_PROP_LAYER)};
    field->bodies[one->number] =
        carom_world_add_character(world, one->shape, &def, &one->build.def);
    one->shape = field->bodies[one->number] ? carom_body_shape(world, field->bodies[one->number])
                                            : one->shape;
    return field->bodies[one->number] != 0;
}

void player_note_push(ground *field, player *one, size_t platform, carom_vec delta,
                      carom_push push) {
    carom_body body = field->bodies[one->number];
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
    judge(field, one, &record, audit_push(field->obstacles, &record, solid, crushed));
}

static void change_stance(ground *field, player *one) {
    const build *body = &one->build;
    carom_shape wanted = one->held.crouch ? body->crouching : body->standing;
    move_record record = record_of(one, DEED_RESHAPE);
    record.start = build_align(
        body, carom_shape_placed(wanted, body->feet, carom_shape_anchor(one->shape, body->feet)));
    bool taken =
        carom_body_try_shape(field->def.world, field->bodies[one->number], wanted, body->feet);
    if (taken) {
        record.start = ground_shape_of(field, one->number);
        one->crouching = one->held.crouch;
        one->still = false;
    }
    field->totals.crouches += taken && one->crouching;
    field->totals.refusals += !taken && !one->held.crouch;
    judge(field, one, &record, audit_reshape(field->obstacles, &record, taken));
}

static void drop_through(ground *field, player *one) {
    if (carom_character_drop_through(field->def.world, field->bodies[one->number])) {
        move_record record = record_of(one, DEED_DROP);
        carom_vec corners[CAROM_MAX_VERTICES];
        record.moved = vec_sub(ground_shape_of(field, one->number).origin, one->shape.origin);
        const obstacle *part = audit_find(field->obstacles, hull_of(one->shape, corners),
                                          (leg){.to = record.moved}, CAROM_SLOP, NEW_SOLIDS);
        judge(field, one, &record, (verdict){part ? FAULT_ENDED_INSIDE : NO_FAULT, part});
        one->still = one->on_floor = false;
        field->totals.drops++;
    }
}

static carom_vec gravity_on(const ground *field, const player *one) {
    const carom_character_def *def = &one->build.def;
    return vec_scale(def->up, def->top_down ? 0 : -GRAVITY * field->body_size);
}

void player_take_input(ground *field, player *one) {
    wander_buttons(&field->random, &one->held);
    if (one->held.crouch != one->crouching) {
        change_stance(field, one);
    }
    if (one->held.drop) {
        drop_through(field, one);
    }
    const carom_character_def *def = &one->build.def;
    bool jumps = one->held.jump && one->on_floor;
    carom_vec run = vec_scale(one->held.run, field->body_size);
    double rise = jumps ? JUMP_SPEED * field->body_size : vec_dot(one->velocity, def->up);
    one->velocity = vec_add(vec_scale(vec_across(def->up), -run.x),
                            vec_scale(def->up, def->top_down ? run.y : rise));
    field->totals.jumps += jumps;

    bool idle = run.x == 0 && !jumps && (one->on_floor || def->top_down);
    move_record *record = &field->moves[one->number];
    *record = record_of(one, DEED_WALK);
    record->delta = vec_scale(
        vec_add(one->velocity, vec_scale(gravity_on(field, one), TRIAL_FRAME / 2)), TRIAL_FRAME);
    // A platform may have left it in the air, without moving it.
    record->resting =
        idle && one->still &&
        (def->top_down ||
         carom_character_stance(field->def.world, field->bodies[one->number]).on_floor);
    one->still = idle;
}

carom_move player_move(const ground *field, player *one) {
    carom_world *world = field->def.world;
    carom_vec gravity = gravity_on(field, one);
    const carom_move_def *options = &one->build.options;
    if (!one->build.by_velocity) {
        carom_move move = carom_body_move_with(world, field->bodies[one->number],
                                               field->moves[one->number].delta, options);
        one->velocity = move.on_floor || move.on_ceiling
                            ? (carom_vec){0, 0}
                            : vec_add(one->velocity, vec_scale(gravity, TRIAL_FRAME));
        return move;
    }
    carom_body_set_velocity(world, field->bodies[one->number], one->velocity);
    carom_move move = carom_character_move_and_slide(world, field->bodies[one->number], TRIAL_FRAME,
                                                     gravity, options);
    one->velocity = carom_body_velocity(world, field->bodies[one->number]);
    return move;
}

void player_audit(ground *field, player *one, const prop props[PROP_COUNT]) {
    const move_record *record = &field->moves[one->number];
    verdict result = audit_walk(field->obstacles, record);
    for (size_t k = PROP_PLATFORMS; k < PROP_COUNT && result.fault == NO_FAULT; k++) {
        result = ledger_audit(&one->sensors, record, props[k].body, &props[k].sensor);
    }
    judge(field, one, record, result);
    one->on_floor = record->on_floor;
    one->still = one->still && !record->inside && (record->on_floor || record->character.top_down);
    one->crush = record->stuck ? one->crush : (carom_vec){0, 0};
    field->totals.moves_on_floor += record->on_floor;
    field->totals.moves_at_rest += record->resting;
    field->totals.stuck += record->stuck;
}
