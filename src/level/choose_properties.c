// What the properties of a subject say.
#include "choose.h"

#include "text.h"

// A shorter list is quicker to read again than to look up.
#define LONG_LIST 16

typedef struct list_answer {
    const carom_property *found;
    bool known;
} list_answer;

int crl_truth(const carom_property *property) {
    if (property->kind == CAROM_PROPERTY_BOOL || property->kind == CAROM_PROPERTY_NUMBER) {
        return property->number != 0;
    }
    static const char *const spellings[] = {"false", "true", "0", "1", "no", "yes"};
    for (int i = 0; i < (int)(sizeof spellings / sizeof *spellings); i++) {
        if (crl_same_name(property->text, spellings[i])) {
            return i % 2;
        }
    }
    return -1;
}

static const carom_property *search(const carom_properties *list, property_question question) {
    for (size_t i = 0; i < list->count; i++) {
        const carom_property *item = &list->items[i];
        if (question.test ? question.test(item) >= 0 : crl_same_name(item->name, question.name)) {
            return item;
        }
    }
    return NULL;
}

static const carom_property *search_once(property_memo *memo, const carom_properties *list,
                                         property_question question) {
    void **slot = crl_table_slot(memo->loader, &memo->answers, (uintptr_t)list->items);
    if (slot && !*slot) {
        *slot = crl_scratch(memo->loader, memo->question_count, sizeof(list_answer));
    }
    if (!slot || !*slot) {
        return NULL;
    }
    list_answer *answer = (list_answer *)*slot + question.number;
    if (!answer->known) {
        *answer = (list_answer){search(list, question), true};
    }
    return answer->found;
}

const carom_property *crl_ask_list(property_memo *memo, const carom_properties *list,
                                   property_question question) {
    const carom_property *found = NULL;
    for (; list && !found; list = list->inherited) {
        found =
            list->count < LONG_LIST ? search(list, question) : search_once(memo, list, question);
    }
    return found;
}

const carom_property *crl_ask_subject(choice_subject subject, property_question question) {
    const carom_property *found =
        subject.shape ? crl_ask_list(subject.memo, &subject.shape->properties, question) : NULL;
    return found ? found
                 : crl_ask_list(subject.memo,
                                subject.object ? &subject.object->properties
                                               : &subject.tile->properties,
                                question);
}
