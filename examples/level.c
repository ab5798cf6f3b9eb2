// Loads a Tiled level, drops a hero at its spawn point, and looks round for coins.
//
//     level examples/levels/cavern.tmx
#include <carom/carom.h>
#include <carom/level.h>

#include <stdio.h>
#include <string.h>

static void play(const carom_level *level, carom_world *world) {
    const carom_level_object *spawn = carom_level_find(level, "spawn");
    carom_vec feet = spawn ? spawn->position : level->bounds.min;
    carom_shape box = carom_shape_placed(carom_box(0, 0, 12, 28), CAROM_MID_BOTTOM, feet);
    carom_body hero = carom_world_add(world, box, NULL);

    carom_move fall = carom_body_move(world, hero, (carom_vec){0, 1000});
    if (fall.hit_count > 0) {
        carom_level_source floor = carom_level_source_of(level, fall.hits[0]);
        // Prints: landed on the layer "Collision" at y = 416
        printf("landed on the layer \"%s\" at y = %g\n", floor.layer->name, fall.hits[0].point.y);
    }

    carom_vec eyes = carom_body_anchor(world, hero, CAROM_MID_TOP);
    int coins = 0, in_sight = 0;
    for (size_t i = 0; i < level->object_count; i++) {
        if (strcmp(level->objects[i].class_name, "coin") == 0) {
            carom_vec coin = carom_shape_anchor(level->objects[i].shape, CAROM_CENTER);
            in_sight +=
                !carom_world_raycast_any(world, eyes, coin, &(carom_filter){.ignore = hero});
            coins++;
        }
    }
    printf("%d of %d coins are in sight\n", in_sight, coins);
}

int main(int argc, char **argv) {
    carom_world *world = carom_world_new(NULL);
    carom_level *level = carom_level_load(argc > 1 ? argv[1] : "examples/levels/cavern.tmx", NULL);
    bool loaded = level && carom_level_add_to(level, world, NULL);
    if (loaded) {
        play(level, world);
    } else {
        fprintf(stderr, "%s\n", carom_last_error().message);
    }
    carom_level_free(level);
    carom_world_free(world);
    return !loaded;
}
