// A character in the user's own level.
#include "level_player.h"

#include "hero.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define USUAL_TILE 16.0
#define SEARCH_STEPS 64 // across and down, in looking for a place to start

// The best first. "spawn" and "start" count only alone, since enemies have those too.
static const struct spawn_name {
    const char *word;
    bool alone;
} spawn_names[] = {{"spawn", true}, {"player", true},  {"start", true},
                   {"hero", true},  {"player", false}, {"hero", false}};
static const carom_filter solids = {.sensors = CAROM_SENSORS_SKIP};

typedef struct walk {
    const carom_level *level;
    hero hero;
    carom_vec spawn;
    bool top_down;
    int falls, sensors_entered;
    double distance;
} walk;

// The level's smallest tile sets the character's size and speed.
static double scale_of(const carom_level *level) {
    double tile = INFINITY;
    for (size_t i = 0; i < level->piece_count; i++) {
        if (level->pieces[i].shape.kind == CAROM_TILES) {
            carom_vec size = carom_tiles_tile_size(level->pieces[i].shape);
            tile = lesser(tile, lesser(size.x, size.y));
        }
    }
    return isinf(tile) ? 1 : clamped(tile / USUAL_TILE, 0.25, 64);
}

static bool has_room(game *g, carom_shape shape, carom_vec feet) {
    shape = carom_shape_placed(shape, CAROM_MID_BOTTOM, feet);
    return carom_world_overlapping(g->world, shape, &solids, NULL, 0) == 0;
}

// The free place with ground under it that is nearest to `wish`; failing that, on top of it all.
static carom_vec place_near(game *g, carom_shape shape, carom_vec wish, carom_bounds area) {
    if (has_room(g, shape, wish)) {
        return wish;
    }
    carom_vec size = bounds_size(area), best = {wish.x, area.min.y};
    double least = INFINITY;
    for (int row = 0; row < SEARCH_STEPS; row++) {
        for (int column = 0; column < SEARCH_STEPS; column++) {
            carom_vec at = {area.min.x + size.x * (column + 0.5) / SEARCH_STEPS,
                            area.min.y + size.y * (row + 0.5) / SEARCH_STEPS};
            double distance = vec_length(vec_sub(at, wish));
            if (distance < least && has_room(g, shape, at) &&
                carom_world_raycast_any(g->world, at, (carom_vec){at.x, area.max.y}, NULL)) {
                least = distance;
                best = at;
            }
        }
    }
    return best;
}

static bool fits_spawn_name(const char *text, struct spawn_name name) {
    if (name.alone) {
        return strcasecmp(text, name.word) == 0;
    }
    while (*text && strncasecmp(text, name.word, strlen(name.word)) != 0) {
        text++;
    }
    return *text != '\0';
}

static carom_vec wished_spawn(game *g, const carom_level *level) {
    for (size_t i = 0; i < LENGTH(spawn_names); i++) {
        for (size_t k = 0; k < level->object_count; k++) {
            const carom_level_object *marker = &level->objects[k];
            if (marker->shape.kind != CAROM_NO_SHAPE &&
                (fits_spawn_name(marker->name, spawn_names[i]) ||
                 fits_spawn_name(marker->class_name, spawn_names[i]))) {
                return carom_shape_anchor(marker->shape, CAROM_MID_BOTTOM);
            }
        }
    }
    carom_vec middle = bounds_center(level->bounds);
    carom_nearest solid = carom_world_nearest(g->world, middle, &solids);
    return solid.body ? solid.point : middle;
}

static void set_view(game *g, walk *w, bool top_down) {
    w->top_down = top_down;
    carom_character_def def = {.top_down = top_down,
                               .step_height = CAROM_SET(4 * w->hero.scale),
                               .nudge = CAROM_SET(4 * w->hero.scale),
                               .max_fall_speed = 600 * w->hero.scale};
    carom_character_set_def(g->world, w->hero.body, &def);
    carom_body_set_velocity(g->world, w->hero.body, (carom_vec){0, 0});
}

static void start(game *g) {
    const level_setup *setup = g->setup;
    walk *w = g->state;
    w->level = setup->level;
    carom_level_add_to(setup->level, g->world, NULL);
    double scale = scale_of(w->level);
    carom_shape shape = carom_box(0, 0, 12 * scale, 15 * scale);
    w->spawn = place_near(g, shape, wished_spawn(g, w->level), w->level->bounds);
    bool stay = setup->entrance.placed && has_room(g, shape, setup->entrance.feet);
    carom_vec feet = stay ? setup->entrance.feet : w->spawn;
    w->hero = hero_add(g, carom_shape_placed(shape, CAROM_MID_BOTTOM, feet), NULL, scale);
    set_view(g, w, setup->entrance.top_down);
    g->camera.zoom = 2 / scale;
    follow(g, feet, w->level->bounds);
}

