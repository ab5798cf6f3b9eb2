#include <carom/carom.h>

int main(void) {
    carom_world *world = carom_world_new(NULL);
    carom_world_add(world, carom_box(0, 100, 400, 16), NULL);
    carom_body ball = carom_world_add(world, carom_circle(50, 0, 4), NULL);
    carom_vec fall = {0, 1000};
    carom_body_move(world, ball, fall);
    bool landed = carom_body_center(world, ball).y == 96;
    carom_world_free(world);
    return landed ? 0 : 1;
}
