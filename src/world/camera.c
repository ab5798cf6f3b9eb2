#include "world/camera.h"

#define LEAST_ZOOM (1 / CAROM_MAX_NUMBER)

static bool check_screen_size(const char *name, carom_vec size) {
    if (!crm_check_size_field(name, ".x", size.x) || !crm_check_size_field(name, ".y", size.y)) {
        return false;
    }
    return (size.x > 0 && size.y > 0) ||
           carom_set_error(CAROM_ERROR_ARGUMENT, "%s is %g by %g, and must not be empty", name,
                           size.x, size.y);
}

bool crm_settle_camera(carom_camera *camera) {
    if (!crm_check_vec("camera.center", camera->center) ||
        !check_screen_size("camera.screen_size", camera->screen_size) ||
        !crm_check_size("camera.zoom", camera->zoom)) {
        return false;
    }
    camera->zoom = camera->zoom == 0 ? 1 : camera->zoom;
    return camera->zoom >= LEAST_ZOOM ||
           carom_set_error(CAROM_ERROR_ARGUMENT, "camera.zoom is %g, and must be at least 2^-24",
                           camera->zoom);
}

carom_vec carom_camera_to_world(carom_camera camera, carom_vec screen_point) {
    bool valid = crm_settle_camera(&camera) && crm_check_vec("screen_point", screen_point);
    return valid ? crm_to_world(&camera, screen_point) : crm_vec(0, 0);
}

carom_vec carom_camera_to_screen(carom_camera camera, carom_vec world_point) {
    bool valid = crm_settle_camera(&camera) && crm_check_vec("world_point", world_point);
    return valid ? crm_to_screen(&camera, world_point) : crm_vec(0, 0);
}

carom_bounds carom_camera_view(carom_camera camera) {
    return crm_settle_camera(&camera) ? crm_camera_view(&camera, 0) : crm_bounds_at(crm_vec(0, 0));
}

carom_camera carom_camera_fit(carom_bounds bounds, carom_vec screen_size) {
    carom_vec center = crm_scale(crm_add(bounds.min, bounds.max), 0.5);
    if (!crm_check_bounds("bounds", bounds) || !crm_check_vec("the centre of bounds", center) ||
        !check_screen_size("screen_size", screen_size)) {
        return (carom_camera){.zoom = 0};
    }
    carom_vec size = crm_bounds_size(bounds);
    double units_per_pixel = crm_max(size.x / screen_size.x, size.y / screen_size.y);
    double zoom = units_per_pixel > 0 ? 1 / units_per_pixel : 1;
    return (carom_camera){center, screen_size, crm_clamp(zoom, LEAST_ZOOM, CAROM_MAX_NUMBER)};
}
