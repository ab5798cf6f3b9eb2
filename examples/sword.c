// A sword sweeps through 150 degrees in one frame. It touches the troll at neither end of the
// frame, and still the blow lands, at the right moment and on the right part.
#include <carom/carom.h>

#include <stdio.h>

#define FRAME (1.0 / 60)

int main(void) {
    carom_vec shoulder = {0, 0};
    carom_shape sword = carom_capsule((carom_vec){0, -8}, (carom_vec){0, -48}, 1.5);
    carom_motion swing = {.spin = 150 / FRAME, .pivot = shoulder, .pivot_set = true};

    const char *names[] = {"head", "body"};
    carom_shape limbs[] = {carom_circle(44, -12, 6), carom_box(38, -6, 14, 26)};
    carom_shape troll = carom_compound_new(limbs, 2, NULL);
    carom_motion charge = {.velocity = {-120, 0}};

    carom_impact blow = carom_time_of_impact(sword, &swing, troll, &charge, FRAME);
    if (blow.hit) {
        // Prints: struck the head at (40.6, -17.4), 65 degrees into the swing
        printf("struck the %s at (%.1f, %.1f), %.0f degrees into the swing\n", names[blow.part],
               blow.point.x, blow.point.y, swing.spin * blow.time);
    }
    carom_shape_release(troll);
    return !blow.hit;
}
