// A level as JSON, for `carom inspect --json`.
#ifndef APP_LEVEL_JSON_H
#define APP_LEVEL_JSON_H

#include "program.h"

#include <carom/level.h>

// Complains if it cannot.
exit_status level_json_print(const carom_level *level, FILE *file);

#endif
