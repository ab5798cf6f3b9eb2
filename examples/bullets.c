// Bullets far faster than the wall is thick. None gets through, and none hits its shooter.
#include <carom/carom.h>

#include <stdio.h>

enum { // layers
    TARGET = 1,
    BULLET = 2,
};

#define BULLETS 3600
#define SPEED 100.0 // pixels a frame

int main(void) {
    carom_world *world = carom_world_new(NULL);
    carom_body ship = carom_world_add(world, carom_circle(0, 0, 12), NULL);
    carom_body wall = carom_world_add(world, carom_box(250, -250, 1, 500), NULL);

    // Bullets meet targets and not each other, so it costs nothing that all start on one spot.
    carom_body_def def = {.layer = CAROM_SET(BULLET), .hits = CAROM_SET(TARGET), .ignore = ship};
    static carom_body bullets[BULLETS];
    for (int i = 0; i < BULLETS; i++) {
        bullets[i] = carom_world_add(world, carom_point(0, 0), &def);
    }

    int stopped = 0;
    for (int frame = 0; frame < 10; frame++) {
        for (int i = 0; i < BULLETS; i++) {
            if (!carom_body_exists(world, bullets[i])) {
                continue;
            }
            carom_vec aim = carom_direction((i + 0.5) * 360 / BULLETS);
            carom_vec delta = {aim.x * SPEED, aim.y * SPEED};
            carom_move move =
                carom_body_move_with(world, bullets[i], delta, &(carom_move_def){.stop = true});
            if (move.hit_count > 0) {
                stopped += move.hits[0].body == wall;
                carom_body_remove(world, bullets[i]);
            }
        }
    }
    // Prints: the wall covers a quarter of the circle, and stopped 900 of 3600
    printf("the wall covers a quarter of the circle, and stopped %d of %d\n", stopped, BULLETS);
    carom_world_free(world);
    return carom_last_error().status != CAROM_OK;
}
