#include "motion/slide.h"

void crm_slide_meet(crm_slide *slide, crm_trip *trip, const carom_hit *hit) {
    bool again = false;
    for (int i = 0; i < slide->known && hit->time == 0; i++) {
        again |= slide->surfaces[i].body == hit->body &&
                 crm_is_zero(crm_sub(slide->surfaces[i].normal, hit->normal));
    }
    if (!again) {
        crm_trip_report(trip, hit, 1 - slide->left);
    }
    for (int i = slide->known < 2 ? slide->known : 2; i > 0; i--) {
        slide->surfaces[i] = slide->surfaces[i - 1];
    }
    slide->surfaces[0].normal = hit->normal;
    slide->surfaces[0].body = hit->body;
    slide->known += slide->known < 3;
    slide->touching += slide->touching < 3;
    slide->free_x &= hit->normal.x == 0;
    slide->free_y &= hit->normal.y == 0;
}

bool crm_slide_allows(const crm_slide *slide, carom_vec leg) {
    double size = fabs(leg.x) + fabs(leg.y);
    for (int i = 0; i < slide->touching; i++) {
        if (crm_dot(leg, slide->surfaces[i].normal) < -CRM_PARALLEL * size) {
            return false;
        }
    }
    return size > 0;
}
