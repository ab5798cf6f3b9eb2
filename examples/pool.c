// A break in pool. The balls roll to a true stop, and the shot is symmetric because all the hits of
// one instant are solved together.
#include <carom/carom.h>

#include <math.h>
#include <stdio.h>

#define BALLS 16
#define RADIUS 10.0

int main(void) {
    carom_world *world = carom_world_new(NULL);
    carom_body_def cushion = {.restitution = CAROM_SET(0.8)};
    carom_world_add(world, carom_box(-20, -220, 840, 20), &cushion);
    carom_world_add(world, carom_box(-20, 200, 840, 20), &cushion);
    carom_world_add(world, carom_box(-20, -200, 20, 400), &cushion);
    carom_world_add(world, carom_box(800, -200, 20, 400), &cushion);

    carom_body_def ball = {.on_hit = CAROM_BOUNCE, .restitution = CAROM_SET(0.95), .friction = 60};
    carom_body balls[BALLS] = {carom_world_add(world, carom_circle(200, 0, RADIUS), &ball)};
    for (int row = 0, count = 1; row < 5; row++) {
        for (int i = 0; i <= row; i++) {
            carom_shape shape =
                carom_circle(600 + row * sqrt(3) * RADIUS, (2 * i - row) * RADIUS, RADIUS);
            balls[count++] = carom_world_add(world, shape, &ball);
        }
    }

    carom_body_set_velocity(world, balls[0], (carom_vec){1500, 0});
    double loudest = 0;
    while (!carom_world_is_at_rest(world)) {
        carom_step step = carom_world_step(world, 1.0 / 60);
        if (step.status) {
            return 1;
        }
        for (size_t i = 0; i < step.hit_count; i++) {
            loudest = fmax(loudest, step.hits[i].speed); // a game would play a click this loud
        }
    }

    carom_vec centers[BALLS];
    carom_bodies_anchors(world, balls, BALLS, CAROM_CENTER, centers);
    int left = 0;
    int right = 0;
    for (int i = 0; i < BALLS; i++) {
        left += centers[i].y < -0.001;
        right += centers[i].y > 0.001;
    }
    // Prints: the hardest hit was at 1485 px/s
    printf("the hardest hit was at %.0f px/s\n", loudest);
    // Prints: 6 balls lie left of the line of the shot, and 6 right
    printf("%d balls lie left of the line of the shot, and %d right\n", left, right);
    carom_world_free(world);
    return carom_last_error().status != CAROM_OK;
}
