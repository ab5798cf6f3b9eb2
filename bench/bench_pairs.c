// Move every body, then find all pairs. Times are for one body in one frame.
#include "base/vec.h"
#include "crowd.h"
#include "harness.h"
#include "peer_index.h"
#include "support/allocator.h"

#include <stdio.h>
#include <string.h>

#define COVERAGE 0.2
#define FRAMES_EACH_WAY 32 // then the boxes turn back, so that the scene keeps its look

// One contestant, with its own copy of the scene. A round is enough frames to defeat the branch
// predictor. Working out the new places is timed for all alike.
typedef struct player {
    crowd boxes;
    size_t frames, frame;
    const peer_index *peer;
    void *index;
    carom_world *world;
    carom_body *bodies;
    carom_vec *corners;
} player;

static void start_frame(player *p) {
    if (++p->frame % FRAMES_EACH_WAY == 0) {
        for (size_t i = 0; i < p->boxes.count; i++) {
            p->boxes.velocities[i] = crm_neg(p->boxes.velocities[i]);
        }
    }
}

static double play_with_carom(void *state) {
    player *p = state;
    size_t pairs = 0;
    for (size_t frame = 0; frame < p->frames; frame++) {
        start_frame(p);
        for (size_t i = 0; i < p->boxes.count; i++) {
            p->corners[i] = crm_add(p->corners[i], p->boxes.velocities[i]);
        }
        carom_bodies_set_anchors(p->world, p->bodies, p->boxes.count, CAROM_TOP_LEFT, p->corners);
        pairs += carom_world_pairs(p->world).count;
    }
    return (double)pairs;
}

static double play_with_peer(void *state) {
    player *p = state;
    size_t pairs = 0;
    for (size_t frame = 0; frame < p->frames; frame++) {
        start_frame(p);
        for (size_t i = 0; i < p->boxes.count; i++) {
            p->boxes.bounds[i] = crm_bounds_moved(p->boxes.bounds[i], p->boxes.velocities[i]);
        }
        pairs += p->peer->move_and_pair(p->index);
    }
    return (double)pairs;
}

// Chipmunk's tree puts most boxes back every seventh frame, so a shorter round hides that cost. At
// a million it is hidden all the same, in the peer's favour, to keep the run short.
static player player_new(crowd_layout layout, size_t count) {
    size_t frames = count < 1000000 ? 7 + BENCH_DISTINCT_CASES / count : 1;
    return (player){.boxes = crowd_new(layout, count, COVERAGE), .frames = frames};
}

static void enter_carom(player *p, const carom_world_def *def) {
    p->bodies = bench_allocate(p->boxes.count, sizeof *p->bodies);
    p->corners = bench_allocate(p->boxes.count, sizeof *p->corners);
    p->world = crowd_world(&p->boxes, def, p->bodies);
    carom_bodies_anchors(p->world, p->bodies, p->boxes.count, CAROM_TOP_LEFT, p->corners);
}

static void player_free(player *p) {
    if (p->peer) {
        p->peer->destroy(p->index);
    }
    carom_world_free(p->world);
    free(p->bodies);
    free(p->corners);
    crowd_free(&p->boxes);
}

static void time_pairs(const char *name, crowd_layout layout, size_t count) {
    player ours = player_new(layout, count);
    enter_carom(&ours, NULL);
    bench_case work = {.name = name,
                       .operations = count * ours.frames,
                       .rounds = count < 100000    ? 9
                                 : count < 1000000 ? 3
                                                   : 1,
                       .goal = count < 1000 ? 0 : 5,
                       .carom = {.run = play_with_carom, .state = &ours}};
    player peers[BENCH_MAX_PEERS];
    size_t peer_count = 0;
    for (const peer_index *peer = peer_indexes; peer->name; peer++) {
        // At a million a peer's frame takes seconds, and this one is far behind at every size.
        if (count >= 1000000 && strstr(peer->name, "Box2D")) {
            continue;
        }
        player *p = &peers[peer_count];
        *p = player_new(layout, count);
        p->peer = peer;
        p->index = peer->create(
            &(peer_boxes){p->boxes.bounds, p->boxes.velocities, count, CROWD_BOX_SIZE});
        work.peers[peer_count++] =
            (bench_runner){.name = peer->name, .run = play_with_peer, .state = p};
    }
    bench_run(&work);
    player_free(&ours);
    while (peer_count > 0) {
        player_free(&peers[--peer_count]);
    }
}

// With every structure in use: the tree, then the hash, and the sweep with its list of pairs.
static void weigh_bodies(const char *name, size_t count) {
    test_heap heap = {0};
    player ours = player_new(CROWD_EVEN, count);
    enter_carom(&ours, &(carom_world_def){.allocator = test_allocator(&heap)});
    for (int frame = 0; frame < 8; frame++) {
        carom_world_prepare(ours.world);
        play_with_carom(&ours);
    }
    bench_figure(name, (double)heap.bytes / (double)count, "bytes", 256);
    player_free(&ours);
}

int main(int argc, char **argv) {
    static const char *const layouts[] = {"even", "clustered", "giants"};
    static const char *const sizes[] = {"ten", "100", "1k", "10k", "100k", "1M"};
    bench_start(argc, argv);
    for (crowd_layout layout = CROWD_EVEN; layout <= CROWD_GIANTS; layout++) {
        for (size_t i = 0, count = 10; i < 6; i++, count *= 10) {
            char name[64];
            snprintf(name, sizeof name, "move and pair %s, %s", sizes[i], layouts[layout]);
            if (bench_wanted(name) && (count >= 1000 || layout == CROWD_EVEN)) {
                time_pairs(name, layout, count);
            }
        }
    }
    if (bench_wanted("memory a body, at a million")) {
        weigh_bodies("memory a body, at a million", 1000000);
    }
    return bench_finish();
}
