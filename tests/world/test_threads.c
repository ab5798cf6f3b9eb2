// Many threads query one prepared world, and share shape data. Under ThreadSanitizer, which
// `make test` runs this with, any race fails it.
#include "support/random.h"
#include "support/testing.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define THREADS 4
#define SIDE 600.0

enum {
    POLYGON,
    COMPOUND,
    MASK,
    TILES,
    KINDS
};

typedef struct worker {
    pthread_t thread;
    carom_world *world;
    carom_shape shapes[KINDS];
    uint64_t digest;
    size_t found;
} worker;

// cmocka's assertions work on the main thread alone, so the others only record what they saw.
static void run_together(worker *workers, void *(*work)(void *)) {
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(workers[i].thread, NULL), 0);
    }
}

static void make_shapes(carom_shape *shapes, carom_allocator allocator) {
    const carom_vec notched[] = {{0, 0}, {20, 0}, {20, 20}, {10, 6}, {0, 20}};
    shapes[POLYGON] =
        carom_polygon_new(notched, COUNT(notched), &(carom_polygon_def){.allocator = allocator});
    const carom_shape parts[] = {carom_circle(0, 0, 6), carom_box(4, -2, 20, 4), shapes[POLYGON]};
    shapes[COMPOUND] =
        carom_compound_new(parts, COUNT(parts), &(carom_compound_def){.allocator = allocator});
    shapes[MASK] = carom_mask_from_shape_new(carom_circle(12, 12, 12), &allocator);
    const carom_tile cells[] = {1, 0, 1, 1, 1, 0};
    shapes[TILES] = carom_tiles_new(&(carom_tiles_def){
        .columns = 3, .rows = 2, .tile_size = {8, 8}, .cells = cells, .allocator = allocator});
    for (int kind = 0; kind < KINDS; kind++) {
        assert_true(carom_shape_is_valid(shapes[kind]));
    }
}

static void release_shapes(const carom_shape *shapes) {
    for (int kind = 0; kind < KINDS; kind++) {
        carom_shape_release(shapes[kind]);
    }
}

static carom_shape random_shape(rng *random, const carom_shape *shapes) {
    int kind = random_int(random, 0, KINDS + 1);
    carom_shape shape = kind < KINDS    ? shapes[kind]
                        : kind == KINDS ? carom_circle(0, 0, 5)
                                        : carom_box(0, 0, 14, 9);
    return carom_shape_placed(shape, CAROM_CENTER, random_vec(random, 0, SIDE));
}

static void note_bodies(worker *self, const carom_body *bodies, size_t count, size_t capacity) {
    for (size_t i = 0; i < count && i < capacity; i++) {
        self->digest = crm_digest(self->digest, bodies[i]);
    }
    self->found += count;
}

static void note_hits(worker *self, const carom_hit *hits, size_t count, size_t capacity) {
    for (size_t i = 0; i < count && i < capacity; i++) {
        self->digest = crm_digest_number(crm_digest(self->digest, hits[i].body), hits[i].time);
    }
    self->found += count;
}

static void *ask_everything(void *context) {
    enum {
        ROOM = 32
    };
    worker *self = context;
    carom_world *world = self->world;
    carom_body bodies[ROOM];
    carom_hit hits[ROOM];
    rng random = {7};
    for (int i = 0; i < 40 * EFFORT; i++) {
        const carom_filter *filter = i % 2 ? NULL : &(carom_filter){.layer = CAROM_SET(6)};
        carom_shape shape = random_shape(&random, self->shapes);
        carom_vec start = random_vec(&random, 0, SIDE);
        carom_vec end = random_vec(&random, 0, SIDE);
        carom_vec delta = random_vec(&random, -30, 30);

        note_bodies(self, bodies, carom_world_overlapping(world, shape, filter, bodies, ROOM),
                    ROOM);
        note_bodies(self, bodies, carom_world_at(world, start, filter, bodies, ROOM), ROOM);
        note_hits(self, hits, carom_world_raycast_all(world, start, end, filter, hits, ROOM), ROOM);
        note_hits(self, hits, carom_world_sweep_all(world, shape, delta, filter, hits, ROOM), ROOM);
        hits[0] = carom_world_raycast(world, start, end, filter);
        hits[1] = carom_world_sweep(world, shape, delta, filter);
        note_hits(self, hits, 2, ROOM);
        self->found += carom_world_raycast_any(world, start, end, filter);
        carom_body nearest = carom_world_nearest(world, start, filter).body;
        self->digest = crm_digest_vec(self->digest, carom_body_center(world, nearest));
    }
    self->digest = crm_digest(self->digest, carom_last_error().status);
    return NULL;
}

