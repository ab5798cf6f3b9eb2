#include "hero.h"

#define TILE 32.0
#define SIGHT 420.0
#define SHYNESS 80.0    // how far the crowd keeps from the hero
#define CROWD_SPEED 1.2 // pixels a tick

enum {
    CROWD = 90,
    RAYS = 720
};

enum { // a layer
    WALLS = 2
};

// clang-format off
static const char *const map[] = {
    "##############################",
    "#        #         #         #",
    "#        #         #         #",
    "#        #                   #",
    "#                  #         #",
    "#        #         #         #",
    "#        #         #         #",
    "#### ########   ######### ####",
    "#                            #",
    "#                            #",
    "#                            #",
    "#                            #",
    "#                            #",
    "###### ######     #### #######",
    "#           #     #          #",
    "#           #     #          #",
    "#   ##            #    ##    #",
    "#   ##      #          #     #",
    "#           #     #          #",
    "##############################",
};
// clang-format on

static const carom_filter walls_only = {.layer = CAROM_SET(WALLS)};

typedef struct top_down {
    hero hero;
    carom_body walls[9];
    struct walker {
        carom_body body;
        double heading;
        bool seen;
    } crowd[CROWD];
    int seen, doorways;
    bool in_doorway;
    size_t overlaps;
} top_down;

static void start(game *g) {
    top_down *s = g->state;
    carom_shape walls[] = {
        tiles_from_text(map, LENGTH(map), "#", (carom_tiles_def){.tile_size = {TILE, TILE}}),
        carom_circle(240, 336, 22),
        carom_circle(400, 336, 14),
        carom_circle(560, 336, 14),
        carom_circle(720, 336, 22),
        carom_shape_rotated(carom_box(445, 60, 40, 40), 45),
        carom_shape_rotated(carom_box(740, 70, 110, 16), 25),
        carom_capsule((carom_vec){470, 500}, (carom_vec){520, 540}, 10),
        carom_rounded_box(90, 60, 70, 36, 10),
    };
    carom_body_def def = {.fixed = true, .layer = CAROM_SET(WALLS)};
    carom_world_add_many(g->world, walls, LENGTH(walls), &def, NULL, s->walls);
    carom_shape_release(walls[0]);
    carom_character_def from_above = {.top_down = true, .nudge = CAROM_SET(8)};
    s->hero = hero_add(g, carom_circle(80, 150, 12), &from_above, 1.4);
    for (int i = 0; i < CROWD;) {
        double x = roll(&g->random, TILE, STAGE_WIDTH - TILE);
        carom_shape shape = carom_circle(x, roll(&g->random, TILE, STAGE_HEIGHT - TILE), 7);
        if (carom_world_overlapping(g->world, shape, NULL, NULL, 0) == 0) {
            s->crowd[i].body = carom_world_add_character(g->world, shape, NULL, &from_above);
            s->crowd[i++].heading = roll(&g->random, 0, 360);
        }
    }
}

// One who sees the hero comes to look, from a safe distance. The others wander.
static void move_walker(game *g, struct walker *w, carom_vec hero_at) {
    carom_vec at = carom_body_center(g->world, w->body), away = vec_sub(at, hero_at);
    double distance = vec_length(away);
    w->seen = distance < SIGHT && !carom_world_raycast_any(g->world, hero_at, at, &walls_only);
    w->heading += roll(&g->random, -8, 8);
    carom_vec way = vec_scale(carom_direction(w->heading), 0.6);
    if (w->seen) {
        way = vec_add(way, vec_scale(vec_unit(away), clamped((SHYNESS - distance) / 16, -0.5, 3)));
    }
    if (carom_body_move(g->world, w->body, vec_scale(way, CROWD_SPEED)).hit_count) {
        w->heading += 25;
    }
}

static bool is_doorway(carom_shape tiles, carom_cell at) {
    return (carom_tiles_get(tiles, (carom_cell){at.x - 1, at.y}) &&
            carom_tiles_get(tiles, (carom_cell){at.x + 1, at.y})) ||
           (carom_tiles_get(tiles, (carom_cell){at.x, at.y - 1}) &&
            carom_tiles_get(tiles, (carom_cell){at.x, at.y + 1}));
}

static void tick(game *g, input in) {
    top_down *s = g->state;
    if (in.held & MOUSE_LEFT) {
        in.held |= arrows_toward(carom_body_center(g->world, s->hero.body), in.mouse, 4);
    }
    hero_roam(g, &s->hero, in);
    carom_vec at = carom_body_center(g->world, s->hero.body);
    carom_shape tiles = carom_body_shape(g->world, s->walls[0]);
    bool in_doorway = is_doorway(tiles, carom_tiles_cell_at(tiles, at));
    s->doorways += s->in_doorway && !in_doorway;
    s->in_doorway = in_doorway;
    s->seen = 0;
    for (int i = 0; i < CROWD; i++) {
        move_walker(g, &s->crowd[i], at);
        s->seen += s->crowd[i].seen;
    }
    s->overlaps += carom_world_pairs(g->world).count;
}

static void draw(const game *g, painter *p) {
    const top_down *s = g->state;
    paint_grid(p, TILE);
    carom_vec eye = carom_body_center(g->world, s->hero.body), lit[RAYS];
    for (int i = 0; i < RAYS; i++) {
        carom_vec end = vec_add(eye, vec_scale(carom_direction(360.0 * i / RAYS), SIGHT));
        carom_hit hit = carom_world_raycast(g->world, eye, end, &walls_only);
        lit[i] = hit.hit ? hit.point : end;
    }
    paint_glow(p, lit, RAYS, eye, SIGHT, faded(AMBER, 0.3));
    for (size_t i = 0; i < LENGTH(s->walls); i++) {
        paint_solid(p, carom_body_shape(g->world, s->walls[i]), ROCK, EDGE);
    }
    for (int i = 0; i < CROWD; i++) {
        paint_shape(p, carom_body_shape(g->world, s->crowd[i].body),
                    s->crowd[i].seen ? RED : faded(BLUE, 0.45));
    }
    hero_paint(g, &s->hero, p);
}

static void report(const game *g, facts *list) {
    const top_down *s = g->state;
    fact(list, "crowd", "%d", CROWD);
    fact(list, "in sight", "%d", s->seen);
    fact(list, "doorways passed", "%d", s->doorways);
    fact(list, "overlaps so far", "%zu", s->overlaps);
}

// It aims badly at each doorway, and slides in round the corner.
static input pilot(game *g) {
    int *leg = &g->pilot_phase;
    static const carom_vec route[] = {{260, 136}, {400, 152}, {480, 200}, {470, 300}, {490, 440},
                                      {430, 520}, {220, 520}, {200, 380}, {150, 300}, {138, 160}};
    const top_down *s = g->state;
    carom_vec at = carom_body_center(g->world, s->hero.body), to = route[*leg % (int)LENGTH(route)];
    *leg += vec_length(vec_sub(to, at)) < 12;
    return (input){.held = arrows_toward(at, to, 6)};
}

const demo top_down_demo = {
    .name = "top-down",
    .summary = "Corners and doorways, line of sight, and a crowd",
    .keys = {{"Arrows", "walk"}, {"Mouse", "hold to walk there"}},
    .state_size = sizeof(top_down),
    .show_ticks = 330,
    .picture_tick = 200,
    .start = start,
    .tick = tick,
    .draw = draw,
    .report = report,
    .pilot = pilot,
};
