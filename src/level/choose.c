// The walk over everything that can be chosen, and the caller's own rules.
#include "choose.h"

#include "text.h"

#include <string.h>

const char *crl_class_of(choice_subject subject) {
    return subject.object ? subject.object->class_name : subject.tile->class_name;
}

bool crl_is_decoration(choice_subject subject) {
    return subject.layer->int_grid && crl_is_stamped(subject.layer, subject.item);
}

static void decide_item(model_layer *layer, property_memo *memo, model_item *item,
                        choice_function *decide, void *context) {
    const model_tile *tile = item->tile;
    choice_subject subject = {memo, layer, item, item->object, NULL, tile ? tile->shown : NULL};
    unsigned reasons = 0;
    for (size_t i = 0; i < crl_role_count(item); i++) {
        subject.shape = tile && tile->figure_count ? &tile->figures[i] : NULL;
        choice_verdict verdict = decide(subject, context);
        if (verdict.role != CAROM_LEVEL_IGNORED && item->object && !crl_is_geometry(item->object)) {
            verdict = (choice_verdict){CAROM_LEVEL_IGNORED, REASON_NO_GEOMETRY, REASON_NONE};
        }
        item->roles[i] = verdict.role;
        reasons |= 1U << verdict.reason | 1U << verdict.also;
    }
    for (int reason = 0; reason < REASON_COUNT; reason++) {
        layer->reasons[reason] += reasons >> reason & 1 ? item->count : 0;
    }
    carom_level_role role = crl_item_role(item);
    layer->shown.solid_count += role == CAROM_LEVEL_SOLID ? item->count : 0;
    layer->shown.one_way_count += role == CAROM_LEVEL_ONE_WAY ? item->count : 0;
    layer->shown.sensor_count += role == CAROM_LEVEL_SENSOR ? item->count : 0;
}

void crl_decide_layer(model_layer *layer, property_memo *memo, choice_function *decide,
                      void *context) {
    memset(layer->reasons, 0, sizeof layer->reasons);
    layer->shown.solid_count = layer->shown.one_way_count = layer->shown.sensor_count = 0;
    for (size_t i = 0; i < layer->items.count; i++) {
        decide_item(layer, memo, &layer->items.items[i], decide, context);
    }
}

// Whether `wanted` is the layer's name or path, or that of a group round it.
static bool fits_layer(const char *wanted, const model_layer *layer) {
    const char *rest = layer->group ? crl_after_name(wanted, layer->group->path) : NULL;
    if (crl_same_name(wanted, layer->shown.name) ||
        (rest && *rest == '/' && crl_same_name(rest + 1, layer->shown.name))) {
        return true;
    }
    for (const model_group *group = layer->group; group; group = group->parent) {
        if (crl_same_name(wanted, group->name) || crl_same_name(wanted, group->path)) {
            return true;
        }
    }
    return false;
}

// Each rule may seek two properties: the one that it names, and its class as an LDtk tag.
enum {
    RULE_PROPERTY,
    RULE_TAG,
    QUESTIONS_A_RULE,
};

static bool fits_property(size_t question_number, const char *name, const char *value,
                          choice_subject subject) {
    property_question question = {question_number, NULL, name};
    const carom_property *property = crl_ask_subject(subject, question);
    property = property ? property
                        : crl_ask_list(subject.memo, &subject.layer->shown.properties, question);
    if (!property || !value) {
        return property && crl_truth(property) == 1;
    }
    double number;
    return property->kind == CAROM_PROPERTY_NUMBER
               ? crl_parse_number(value, &number) && number == property->number
               : crl_same_name(property->text, value);
}

static bool fits_class(const char *wanted, choice_subject subject) {
    for (const model_group *group = subject.layer->group; group; group = group->parent) {
        if (crl_same_name(wanted, group->class_name)) {
            return true;
        }
    }
    return crl_same_name(wanted, crl_class_of(subject)) ||
           (subject.shape && crl_same_name(wanted, subject.shape->class_name)) ||
           crl_same_name(wanted, subject.layer->shown.class_name);
}

static bool fits_name(const char *wanted, choice_subject subject) {
    return crl_same_name(wanted, subject.object ? subject.object->name : subject.tile->name) ||
           (subject.shape && crl_same_name(wanted, subject.shape->name));
}

static bool fits_tile(const carom_level_rule *rule, choice_subject subject) {
    const model_tile *tile = subject.item->tile;
    bool is_value = tile && tile->tileset->int_grid;
    bool is_tile = tile && !is_value;
    return (!rule->tileset || (is_tile && crl_same_name(rule->tileset, tile->shown->tileset))) &&
           (!crl_is_set(rule->tile) || (is_tile && tile->shown->id == rule->tile.value)) &&
           (!crl_is_set(rule->int_grid) || (is_value && tile->shown->id == rule->int_grid.value));
}

static bool fits(const carom_level_rule *rules, size_t index, choice_subject subject, bool ldtk) {
    const carom_level_rule *rule = &rules[index];
    size_t first_question = index * QUESTIONS_A_RULE;
    bool about_tiles =
        rule->class_name || rule->property || rule->tileset || crl_is_set(rule->tile);
    return (about_tiles || !crl_is_decoration(subject)) && fits_tile(rule, subject) &&
           (!rule->layer || fits_layer(rule->layer, subject.layer)) &&
           (!rule->name || fits_name(rule->name, subject)) &&
           (!rule->class_name || fits_class(rule->class_name, subject) ||
            (ldtk && fits_property(first_question + RULE_TAG, rule->class_name, NULL, subject))) &&
           (!rule->property ||
            fits_property(first_question + RULE_PROPERTY, rule->property, rule->value, subject));
}

typedef struct rule_chooser {
    const carom_level_def *def;
    level_model *model;
} rule_chooser;

static choice_verdict decide_by_rules(choice_subject subject, void *context) {
    rule_chooser *chooser = context;
    choice_verdict verdict = {0};
    for (size_t i = 0; i < chooser->def->rule_count; i++) {
        if (fits(chooser->def->rules, i, subject, chooser->model->ldtk)) {
            chooser->model->rule_fitted[i] = true;
            verdict.role = chooser->def->rules[i].role;
            verdict.reason = verdict.role == CAROM_LEVEL_IGNORED ? REASON_NONE : REASON_RULE;
        }
    }
    return verdict;
}

bool crl_choose(level_loader *loader, level_model *model) {
    if (!loader->def->rule_count) {
        crl_choose_by_default(loader, model);
        return !loader->failed;
    }
    model->rule_fitted = crl_scratch(loader, loader->def->rule_count, sizeof *model->rule_fitted);
    if (!model->rule_fitted) {
        return false;
    }
    rule_chooser chooser = {loader->def, model};
    property_memo memo = {.loader = loader,
                          .question_count = QUESTIONS_A_RULE * loader->def->rule_count};
    FOR_EACH_LAYER(layer, model) {
        crl_decide_layer(layer, &memo, decide_by_rules, &chooser);
    }
    return !loader->failed;
}
