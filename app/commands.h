// The subcommands. Each gets the arguments from its own name on.
#ifndef APP_COMMANDS_H
#define APP_COMMANDS_H

#include "program.h"

exit_status inspect_command(int argc, const char **argv);
exit_status play_command(int argc, const char **argv);
exit_status stress_command(int argc, const char **argv);

#endif
