// The default choice. Neither editor defines "solid", so it tries the ways in which real projects
// mark collision, the most deliberate first, and keeps the first that finds any.
#include "choose.h"

#include "text.h"

#include <string.h>

static const char *const collision_words[] = {"collision", "collisions", "collide",
                                              "collider",  "colliders",  "solid",
                                              "solids",    "blocking",   NULL};
static const char *const wall_words[] = {"wall", "walls", NULL};
static const char *const obstacle_words[] = {"obstacle", "obstacles", NULL};
static const char *const ground_words[] = {"floor", "ground", "ceiling", "slope", "platform", NULL};
static const char *const sensor_words[] = {"ladder", "ladders", "water", NULL};
static const char *const one_way_words[] = {"oneway", "oneways", NULL};

typedef enum choice_step {
    TILED_MARKS,
    TILED_WALL_LAYERS,
    TILED_TILE_SHAPES,
    LDTK_NAMED_INT_GRIDS,
    LDTK_TAGS,
    LDTK_ONLY_INT_GRID,
    LDTK_NAMED_LAYERS,
} choice_step;

// What holds for a whole layer in one step.
typedef struct layer_marks {
    choice_step step;
    choice_reason reason; // why it is chosen, if it is
    bool switched_off;    // by a property that is false
    bool one_way;
    bool names_its_solids;
} layer_marks;

static bool is_solid_property(const carom_property *property) {
    static const char *const names[] = {"collides", "collide", "collidable", "solid"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (crl_same_name(property->name, names[i])) {
            return true;
        }
    }
    return false;
}

static int says_solid(const carom_property *property) {
    return is_solid_property(property) ? crl_truth(property) : -1;
}

static int says_one_way(const carom_property *property) {
    if (crl_has_word(property->name, one_way_words)) {
        return crl_truth(property);
    }
    // As in kind = "one-way". A sentence that happens to hold the words is no mark.
    const size_t longest = sizeof "one way platform";
    return !memchr(property->text, '\0', longest) || !crl_has_word(property->text, one_way_words)
               ? -1
               : 1;
}

static int tags_solid(const carom_property *tag) {
    return crl_has_word(tag->name, collision_words) || crl_has_word(tag->name, wall_words) ? 1 : -1;
}

static int tags_sensor(const carom_property *tag) {
    return crl_has_word(tag->name, sensor_words) ? 1 : -1;
}

typedef enum question {
    SAYS_SOLID,
    SAYS_ONE_WAY,
    TAGS_SOLID,
    TAGS_SENSOR,
    QUESTION_COUNT,
} question;

static property_test *const tests[QUESTION_COUNT] = {says_solid, says_one_way, tags_solid,
                                                     tags_sensor};

// The nearest property that has anything to say decides: 1 or 0, or -1 if there is none.
static int ask(choice_subject subject, question what) {
    const carom_property *found =
        crl_ask_subject(subject, (property_question){what, tests[what], NULL});
    return found ? tests[what](found) : -1;
}

static int ask_layer(property_memo *memo, const model_layer *layer, question what) {
    const carom_property *found =
        crl_ask_list(memo, &layer->shown.properties, (property_question){what, tests[what], NULL});
    return found ? tests[what](found) : -1;
}

static bool layer_has_word(const model_layer *layer, const char *const *words) {
    for (const model_group *group = layer->group; group; group = group->parent) {
        if (crl_has_word(group->name, words) || crl_has_word(group->class_name, words)) {
            return true;
        }
    }
    return crl_has_word(layer->shown.name, words) || crl_has_word(layer->shown.class_name, words);
}

static bool is_named_solid(const char *name) {
    return crl_has_word(name, collision_words) || crl_has_word(name, wall_words) ||
           crl_has_word(name, obstacle_words);
}

static choice_reason layer_reason(const model_layer *layer, choice_step step) {
    bool named = layer_has_word(layer, collision_words);
    bool walls = layer_has_word(layer, wall_words);
    switch (step) {
    case TILED_MARKS:
    case LDTK_NAMED_LAYERS:
        return named ? REASON_LAYER_NAME : REASON_NONE;
    case TILED_WALL_LAYERS:
        // A tile layer named so is often only art.
        walls |= layer_has_word(layer, obstacle_words);
        return walls && layer->shown.has_objects ? REASON_WALL_LAYER : REASON_NONE;
    case LDTK_NAMED_INT_GRIDS:
        return layer->int_grid && (named || walls) ? REASON_LAYER_NAME : REASON_NONE;
    case LDTK_ONLY_INT_GRID:
        return layer->int_grid ? REASON_ONLY_INT_GRID : REASON_NONE;
    default:
        return REASON_NONE;
    }
}

static layer_marks marks_of(property_memo *memo, const model_layer *layer, choice_step step) {
    int solid = ask_layer(memo, layer, SAYS_SOLID);
    int one_way = ask_layer(memo, layer, SAYS_ONE_WAY);
    layer_marks marks = {.step = step,
                         .reason = solid == 1 ? REASON_LAYER_PROPERTY : layer_reason(layer, step),
                         .switched_off = solid == 0,
                         .one_way = one_way >= 0 ? one_way : layer_has_word(layer, one_way_words)};
    for (size_t i = 0; i < layer->shown.object_count && !marks.names_its_solids; i++) {
        marks.names_its_solids = is_named_solid(layer->items.items[i].object->name);
    }
    return marks;
}

