// Which tiles and objects are solids, one-ways and sensors, and the report of that choice.
#ifndef CRL_CHOOSE_H
#define CRL_CHOOSE_H

#include "model.h"

// One thing to decide on: an item, or one of the collision shapes of its tile.
typedef struct choice_subject {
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
void crl_decide_layer(model_layer *layer, choice_function *decide, void *context);

// The properties that bear on a subject, nearest first, without those of its layer.
#define SUBJECT_LISTS 2
void crl_subject_properties(choice_subject subject, carom_properties lists[SUBJECT_LISTS]);

// The object's, or else the tile's.
const char *crl_class_of(choice_subject subject);

// An auto-layer tile of an IntGrid layer is art, and what is said of the layer is not said of it.
bool crl_is_decoration(choice_subject subject);

// 1 for true, 0 for false, and -1 for a value that says neither.
int crl_truth(const carom_property *property);

// ---- choose_default.c ----

void crl_choose_by_default(level_model *model);

// ---- report.c ----

const char *crl_write_report(level_loader *loader, const level_model *model);

// Fails with a list of what the file has, unless something was chosen.
bool crl_check_chosen(level_loader *loader, const level_model *model);

#endif
