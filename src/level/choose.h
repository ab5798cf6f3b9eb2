// Which tiles and objects are solids, one-ways and sensors, and the report of that choice.
#ifndef CRL_CHOOSE_H
#define CRL_CHOOSE_H

#include "model.h"

// Thousands of objects may share one long list of properties, through a template or a tile. So such
// a list's answer to each question is remembered.
typedef struct property_memo {
    level_loader *loader;
    size_t question_count;
    level_table answers; // by the address of the list's items
} property_memo;

// Says 1 or 0 of a property that bears on some question, and -1 of any other.
typedef int property_test(const carom_property *property);

// Seeks a property that the test has something to say of or, without a test, one of that name.
typedef struct property_question {
    size_t number; // below the memo's count
    property_test *test;
    const char *name;
} property_question;

// One thing to decide on: an item, or one of the collision shapes of its tile.
typedef struct choice_subject {
    property_memo *memo;
    const model_layer *layer;
    const model_item *item;
    // Each of these may be NULL.
    const model_figure *object, *shape;
    const carom_level_tile *tile;
} choice_subject;

typedef struct choice_verdict {
    carom_level_role role;
    choice_reason reason, also;
} choice_verdict;

// ---- choose.c ----

// Gives every item its roles, by the caller's rules or else by the default choice.
bool crl_choose(level_loader *loader, level_model *model);

// Has `decide` rule on every subject of a layer, and tallies the outcome in the layer.
typedef choice_verdict choice_function(choice_subject subject, void *context);
void crl_decide_layer(model_layer *layer, property_memo *memo, choice_function *decide,
                      void *context);

// The object's, or else the tile's.
const char *crl_class_of(choice_subject subject);

// An auto-layer tile of an IntGrid layer is art, and what is said of the layer is not said of it.
bool crl_is_decoration(choice_subject subject);

// ---- choose_properties.c ----

// The nearest property that fits the question, or NULL: in a list and what it inherits; or on a
// subject's shape, object, template and tile, but not its layer.
const carom_property *crl_ask_list(property_memo *memo, const carom_properties *list,
                                   property_question question);
const carom_property *crl_ask_subject(choice_subject subject, property_question question);

// 1 for true, 0 for false, and -1 for a value that says neither.
int crl_truth(const carom_property *property);

// ---- choose_default.c ----

void crl_choose_by_default(level_loader *loader, level_model *model);

// ---- report.c ----

const char *crl_write_report(level_loader *loader, const level_model *model);

// Fails with a list of what the file has, unless something was chosen.
bool crl_check_chosen(level_loader *loader, const level_model *model);

#endif
