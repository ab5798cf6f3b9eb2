// The characters pass through each other, as plain bodies do: a crowd would jam.
#include "trial_characters.h"

#include "program.h"
#include "trial_player.h"

#include <carom/sensor.h>

#include <stdlib.h>

// Of moves, after which a new character starts elsewhere. A game would soon kill a stuck one.
#define RESTART_SHARE 0.004
#define RESTART_SHARE_AT_FENCE 0.1
#define RESTART_SHARE_STUCK 0.2

struct troupe {
    ground *field;
    prop props[PROP_COUNT];
    player *players;
};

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
            player_note_unpaired(field, one);
        }
    }
    return events.status == CAROM_OK;
}

static bool end_player(troupe *cast, size_t i) {
    carom_body_remove(cast->field->def.world, cast->field->bodies[i]);
    if (!read_events(cast)) {
        return false;
    }
    ledger *sensors = &cast->players[i].sensors;
    if (ledger_turn_page(sensors) > 0) {
        player_note_unpaired(cast->field, &cast->players[i]);
        sensors->count = 0;
    }
    return true;
}

static bool push_props(troupe *cast) {
    for (size_t number = 0; number < PROP_COUNT; number++) {
        carom_vec delta;
        carom_push push = props_push(cast->field, cast->props, number, TRIAL_FRAME, &delta);
        if (push.status != CAROM_OK || !read_events(cast)) {
            return false;
        }
        for (size_t i = 0; i < cast->field->def.body_count && number < PROP_PLATFORMS; i++) {
            player_note_push(cast->field, &cast->players[i], number, delta, push);
        }
    }
    return true;
}

static bool move_players(troupe *cast) {
    ground *field = cast->field;
    double start = seconds_now();
    for (size_t i = 0; i < field->def.body_count; i++) {
        // Events are read often, or a large crowd would raise more than a world keeps.
        if (!ground_note_move(field, i, player_move(field, &cast->players[i])) ||
            (i % 1024 == 1023 && !read_events(cast))) {
            return false;
        }
    }
    field->totals.move_seconds += seconds_now() - start;
    ground_close_moves(field);
    return read_events(cast);
}

bool troupe_run_frame(troupe *cast) {
    ground *field = cast->field;
    size_t count = field->def.body_count;
    if (!push_props(cast)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        player_take_input(field, &cast->players[i]);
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
        player_audit(field, &cast->players[i], cast->props);
        double share = field->moves[i].stuck ? RESTART_SHARE_STUCK
                       : field->fenced[i]    ? RESTART_SHARE_AT_FENCE
                                             : RESTART_SHARE;
        if ((cast->players[i].faulty || chance(&field->random, share)) &&
            !(end_player(cast, i) && player_start(field, &cast->players[i]))) {
            return false;
        }
    }
    return true;
}

troupe *troupe_new(ground *field) {
    troupe *cast = allocate(1, sizeof *cast);
    cast->field = field;
    cast->players = allocate(field->def.body_count, sizeof *cast->players);
    bool going = props_add(field, cast->props);
    for (size_t i = 0; i < field->def.body_count && going; i++) {
        cast->players[i].number = i;
        going = player_start(field, &cast->players[i]);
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
        free(cast);
    }
}
