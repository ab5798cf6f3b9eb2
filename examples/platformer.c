// A platformer's loop, without the graphics: run, jump a wall, ride a lift, and take a coin.
#include <carom/carom.h>

#include <stdio.h>

#define DT (1.0 / 60)
#define GRAVITY 900.0
#define RUN_SPEED 90.0
#define JUMP_SPEED 220.0

static void add_tiles(carom_world *world) {
    static const carom_tile cells[2][12] = {
        {0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0},
        {1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1},
    };
    carom_shape map = carom_tiles_new(&(carom_tiles_def){
        .columns = 12, .rows = 2, .tile_size = {16, 16}, .top_left = {0, 80}, .cells = *cells});
    carom_world_add(world, map, &(carom_body_def){.fixed = true});
    carom_shape_release(map); // the world keeps what it needs
}

int main(void) {
    carom_world *world = carom_world_new(NULL);
    add_tiles(world);
    carom_body lift =
        carom_world_add(world, carom_box(144, 96, 32, 4), &(carom_body_def){.one_way = {0, -1}});
    carom_world_add(world, carom_circle(144, 20, 4),
                    &(carom_body_def){.sensor = true, .user = "coin"});
    carom_body hero = carom_world_add_character(world, carom_box(8, 76, 12, 20), NULL, NULL);

    for (int frame = 0; frame < 240; frame++) {
        // Platforms go first, and carry whoever stands on them.
        carom_stance stance = carom_character_stance(world, hero);
        bool riding = stance.floor == lift;
        carom_body_push(world, lift, (carom_vec){0, riding ? -1 : 0}, DT);

        // A game would read the keys here.
        carom_vec velocity = carom_body_velocity(world, hero);
        velocity.x = riding ? 0 : RUN_SPEED;
        if (stance.on_floor && stance.on_wall) {
            velocity.y = -JUMP_SPEED;
        }
        carom_body_set_velocity(world, hero, velocity);
        carom_character_move_and_slide(world, hero, DT, (carom_vec){0, GRAVITY}, NULL);

        carom_sensor_events events = carom_world_sensor_events(world);
        for (size_t i = 0; i < events.count; i++) {
            carom_sensor_event event = events.items[i];
            if (event.entered && event.body == hero) {
                // Prints: took the coin, with feet at y = 43
                printf("took the %s, with feet at y = %g\n", (const char *)event.sensor_user,
                       carom_body_bounds(world, hero).max.y);
                carom_body_remove(world, event.sensor);
            }
        }
    }
    carom_world_free(world);
    return carom_last_error().status != CAROM_OK;
}