entrance level_player_whereabouts(const game *g) {
    const walk *w = g->state;
    return (entrance){w->top_down, true, hero_feet(g, &w->hero)};
}

static void tick(game *g, input in) {
    walk *w = g->state;
    if (in.pressed & KEY_1) {
        set_view(g, w, !w->top_down);
    }
    if (in.pressed & MOUSE_LEFT) {
        hero_place(g, &w->hero, in.mouse);
    }
    carom_vec before = hero_feet(g, &w->hero);
    if (w->top_down) {
        hero_roam(g, &w->hero, in);
    } else {
        hero_run(g, &w->hero, in, NULL);
    }
    carom_vec feet = hero_feet(g, &w->hero);
    w->distance += vec_length(vec_sub(feet, before));
    carom_bounds reach = bounds_grown(w->level->bounds, 8 * USUAL_TILE * w->hero.scale);
    if (!carom_contains(bounds_box(reach), feet)) {
        w->falls++;
        hero_place(g, &w->hero, w->spawn);
    }
    carom_sensor_events events = carom_world_sensor_events(g->world);
    for (size_t i = 0; i < events.count; i++) {
        w->sensors_entered += events.items[i].entered;
    }
    follow(g, feet, w->level->bounds);
}

static void draw(const game *g, painter *p) {
    const walk *w = g->state;
    paint_grid(p, 2 * USUAL_TILE * w->hero.scale);
    carom_shape view = bounds_box(carom_camera_view(p->camera));
    size_t count = carom_world_overlapping(g->world, view, NULL, NULL, 0);
    carom_body *bodies = allocate(count, sizeof *bodies);
    carom_world_overlapping(g->world, view, NULL, bodies, count);
    for (size_t i = 0; i < count; i++) {
        carom_body_def def = carom_body_get_def(g->world, bodies[i]);
        carom_shape shape = carom_body_shape(g->world, bodies[i]);
        if (def.sensor) {
            paint_shape(p, shape, faded(VIOLET, 0.6));
        } else if (vec_length(def.one_way) > 0) {
            paint_solid(p, shape, LEDGE, faded(LEDGE, 0.5));
        } else if (def.fixed) {
            paint_solid(p, shape, ROCK, EDGE);
        }
    }
    free(bodies);
    hero_paint(g, &w->hero, p);
}

static void report(const game *g, facts *list) {
    const walk *w = g->state;
    carom_vec feet = hero_feet(g, &w->hero);
    carom_stance stance = carom_character_stance(g->world, w->hero.body);

    fact(list, "view", "%s", w->top_down ? "top-down" : "platformer");
    fact(list, "feet", "%.2f, %.2f", feet.x, feet.y);
    fact(list, "touching", "%s", stance.on_floor ? "floor" : stance.on_wall ? "wall" : "nothing");
    fact(list, "distance", "%.0f px", w->distance);
    fact(list, "sensors entered", "%d", w->sensors_entered);
    fact(list, "left the level", "%d", w->falls);
}

static input pilot(game *g) {
    int *heading = &g->pilot_phase;
    const walk *w = g->state;
    carom_stance stance = carom_character_stance(g->world, w->hero.body);
    carom_probe ahead = *heading % 2 ? CAROM_PROBE_LEDGE_LEFT : CAROM_PROBE_LEDGE_RIGHT;
    double depth = bounds_size(w->level->bounds).y;
    bool brink =
        stance.on_floor && !carom_character_probe(g->world, w->hero.body, ahead, depth).hit;
    *heading += brink || (g->tick % 30 == 29 && stance.on_wall);
    unsigned sideways = *heading % 2 ? KEY_LEFT : KEY_RIGHT;
    unsigned upright = *heading / 2 % 2 ? KEY_DOWN : KEY_UP;
    unsigned jump = stance.on_wall || !stance.on_floor ? KEY_SPACE : 0;
    return (input){.held = sideways | (w->top_down ? upright : jump)};
}

const demo level_demo = {
    .name = "level",
    .summary = "Save the file, and it is reloaded",
    .keys = {{"Arrows", "move"},
             {"Space", "jump"},
             {"↓  Space", "drop through a one-way"},
             {"1", "platformer or top-down"},
             {"Click", "go there"}},
    .state_size = sizeof(walk),
    .show_ticks = 300,
    .picture_tick = 230,
    .start = start,
    .tick = tick,
    .draw = draw,
    .report = report,
    .pilot = pilot,
};