// The threads go first, so that they are the ones to meet any work that prepare left undone.
static void assert_threads_agree(carom_world *world, const carom_shape *shapes) {
    assert_true(carom_world_prepare(world));
    worker alone = {.world = world};
    memcpy(alone.shapes, shapes, sizeof alone.shapes);
    worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = alone;
    }
    run_together(workers, ask_everything);
    ask_everything(&alone);
    assert_int_equal(carom_last_error().status, CAROM_OK);
    assert_true(alone.found > 200);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(workers[i].digest, alone.digest);
        assert_int_equal(workers[i].found, alone.found);
    }
}

TEST(a_prepared_world_answers_many_threads_as_it_does_one) {
    carom_shape shapes[KINDS];
    make_shapes(shapes, (carom_allocator){0});
    carom_world *world = carom_world_new(NULL);
    rng random = {1};
    carom_body bodies[600];
    for (size_t i = 0; i < COUNT(bodies); i++) {
        carom_body_def def = {
            .layer = CAROM_SET(1U << i % 3), .fixed = i % 7 == 1, .sensor = i % 11 == 0};
        if (i % 7 == 2) {
            def.velocity = random_vec(&random, -90, 90);
        }
        bodies[i] = carom_world_add(world, random_shape(&random, shapes), &def);
    }
    assert_threads_agree(world, shapes);

    // Each kind of change leaves the index in another state: a few moved, all moved, some gone.
    const size_t strides[] = {50, 1, 1, 9};
    for (size_t round = 0; round < COUNT(strides); round++) {
        for (size_t i = 0; i < COUNT(bodies); i += strides[round]) {
            assert_true(carom_body_set_center(world, bodies[i], random_vec(&random, 0, SIDE)));
        }
        assert_threads_agree(world, shapes);
    }
    assert_int_equal(carom_world_step(world, 1.0 / 60).status, CAROM_OK);
    assert_threads_agree(world, shapes);
    assert_int_equal(carom_bodies_remove(world, bodies, 200), 200);
    assert_threads_agree(world, shapes);

    carom_world_free(world);
    release_shapes(shapes);
}

// Relaxed, so that the count does not order the threads and hide a race.
static void *allocate_counted(size_t size, void *blocks) {
    atomic_fetch_add_explicit((atomic_int *)blocks, 1, memory_order_relaxed);
    return malloc(size);
}

static void release_counted(void *memory, size_t size, void *blocks) {
    (void)size;
    atomic_fetch_sub_explicit((atomic_int *)blocks, 1, memory_order_relaxed);
    free(memory);
}

// Puts the shared shapes in a world of its own, edits them there, and gives up its references.
static void *use_and_release(void *context) {
    worker *self = context;
    for (int i = 0; i < 50 * EFFORT; i++) {
        carom_world *world = carom_world_new(NULL);
        carom_body bodies[KINDS];
        carom_world_add_many(world, self->shapes, KINDS, NULL, NULL, bodies);
        carom_body_carve(world, bodies[MASK], carom_circle(12, 12, 4));
        carom_body_set_tile(world, bodies[TILES], (carom_cell){1, 0}, 1);
        self->found += carom_mask_count(carom_body_shape(world, bodies[MASK])) <
                           carom_mask_count(self->shapes[MASK]) &&
                       carom_tiles_get(self->shapes[TILES], (carom_cell){1, 0}) == 0 &&
                       carom_world_pairs(world).count > 0;
        carom_world_free(world);
    }
    release_shapes(self->shapes);
    return NULL;
}

TEST(shared_data_is_freed_once_by_whichever_thread_is_last) {
    atomic_int blocks = 0;
    worker workers[THREADS] = {0};
    make_shapes(workers[0].shapes, (carom_allocator){allocate_counted, release_counted, &blocks});
    for (int i = 1; i < THREADS; i++) {
        workers[i] = workers[0];
        for (int kind = 0; kind < KINDS; kind++) {
            carom_shape_retain(workers[i].shapes[kind]);
        }
    }
    assert_true(blocks >= KINDS);
    run_together(workers, use_and_release);
    assert_int_equal(blocks, 0);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(workers[i].found, 50 * EFFORT);
    }
}

static void *fail_in_its_own_words(void *context) {
    worker *self = context;
    char words[32];
    (void)snprintf(words, sizeof words, "%p", context);
    for (int i = 0; i < 1000; i++) {
        carom_set_error(CAROM_ERROR_LIMIT, "%s", words);
        self->found += strcmp(carom_last_error().message, words) == 0;
    }
    return NULL;
}

TEST(each_thread_has_its_own_last_error) {
    worker workers[THREADS] = {0};
    run_together(workers, fail_in_its_own_words);
    assert_int_equal(carom_last_error().status, CAROM_OK);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(workers[i].found, 1000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prepared_world_answers_many_threads_as_it_does_one),
        cmocka_unit_test(shared_data_is_freed_once_by_whichever_thread_is_last),
        cmocka_unit_test(each_thread_has_its_own_last_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
