/* torres-train: the learning loop, and training on given sample files. */
#include <string.h>

#include "board/base/command.h"

extern const Command learn_command, train_command;

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], learn_command.name) == 0)
        return command_run_alone("torres-train", &learn_command, argc - 1, argv + 1);
    return command_run_alone("torres-train", &train_command, argc, argv);
}
