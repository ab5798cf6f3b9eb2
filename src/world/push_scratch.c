#include "world/push_scratch.h"

#include "world/sensing.h"

void crm_free_push_scratch(const carom_allocator *allocator, crm_push_scratch *scratch) {
    CRM_LIST_FREE(allocator, scratch->moved);
    CRM_LIST_FREE(allocator, scratch->places);
    CRM_LIST_FREE(allocator, scratch->turns);
    CRM_LIST_FREE(allocator, scratch->bystanders);
    CRM_LIST_FREE(allocator, scratch->routes);
    CRM_LIST_FREE(allocator, scratch->waypoints);
    CRM_LIST_FREE(allocator, scratch->hits);
    CRM_LIST_FREE(allocator, scratch->crushed);
}
