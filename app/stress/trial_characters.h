// The trial of characters: random input among moving platforms and sensors, all of it audited.
#ifndef APP_TRIAL_CHARACTERS_H
#define APP_TRIAL_CHARACTERS_H

#include "trial_ground.h"

typedef struct troupe troupe;

// These work as the trial's own calls do. The ground must outlast the troupe.
troupe *troupe_new(ground *field);
bool troupe_run_frame(troupe *cast);
bool troupe_finish(troupe *cast);
void troupe_free(troupe *cast);

#endif
