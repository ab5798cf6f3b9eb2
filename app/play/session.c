#include "session.h"

#include <stdlib.h>
#include <string.h>

static bool all_is_well(void) {
    return carom_last_error().status == CAROM_OK;
}

static moment *moment_before(session *s, int tick) {
    return &s->moments[tick / TICKS_A_SNAPSHOT % SNAPSHOTS];
}

static void rebuild(session *s) {
    if (s->demo->rebuild) {
        s->demo->rebuild(&s->game);
    }
}

static void save(session *s) {
    moment *m = moment_before(s, s->game.tick);
    if (!m->state) {
        m->state = allocate(1, s->demo->state_size);
    }
    m->game = s->game;
    memcpy(m->state, s->game.state, s->demo->state_size);
    if (m->world) {
        carom_world_snapshot_into(s->game.world, m->world);
    } else {
        m->world = carom_world_snapshot(s->game.world);
    }
    int kept_from = s->game.tick - (SNAPSHOTS - 1) * TICKS_A_SNAPSHOT;
    s->oldest = kept_from > s->oldest ? kept_from : s->oldest;
}

static void restore(session *s, const moment *m) {
    game now = s->game;
    s->game = m->game;
    s->game.outside = now.outside;
    s->game.pilot_phase = now.pilot_phase;
    memcpy(s->game.state, m->state, s->demo->state_size);
    carom_world_restore(s->game.world, m->world);
    rebuild(s);
}

session *session_new(const demo *which, const void *setup) {
    carom_clear_error();
    carom_world *world = carom_world_new(NULL);
    if (!world) {
        return NULL;
    }
    session *s = allocate(1, sizeof *s);
    s->demo = which;
    s->game = (game){.world = world,
                     .state = allocate(1, which->state_size),
                     .camera = flat_camera(STAGE_WIDTH, STAGE_HEIGHT),
                     .setup = setup};
    which->start(&s->game);
    rebuild(s);
    save(s);
    if (!all_is_well()) {
        session_free(s);
        return NULL;
    }
    return s;
}

void session_free(session *s) {
    if (!s) {
        return;
    }
    if (s->demo->stop) {
        s->demo->stop(&s->game);
    }
    for (size_t i = 0; i < SNAPSHOTS; i++) {
        free(s->moments[i].state);
        carom_snapshot_free(s->moments[i].world);
    }
    carom_world_free(s->game.world);
    free(s->game.state);
    free(s);
}

static input *input_at(session *s, int tick) {
    return &s->inputs[tick % REMEMBERED_TICKS];
}

static void run_tick(session *s) {
    s->game.other_seconds = 0;
    double start = seconds_now();
    s->demo->tick(&s->game, *input_at(s, s->game.tick));
    double seconds = seconds_now() - start - s->game.other_seconds;
    s->seconds[s->timed_ticks++ % TICKS_A_SECOND] = seconds;
    s->total_seconds += seconds;
    if (++s->game.tick % TICKS_A_SNAPSHOT == 0) {
        rebuild(s);
    }
}

bool session_play(session *s, input in) {
    carom_clear_error();
    *input_at(s, s->game.tick) = in;
    run_tick(s);
    s->newest = s->game.tick;
    s->verdict = REPLAY_UNTRIED;
    if (s->game.tick % TICKS_A_SNAPSHOT == 0) {
        save(s);
    }
    return all_is_well();
}

bool session_play_itself(session *s) {
    input in = s->demo->pilot(&s->game);
    in.pressed = in.held & ~(s->game.tick ? input_at(s, s->game.tick - 1)->held : 0);
    return session_play(s, in);
}

facts session_facts(const session *s) {
    facts list = {0};
    s->demo->report(&s->game, &list);
    return list;
}

static fingerprint fingerprint_of(const session *s) {
    return (fingerprint){carom_world_checksum(s->game.world), session_facts(s)};
}

static bool same_course(const fingerprint *a, const fingerprint *b) {
    bool same = a->checksum == b->checksum && a->facts.count == b->facts.count;
    for (size_t i = 0; i < a->facts.count && same; i++) {
        same = strcmp(a->facts.items[i].value, b->facts.items[i].value) == 0;
    }
    return same;
}

bool session_has_future(const session *s) {
    return s->game.tick < s->newest;
}

bool session_replay(session *s) {
    carom_clear_error();
    run_tick(s);
    if (!session_has_future(s)) {
        fingerprint now = fingerprint_of(s);
        s->verdict = same_course(&now, &s->at_newest) ? REPLAY_MATCHED : REPLAY_DIFFERED;
    }
    return all_is_well();
}

bool session_rewind(session *s, int tick) {
    carom_clear_error();
    tick = tick < s->oldest ? s->oldest : tick;
    if (tick >= s->game.tick) {
        return true;
    }
    if (!session_has_future(s)) {
        s->at_newest = fingerprint_of(s);
    }
    s->verdict = REPLAY_UNTRIED;
    restore(s, moment_before(s, tick));
    while (s->game.tick < tick) {
        run_tick(s);
    }
    return all_is_well();
}

double session_collision_seconds(const session *s) {
    size_t count = s->timed_ticks < TICKS_A_SECOND ? s->timed_ticks : TICKS_A_SECOND;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += s->seconds[i];
    }
    return count ? sum / (double)count : 0;
}