static bool is_marked_one_way(choice_subject subject, const layer_marks *marks) {
    int answer = ask(subject, SAYS_ONE_WAY);
    if (answer >= 0) {
        return answer;
    }
    return (marks->one_way && !crl_is_decoration(subject)) ||
           crl_has_word(crl_class_of(subject), one_way_words) ||
           (subject.shape && crl_has_word(subject.shape->class_name, one_way_words)) ||
           (subject.tile && crl_has_word(subject.tile->name, one_way_words));
}

// These hints make a chosen thing one-way, but choose nothing: a "platform" elsewhere is usually
// the spawn point of a moving one.
static bool is_hinted_one_way(choice_subject subject) {
    return ask(subject, SAYS_ONE_WAY) != 0 &&
           (crl_same_name(crl_class_of(subject), "platform") ||
            crl_same_name(subject.layer->shown.class_name, "platform") ||
            (subject.shape && crl_same_name(subject.shape->class_name, "platform")) ||
            (subject.object && crl_has_word(subject.object->name, one_way_words)));
}

static bool is_named_otherwise(choice_subject subject, const layer_marks *marks) {
    const char *name = subject.object ? subject.object->name : "";
    return marks->names_its_solids && name[0] && !is_named_solid(name) &&
           !crl_has_word(name, ground_words) && !crl_has_word(name, one_way_words);
}

// Why the subject is solid or, with a reason that says so, why it is not after all.
static choice_reason solid_reason(choice_subject subject, const layer_marks *marks) {
    bool ldtk = marks->step >= LDTK_NAMED_INT_GRIDS;
    if (ldtk && !subject.object) {
        bool tagged = marks->step == LDTK_TAGS && ask(subject, TAGS_SOLID) == 1;
        return tagged ? REASON_TAG : crl_is_decoration(subject) ? REASON_NONE : marks->reason;
    }
    int own = ask(subject, SAYS_SOLID);
    choice_reason reason = marks->reason;
    if (own == 1) {
        reason = ldtk ? REASON_ENTITY_FIELD : REASON_PROPERTY;
    } else if (marks->step == TILED_TILE_SHAPES && subject.shape) {
        reason = REASON_TILE_SHAPES;
    }
    // A layer that says no overrules the tileset, which serves every layer, but not its own
    // objects.
    if (reason && (own == 0 || (marks->switched_off && !(own == 1 && subject.object)))) {
        return REASON_SWITCHED_OFF;
    }
    return reason && reason == marks->reason && is_named_otherwise(subject, marks)
               ? REASON_NAMED_OTHERWISE
               : reason;
}

static choice_verdict decide(choice_subject subject, void *context) {
    const layer_marks *marks = context;
    choice_reason reason = solid_reason(subject, marks);
    bool chosen = reason && reason != REASON_SWITCHED_OFF && reason != REASON_NAMED_OTHERWISE;
    bool layer_forbids = marks->switched_off && !marks->one_way && !subject.object;
    if ((!layer_forbids && is_marked_one_way(subject, marks)) ||
        (chosen && is_hinted_one_way(subject))) {
        return (choice_verdict){CAROM_LEVEL_ONE_WAY, chosen ? reason : REASON_NONE, REASON_ONE_WAY};
    }
    if (chosen ? subject.tile && crl_has_word(subject.tile->name, sensor_words)
               : marks->step == LDTK_TAGS && !subject.object && ask(subject, TAGS_SENSOR) == 1) {
        return (choice_verdict){CAROM_LEVEL_SENSOR, reason, REASON_SENSOR_NAME};
    }
    return (choice_verdict){chosen ? CAROM_LEVEL_SOLID : CAROM_LEVEL_IGNORED, reason, REASON_NONE};
}

static bool try_step(level_model *model, property_memo *memo, choice_step step) {
    bool found = false;
    FOR_EACH_LAYER(layer, model) {
        layer_marks marks = marks_of(memo, layer, step);
        crl_decide_layer(layer, memo, decide, &marks);
        for (int reason = REASON_NONE + 1; reason < REASON_ENTITY_FIELD; reason++) {
            found |= layer->reasons[reason] > 0;
        }
    }
    return found;
}

static bool has_one_int_grid(const level_model *model) {
    const char *name = NULL;
    FOR_EACH_LAYER(layer, model) {
        if (layer->int_grid && name && strcmp(name, layer->shown.name) != 0) {
            return false;
        }
        name = layer->int_grid ? layer->shown.name : name;
    }
    return name != NULL;
}

void crl_choose_by_default(level_loader *loader, level_model *model) {
    property_memo memo = {.loader = loader, .question_count = QUESTION_COUNT};
    choice_step last = model->ldtk ? LDTK_NAMED_LAYERS : TILED_TILE_SHAPES;
    for (choice_step step = model->ldtk ? LDTK_NAMED_INT_GRIDS : TILED_MARKS; step <= last;
         step++) {
        if ((step != LDTK_ONLY_INT_GRID || has_one_int_grid(model)) &&
            try_step(model, &memo, step)) {
            return;
        }
    }
}
