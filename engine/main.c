/* torres: the UCI engine, and its subcommands. */
#include "board/base/command.h"
#include "uci/server.h"

/* The Makefile defines COMMANDS as one EACH(name) for every file engine/.../name_command.c. */
#define EACH(name) extern const Command name##_command;
COMMANDS
#undef EACH

#define EACH(name) &name##_command,
static const Command *const commands[] = {COMMANDS};

int main(int argc, char **argv)
{
    const Program program = {
        .name = "torres",
        .about =
            "A chess engine. With no command it speaks UCI, for Cute Chess, Arena and the like.",
        .example = "torres perft 6",
        .commands = commands,
        .count = LENGTH(commands),
    };
    Error error;

    if (argc > 1)
        return command_dispatch(&program, argc, argv);
    return uci_serve(stdin, stdout, &error)
               ? STATUS_OK
               : command_fail(&(Call){.program = program.name}, &error);
}
