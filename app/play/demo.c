#include "demo.h"

#include "program.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define FENCE_WIDTH 64.0
#define CAMERA_EASE 0.1 // of the way, each tick

const demo *const demos[] = {
    &platformer_demo,
    &top_down_demo,
    &bullets_demo,
    &billiards_demo,
    &two_balls_demo,
    &shapes_demo,
    &absolute_demo,
    &broad_phase_demo,
    &terrain_demo,
    &tunnelling_demo,
#ifdef PLAY_HAVE_CHIPMUNK
    &crates_demo,
#endif
    NULL,
};

const demo *find_demo(const char *name) {
    const demo *const *at = demos;
    while (*at && strcmp((*at)->name, name) != 0) {
        at++;
    }
    return *at;
}

carom_vec arrows(unsigned keys) {
    return (carom_vec){!!(keys & KEY_RIGHT) - !!(keys & KEY_LEFT),
                       !!(keys & KEY_DOWN) - !!(keys & KEY_UP)};
}

unsigned arrows_toward(carom_vec from, carom_vec to, double near) {
    carom_vec way = vec_sub(to, from);
    return (way.x > near ? KEY_RIGHT : 0U) | (way.x < -near ? KEY_LEFT : 0U) |
           (way.y > near ? KEY_DOWN : 0U) | (way.y < -near ? KEY_UP : 0U);
}

static double kept_within(double center, double half_view, double least, double most) {
    bool fits = most - least <= 2 * half_view;
    return fits ? (least + most) / 2 : clamped(center, least + half_view, most - half_view);
}

void follow(game *g, carom_vec target, carom_bounds limits) {
    carom_vec half = vec_scale(bounds_size(carom_camera_view(g->camera)), 0.5);
    target = (carom_vec){kept_within(target.x, half.x, limits.min.x, limits.max.x),
                         kept_within(target.y, half.y, limits.min.y, limits.max.y)};
    g->camera.center = vec_between(g->camera.center, target, g->tick == 0 ? 1 : CAMERA_EASE);
}

void add_fence(game *g, carom_bounds inside, const carom_body_def *def) {
    carom_shape sides[4];
    fence_sides(inside, FENCE_WIDTH, sides);
    carom_body_def fixed = def ? *def : (carom_body_def){0};
    fixed.fixed = true;
    carom_world_add_many(g->world, sides, 4, &fixed, NULL, NULL);
}

carom_shape tiles_from_text(const char *const *rows, size_t row_count, const char *legend,
                            carom_tiles_def def) {
    size_t columns = strlen(rows[0]);
    carom_tile *cells = allocate(row_count * columns, sizeof *cells);
    for (size_t i = 0; i < row_count * columns; i++) {
        const char *letter = strchr(legend, rows[i / columns][i % columns]);
        cells[i] = (carom_tile)(letter ? letter - legend + 1 : 0);
    }
    def.columns = (int32_t)columns;
    def.rows = (int32_t)row_count;
    def.cells = cells;
    carom_shape tiles = carom_tiles_new(&def);
    free(cells);
    return tiles;
}

void fact(facts *list, const char *name, const char *format, ...) {
    if (list->count == MOST_FACTS) {
        return;
    }
    struct fact *item = &list->items[list->count++];
    item->name = name;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item->value, sizeof item->value, format, arguments);
    va_end(arguments);
}
