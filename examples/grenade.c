// A grenade is lobbed from the ground, over a wall, and bounces until its fuse runs out. Each arc
// is one question, so the whole flight is known before the throw: enough to draw an aiming line.
#include <carom/carom.h>

#include <stdio.h>

#define FUSE 1.6 // seconds
#define RESTITUTION 0.5

static carom_vec bounced(carom_vec velocity, carom_vec normal) {
    double change = -(1 + RESTITUTION) * (velocity.x * normal.x + velocity.y * normal.y);
    return (carom_vec){velocity.x + normal.x * change, velocity.y + normal.y * change};
}

int main(void) {
    carom_vec outline[] = {{0, 100},   {100, 100}, {100, 40},  {110, 40}, {110, 100},
                           {260, 100}, {400, 30},  {400, 120}, {0, 120}};
    carom_shape ground = carom_polygon_new(outline, sizeof outline / sizeof *outline, NULL);
    carom_shape grenade = carom_circle(20, 97, 3);
    carom_motion flight = {.velocity = {200, -400}, .acceleration = {0, 900}};

    double fuse = FUSE;
    for (int bounces = 0; bounces < 8; bounces++) {
        carom_impact impact = carom_time_of_impact(grenade, &flight, ground, NULL, fuse);
        grenade = carom_shape_after(grenade, &flight, impact.time);
        fuse -= impact.time;
        if (!impact.hit) {
            break;
        }
        printf("bounces at (%.1f, %.1f) after %.2f s\n", impact.point.x, impact.point.y,
               FUSE - fuse);
        flight.velocity.y += flight.acceleration.y * impact.time;
        flight.velocity = bounced(flight.velocity, impact.normal);
    }
    // Prints: goes off at (289.1, 80.5)
    printf("goes off at (%.1f, %.1f)\n", grenade.origin.x, grenade.origin.y);
    carom_shape_release(ground);
    return carom_last_error().status != CAROM_OK;
}
