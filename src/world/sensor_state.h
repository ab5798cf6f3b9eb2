// What a world keeps for its sensors.
#ifndef CRM_WORLD_SENSOR_STATE_H
#define CRM_WORLD_SENSOR_STATE_H

#include "index/rows.h"

#include <carom/sensor.h>

enum {
    CRM_SENSOR_END,
    CRM_VISITOR_END,
};

// One body's time in one sensor. It is in a chain for each of the two, newest first. Links are
// places in the world's stays, plus one; 0 for none.
typedef struct crm_stay {
    uint32_t slots[2];
    uint32_t newer[2], older[2];
    uint64_t serial; // how many stays began before it
} crm_stay;

typedef struct crm_notice {
    carom_sensor_event event;
    uint64_t serial; // of its stay
} crm_notice;

// Something that happens at a time, or at a distance along a path.
typedef struct crm_moment {
    double at;
    uint32_t subject;
    int32_t change; // 1 where it begins, -1 where it ends
} crm_moment;

typedef CRM_LIST(crm_moment) crm_moments;

typedef struct crm_sensor_scratch {
    CRM_LIST(uint32_t) watched;  // the slots of the bodies that change
    CRM_LIST(crm_rect) reaches;  // and where each of them may be
    CRM_LIST(carom_vec) origins; // and, if teleported, stand
    CRM_LIST(uint32_t) marks;    // by slot: its place among those, plus one, unless stale
    CRM_LIST(crm_rect) rects;    // by slot, for a sweep of the whole world
    CRM_LIST(uint8_t) kinds;     // the index's groups, for a sweep of the watched alone
    crm_rows rows;               // its pairs are the slots of those that may enter or leave
    crm_moments edges;           // of the stretches of one passage
    crm_moments crossings; // the enters and exits to come; each subject is a place among the pairs
    CRM_LIST(carom_sensor_event) read; // the list that the game was last given
} crm_sensor_scratch;

#endif
