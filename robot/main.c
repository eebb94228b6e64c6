/* torres-robot: plays chess on a real board, with an arm on a serial link. */
#include "board/base/command.h"

/* robot/build.mk defines COMMANDS as one EACH(name) for every file robot/.../name_command.c. */
#define EACH(name) extern const Command name##_command;
COMMANDS
#undef EACH

#define EACH(name) &name##_command,
static const Command *const commands[] = {COMMANDS};

int main(int argc, char **argv)
{
    const Program program = {
        .name = "torres-robot",
        .about = "Lets any UCI engine play on a real board, with an arm on a serial link.",
        .example = "torres-robot plan --profile robot/profiles/so101.ini e2e4",
        .commands = commands,
        .count = LENGTH(commands),
    };

    return command_dispatch(&program, argc, argv);
}
