// A platformer's loop, without the graphics: run, jump at walls, land on a ledge, take a coin.
#include <carom/carom.h>

#include <stdio.h>

enum { // layers; the scenery is on the default one, 1
    HERO = 2,
    COIN = 4,
};

#define DT (1.0 / 60)
#define GRAVITY 900.0
#define RUN_SPEED 90.0
#define JUMP_SPEED 280.0

static void add_level(carom_world *world) {
    static const carom_tile cells[3][12] = {
        {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1},
        {0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1},
        {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
    };
    carom_shape map = carom_tiles_new(&(carom_tiles_def){
        .columns = 12, .rows = 3, .tile_size = {16, 16}, .top_left = {0, 64}, .cells = *cells});
    carom_world_add(world, map, &(carom_body_def){.fixed = true});
    carom_shape_release(map); // the world keeps what it needs

    // A ledge that is open from above: the hero jumps up through it, and lands on it.
    carom_world_add(world, carom_box(64, 60, 80, 4), &(carom_body_def){.one_way = {0, -1}});
    carom_world_add(world, carom_circle(132, 50, 4),
                    &(carom_body_def){.layer = CAROM_SET(COIN), .sensor = true});
}

int main(void) {
    carom_world *world = carom_world_new(NULL);
    add_level(world);
    carom_shape box =
        carom_shape_placed(carom_box(0, 0, 12, 20), CAROM_MID_BOTTOM, (carom_vec){16, 96});
    carom_body hero = carom_world_add(world, box, &(carom_body_def){.layer = CAROM_SET(HERO)});

    double fall_speed = 0;
    for (int frame = 0; frame < 600; frame++) {
        fall_speed += GRAVITY * DT;
        carom_move move =
            carom_body_move(world, hero, (carom_vec){RUN_SPEED * DT, fall_speed * DT});

        bool on_floor = false, on_wall = false;
        for (size_t i = 0; i < move.hit_count; i++) {
            on_floor |= move.hits[i].normal.y < -0.7;
            on_wall |= move.hits[i].normal.x < -0.7;
        }
        if (on_floor) {
            fall_speed = on_wall ? -JUMP_SPEED : 0;
        }

        carom_body coin;
        carom_filter coins = {.layers = CAROM_SET(COIN)};
        if (carom_world_overlapping(world, carom_body_shape(world, hero), &coins, &coin, 1) > 0) {
            carom_body_remove(world, coin);
            // Prints: took the coin, feet at y = 60
            printf("took the coin, feet at y = %g\n", carom_body_bounds(world, hero).max.y);
        }
    }
    carom_world_free(world);
    return carom_last_error().status != CAROM_OK;
}
