/* torres: the UCI engine, and its subcommands. */
#include <string.h>

#include "board/base/command.h"
#include "board/base/file.h"
#include "uci/server.h"

/* The Makefile defines COMMANDS as one EACH(name) for every file engine/.../name_command.c. */
#define EACH(name) extern const Command name##_command;
COMMANDS
#undef EACH

#define EACH(name) &name##_command,
static const Command *const commands[] = {COMMANDS};

/* OpenBench passes whole command lines as arguments: torres "genfens 8 seed 1 book None" quit. */
static int run_line(const Program *program, char *line)
{
    char *words[16] = {NULL};
    int count = 1;

    for (char *word = strtok(line, " "); word && count < LENGTH(words); word = strtok(NULL, " "))
        words[count++] = word;
    return command_dispatch(program, count, words);
}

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

    if (argc == 2 || (argc == 3 && strcmp(argv[2], "quit") == 0))
        return run_line(&program, argv[1]);
    if (argc > 1)
        return command_dispatch(&program, argc, argv);
    return uci_serve(stdin, stdout, &error) && file_flush(stdout, "standard output", &error)
               ? STATUS_OK
               : command_fail(&(CommandCall){.program = program.name}, &error);
}
