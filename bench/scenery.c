#include "scenery.h"

#include "base/vec.h"

#define AREA_EACH 2560.0 // square pixels
#define HEAP_BODIES 250

const char *const scenery_names[SCENERY_KINDS] = {
    "boxes", "circles", "polygons", "clusters", "sizes", "sticks", "tower", "far", "metres"};

scenery scenery_new(scenery_kind kind, size_t count) {
    scenery scene = {.kind = kind, .count = count, .unit = kind == SCENERY_METRES ? 0.01 : 1};
    double room = kind == SCENERY_CLUSTERS ? 20 : kind == SCENERY_STICKS ? 8 : 1;
    double area = AREA_EACH * room * (double)count;
    double width = kind == SCENERY_TOWER ? 200 : sqrt(area);
    carom_vec corner = kind == SCENERY_FAR ? crm_vec(16e6, -16e6) : crm_vec(0, 0);
    scene.area =
        (carom_bounds){corner, crm_add_scaled(corner, crm_vec(width, area / width), scene.unit)};
    carom_vec corners[6];
    for (int i = 0; i < 6; i++) {
        corners[i] = crm_scale(carom_direction(60 * i), 10);
    }
    scene.hexagon = carom_polygon_new(corners, 6, NULL);
    return scene;
}

void scenery_free(scenery *scene) {
    carom_shape_release(scene->hexagon);
}

static carom_vec point_in(rng *random, carom_bounds area) {
    double x = random_number(random, area.min.x, area.max.x);
    return crm_vec(x, random_number(random, area.min.y, area.max.y));
}

carom_vec scenery_point(scenery *scene) {
    return point_in(&scene->random, scene->area);
}

carom_shape scenery_shape(scenery *scene) {
    rng *random = &scene->random;
    carom_vec at = scenery_point(scene);
    carom_vec size = crm_scale(random_vec(random, 8, 24), scene->unit);
    double degrees = random_number(random, 0, 360);
    switch (scene->kind) {
    case SCENERY_CIRCLES:
        return carom_circle(at.x, at.y, size.x / 2);
    case SCENERY_POLYGONS:
        return carom_shape_moved(carom_shape_rotated(scene->hexagon, degrees), at);
    case SCENERY_STICKS:
        return carom_capsule(
            at, crm_add_scaled(at, carom_direction(degrees), random_number(random, 100, 400)), 1);
    case SCENERY_CLUSTERS: {
        rng of_heap = {(uint64_t)random_int(random, 1, (int)(scene->count / HEAP_BODIES) + 1)
                       << 32};
        at = crm_add(point_in(&of_heap, scene->area), random_vec(random, -200, 200));
        at = crm_add(at, random_vec(random, -200, 200));
        break;
    }
    case SCENERY_SIZES: // each doubling of the size covers about as much ground
        size = crm_scale(size, 0.25 / sqrt(random_number(random, 3e-5, 1)));
        break;
    default:
        break;
    }
    return carom_box(at.x, at.y, size.x, size.y);
}
