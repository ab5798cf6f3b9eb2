// Custom properties, as every reader makes them.
#include "model.h"

bool crl_check_property_count(level_loader *loader, const tree_node *at, size_t count) {
    return count <= CAROM_LEVEL_MAX_PROPERTIES ||
           crl_fail(loader, CAROM_ERROR_LIMIT, at, "%zu properties are past the limit of %d", count,
                    CAROM_LEVEL_MAX_PROPERTIES);
}

carom_property crl_bool_property(const char *name, bool value) {
    return (carom_property){.name = name,
                            .kind = CAROM_PROPERTY_BOOL,
                            .text = value ? "true" : "false",
                            .number = value};
}

static carom_properties json_members(level_loader *loader, const tree_node *value) {
    size_t count = value->type == NODE_NUMBERS ? value->count : 0;
    for (const tree_node *member = value->child; member; member = member->next) {
        count++;
    }
    carom_property *items = crl_spend(loader, BUDGET_NODES, value->child ? 0 : count, value)
                                ? crl_keep(loader, count, sizeof *items)
                                : NULL;
    const tree_node *member = value->child;
    for (size_t i = 0; items && i < count; i++) {
        if (member) {
            const char *name = crl_copy_text(loader, loader->kept, member->name);
            items[i] = crl_json_property(loader, name, member);
            member = member->next;
        } else {
            items[i] = (carom_property){
                .name = "", .kind = CAROM_PROPERTY_NUMBER, .text = "", .number = value->numbers[i]};
        }
    }
    return (carom_properties){.items = items, .count = items ? count : 0};
}

carom_property crl_json_property(level_loader *loader, const char *name, const tree_node *value) {
    carom_property property = {.name = name, .text = ""};
    switch (value ? value->type : NODE_NULL) {
    case NODE_BOOL:
        return crl_bool_property(name, value->number != 0);
    case NODE_NUMBER:
        property.kind = CAROM_PROPERTY_NUMBER;
        property.number = value->number;
        break;
    case NODE_TEXT:
        property.kind = CAROM_PROPERTY_TEXT;
        property.text = crl_copy_text(loader, loader->kept, value->text);
        break;
    case NODE_OBJECT:
    case NODE_ARRAY:
    case NODE_NUMBERS:
        property.kind = value->type == NODE_OBJECT ? CAROM_PROPERTY_RECORD : CAROM_PROPERTY_LIST;
        property.members = json_members(loader, value);
        break;
    default:
        break;
    }
    return property;
}

void crl_inherit(level_loader *loader, carom_properties *list, carom_properties parent) {
    if (!list->count) {
        *list = parent;
    } else if (parent.count) {
        list->inherited = crl_keep_copy(loader, &parent, 1, sizeof parent);
    }
}
