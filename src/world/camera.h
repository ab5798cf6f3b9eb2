// The camera's arithmetic, unchecked.
#ifndef CRM_WORLD_CAMERA_H
#define CRM_WORLD_CAMERA_H

#include "base/check.h"

#include <carom/draw.h>

// Also fills in the default zoom, which the calls below need.
bool crm_settle_camera(carom_camera *camera);

CRM_INLINE carom_vec crm_to_screen(const carom_camera *camera, carom_vec point) {
    return crm_add_scaled(crm_scale(camera->screen_size, 0.5), crm_sub(point, camera->center),
                          camera->zoom);
}

CRM_INLINE carom_vec crm_to_world(const carom_camera *camera, carom_vec point) {
    carom_vec offset = crm_add_scaled(point, camera->screen_size, -0.5);
    return crm_add(camera->center, crm_vec(offset.x / camera->zoom, offset.y / camera->zoom));
}

// The screen, grown by `margin` pixels, in the world.
CRM_INLINE carom_bounds crm_camera_view(const carom_camera *camera, double margin) {
    carom_bounds screen = crm_bounds_grown((carom_bounds){{0, 0}, camera->screen_size}, margin);
    return (carom_bounds){crm_to_world(camera, screen.min), crm_to_world(camera, screen.max)};
}

#endif
